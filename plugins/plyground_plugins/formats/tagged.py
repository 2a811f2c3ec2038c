"""What the tags of PGN and its offspring mean, for any game of two sides that take turns."""

import re
import textwrap
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any, ClassVar, NamedTuple

from plyground import BadInput, Format, Game, GameRecord, Played, Skipped, Source, load_game
from plyground_plugins.formats import dates, records
from plyground_plugins.formats.movetext import MOST_TAGS, QUOTES, Entry, Syntax

#: Move numbers, marks such as `!?`, glyphs such as `$7`, and punctuation.
NOISE = r"[0-9]++[.)]|[.,;!?*…]++|\$[0-9]++"
#: The numbers that PDN gives to games, for its `GameType` tag.
GAME_TYPES = {
    "0": "chess",
    "1": "Chinese chess",
    "20": "international draughts (10x10)",
    "21": "English checkers",
    "22": "Italian draughts",
    "23": "pool checkers",
    "24": "Spanish draughts",
    "25": "Russian draughts",
    "26": "Brazilian draughts",
    "27": "Canadian draughts (12x12)",
    "28": "Portuguese draughts",
    "29": "Czech draughts",
    "30": "Turkish draughts",
    "31": "Thai draughts",
    "40": "Frisian draughts (10x10)",
    "41": "Spantsiretti draughts (10x8)",
    "50": "Othello",
}
_CHESS = re.compile(r"(?<![A-Za-z])(?:[KQRN][a-h]?x?[a-h][1-8]|[a-h]x[a-h][1-8]|O-O)")
_LEADING: tuple[str, ...] = ("Event", "Site", "Date", "Round")
_CLOCK = re.compile(r"([1-9][0-9]{0,5}(?:\.[0-9]{1,3})?)(?:\+([0-9]{1,4}(?:\.[0-9]{1,3})?))?")
_TERMINATIONS = {
    "resign": "resignation",
    "timeout": "time forfeit",
    "agreement": "agreement",
    "abandoned": "abandoned",
}
_REASONS = {word: reason for reason, word in _TERMINATIONS.items()}


class Replay(NamedTuple):
    position: str | None
    moves: list[Played]
    #: The scores, if the moves end the game.
    final: Sequence[float] | None


