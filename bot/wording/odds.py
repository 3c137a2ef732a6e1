"""The odds of a tabletop roll in words."""

from dataclasses import dataclass

from bot.tabletop.expression import Part, counts_successes
from bot.tabletop.odds import Forecast, Odds
from bot.tabletop.systems.cthulhu import Cthulhu
from bot.wording.notation import reading
from bot.wording.numbers import percent, round_step

_USUAL = 0.9
_MOST_LISTED = 12


@dataclass(frozen=True)
class RollOdds:
    summary: str
    reading: str | None
    spread: str
    chances: list[tuple[str, str]]
    method: str


@dataclass(frozen=True)
class Explanation:
    answer: str
    contest: str | None
    rolls: list[RollOdds]


def explain(forecast: Forecast) -> Explanation:
    """Put a roll's odds into words: the answer first, and then the details."""
    rolls = [
        RollOdds(_summary(part, odds), reading(part), _spread(odds), _chances(odds), _method(odds))
        for part, odds in forecast.rolls
    ]
    return Explanation(_answer(forecast), _contest(forecast), rolls)


def _answer(forecast: Forecast) -> str:
    """The first thing to say about one roll, or about a contest between two."""
    (part, odds), *others = forecast.rolls
    if forecast.contest:
        ((rival, rival_odds),) = others
        chance = _about(odds, rival_odds) + percent(forecast.contest.win)
        return f"The chance that {part.formula} beats {rival.formula} is {chance}"
    return "The odds of each roll" if others else _summary(part, odds)


def _summary(part: Part, odds: Odds) -> str:
    """Sum up one roll's odds in a sentence."""
    subject = part.formula if part.repeats == 1 else f"Each roll of {part.formula}"
    if odds.success is not None:
        return f"{subject} succeeds {_about(odds)}{percent(odds.success)} of the time"
    unit = " successes" if counts_successes(part.rule) else ""
    return f"{subject} averages {_about(odds)}{_number(odds.mean)}{unit}"


def _contest(forecast: Forecast) -> str | None:
    """Say how often one roll beats, ties and loses to the other. None with no contest."""
    if not (contest := forecast.contest):
        return None
    rule = "The higher total wins."
    if isinstance(forecast.rolls[0][0].rule, Cthulhu):
        rule = "The better level of success wins, and then the higher skill. Two failures tie."
    return f"{rule} It ties {percent(contest.tie)} of the time, and loses {percent(contest.lose)}."


def _spread(odds: Odds) -> str:
    """Say between which totals nine rolls in ten fall."""
    low, high = odds.middle(_USUAL)
    usual = f"are {low:,}" if low == high else f"fall from {low:,} to {high:,}"
    mean = "" if odds.success is None else f"The total averages {_number(odds.mean)}. "
    return f"{mean}At least 9 totals in 10 {usual} (standard deviation {_number(odds.sd)})."


def _chances(odds: Odds) -> list[tuple[str, str]]:
    """The chance of each outcome or, for a roll with none, of reaching each of some totals."""
    if odds.outcomes:
        return [(outcome.in_words, percent(p)) for outcome, p in odds.outcomes.items()]
    totals = list(odds.distribution)[1:]
    if len(totals) > _MOST_LISTED:
        low, high = odds.middle(0.98)
        step = round_step((high - low) / (_MOST_LISTED - 1))
        totals = list(range(low - low % step + step, high + 1, step))
    law = odds.law
    return [
        (f"{total:,} or more", percent(float(law.chances[law.totals >= total].sum())))
        for total in totals
    ]


def _method(odds: Odds) -> str:
    """Say whether the odds are exact or estimated, and by how much they may be off."""
    if odds.exact:
        return "These odds are exact."
    # The Dvoretzky-Kiefer-Wolfowitz bound at 95%, which covers every "or more" at once.
    margin = 100 * 1.36 / odds.simulated**0.5
    return (
        f"Estimated from {odds.simulated:,} simulated rolls, as I have no quick exact way. "
        f"A chance may be off by {margin:.1f} points."
    )


def _about(*odds: Odds) -> str:
    """Give the word "about" if any of these odds are estimated."""
    return "" if all(each.exact for each in odds) else "about "


def _number(value: float) -> str:
    """Write a number with at most two decimals."""
    return f"{round(value, 2) + 0.0:,.2f}".rstrip("0").rstrip(".")
