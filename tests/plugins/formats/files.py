"""Ways to read a game's files, and games to put in them."""

from plyground import GameRecord, Played, Player, Result, Skipped, Source, load_game

FORMATS = {f.name: f for game in ("checkers", "othello") for f in load_game(game).formats()}
GAMES = {"checkers": load_game("checkers", {"auto_draw": False}), "othello": load_game("othello")}
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "latin-1")


def _source(content):
    return Source(content.encode() if isinstance(content, str) else content)


def read(form, content, beside=lambda name: None):
    """`form` is a format, or the name of one of `FORMATS`."""
    return list(FORMATS.get(form, form).read(_source(content), beside))


def one(form, content):
    [record] = read(form, content)
    assert not isinstance(record, Skipped), record
    return record


def reason(form, content):
    [skipped] = read(form, content)
    assert isinstance(skipped, Skipped), skipped
    return skipped.reason


def recognisers(content):
    return [name for name, form in FORMATS.items() if form.recognises(_source(content))]


def moves(record):
    return [played.move for played in record.moves]


def names(record):
    return [player.name for player in record.players]


def end_of(record):
    """The last state, by the game's own rules, which must allow every move."""
    game = load_game(record.game, record.options)
    state = game.read_imported_position(record.position) if record.position else game.start()
    for played in record.moves:
        assert game.movers(state) == (played.seat,)
        assert played.move in game.moves(state, played.seat)
        state = game.play(state, played.seat, played.move)
    return state


def random_record(name, rng, skip=0, plies=150):
    """A random game, which is set up at the position after `skip` plies."""
    game = GAMES[name]
    state, position, played = game.start(), None, []
    for ply in range(skip + plies):
        if not (movers := game.movers(state)):
            break
        if skip and ply == skip:
            position, played = game.write_position(state), []
        played.append(Played(movers[0], rng.choice(game.moves(state, movers[0]))))
        state = game.play(state, movers[0], played[-1].move)
    return GameRecord(
        game=name,
        version=game.version,
        options=game.options,
        position=position,
        players=(Player("Zoë"), Player("Müller, J.")),
        moves=tuple(played),
        result=None if game.movers(state) else Result(tuple(game.scores(state)), "rules"),
    )


def saved(text, rng):
    """Text as some editor might save it."""
    return text.replace("\n", rng.choice(["\n", "\r\n", "\r"])).encode(rng.choice(ENCODINGS))
