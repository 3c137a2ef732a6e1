import hashlib
import hmac
from collections import Counter

from scipy import stats

from bot.dice.seal import Seal

SEAL = Seal(bytes(range(32)))


def test_sealed_dice_are_in_range_and_uniform_as_pairs():
    pairs = Counter(SEAL.duel_dice(number, 1) for number in range(1, 36_001))
    assert set(pairs) == {(a, b) for a in range(1, 7) for b in range(1, 7)}
    assert stats.chisquare(list(pairs.values())).pvalue > 0.01


def test_a_digest_that_would_favour_low_faces_is_drawn_again():
    bound = 2**255 + 1  # about half of all digests fall past its last multiple
    redrawn = 0
    for position in range(40):
        digests = [
            int.from_bytes(hmac.digest(SEAL.secret, f"{position}:{attempt}".encode(), "sha256"))
            for attempt in range(30)
        ]
        assert SEAL.below(bound, position) == next(each for each in digests if each < bound)
        redrawn += digests[0] >= bound
    assert redrawn > 10


def test_the_mystery_coin_is_even():
    seals = (Seal(hashlib.sha256(str(number).encode()).digest()) for number in range(4_000))
    assert stats.binomtest(sum(seal.mystery_cheats() for seal in seals), 4_000).pvalue > 0.01


def test_a_seal_never_prints_its_secret():
    assert repr(SEAL) == "Seal()"
