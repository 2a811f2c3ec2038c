import sys

import pytest

from tests.harness import ROOT
from tests.installing.environments import Environment, build_wheel


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    """Plyground's wheel, built from the checkout as it stands."""
    return build_wheel(ROOT, tmp_path_factory.mktemp("wheel"))


@pytest.fixture(scope="session")
def new_environment(tmp_path_factory):
    """Makes an empty environment outside the checkout: `new_environment("3.13").install(wheel)`."""
    return lambda python=sys.executable: Environment(tmp_path_factory.mktemp("clean"), python)
