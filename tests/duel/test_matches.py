from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.dice.pair import PAIRS, Pair
from bot.dice.seal import LUCK, Seal
from bot.duel.house import Dealer, HouseSettings, Style, plan_for, reach
from bot.duel.match import Unranked
from bot.duel.table import HOUSE, HOUSE_SEAT, Terms
from bot.duel.umpire import Umpire
from bot.errors import Refusal
from tests.support.experiments import MEMBER, new_table, seals
from tests.support.matches import (
    Odds,
    Played,
    best_habits,
    doubles_only,
    every_loss,
    never,
    play_matches,
)

OTHER = 8
HONEST_WIN, CHEATED_WIN, BOT_WINS = "honest", "cheated", "bot"


class Rigged:
    """A table whose rounds end as the test says. The member sits in seat 1, and the other in 3."""

    def __init__(self, bots=0, challenges=2):
        rigged = self

        class Scripted(Seal):
            def duel_dice(self, round_number, seat):
                return Pair(6, 6) if rigged.sixes.get(round_number) == seat else Pair(1, 2)

        self.table = new_table(Scripted(bytes(32)), bots=bots)
        self.sixes, self.now, self.challenges, self.style = {}, 0, challenges, Style.FAIR

    @property
    def umpire(self):
        settings = HouseSettings(99, self.style, challenges=self.challenges)
        return Umpire(self.table, Terms(settings, 0), {}, self.now)

    @property
    def match(self):
        return self.table.match

    @property
    def result(self):
        (only,) = self.table.just_finished
        return only

    def script(self, winner):
        self.style = Style.SUBTLE if winner == CHEATED_WIN else Style.FAIR
        seats = {HONEST_WIN: HOUSE_SEAT, MEMBER: 1, OTHER: 3, BOT_WINS: 3}
        self.sixes[self.table.round] = seats.get(winner)

    def play(self, winner, times=1, members=(MEMBER,)):
        for _ in range(times):
            self.script(winner)
            for member in members:
                self.umpire.roll(member, alphadice=False)
        return self

    def together(self, winner, times=1):
        return self.play(winner, times, members=(OTHER, MEMBER))

    def challenge(self, member=MEMBER):
        self.umpire.challenge(member, round_number=self.table.round - 1)
        return self


def test_a_right_challenge_takes_the_point_and_costs_nothing():
    game = Rigged().play(CHEATED_WIN).challenge()
    assert (game.match.points, game.match.challenges_left(1)) == ({1: 1, HOUSE_SEAT: 0}, 2)
    assert (game.match.last_challenge.fair, game.match.last_challenge.shown) == ((1, 2), (6, 6))
    assert [seat.wins for seat in game.table.seats] == [0, 1]


def test_two_wrong_challenges_are_all_that_a_match_allows():
    game = Rigged().play(HONEST_WIN).challenge().play(HONEST_WIN).challenge().play(CHEATED_WIN)
    with pytest.raises(Refusal, match="no challenges left"):
        game.challenge()
    assert game.match.points[HOUSE_SEAT] == 3
    assert game.play(HONEST_WIN, 4).match.challenges_left(1) == 2


def test_a_second_press_of_challenge_costs_nothing():
    assert Rigged().play(HONEST_WIN).challenge().challenge().match.challenges_left(1) == 1


@pytest.mark.parametrize("winner", [MEMBER, None])
def test_only_a_round_that_the_house_won_can_be_challenged(winner):
    with pytest.raises(Refusal):
        Rigged().play(winner).challenge()


def test_each_win_brings_the_next_dealer_and_scores_its_number():
    game = Rigged().play(MEMBER, 28)
    results = [(each.dealer, each.score, each.broke_the_house) for each in game.table.just_finished]
    assert results == [(1, 1, False), (2, 2, False), (3, 3, True), (1, 1, False)]


