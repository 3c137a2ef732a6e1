"""Draws tabletop rolls: their cards, and their lines in /history."""

import re
from collections.abc import Iterator

from discord import ButtonStyle, ui

from bot.services.attachments import Attachment
from bot.services.tabletop import TabletopRoll, aside_if_long
from bot.store.tabletop import LoggedRoll, TabletopEntry
from bot.tabletop.expression import Expression, Part
from bot.tabletop.results import Result
from bot.text import shortened
from bot.wording.notation import reading
from bot.wording.tabletop import (
    Markup,
    format_roll,
    headline,
    how_many_succeeded,
    sentence_with,
    subtotals,
)
from cogs.common.cards import Accent, Item, button, card, download, row
from cogs.common.game import history_line
from cogs.common.markdown import (
    MOST_PIECES,
    formatted_pieces,
    length,
    lines,
    literal,
    player_name,
    seal_name,
    small,
)
from cogs.tabletop.game import TabletopAction

ROOM = 3_400
"""UTF-16 units for a roll, which leaves enough of Discord's 4,000 for the rest of its card."""
PIECES = MOST_PIECES - 10
"""The same, for its formatted pieces."""

_DICE_SHOWN = (100, 30, 10, 3, 1, 0)


class _Markdown(Markup):
    def natural(self, text: str) -> str:
        return f"**{text}**"

    def total(self, text: str) -> str:
        return f"**{text}**"

    def tag(self, text: str) -> str:
        return literal(text)


def notation(text: str) -> str:
    """Write a roll as code, unless its labels or tags hold marks that code cannot contain."""
    return literal(text) if re.search(r"[`@]|<die:", text) else f"`{text}`"


def roll_text(expression: Expression, results: list[Result], label: str | None) -> str:
    """Write a whole roll. Long handfuls give way first, then all the dice; totals never do."""
    for most in (*_DICE_SHOWN, None):
        text = lines(*_roll_lines(expression, results, label, most))
        if length(text) <= ROOM and formatted_pieces(text) <= PIECES:
            return text
    rolls = zip(expression.each_roll, results, strict=True)
    return "🎲 " + ", ".join(f"**{headline(part.rule, result)}**" for part, result in rolls)


def _roll_lines(
    expression: Expression, results: list[Result], label: str | None, most: int | None
) -> Iterator[str | None]:
    left, style = iter(results), _Markdown()
    if label and (len(expression.parts) > 1 or expression.sentence):
        yield f"**{literal(label)}**"
        label = None
    if expression.sentence:
        yield f"🎲 {sentence_with(expression, results, style)}"
    for part in expression.parts:
        rolled = [next(left) for _ in range(part.repeats)]
        if expression.sentence:
            dice = ("" if most is None else format_roll(each, most, style) for each in rolled)
            yield small(" ".join([_about(part, None), *dice]), how_many_succeeded(rolled))
        elif part.repeats == 1:
            yield f"{'##' if len(results) == 1 else '###'} 🎲 {headline(part.rule, rolled[0])}"
            yield _about(part, label)
            yield None if most is None else format_roll(rolled[0], most, style)
            yield subtotals(rolled[0], style)
        else:
            yield f"🎲 {_about(part, label)}"
            yield how_many_succeeded(rolled)
            yield from (_one_line(part, result, most) for result in rolled)
        yield small(literal(reading(part) or ""))


def _about(part: Part, label: str | None) -> str:
    """Write a roll's formula and its labels on one line."""
    labels = dict.fromkeys(filter(None, (label, part.label)))
    return " · ".join([notation(part.formula), *map(literal, labels)])


def _one_line(part: Part, result: Result, most: int | None) -> str:
    line = f"**{headline(part.rule, result)}**"
    if most is None:
        return line
    shares = subtotals(result, _Markdown())
    return f"{line}  ←  {format_roll(result, most, _Markdown())}" + (
        f" ({shares})" if shares else ""
    )


async def roll_view(roll: TabletopRoll, *, named: bool = False) -> ui.LayoutView:
    """Show a roll. Discord names whoever ran a command, but not whoever pressed a button."""
    logged = roll.logged
    who = f"Rolled by {player_name(logged.player)}. " if named else ""
    state = f"Only {_audience(logged, 'you')} can see this." if logged.hiding else "Honest dice."
    renewal = roll.next_fingerprint and (
        "That filled this seal: /verify has its proof. "
        f"Your next rolls come from: {seal_name(roll.next_fingerprint)}"
    )
    if logged.hiding and named:
        state = f"Hidden from all but {_audience(logged, player_name(logged.player))}."
    footer = small(who + state, seal_name(logged.seal.fingerprint), renewal)
    return card(await _body(roll), footer, _buttons(logged), accent=_accent(roll))


def hidden_view(logged: LoggedRoll) -> ui.LayoutView:
    """Tell the channel that a roll was made, and nothing about it."""
    roller = player_name(logged.player)
    return card(
        lines(
            f"### 🙈 {roller} made a hidden roll",
            f"Only {_audience(logged, roller)} can peek at it or reveal it.",
        ),
        small("It is sealed, so it cannot change.", seal_name(logged.seal.fingerprint)),
        row(
            button("Peek", TabletopAction.PEEK.id(logged.run)),
            button("Reveal", TabletopAction.REVEAL_HIDDEN.id(logged.run), ButtonStyle.primary),
        ),
        accent=Accent.MYSTERY,
    )


async def revealed_view(roll: TabletopRoll, proof: Attachment) -> ui.LayoutView:
    return card(
        await _body(roll),
        download(proof.name),
        small(
            f"A hidden roll by {player_name(roll.logged.player)}, now revealed. "
            "`cheatdice verify` shows from this file that it did not change.",
            seal_name(roll.logged.seal.fingerprint),
        ),
        _buttons(roll.logged),
        accent=_accent(roll),
    )


async def _body(roll: TabletopRoll) -> str:
    """Write a roll's text, in a thread if it is long."""
    expression, label = roll.expression, roll.logged.label
    return await aside_if_long(expression, lambda: roll_text(expression, roll.results, label))


def _audience(logged: LoggedRoll, roller: str) -> str:
    """Name who may see a hidden roll: its roller, and any recipient."""
    recipient = logged.hiding and logged.hiding.recipient
    return f"{roller} and {player_name(recipient)}" if recipient else roller


def _buttons(logged: LoggedRoll) -> Item:
    return row(
        button("Roll again", TabletopAction.ROLL_AGAIN.id(logged.run, logged.number)),
        button("Odds", TabletopAction.ODDS.id(logged.run, logged.number)),
    )


def _accent(roll: TabletopRoll) -> Accent:
    """Pick a card's colour: green if every check succeeded, and red if all failed."""
    successes = {result.success for result in roll.results}
    if successes in ({True}, {False}):
        return Accent.GOOD if True in successes else Accent.BAD
    return Accent.PLAIN


@history_line.register
def _history_line(entry: TabletopEntry) -> str:
    totals = shortened(", ".join(map(str, entry.totals)), 40)
    text = f"🎲 **{totals}**  {notation(shortened(entry.expression, 40))}"
    if entry.label and not entry.expression.endswith(f" {entry.label}"):
        text += f" {literal(shortened(entry.label, 40))}"
    return text + (" (hidden)" if entry.hidden else (" (private)" if entry.private else ""))
