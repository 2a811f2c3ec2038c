import inspect
import os
import signal
import threading

import pytest

from tests import services
from tests.harness import DATA, ROOT, ServerProcess


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="add the slow tests and fail on a skip")
    parser.addoption("--postgres", action="store_true", help="run rigs and servers on PostgreSQL")


def pytest_generate_tests(metafunc):
    """A test with a rig, or that asks for `backend`, runs on both; PostgreSQL's run is slow."""
    names = metafunc.fixturenames
    if "backend" not in names or metafunc.definition.get_closest_marker("sqlite"):
        return
    if metafunc.config.getoption("--postgres"):
        metafunc.parametrize("backend", ["postgresql"], indirect=True)
    elif "make_rig" in names or "backend" in inspect.signature(metafunc.function).parameters:
        both = ["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)]
        metafunc.parametrize("backend", both, indirect=True)


def pytest_configure(config):
    # Compiled code is keyed by its source, so tests can share it with each other and later runs.
    os.environ.setdefault("PLYGROUND_CACHE", str(ROOT / ".plyground_cache"))
    # A shell's background job ignores Ctrl-C, and so would the commands that tests interrupt.
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--all"):
        slow = [item for item in items if item.get_closest_marker("slow")]
        config.hook.pytest_deselected(items=slow)
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


def fail_if_skipped(report, config):
    if report.skipped and config.getoption("--all"):
        report.outcome = "failed"
        report.longrepr = f"--all allows no skip: {report.longrepr}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return fail_if_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return fail_if_skipped((yield), collector.config)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own database or tokens, or reaches beyond loopback."""
    monkeypatch.setenv("PLYGROUND_LAN", "127.0.0.1:27474")
    monkeypatch.setenv("PLYGROUND_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("PLYGROUND_DB", raising=False)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def data():
    """The folder of public game files that lies beside the checkout."""
    if not DATA.is_dir():
        pytest.skip(f"there is no folder of public data at {DATA}")
    return DATA


def installed(kind):
    try:
        return kind()
    except services.Missing as missing:
        pytest.skip(str(missing))


@pytest.fixture(scope="session")
def postgres():
    """A real PostgreSQL. A test that stops it must start it again."""
    with installed(services.Postgres) as service:
        yield service


@pytest.fixture(scope="session")
def redis():
    """A real Redis. A test that stops it must start it again."""
    with installed(services.Redis) as service:
        yield service


@pytest.fixture
def backend(request):
    return getattr(request, "param", "sqlite")


@pytest.fixture
def new_database(request, backend, tmp_path):
    """Gives the path for a SQLite file of some name, or the URL of an empty PostgreSQL database."""
    if backend == "sqlite":
        yield lambda name: tmp_path / name
    else:
        postgres, urls = request.getfixturevalue("postgres"), []
        yield lambda _: urls.append(postgres.new_database()) or urls[-1]
        for url in urls:
            postgres.drop_database(url)


@pytest.fixture
def server(tmp_path, new_database):
    """A `plyground serve` process with a database of its own."""
    with ServerProcess(tmp_path / "server.db", url=new_database("server.db")) as running:
        yield running
