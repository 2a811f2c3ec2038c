"""Sets a tournament up and, if it has agents of ours, runs them to its end."""

import tempfile
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from random import Random
from typing import Any

from plyground import BadInput, Game, Refused, load_game
from plyground.address import Address, Local, locate
from plyground.home import data_folder
from plyground.protocol import Begin, Organise, Tournament
from plyground_clients import advice
from plyground_clients.printing import print_json, say
from plyground_clients.tournament import report, terms
from plyground_clients.tournament.checking import check
from plyground_clients.tournament.entrants import LeftOut
from plyground_clients.tournament.field import Field
from plyground_clients.tournament.following import Follower, Progress
from plyground_clients.tournament.isolation.pool import Limits
from plyground_clients.tournament.memo import Memo, in_charge, recall
from plyground_clients.tournament.report import Outlet
from plyground_clients.tournament.team import Team, cores
from plyground_clients.tournament.terms import Wishes
from plyground_clients.wording import clean, counted


def announce(address: Address, name: str | None, wishes: Wishes, field: Field, out: Outlet) -> None:
    """A tournament for others to play."""
    needs_rules = wishes.openings or wishes.random_openings or wishes.games
    request = terms.draft(
        wishes, field, load_game(wishes.game, wishes.options) if needs_rules else None
    )
    with Follower(address, name) as me:
        if wishes.seed is not None:
            request.seed = _dice(wishes.seed)
        request.entrants = [each for each in field.everyone if isinstance(each, str)]
        board = me.standings(me.call(request).tournament)
    out.show(board)
    _say_how_to_join(address, name, board.tournament)


def check_only(wishes: Wishes, field: Field, limits: Limits, logs: Path | None, json: bool) -> None:
    game, logs = load_game(wishes.game, wishes.options), logs or _new_log_folder()
    with Team(field.agents, wishes.game, game.options, limits, logs) as team:
        _vet(team, field, game)
    passed = [each.name for each in field.agents]
    if json:
        print_json({"entrants": passed, "left_out": field.left_out, "logs": str(logs)})
    else:
        ready = f"{counted(len(passed), 'bot')} can be entered. The logs are in {logs}"
        print("\n".join(filter(None, [report.left_out_text(field.left_out), ready])))


