"""Sums up a series of matches, for people and for programs."""

import math
from collections.abc import Sequence
from typing import Any

from plyground._common import standings
from plyground._common.strength import estimate_score, in_elo, superiority
from plyground.address import Address
from plyground_clients import advice
from plyground_clients.bot.tally import Tally


def as_data(tally: Tally, agents: list[str], *, saved: bool) -> dict[str, Any]:
    return {
        "games": len(tally.matches),
        "agents": agents,
        "players": tally.names,
        "wins": tally.wins,
        "draws": tally.draws,
        "aborted": tally.aborted,
        "forfeits": tally.forfeits,
        "mean_scores": tally.mean_scores,
        "best_scores": tally.best_scores,
        **_strength_as_data(tally),
        "sprt": tally.trial,
        "matches": tally.matches if saved else [],
    }


def as_text(tally: Tally, saved_at: Address | None) -> str:
    solo, width = len(tally.names) == 1, max(len("agent"), *map(len, tally.names))
    columns: dict[str, Sequence[float | None]] = {
        **({"wins": tally.wins} if tally.can_be_won else {}),
        **({"best score": tally.best_scores} if solo else {}),
        "mean score": tally.mean_scores,
        "forfeits": tally.forfeits,
    }
    lines = ["", "  ".join(["agent".ljust(width), *columns])]
    for row, name in enumerate(tally.names):
        cells = (_number(values[row]).rjust(len(title)) for title, values in columns.items())
        lines.append("  ".join([name.ljust(width), *cells]))
    counts = [f"{len(tally.matches)} played"]
    counts += [] if solo else [f"{tally.draws} drawn"]
    counts += [f"{tally.aborted} aborted"] if tally.aborted else []
    lines += ["", ", ".join(counts)]
    lines += _strength_as_text(tally)
    if tally.trial:
        lines.append(standings.trial(tally.trial))
    if saved_at:
        review = advice.command(saved_at, "review", tally.matches[-1])
        lines.append(f"To see the last one: {review}")
    return "\n".join(lines)


def _strength_as_data(tally: Tally) -> dict[str, Any]:
    if not (results := tally.results):
        return dict.fromkeys(("pairs", "score", "score_interval", "elo", "elo_interval", "los"))
    score = estimate_score(results, step=0.25 if tally.paired else 0.5)
    elo = [each if math.isfinite(each) else None for each in in_elo(score)]
    return {
        "pairs": len(results) if tally.paired else None,
        "score": score.value,
        "score_interval": score[1:],
        "elo": elo[0],
        "elo_interval": elo[1:],
        "los": superiority(results),
    }


def _strength_as_text(tally: Tally) -> list[str]:
    if len(results := tally.results) < 2:
        return []
    score = estimate_score(results, step=0.25 if tally.paired else 0.5)
    elo = in_elo(score)
    if elo.value == math.inf:
        difference = f"at least {round(elo.low):+}"
    elif elo.value == -math.inf:
        difference = f"at most {round(elo.high):+}"
    else:
        difference = "{:+} ({:+} to {:+})".format(*map(round, elo))
    return [
        f"{tally.names[0]} scores {score.value:.1%} ({score.low:.1%} to {score.high:.1%})",
        f"Elo difference: {difference}, with 95% confidence"
        f" over {len(results)} {'pairs' if tally.paired else 'games'}",
        f"Likelihood of superiority: {superiority(results):.1%}",
    ]


def _number(value: float | None) -> str:
    return "-" if value is None else f"{round(value, 3):g}"
