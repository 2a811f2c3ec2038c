"""The stream that a match's dice and deals come from, which anyone can check afterwards."""

import hashlib
import hmac
from random import Random


def key_hash(key: str) -> str:
    """What is published when a match starts: SHA-256 of the key's bytes. Both are in hex."""
    return hashlib.sha256(bytes.fromhex(key)).hexdigest()


class KeyedRandom(Random):
    """The generator for the chance move at one ply of a match, counted from 0.

    Its bytes are the blocks HMAC-SHA256(key, "PLY:0"), HMAC-SHA256(key, "PLY:1") and so on.
    """

    def __init__(self, key: str, ply: int) -> None:
        super().__init__(0)
        self._key = bytes.fromhex(key)
        self._ply = ply
        self._blocks = 0
        self._unused = b""

    def getrandbits(self, k: int, /) -> int:
        """The top `k` bits of the next whole bytes, read big-endian."""
        size = (k + 7) // 8
        while len(self._unused) < size:
            self._unused += hmac.digest(self._key, b"%d:%d" % (self._ply, self._blocks), "sha256")
            self._blocks += 1
        taken, self._unused = self._unused[:size], self._unused[size:]
        return int.from_bytes(taken) >> (size * 8 - k)

    def random(self) -> float:
        return self.getrandbits(53) / 2**53
