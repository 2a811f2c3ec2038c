import re

import pytest

from plyground import BadInput
from plyground.address import Local
from plyground.errors import brief, conceal
from plyground_server.operating.configuration import read_settings
from tests.harness import ROOT, plyground, refusal


@pytest.fixture
def file(tmp_path):
    def write(content):
        path = tmp_path / "settings.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def test_the_environment_overrides_the_file_and_flags_override_both(file):
    environment = {"PLYGROUND_PORT": "2", "PLYGROUND_GRACE": "2", "PATH": "/bin"}
    flags = {"port": 3, "grace": None}
    settings = read_settings(file("port = 1\ngrace = 1\ndeserted = 1"), environment, flags)
    assert (settings.port, settings.grace, settings.deserted, settings.first_move) == (3, 2, 1, 60)


def test_settings_that_need_each_other_may_come_from_different_places(file):
    assert read_settings(file('tls_key = "k"'), {"PLYGROUND_TLS_CERT": "c"}).tls_key == "k"
    with pytest.raises(BadInput, match="tls_key needs tls_cert"):
        read_settings(file('tls_key = "k"'))


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("db", "2026", "2026"),
        ("db", "true", "true"),
        ("grace", "0.5", 0.5),
        ("web_port", "0", 0),
        ("web_port", "", None),
        ("advertise", "False", False),
        ("web_sign_in", "1", True),
        ("log_level", "debug", "debug"),
        ("house", "[]", ()),
    ],
)
def test_a_variable_is_read_as_its_setting_needs(file, name, text, value):
    settings = read_settings(file("web_port = 80"), {f"PLYGROUND_{name.upper()}": text})
    assert getattr(settings, name) == value


@pytest.mark.parametrize(
    ("variable", "text", "words"),
    [
        ("PLYGROUND_WEBPORT", "1", "did you mean 'PLYGROUND_WEB_PORT'"),
        ("PLYGROUND_port", "1", "did you mean 'PLYGROUND_PORT'"),
        ("PLYGROUND_HOEM", "1", "did you mean 'PLYGROUND_HOME'"),
        ("PLYGROUND_XYZZY", "1", "its key in capitals"),
        ("PLYGROUND_PORT", "many", "PLYGROUND_PORT: .* a whole number"),
        ("PLYGROUND_PORT", "1\nhost = 'x'", "PLYGROUND_PORT: .* a whole number"),
        ("PLYGROUND_GRACE", "nan", "PLYGROUND_GRACE: .* at least"),
        ("PLYGROUND_LOG_LEVEL", "loud", "one of debug, info"),
        ("PLYGROUND_PORT", "redis://:hunter2@cache", r"redis://:\*\*\*@cache"),
    ],
)
def test_a_bad_variable_is_named(variable, text, words):
    with pytest.raises(BadInput, match=words):
        read_settings(None, {variable: text})


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("tls-cert = 'a'", "did you mean 'tls_cert'"),
        ("[tls]\ncert = 'a'", "did you mean 'tls_cert'"),
        ("port = '80'", "'port' must be a whole number"),
        ("port = ", "line 1|end of document"),
        ("port = 1".encode("utf-16"), "UTF-8"),
        ("port = " + "[" * 5000, "settings.toml"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_a_bad_file_is_named(file, content, words):
    with pytest.raises(BadInput, match=words) as caught:
        read_settings(file(content))
    assert "settings.toml" in str(caught.value)


def test_no_variable_that_the_project_uses_is_taken_for_a_misspelling():
    folders = ("plyground", "server", "clients", "plugins", "docs", "benchmarks")
    paths = [ROOT / "run", ROOT / ".ci/run", *ROOT.glob("tests/*.py")]
    paths += [path for folder in folders for path in (ROOT / folder).rglob("*.py")]
    used = {
        name for path in paths for name in re.findall(r"PLYGROUND_\w+", path.read_text("utf-8"))
    }
    assert "PLYGROUND_HOME" in used
    read_settings(None, dict.fromkeys(used, ""))


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://ada:hunter2@db:5432/club",
        "postgresql://ada@example.org:a@hunter2/#?@db/club",
        "postgresql://ada:my hunter2@db/club",
        "postgresql://db/club?user=ada&password=hunter2&sslmode=require",
        "host=db password='my hunter2' user=ada",
        "redis://:" + "hunter2" * 20 + "@db",
    ],
)
def test_a_password_is_hidden_even_where_a_message_cuts_its_url_short(url):
    assert "hunter2" not in conceal(f"cannot reach {url}: refused") + brief(url)
    assert "db" in conceal(url)


def test_an_address_with_no_password_is_left_alone():
    text = "tls://den:7474 has no seat for @ada; see https://example.org/@ada"
    assert conceal(text) == text


@pytest.mark.slow
def test_serve_reads_the_environment_and_an_embedded_server_does_not(tmp_path, monkeypatch):
    monkeypatch.setenv("PLYGROUND_DB", "mysql://ada:hunter2@127.0.0.1/club")
    said = refusal("serve", "--port", 0)
    assert "mysql" in said
    assert "hunter2" not in said
    monkeypatch.setenv("PLYGROUND_TLS_SELF_SIGNED", "true")
    (tmp_path / "a.db").touch()
    plyground("history", "--db", tmp_path / "a.db")
    assert not Local.parse(str(tmp_path / "a.db")).beside("pem").exists()
