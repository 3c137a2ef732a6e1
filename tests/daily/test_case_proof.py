import json

import pytest

from bot.daily.case import Case, Suspect
from bot.daily.proof import CaseProof
from bot.daily.week import Weekday
from bot.dice.seal import Seal
from tests.support.manual import code_in

SEAL = Seal(bytes(range(32)))


@pytest.fixture
def proof():
    case = Case(SEAL, Weekday.MONDAY)
    for suspect in [*Suspect, *Suspect]:
        case = case.after_look(suspect)
    return json.loads(CaseProof.of(case.after_accusing(Suspect.FOX)).to_json())


@pytest.fixture
def saved(tmp_path):
    def save(proof):
        (tmp_path / "case.json").write_text(json.dumps(proof))
        return "case.json"

    return save


def innocent_look(proof):
    return next(look for look in proof["looks"] if look["suspect"] != proof["culprit"])


def altered_throw(proof):
    return next(throw for look in proof["looks"] for throw in look["throws"] if throw["altered"])


def other_than(dice):
    return [dice[0] % 6 + 1, dice[1]]


def test_verify_names_the_culprit_and_lists_the_altered_throws(proof, saved, cli):
    changes = [
        {"look": look["look"], "suspect": look["suspect"], "fair": t["fair"], "shown": t["shown"]}
        for look in proof["looks"]
        for t in look["throws"]
        if t["fair"] != t["shown"]
    ]
    found = cli.json("verify", saved(proof))
    assert (found["kind"], found["rolls"], found["altered"]) == ("case", 24, changes)
    assert {change["suspect"] for change in changes} == {found["culprit"]}
    assert f"makes {proof['culprit'].title()} the culprit" in cli("verify", saved(proof))


def test_the_manuals_checker_agrees(proof):
    exec(code_in("proofs", "python"), names := {})
    names["check"](proof)
    with pytest.raises(AssertionError):
        names["check"](proof | {"culprit": innocent_look(proof)["suspect"]})


def frame_the_innocent(proof):
    throw = innocent_look(proof)["throws"][0]
    throw.update(shown=other_than(throw["fair"]), altered=True)


@pytest.mark.parametrize(
    ("tamper", "cause"),
    [
        (lambda p: p.update(secret="0" * 64), "does not have this fingerprint"),
        (lambda p: p.update(culprit=innocent_look(p)["suspect"]), "the culprit, not"),
        (frame_the_innocent, "is innocent"),
        (lambda p: altered_throw(p).update(altered=False), "is marked fair"),
        (lambda p: (t := altered_throw(p)).update(fair=other_than(t["fair"])), "the seal gives"),
        (lambda p: (t := altered_throw(p)).update(shown=t["fair"], altered=False), "not what was"),
        (lambda p: p["looks"].pop(2), "look 3 is missing"),
        (lambda p: p["looks"].pop(), "missing after look 7"),
        (lambda p: p["looks"][0]["throws"].pop(), "not a Cheat Dice proof"),
        (lambda p: altered_throw(p).update(shown=[7, 7]), "not a Cheat Dice proof"),
    ],
)
def test_a_tampered_proof_is_refused_with_its_cause(proof, saved, cli, tamper, cause):
    tamper(proof)
    assert cause in cli.refusal("verify", saved(proof))
