"""Bots as students hand them in."""

import textwrap

import psutil

SOUND = "def choose(turn):\n    return turn.legal[0]\n"


def misbehaving(deed):
    """A bot that does the deed at its second move when it starts, and is otherwise sound."""
    return (
        "import ctypes, os, subprocess, sys, time\n"
        "def choose(turn):\n"
        "    if len(turn.history) == 2:\n"
        f"{textwrap.indent(deed, ' ' * 8)}\n"
        "    return turn.legal[0]\n"
    )


def hand_in(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def is_gone(process):
    """An orphan stays a zombie where nothing reaps it, as in a container."""
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
