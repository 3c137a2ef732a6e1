"""Craps in plain words: a hand, the dice sets, and what control is worth."""

from itertools import groupby

from bot.craps.control import NAMED, TALENTS, Control, DiceSet, Model
from bot.craps.hand import Hand, Throw
from bot.craps.odds import POINTS, PassLine, Wanted, best_play, break_even
from bot.craps.rules import COME_OUT, Event
from bot.text import listed

MODEL_MEANINGS = {
    Model.SMITH_SCOTT: "controlled dice only spin forward, so their side faces never show",
    Model.WONG_SHACKLEFORD: "controlled dice tend to turn in step with each other",
}
TAIL_LENGTHS = (10, 20, 50, 154)
SETS_KEY = "A set is the way you hold the dice before a throw."
ODDS_KEY = (
    "θ is the share of throws that are controlled, from 0 to 1. Gain is the average profit on a "
    "pass-line bet. A set's digits are the left die's top and front faces, then the right's. A die "
    "on axis A never shows 1 or 6, on B 2 or 5, and on C 3 or 4. A hand lasts until the seven-out, "
    "and the variance says how widely its length varies."
)
WHAT_A_HAND_IS = (
    "You keep the dice, bet after bet, until you seven out: throw a 7 while trying for a point."
)
WHAT_A_SET_IS = "A set is how you hold the dice. It matters only if you can control them."

_EFFECTS = {
    Event.NATURAL: "wins at once",
    Event.CRAPS: "loses at once",
    Event.POINT_SET: "is now the point",
    Event.POINT_MADE: "again: the point wins",
    Event.SEVEN_OUT: "before the {point}: seven out",
    Event.NOTHING: "changes nothing",
}


def in_100(theta: float) -> str:
    """Write θ as throws in 100, such as `25` or `4.5`. Only perfect control is written 100."""
    return f"{100 * theta:.2g}" if theta < 0.1 else str(min(round(100 * theta), 99 + (theta == 1)))


def worth(gain: float, decimals: int = 2) -> str:
    """Say what a shooter makes of every 100 bet: `wins 6.64` or `loses 1.41`."""
    amount = round(100 * gain, decimals)
    return f"{'loses' if amount < 0 else 'wins'} {abs(amount):.{decimals}f}"


def odds_headline(control: Control) -> str:
    if not control.theta:
        return "Ordinary dice lose"
    gain = round(_gain(control), 4)
    side = "beats the game" if gain > 0 else "still loses" if gain < 0 else "breaks even"
    return f"Controlling {in_100(control.theta)} in 100 throws {side}"


def odds_meaning(control: Control) -> str:
    ordinary = f"With ordinary dice, the pass line {worth(_gain(Control(control.model, 0)))}"
    needed = f"Breaking even takes control of {in_100(break_even(control.model))} in 100 throws."
    if not control.theta:
        return f"{ordinary} of every 100 bet, whichever way you set them. {needed}"
    return (
        f"With the best sets, the shooter {worth(_gain(control))} for every 100 bet on the pass "
        f"line. {ordinary}. {needed}"
    )


def how_read(wanted: Wanted) -> str | None:
    """Say what a number was taken to mean, since 1 and 0.25 could each mean two things."""
    if wanted.gain is not None:
        return f"Read the gain as {100 * wanted.gain:g} won for every 100 bet."
    return theta_as_read(wanted.theta) if wanted.theta else None


def theta_as_read(theta: float) -> str:
    other = " For 1 in 100, give 0.01." if theta == 1 else ""
    return f"Read theta as control of {100 * theta:g} in 100 throws.{other}"


def talents_text(model: Model) -> str:
    """Explain the secret talents of a server, and that the odds are for the middle one."""
    talents = sorted(set(TALENTS) - {0})
    gains = (f"{100 * _gain(Control(model, theta)):.2f}" for theta in talents)
    return (
        f"Half the members here secretly control {listed(map(in_100, talents), 'or')} in 100 "
        f"throws, which wins {listed(gains, 'or')} for every 100 bet. "
        "This card is for the middle one."
    )


def best_sets(model: Model) -> str:
    """Which set to use when. Points that share one are listed together."""
    play = best_play(model)
    phases = [f"{_explained(play.come_out)} on the come-out"]
    for dice_set, points in groupby(POINTS, key=play.set_for):
        together = sorted(each for point in points for each in (point, 14 - point))
        every = len(together) == 2 * len(POINTS)
        phases.append(
            f"{_explained(dice_set)} for {'any point' if every else listed(together, 'or')}"
        )
    return "; ".join(phases)


def _explained(dice_set: DiceSet) -> str:
    """Name a dice set, with how to hold it if it has no name of its own."""
    return str(dice_set) if dice_set in NAMED.values() else f"{dice_set} ({grip(dice_set)})"


def odds_figures(control: Control) -> list[tuple[str, str]]:
    """The exact figures, which `ODDS_KEY` explains."""
    game = PassLine(control.model, control.theta)
    play = best_play(control.model)
    phases = ["the come-out", *(f"{point} and {14 - point}" for point in POINTS)]
    sets = (play.come_out, *play.points)
    return [
        ("Control", f"θ = {control.theta:.6g}"),
        ("Gain", f"{game.gain:+z.3%} a bet"),
        ("Break-even", f"θ = {break_even(control.model):.6g}"),
        *(
            (f"Best set for {phase}", f"{each} ({each.digits}, axes {each.axes})")
            for phase, each in zip(phases, sets, strict=True)
        ),
        ("Hand length", f"mean {game.hand_mean:.4f}, variance {game.hand_variance:.3f}"),
        *(
            (f"{length} throws or more", _one_in(float(game.at_least(length))))
            for length in TAIL_LENGTHS
        ),
    ]


def _gain(control: Control) -> float:
    """Give the expected profit on a pass-line bet of 1, with this control."""
    return float(PassLine(control.model, control.theta).gain)


def _one_in(chance: float) -> str:
    odds = 1 / chance
    for size, word in ((1e9, "billion"), (1e6, "million")):
        if odds >= size:
            return f"1 in {odds / size:.3g} {word}"
    return f"1 in {odds:,.0f}" if odds >= 100 else f"1 in {odds:.1f}"


def effect(throw: Throw) -> str:
    """Say what a throw did, in words that follow its total."""
    return _EFFECTS[throw.event].format(point=throw.point)


def next_step(hand: Hand) -> str:
    """Say what the next throw needs."""
    if hand.point != COME_OUT:
        return f"Throw {hand.point} again to win. A 7 first loses, and ends your hand."
    opening = "You keep the dice for a new bet. " if hand.throws else ""
    return f"{opening}7 or 11 wins. 2, 3 or 12 loses. Any other total becomes your point."


def grip(dice_set: DiceSet) -> str:
    """Say how to hold the dice for a set: which faces go on top, and which in front."""
    left_top, left_front, right_top, right_front = dice_set
    return f"{left_top} and {right_top} on top, {left_front} and {right_front} in front"


def control_note(hand: Hand) -> str:
    """Say what control a hand's shooter has, as far as they may know it."""
    if hand.secret_talent:
        return "Half of all members secretly have some control of the dice. Do you?"
    return f"This server's admins gave you {control_level(hand.control.theta)}."


def control_level(theta: float) -> str:
    return f"{100 * theta:g}% dice control" if theta else "no dice control"
