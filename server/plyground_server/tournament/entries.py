"""What people can ask of a tournament. Each command returns the events to store, or refuses."""

from plyground.errors import Refused, unknown
from plyground.protocol import MOST_ENTRANTS
from plyground.tokens import fold
from plyground_server.match.events import Occupant
from plyground_server.tournament import draws
from plyground_server.tournament.contest import Contest
from plyground_server.tournament.events import Closed, Entered, Event, Withdrew


def enter(contest: Contest, occupant: Occupant, most_games: int) -> list[Event]:
    terms, account, field = contest.terms, occupant.account, contest.field
    if contest.status == "over":
        raise Refused("over", "the tournament is over")
    if account in field:
        return []
    if not contest.takes_entries:
        raise Refused("full", "the tournament takes no more entrants")
    if account not in contest.invited:
        if not terms.open:
            raise Refused("forbidden", "the tournament is for invited players")
        if account not in contest.cards and len(contest.members()) > MOST_ENTRANTS:
            raise Refused("full", f"a tournament has at most {MOST_ENTRANTS} entrants")
        if draws.games(terms, [*field, *contest.invited, account]) > most_games:
            raise Refused("full", f"another entrant would make more than {most_games:,} games")
    if terms.rated and occupant.player.guest:
        raise Refused("forbidden", "a guest cannot play a rated tournament; sign in with a name")
    return [Entered(occupant)]


def withdraw(contest: Contest, account: int) -> list[Event]:
    if contest.status == "over":
        raise Refused("over", "the tournament is over")
    if account in contest.invited or account in contest.field:
        return [Withdrew(account)]
    if account in contest.cards:
        return []
    raise Refused("not_found", "you have not entered this tournament")


def named(contest: Contest, name: str) -> int:
    """The account of an entrant or invitee."""
    names = {account: card.occupant.player.name for account, card in contest.cards.items()}
    names |= {account: member.name for account, member in contest.invited.items()}
    for account, known in names.items():
        if fold(known) == fold(name):
            return account
    raise Refused("not_found", unknown("entrant", name, list(names.values())))


def begin(contest: Contest) -> list[Event]:
    if contest.status == "over":
        raise Refused("over", "the tournament is over")
    if contest.status == "live" or contest.reason:
        return []
    if not draws.games(contest.terms, contest.field):
        entered = len(contest.field)
        raise Refused("forbidden", f"there are too few entrants for a game: {entered} so far")
    return draws.opening(contest)


def stop(contest: Contest) -> list[Event]:
    return [] if contest.reason else [Closed("stopped")]
