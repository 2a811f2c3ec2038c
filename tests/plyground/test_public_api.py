import ast
import re
from importlib import import_module
from pathlib import Path

import pytest

import plyground

ROOT = Path(__file__).parents[2]
PUBLIC = "plyground", "plyground.constraints", "plyground.kernel", "plyground.testing"
BUNDLED = "plyground._bundled", "plyground._bundled.native"


def offered(modules):
    return {(module, name) for module in modules for name in import_module(module).__all__}


def taken(folder):
    """What the code in a folder takes from our package. A whole module is taken as `*`."""
    found = set()
    for file in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ImportFrom):
                found |= {(node.module or "", alias.name) for alias in node.names}
            elif isinstance(node, ast.Import):
                found |= {(alias.name, "*") for alias in node.names}
    return {(module, name) for module, name in found if module.split(".")[0] == "plyground"}


def test_bundled_plugins_take_only_public_names_and_those_set_aside_for_them():
    assert taken("plugins") - offered(PUBLIC + BUNDLED) == set()


def test_nothing_is_set_aside_for_bundled_plugins_that_none_of_them_takes():
    assert offered(BUNDLED) - taken("plugins") == set()


def test_the_examples_take_only_public_names():
    modules = {("plyground", module.partition(".")[2]) for module in PUBLIC}
    beyond = taken("examples") - offered(PUBLIC) - modules
    assert {module for module, _ in beyond} <= {"plyground.protocol"}


@pytest.mark.parametrize("module", PUBLIC)
def test_every_public_name_is_in_the_docs(module):
    pages = "\n".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    code = "\n".join(re.findall(r"```python.*?```|`[^`\n]+`", pages, re.DOTALL))
    assert set(import_module(module).__all__) - set(re.findall(r"\w+", code)) == set()


def test_type_checkers_see_the_names_that_are_loaded_on_first_use():
    declared = {
        alias.name: node.module
        for node in ast.walk(ast.parse(Path(plyground.__file__).read_bytes()))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("plyground.")
        for alias in node.names
    }
    assert sorted(declared) == sorted(plyground.__all__)
    for name, module in declared.items():
        assert getattr(plyground, name) is getattr(import_module(module), name)
    assert set(declared) <= set(dir(plyground))


def example(heading):
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    return re.search(rf"## {heading}\n\n```python\n(.*?)```", page, re.DOTALL)[1]


def test_the_documented_playthrough_reaches_the_end(capsys):
    exec(example("Without a server"), {})
    scores = ast.literal_eval(capsys.readouterr().out)
    assert len(scores) == 3 and max(scores) > min(scores)


@pytest.mark.slow
def test_the_documented_client_plays_a_match(server, capsys):
    exec(example("A client").replace("localhost:7474", server.address), {})
    assert len(ast.literal_eval(capsys.readouterr().out)) == 2
