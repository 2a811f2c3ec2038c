"""Match logic, with no I/O: a command and the time go in, and events come out.

A command is a function that checks a request against a copy of the `Match` and emits events on
it. The copy replaces the original only once those events are committed, so neither a refusal nor
a failed write changes anything.
"""
