"""Additive pattern databases, and IDA* on them in native code."""
