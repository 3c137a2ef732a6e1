"""The commands for a host: `run`, `demo`, `backup`, `restore` and `health`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.terminal import AsJson, print_json
from bot.errors import Refusal
from bot.text import counted


def run() -> None:
    """Connect to Discord with the token in .env or the environment."""
    # Idle BLAS threads spin and take memory, here and in the workers, and our matrices are tiny.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from bot.cli import running
    from bot.settings import load_settings

    running.run(load_settings())


def demo(
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="Default: any free one.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
) -> None:
    """Try the real bot in a browser, with no token and a temporary database."""
    from importlib.util import find_spec

    if not all(map(find_spec, ("simcord", "linkify_it", "regex"))):
        raise Refusal(
            "The demo needs its extra. Install Cheat Dice with it, as in: pip install '.[demo]'"
        )
    from bot.cli.demo.world import run_demo

    run_demo(port, browser=browser)


def backup(
    file: Annotated[Path, typer.Argument(help="The new file to write.")], as_json: AsJson = False
) -> None:
    """Take a consistent, checked copy of the database, also while the bot is running."""
    from bot.settings import find_database
    from bot.store.backups import back_up

    back_up(find_database(), file)
    if as_json:
        print_json({"file": str(file), "bytes": file.stat().st_size})
    else:
        print(f"Copied the database to {file} ({file.stat().st_size:,} bytes).")


def restore(
    file: Annotated[Path, typer.Argument(help="A file from cheatdice backup.")],
    lists: Annotated[
        list[Path] | None,
        typer.Option("--list", help="A copy of the list of erasures. It may be given again."),
    ] = None,
    even_if_old: Annotated[
        bool, typer.Option("--even-if-old", help="Go on with a list that is out of date.")
    ] = False,
) -> None:
    """Put a backup in the database's place, and keep what it replaces. Stop the bot first."""
    import asyncio

    from bot.services import restoring
    from bot.settings import find_database

    path = find_database()
    done = asyncio.run(restoring.restore(file, path, lists or (), even_if_old=even_if_old))
    print(
        f"Restored {file} to {path}. Closed {counted(done.games, 'open game')}, and repeated "
        f"{counted(done.erasures, 'erasure')} made since."
    )
    if done.replaced:
        print(f"What it replaced is at {done.replaced}.")
    if done.doubt:
        print(
            f"{done.doubt} Someone who was erased after the backup may be back. If you have a "
            "newer copy of the list, restore again and give it with --list."
        )


def health() -> None:
    """Exit 0 if the running bot is connected and can write, or else say why not and exit 1."""
    from bot.settings import find_database
    from bot.store.health import WELL, state_of

    print(state := state_of(find_database()))
    if state != WELL:
        raise typer.Exit(1)
