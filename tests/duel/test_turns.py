"""Whose dice a press may roll, how long a member has, and who may end a table."""

import pytest

from bot.duel.house import HouseSettings
from bot.duel.table import HOUSE, Terms
from bot.duel.umpire import Umpire
from bot.errors import Refusal
from tests.support.experiments import MEMBER, new_table, seals

ANN, BEN, CAT, DAN = MEMBER, 8, 9, 10


class Play:
    """A table that Ann opened at time 0. Each action gives whose dice it rolled."""

    def __init__(self, *others, mystery=False):
        """Seat the others too, and finish the round or two that this takes."""
        self.table, self.now = new_table(seals(0)(), mystery=mystery), 0
        for member in others:
            self.roll(member)
        while self.table.in_play:
            self.roll(self.table.awaited_members[0].player)

    def _act(self, action, *arguments, **options):
        umpire = Umpire(self.table, Terms(HouseSettings(), 0), {}, self.now)
        action(umpire, *arguments, **options)
        return [roll.seat.player for roll in umpire.rolled if roll.seat.player != HOUSE]

    def roll(self, member, round_number=None):
        return self._act(Umpire.roll, member, alphadice=False, round_number=round_number)

    def burst(self, member):
        return self._act(Umpire.roll_burst, member, alphadice=False, round_number=self.table.round)

    def leave(self, member):
        return self._act(Umpire.leave, member)

    def end(self, member, moderator=False):
        return self._act(Umpire.end, member, moderator=moderator)

    def call(self, member):
        return self._act(Umpire.call, member, cheating=True)

    def wait(self, seconds):
        self.now += seconds
        return self._act(Umpire.time_out)

    @property
    def time_left(self):
        return self.table.deadline - self.now


def test_leave_rolls_for_the_leaver_alone():
    play = Play(BEN, CAT)
    play.roll(CAT)
    assert play.leave(BEN) == [BEN]
    assert play.leave(CAT) == []
    assert [seat.player for seat in play.table.awaited_members] == [ANN]


def test_the_clock_runs_only_while_someone_is_waiting():
    play = Play()
    play.roll(BEN)
    assert play.time_left == 45
    play.leave(BEN)
    assert (play.wait(500), play.time_left) == ([], 100)
    play.roll(CAT)
    assert play.time_left == 45


def test_a_round_that_everyone_has_left_is_finished_before_the_table_closes():
    play = Play()
    play.roll(BEN)
    play.leave(BEN)
    assert (play.wait(600), play.table.closed) == ([ANN], True)


def test_a_crowd_cuts_the_wait_short_and_no_press_lengthens_it():
    play = Play()
    play.roll(BEN)
    play.wait(5)
    play.roll(CAT)
    assert play.time_left == 20
    play.wait(15)
    play.roll(DAN)
    assert play.time_left == 5
    assert play.wait(5) == [ANN, CAT, DAN]


@pytest.mark.parametrize(("quiet_for", "turn"), [(45, 45), (46, 20)])
def test_a_member_who_has_let_the_table_go_quiet_gets_a_short_turn(quiet_for, turn):
    play = Play()
    play.wait(quiet_for)
    play.roll(BEN)
    assert play.time_left == turn


@pytest.mark.parametrize(("called", "turn"), [(False, 45), (True, 20)])
def test_a_member_with_a_call_to_make_is_never_hurried(called, turn):
    play = Play(mystery=True)
    if called:
        play.call(ANN)
    play.wait(300)
    for member in (BEN, CAT, DAN):
        play.roll(member)
    assert play.time_left == turn


def test_a_newcomer_who_leaves_before_their_round_is_not_rolled_in():
    play = Play(BEN)
    play.roll(ANN)
    play.roll(CAT)
    play.leave(CAT)
    assert (play.roll(BEN), play.table.in_play) == ([BEN], False)


@pytest.mark.parametrize("goes", ["leaves", "times out"])
def test_end_passes_to_the_member_seated_longest(goes):
    play = Play(BEN, CAT)
    play.leave(BEN)
    play.roll(BEN)
    play.roll(CAT)
    play.leave(ANN) if goes == "leaves" else play.wait(45)
    for _ in range(2):
        for member in (ANN, BEN):
            with pytest.raises(Refusal, match="longest"):
                play.end(member)
        play.roll(ANN, round_number=1)
    play.end(CAT)
    assert play.table.closed


@pytest.mark.parametrize("moderator", [False, True])
def test_end_lets_the_others_finish_the_round_and_starts_no_other(moderator):
    play = Play(BEN, CAT)
    play.roll(CAT)
    play.roll(DAN)
    assert play.end(99 if moderator else ANN, moderator) == ([] if moderator else [ANN])
    with pytest.raises(Refusal, match="about to close"):
        play.roll(11)
    assert (play.roll(BEN), play.table.closed) == ([BEN], not moderator)
    if moderator:
        assert (play.wait(45), play.table.closed) == ([ANN], True)


def test_end_gives_a_whole_turn_for_calls_however_late_in_a_round_it_comes():
    play = Play(BEN, CAT, mystery=True)
    play.roll(ANN)
    play.wait(40)
    play.end(ANN)
    play.wait(10)
    for member in (BEN, CAT):
        play.roll(member)
    play.end(ANN)
    assert (play.table.closed, play.time_left) == (False, 35)
    play.wait(35)
    assert play.table.closed


def test_an_ended_table_closes_once_nobody_else_has_a_call_to_make():
    play = Play(BEN, CAT, mystery=True)
    play.call(ANN)
    play.end(ANN)
    play.call(BEN)
    assert not play.table.closed
    play.leave(CAT)
    assert play.table.closed


def test_a_member_who_ran_out_of_time_can_still_call():
    play = Play(BEN, mystery=True)
    play.roll(BEN)
    play.wait(45)
    play.call(ANN)
    assert [seat.player for seat, _ in play.table.calls] == [ANN]


def test_a_call_pays_for_the_houses_dice_in_the_round_in_play():
    play = Play(BEN, mystery=True)
    play.call(BEN)
    play.roll(BEN)  # the house starts round 2, so its dice are showing
    play.call(ANN)
    assert [(call.rounds_shown, call.stake) for _, call in play.table.calls] == [(1, 25), (2, 24)]


def test_nobody_is_promised_dice_after_the_last_round():
    play = Play(BEN, mystery=True)
    play.table.round = 25
    play.roll(ANN)
    with pytest.raises(Refusal, match="about to close"):
        play.roll(CAT)


@pytest.mark.parametrize(("called", "rounds"), [(False, 24), (True, 25)])
def test_roll_times_ten_stops_before_the_last_round_while_the_call_is_unmade(called, rounds):
    play = Play(mystery=True)
    if called:
        play.call(ANN)
    assert sum(len(play.burst(ANN)) for _ in range(3)) == rounds
    assert play.table.closed == called
    if not called:
        with pytest.raises(Refusal, match="Make your call"):
            play.burst(ANN)
