"""/group, its card, and the form that asks a member for a value."""

from discord import ButtonStyle, SelectOption, app_commands, ui

from bot.client import CheatDice
from bot.services.groups import GroupRolls
from bot.services.tabletop import MAX_LABEL, TabletopRoll
from bot.tabletop.group import MOST_ROLLS, Entry, GroupRoll
from bot.tabletop.notation import MAX_LENGTH
from bot.text import shortened
from cogs.common.boards import BoardCog
from cogs.common.cards import Accent, button, card, row
from cogs.common.markdown import lines, literal, player_name, seal_name, small
from cogs.common.presses import on_press
from cogs.common.replies import Interaction, actor_of, answered, follow_up, send_form
from cogs.tabletop.cog import charge_for, check_dice_left
from cogs.tabletop.game import TabletopAction
from cogs.tabletop.saved import Typed, suggest_rolls
from cogs.tabletop.views import notation, roll_text

_LONGEST_OTHERS = 400
_LONGEST_FORMULA = 20
_SAVE = "save?"
"""The form's last field. No saved name can have a question mark."""


class GroupCog(BoardCog[GroupRoll]):
    def __init__(self, bot: CheatDice) -> None:
        self.groups = bot.service(GroupRolls)
        super().__init__(bot, self.groups, _card_view)

    @app_commands.command()
    @app_commands.describe(
        dice="What everyone rolls, such as 1d20+dex or 1d20+wis dc15. Each uses their own names",
        label="What the roll is for, such as Initiative",
        others="Your creatures, such as Goblin 1d20+2; 3x Wolf 1d20+2",
    )
    @app_commands.autocomplete(dice=suggest_rolls)
    @answered
    async def group(
        self,
        interaction: Interaction,
        dice: Typed,
        label: app_commands.Range[str, 1, MAX_LABEL] | None = None,
        others: app_commands.Range[str, 1, _LONGEST_OTHERS] | None = None,
    ) -> None:
        """Have everyone roll on one card, for initiative or a group check."""
        actor = actor_of(interaction)
        check_dice_left(interaction)
        made = await self.groups.post(actor, dice, label, others or "")
        charge_for(interaction, made.rolls)
        await self.post_board(interaction, made.posted)
        if made.rolls:
            text = "Your creatures' rolls are logged as yours. /history has them."
            await follow_up(interaction, card(text, _seals(made.rolls)), private=True)

    @on_press(TabletopAction.GROUP_ROLL)
    async def roll(self, interaction: Interaction, group: int, /, **answers: str) -> None:
        """Take a press of Roll, or the form that it led to."""
        actor = actor_of(interaction)
        keep = answers.pop(_SAVE, "") == "yes"
        check_dice_left(interaction)
        pressed = await self.groups.roll(actor, group, answers, keep=keep)
        if pressed.lacking:
            await send_form(interaction, _form(group, pressed.lacking))
            return
        charge_for(interaction, pressed.rolls)
        await self.update_board(interaction, pressed.posted)
        if pressed.rolls:
            (roll,) = pressed.rolls
            text = roll_text(roll.expression, roll.results, None)
            await follow_up(interaction, card(text, _seals(pressed.rolls)), private=True)
        elif not pressed.posted.game.closed:
            await follow_up(interaction, card("You have rolled on this card."), private=True)

    @on_press(TabletopAction.GROUP_NEXT)
    async def next_turn(self, interaction: Interaction, group: int, turns_seen: int) -> None:
        posted = await self.groups.next_turn(actor_of(interaction), group, turns_seen)
        await self.update_board(interaction, posted)


def _card_view(group: GroupRoll) -> ui.LayoutView:
    """Draw a group roll's board: its rolls in order, and its buttons while it is open."""
    title = lines(f"### 🎲 {literal(group.label or 'Group roll')}", small(notation(group.dice)))
    entries = lines(*(_line(group, entry) for entry in group.order))
    if group.closed:
        return card(title, entries or None, small("This card is closed."), accent=Accent.QUIET)
    is_full = len(group.entries) >= MOST_ROLLS
    buttons = [
        button(
            "Roll", TabletopAction.GROUP_ROLL.id(group.id), ButtonStyle.primary, disabled=is_full
        )
    ]
    if group.entries and not group.is_a_check:
        buttons.append(button("Next", TabletopAction.GROUP_NEXT.id(group.id, group.turns)))
    return card(title, entries or None, _status(group), row(*buttons))


def _status(group: GroupRoll) -> str:
    """Say how many passed a check, or whose turn it is, or what to press."""
    if group.is_a_check:
        passes = [entry.outcome.succeeded for entry in group.entries if entry.outcome]
        return f"**{sum(passes)} of {len(passes)} passed.**"
    if group.round:
        turn = f" · {_name(group.whose_turn)}'s turn" if group.whose_turn else ""
        return f"**Round {group.round}**{turn}"
    if group.entries:
        return (
            f"Press **Roll** to join. {player_name(group.poster)} starts the turns with **Next**."
        )
    return "Everyone may press **Roll**, once."


def _line(group: GroupRoll, entry: Entry) -> str:
    line = f"**{entry.total}** {_name(entry)}"
    if entry.outcome:
        mark = "✅" if entry.outcome.succeeded else "❌"
        return f"{mark} {line} · {entry.outcome.in_words}"
    marker = "▶️ " if entry is group.whose_turn else ""
    return f"{marker}{line} {notation(shortened(entry.formula, _LONGEST_FORMULA))}"


def _name(entry: Entry) -> str:
    return literal(entry.creature) if entry.creature else player_name(entry.player)


def _seals(rolls: list[TabletopRoll]) -> str | None:
    """Show each seal that the rolls came from, and any that the member's next will come from."""
    pairs = ((roll.logged.seal.fingerprint, roll.next_fingerprint) for roll in rolls)
    seals = dict.fromkeys(fingerprint for pair in pairs for fingerprint in pair if fingerprint)
    return small("Honest dice.", *map(seal_name, seals))


def _form(group: int, names: list[str]) -> ui.Modal:
    """Make the form that asks a member for the values of these names."""
    form = ui.Modal(title="Your roll needs a value", custom_id=TabletopAction.GROUP_ROLL.id(group))
    for name in names:
        answer: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=name, placeholder="Such as 3, -1 or 1d20+2", max_length=MAX_LENGTH
        )
        form.add_item(ui.Label(text=shortened(f"Your {name}", 45), component=answer))
    choices = [
        SelectOption(label="Save it for next time", value="yes", default=True),
        SelectOption(label="Use it only now", value="no"),
    ]
    form.add_item(ui.Label(text="Save it?", component=ui.Select(custom_id=_SAVE, options=choices)))
    return form
