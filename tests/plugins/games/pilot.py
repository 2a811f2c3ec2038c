from plyground_plugins.games.runner.physics import over_ground


def pilot(state, early=0):
    """Runs right in Runner, and leaps when a gap is `early` ticks away."""
    ahead = state.body.x + state.body.vx * (1 + early)
    return "right" if over_ground(state.course, ahead) else "right+jump"
