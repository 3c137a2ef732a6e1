import pytest

from bot.errors import Refusal
from bot.tabletop.notation import parse
from bot.wording.notation import reading

SAVED = {
    "longsword": "1d8+3",
    "longsword two-handed": "1d10+3",
    "Hunter’s Mark": "d6 # extra",
    "stealth": "1d20+5 adv",
    "save": "d20>=15",
    "pool": "8d10>=7",
    "notice": "sw8 t6",
    "stats": "6x 4d6dl1",
    "attack": "1d20+5 # hit; 1d8+3",
    "str": "4",
    "dex": "-1",
    "hit": "1d20+str",
    "fireball": "8d6",
    "sneak": "3d6",
    "sneak attack": "4d6",
    "Großschwert": "2d6",
    "x": "d4",
    "hide": "1d20+5 adv Hide",
    "spot": "coc65",
    "san": "55",
    "ventaja": "1d4",
    "ping": "pong+1",
    "pong": "2*ping",
}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Longsword", "1d8+3 # longsword"),
        ("longsword+2", "1d8+3+2 # longsword"),
        ("longsword + 1d6[fire] # smite", "1d8+3+1d6[fire] # smite"),
        ("longsword*2", "(1d8+3)*2 # longsword"),
        ("longsword two-handed-1", "1d10+3-1 # longsword two-handed"),
        ("hunter's mark", "d6 # extra"),
        ("2x longsword; d20", "2x 1d8+3 # longsword; d20"),
        ("stealth+2", "1d20+5+2 adv # stealth"),
        ("stealth>=15", "1d20+5>=15 adv # stealth"),
        ("save+1d4 adv", "(d20+1d4)>=15 adv # save"),
        ("pool+1", "8d10>=7+1 # pool"),
        ("notice+2", "sw8+2t6 # notice"),
        ("stats+1", "6x 4d6dl1+1 # stats"),
        ("attack", "1d20+5 # hit; 1d8+3 # attack"),
        ("str", "(4) # str"),
        ("1d20+dex+str", "1d20-1+4 # 1d20+dex+str"),
        ("1d20-longsword", "1d20-(1d8+3) # 1d20-longsword"),
        ("longsword+fireball", "1d8+3+8d6 # longsword+fireball"),
        ("fireball/2", "8d6/2 # fireball"),
        ("crit(longsword)", "2d8+3 # crit(longsword)"),
        ("2x hit Axe dc15 adv", "2x 1d20+4>=15 adv # Axe"),
        ("pf+str dc20", "pf+4 dc20 # pf+str dc20"),
        ("Großschwert+1", "2d6+1 # Großschwert"),
        ("hide; 2x 1d20 adv stealth", "1d20+5 adv # Hide; 2x 1d20 adv # stealth"),
        ("(Foo) 3; x", "(3) # Foo; d4 # x"),
        ("sneak damage", "3d6 # damage"),
        ("d20 longsword", "d20 # longsword"),
        ("attack roll: 1d20+sneak", "1d20+3d6 # attack roll"),
        ("2 longsword", "2x 1d8+3 # longsword"),
        ("hit", "1d20+4 # hit"),
        ("hit+1d4 dc15", "(1d20+4+1d4)>=15 # hit"),
        ("spot penalty", "coc65p1 # spot"),
        ("spot with 2 bonus dice", "coc65b2 # spot"),
        ("coc(san)", "coc55 # coc(san)"),
        ("coc(san/2) Horror bonus", "coc27b1 # Horror"),
        ("ventaja+1", "1d4+1 # ventaja"),
    ],
)
def test_a_name_stands_for_its_roll(typed, meant):
    def meaning(expression):
        return [(part.repeats, part.rule, part.label) for part in expression.parts]

    called_up = parse(typed, SAVED)
    assert meaning(called_up) == meaning(parse(meant)) == meaning(parse(called_up.text))


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("longswrod+2", "Did you mean longsword?"),
        ("1d20+dxe", "Did you mean dex?"),
        ("sneak atack", "Did you mean sneak attack?"),
        ("d6+ping", "circle: ping → pong → ping"),
        ("longsword slashing + sneak", "numbers before the words"),
        ("d20+stats", "must come first"),
        ("attack+2", "several rolls"),
        ("longsword 2", "longsword ▶2"),
        ("longsword advantge", "For advantage"),
    ],
)
def test_a_slip_after_a_name_is_refused(typed, words):
    with pytest.raises(Refusal) as refusal:
        parse(typed, SAVED)
    assert words in str(refusal.value)


def test_names_that_double_at_every_step_are_refused_at_a_limit():
    saved = {f"n{n}x": f"n{n + 1}x+n{n + 1}x" for n in range(99)} | {"n99x": "d6"}
    for name, words in (("n0x", "10 deep"), ("n91x", "over 200 characters")):
        with pytest.raises(Refusal, match=words):
            parse(name, saved)


def test_a_word_that_other_rollers_act_on_is_pointed_out_after_a_name_too():
    assert "write crit(1d8+3)" in reading(parse("longsword crit", SAVED).parts[0])
