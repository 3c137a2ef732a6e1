"""Finds spellings that other dice rollers read differently, and how to ask for their meaning."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain

from bot.tabletop.expression import Alternative, Check, Meaning, Part, Rule, dice_of
from bot.tabletop.notation.advice import without_tags

_BARE_COMPARISON = r"(?:[\d%]|(?<!!)!|(?<![\d ])f|k[hl]?|d[hl]?) *(?P<at>[<>]=?|==?) *\d+"


def alternatives(part: Part) -> Iterator[Alternative]:
    """Other readings of a formula, likeliest first. The caller drops any that would not roll."""
    yield from part.alternatives
    repeats = re.match(r"(?i)\d+ ?[x#]? ?" if part.repeats > 1 else "", part.formula)
    prefix = repeats[0] if repeats else ""
    formula = part.formula.removeprefix(prefix)
    for each in chain(_in_other_games(formula), _in_other_rollers(formula, part.rule)):
        yield replace(each, spelling=prefix + each.spelling)


def _in_other_games(formula: str) -> Iterator[Alternative]:
    """Find what a formula would mean by another game's custom, as when d66 is two d6."""
    text = without_tags(formula).lower()
    if found := re.search(r"(\d*)d(66+)(?!\d)", text):
        places = reversed(range(len(found[2])))
        digits = "+".join(f"{found[1]}d6" + (f"*{10**place}" if place else "") for place in places)
        whole = f"{formula[: found.start()]}({digits}){formula[found.end() :]}"
        yield Alternative(Meaning.DIGITS, digits if found[0] == text else whole)
    if found := re.fullmatch(r"(1?d20) ?([-+]\d+(?:/[-+]\d+)+)", text):
        yield Alternative(Meaning.ATTACKS, "; ".join(found[1] + n for n in found[2].split("/")))
    if text.isdecimal():
        yield Alternative(Meaning.ONE_DIE, f"d{text}")
    if found := re.match(r"(\d+) (?=d\d)", text):
        yield Alternative(Meaning.REPEAT, f"{found[1]}x {formula[found.end() :]}")
    if found := re.match(r"(1?d(?:100|%)|3d6) *(?:vs\.?|versus|against) *", text):
        yield Alternative(Meaning.ROLL_UNDER, f"({found[1]})<={formula[found.end() :]}")


def _in_other_rollers(formula: str, rule: Rule) -> Iterator[Alternative]:
    """Find what a formula would mean in another dice roller, each with our spelling for it."""
    text = without_tags(formula).lower()
    instead = partial(_respelled, formula)
    yield from _explosions(formula, text)
    if found := re.search(r"k *([<>])(?= *\d)", text):
        yield instead(Meaning.KEEP_MATCHING, *found.span(), "p<=" if found[1] == ">" else "p>=")
    yield from _comparisons(formula, text, rule)
    if found := re.match(r"([-−–+]) *d(\d+|%)(?![\dkd!])", text):
        better = found[1] == "+"
        higher = better != (found[2] == "%")  # percentile games roll under
        new = f"2d{found[2]}k{'h' if higher else 'l'}1"
        new = {"2d20kh1": "adv", "2d20kl1": "dis"}.get(new, new)
        yield instead(Meaning.ADVANTAGE if better else Meaning.DISADVANTAGE, *found.span(), new)
    if found := re.search(r"(\d+)d\d+ *(\+\+|--) *(\d+)(?![\dd])", text):
        new = f"{found[2][0]}{int(found[1]) * int(found[3])}"
        yield instead(Meaning.EACH_DIE, found.start(2), found.end(), new)
    if found := re.search(r"d(\d+)(x)\1(?!\d)", text):
        yield instead(Meaning.MULTIPLY, *found.span(2), "*")
    if found := re.search(r"d(\d+)( +e)(?=\1(?!\d)| |$)", text):
        yield instead(Meaning.EXPLODE_ONCE, *found.span(2), "xo")


def _explosions(formula: str, text: str) -> Iterator[Alternative]:
    """Find the spellings of exploding dice that other rollers read differently."""
    instead = partial(_respelled, formula)
    if found := re.search(r"(?<!!)! *(?:([<>])=?|=) *(?=\d)", text):  # 3d6!>5
        yield instead(Meaning.EXPLODE_ON, *found.span(), f"e{found[1] or ''}=")
    if (found := re.search(r"d(\d+)(!)(\d+)", text)) and int(found[3]) < int(found[1]):  # 1d6!4
        yield instead(Meaning.EXPLODE_FROM, *found.span(2), "e>=")
    if found := re.search(r"![!p] *(?=[<>=])", text):  # 3d6!!>5
        yield instead(Meaning.WHOLE_TOTAL, 0, found.end(), f"({formula[: found.end()].rstrip()})")
    if found := re.search(r"(?<!!)(!|i?e(?=\d))(?=\d* *(k|d[hl\d]))", text):  # 2d6!k1
        yield instead(Meaning.COMPOUND, *found.span(), "!!")


def _respelled(formula: str, meaning: Meaning, start: int, end: int, new: str) -> Alternative:
    """Make an alternative by putting `new` in place of a stretch of the formula."""
    return Alternative(meaning, formula[:start] + new + formula[end:])


def _comparisons(formula: str, text: str, rule: Rule) -> Iterator[Alternative]:
    """Find the comparisons that other rollers read as inclusive, or as a check on the total."""
    bare = list(re.finditer(_BARE_COMPARISON, text))
    if (
        isinstance(rule, Check)
        and not rule.is_on_one_die
        and bare
        and not re.search(r"[<>=]", text[bare[-1].end() :])
    ):
        bare.pop()
    strict = [found.end("at") for found in bare if found["at"] in ("<", ">")]
    strict += [found.end() for found in re.finditer(r"(?:ro|(?<=[\d ])f) *[<>](?!=)", text)]
    if strict and "}" not in text:
        spelling = "".join(
            each + ("=" if at + 1 in strict else "") for at, each in enumerate(formula)
        )
        yield Alternative(Meaning.INCLUSIVE, spelling)
    counts = any(dice.counting for dice in dice_of(rule))
    if len(bare) == 1 and counts and not isinstance(rule, Check) and "{" not in text:
        at = bare[0].start("at")
        yield Alternative(Meaning.WHOLE_TOTAL, f"({formula[:at].rstrip()}){formula[at:]}")
