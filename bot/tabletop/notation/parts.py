"""Builds what stands between two semicolons: a rule, with its repeats, advantage and label."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from typing import cast

from lark import Token, Tree
from lark.exceptions import VisitError

from bot.errors import Refusal
from bot.tabletop.expression import Alternative, Check, Meaning, Part, Rule
from bot.tabletop.modifiers import Explode, Select
from bot.tabletop.notation import advice
from bot.tabletop.notation.advice import STANDS_ALONE, TypedRoll
from bot.tabletop.notation.building import Builder, Built, Called
from bot.tabletop.notation.limits import MAX_LENGTH, TOO_LONG
from bot.tabletop.notation.writing import written
from bot.tabletop.saved import SavedNames
from bot.tabletop.systems.cthulhu import Cthulhu
from bot.tabletop.systems.system import System
from bot.tabletop.systems.totals import Pathfinder
from bot.tabletop.terms import Dice, Number, unwrapped, with_dice_changed

_NO_FORMULA = ("COMMAND", "LEADING_LABEL")
_AFTER_A_LABEL = ("ADV", "AGAINST", "NUMBER")


def parts_from(
    tree: Tree[Token], source: TypedRoll, start: int, names: SavedNames
) -> Iterator[tuple[Part, bool]]:
    """Give a part, or the several of a saved roll, each with whether it stands as it was typed."""
    front, body, back, end = cast(
        tuple[Tree[Token], Tree[Token], Tree[Token], Token], tree.children
    )
    before, after = cast(tuple[list[Token], list[Token]], (front.children, back.children))
    around = {token.type: token for token in before + after}
    builder = Builder(source, names)
    built = _built(builder, body, source, names)
    if source.label_words_count and "LABEL" in around:
        built = _with_extra_dice(builder, built, source, around)
    start = max([start, *(around[kind].end_pos or 0 for kind in _NO_FORMULA if kind in around)])
    typed = source.text[start : [*after, end][0].start_pos].strip()
    formula = " ".join([typed, *(each for each in after if each.type in _AFTER_A_LABEL)])
    tokens: list[Token] = list(tree.scan_values(bool))
    label, words = _label(source, around, [each for each in tokens if each.type == "WORDS"])
    advantages = [each for each in tokens if each.type.startswith("ADV")]
    for called in builder.called:
        names.refuse_near_miss(source.at(called.name), source.text[called.name.end_pos :])
    used = {names.spelling(source.at(called.name)) for called in builder.called}
    idle = next((name for name in names.among(words) if name not in used), None)
    if isinstance(built, Called) and formula == source.at(built.name):
        for each in built.parts:
            own = label or each.label
            named = replace(each, label=own or names.spelling(formula), has_own_label=bool(own))
            yield replace(named, unmarked=words, idle_name=idle), False
        return
    if against := around.get("AGAINST"):
        built = builder.check(built, against, Number(int(around["NUMBER"])))
    rule = _with_advantage(source, _finished(source, start, builder.rule(built)), advantages)
    repeats = int(around["REPEATS"].rstrip("xX# ")) if "REPEATS" in around else 1
    if not builder.expanded:
        is_bang = "LABEL" in around and around["LABEL"].startswith("! ")
        others = (Alternative(Meaning.EXPLODE, f"{formula}!"),) if is_bang else ()
        yield Part(formula, repeats, rule, label, others, words, idle), True
        return
    for called in builder.called:
        is_first = called.name is next(body.scan_values(bool))
        saved = called.parts[0]
        if saved.repeats > 1 and not is_first:
            raise source.refusal(called.name, "That saved roll repeats, so it must come first.")
        repeats *= saved.repeats
        if is_first and len(builder.called) == 1:
            label = label or saved.label
            formula = names.spelling(source.at(called.name))
    text = written(rule) if repeats == 1 else f"{repeats}x {written(rule)}"
    yield Part(text, repeats, rule, label or formula, (), words, idle, bool(label)), False


def _built(builder: Builder, body: Tree[Token], source: TypedRoll, names: SavedNames) -> Built:
    """Read the saved rolls that a formula names and, if they are not too much, build its rule."""
    called = (source.at(token) for token in body.scan_values(bool) if token.type == "NAME")
    formulas = (part.formula for name in called for part in names.parts_of(name))
    # They may be written out more briefly than they were saved, but not in half the length.
    if any(length > 2 * MAX_LENGTH for length in accumulate(map(len, formulas))):
        raise Refusal(TOO_LONG)
    try:
        return builder.transform(Tree("whole", [body]))
    except VisitError as error:
        raise error.orig_exc from None


def _with_extra_dice(
    builder: Builder, built: Built, source: TypedRoll, around: dict[str, Token]
) -> Built:
    """Move `bonus` or `penalty` from the label in `around` to a Call of Cthulhu roll."""
    rule = built.parts[0].rule if isinstance(built, Called) and len(built.parts) == 1 else built
    if not isinstance(rule, Cthulhu):
        return built
    label = around.pop("LABEL")
    changed, left = rule.with_dice_from(source.at(label))
    if left:
        start, end = ((label.start_pos or 0) + each for each in (left.start, left.stop))
        around["LABEL"] = Token("LABEL", label[left.start : left.stop], start, end_pos=end)
    builder.expanded |= changed != rule
    if isinstance(built, Called):
        (part,) = built.parts
        formula = f"{part.repeats}x {written(changed)}".removeprefix("1x ")
        return replace(built, parts=(replace(part, rule=changed, formula=formula),))
    return changed


def _label(
    source: TypedRoll, around: dict[str, Token], between: list[Token]
) -> tuple[str | None, str]:
    """Give the label, and the words that no `#` sets apart: in it, or `between` the terms."""
    leading, words, remark = (
        source.at(around[kind]) if kind in around else ""
        for kind in ("LEADING_LABEL", "LABEL", "REMARK")
    )
    bare = [*between, around["LABEL"]] if words and not words.startswith("! ") else between
    for each in bare:
        advice.refuse_slip(source, each)
    said = [*(source.at(each).strip() for each in between), words.removeprefix("! ")]
    texts = leading[1:-1], " + ".join(filter(None, said)), remark[2 if remark[:1] == "/" else 1 :]
    unmarked = [*map(source.at, bare), texts[0], "" if remark[:1] == "#" else texts[2]]
    return " ".join(" ".join(texts).split()) or None, "; ".join(filter(None, unmarked))


def _finished(source: TypedRoll, start: int, rule: Rule) -> Rule:
    """Make a count on one die, as in `d20>=15`, a check on that die."""
    if isinstance(rule, Pathfinder) and rule.target is None:
        raise source.refusal(start, "A Pathfinder check needs its DC, as in pf+11 dc24.")
    if isinstance(rule, Check | System):
        return rule
    dice = unwrapped(rule)
    if not isinstance(dice, Dice) or not dice.counting or dice.counting.failure:
        return rule
    if not dice.reach.fewest == dice.reach.most == 1:
        return rule
    needed = dice.counting.success
    summed = replace(dice, counting=None)
    return Check(with_dice_changed(rule, lambda _: summed), needed.comparison, Number(needed.value))


def _with_advantage(source: TypedRoll, rule: Rule, advantages: list[Token]) -> Rule:
    """Give advantage or disadvantage to the first lone d20."""
    if not advantages:
        return rule
    if len(advantages) > 1:
        raise source.refusal(advantages[1], "Write adv or dis once, or neither.")
    if isinstance(rule, System):
        raise source.refusal(advantages[0], STANDS_ALONE)
    waiting = [Select(keep=True, highest="dis" not in advantages[0].lower(), count=1)]

    def doubled(dice: Dice) -> Dice:
        is_alone = not any(isinstance(each, Select | Explode) for each in dice.modifiers)
        if waiting and is_alone and (dice.count, dice.sides) == (1, 20):
            return replace(dice, count=2, modifiers=(*dice.modifiers, waiting.pop()))
        return dice

    if isinstance(rule, Check):
        term, target = (with_dice_changed(side, doubled) for side in (rule.term, rule.target))
        rule = Check(term, rule.comparison, target)
    else:
        rule = with_dice_changed(rule, doubled)
    if waiting:
        advice = "adv and dis need a single d20, as in 1d20+5 adv. For other dice, write 2d8kh1."
        raise source.refusal(advantages[0], advice)
    return rule
