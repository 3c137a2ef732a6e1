import pytest

from tests.support.everyday import KEYS, marks, typed_marks

NEED_THE_FORM = {
    "40-de-12-faces.tsv",
    "13-moneda-cara-cruz.txt",
    "14-coin-flips.txt",
    "25-kubik-opyt.txt",
    "32-d20-tally-two-halves.csv",
    "37-stat-rolls.txt",
}
"""No choice is right, and their keys have no description. `test_described.py` reads some."""
NEED_CORRECTING = {"22-copied-from-phone.txt", "26-greataxe-d12-tally.csv"}
"""A stretch is pasted twice, or a face is missed. The question says so."""


@pytest.mark.parametrize("key", KEYS, ids=lambda key: key.parent.name)
def test_everyday_records_are_never_misread_and_many_need_no_answer(key):
    found = marks(key)
    wrong = {name for name, mark in found.items() if not mark.startswith("right")}
    assert wrong <= NEED_THE_FORM | NEED_CORRECTING
    assert "misread" not in found.values()
    assert list(found.values()).count("right at once") >= 0.3 * len(found)


def test_what_members_type_is_never_misread_and_most_needs_no_answer():
    found = list(typed_marks().values())
    assert "misread" not in found
    assert found.count("right at once") >= 75
    assert found.count("stuck") <= 6
