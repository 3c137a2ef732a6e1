"""Expressions that earlier releases rolled keep their meaning, and can be written out."""

import json
import random
from dataclasses import is_dataclass, replace
from pathlib import Path

from bot.tabletop.expression import Check
from bot.tabletop.notation import parse
from bot.tabletop.notation.writing import written
from bot.tabletop.terms import Brackets, Negative, Operation
from tests.support.dice import roll


def total_before_the_correction(part, result, recorded):
    was_counted = recorded in (0, 1) and isinstance(part.rule, Check) and part.rule.is_on_one_die
    return int(result.success) if was_counted and result.total != recorded else result.total


def recorded():
    """Generated expressions, with what 1.1.0 made of each on dice seeded by its text.

    A line has the text, totals, outcomes, labels and the sum of all dice's sides. A check on one
    die had the total 1 or 0, and its line ends with the corrected totals.
    """
    path = Path(__file__).with_name("rolled-by-1.1.0.jsonl")
    return list(map(json.loads, path.read_text("utf-8").splitlines()))


def seeded_roll(expression, seed):
    source = random.Random(seed)
    results = expression.roll(lambda sides: 1 + int(source.random() * sides))
    outcomes = [each.outcome and each.outcome.name for each in results]
    return [each.total for each in results], outcomes, sum(d.sides for r in results for d in r.dice)


def test_what_the_second_release_rolled_keeps_its_meaning():
    for text, totals, outcomes, labels, sides, *corrected in recorded():
        expression = parse(text)
        assert seeded_roll(expression, text) == (*(corrected or [totals]), outcomes, sides), text
        assert [part.label for part in expression.parts] == labels, text


def bare(node):
    """A tree without its brackets, with each sum as a list of signed terms."""
    match node:
        case Brackets():
            return bare(node.inner)
        case Operation(sign="+" | "-") | Negative():
            return list(addends(node, 1))
        case tuple():
            return tuple(map(bare, node))
    return (type(node), *map(bare, vars(node).values())) if is_dataclass(node) else node


def addends(term, sign):
    match term:
        case Brackets():
            yield from addends(term.inner, sign)
        case Negative():
            yield from addends(term.inner, -sign)
        case Operation(sign="+" | "-"):
            yield from addends(term.left, sign)
            yield from addends(term.right, sign if term.sign == "+" else -sign)
        case _:
            yield sign, bare(term)


def test_a_rule_that_is_written_out_reads_back_as_the_same_tree():
    for text, *_ in recorded()[:1_000]:
        for part in parse(text).parts:
            again = parse(spelling := written(part.rule))
            alone = replace(again, parts=(replace(part, repeats=1),))
            assert seeded_roll(again, text) == seeded_roll(alone, text), text
            assert bare(again.parts[0].rule) == bare(part.rule), (text, spelling)


def test_what_the_first_release_rolled_keeps_its_meaning():
    """Each line is a random expression that 1.0.0 rolled: its draws, totals and kept dice."""
    for line in Path(__file__).with_name("rolled-by-1.0.0.jsonl").read_text("utf-8").splitlines():
        text, drawn, totals, kept = json.loads(line)
        results = roll(text, [face for _, face in drawn])
        dice = [die for result in results for die in result.dice]
        parts = parse(text).each_roll
        assert list(map(total_before_the_correction, parts, results, totals)) == totals, text
        assert [[die.sides, die.face] for die in dice] == drawn, text
        assert [die.kept for die in dice] == kept, text
