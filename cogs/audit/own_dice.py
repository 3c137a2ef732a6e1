"""A member's own dice: /mydice, the card of one die's whole record, and its pad of faces."""

from itertools import islice

import discord
from discord import ButtonStyle, app_commands, ui

from bot.client import ANYWHERE, CheatDice
from bot.errors import Refusal
from bot.services.audits import Audits, KeptAudit
from bot.services.own_dice import MAX_OWN_DICE, OwnDice
from bot.services.service import Actor
from bot.store.own_dice import OwnDie
from bot.tabletop.saved import name_key
from bot.text import counted, quoted, shortened
from bot.wording.audit import outcome_labels
from bot.workers.rations import CHARTS, DICE
from cogs.audit.views import audit_card
from cogs.common.cards import MENU_SIZE, Accent, button, card, row, uploads
from cogs.common.markdown import lines, literal, sentence, small
from cogs.common.presses import Action, on_press
from cogs.common.replies import (
    DiceCog,
    Interaction,
    actor_of,
    answered,
    deferred,
    follow_up,
    reply,
    update,
)

DieName = app_commands.Range[str, 1, 32]

_MOST_ON_A_PAD = 20
_ACROSS = 4
"""How many buttons of two digits fit across a small phone."""
_EVERY_ROLL = "Record every roll, and not only the bad ones, or a fair die will look cursed."


