"""counted.py serve ...: the usual command, which prints its objects' count at each SIGUSR1."""

import gc
import signal
import sys

from plyground.cli import main


def count(*_: object) -> None:
    """The collector knows only of containers. The allocator's blocks include text and numbers."""
    garbage = gc.collect()
    objects = len(gc.get_objects()) + gc.get_freeze_count()
    print(objects, sys.getallocatedblocks(), garbage, flush=True)


signal.signal(signal.SIGUSR1, count)
main()
