"""/verify."""

from discord import ButtonStyle, app_commands

from bot.client import ANYWHERE
from bot.dice.proof import PartStart
from bot.services.tabletop_proofs import RunReveal, TabletopProofs
from bot.text import counted
from bot.workers.rations import CHARTS
from cogs.common.cards import Accent, button, card, download, row, uploads
from cogs.common.markdown import lines, seal_name, small
from cogs.common.presses import on_press
from cogs.common.replies import DiceCog, Interaction, answered, deferred, reply, upload_limit
from cogs.tabletop.game import TabletopAction

_HIDDEN = "A hidden roll has a seal of its own, which Reveal proves."


class TabletopProofCog(DiceCog):
    @app_commands.command(extras=ANYWHERE)
    @answered
    async def verify(self, interaction: Interaction) -> None:
        """Reveal the seal on your tabletop rolls, and start a new one."""
        proofs = self.bot.service(TabletopProofs)
        async with deferred(interaction, CHARTS, private=True) as actor:
            fingerprint = await proofs.renew_seal(actor)
            reveal = await proofs.reveal_run(actor, upload_limit(interaction))
            await _send(interaction, reveal, f"Your next rolls come from: {seal_name(fingerprint)}")

    @on_press(TabletopAction.EARLIER_PROOF)
    async def earlier_proof(self, interaction: Interaction, before: int) -> None:
        """Privately send the proof of the member's run before this one."""
        proofs = self.bot.service(TabletopProofs)
        async with deferred(interaction, CHARTS, private=True) as actor:
            reveal = await proofs.reveal_run(actor, upload_limit(interaction), before)
            await _send(interaction, reveal)

    @on_press(TabletopAction.MORE_PARTS)
    async def more_parts(
        self, interaction: Interaction, run: int, first: int, follows: str
    ) -> None:
        """Privately send the next parts of a proof that is too large for one message."""
        proofs = self.bot.service(TabletopProofs)
        limit = upload_limit(interaction)
        async with deferred(interaction, CHARTS, private=True) as actor:
            await _send(
                interaction, await proofs.more_parts(actor, limit, run, PartStart(first, follows))
            )


async def _send(interaction: Interaction, reveal: RunReveal | None, after: str = "") -> None:
    """Reply with a run's proof, or say that there is none. `after` is added in small print."""
    if reveal is None:
        nothing = card("You have no tabletop rolls to prove yet.", small(_HIDDEN, after))
        await reply(interaction, nothing)
        return
    run, proof = reveal.run, reveal.proof
    title, which = f"Proof of {counted(run.rolls, 'roll')}", "It"
    if proof.in_parts:
        title = f"Proof of rolls {proof.first:,} to {proof.last:,} of {run.rolls:,}, in parts"
        which = "Each part is checked on its own. The last one here"
    buttons = []
    if proof.last < run.rolls:
        more = TabletopAction.MORE_PARTS.id(run.id, proof.last + 1, proof.checksum)
        buttons.append(button("More parts", more, ButtonStyle.primary))
    if reveal.has_earlier:
        buttons.append(button("Earlier proof", TabletopAction.EARLIER_PROOF.id(run.id)))
    view = card(
        lines(
            f"### 🔓 {title}",
            "This seal fixed every die before you rolled it. Check that with `cheatdice verify`.",
        ),
        *(download(file.name) for file in proof.files),
        small(
            f"{which} must show checksum {proof.checksum}, and a fingerprint that starts like the "
            f"one under your rolls. {seal_name(run.seal.fingerprint)}",
            f"It holds the dice of your private rolls too. {_HIDDEN}",
            after,
        ),
        row(*buttons) if buttons else None,
        accent=Accent.GOOD,
    )
    await reply(interaction, view, uploads(None, *proof.files))
