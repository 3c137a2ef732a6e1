"""Draws the reveal of a closed table."""

from discord import ButtonStyle, ui

from bot.duel.match import Challenge
from bot.duel.rules import MAX_SEATS
from bot.duel.table import HOUSE_SEAT, Table
from bot.services.duel_proofs import ProofFile, TableReveal
from bot.store.duel import LoggedPair
from bot.text import counted, listed
from bot.wording.duel import call_review
from cogs.common.cards import Accent, CardPart, button, card, chart, divider, download, row
from cogs.common.markdown import altered_dice, lines, seal_name, small
from cogs.duel.game import DuelAction
from cogs.duel.rounds import (
    call_result,
    calls_left_out,
    colour_of,
    mystery_answer,
    seat_name,
)

_CHALLENGES_A_PAGE = 12


def reveal_view(reveal: TableReveal) -> ui.LayoutView:
    table = reveal.table
    return card(
        _calls(reveal) if table.mystery else None,
        chart("How likely cheating looked after each round, with the calls")
        if reveal.chart
        else None,
        _altered(reveal),
        _more(table, len(reveal.first_altered), reveal.altered),
        *_challenges(table, reveal.challenges, 0),
        divider(),
        *_proof(table, reveal.proof),
        row(button("Reveal the table before", DuelAction.REVEAL_TABLE.id(table.previous)))
        if table.previous
        else None,
        accent=Accent.BAD if reveal.altered else Accent.GOOD,
    )


def altered_view(
    table: Table, skipped: int, altered: int, rolls: list[LoggedPair]
) -> ui.LayoutView:
    title = f"### Altered rolls {skipped + 1:,} to {skipped + len(rolls):,} of {altered:,}"
    listing = lines(title, *(_change(table, roll) for roll in rolls))
    return card(listing, _more(table, skipped + len(rolls), altered), accent=Accent.BAD)


def _more(table: Table, listed: int, altered: int) -> CardPart:
    """Make the button for the altered rolls that are not yet listed, if there are any."""
    more = button(f"{altered - listed:,} more", DuelAction.MORE_ALTERED.id(table.id, listed))
    return row(more) if altered > listed else None


def challenges_view(table: Table, challenges: list[Challenge], skipped: int) -> ui.LayoutView:
    return card(*_challenges(table, challenges, skipped))


def _challenges(table: Table, challenges: list[Challenge], skipped: int) -> list[CardPart]:
    """List a page of the table's challenges, with a button for the next."""
    if not challenges:
        return []
    caught = sum(each.caught for each in challenges)
    end = skipped + _CHALLENGES_A_PAGE
    title = f"### {caught:,} of {counted(len(challenges), 'challenge')} caught the house"
    rows = (
        f"Round {each.round}, {seat_name(table.seat(each.seat))}: "
        + (
            f"caught {each.fair} shown as {each.shown}"
            if each.caught
            else f"{each.shown} was honest"
        )
        for each in challenges[skipped:end]
    )
    more = button(
        counted(len(challenges) - end, "more challenge"),
        DuelAction.MORE_CHALLENGES.id(table.id, end),
    )
    return [lines(title, *rows), row(more) if len(challenges) > end else None]


def part_view(table: Table, proof: ProofFile) -> ui.LayoutView:
    return card(*_proof(table, proof))


def _proof(table: Table, proof: ProofFile) -> list[CardPart]:
    """Draw a proof's file, how to check it, and a button for any next part."""
    played = table.round - 1
    whole = (proof.first, proof.last) == (1, played)
    span = f"rounds {proof.first:,} to {proof.last:,} of {played:,}"
    more = DuelAction.NEXT_PART.id(table.id, proof.last + 1, proof.checksum)
    return [
        None if whole else f"The proof comes in parts. This one has {span}.",
        download(proof.file.name),
        small(
            "This proof shows that every fair roll was fixed before play began. `cheatdice verify` "
            f"checks it, and must show the checksum {proof.checksum} and this seal.",
            seal_name(table.seal.fingerprint),
        ),
        row(button("Next part", more, ButtonStyle.primary)) if proof.last < played else None,
    ]


def _calls(reveal: TableReveal) -> str:
    """List the calls under the numbers that the chart gives them."""
    table, story = reveal.table, []
    cheated = table.seal.mystery_cheats()
    for number, (seat, call) in enumerate(table.calls[:MAX_SEATS], 1):
        review = call_review(call, reveal.suspicion[call.rounds_shown], cheated=cheated)
        story += [f"`{number}` {call_result(table, seat, call)}", small(review)]
    return lines(mystery_answer(table), *story, calls_left_out(table))


def _altered(reveal: TableReveal) -> str:
    """Say how many of a table's rolls were altered, and list the first."""
    table = reveal.table
    rounds = counted(reveal.table.round - 1, "round")
    if not reveal.altered:
        had_no_need = table.mystery and table.seal.mystery_cheats()
        return lines(
            f"### No roll was altered in {rounds}",
            "The table was rigged, but a cheat leaves most rolls alone." if had_no_need else None,
        )
    names = ("the house" if r.seat == HOUSE_SEAT else "AlphaDice" for r in reveal.first_altered)
    return lines(
        f"### {counted(reveal.altered, 'roll')} altered in {rounds}",
        small(f"What {listed(dict.fromkeys(names))} really rolled, and what was shown"),
        *(_change(table, roll) for roll in reveal.first_altered),
    )


def _change(table: Table, roll: LoggedPair) -> str:
    """Write one altered roll: its dice before and after, and its round."""
    whose = "" if roll.seat == HOUSE_SEAT else f", {seat_name(table.seat(roll.seat))}"
    return f"{altered_dice(roll.fair, roll.shown, colour_of(roll.seat))}  round {roll.round}{whose}"
