"""An engine that logs what it hears, and answers each request for a move as it is told, in turn.

scripted_engine.py gtp|uci|exec LOG ACTION...

An action is `die`, `hang`, `desert` (die, leaving a child), or else the move. `wait:MOVE` holds it
back until the next line comes, and `TEXT|MOVE` prints a line before it.
"""

import os
import subprocess
import sys
import time

protocol, log, *script = sys.argv[1:]
ASKING = {"gtp": "genmove", "uci": "go", "exec": "{"}[protocol]
GREETING = """\
id  name  Scripted 1
option name Hash type spin default 1 min 1 max 128
option name Own Book type check default true
option name Style type combo default Solid var Solid var Very Risky
option name Clear Hash type button
info string uciok is coming
joho uciok
registration error"""
ANSWERS = {
    "gtp": {"name": "= Scripted\r\nand a second line\r\n", "grhino-setup_board": "? unknown\n"},
    "uci": {"uci": GREETING, "isready": "readyok"},
    "exec": {},
}[protocol]


def note(line):
    with open(log, "a") as file:  # noqa: PTH123 - pathlib takes longer to import than a test to run
        print(line, file=file)


def next_action():
    with open(log) as file:  # noqa: PTH123
        asked = sum(line.startswith(ASKING) for line in file)
    action = script[min(asked, len(script)) - 1]
    if action in ("hang", "desert"):
        note(f"pid {subprocess.Popen(['sleep', '200']).pid}")
    if action == "hang":
        time.sleep(200)
    if action in ("die", "desert"):
        sys.exit("out of cheese")
    return action


def answer(action):
    *before, move = action.split("|")
    last = {"gtp": f"= {move}\r\n", "uci": f"bestmove {move}", "exec": move}[protocol]
    print(*before, last, sep="\r\n", end="\r\n", flush=True)


note(f"pid {os.getpid()}")
if protocol != "exec":
    print("Welcome to an engine with a banner")
held = None
for line in sys.stdin:
    note(command := line.strip())
    if held:
        held = answer(held)
    if command.startswith(ASKING):
        if (action := next_action()).startswith("wait:"):
            held = action.removeprefix("wait:")
        else:
            answer(action)
    elif reply := ANSWERS.get(command.split()[0], "= \r\n" if protocol == "gtp" else ""):
        print(reply, end="\r\n", flush=True)
