"""Ways to walk a game of alternating moves."""


def legal(game, state):
    return [move for seat in game.movers(state) for move in game.moves(state, seat)]


def after(game, moves, position=None):
    state = game.start() if position is None else game.read_position(position)
    for move in moves.split():
        assert move in legal(game, state), move
        state = game.play(state, game.movers(state)[0], move)
    return state


def perft(game, state, depth):
    if not depth or not (movers := game.movers(state)):
        return 1
    moves = game.moves(state, movers[0])
    if depth == 1:
        return len(moves)
    return sum(perft(game, game.play(state, movers[0], move), depth - 1) for move in moves)


def random_states(game, rng):
    state = game.start()
    while movers := game.movers(state):
        yield state
        state = game.play(state, movers[0], rng.choice(legal(game, state)))
    yield state


def scene_of(game, state):
    return game.scene(game.view(state, None), legal(game, state))
