"""Checks a game's file formats: what one writes, it must recognise and read back."""

from collections.abc import Sequence
from random import Random
from typing import Any

from plyground import registry
from plyground.errors import BadInput, brief
from plyground.game import Game
from plyground.playthrough import Transition
from plyground.protocol import Played, Player, Result
from plyground.records import Format, GameRecord, Skipped
from plyground.source import Source
from plyground.testing.report import Broken, require

#: It would end a tag or a comment early in most formats, if it were not escaped.
_AWKWARD = 'Zoë "{}" ];) \\\n[%'


def check_formats(
    game: Game[Any], position: str | None, steps: Sequence[Transition], end: Any, rng: Random
) -> None:
    """A format may refuse a record, or leave out names and results, but it may not change them."""
    for form in game.formats():
        record = GameRecord(
            game=registry.name_of(game),
            version=game.version,
            options=game.options,
            position=position,
            players=tuple(Player(_AWKWARD.format(seat)) for seat in range(game.seats)),
            moves=tuple(Played(step.seat, step.move) for step in steps),
            result=None if game.movers(end) else Result(tuple(game.scores(end)), "rules"),
        )
        try:
            text = form.write(record)
        except BadInput:
            is_usual = position is None and steps and game == type(game)()
            writes = type(form).write is not Format.write
            require(not (writes and is_usual), f"the format {form.name} refuses an ordinary game")
            continue
        source = Source((text * 2).encode())
        require(form.recognises(source), f"the format {form.name} does not recognise its own text")
        read = list(form.read(source, lambda name: None))
        require(len(read) == 2, f"the format {form.name} reads 2 games back as {len(read)}")
        for back in read:
            fault = _difference(game, record, back)
            require(not fault, f"the format {form.name} {fault}, having written {brief(text, 300)}")
        _check_damaged(form, source.content, rng)


def _difference(game: Game[Any], record: GameRecord, back: GameRecord | Skipped) -> str | None:
    if isinstance(back, Skipped):
        return f"skips the game ({back.reason})"
    if _start(game, back) != _start(game, record):
        return "changes the position"
    if [(m.seat, m.move) for m in back.moves] != [(m.seat, m.move) for m in record.moves]:
        return "changes the moves"
    names = [player.name for player in back.players]
    if names not in ([player.name for player in record.players], ["?"] * game.seats):
        return "changes the names"
    if back.result and (not record.result or back.result.scores != record.result.scores):
        return "changes the result"
    return None


def _start(game: Game[Any], record: GameRecord) -> Any:
    return game.read_imported_position(record.position) if record.position else game.start()


def _check_damaged(form: Format, content: bytes, rng: Random) -> None:
    at = rng.randrange(len(content))
    for damaged in content[:at], content[:at] + content[at + 1 :]:
        try:
            list(form.read(Source(damaged), lambda name: None))
        except BadInput:
            pass
        except Exception as error:
            problem = f"raises {error!r} on {brief(damaged, 300)}; raise BadInput or yield Skipped"
            raise Broken(f"the format {form.name} {problem}") from error
