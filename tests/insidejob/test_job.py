from contextlib import suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.dice.pair import PAIRS, Pair
from bot.dice.seal import Seal
from bot.duel.rules import strength
from bot.errors import Refusal
from bot.insidejob.job import Job, Player, Void
from bot.insidejob.proof import JobProof
from bot.insidejob.tricks import HONEST, Play, plans_for, results_of
from tests.support.experiments import seals
from tests.support.jobs import at_the_table, dealt, escapes


def begun(secret=b"", members=4):
    return dealt(Seal(secret.ljust(32)), members)


def honest_in(job):
    return [each for each in job.players if each is not job.cheat]


def make_ready(job, players):
    for player in players:
        job.get_ready(player.member, job.plans(player)[0])


@given(st.lists(st.sampled_from(PAIRS), min_size=5, max_size=5).filter(lambda r: {*r} != {(6, 6)}))
def test_every_plan_spends_two_tricks_and_can_only_improve_a_roll(rolls):
    plans = plans_for(rolls)
    assert plans
    for plan in plans:
        assert sum(play.tricks for play in plan) == 2
        for fair, play in zip(rolls, plan, strict=True):
            for shown in results_of(play, fair) if play is not Play.SHOW else ():
                assert strength(shown) > strength(fair)
                assert shown.is_double == (play is Play.LOAD)


def test_the_corners_of_released_proofs_are_as_the_manual_says():
    assert set(results_of(Play.NUDGE, Pair(6, 5))) == {(6, 4), (4, 6)}
    assert set(results_of(Play.NUDGE, Pair(2, 2))) == {(6, 5), (5, 6)}
    assert results_of(Play.LOAD, Pair(6, 6)) == [(5, 5)]
    assert plans_for([Pair(6, 6)] * 5) == [(Play.LOAD, *HONEST[1:])]


@given(st.binary(max_size=4), st.integers(3, 10), st.integers().map(Random))
def test_however_it_is_played_it_is_void_or_only_the_cheat_spends_two_tricks(secret, seats, random):
    job, now = begun(secret, seats), 0
    while not job.closed:
        member, seat, number = (random.randint(1, most) for most in (seats, seats, 5))
        now += random.choice([0, 0, 0, 0, 1, 4])
        with suppress(Refusal):
            match random.randrange(30):
                case 0:
                    job.leave(member)
                case 1 | 2 | 3:
                    job.inspect(member, seat, number)
                case 4 | 5 | 6:
                    job.cast_vote(member, seat)
                case _:
                    job.get_ready(member, random.choice([HONEST, *job.plans(job.cheat)]))
        job.move_on(now)
    assert job.was_played == (job.cheat in job.ready and len(job.ready) >= 3)
    if job.was_played:
        spent = [sum(play.tricks for play in player.plan) for player in job.ready]
        assert spent == [2 * (player is job.cheat) for player in job.ready]
        JobProof.model_validate_json(JobProof.of(job).to_json()).check()


def test_the_deal_lasts_20_seconds_however_quick_everyone_is():
    make_ready(job := begun(), job.players)
    job.move_on(19)
    assert (job.at_the_table, job.deadline) == (False, 20)
    job.move_on(20)
    assert (job.at_the_table, job.deadline) == (True, 260)


def test_an_honest_member_who_is_not_ready_is_out():
    late, *others = honest_in(job := begun())
    make_ready(job, [job.cheat, *others])
    job.move_on(59)
    assert not job.at_the_table
    job.move_on(60)
    job.get_ready(late.member, HONEST)
    for refused in (
        lambda: job.cast_vote(late.member, job.cheat.seat),
        lambda: job.inspect(late.member, job.cheat.seat, 1),
        lambda: job.cast_vote(job.cheat.member, late.seat),
    ):
        with pytest.raises(Refusal):
            refused()
    job.cast_vote(others[0].member, job.cheat.seat)
    job.move_on(job.deadline)
    assert job.scores.keys() == {each.seat for each in (job.cheat, *others)}