class Tagged(Format):
    """A dialect of PGN. It says what a move and a result look like, and replays the moves."""

    game: ClassVar[Game[Any]]
    game_name: ClassVar[str]
    game_type: ClassVar[str]
    #: What a `Variant` tag may call this game, in lower case.
    variants: ClassVar[tuple[str, ...]]
    syntax: ClassVar[Syntax]
    #: Matches each word of the main line: a move in group 1, nonsense in group 2, or else noise.
    words: ClassVar[re.Pattern[str]]

    @abstractmethod
    def claims(self, entry: Entry, words: Sequence[str]) -> bool:
        """Whether an entry without a `GameType` is of this family of games."""

    @abstractmethod
    def replay(self, tags: dict[str, str], words: Sequence[str]) -> Replay:
        """Play the words from the `FEN` tag or the start, or raise `BadInput`."""

    @abstractmethod
    def read_scores(self, written: str) -> tuple[float, float] | None: ...

    @abstractmethod
    def write_scores(self, scores: Sequence[float]) -> str: ...

    def read_reason(self, written: str) -> str | None:
        """How a game ended, if its written result tells."""
        return None

    def annotated(self, record: GameRecord, entry: Entry) -> GameRecord:
        """A record with whatever else the dialect takes from its entry, such as comments."""
        return record

    def claims_type(self, number: str) -> bool:
        return number == self.game_type

    def name_tags(self, tags: dict[str, str]) -> Sequence[str]:
        """Which of a game's tags name its players, by seat."""
        return self.game.sides

    def recognises(self, source: Source) -> bool:
        for entry in islice(self.syntax.entries(records.head(source)), 10):
            if number := _game_type(entry.tags()):
                return self.claims_type(number)
            if is_chess(entry):
                return False
            if self.claims(entry, self._words(entry)):
                return True
        return False

    def read(
        self, source: Source, beside: Callable[[str], Source | None]
    ) -> Iterator[GameRecord | Skipped]:
        entries = filter(self._is_game, self.syntax.entries(source.text))
        return records.each(entries, self._record, 'tags like [Event "Final"] and moves')

    def write(self, record: GameRecord) -> str:
        moves = records.moves_to_write(record, self.game, self.game_name, self.name)
        scores = records.decided(record)
        outcome = self.write_scores(scores) if scores else "*"
        tags = self.write_tags(record, outcome)
        if len(tags) > MOST_TAGS:
            raise BadInput(f"{self.name} holds up to {MOST_TAGS} tags a game; use jsonl")
        header = "".join(f'[{name} "{QUOTES.escape(value)}"]\n' for name, value in tags.items())
        return f"{header}\n{self.write_moves(record, moves, outcome)}\n\n"

    def write_moves(self, record: GameRecord, moves: Sequence[str], outcome: str) -> str:
        first = record.moves[0].seat if moves else 0
        # A no-break space keeps each number on the line of its move.
        numbered = [
            move if ply % 2 else f"{ply // 2 + 1}.\xa0{move}"
            for ply, move in enumerate(moves, first)
        ]
        if first:
            numbered[0] = f"1...\xa0{moves[0]}"
        body = textwrap.fill(" ".join([*numbered, outcome]), 79, break_on_hyphens=False)
        return body.replace("\xa0", " ")

    def _words(self, entry: Entry) -> list[str]:
        return [move or other for move, other in self.words.findall(entry.line) if move or other]

    def _is_game(self, entry: Entry) -> bool:
        """A title or a remark between games is not."""
        if entry.pairs or (entry.fault and not entry.stretches):
            return True
        return any(word[1] for word in self.words.finditer(entry.line))

    def _record(self, entry: Entry) -> GameRecord:
        tags = entry.tags()
        self._check_variant(tags)
        if entry.fault:
            raise BadInput(entry.fault)
        if "FEN2" in tags:
            raise BadInput("it has two different FEN tags")
        words = self._words(entry)
        if len(words) > records.MOST_MOVES:
            raise BadInput(f"it has over {records.MOST_MOVES:,} moves")
        if not (words or "FEN" in tags or "GameType" in tags or self.claims(entry, ())):
            raise BadInput("it has no moves, and nothing else shows which game it is")
        try:
            position, moves, final = self.replay(tags, words)
        except BadInput:
            if self.game_name != "chess" and is_chess(entry):
                load_game("chess")  # if its extra is missing, that is the thing to say
                raise self.other_game("chess") from None
            raise
        given = self.read_scores(tags.get("Result", ""))
        written = tags["Result"] if given else entry.ending or ""
        if given or tags.get("Result") == "*":
            del tags["Result"]
        reason = _REASONS.get(tags.get("Termination", "").strip().lower())
        scores = self.read_scores(written)
        result = records.result(scores, final, reason or self.read_reason(written))
        if result and result.reason == reason:
            del tags["Termination"]
        for name in "FEN", "SetUp", "GameType":
            tags.pop(name, None)
        date, time = ("UTCDate", "UTCTime") if "UTCDate" in tags else ("Date", "Time")
        when = dates.read(f"{tags.get(date, '')} {tags.get(time) or tags.get('UTCTime', '')}")
        clock = _CLOCK.fullmatch(tags.get("TimeControl", ""))
        record = GameRecord(
            game=self.game_name,
            version=self.game.version,
            options=self.game.options,
            position=position,
            players=records.players(*(tags.pop(side, None) for side in self.name_tags(tags))),
            moves=tuple(moves),
            result=result,
            clock=(float(clock[1]), float(clock[2] or 0)) if clock else None,
            started=when,
            ended=when,
            tags=tags,
        )
        return self.annotated(record, entry)

    def other_game(self, name: str) -> BadInput:
        return BadInput(f"this is {name}, not {GAME_TYPES[self.game_type]}")

    def _check_variant(self, tags: dict[str, str]) -> None:
        if (number := _game_type(tags)) and number not in (self.game_type, *self.variants):
            raise self.other_game(GAME_TYPES.get(number, f"GameType {records.quoted(number)}"))
        if (variant := tags.get("Variant", "?")).strip().lower() not in (*self.variants, "?"):
            raise self.other_game(f"the variant {records.quoted(variant)}")

    def write_tags(self, record: GameRecord, outcome: str) -> dict[str, str]:
        kept = {re.sub(r"\W", "_", name)[:64] or "_": value for name, value in record.tags.items()}
        if "Date" not in kept and record.started is not None:
            for name, layout in ("Date", "%Y.%m.%d"), ("UTCTime", "%H:%M:%S"):
                if moment := dates.write(record.started, layout):
                    kept.setdefault(name, moment)
        if record.clock:
            kept.setdefault("TimeControl", "{:.10g}+{:.10g}".format(*record.clock))
        tags = {name: kept[name] for name in _LEADING if name in kept}
        tags |= {side: one.name for side, one in zip(self.game.sides, record.players, strict=True)}
        remark = kept.get("Result", "*")  # such as `adjourned`
        tags["Result"] = outcome if outcome != "*" or self.read_scores(remark) else remark
        tags["GameType"] = self.game_type
        if record.result and record.result.reason in _TERMINATIONS:
            tags["Termination"] = _TERMINATIONS[record.result.reason]
        if record.position:
            start = self.game.write_position(self.game.read_imported_position(record.position))
            tags |= {"SetUp": "1", "FEN": start}
        # No tag of the record's own may pass for one that says what was played.
        taken = {name.lower() for name in (*tags, "FEN", "FEN2", "SetUp", "Variant")}
        return tags | {name: value for name, value in kept.items() if name.lower() not in taken}


def _game_type(tags: dict[str, str]) -> str:
    return tags.get("GameType", "").partition(",")[0].strip(" ?").lower()


def is_chess(entry: Entry) -> bool:
    return entry.tags().get("FEN", "").count("/") == 7 or bool(_CHESS.search(entry.line))
