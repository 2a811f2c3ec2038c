import dataclasses
import re
import runpy

from plyground_server.operating.configuration import read_settings
from plyground_server.settings import Settings
from tests.harness import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_page_of_messages_is_what_the_declarations_give():
    generator = runpy.run_path(str(ROOT / "docs/messages.py"))
    assert generator["PAGE"].read_text(encoding="utf-8") == generator["render"]()


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    linked = {}
    for page in PAGES:
        targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
        linked[page] = {(page.parent / target).resolve() for target in targets}
        assert [target for target in linked[page] if not target.exists()] == []
    assert set(PAGES[1:]) <= linked[PAGES[0]]


def test_every_setting_is_documented_and_the_example_loads(tmp_path):
    page = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    assert [
        each.name for each in dataclasses.fields(Settings) if f"`{each.name}`" not in page
    ] == []
    (tmp_path / "example.toml").write_text(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1])
    assert [bot.name for bot in read_settings(tmp_path / "example.toml").house] == ["tutor"]
