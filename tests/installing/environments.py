"""Builds wheels, and makes clean Python environments to install them in.

uv does the installing, because it links files from its cache: after the first, an environment costs
about a second and next to no disk.
"""

import json
import os
import shutil
import subprocess
import sys

from tests.harness import PATIENCE, ROOT, ServerProcess

#: These would let the checkout, or the environment that runs the tests, show through.
_LEAKS = "PYTHONPATH", "PYTHONHOME", "VIRTUAL_ENV", "PLYGROUND_CACHE"
#: What drives the window. It is copied, so that the checkout stays out of sight.
_DRIVER = "__init__.py", "harness.py", "clients/gui/driver.py", "clients/gui/hands.py"


def run(*command, check=True, stdin="", **options):
    done = subprocess.run(
        [*map(str, command)],
        input=stdin,
        capture_output=True,
        text=True,
        timeout=3 * PATIENCE,
        **options,
    )
    assert not check or done.returncode == 0, done.stdout + done.stderr
    return done


def build(project, target, folder):
    """Build a project that uses Hatchling into an empty folder, and return the file."""
    run(sys.executable, "-m", "hatchling", "build", "-t", target, "-d", folder, cwd=project)
    (built,) = folder.iterdir()
    return built


def build_wheel(project, folder):
    return build(project, "wheel", folder)


class Environment:
    """A virtual environment in a folder, with a working folder and a data folder of its own.

    `python` is a path, or a version such as "3.13" that is installed already.
    """

    def __init__(self, folder, python=sys.executable):
        self.venv, self.work = folder / "venv", folder / "work"
        self.bin = self.venv / ("Scripts" if os.name == "nt" else "bin")
        self.python = self.bin / "python"
        self.variables = {
            **{name: value for name, value in os.environ.items() if name not in _LEAKS},
            "PATH": os.pathsep.join([str(self.bin), os.environ["PATH"]]),
            "PLYGROUND_HOME": str(folder / "home"),
            "PLYGROUND_LAN": "127.0.0.1:27474",
            "SDL_VIDEODRIVER": "dummy",
            "SDL_AUDIODRIVER": "dummy",
            "UV_SYSTEM_CERTS": "true",  # a package mirror may need them
        }
        self.variables.pop("PYTHONDONTWRITEBYTECODE", None)
        self.work.mkdir(parents=True)
        self._uv("venv", "--no-python-downloads", "--python", python, self.venv)

    def install(self, *requirements):
        """Takes what pip takes: `f"{wheel}[chess]"`, `"git+file://..."`, or `"-e", folder`."""
        self._uv("pip", "install", "--python", self.python, *requirements)
        return self

    def uninstall(self, *distributions):
        self._uv("pip", "uninstall", "--python", self.python, *distributions)

    def run(self, program, *arguments, **options):
        """Run one of the environment's own programs to its end."""
        options = {"cwd": self.work, "env": self.variables, **options}
        return run(self.bin / program, *arguments, **options)

    def plyground(self, *arguments, **options):
        return self.run("plyground", *arguments, **options)

    def json_lines(self, *arguments):
        lines = self.plyground(*arguments, "--json").stdout.splitlines()
        return [json.loads(line) for line in lines]

    def drive_window(self, script, *arguments):
        """Run a script that imports the tests' `Driver`."""
        for name in _DRIVER:
            (copy := self.work / "tests" / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / "tests" / name, copy)
        self.run("python", "-c", script, *arguments)

    def server(self, settings=""):
        """Its own `plyground serve`, to be used in `with`."""
        program = [str(self.bin / "plyground")]
        return ServerProcess(self.work / "server.db", settings, self.variables, program=program)

    def _uv(self, *arguments):
        run(sys.executable, "-m", "uv", *arguments, cwd=self.work, env=self.variables)
