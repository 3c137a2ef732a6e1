"""What buttons, menus and forms do. Each is routed by its custom id, so it works across restarts.

discord.py's `DynamicItem` does not suit boards whose ids change with every round: it silently drops
a press whose id has left the message, which then goes unanswered, and only logs a callback's error.
"""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from enum import StrEnum
from typing import Any, TypeVar

from discord import ButtonStyle, InteractionType, app_commands, ui
from discord.ext import commands

from bot.client import CheatDice
from bot.errors import Refusal
from cogs.common.cards import Accent, button, card, row
from cogs.common.replies import DiceCog, Interaction, answered, explain, now, update

_CONFIRM_SECONDS = 300
H = TypeVar("H", bound=Callable[..., Awaitable[None]])


class AnyAction(StrEnum):
    """The base of each list of actions. No two lists may share a value.

    Posted messages outlive releases, so a value is never given another meaning or arguments.
    An action that leads to a stored game or hidden roll stays for good. Any other may be removed,
    and its old buttons then say to run the command again.
    """

    def id(self, *arguments: int | str) -> str:
        """Write the custom id of a control that does this, with the arguments for its handler."""
        return ":".join(map(str, (self.value, *arguments)))


class Action(AnyAction):
    """The actions that belong to no one game."""

    # Any area
    CANCEL = "cancel"
    REREAD = "reread"
    ANSWER = "answer"
    SHOW_SHEET = "show-sheet"
    DESCRIBE = "describe"
    DESCRIBED = "described"

    # Audits
    AUDIT_TABLE = "audit-table"
    AUDIT_DIE = "audit-die"
    TELL_CHANNEL = "tell-channel"
    KEPT_WORKING = "kept-working"
    CHECK_DIE = "check-die"
    CHECK_WORKING = "check-working"
    TAP_FACE = "tap"
    UNDO_TAP = "undo-tap"
    UNDO_BATCH = "undo-batch"
    DIE_VERDICT = "die-verdict"
    FORGET_DIE = "forget-die"

    # Settings and privacy
    RESET = "reset"
    ERASE_SERVER = "erase-server"
    USE_SETTINGS = "use-given"
    ASK_ERASE_ME = "ask-erase-me"
    ERASE_ME = "erase-me"

    # Leaderboard and help
    STANDINGS = "standings"
    RANKING = "ranking"
    PERIOD = "period"
    HELP_PAGE = "help"


def on_press(*actions: AnyAction) -> Callable[[H], H]:
    """Mark a cog's method as the handler of one or more actions.

    After the interaction, it gets the id's arguments and then any menu choice, each converted
    by its annotation. A form's fields come as keyword arguments. With `*rest`, it takes any others.
    """

    def mark(handler: H) -> H:
        handler.__dict__["actions"] = actions
        return handler

    return mark


def confirmation(question: str, label: str, action: Action, member: int) -> ui.LayoutView:
    """Draw a question with Cancel, and a red button that only this member may confirm with."""
    yes = button(label, action.id(member), ButtonStyle.danger)
    return card(question, row(yes, button("Cancel", Action.CANCEL.id())), accent=Accent.BAD)


def check_confirmation(interaction: Interaction, asked: int) -> None:
    """Command permissions do not cover buttons, so only whoever just ran it may confirm."""
    if interaction.user.id != asked:
        raise Refusal("That question was for someone else.")
    message = interaction.message
    if (
        not message
        or now() - (message.edited_at or message.created_at).timestamp() > _CONFIRM_SECONDS
    ):
        raise Refusal("That question has expired, so nothing was changed. Run the command again.")


class PressCog(DiceCog):
    def __init__(self, bot: CheatDice, cogs: Iterable[DiceCog]) -> None:
        super().__init__(bot)
        self._routes: dict[str, tuple[Callable[..., Awaitable[None]], list[Any], bool]] = {}
        for cog in (self, *cogs):
            for _, handler in inspect.getmembers(cog, inspect.ismethod):
                for action in getattr(handler, "actions", ()):
                    assert action not in self._routes, f"{action} has two handlers"
                    _, *arguments = inspect.signature(handler).parameters.values()
                    kinds = [p.annotation for p in arguments if p.kind <= p.POSITIONAL_OR_KEYWORD]
                    takes_any = any(p.kind is p.VAR_POSITIONAL for p in arguments)
                    self._routes[action] = handler, kinds, takes_any
        bot.tree.error(self._on_command_error)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (InteractionType.component, InteractionType.modal_submit):
            await self._route(interaction)

    @answered
    async def _route(self, interaction: Interaction) -> None:
        """Call the handler that a custom id names, with its arguments and any form's answers."""
        data: dict[str, Any] = dict(interaction.data or {})
        name, *texts = data["custom_id"].split(":") + data.get("values", [])
        try:
            handler, kinds, takes_any = self._routes[name]
            arguments = [kind(text) for kind, text in zip(kinds, texts, strict=not takes_any)]
        except (KeyError, ValueError):
            raise Refusal("That button no longer works. Please run the command again.") from None
        fields = (label["component"] for label in data.get("components", ()))
        typed = {
            field["custom_id"]: field.get("value") or "".join(field.get("values") or ())
            for field in fields
        }
        await handler(interaction, *arguments, **typed)

    @on_press(Action.CANCEL)
    async def cancel(self, interaction: Interaction) -> None:
        await update(interaction, card("Nothing was changed.", accent=Accent.QUIET))

    async def _on_command_error(
        self, interaction: Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Explain a command that failed before its handler, as one that is out of date does."""
        await explain(interaction, error)
