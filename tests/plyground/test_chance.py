import hashlib
import hmac
from collections import Counter

from plyground.chance import KeyedRandom, key_hash

KEY = "00ff" * 16


def test_the_published_hash_is_sha256_of_the_keys_bytes():
    assert key_hash(KEY) == hashlib.sha256(b"\x00\xff" * 16).hexdigest()


def test_anyone_can_recompute_the_stream_from_the_key():
    blocks = b"".join(hmac.digest(bytes.fromhex(KEY), text, "sha256") for text in (b"7:0", b"7:1"))
    rng = KeyedRandom(KEY, 7)
    assert rng.getrandbits(3) == blocks[0] >> 5
    assert rng.getrandbits(8 * 40) == int.from_bytes(blocks[1:41])
    assert rng.random() == (int.from_bytes(blocks[41:48]) >> 3) / 2**53


def test_a_deal_depends_on_the_key_and_the_ply_alone():
    def deal(key, ply):
        return KeyedRandom(key, ply).sample(range(52), 52)

    assert deal(KEY, 0) == deal(KEY, 0)
    assert deal(KEY, 0) != deal(KEY, 1)
    assert deal(KEY, 0) != deal("ab" * 32, 0)


def test_a_die_is_fair_across_plies():
    counts = Counter(KeyedRandom(KEY, ply).randint(1, 6) for ply in range(6000))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in counts.values())
