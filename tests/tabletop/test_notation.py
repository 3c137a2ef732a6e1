import random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.tabletop.notation import parse, parse_logged
from bot.wording.notation import reading
from bot.wording.tabletop import format_roll, headline, subtotals
from cogs.tabletop.views import roll_text
from tests.support.dice import roll


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        (" 3 D 6 + 2 ", [1, 2, 3], 8),
        ("2+3*4", [], 14),
        ("10-3-2", [], 5),
        ("-d8/2", [7], -4),
        ("4dF", [1, 2, 3, 3], 1),
        ("4d6d", [3, 1, 5, 1], 9),
        ("5d6dl1dh1", [1, 2, 3, 4, 5], 9),
        ("4d6pl1", [3, 1, 5, 2], 10),
        ("4d6p<3", [3, 1, 5, 2], 8),
        ("1d20+5 adv", [3, 18], 23),
        ("1d20 dis -1", [3, 18], 2),
        ("adv 1d20+5", [3, 18], 23),
        ("d4+d20+d20 with advantage", [1, 3, 18, 2], 21),
        ("1d20ro1 adv", [1, 9, 12], 12),
        ("2d6rr1", [1, 4, 1, 1, 5], 9),
        ("d6rr1rr2", [2, 1, 3], 3),
        ("2d6 ir2", [2, 4, 1, 3], 7),
        ("3d6mi2ma5", [1, 3, 6], 10),
        ("2d6e>=5", [5, 2, 6, 1], 14),
        ("d6xo", [6, 6], 12),
        ("3d6ra6", [6, 6, 1, 6], 19),
        ("2d6!kh1", [6, 2, 3], 6),
        ("2d6!!kh1", [6, 2, 3], 9),
        ("d6!p", [6, 6, 1], 11),
        ("2d6x10", [1, 2], 30),
        ("4d10t8f1", [8, 1, 1, 7], -1),
        ("2d10cs>=8x10", [10, 1, 8], 2),
        ("3d10<3+1", [2, 3, 1], 3),
        ("3d6odd", [1, 2, 5], 2),
        ("{1d8!,1d6!}kh1", [8, 1, 5], 9),
        ("{2d6,d8}>7", [3, 4, 6], 1),
        ("2d6÷2×3", [3, 4], 9),
        ("ceil(d6/2)", [5], 3),
        ("0d6", [], 0),
        ("50-dd34", [2, 3], 27),
        ("crit(1d12+4)", [3, 5], 12),
        ("crit(2d6kh1+1)+d4", [1, 2, 3, 4, 1], 8),
        ("4d6-L", [3, 1, 5, 2], 10),
        ("2d20h1+7", [3, 18], 25),
        ("2d20 l1", [3, 18], 3),
        ("4d6 drop the lowest", [3, 1, 5, 2], 10),
        ("3d6 keep highest 2 + 1", [3, 1, 5], 9),
        ("1d20a+3", [3, 18], 21),
        ("1d20 with adv + 1d4", [3, 18, 2], 20),
        ("max(d20,d20)+8", [3, 18], 26),
        ("min(1d6,3)", [5], 3),
        ("(2+1)d6", [1, 2, 3], 6),
        ("roll 2W6", [1, 2], 3),
        ("1d8+3 slashing + 2d6 fire", [8, 1, 2], 14),
        ("[[2d8+1]]", [1, 2], 4),
        ("/r 2d6 =", [1, 2], 3),
        ("100/(2d6-1)", [1, 1], 100),
        ("6/(2*d4-5)", [2], -6),
        ("\u200bd20\u00a0+ 1", [4], 5),
    ],
)
def test_an_expression_totals_as_the_rulebook_says(text, faces, total):
    assert [result.total for result in roll(text, faces)] == [total]


