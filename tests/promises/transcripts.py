"""Conversations with a server, as plain maps: recording one, and holding a server to it.

A line is `{"from": WHO, "send": REQUEST}`, `{"to": WHO, "hear": MESSAGE}` or `{"wait": SECONDS}`.
What differs from run to run is written `$1`, `$2`... for text that must at least be consistent, and
`$float`, `$str`... where only the type is promised. A server may add fields and events.
"""

import json
from collections import defaultdict

#: Words and pictures for people, which may be improved, and numbers that tell the time.
_LOOSE = {"message", "rules", "help", "allowed", "title", "scene", "text", "detail", "agents"}
#: Lists that may gain items.
_GROWING = {"games", "house", "schema", "choices", "formats"}


class Recorder:
    """Drives a rig, and writes down all that passes."""

    def __init__(self, rig):
        self.rig, self.lines, self._clients, self._heard = rig, [], {}, defaultdict(int)

    def say(self, who, t, expect="ok", **fields):
        client = self._clients.get(who) or self._clients.setdefault(who, self.rig.stranger())
        number = client.post(t, **_sendable(fields, self.rig))
        reply = client.reply(number)
        assert reply.get("code", "ok") == expect, (t, reply)
        self.lines.append({"from": who, "send": {"t": t, "id": number, **fields}})
        self._listen()
        return reply

    def wait(self, seconds):
        self.rig.wait(seconds)
        self.lines.append({"wait": seconds})
        self._listen()

    def state(self, who, match):
        return self._clients[who].state(match)

    def move(self, who, match, move, **fields):
        seq = self.state(who, match)["seq"]
        return self.say(who, "move", match=match, seq=seq, move=move, **fields)

    def _listen(self):
        for who, client in self._clients.items():
            self.lines += [{"to": who, "hear": each} for each in client.inbox[self._heard[who] :]]
            self._heard[who] = len(client.inbox)


def generalise(one, other):
    """Two recordings of one conversation as text, with a placeholder wherever they differ."""
    names = {}

    def merge(a, b, key=None, heard=False):
        if heard and key in _LOOSE and isinstance(a, str | dict | list):
            return f"${type(a).__name__}"
        if isinstance(a, dict) and a.keys() == b.keys():
            return {k: merge(a[k], b[k], k, heard or k == "hear") for k in a}
        if isinstance(a, list | tuple) and len(a) == len(b):
            return [merge(x, y, None, heard) for x, y in zip(a, b, strict=True)]
        if a == b:
            return a
        if isinstance(a, str):
            return names.setdefault(a, f"${len(names) + 1}")
        return f"${type(a).__name__}"

    lines = (merge(a, b) for a, b in zip(one, other, strict=True))
    return "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)


def messages_in(recordings):
    lines = (json.loads(line) for text in recordings for line in text.splitlines())
    return {line[key]["t"] for line in lines for key in ("send", "hear") if key in line}


def replay(rig, text):
    """Send what was sent, and require that what was heard is heard again, in order."""
    clients, heard, bound = {}, defaultdict(int), {}
    for number, line in enumerate(map(json.loads, text.splitlines()), start=1):
        if "wait" in line:
            rig.wait(line["wait"])
        elif "send" in line:
            if line["from"] not in clients:
                clients[line["from"]] = rig.stranger()
            client, fields = clients[line["from"]], _filled(line["send"], bound)
            assert client.post(**_sendable(fields, rig)) == fields["id"]
            rig.settle()
        else:
            who, wanted = line["to"], line["hear"]
            inbox = clients[who].inbox
            for index in range(heard[who], len(inbox)):
                if _fits(wanted, inbox[index], trial := dict(bound)):
                    heard[who], bound = index + 1, trial
                    break
            else:
                instead = inbox[heard[who] :]
                raise AssertionError(f"line {number}: {who} should hear {wanted}, not {instead}")


def _sendable(fields, rig):
    """JSON has no bytes, and only the server's machine knows the operator's token."""
    sent = dict(fields)
    if "data" in sent:
        sent["data"] = sent["data"].encode()
    if sent.get("operator") == "$operator":
        sent["operator"] = rig.server.operator_token
    return sent


def _filled(value, bound):
    if isinstance(value, dict):
        return {key: _filled(each, bound) for key, each in value.items()}
    if isinstance(value, list):
        return [_filled(each, bound) for each in value]
    return bound.get(value, value)


def _fits(wanted, got, bound, key=None):
    if isinstance(wanted, dict):
        return isinstance(got, dict) and all(
            k in got and _fits(each, got[k], bound, k) for k, each in wanted.items()
        )
    if isinstance(wanted, list) and isinstance(got, list):
        if key in _GROWING:
            return all(any(_fits(each, item, bound) for item in got) for each in wanted)
        return len(wanted) == len(got) and all(map(_fits, wanted, got, [bound] * len(got)))
    if isinstance(wanted, str) and wanted.startswith("$"):
        if wanted[1:].isdigit():
            return isinstance(got, str) and bound.setdefault(wanted, got) == got
        return type(got).__name__ == wanted[1:]
    if isinstance(wanted, float) and isinstance(got, float):
        return abs(wanted - got) <= 1e-9 * abs(wanted)
    return type(wanted) is type(got) and wanted == got
