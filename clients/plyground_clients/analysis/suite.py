"""A set of positions with known answers, and how an agent does on them."""

import math
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import msgspec

from plyground import BadInput, Choice, Game, Thought
from plyground_clients.analysis.moves import mover, read_move
from plyground_clients.analysis.openings import Opening, lines, on_line, read_opening
from plyground_clients.thoughts import format_score

_SCORED = re.compile(r"(.+?) ?: ?([-+]?[0-9]+(?:[.,][0-9]+)?)")


class Question(NamedTuple):
    line: int
    opening: Opening
    #: The moves that count as right. None may be given.
    best: tuple[str, ...]
    #: For the mover, by move. They need not cover every move.
    scores: dict[str, float]


class Answer(msgspec.Struct, frozen=True):
    """What the suite or the agent does not say is None."""

    line: int
    move: str
    best: tuple[str, ...]
    found: bool | None
    score: float | None
    expected: float | None
    score_right: bool | None
    exact: bool
    depth: int | None
    nodes: int | None
    seconds: float


class Total(msgspec.Struct, frozen=True):
    positions: int
    #: How many positions give a best move, and in how many it was found.
    with_move: int
    found: int
    with_score: int
    score_right: int
    exact: int
    nodes: int
    seconds: float


def read_suite(game: Game[Any], text: str) -> list[Question]:
    """Each line is `POSITION; move:score; move:score; ...` or `POSITION; best move; ...`."""
    questions = []
    for number, line in lines(text):
        with on_line(number):
            questions.append(_question(game, number, line))
    if not questions:
        raise BadInput("there are no positions in it")
    return questions


def _question(game: Game[Any], number: int, line: str) -> Question:
    where, *fields = (field.strip() for field in line.split(";"))
    if " bm " in where:  # EPD: the best moves follow the position, and other operations are notes
        where, _, named = where.partition(" bm ")
        fields = named.split()
    opening = read_opening(game, where)
    reached = opening.reach(game)
    seat = mover(reached, None)
    if seat < 0:
        raise BadInput("chance is to move")
    legal, best, scores = game.moves(reached.state, seat), [], {}
    for field in filter(None, fields):
        if field not in legal and (scored := _SCORED.fullmatch(field.replace("−", "-"))):
            scores[read_move(reached, seat, scored[1])] = float(scored[2].replace(",", "."))
        elif ":" in field and field not in legal:  # or the colon would be skipped
            raise BadInput(f"write a move and its score as in {legal[0]}:+2, not {field[:40]!r}")
        else:
            best.append(read_move(reached, seat, field.removeprefix("bm ")))
    top = max(scores.values(), default=None)
    best = best or [move for move, score in scores.items() if score == top]
    return Question(number, opening, tuple(best), scores)


def mark(question: Question, choice: Choice) -> Answer:
    thought = choice.thought or Thought()
    expected, score = max(question.scores.values(), default=None), thought.score
    right = None
    if expected is not None:
        right = score is not None and math.isclose(score, expected, abs_tol=1e-6)
    return Answer(
        line=question.line,
        move=choice.move,
        best=question.best,
        found=choice.move in question.best if question.best else None,
        score=score,
        expected=expected,
        score_right=right,
        exact=thought.exact,
        depth=thought.depth,
        nodes=thought.nodes,
        seconds=thought.seconds or 0.0,
    )


def add_up(answers: Sequence[Answer]) -> Total:
    return Total(
        positions=len(answers),
        with_move=sum(each.found is not None for each in answers),
        found=sum(bool(each.found) for each in answers),
        with_score=sum(each.expected is not None for each in answers),
        score_right=sum(bool(each.score_right) for each in answers),
        exact=sum(each.exact for each in answers),
        nodes=sum(each.nodes or 0 for each in answers),
        seconds=sum(each.seconds for each in answers),
    )


_ROW = "{:>4}  {:8}  {:12}  {:>12}  {:>8}  {:>5}  {:>14}  {:>7}  {}"
HEADING = _ROW.format(
    "line", "move", "best", "score", "expected", "depth", "nodes", "seconds", ""
).rstrip()


def as_row(answer: Answer) -> str:
    remarks = {
        "wrong move": answer.found is False,
        "wrong score": answer.score_right is False and answer.score is not None,
        "proved": answer.exact,
    }
    return _ROW.format(
        answer.line,
        answer.move,
        " ".join(answer.best) or "-",
        "-" if answer.score is None else format_score(answer.score),
        "-" if answer.expected is None else format_score(answer.expected),
        "-" if answer.depth is None else answer.depth,
        "-" if answer.nodes is None else f"{answer.nodes:,}",
        f"{answer.seconds:.2f}",
        ", ".join(remark for remark, applies in remarks.items() if applies),
    ).rstrip()


def as_summary(total: Total) -> str:
    parts = [f"best move in {total.found} of {total.with_move}"] * bool(total.with_move)
    parts += [f"right score in {total.score_right} of {total.with_score}"] * bool(total.with_score)
    parts += [f"{total.exact} of {total.positions} proved"]
    return "; ".join([*parts, f"{total.nodes:,} nodes in {total.seconds:.2f} s"])
