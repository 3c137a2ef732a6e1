"""Tabletop rolls in words: a roll's headline, dice and subtotals, and an evening's luck."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from bot.tabletop.expression import Expression, Rule, counts_successes
from bot.tabletop.luck import PlayerLuck, Recap
from bot.tabletop.results import Die, GroupEntry, Marking, Piece, Result, Tag
from bot.tabletop.systems.system import System
from bot.text import counted
from bot.wording.numbers import percent


class Markup:
    """How the parts of a roll are written. This one is plain text."""

    def natural(self, text: str) -> str:
        """Mark up a d20 that shows 1 or 20."""
        return text

    def total(self, text: str) -> str:
        return text

    def tag(self, text: str) -> str:
        """Escape a member's own words."""
        return text


PLAIN = Markup()


def outcome_of(rule: Rule, result: Result) -> str | None:
    """A roll's outcome in its game's own words, or None if it only has a total."""
    if isinstance(rule, System) and result.outcome:
        return rule.outcome_in_words(result.total, result.outcome)
    return result.outcome.in_words if result.outcome else None


def headline(rule: Rule, result: Result) -> str:
    """Write a result in short: `17`, `3 successes` or `17 · Success`."""
    if isinstance(rule, System) and result.outcome:
        return rule.headline(result.total, result.outcome)
    if result.outcome:
        return f"{result.total} · {result.outcome.in_words}"
    if counts_successes(rule):
        return counted(result.total, "success", "successes")
    return str(result.total)


def how_many_succeeded(results: Sequence[Result]) -> str | None:
    """`5 of 8 succeeded`, or None unless these are several checks."""
    if len(results) < 2 or any(result.outcome is None for result in results):
        return None
    return f"{sum(bool(result.success) for result in results)} of {len(results)} succeeded"


def sentence_with(expression: Expression, results: Sequence[Result], style: Markup = PLAIN) -> str:
    """Write a sentence with each `[[ ]]` replaced by what it rolled."""
    rolls = zip(expression.each_roll, results, strict=True)
    headlines = (style.total(headline(part.rule, result)) for part, result in rolls)
    return "".join(
        style.tag(piece) if isinstance(piece, str) else ", ".join(islice(headlines, piece))
        for piece in expression.sentence
    )


def subtotals(result: Result, style: Markup = PLAIN) -> str | None:
    """Write each tag's share, as in `cold 7 · piercing 9`. None if there is only one."""
    shares = [f"{style.tag(tag)} {share}" for tag, share in result.subtotals.items()]
    if shares and (rest := result.total - sum(result.subtotals.values())):
        shares.append(f"other {rest}")
    return " · ".join(shares) if len(shares) > 1 else None


def format_roll(result: Result, most: int = 100, style: Markup = PLAIN) -> str:
    """Write a roll out die by die, such as `[3, ~~1~~, 5, 2] + 2`, with dropped dice struck out.

    At most `most` dice of each handful are written, and kept dice have first claim.
    """
    return _pieces(result.pieces, most, style, struck=False)


def _pieces(pieces: Iterable[Piece], most: int, style: Markup, *, struck: bool) -> str:
    """Write these pieces of a result one after another."""
    return "".join(_piece(piece, most, style, struck=struck) for piece in pieces)


def _piece(piece: Piece, most: int, style: Markup, *, struck: bool) -> str:
    """Write one piece of a result: text, a tag, a group's roll or a handful of dice."""
    if isinstance(piece, str):
        return piece
    if isinstance(piece, Tag):
        return f" {style.tag(piece.text)}"
    if isinstance(piece, GroupEntry):
        text = _pieces(piece.pieces, most, style, struck=struck or not piece.kept)
        text += _marks(piece)
        return text if piece.kept or struck else f"~~{text}~~"
    dice = list(_dice(piece))
    kept_first = sorted(range(len(dice)), key=lambda place: not dice[place][0].kept)
    chosen = (dice[place] for place in sorted(kept_first[:most]))
    shown = [text if struck else _styled(die, text, style) for die, text in chosen]
    if len(dice) > most:
        shown.append(f"… {len(dice) - most:,} more")
    return f"[{', '.join(shown)}]"


def _styled(die: Die, text: str, style: Markup) -> str:
    """Strike out a dropped die, and mark a natural 1 or 20."""
    if not die.kept:
        return f"~~{text}~~"
    if die.sides == 20 and die.face in (1, 20):
        return f"{style.natural(text)} {'💀' if die.face == 1 else '✨'}"
    return text


def _dice(dice: tuple[Die, ...]) -> Iterator[tuple[Die, str]]:
    """Each die and its text. Dice that were compounded are written as part of their first."""
    extras = (die for die in dice if die.compounded)
    for die in dice:
        if die.compounded:
            continue
        chain = [die, *islice(extras, die.absorbed)]
        text = "+".join(_face(each) + ("!" if each.exploded else "") for each in chain)
        if die.value != die.shows:
            text += f"→{die.value}"
        yield die, text + _marks(die)


def _face(die: Die) -> str:
    """Write what is printed on a die's face."""
    if die.marking is Marking.FUDGE:
        return "−0+"[die.face - 1]
    return f"{die.shows:02}" if die.marking is Marking.TENS else str(die.shows)


def _marks(marked: Die | GroupEntry) -> str:
    """Write ✓ for a success and ✗ for a failure."""
    return ("✓" if marked.success else "") + ("✗" if marked.failure else "")


def percentile(luck: PlayerLuck) -> str:
    """Write a player's luck, such as `83%`. It is never rounded to 0% or 100%."""
    points = 100 * luck.percentile
    if not 0.1 <= points <= 99.9:
        return "under 0.1%" if points < 50 else "over 99.9%"
    return f"{points:.0f}%" if 5 <= points <= 95 else f"{points:.1f}%"


def figures(luck: PlayerLuck, sides: int) -> tuple[str, str]:
    """Write a player's number of dice and average, and their highest and lowest faces."""
    return (
        f"{counted(luck.dice, f'd{sides}')}, average {luck.average:.1f}",
        f"{counted(luck.highest, f'natural {sides}')} and {counted(luck.ones, 'natural 1')}",
    )


def perspective(recap: Recap) -> str:
    """Say how often fair dice leave someone as unlucky as the last player."""
    chance = recap.chance_of_worst
    often = f"{100 * chance:.0f}%" if 0.01 <= chance <= 0.99 else percent(max(chance, 1e-9))
    if len(recap.players) == 1:
        return f"Fair dice do this badly or worse on {often} of evenings."
    return (
        f"Someone is always unluckiest. With {len(recap.players)} players, fair dice leave "
        f"somebody at least this unlucky on {often} of evenings."
    )
