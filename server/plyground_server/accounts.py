"""Accounts, and the rules for their names and tokens."""

import hashlib
import math
import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

from plyground._common.phrases import utc
from plyground.errors import Refused
from plyground.protocol import Player, Restraint
from plyground_server.lookalikes import shape
from plyground_server.match.events import Member, Occupant
from plyground_server.ratings import Skill

GUEST = "guest-"
HOUSE = "house:"
REMOVED = "removed-"
#: The end of a mute or ban that has none.
FOREVER = 1e12
LONGEST_NAME = 40
SHORTEST_TOKEN = 16
# Printable by Unicode's account, yet blank: they would let one name pass for another.
_INVISIBLE = frozenset("\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0") | frozenset(
    map(chr, (*range(0x180B, 0x1810), *range(0xFE00, 0xFE10), *range(0xE0100, 0xE01F0)))
)


class Bar(NamedTuple):
    """A mute or a ban, which may have run out."""

    until: float
    reason: str | None

    def shown(self, now: float) -> Restraint | None:
        until = self.until if self.until < FOREVER else None
        return Restraint(until, self.reason) if self.until > now else None

    def refusal(self, state: str, now: float) -> Refused | None:
        if self.until <= now:
            return None
        words, wait = f"this account is {state}", None
        if self.until < FOREVER:
            words += utc(math.ceil(self.until), " until %Y-%m-%d %H:%M:%S UTC")
            wait = math.ceil((self.until - now) * 1000) / 1000
        return Refused("forbidden", f"{words}: {self.reason}" if self.reason else words, wait)


@dataclass
class Account:
    id: int
    name: str
    bot: bool = False
    guest: bool = False
    #: By game. The database has the truth; this copy is for display and pairing.
    skills: dict[str, Skill] = field(default_factory=dict)
    #: Whether the lobby is told of it. The first of its connections decides.
    listed: bool = True
    #: Whether it may do all that the operator may.
    operator: bool = False
    removed: bool = False
    mute: Bar | None = None
    ban: Bar | None = None

    def require_unbanned(self, now: float) -> None:
        if refusal := self.ban and self.ban.refusal("banned", now):
            raise refusal

    def require_unmuted(self, now: float) -> None:
        if refusal := self.mute and self.mute.refusal("muted", now):
            raise refusal

    def skill(self, game: str) -> Skill:
        return self.skills.get(game) or Skill()

    def occupant(self, game: str, bot: bool, agent: str | None) -> Occupant:
        skill = self.skill(game)
        rating = None if self.guest else round(skill.rating, 1)
        player = Player(
            self.name,
            bot=bot,
            guest=self.guest,
            agent=agent,
            rating=rating,
            provisional=skill.provisional,
        )
        return Occupant(self.id, player)

    @property
    def member(self) -> Member:
        return Member(self.id, self.name)


def digest(token: str) -> str:
    """Tokens are long and random, so a fast hash keeps them from a reader of the database."""
    return hashlib.sha256(token.encode()).hexdigest()


def require_name(is_guest: bool) -> None:
    if is_guest:
        raise Refused("auth", "this server's pages admit no guests; sign in with a name")


def check_claim(name: str, token: str | None) -> None:
    """Refuse a name that may not be claimed, or a token that is too weak to guard it."""
    tidy = " ".join(name.split())
    if not 0 < len(unicodedata.normalize("NFC", name)) <= LONGEST_NAME:
        raise Refused("bad_request", f"a name has 1 to {LONGEST_NAME} characters")
    if name != tidy or not name.isprintable() or not _INVISIBLE.isdisjoint(name):
        raise Refused("bad_request", "a name has no hidden characters, and no stray spaces")
    if shape(name).startswith(("@", GUEST, HOUSE, REMOVED)):
        raise Refused(
            "auth", f"names that begin with @, {GUEST}, {HOUSE} or {REMOVED} are reserved"
        )
    if token is not None and len(token) < SHORTEST_TOKEN:
        raise Refused("bad_request", f"a token needs at least {SHORTEST_TOKEN} characters")
