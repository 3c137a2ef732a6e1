"""Marks the reader on the everyday records, whose keys list every reading that is right."""

import json
from pathlib import Path

from bot.errors import Refusal
from bot.importing.choosing import Question
from bot.importing.options import Holds, Options
from bot.importing.reader import read_record
from bot.importing.sources import Source
from tests.support.reading import counts_of

SAMPLES = Path(__file__).parents[1] / "samples"
KEYS = sorted((SAMPLES / "everyday").glob("*/key.jsonl"))


def mark(source, entry):
    """Say how a member would get on, who takes a right choice or else fills in the form."""
    right = [sorted(map(tuple, dice)) for dice in entry["right"]]
    at_once, offered = readings(source, Options())
    if at_once:
        return "right at once" if offered[0] in right else "misread"
    if any(each in right for each in offered):
        return "right from a menu"
    if form := entry.get("described"):
        by = "none" if form["per"] == "all" else form["per"]
        told = Options(None, Holds(form["numbers"]), None, by, form["dice"], form["sheet"])
        at_once, offered = readings(source, Options(**vars(told) | {"cells": form["cells"]}))
        if any(each in right for each in offered):
            return "right from the form"
    return "stuck"


def readings(source, options):
    """Whether a record is read unasked, and the counts of its reading or of each choice."""
    try:
        found = read_record(source, options)
    except Refusal:
        return False, []
    if isinstance(found, Question):
        return False, [sorted(counts_of(choice.reading)) for choice in found.choices]
    return True, [sorted(counts_of(found))]


def entries(path):
    return list(map(json.loads, path.read_text("utf-8").splitlines()))


def marks(key):
    return {
        each["file"]: mark(Source(file=(key.parent / each["file"]).read_bytes()), each)
        for each in entries(key)
    }


def typed_marks(key=SAMPLES / "typed.jsonl"):
    return {
        each["id"]: mark(Source(**{each["option"]: each["text"]}), each) for each in entries(key)
    }