@pytest.mark.parametrize(
    ("text", "faces", "total", "words"),
    [
        ("1d20+5>=15", [10], 15, "15 · Success"),
        ("1d20+5>15", [10], 15, "15 · Failure"),
        ("1d20+1d4>=15", [16, 4], 20, "20 · Success"),
        ("2d6>=7", [3, 3], 6, "6 · Failure"),
        ("(2d6>=7)", [3, 4], 7, "7 · Success"),
        ("2d6>=7+1", [3, 4], 7, "7 · Failure"),
        ("3d6<=10", [6, 6, 1], 13, "13 · Failure"),
        ("(3d6)>=5", [1, 2, 2], 5, "5 · Success"),
        ("1d20>1d20", [9, 8], 9, "9 · Success"),
        ("3d10>=7>=2", [7, 1, 9], 2, "2 · Success"),
        ("d%<=65", [65], 65, "65 · Success"),
        ("d20>=15", [9], 9, "9 · Failure"),
        ("d20>=15 adv", [2, 17], 17, "17 · Success"),
        ("1d20+5 dc15", [10], 15, "15 · Success"),
        ("1d20+5 DC 15 Stealth", [9], 14, "14 · Failure"),
        ("1d20+5 Stealth vs 15", [9], 14, "14 · Failure"),
        ("1d20+9 vs 21 adv", [3, 12], 21, "21 · Success"),
        ("1d20+5 t6", [1], 6, "6 · Success"),
        ("2d6 vs 5", [1, 4], 5, "5 · Success"),
        ("pf+11 dc24", [13], 24, "24 · Success"),
        ("pf+11 dc24", [20], 31, "31 · Critical success"),
        ("pf+11 dc24", [4], 15, "15 · Failure"),
        ("pf+11 dc24", [3], 14, "14 · Critical failure"),
        ("pf+30 dc20", [1], 31, "31 · Success"),
        ("pf-1 dc30", [20], 19, "19 · Failure"),
        ("2d20>=15", [14, 15], 1, "1 success"),
    ],
)
def test_a_check_says_whether_it_was_met(text, faces, total, words):
    (result,) = roll(text, faces)
    assert (result.total, headline(parse(text).parts[0].rule, result)) == (total, words)


@pytest.mark.parametrize(
    "text",
    ["2x d6; d4", "2#d6;d4;", "2 1d6 ; 1d4", "repeat (d6, 2); d4", "d6 to hit, d6,1d4 damage"],
)
def test_repeats_and_several_rolls_each_roll_afresh(text):
    assert [result.total for result in roll(text, [1, 2, 3])] == [1, 2, 3]


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("1d20+5 Perception", "Perception"),
        ("1d20 death save", "death save"),
        ("1d20 disarm trap 2", "disarm trap 2"),
        ("1d20 to hit", "to hit"),
        ("1d20 Wis", "Wis"),
        ("1d20 explore", "explore"),
        ("1d20 🔥", "🔥"),
        ("1d20 Скрытность", "Скрытность"),
        ("1d20 # adv +5", "adv +5"),
        ("1d20 ! Hello", "Hello"),
        ("(Attack) 1d20", "Attack"),
        ("d20+4@Shove", "Shove"),
        ("d20+4 // For the bug", "For the bug"),
        ("d20+4: to hit", "to hit"),
    ],
)
def test_words_after_a_roll_are_its_label_and_change_nothing(text, label):
    assert parse(text).parts[0].label == label
    assert [die.face for die in roll(text, [20])[0].dice] == [20]