def test_the_houses_seventh_point_stands_only_once_nobody_can_challenge_it():
    game = Rigged().play(MEMBER, 7).play(HONEST_WIN, 6).play(CHEATED_WIN)
    assert (len(game.table.just_finished), game.match.points[HOUSE_SEAT]) == (1, 7)
    assert game.challenge().match.points == {1: 1, HOUSE_SEAT: 6}
    game.play(HONEST_WIN).play(MEMBER)
    lost = game.table.just_finished[1]
    assert (lost.winner, lost.runner_up_points, lost.score) == (HOUSE_SEAT, 1, 0)
    assert (game.match.dealer, game.match.points[1]) == (Dealer.SECOND, 1)


def test_a_wrong_challenge_at_match_point_loses_the_match():
    assert Rigged().play(HONEST_WIN, 7).challenge().result.winner == HOUSE_SEAT


def test_the_first_of_two_challenges_counts_and_the_other_loses_nothing():
    game = Rigged().together(HONEST_WIN).challenge(OTHER)
    with pytest.raises(Refusal, match="first"):
        game.challenge(MEMBER)
    assert [game.match.challenges_left(seat) for seat in (1, 3)] == [2, 1]


@pytest.mark.parametrize("move", ["roll", "leave"])
def test_rolling_again_or_leaving_gives_up_only_ones_own_challenge(move):
    game = Rigged().together(CHEATED_WIN)
    if move == "leave":
        game.umpire.leave(OTHER)
    game.umpire.roll(OTHER, alphadice=False)
    with pytest.raises(Refusal, match="gave up"):
        game.challenge(OTHER)
    assert game.challenge(MEMBER).match.points[1] == 1


def test_a_member_who_did_not_roll_in_the_round_cannot_challenge_it():
    game = Rigged().play(CHEATED_WIN).play(None, members=[OTHER])
    with pytest.raises(Refusal, match="who rolled"):
        game.challenge(OTHER)


def test_an_old_button_challenges_nothing():
    game = Rigged().play(CHEATED_WIN, 2)
    with pytest.raises(Refusal, match="too late"):
        game.umpire.challenge(MEMBER, round_number=1)
    assert game.match.last_challenge is None


def test_a_round_in_play_keeps_its_dealer_and_counts_for_the_new_match():
    game = Rigged().together(MEMBER, 6).together(CHEATED_WIN).play(OTHER, members=[OTHER])
    game.challenge()
    assert (game.result.winner, game.match.dealer) == (1, Dealer.SECOND)
    (last := game.umpire).roll(MEMBER, alphadice=False)
    assert {roll.terms.dealer for roll in last.rolled} == {Dealer.FIRST}
    assert (game.match.rounds, game.match.points[3]) == (1, 1)


def test_a_burst_plays_across_matches_and_unranks_only_one_that_it_begins():
    game = Rigged().play(MEMBER, 2)
    game.sixes |= dict.fromkeys(range(3, 8), 1) | dict.fromkeys(range(8, 13), HOUSE_SEAT)
    game.umpire.roll_burst(MEMBER, alphadice=False, round_number=3)
    assert (game.result.score, game.match.rounds, game.match.unranked) == (1, 5, Unranked.BURST)
    with pytest.raises(Refusal, match="too late"):
        game.umpire.challenge(MEMBER, round_number=11)
    assert game.challenge().match.last_challenge.round == 12


@pytest.mark.parametrize("then", ["challenge", "leave", "wait"])
def test_end_waits_20_seconds_for_another_member_who_may_challenge(then):
    game = Rigged().together(CHEATED_WIN)
    game.umpire.end(MEMBER, moderator=False)
    game.now = 19
    game.umpire.time_out()
    assert [seat.player for seat in game.table.challengers] == [OTHER]
    assert not game.table.closed
    game.now = 20
    {
        "challenge": lambda: game.challenge(OTHER),
        "leave": lambda: game.umpire.leave(OTHER),
        "wait": game.umpire.time_out,
    }[then]()
    assert game.table.closed


