"""What every later release must keep: the files in `recorded/`, and the means to check them.

`python -m tests.promises` records what is new. It refuses to record a break.
"""

from pathlib import Path

RECORDED = Path(__file__).parent / "recorded"
