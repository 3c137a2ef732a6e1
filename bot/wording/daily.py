"""The daily line-up in words: each day's cheat, and the verdict on an accusation."""

from bot.daily.case import Case
from bot.daily.detective import SURE, Grounds, Review, guilt_by_look, likeliest
from bot.daily.week import Weekday
from bot.duel.house import Style
from bot.text import counted

CHEATS = {
    Weekday.MONDAY: "the Bungler",
    Weekday.TUESDAY: "the Show-off",
    Weekday.WEDNESDAY: "the Ghost",
    Weekday.THURSDAY: "the Hustler",
    Weekday.FRIDAY: "the Phantom",
    Weekday.SATURDAY: "the Professional",
    Weekday.SUNDAY: "the Mastermind",
}
"""What each day's cheat is called."""

TELLS = {
    Style.CLASSIC: (
        "only ever throws a double, a 5 on the left, or both dice 4 and up. "
        "Any other throw clears a suspect."
    ),
    Style.SUBTLE: "throws too many doubles and high totals, and seldom a weak throw.",
    Style.GHOST: "throws too many doubles, low ones above all, and seldom a weak throw.",
}
"""What gives each style of cheat away. It follows the cheat's name."""


def judgement(case: Case, review: Review) -> tuple[str, str]:
    """Say in a word or two whether the call was sound, lucky or unlucky, and then why."""
    assert case.accused
    name = case.accused.title()
    chance = _chance(review.guilt[case.accused])
    evidence = f"What you saw made {name} {chance} likely"
    match review.grounds, case.solved:
        case Grounds.BLIND, solved:
            return "Lucky" if solved else "A blind guess", "With no look, you had 1 chance in 4."
        case Grounds.SOUND, True:
            return "A sound call", f"{evidence}."
        case Grounds.SOUND, False:
            return "Unlucky", f"It was a sound call. {evidence}."
        case Grounds.HASTY, solved:
            why = f"Nobody looked guiltier, but what you saw made {name} only {chance} likely."
            return "A bit lucky" if solved else "Too hasty", why
    if not review.guilt[case.accused]:
        return "A missed clue", f"{name} threw something that {CHEATS[case.weekday]} never does."
    other = likeliest(review.guilt)
    why = f"{evidence}, and {other.title()} {_chance(review.guilt[other])}."
    return "Lucky" if case.solved else "Against the evidence", why


def par_story(case: Case, review: Review) -> str:
    """Tell how the ideal detective did on the same dice, beside the member."""
    par = review.par
    assert par.accused
    looks = counted(len(par.looks), "look")
    saved = len(par.looks) - len(case.looks)
    if not par.solved:
        story = f"Your dice fooled even an ideal detective, who accused {par.accused.title()}"
        return f"{story} after {looks}."
    story = f"An ideal detective needed {looks} on your dice."
    if max(guilt_by_look(par)[-1].values()) < SURE:
        story = f"An ideal detective ran out of looks at {len(par.looks)}, and guessed right."
    if not case.solved or saved < 0:
        return story
    if review.grounds is not Grounds.SOUND:
        return f"{story} You stopped sooner, on a gamble." if saved else story
    return f"{story} You beat that by {saved}!" if saved else f"{story} So did you!"


def _chance(chance: float) -> str:
    """Write a chance without rounding it to a certainty."""
    if chance > 0.99:
        return "100%" if chance == 1 else "over 99%"
    return "under 1%" if chance < 0.01 else f"{chance:.0%}"
