"""Puts the reader's question to whoever ran the command: a person, or a program."""

import shlex
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

import typer

from bot.cli.terminal import BAD_INPUT, print_json
from bot.errors import Refusal

if TYPE_CHECKING:
    from bot.importing.choosing import Question
    from bot.importing.options import Options
    from bot.importing.reading import Reading
    from bot.importing.shooters import ShooterReading

R = TypeVar("R", bound="Reading | ShooterReading")


def settled(
    found: "R | Question[R]",
    given: "Options",
    describe: Callable[[], str],
    hint: str,
    *,
    as_json: bool,
) -> R:
    """Give the reading. A question is asked at a terminal, and is otherwise a refusal.

    `describe` gives the help for a record that no choice suits, and `hint` is that in one line.
    """
    from bot.importing.choosing import Question
    from bot.wording.reading import DESCRIBE_IT, menu_of

    if not isinstance(found, Question):
        return found
    menu = menu_of(found)
    added = {label: options.arguments_beyond(given) for label, options in menu.choices.items()}
    if as_json:
        choices = [{"label": label, "args": arguments} for label, arguments in added.items()]
        print_json({"question": menu.question, "choices": choices})
    if as_json or not (sys.stdin.isatty() and sys.stderr.isatty()):
        ways = (f"{label}: add {shlex.join(arguments)}." for label, arguments in added.items())
        raise Refusal(" ".join([menu.question, *ways, hint]))
    place = _pick(menu.question, [*added, DESCRIBE_IT])
    if place == len(added):
        print(describe(), file=sys.stderr)
        raise typer.Exit(BAD_INPUT)
    print(f"Next time, add {shlex.join(list(added.values())[place])}\n", file=sys.stderr)
    return found.choices[place].reading


def _pick(question: str, labels: list[str]) -> int:
    """Ask a question at the terminal, and give the index of the choice."""
    numbered = {str(place + 1): place for place in range(len(labels))}
    choices = (f"  {number}. {labels[place]}" for number, place in numbered.items())
    print(question, *choices, sep="\n", file=sys.stderr)
    while True:
        print(f"Choose 1 to {len(labels)}: ", end="", file=sys.stderr, flush=True)
        if not (line := sys.stdin.readline()):
            raise Refusal("Nothing was chosen.")
        if line.strip() in numbered:
            return numbered[line.strip()]
