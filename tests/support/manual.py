"""Reads the manual, so that tests can hold it to the program."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def page(name):
    return (ROOT / "docs" / f"{name}.md").read_text("utf-8")


def code_in(name, language):
    (block,) = re.findall(rf"```{language}\n(.*?)```", page(name), re.S)
    return block
