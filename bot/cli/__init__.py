"""The `cheatdice` command. Each subcommand imports what it needs only when it runs."""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from bot.cli import audit, craps, dice, hosting, simulate, verify
from bot.cli.terminal import BAD_INPUT
from bot.errors import Refusal

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (
    hosting.run,
    hosting.demo,
    hosting.backup,
    hosting.restore,
    hosting.health,
    audit.audit,
    simulate.lab,
    simulate.simulate,
    verify.verify,
):
    app.command()(command)
# So that `cheatdice roll -1+d4` is a roll and not an option.
for notation_command in (dice.roll, dice.odds):
    app.command(context_settings={"ignore_unknown_options": True})(notation_command)
app.add_typer(craps.app, name="craps")


@app.callback(invoke_without_command=True)
def _top(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """A Discord dice bot whose house may cheat, with the statistics to catch it."""
    if show_version or not context.invoked_subcommand:
        print(version("cheatdice") if show_version else context.get_help())
        raise typer.Exit


def main(arguments: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        return int(app(arguments, prog_name="cheatdice", standalone_mode=False) or 0)
    except Refusal as refusal:
        message = str(refusal)
    except typer.TyperException as misuse:
        message = misuse.format_message()
    print(" ".join(message.split()), file=sys.stderr)
    return BAD_INPUT
