"""The duel in words: its dealers, a round's result, a scouting report and a detective's call."""

from bot.audit.scouting import Scouting
from bot.duel.house import Dealer
from bot.duel.mystery import Call
from bot.duel.rules import WonBy
from bot.text import counted, listed

DEALER_NAMES = {Dealer.FIRST: "Magpie", Dealer.SECOND: "Moth", Dealer.THIRD: "Heron"}
DEALER_CHARACTERS = {
    Dealer.FIRST: "A show-off, and easily rattled.",
    Dealer.SECOND: "Quiet, and hard to pin down.",
    Dealer.THIRD: "Patient, and knows your habits.",
}
"""The same whatever the settings are, so that they give nothing away."""

WINNING_ROLLS = {
    WonBy.DOUBLE: "a double",
    WonBy.HIGHER_DOUBLE: "the higher double",
    WonBy.TOTAL: "the higher total",
    WonBy.HIGH_DIE: "the higher die",
}
HOW_TO_WIN = "A double wins, then the higher total, then the higher die."

_SOUND = 0.65
"""A call is sound if the dice made it this likely, and rash if they made its opposite so."""


def scouting_report(dealer: Dealer, scouting: Scouting) -> str:
    """Say which of a dealer's rolls to challenge, and what that rests on."""
    return (
        f"Against {DEALER_NAMES[dealer]}, challenge {listed(scouting.tells)}. That is "
        f"{scouting.seen / scouting.rolls:.0%} of this dealer's {counted(scouting.rolls, 'roll')} "
        f"on this server, where fair dice give {scouting.fair_share:.0%}, so most must be altered."
    )


def call_name(call: Call) -> str:
    return "Cheating" if call.cheating else "Honest"


def call_review(call: Call, suspicion: float, *, cheated: bool) -> str:
    """Judge a call by the dice seen when it was made, since skill is not the same as luck."""
    backing = suspicion if call.cheating else 1 - suspicion
    right = call.cheating == cheated
    if backing >= _SOUND:
        remark = "Fine detective work" if right else "Sound reasoning, cruel dice"
    elif backing > 1 - _SOUND:
        remark = "A coin flip, and it came off" if right else "A coin flip, and it lost"
    else:
        remark = "Against the evidence, and right" if right else "The clues said otherwise"
    # Dice never make a call certain, so the figure is never rounded to that.
    chance = min(max(backing, 0.01), 0.99)
    return f"{remark}: the dice so far made that call {chance:.0%} likely."
