import pytest

from bot.dice.pair import Pair
from bot.dice.seal import Seal
from bot.duel.house import HouseSettings, Ledger, Style
from bot.duel.table import HOUSE, HOUSE_SEAT, Terms
from bot.duel.umpire import Umpire
from tests.support.experiments import MEMBER, live_rounds, new_table, seals

OTHER = 8
TERMS = Terms(HouseSettings(), 0)


def umpire_at(table, terms=TERMS, ledgers=None, now=0):
    return Umpire(table, terms, {} if ledgers is None else ledgers, now)


def test_the_start_moves_on_by_one_seat_each_round():
    table = new_table(seals(0)(), bots=1)
    for _ in range(4):
        umpire_at(table).roll(MEMBER, alphadice=False)
    assert [list(rolls) for rolls in table.rolls.values()] == [
        [1, 2, 3],
        [2, 3, 1],
        [3, 1, 2],
        [1, 2, 3],
    ]


def test_a_computer_waits_for_the_seats_before_it_but_members_need_not():
    table = new_table(seals(0)())
    umpire_at(table).roll(OTHER, alphadice=False)
    assert list(table.rolls[1]) == [3]
    umpire_at(table).roll(MEMBER, alphadice=False)
    assert list(table.rolls[1]) == [1, 2, 3]


@pytest.mark.parametrize("style", list(Style))
def test_the_houses_roll_does_not_depend_on_another_seats_dice(style):
    class SixesForTheMember(Seal):
        def duel_dice(self, round_number, seat):
            return Pair(6, 6) if seat == 1 else super().duel_dice(round_number, seat)

    for seed in range(30):
        seal = seals(seed)()
        (usual, _), (lucky, _) = (
            next(live_rounds(HouseSettings(style=style), 2, each))
            for each in (seal, SixesForTheMember(seal.secret))
        )
        assert usual[1].shown == lucky[1].shown


def test_a_round_keeps_the_settings_it_began_with_and_stays_off_the_new_ledger():
    table, ledgers = new_table(seals(0)()), {}
    umpire_at(table, Terms(HouseSettings(99, Style.SUBTLE), 0)).roll(OTHER, alphadice=False)
    umpire_at(table, Terms(HouseSettings(style=Style.FAIR), 1), ledgers).roll(
        MEMBER, alphadice=False
    )
    assert table.rolls[1][HOUSE_SEAT] == (6, 6)
    assert ledgers == {}


def test_first_round_and_max_streak_ration_the_cheating():
    rounds = live_rounds(
        HouseSettings(99, Style.SUBTLE, first_round=4, max_streak=2), 2, seals(3)()
    )
    house = [next(roll for roll in next(rounds)[0] if roll.seat.player == HOUSE) for _ in range(9)]
    assert [roll.round for roll in house if roll.shown != roll.fair] == [4, 5, 7, 8]


def test_a_newcomer_whose_press_was_outrun_still_gets_dice():
    table = new_table(seals(0)())
    umpire_at(table).roll(MEMBER, alphadice=False)
    (late := umpire_at(table)).roll(OTHER, alphadice=False, round_number=1)
    assert [(roll.round, roll.seat.player) for roll in late.rolled] == [(2, HOUSE), (2, OTHER)]


def test_help_follows_the_name_even_if_someone_else_always_presses_first():
    table, helped = new_table(seals(0)()), []
    for named in [True] * 4 + [False] * 4:
        umpire_at(table).roll(OTHER, alphadice=False)
        (umpire := umpire_at(table)).roll(MEMBER, alphadice=named)
        helped.append(bool(umpire.settled[0].helped))
    assert (helped[:4], helped[-2:]) == ([True] * 4, [False] * 2)


@pytest.mark.parametrize("named", [True, False])
def test_help_cannot_start_or_stop_once_the_house_has_rolled_or_the_member_has(named):
    table, cases = new_table(seals(0)()), set()
    umpire_at(table).roll(MEMBER, alphadice=named)
    for first, second in [(OTHER, MEMBER), (MEMBER, OTHER)] * 3:
        umpire_at(table).roll(first, alphadice=named and first == MEMBER)
        seat = table.seat_of(MEMBER)
        too_late = {
            each.number for each in (seat, table.seat(HOUSE_SEAT)) if each not in table.awaited
        }
        if too_late and seat.alphadice == named:
            umpire_at(table).roll(MEMBER, alphadice=not named)
            assert seat.alphadice == named
            cases |= too_late
        if table.in_play:
            umpire_at(table).roll(second, alphadice=named and second == MEMBER)
    assert cases == {HOUSE_SEAT, table.seat_of(MEMBER).number}


def test_a_timer_that_play_has_overtaken_does_nothing():
    table = new_table(seals(0)())
    umpire_at(table, now=0).roll(OTHER, alphadice=False)
    umpire_at(table, now=40).roll(MEMBER, alphadice=False)
    umpire_at(table, now=41).roll(MEMBER, alphadice=False)
    umpire_at(table, now=45).time_out()
    assert table.in_play
    assert len(table.members) == 2


def test_alphadice_wins_70_percent_on_their_own_ledger_against_a_fair_house():
    table, ledgers, altered = new_table(seals(0)()), {}, set()
    for _ in range(1_000):
        umpire = umpire_at(table, ledgers=ledgers)
        umpire.roll(MEMBER, alphadice=True)
        altered |= {roll.seat.player for roll in umpire.rolled if roll.shown != roll.fair}
    assert altered == {MEMBER}
    assert ledgers == {(MEMBER, 2, True): Ledger(1_000, pytest.approx(700, abs=10))}


@pytest.mark.parametrize(
    ("settings", "mystery"),
    [
        (HouseSettings(alphadice=False), False),
        (HouseSettings(style=Style.FAIR), False),
        (HouseSettings(), True),
    ],
)
def test_alphadice_gets_no_help_where_it_is_off(settings, mystery):
    umpire = umpire_at(new_table(seals(0)(), mystery=mystery), Terms(settings, 0))
    umpire.roll_burst(MEMBER, alphadice=True, round_number=1)
    assert [roll.shown == roll.fair for roll in umpire.rolled if roll.seat.player == MEMBER] == [
        True
    ] * 10


def test_a_mystery_house_follows_its_coin_and_ignores_the_settings():
    wins, rounds = {True: 0, False: 0}, {True: 0, False: 0}
    for seed in range(300):
        table, ledgers = new_table(seals(seed)(), mystery=True), {}
        while not table.closed:
            umpire_at(table, Terms(HouseSettings(1), 0), ledgers).roll(MEMBER, alphadice=False)
        assert (table.round - 1, ledgers) == (25, {})
        wins[table.seal.mystery_cheats()] += table.seat(HOUSE_SEAT).wins
        rounds[table.seal.mystery_cheats()] += 25
    assert wins[True] / rounds[True] == pytest.approx(0.6745, abs=0.025)
    assert wins[False] / rounds[False] == pytest.approx(0.4745, abs=0.025)
