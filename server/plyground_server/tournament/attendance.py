"""Who is there to play. None of it is stored: after a restart, everyone is waited for afresh."""

from collections import Counter
from collections.abc import Collection, Mapping

from plyground_server.tournament.contest import Contest


class Attendance:
    def __init__(self, contest: Contest) -> None:
        self._contest, self._terms = contest, contest.terms
        #: Whether each entrant who is here is a bot.
        self.here: Mapping[int, bool] = {}
        self._gone: dict[int, float] = {}
        self._finished: dict[int, float] = {}
        self._now, self._attended = 0.0, False

    def take(self, now: float, here: Mapping[int, bool], attended: bool) -> None:
        """Nobody counts as late unless the tournament is `attended`: someone is kept waiting.

        That way, an outage on the players' side suspends the tournament instead of deciding it.
        """
        self._now, self.here, self._attended = now, here, attended
        since = self._gone if attended and self._contest.status == "live" else {}
        self._gone = {
            each: since.get(each, now) for each in self._contest.field if each not in here
        }

    def finished(self, accounts: Collection[int], now: float) -> None:
        self._finished.update(dict.fromkeys(accounts, now))

    def missing(self) -> set[int]:
        """Those who have been waited for long enough."""
        latest = self._now - self._terms.patience
        return {each for each, since in self._gone.items() if since <= latest and self._attended}

    def room(self) -> Counter[int]:
        """How many more games each entrant can take now."""
        rested = self._now - self._terms.rest
        room = Counter(
            {
                account: self._terms.per_bot
                if bot
                else self._finished.get(account, rested) <= rested
                for account, bot in self.here.items()
            }
        )
        room.subtract(each for fixture in self._contest.live.values() for each in fixture.table)
        return +room
