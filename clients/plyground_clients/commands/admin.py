"""`plyground admin`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from plyground.errors import BadInput, brief
from plyground_clients.commands import flags
from plyground_clients.commands.counter import Counter, group
from plyground_clients.printing import print_json
from plyground_clients.spans import read_span

if TYPE_CHECKING:
    from plyground.protocol import AccountInfo, Measure, Restraint

admin, _command = group(
    """For the operator: invite people, keep order, and put results right.

    Run it on the server's machine or, once you are promoted, anywhere with --server.

    \b
      plyground admin ban mallory --for 7d --reason "abuse in chat" --db club.db
    """
)

_Player = Annotated[str, typer.Argument(metavar="PLAYER", help="The account's name.")]
_Match = Annotated[str, typer.Argument(metavar="ID", help="The match.")]
_Reason = Annotated[
    str | None, typer.Option("--reason", metavar="TEXT", help="Logged, and shown to the players.")
]
_Span = Annotated[
    str | None,
    typer.Option("--for", metavar="TIME", help="Such as 10m, 2h or 7d. Default: for good."),
]


@_command
def list_(
    counter: Counter,
    containing: Annotated[
        str | None, typer.Argument(metavar="TEXT", help="Only the names that contain it.")
    ] = None,
    guests: Annotated[bool, typer.Option("--guests", help="List guests too.")] = False,
) -> None:
    """List accounts, with who is online, muted or banned.

    \b
      plyground admin list
    """
    from plyground.protocol import Accounts
    from plyground_clients.terminal.tables import align
    from plyground_clients.wording import when

    page = counter.ask(Accounts(containing=containing, guests=guests))
    found = page.accounts
    while page.next is not None:
        page = counter.ask(Accounts(containing=containing, guests=guests, after=page.next))
        found += page.accounts
    if counter.as_json:
        for each in found:
            print_json(each)
    else:
        rows = [[each.name, when(each.created), f"{each.tokens}", _notes(each)] for each in found]
        print(align(["Name", "Since", "Tokens", ""], rows, {2}) if rows else "No account fits.")


@_command
def invite(
    counter: Counter,
    roster: Annotated[Path, typer.Argument(metavar="ROSTER", help="CSV, or one name a line.")],
    out: Annotated[
        Path | None,
        typer.Option("--out", metavar="FILE", help="Default: ROSTER-tokens.csv, beside it."),
    ] = None,
    column: Annotated[
        str | None, typer.Option("--column", metavar="HEADING", help="Where the names are.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only list the names.")] = False,
) -> None:
    """Make an account for each name in a roster, and save their tokens in a CSV file.

    Run it again when the roster grows: tokens that were issued stay as they are.

    \b
      plyground admin invite class.csv --out tokens.csv
    """
    from plyground_clients.accounts import invitations
    from plyground_clients.accounts.roster import read_roster

    people = read_roster(roster, column)
    if dry_run:
        for person in people:
            counter.say({"name": person.name}, person.name)
        return
    out = out or roster.with_name(f"{roster.stem}-tokens.csv")
    outcomes = invitations.invite(people, out, counter.server.call)
    for name, status, reason in outcomes:
        if reason or counter.as_json:
            counter.say({"name": name, "status": status, "reason": reason}, f"{name}: {reason}")
    statuses = [status for _, status, _ in outcomes]
    new, kept = statuses.count("new"), statuses.count("kept")
    if not counter.as_json:
        counts = f"{new} new, {kept} as before, {len(people) - new - kept} without"
        print(f"Tokens for {counter.address} are in {out}: {counts}.")
        if "taken" in statuses:
            print("To give a new token for an account that exists: plyground admin reset PLAYER")
    if "refused" in statuses:
        raise BadInput("some names cannot be used; change them in the roster and run this again")


@_command
def add(counter: Counter, player: _Player) -> None:
    """Make one account, and print its token.

    \b
      plyground admin add ada
    """
    from plyground.protocol import Invitee, Issue
    from plyground.tokens import new_token
    from plyground_clients.accounts.invitations import link

    token = new_token()
    roll = counter.ask(Issue([Invitee(player, token)]))
    (issued,) = roll.invitees
    if issued.reason:
        raise BadInput(f"cannot add {brief(player)}: {issued.reason}")
    url = link(roll.pages, player, token)
    words = f"The token of {player} is {token}" + (f"\nIn a browser: {url}" if url else "")
    counter.say({"name": player, "token": token, "link": url}, words)


@_command
def reset(counter: Counter, player: _Player) -> None:
    """Replace an account's tokens and password by one new token, and print it.

    \b
      plyground admin reset ada
    """
    from plyground.protocol import Reset

    new = counter.ask(Reset(player))
    counter.say({"name": new.name, "token": new.token}, f"The token of {new.name} is {new.token}")


@_command
def tokens(counter: Counter, player: _Player) -> None:
    """List an account's tokens.

    \b
      plyground admin tokens ada
    """
    from plyground.protocol import Tokens

    counter.show_tokens(counter.ask(Tokens(player)))


@_command
def revoke(
    counter: Counter,
    player: _Player,
    token: Annotated[str, typer.Argument(metavar="ID", help="As `tokens` lists it.")],
) -> None:
    """End one of an account's tokens.

    \b
      plyground admin revoke ada 3fa9c2d1
    """
    from plyground.protocol import Revoke

    counter.ask(Revoke(token, player))
    counter.say({"name": player, "revoked": token}, f"Token {token} is revoked.")


@_command
def mute(counter: Counter, player: _Player, span: _Span = None, reason: _Reason = None) -> None:
    """Stop an account's chat.

    \b
      plyground admin mute mallory --for 2h --reason spam
    """
    from plyground.protocol import Mute

    _apply(counter, Mute(player, reason, seconds=_seconds(span)))


@_command
def unmute(counter: Counter, player: _Player) -> None:
    """Let an account chat again.

    \b
      plyground admin unmute mallory
    """
    from plyground.protocol import Mute

    _apply(counter, Mute(player, seconds=0), "may chat")


@_command
def kick(counter: Counter, player: _Player, reason: _Reason = None) -> None:
    """Send an account's connections away. Its bots stop, but it may sign in again.

    \b
      plyground admin kick runaway-bot --reason "it is flooding the lobby"
    """
    from plyground.protocol import Kick

    _apply(counter, Kick(player, reason), "was sent away")


@_command
def ban(counter: Counter, player: _Player, span: _Span = None, reason: _Reason = None) -> None:
    """Send an account away and keep it out. It forfeits the matches that it is playing.

    \b
      plyground admin ban mallory --for 7d --reason "abuse in chat"
    """
    from plyground.protocol import Ban

    _apply(counter, Ban(player, reason, seconds=_seconds(span)))


@_command
def unban(counter: Counter, player: _Player) -> None:
    """Let an account in again.

    \b
      plyground admin unban mallory
    """
    from plyground.protocol import Ban

    _apply(counter, Ban(player, seconds=0), "may sign in")


@_command
def rename(
    counter: Counter,
    player: _Player,
    new: Annotated[str, typer.Argument(metavar="NEW_NAME", help="A name that is free.")],
) -> None:
    """Change an account's name. Its tokens, ratings and history go with it.

    \b
      plyground admin rename xx_ada_xx ada
    """
    from plyground.protocol import Rename

    _apply(counter, Rename(player, to=new), f"is the new name of {player}")


@_command
def remove(
    counter: Counter, player: _Player, yes: flags.Yes = False, reason: _Reason = None
) -> None:
    """Close an account for good. Its matches stay, under a made-up name.

    \b
      plyground admin remove mallory
    """
    from plyground.protocol import Remove

    flags.confirm(f"remove {brief(player)}", yes, counter.as_json)
    _apply(counter, Remove(player, reason), f"is what the matches of {player} show now")


@_command
def promote(counter: Counter, player: _Player) -> None:
    """Let an account do all that the operator may, from any machine.

    \b
      plyground admin promote ada
      plyground admin list --server tls://games.example.org --name ada
    """
    from plyground.protocol import Promote

    _apply(counter, Promote(player), "is an operator")


@_command
def demote(counter: Counter, player: _Player) -> None:
    """Take the operator's rights from an account.

    \b
      plyground admin demote ada
    """
    from plyground.protocol import Promote

    _apply(counter, Promote(player, operator=False), "is not an operator")


@_command
def abort(counter: Counter, match: _Match, reason: _Reason = None) -> None:
    """End a match that is open or live, with no result.

    \b
      plyground admin abort 5k2m9q0c7d1e8f3a --reason "wrong clock"
    """
    from plyground.protocol import Halt

    counter.ask(Halt(match, reason))
    counter.say({"match": match}, f"Match {match} is aborted.")


@_command
def void(counter: Counter, match: _Match, yes: flags.Yes = False, reason: _Reason = None) -> None:
    """Strike out a finished match's result, and work out again the ratings that rested on it.

    \b
      plyground admin void 5k2m9q0c7d1e8f3a --reason "an engine was used"
    """
    from plyground.protocol import Void
    from plyground_clients.wording import counted

    flags.confirm(f"void the result of {brief(match)}", yes, counter.as_json)
    done = counter.ask(Void(match, reason))
    words = f"Match {match} is void."
    if done.players:
        words += f" The ratings of {counted(done.players, 'player')} were worked out again"
        words += f", over {counted(done.matches, 'later match')}."
    counter.say({"match": match, "matches": done.matches, "players": done.players}, words)


def _apply(counter: Counter, measure: "Measure", words: str | None = None) -> None:
    changed = counter.ask(measure).account
    counter.say(changed, f"{changed.name} {words or 'is ' + ', '.join(_restraints(changed))}.")


def _seconds(span: str | None) -> float | None:
    if span is None:
        return None
    if not 0 < (seconds := read_span(span) or 0) <= 1e9:
        raise BadInput(f"--for takes a time such as 90s, 10m, 2h, 7d or 4w, not {brief(span)}")
    return seconds


def _notes(account: "AccountInfo") -> str:
    marks = ("online", "operator", "bot", "password")
    return ", ".join([*(mark for mark in marks if getattr(account, mark)), *_restraints(account)])


def _restraints(account: "AccountInfo") -> list[str]:
    from plyground_clients.wording import utc

    def told(state: str, bar: "Restraint") -> str:
        until = utc(bar.until, " until %Y-%m-%d %H:%M UTC") if bar.until else ""
        return f"{state}{until} ({bar.reason})" if bar.reason else f"{state}{until}"

    bars = {"muted": account.muted, "banned": account.banned}
    return [told(state, bar) for state, bar in bars.items() if bar]
