"""What the subcommands share: files in and out, and printing."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, BinaryIO, TypeVar

import typer

from bot.errors import Refusal

BAD_INPUT = 2

R = TypeVar("R")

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
