"""Analysing from the terminal, one match or many. Progress and remarks go to standard error."""

import sys
from collections import Counter
from collections.abc import Generator
from contextlib import closing, redirect_stdout
from typing import NamedTuple

from plyground import BadInput, Connection
from plyground._common.filters import Filters
from plyground.protocol import Analysis, Annotations, RecordPage
from plyground_clients.analysis import marks
from plyground_clients.analysis.analyst import Analyst
from plyground_clients.archive.progress import progress
from plyground_clients.archive.search import matches, none_found, records
from plyground_clients.printing import say
from plyground_clients.terminal.visitor import fetch
from plyground_clients.wording import clean


class Analysed(NamedTuple):
    record: RecordPage
    analysis: Analysis
    stored: bool


def analyse_one(server: Connection, record: RecordPage, agent: str | None) -> Analysis:
    with closing(Analyst(agent)) as analyst:
        analysis = _analyse(analyst, record, "Analysing")
    if reason := marks.store(server, record, analysis):
        _remark(f"The analysis was not stored: {reason}")
    return analysis


def analyse_all(
    server: Connection, filters: Filters, agent: str | None
) -> Generator[Analysed, None, None]:
    """Analyse the matches that have no analysis yet. Each is stored before the next begins."""
    listed = [each.match for each in matches(server, filters)]
    if not listed:
        _remark(f"Nothing to analyse: {none_found(server, filters)}.")
        return
    checked = progress(listed, "Matches looked up", len(listed))
    wanted = [match for match in checked if fetch(server, Annotations(match)).analysis is None]
    done, skipped, unstored = 0, Counter[str](), Counter[str]()
    try:
        with closing(Analyst(agent)) as analyst:
            for number, record in enumerate(records(server, wanted), 1):
                try:
                    analysis = _analyse(analyst, record, f"Match {number} of {len(wanted)}")
                except BadInput as error:
                    skipped[str(error)] += 1
                    continue
                if reason := marks.store(server, record, analysis):
                    unstored[reason] += 1
                done += 1
                yield Analysed(record, analysis, stored=reason is None)
    finally:  # after Ctrl-C, what was finished still counts
        _remark(f"Analysed {done} of {len(listed)}; {len(listed) - len(wanted)} had been already.")
        for heading, reasons in ("Skipped", skipped), ("Not stored", unstored):
            for reason, count in reasons.most_common():
                _remark(f"{heading} ({count}): {reason}")
    if agent is not None and skipped and not done:
        raise BadInput("the agent could analyse none of these matches")


def _show(text: str) -> None:
    """Overwrite a line on a terminal. An empty text takes it away."""
    if sys.stderr.isatty():
        print(f"\r{text:60}\r", end="", file=sys.stderr, flush=True)


def _analyse(analyst: Analyst, record: RecordPage, label: str) -> Analysis:
    try:
        # What an agent prints is for its author, and must not end up among JSON lines.
        with redirect_stdout(sys.stderr):
            return analyst.analyse(
                record, lambda done, total: _show(f"{label}: move {done + 1} of {total}")
            )
    finally:
        _show("")


def _remark(text: str) -> None:
    say(clean(text))