async def suggest_dice(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    dice = await interaction.client.service(OwnDice).all(interaction.user.id)
    names = [die.sample.name for die in dice if name_key(typed) in name_key(die.sample.name)]
    offered = dict.fromkeys(filter(None, [typed.strip()[:32], *names]))  # Enter picks the first
    return [app_commands.Choice(name=name, value=name) for name in islice(offered, MENU_SIZE)]


async def record_card(
    bot: CheatDice, actor: Actor, die: OwnDie, how_read: str | None = None
) -> tuple[ui.LayoutView, list[discord.File]]:
    """Draw the verdict on all of a die's rolls. With `how_read`, its last batch is just added."""
    audits = bot.service(Audits)
    added = None
    buttons = []
    if how_read:
        *earlier, (batch, counts) = ((k, e.counts) for k, e in die.batches.items() if not e.tapped)
        total = sum(die.sample.counts)
        added = f"Added {counted(sum(counts), 'roll')}, which makes {total:,}."
        if earlier and list(earlier[-1][1]) == list(counts) and sum(counts) > 1:
            added += " ⚠️ **That is just what you added last time.** If it is a repeat, undo it."
        added = lines(added, small(sentence(shortened(how_read, 400))))
        buttons = [button("Undo", Action.UNDO_BATCH.id(die.id, batch))]
    kept = await audits.keep(actor, actor.member, KeptAudit(die.sample))
    report = await audits.report(die.sample)
    view = audit_card(
        report,
        f"{literal(die.sample.name)} · {literal(die.rolled)}",
        Action.KEPT_WORKING.id(kept),
        how_read=added,
        buttons=buttons,
    )
    return view, uploads(report.chart)


async def show_die(interaction: Interaction, actor: Actor, die: OwnDie) -> None:
    """Fill in a deferred private answer with a die's verdict, and add its pad if it has one."""
    has_pad = len(die.sample.counts) <= _MOST_ON_A_PAD
    if has_pad and not any(die.sample.counts):
        await reply(interaction, _pad(die))
        return
    await reply(interaction, *await record_card(interaction.client, actor, die))
    if has_pad:
        await follow_up(interaction, _pad(die), private=True)


class OwnDiceCog(DiceCog):
    mydice = app_commands.Group(name="mydice", description="Your physical dice.", extras=ANYWHERE)

    def __init__(self, bot: CheatDice) -> None:
        super().__init__(bot)
        self.dice = bot.service(OwnDice)

    @mydice.command(name="list", extras=ANYWHERE)
    @answered
    async def list_dice(self, interaction: Interaction) -> None:
        """List the dice that you keep a record of."""
        dice = await self.dice.all(interaction.user.id)
        entries = (
            f"{literal(die.sample.name)}: {literal(die.rolled)}, {_rolls(die)}" for die in dice
        )
        how = "`/checkdie` with a `name` starts a die's record, adds to it, or shows it."
        view = card(lines(f"### Your dice: {len(dice)} of {MAX_OWN_DICE}", *entries), small(how))
        await reply(interaction, view, private=True)

    @mydice.command(extras=ANYWHERE)
    @app_commands.describe(name="The die whose record to delete")
    @app_commands.autocomplete(name=suggest_dice)
    @answered
    async def forget(self, interaction: Interaction, name: DieName) -> None:
        """Delete the record of one of your dice, after asking."""
        if (die := await self.dice.find(interaction.user.id, name)) is None:
            raise Refusal(f"You have no die called {quoted(name)}. See /mydice list.")
        question = f"Forget **{literal(die.sample.name)}** and its {_rolls(die)}?"
        yes = button("Yes, forget it", Action.FORGET_DIE.id(die.id), ButtonStyle.danger)
        view = card(question, row(yes, button("Cancel", Action.CANCEL.id())), accent=Accent.BAD)
        await reply(interaction, view, private=True)

    @on_press(Action.FORGET_DIE)
    async def confirm_forget(self, interaction: Interaction, die: int) -> None:
        name = literal((await self.dice.forget(interaction.user.id, die)).sample.name)
        await update(interaction, card(f"**{name}** is forgotten.", accent=Accent.QUIET))

    @on_press(Action.TAP_FACE)
    async def tap(self, interaction: Interaction, die: int, place: int, latest: int) -> None:
        """Count a roll.

        `latest` is the last batch that the pad showed. A tap that went unanswered leaves the pad
        as it was, so repeating it makes the same request, and counts once.
        """
        actor = actor_of(interaction)
        pad = interaction.message and interaction.message.id
        self.bot.rations.check(actor.member, DICE, actor.now)
        self.bot.rations.charge(actor.member, DICE, actor.now)
        request = f"tap {pad} {latest} {place}"
        await self._redraw(interaction, await self.dice.tap(actor.member, die, place, request))

    @on_press(Action.UNDO_TAP)
    async def undo_tap(self, interaction: Interaction, die: int, batch: int) -> None:
        await self._redraw(interaction, await self.dice.undo(interaction.user.id, die, batch))

    async def _redraw(self, interaction: Interaction, die: OwnDie) -> None:
        """Draw a die's pad from what is stored, since quick taps can be answered out of order."""
        await update(interaction, _pad(die))
        while (stored := await self.dice.find(interaction.user.id, die.id)) and stored != die:
            await reply(interaction, _pad(die := stored))

    @on_press(Action.UNDO_BATCH)
    async def undo_batch(self, interaction: Interaction, die: int, batch: int) -> None:
        """Take an addition back out of a die's record."""
        left = await self.dice.undo(interaction.user.id, die, batch)
        text = f"Undone. **{literal(left.sample.name)}** is back to {_rolls(left)}."
        await update(interaction, card(text, accent=Accent.QUIET))

    @on_press(Action.DIE_VERDICT)
    async def verdict(self, interaction: Interaction, die: int) -> None:
        """Audit a member's own die, from its pad."""
        async with deferred(interaction, CHARTS, private=True) as actor:
            found = await self.dice.own(actor.member, die)
            await reply(interaction, *await record_card(self.bot, actor, found))


def _rolls(die: OwnDie) -> str:
    """Say how many rolls a die's record has."""
    return counted(sum(die.sample.counts), "roll")


def _pad(die: OwnDie) -> ui.LayoutView:
    """Draw the buttons for tapping in rolls, at a fixed height so that they do not move."""
    sample, labels = die.sample, outcome_labels(die.sample)
    newest = max(die.batches, default=0)
    faces = [button(label, Action.TAP_FACE.id(die.id, n, newest)) for n, label in enumerate(labels)]
    taps = {key: labels[each.counts.index(1)] for key, each in die.batches.items() if each.tapped}
    latest = " ".join(list(taps.values())[-5:]) or "none yet"
    return card(
        lines(
            f"### {literal(sample.name)} · {_rolls(die)}",
            "Tap each face as you roll it.",
            small(f"Latest: {latest}"),
        ),
        *(row(*faces[start : start + _ACROSS]) for start in range(0, len(faces), _ACROSS)),
        row(
            button("Verdict", Action.DIE_VERDICT.id(die.id), ButtonStyle.primary),
            button("Undo", Action.UNDO_TAP.id(die.id, max(taps, default=0)), disabled=not taps),
        ),
        small(_EVERY_ROLL),
    )
