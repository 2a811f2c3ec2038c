import pytest


@pytest.fixture
def boss(rig):
    """The operator, as a local command connects. The time of day follows the fake clock."""
    start = rig.server.timebase.wall() - rig.clock.seconds()
    rig.server.timebase.wall = lambda: start + rig.clock.seconds()
    return rig.client(operator=rig.server.operator_token)
