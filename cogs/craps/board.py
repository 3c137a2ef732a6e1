"""Draws a craps hand's board."""

from discord import ButtonStyle, SelectOption, ui

from bot.craps.control import NAMED
from bot.craps.hand import Hand, Throw
from bot.craps.odds import best_play
from bot.craps.rules import COME_OUT, Event
from bot.store.craps import CrapsEntry
from bot.text import counted
from bot.wording.craps import WHAT_A_HAND_IS, WHAT_A_SET_IS, control_note, effect, grip, next_step
from cogs.common.cards import Accent, Item, button, card, divider, row
from cogs.common.game import history_line
from cogs.common.markdown import dice_faces, lines, small
from cogs.craps.game import CrapsAction

BEST_PLAY = "best"

_THROWS_SHOWN = 10


def hand_view(hand: Hand) -> ui.LayoutView:
    if hand.closed:
        return _closed(hand)
    goal = "first throw of a bet" if hand.point == COME_OUT else f"the point is {hand.point}"
    place = hand.id, len(hand.throws)
    return card(
        lines(
            f"### 🎲 Craps · {goal}",
            _throws(hand) + "\n" if hand.throws else None,
            next_step(hand),
            small(WHAT_A_HAND_IS),
        ),
        divider(),
        _score(hand),
        row(
            button("Throw", CrapsAction.THROW.id(*place), ButtonStyle.primary),
            button("Finish the hand", CrapsAction.FINISH_HAND.id(*place)),
        ),
        _sets(hand),
        lines(small(WHAT_A_SET_IS), _small_print(hand)),
        accent=Accent.GOOD,
    )


def _closed(hand: Hand) -> ui.LayoutView:
    """Draw the board of a hand that is over."""
    return card(
        lines("### 🎲 Craps · hand over", _throws(hand), _timeout(hand)),
        divider(),
        _score(hand),
        row(button("Play again", CrapsAction.NEXT_HAND.id(hand.id), ButtonStyle.success)),
        _small_print(hand),
        accent=Accent.QUIET,
    )


def _throws(hand: Hand) -> str:
    """List a hand's latest throws."""
    earlier = len(hand.throws) - _THROWS_SHOWN
    return lines(
        small(f"…after {counted(earlier, 'earlier throw')}") if earlier > 0 else None,
        *map(_throw, hand.throws[-_THROWS_SHOWN:]),
    )


def _throw(throw: Throw) -> str:
    """Write one throw: its dice, its total, and what it did to the bet."""
    total = throw.dice.total if throw.event is Event.NOTHING else f"**{throw.dice.total}**"
    mark = (" ✅" if throw.event.wins else "") + (" ❌" if throw.event.loses else "")
    return f"{dice_faces(throw.dice)}  {total} {effect(throw)}{mark}"


def _timeout(hand: Hand) -> str | None:
    """Say that the bot finished the hand, if time ran out."""
    if hand.timed_out is None:
        return None
    if not hand.throws:
        return "⏰ Time ran out before the first throw."
    rest = counted(len(hand.throws) - hand.timed_out, "throw")
    return f"\n⏰ Time ran out, so I finished the hand with {rest}."


def _score(hand: Hand) -> str:
    """Write the shooter's line: throws so far, and bets won and lost."""
    won = sum(throw.event.wins for throw in hand.throws)
    lost = sum(throw.event.loses for throw in hand.throws)
    throws = counted(len(hand.throws), "throw")
    parts = [throws, f"{counted(won, 'bet')} won", f"{lost} lost"]
    return f"<@{hand.shooter}>: " + ", ".join(p.replace(" ", "\N{NO-BREAK SPACE}") for p in parts)


def _sets(hand: Hand) -> Item:
    """Make the menu of dice sets."""
    play = best_play(hand.control.model)
    best = f"Best set for each throw (now {play.set_for(hand.point)})"
    options = [SelectOption(label=best, value=BEST_PLAY, default=hand.chosen is None)]
    options += [
        SelectOption(
            label=f"Set: {each}",
            value=each.digits,
            description=grip(each),
            default=each == hand.chosen,
        )
        for each in dict.fromkeys((*NAMED.values(), play.come_out, hand.chosen or play.come_out))
    ]
    return row(ui.Select(custom_id=CrapsAction.CHOOSE_SET.id(hand.id), options=options))


def _small_print(hand: Hand) -> str:
    """Say what is known of the shooter's control."""
    return small(f"{control_note(hand)} `/craps audit` tests it.")


@history_line.register
def _history_line(entry: CrapsEntry) -> str:
    throw = entry.throw
    line = f"{dice_faces(throw.dice)}  craps, {throw.dice_set}"
    return f"{line}, auto-rolled" if entry.automatic else line
