"""Finds the Pythons that installing is tested on. Run as a script, it fetches any that is missing.

It needs only the standard library, because `.ci/run` calls it before anything is installed.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

VERSIONS = "3.11", "3.13"
FETCHED = Path(__file__).resolve().parents[2] / ".python_cache"


def find(version):
    """Its path, or None. Each is tried, since pyenv puts names on PATH that may lead nowhere."""
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv")
    candidates = [
        sys.executable,
        shutil.which(f"python{version}"),
        *sorted(pyenv.glob(f"versions/{version}.*/bin/python")),
        FETCHED / version / "bin/python",
    ]
    for python in filter(shutil.which, filter(None, candidates)):
        asked = [python, "-c", "import sys; print(sys.version, sys.executable, sep='\\n')"]
        answer = subprocess.run(asked, capture_output=True, text=True).stdout
        if answer.startswith(f"{version}."):
            return answer.splitlines()[-1]
    return None


def fetch(version):
    if not shutil.which("micromamba"):
        sys.exit(f"The tests need Python {version}. Put it on PATH, or install micromamba.")
    create = ["micromamba", "create", "--yes", "--quiet", "--channel", "conda-forge"]
    subprocess.run([*create, "--prefix", FETCHED / version, f"python={version}"], check=True)


if __name__ == "__main__":
    for version in VERSIONS:
        if not find(version):
            fetch(version)
        print(f"Python {version} is {find(version)}")