def test_the_round_that_end_waited_for_can_be_challenged_too():
    game = Rigged().together(None).play(CHEATED_WIN)
    game.umpire.end(MEMBER, moderator=False)
    game.now = 30
    game.umpire.roll(OTHER, alphadice=False)
    assert (game.table.closed, game.table.deadline) == (False, 50)
    assert game.challenge(OTHER).table.closed


def test_sitting_down_again_restores_neither_points_nor_challenges():
    game = Rigged().together(OTHER).together(HONEST_WIN).challenge(OTHER)
    game.umpire.leave(OTHER)
    game.together(None)
    assert (game.match.points[3], game.match.challenges_left(3)) == (1, 1)


def test_a_computer_seat_can_win_a_match_and_the_dealer_stays():
    game = Rigged(bots=1).play(BOT_WINS, 7)
    assert (game.result.winner, game.result.score, game.match.dealer) == (3, None, Dealer.FIRST)


def idle(game):
    game.now = 601
    game.umpire.time_out()


def joined_and_left(game):
    game.umpire.roll(OTHER, alphadice=False)
    game.umpire.leave(OTHER)
    game.umpire.leave(MEMBER)


def out_of_rounds(game):
    game.table.round_limit = game.table.round
    game.play(None)


@pytest.mark.parametrize(
    ("ending", "score"),
    [
        (lambda game: game.umpire.leave(MEMBER), 0),
        (lambda game: game.umpire.end(MEMBER, moderator=False), 0),
        (idle, 0),
        (lambda game: game.umpire.end(OTHER, moderator=True), None),
        (lambda game: game.umpire.close(), None),
        (joined_and_left, None),
        (out_of_rounds, None),
    ],
)
def test_walking_away_scores_0_and_being_cut_short_scores_nothing(ending, score):
    ending(game := Rigged().play(MEMBER, 3))
    assert (game.table.closed, game.result.winner, game.result.score) == (True, None, score)


def test_leaving_between_matches_scores_nothing_more():
    game = Rigged().play(MEMBER, 7)
    game.umpire.leave(MEMBER)
    assert game.result.score == 1


def test_a_match_is_ranked_again_once_the_company_has_gone():
    game = Rigged().together(MEMBER, 7)
    game.umpire.leave(OTHER)
    assert [each.score for each in game.play(MEMBER, 7).table.just_finished] == [None, 2]


def test_no_challenges_means_no_match_and_a_change_cuts_one_short():
    game = Rigged().play(MEMBER, 3)
    game.challenges = 0
    assert (game.play(CHEATED_WIN).match, game.table.just_finished) == (None, [])
    with pytest.raises(Refusal, match="no challenges at this table"):
        game.challenge()
    game.challenges = 1
    assert (game.play(MEMBER).match.points[1], game.match.challenges_left(1)) == (1, 1)


def test_a_mystery_table_has_no_match():
    table = new_table(seals(0)(), mystery=True)
    Umpire(table, Terms(HouseSettings(), 0), {}, 0).roll(MEMBER, alphadice=False)
    assert table.match is None


@pytest.mark.parametrize(("winner", "score"), [(MEMBER, None), (HONEST_WIN, 0)])
def test_one_round_of_alphadices_help_spoils_a_win_but_not_a_loss(winner, score):
    game = Rigged(challenges=1).play(HONEST_WIN).challenge()
    game.script(winner)
    game.style = Style.SUBTLE
    game.umpire.roll(MEMBER, alphadice=True)
    while not game.table.just_finished:
        game.play(winner)
    assert (game.result.score, game.match.dealer) == (score, Dealer.FIRST)


@pytest.mark.parametrize(
    ("settings", "seats", "styles"),
    [
        (HouseSettings(), 2, "classic ghost bait"),
        (HouseSettings(), 6, "classic ghost subtle"),
        (HouseSettings(85), 2, "subtle ghost subtle"),
        (HouseSettings(55, max_streak=2), 2, "classic classic classic"),
        (HouseSettings(style=Style.GHOST), 2, "ghost ghost ghost"),
    ],
)
def test_each_dealer_has_a_style(settings, seats, styles):
    assert [plan_for(settings, seats, dealer).style for dealer in Dealer] == styles.split()