@pytest.mark.parametrize(
    ("text", "faces", "shares"),
    [
        ("1d10[cold]+2d6[piercing]", [7, 1, 2], "cold 7 · piercing 3"),
        ("d6[fire]+d4[adv; #1]+d8[fire]-1", [1, 2, 3], "fire 4 · adv; #1 2 · other -1"),
        ("(d6[fire]+d4[cold])*2", [1, 2], "fire 2 · cold 4"),
        ("(d6+3)[fire]/2+d4[cold]", [4, 2], "fire 3 · cold 2"),
        ("2d6[fire]", [1, 2], None),
    ],
)
def test_each_tag_has_a_subtotal(text, faces, shares):
    assert subtotals(*roll(text, faces)) == shares


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2d6+d4-1 damage", None),
        ("4d6d1", "4d6, dropping the lowest"),
        ("6 4d6k3", "6 rolls of 4d6, keeping the highest 3"),
        ("1d20+5>=15", "1d20 + 5, needing a total of 15 or more"),
        ("2d6/2", "2d6 ÷ 2 rounded down"),
        (
            "d66",
            "1d66. That is one die with every number up to its size. For a d6 for each digit, "
            "write d6*10+d6",
        ),
        (
            "1d8+3 crit",
            "1d8 + 3. “crit” is only a label. To roll the dice twice, write crit(1d8+3)",
        ),
        ("1d8+3 # crit", None),
        (
            "1d20 Attack + bless",
            "1d20. “bless” is only a label. To add or take off its die, write +1d4 or -1d4",
        ),
        (
            "d20+7/+2",
            "1d20 + 7 ÷ 2 rounded down. For an attack with each bonus, write d20+7; d20+2",
        ),
        ("100", "100. That has no dice. To roll one, write d100"),
        (
            "2d6!k1",
            "2d6, exploding on 6, keeping the highest. To add each explosion to its die first, "
            "write 2d6!!k1",
        ),
        ("4 d20+3", "4d20 + 3. For that many separate rolls, write 4x d20+3"),
        ("4d6 alien", "4d6. “alien” is only a label. To count 6s, write t6 after the dice"),
        ("d100 vs 65", "1d100, needing 65 or more. To roll under, write (d100)<=65"),
        ("+d20", "1d20. For advantage, write adv"),
        ("-d20+1", "minus 1d20 + 1. For disadvantage, write dis+1"),
        ("2d6ro<2", "2d6, rerolling once on less than 2. To include that number, write 2d6ro<=2"),
        (
            "3d6>3",
            "3d6, counting dice showing more than 3. To include that number, write 3d6>=3. "
            "To check the total, write (3d6)>3",
        ),
        (
            "2x 3d6!>5",
            "2 rolls of 3d6, exploding on 6, counting dice showing more than 5. To explode on "
            "those faces, write 2x 3d6e>=5. To include that number, write 2x 3d6!>=5",
        ),
        (
            "5+d20>=15",
            "5 + 1d20 (counting dice showing 15 or more). To check the total, write (5+d20)>=15",
        ),
    ],
)
def test_a_roll_says_how_it_was_read(text, words):
    assert reading(parse(text).parts[0]) == words


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("d100 under 45", "<=45"),
        ("1d20+5 Stealth needs 15", ">=15"),
        ("1d20+5 over 15", ">=15"),
        ("8d6 fireball half", "/2"),
    ],
)
def test_a_check_or_a_half_in_words_is_called_a_label_and_its_spelling_given(text, ending):
    assert reading(parse(text).parts[0]).endswith(ending)


def test_a_total_is_labelled_with_the_words_of_all_its_terms():
    assert parse("1d8 slashing + 2d6 fire").parts[0].label == "slashing + fire"