@pytest.mark.parametrize("carried_over", [False, True])
def test_a_cheat_who_voids_a_game_scores_0_unless_someone_else_seated_them(carried_over):
    make_ready(job := begun(), honest_in(job))
    job.cheat.carried_over = carried_over
    job.move_on(60)
    assert job.void is Void.CHEAT_NOT_READY
    assert job.scores == ({} if carried_over else {job.cheat.seat: 0})


def test_a_game_is_void_and_unscored_if_under_three_are_ready():
    make_ready(job := begun(), [job.cheat, honest_in(job)[0]])
    job.move_on(60)
    assert (job.void, job.scores) == (Void.TOO_FEW_READY, {})


def test_once_most_have_voted_the_rest_have_30_seconds():
    job, deadlines = at_the_table(begun()), []
    for member in (1, 2, 3):
        job.cast_vote(member, 4)
        job.move_on(100)
        deadlines.append(job.deadline)
    assert deadlines == [260, 260, 130]


def test_nothing_waits_for_a_suspect_who_has_left():
    job = at_the_table(begun())
    job.leave(4)
    for member in (1, 2, 3):
        job.cast_vote(member, 4)
    job.move_on(21)
    assert (job.closed, job.accused.seat) == (True, 4)


@pytest.mark.parametrize(
    ("votes", "accused"), [([2, 1, 1, 2], None), ([2, 3, 2, None], 2), ([None] * 4, None)]
)
def test_a_tie_accuses_nobody(votes, accused):
    job = begun()
    for player, vote in zip(job.players, votes, strict=True):
        player.vote = vote
    assert (job.accused and job.accused.seat) == accused


def test_a_vote_or_a_look_is_at_someone_else_and_a_vote_is_final():
    job = at_the_table(begun())
    for seat in (1, 0, 5):
        with pytest.raises(Refusal):
            job.cast_vote(1, seat)
        with pytest.raises(Refusal):
            job.inspect(1, seat, 1)
    job.cast_vote(1, 2)
    with pytest.raises(Refusal, match="final"):
        job.cast_vote(1, 3)
    assert (job.seat(1).vote, job.seat(1).inspected) == (2, None)


@pytest.mark.parametrize(("right", "points"), [(1, [2, 1, 0, 0]), (3, [0, 1, 1, 1])])
def test_a_right_vote_scores_one_and_an_escape_two(right, points):
    honest = honest_in(job := at_the_table(begun()))
    for place, player in enumerate(honest):
        job.cast_vote(player.member, (job.cheat if place < right else honest[0]).seat)
    job.move_on(job.deadline)
    assert [job.scores[each.seat] for each in (job.cheat, *honest)] == points


def test_two_members_cannot_start():
    with pytest.raises(Refusal, match="takes 3"):
        Job(1, Seal(bytes(32)), [Player(1, 1), Player(2, 2)], 60).deal(1, 0)


def test_a_proof_cannot_pass_the_cheats_tricks_to_another():
    other = honest_in(job := at_the_table(begun()))[0]
    other.plan, job.cheat.plan = job.cheat.plan, other.plan
    with pytest.raises(Refusal, match="honest member"):
        JobProof.of(job).check()


def test_a_proof_cannot_blame_another_hide_a_trick_or_change_a_die():
    job = at_the_table(begun(), (*HONEST[1:], Play.LOAD))
    proof, cheat = JobProof.of(job), job.cheat.seat

    def with_last_roll(**change):
        *earlier, last = proof.rounds
        last = [r.model_copy(update=change) if n == cheat else r for n, r in enumerate(last, 1)]
        return {"rounds": [*earlier, last]}

    for change, words in (
        ({"cheat": cheat % 4 + 1}, "the cheat, not"),
        (with_last_roll(play=Play.SHOW, shown=job.fair(job.cheat, 5)), "exactly 2 tricks"),
        (with_last_roll(shown=(1, 2)), "other dice"),
    ):
        with pytest.raises(Refusal, match=words):
            proof.model_copy(update=change).check()


def test_skill_pays_and_leaves_the_cheat_a_chance():
    new_seal, random = seals(0), Random(0)
    idle, skilled = (
        sum(escapes(new_seal(), 5, "picks at random", random, skilled=each) for _ in range(250))
        / 250
        for each in (False, True)
    )
    assert 0.25 < skilled < idle - 0.1
