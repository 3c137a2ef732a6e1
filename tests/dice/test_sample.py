import json
from base64 import b64decode

import numpy as np
import pytest

from bot.dice.sample import COIN, FUDGE, FairTotals, RollSequence, Sample
from bot.store.samples import sample_from_json, sample_to_json


@pytest.mark.parametrize(
    "sample",
    [
        Sample("coin", (1, 2), faces=COIN, sequence=RollSequence.of([1, 0, 1])),
        Sample("dF", (1, 2, 3), faces=FUDGE, sliding=True),
        Sample("2d2", (1, 2, 3), law=FairTotals.of("2d2", {2: 1, 3: 2, 4: 1})),
        Sample("duel", (1,) * 36, paired=True),
    ],
)
def test_a_stored_sample_comes_back_whole(sample):
    assert sample_from_json(json.loads(json.dumps(sample_to_json(sample)))) == sample


def test_a_sample_stored_by_the_first_release_is_restored():
    stored = {"name": "d2", "counts": [3, 4], "paired": False, "sliding": False}
    assert sample_from_json(stored) == Sample("d2", (3, 4))


@pytest.mark.parametrize(("sides", "bits"), [(6, 3), (1_000, 14), (70_000, 23)])
def test_a_sequence_keeps_its_rolls_in_few_bits(sides, bits):
    places = np.random.default_rng(0).integers(sides, size=50_000)
    sequence = RollSequence.of(places)
    assert np.array_equal(sequence.places(), places)
    assert 8 * len(b64decode(sequence.packed)) <= bits * len(places)