@pytest.mark.parametrize(
    ("text", "faces", "shown"),
    [
        ("4d6dl1+2", [3, 1, 5, 2], "[3, ~~1~~, 5, 2] + 2"),
        ("2d20", [20, 1], "[20 ✨, 1 💀]"),
        ("d6!", [6, 2], "[6!, 2]"),
        ("2d6!!", [6, 6, 1, 6, 2], "[6!+1→7, 6!+6!+2→14]"),
        ("2d6mi2", [1, 3], "[1→2, 3]"),
        ("3dF", [1, 2, 3], "[−, 0, +]"),
        ("3d10t7f1", [7, 2, 1], "[7✓, 2, 1✗]"),
        ("(2d4kh1+1,3)kh1", [1, 1], "{~~[1, 1] + 1~~, 3}"),
    ],
)
def test_each_die_is_shown(text, faces, shown):
    assert format_roll(*roll(text, faces)) == shown


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" ; ", "nothing to roll"),
        ("2d6+*3", "character 5: “2d6+▶*3”"),
        ("d6; 2d6+*3", "character 9: “d6; 2d6+▶*3”"),
        ("(d6", "Close each bracket"),
        ("2²", "2▶²"),
        ("d6*1.5", "Write d6*3/2"),
        ("2d6r1", "2d6ro1 to reroll once, or 2d6rr1 to keep rerolling"),
        ("2d6x2", "2d6*2 to multiply, or 2d6e=2 to explode"),
        ("3d6e5", "3d6e=5 to explode on 5, or 3d6e>=5"),
        ("4d10t8f2", "4d10t8f=2 to fail on 2, or 4d10t8f<=2"),
        ("4d10f1", "Failures come off successes"),
        ("1d20+5 advantge", "“1d20+5 ▶advantge”. For advantage"),
        ("1d20+5 Stealth avd", "For advantage"),
        ("1d20+5 no adv", "write 1d20+5 # no adv"),
        ("1d20 adv dis", "adv or dis"),
        ("2d6 adv", "need a single d20"),
        ("4d6 drop lowest two", "4d6dl1"),
        ("1d20 advantge + 1d4", "For advantage"),
        ("2b4", "2▶b4"),
        ("1age", "1▶age"),
        ("d1,000", "no comma"),
        ("(1d4)d6", "known beforehand"),
        ("(1-2)d6", "cannot be negative"),
        ("2d6+5 x3", "To repeat, write 3x 2d6+5. To multiply, write (2d6+5)*3"),
        ("3(1d4+1)", "write 3*(1d4+1)"),
        ("2d6+3 t6", "straight after dice"),
        ("2d6 reroll 1s", "2d6ro1"),
        ("1d20+5 2", "Write 1d20+5+2 to add it"),
        ("4d6 kh x", "4d6 kh ▶x"),
        ("4d6 hk", "no such modifier"),
        ("4d6 km2", "no such modifier"),
        ("1d20 Perception +5", "numbers before the words"),
        ("1d20 and a d4", "numbers before the words"),
        ("1d20+5 difficulty 15", "1d20+5>=15"),
        ("pf+11", "needs its DC"),
        ("sw8+d4", "stands alone"),
        ("1d20 d6", "write 1d20+d6"),
        ("(2d6>=7)+1", "one check on its total"),
        ("(d4)+(d6>7)", "one check on its total"),
        ("6d6t7", "No die can meet that"),
        ("1d6rr<7", "for ever"),
        ("d2rr1rr2", "for ever"),
        ("d6e>0", "for ever"),
        ("2d1!", "for ever"),
        ("1000d1000rr<1000", "over 10,000 dice"),
        ("3d0", "1 to 1,000 sides"),
        ("d1001", "1 to 1,000 sides"),
        ("2x 300d6; 401d6", "at most 1,000 dice"),
        ("{" + "9" * 100 + "d6+d4}k1", "at most 1,000 dice"),
        ("21x d6", "1 to 20 times"),
        ("d6;" * 7, "at most 6 rolls"),
        ("10d6 4+", "write 10d6>=4"),
        ("Sneak attack 3d6", "Sneak attack: 3d6"),
        ("1/0", "would divide by zero"),
        ("6/(d4-2)", "could divide by zero"),
        ("2d6kh3", "can't keep 3 of 2"),
        ("9999999*9999999", "limit"),
        ("(" * 11 + "1" + ")" * 11, "10 deep"),
        ("1+" * 101, "200 characters"),
    ],
)
def test_a_bad_roll_is_refused_before_any_die_is_drawn(text, words):
    with pytest.raises(Refusal) as refusal:
        parse(text)
    assert words in str(refusal.value)


PIECES = [
    *("d", "2", "6", "20", "0", "1", "d6", "2d6", "d20", "F", "%", "[a]", "word", "ı", "ſ"),
    *"+-*/(){},;#!prextf<=b",
    *("!!", "!p", "kh", "d1", "ro", "rr", "mi", "cs", ">=", "adv", "dis", "sw8", "coc65", "4cod"),
    *("dc", " vs ", "pf", "crit(", "[[", "]]", "@", "4yz", "dd34", "axe", "luck", "\\", "é"),
    *("max(", "repeat(", "h1", "-L", "w6", " keep lowest", " fire + d4", " // ", ": "),
    *("к", "k", "２", " ventaja", " penalty", "coc(", "e<=2", "5d4"),
]


@settings(max_examples=2_000)
@given(
    st.text(max_size=30) | st.lists(st.sampled_from([*PIECES, " "]), max_size=10).map("".join),
    st.integers(),
)
@example("5d4e<=2!!", 0)
@example("3d6!!mi9kh2[a]*2; sw8 Notice", 0)
def test_any_text_is_refused_up_front_or_rolls_and_can_be_put_in_words(text, seed):
    try:
        expression = parse(text, {"axe": "d12+luck", "luck": "-1"})
    except Refusal:
        return
    source, drawn = random.Random(seed), []

    def draw(sides):
        drawn.append((sides, source.randint(1, sides)))
        return drawn[-1][1]

    results = expression.roll(draw)
    assert [(die.sides, die.face) for result in results for die in result.dice] == drawn
    assert roll_text(expression, results, None)
    assert parse(expression.text) == parse_logged(expression.text) == expression
    for part, result in zip(expression.each_roll, results, strict=True):
        assert parse(part.formula).parts[0].rule == part.rule
        assert headline(part.rule, result)
        assert format_roll(result)
        assert reading(part) != ""
        assert all(parse(each.spelling) for each in part.alternatives)