@given(st.integers(1, 99), st.integers(2, 12), st.integers(0, 3))
def test_every_dealer_wins_at_the_same_rate(percent, seats, max_streak):
    settings = HouseSettings(percent, max_streak=max_streak)
    first, *later = (plan_for(settings, seats, dealer).win_rate() for dealer in Dealer)
    assert later == pytest.approx([first] * 2, abs=1e-6)


@given(st.integers(1, 99), st.integers(2, 12), st.sampled_from([0, 1, LUCK // 2, LUCK - 1]))
def test_baits_doubles_are_all_honest(percent, seats, luck):
    cheat = plan_for(HouseSettings(percent, Style.BAIT), seats).cheat
    for fair in PAIRS:
        shown = cheat.apply(fair, luck)
        assert shown == fair or not (shown.is_double or fair.is_double)


def test_baits_reach():
    highest = [reach(Style.BAIT, seats, 3)[1] for seats in (2, 4, 6)]
    assert highest == pytest.approx([0.799, 0.516, 0.340], abs=5e-4)


@pytest.mark.parametrize(
    ("style", "percent", "chances"),
    [
        (Style.FAIR, 70, [50, 50, 50, 50]),
        (Style.GHOST, 70, [3.6, 24.1, 52.0, 54.9]),
        (Style.BAIT, 70, [3.1, 24.0, 3.1, 56.8]),
        (Style.SUBTLE, 70, [3.5, 22.3, 39.5, 41.6]),
        (Style.SUBTLE, 60, [16.6, 29.8, 39.2, 40.7]),
        (Style.SUBTLE, 90, [0.0, 40.8, 61.1, 73.1]),
    ],
)
def test_the_exact_odds_of_a_match_are_those_that_the_game_was_designed_on(style, percent, chances):
    odds = Odds(plan_for(HouseSettings(percent, style), 2))
    found = [100 * odds.chance(habit) for habit in (never, every_loss, doubles_only, None)]
    assert found == pytest.approx(chances, abs=0.051)


@pytest.mark.parametrize(("style", "chance"), [(Style.GHOST, 0.520), (Style.BAIT, 0.031)])
def test_the_habit_that_beats_ghost_loses_to_bait_in_live_play(style, chance):
    habits = dict.fromkeys(Dealer, doubles_only)
    results = islice(play_matches(HouseSettings(70, style), habits, seed=0), 600)
    won = np.mean([result.beat_dealer for result in results])
    assert won == pytest.approx(chance, abs=3 * np.sqrt(chance * (1 - chance) / 600))


def test_challenges_and_dealers_leave_the_rate_on_the_dice_alone():
    settings, played = HouseSettings(), Played()
    results = list(islice(play_matches(settings, best_habits(settings), 0, played=played), 900))
    assert {result.dealer for result in results} == set(Dealer)
    assert played.house_wins / played.rounds == pytest.approx(0.70, abs=0.013)


def test_no_challenge_of_a_fair_house_succeeds():
    habits, played = dict.fromkeys(Dealer, every_loss), Played()
    list(islice(play_matches(HouseSettings(style=Style.FAIR), habits, 0, played=played), 200))
    assert played.challenges > 300
    assert played.caught == 0


def test_only_classics_own_rounds_steer_classic():
    table, ledgers = new_table(seals(0)()), {}
    for dealer in (Dealer.FIRST, Dealer.SECOND, Dealer.THIRD, Dealer.FIRST):
        if table.match:
            table.match.dealer = dealer
        Umpire(table, Terms(HouseSettings(), 0), ledgers, 0).roll(MEMBER, alphadice=False)
    by_style = {key: ledger.rounds for key, ledger in ledgers.items()}
    assert by_style == {(HOUSE, 2, True): 2, (HOUSE, 2, False): 2}