def run(
    address: Address,
    name: str | None,
    wishes: Wishes,
    field: Field,
    limits: Limits,
    logs: Path | None,
    out: Outlet,
) -> None:
    game, private = load_game(wishes.game, wishes.options), terms.is_private(wishes, field)
    request, logs = terms.draft(wishes, field, game), (logs or _new_log_folder()).resolve()
    with Team(field.agents, wishes.game, game.options, limits, logs) as team:
        thinking = _vet(team, field, game)
        if field.left_out:
            say(report.left_out_text(field.left_out))
        _require_enough(request, field, game)
        if private:
            thinkers = max(1, cores() // (game.seats if game.simultaneous else 1))
            isolated = not all(pool.is_harmless for pool in team.pools)
            request = terms.paced(
                request, wishes, game.seats, thinkers, thinking, isolated=isolated
            )
        # A process that is started when its game is costs nothing, unless the clock is real.
        processes_each = request.per_bot if wishes.clock else 1
        team.warm_up(request.per_bot, processes_each)
        with Follower(address, name) as me:
            entrants = team.sign_in(address, [me.server.name], me.hear)
            names = (f"@{each.name}" for each in entrants)
            request.entrants = [e if isinstance(e, str) else next(names) for e in field.everyone]
            if wishes.seed is not None and me.server.operator and not wishes.rated:
                request.seed = _dice(wishes.seed)
            elif wishes.seed is not None and game.chance:
                say("--seed fixes dice and deals only in unrated tournaments on the local server")
            memo = Memo(
                tournament=me.call(request).tournament,
                server=None if isinstance(address, Local) else str(address),
                db=str(address) if isinstance(address, Local) else None,
                name=name,
                entrants=entrants,
                left_out=field.left_out,
                limits=limits,
                games_each=request.per_bot,
                processes_each=processes_each,
                seed=wishes.seed,
                begins=private and wishes.starts is None,
                logs=str(logs),
                csv=None if out.csv in (None, Path("-")) else str(Path.cwd() / str(out.csv)),
            )
            memo.save()
            with in_charge(memo.tournament):
                _see_through(me, team, memo, out)


def resume(tournament: str, address: Address | None, out: Outlet) -> None:
    memo = recall(tournament)
    address = address or locate(memo.server, memo.db)
    out = out._replace(csv=out.csv or (Path(memo.csv) if memo.csv else None))
    out.check()
    with in_charge(memo.tournament), Follower(address, memo.name) as me:
        board = me.standings(memo.tournament)
        if (now := board.tournament).status == "over":
            out.show(board, memo.left_out, memo.logs)
            return
        for entrant in memo.entrants:
            if not Path(entrant.folder).is_dir():
                raise BadInput(f"{entrant.name} was run in {entrant.folder}, which is gone")
        with Team(memo.entrants, now.game, now.options, memo.limits, Path(memo.logs)) as team:
            team.warm_up(memo.games_each, memo.processes_each)  # their clocks wait for them
            for was, got in zip(memo.entrants, team.sign_in(address, [], me.hear), strict=True):
                if got.name != was.name:
                    raise BadInput(f"the token of {was.name} is no longer in {data_folder()}")
            _see_through(me, team, memo, out)


def _see_through(me: Follower, team: Team, memo: Memo, out: Outlet) -> None:
    tournament, board = memo.tournament, None
    again = clean(f"plyground tournament resume {tournament}")
    say(f"If this is interrupted, go on with: {again}")
    try:
        team.play(tournament, memo.seed)
        _get_going(me, team, memo)
        with Progress() as progress:
            for board in me.follow(tournament):
                progress.update(board)
    except KeyboardInterrupt:
        if board:
            Outlet(out.json).show(board, memo.left_out, memo.logs)
        say(f"The tournament is not over. To go on: {again}")
        raise
    assert board
    out.show(board, memo.left_out, memo.logs)


def _get_going(me: Follower, team: Team, memo: Memo) -> None:
    if (now := me.standings(memo.tournament).tournament).status != "open":
        return
    try:
        team.enter(memo.tournament)
        if memo.begins:
            me.call(Begin(memo.tournament))
        else:
            _say_how_to_join(me.address, memo.name, now)
    except Refused as refusal:
        if refusal.code != "over":  # which the standings will show
            raise


def _vet(team: Team, field: Field, game: Game[Any]) -> list[Sequence[float]]:
    """Leave out the submissions that do not load, and return how long the others think."""
    say(f"Checking {counted(len(team.pools), 'bot')}")
    thinking: list[Sequence[float]] = []
    findings = team.each(lambda pool: check(pool, game))
    for pool, finding in zip(list(team.pools), findings, strict=True):
        entrant = pool.entrant
        if finding.bar and not entrant.submitted:
            raise BadInput(clean(f"{entrant.agent}: {finding.bar}"))
        if finding.bar:
            reason = finding.bar.replace(entrant.agent, Path(entrant.agent).name)
            field.left_out.append(LeftOut(entrant.name, reason))
            field.everyone.remove(entrant)
            team.pools.remove(pool)
            continue
        if finding.warning:
            say(clean(f"{entrant.name} is entered, but failed a trial game: {finding.warning}"))
        thinking.append(finding.thinking)
    return thinking


def _require_enough(request: Organise, field: Field, game: Game[Any]) -> None:
    least = max(game.seats, request.challengers + 1 if request.system == "gauntlet" else 1)
    if not request.open and len(field.everyone) < least:
        raise BadInput(
            f"this takes at least {counted(least, 'entrant')}, not {len(field.everyone)}"
        )


def _say_how_to_join(address: Address, name: str | None, tournament: Tournament) -> None:
    key, public = tournament.tournament, advice.for_others(address)
    ways = {
        "A person plays with": advice.command(public, "tournament", "play", key, name="NAME"),
        "A bot plays with": advice.command(
            public, "bot", "--tournament", key, "--agent", "AGENT", name="NAME"
        ),
        "To watch": advice.command(public, "tournament", "follow", key),
    }
    if tournament.starts is None:
        ways["To start it"] = advice.command(address, "tournament", "start", key, name=name)
    say("\n".join(["", *(f"{what + ':':<21}{how}" for what, how in ways.items())]))


def _dice(seed: int) -> int:
    return Random(f"dice {seed}").getrandbits(31)


def _new_log_folder() -> Path:
    parent = data_folder() / "logs"
    try:
        parent.mkdir(parents=True, exist_ok=True)
        return Path(tempfile.mkdtemp(prefix=f"{datetime.now():%Y-%m-%d-%H%M}-", dir=parent))
    except OSError as error:
        raise BadInput(f"cannot write in {parent}: {error.strerror}") from None
