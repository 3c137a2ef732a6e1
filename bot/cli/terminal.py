"""What the subcommands share: files in and out, printing, and putting the reader's questions."""

import json
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO, TypeVar

import typer

from bot.errors import Refusal

if TYPE_CHECKING:
    from bot.importing.choosing import Question
    from bot.importing.options import Options
    from bot.importing.reading import Reading
    from bot.importing.shooters import ShooterReading

R = TypeVar("R")
Read = TypeVar("Read", bound="Reading | ShooterReading")

BAD_INPUT = 2

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
ChartFile = Annotated[Path | None, typer.Option("--chart", help="Write a PNG chart to this file.")]
Seed = Annotated[int | None, typer.Option(min=0, help="Makes the run repeatable.")]
Sheet = Annotated[str | None, typer.Option(help="Read only this sheet of a workbook.")]
Skip = Annotated[
    bool, typer.Option("--skip", help="Go on despite unreadable cells, missing faces or repeats.")
]
MaxMegabytes = Annotated[
    int | None, typer.Option("--max-mb", min=1, help="Allow a file of more than 5 MB.")
]


def limited(job: Callable[[], R], megabytes: int | None = None) -> R:
    """Run heavy work within the bot's own limits, which `--max-mb` raises in proportion."""
    from bot.importing.limits import MAX_MEGABYTES
    from bot.workers.child import Limits, run_once
    from bot.workers.processes import USUAL

    scale = max(1, (megabytes or 0) / MAX_MEGABYTES)
    return run_once(job, Limits(USUAL.seconds * scale, round(USUAL.mebibytes * scale)))


def read_file(path: Path, megabytes: int | None) -> bytes:
    """Read a file within the size limit, or standard input for `-`."""
    from bot.importing.limits import MAX_MEGABYTES, MEGABYTE, check_size

    megabytes = megabytes or MAX_MEGABYTES
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(megabytes * MEGABYTE + 1)
        else:
            check_size(path.stat().st_size, megabytes)
            with path.open("rb") as file:
                data = file.read(megabytes * MEGABYTE + 1)
    except OSError as error:
        raise Refusal(f"I cannot read {path}: {error.strerror}.") from None
    check_size(len(data), megabytes)
    return data


@contextmanager
def writing(path: Path) -> Iterator[BinaryIO]:
    """Turn a failure to write this file into a refusal that names the cause."""
    try:
        with path.open("wb") as file:
            yield file
    except OSError as error:
        raise Refusal(f"I cannot write {path}: {error.strerror}.") from None


def write_file(path: Path, data: bytes) -> None:
    with writing(path) as file:
        file.write(data)


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2, allow_nan=False))


def print_figures(figures: Iterable[tuple[str, str]]) -> None:
    rows = list(figures)
    width = max((len(label) for label, _ in rows), default=0)
    for label, text in rows:
        print(f"  {label:<{width}}  {text}")


def settled(
    found: "Read | Question[Read]",
    given: "Options",
    describe: Callable[[], str],
    hint: str,
    *,
    as_json: bool,
) -> Read:
    """Give the reading. A question is asked at a terminal, and is otherwise a refusal.

    `describe` gives the help for a record that no choice suits, and `hint` is that in one line.
    """
    from bot.importing.choosing import Question
    from bot.wording.questions import DESCRIBE_IT, menu_of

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
