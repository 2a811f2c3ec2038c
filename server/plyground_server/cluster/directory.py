"""The unfinished matches that other nodes own."""

from collections.abc import Iterable

from msgspec.structs import replace

from plyground_server.cluster.letters import Listed
from plyground_server.match.events import Sat
from plyground_server.match.transcript import Transcript


def listed(match: Transcript) -> Listed:
    opened = replace(match.opened, key=None) if match.opened.key else match.opened
    return Listed(
        match.number, match.id, opened, match.occupants, match.status, match.started, match.unlisted
    )


def outline(letter: Listed) -> Transcript:
    """A match as far as its listing tells."""
    match = Transcript(number=letter.number, id=letter.id, opened=letter.opened)
    for seat, occupant in enumerate(letter.occupants):
        if occupant:
            match.apply(Sat(seat, occupant))
    match.status, match.started, match.unlisted = letter.status, letter.started, letter.unlisted
    return match


class Directory:
    def __init__(self) -> None:
        self.matches: dict[str, Transcript] = {}
        #: Those with no owner are waiting to be adopted, or ended without word reaching here.
        self.owners: dict[str, int] = {}
        self._by_account: dict[int, dict[str, None]] = {}

    def of(self, account: int) -> Iterable[Transcript]:
        return map(self.matches.__getitem__, self._by_account.get(account, ()))

    def orphans(self) -> list[Transcript]:
        if len(self.matches) == len(self.owners):
            return []
        return [match for name, match in self.matches.items() if name not in self.owners]

    def file(self, match: Transcript, owner: int | None) -> Transcript | None:
        """Return what was known of it before."""
        before = self.remove(match.id)
        if match.status != "over":
            self.matches[match.id] = match
            if owner is not None:
                self.owners[match.id] = owner
            for account in match.members():
                self._by_account.setdefault(account, {})[match.id] = None
        return before

    def remove(self, name: str) -> Transcript | None:
        self.owners.pop(name, None)
        match = self.matches.pop(name, None)
        for account in match.members() if match else ():
            del self._by_account[account][name]
            if not self._by_account[account]:
                del self._by_account[account]
        return match

    def disown(self, node: int) -> None:
        self.owners = {name: owner for name, owner in self.owners.items() if owner != node}
