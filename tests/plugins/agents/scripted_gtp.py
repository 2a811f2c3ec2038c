"""A GTP engine that logs its commands, and fails at `genmove` in the ways it is told, in turn.

scripted_gtp.py LOG [die|hang|MOVE]...
"""

import os
import subprocess
import sys
import time
from pathlib import Path

log, *script = Path(sys.argv[1]), *sys.argv[2:]


def note(line):
    with log.open("a") as file:
        print(line, file=file)


note(f"pid {os.getpid()}")
print("Welcome to an engine with a banner")
for line in sys.stdin:
    note(command := line.strip())
    answer = "= \r\n"
    if command == "name":
        answer = "= Scripted\r\nand a second line\r\n"
    elif command.startswith("genmove"):
        action = script[min(log.read_text().count("genmove"), len(script)) - 1]
        if action == "die":
            sys.exit("out of cheese")
        if action == "hang":
            child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
            note(f"pid {child.pid}")
            time.sleep(60)
        answer = f"= {action}\r\n"
    print(answer, end="\r\n", flush=True)
