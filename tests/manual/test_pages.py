import dataclasses
import re
import runpy

import pytest

from plyground_server.settings import Settings
from tests.harness import ROOT
from tests.manual.reading import PAGES, anchors, links


def test_the_page_of_messages_is_what_the_declarations_give():
    generator = runpy.run_path(str(ROOT / "docs/messages.py"))
    assert generator["PAGE"].read_text(encoding="utf-8") == generator["render"]()


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = (page.parent / path).resolve() if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CREDITS.md"], ids=lambda page: page.stem)
def test_every_link_leads_to_a_file_and_a_heading(page):
    own = [link for link in links(page) if not link.startswith("https://")]
    assert [link for link in own if not leads_somewhere(page, link)] == []


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) <= {ROOT / link for link in links(PAGES[0])}


def test_every_picture_is_shown():
    shown = {page.parent / link for page in PAGES for link in links(page)}
    assert set((ROOT / "docs/pictures").iterdir()) <= shown


def test_every_setting_is_listed_with_its_default():
    page = (ROOT / "docs/operating.md").read_text(encoding="utf-8")
    table = page.partition("| Key | Default |")[2].partition("\n\n")[0]
    listed = {}
    for keys, defaults in re.findall(r"^\| (`.*?) \| (.*?) \|", table, re.MULTILINE):
        names, values = re.findall(r"\w+", keys), defaults.replace("`", "").split(", ")
        listed |= dict(zip(names, values * len(names), strict=False))
    defaults = {each.name: each.default for each in dataclasses.fields(Settings)}
    assert listed.keys() == defaults.keys()
    for name in defaults.keys() - {"db", "house"}:  # these two are told in words
        value = "none" if defaults[name] in (None, ()) else defaults[name]
        assert listed[name] == str(value).lower().removesuffix(".0"), name
