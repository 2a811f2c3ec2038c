"""What the wheel holds, and that the source distribution holds enough to make it."""

import tarfile
import zipfile
from email import message_from_bytes
from pathlib import PurePosixPath

import pytest
from packaging.requirements import Requirement

from tests.harness import ROOT
from tests.installing.environments import build, build_wheel

pytestmark = pytest.mark.slow

PARTS = "clients", "migrations", "plugins", "server"
PACKAGES = [ROOT / "plyground", *(ROOT / part / f"plyground_{part}" for part in PARTS)]
CODE = {".py", ".typed", ".jinja", ".html", ".css", ".js", ".svg"}
#: A new one needs its line in CREDITS.md too, if it was made from someone's work.
DATA = {
    "Inter-Regular.otf", "Inter-SemiBold.otf", "NotoSansMono-Bold.ttf", "NotoSansMono-Regular.ttf",
    "LICENSE.txt", "network.npz", "patterns.npz", "pacing.json", "finder.onnx", "reader.onnx",
    "sample.jpg",
}  # fmt: skip


def contents(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def about(wheel):
    """The files of its .dist-info folder."""
    files = contents(wheel).items()
    return {name.partition("/")[2]: data for name, data in files if ".dist-info/" in name}


def test_it_holds_every_file_of_the_packages_and_nothing_stray(wheel):
    held = {PurePosixPath(name) for name in contents(wheel) if ".dist-info/" not in name}
    assert {path.name for path in held if path.suffix not in CODE} == DATA
    assert held == {
        PurePosixPath(path.relative_to(package.parent).as_posix())
        for package in PACKAGES
        for path in package.rglob("*")
        if path.suffix in CODE or path.name in DATA
    }


def test_it_carries_its_licences_and_credits(wheel):
    files = about(wheel)
    metadata = message_from_bytes(files["METADATA"])
    assert metadata["License-Expression"] == "MIT AND OFL-1.1"
    texts = b"".join(files[f"licenses/{name}"] for name in metadata.get_all("License-File"))
    assert b"MIT License" in texts
    assert b"PERMISSION & CONDITIONS" in texts  # the body of the fonts' licence
    learned = [name for name in DATA if name.endswith((".npz", ".json", ".onnx"))]
    assert [name for name in learned if name.encode() not in files["licenses/CREDITS.md"]] == []


def test_it_never_asks_an_index_for_its_own_name_or_unbidden_for_the_gpl(wheel):
    declared = message_from_bytes(about(wheel)["METADATA"]).get_all("Requires-Dist")
    needs = [Requirement(line) for line in declared]
    assert "plyground" not in {each.name for each in needs}
    chess = {str(each.marker) for each in needs if each.name == "chess"}
    assert chess == {'extra == "chess"', 'extra == "all"'}


def test_the_source_distribution_builds_the_same_wheel(wheel, tmp_path):
    with tarfile.open(build(ROOT, "sdist", tmp_path / "sdist")) as archive:
        archive.extractall(tmp_path / "source", filter="data")
    (source,) = (tmp_path / "source").iterdir()
    ours, theirs = contents(wheel), contents(build_wheel(source, tmp_path / "wheel"))
    assert [name for name in ours | theirs if ours.get(name) != theirs.get(name)] == []
