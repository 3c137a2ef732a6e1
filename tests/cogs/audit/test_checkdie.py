import re

import numpy as np
import pytest

from bot.audit.verdict import Verdict
from cogs.common.questions import KEEP_SECONDS
from tests.support.cards import audited, figures_on, number_of, verdict_on
from tests.support.messages import text_in
from tests.support.world import ids_of, menu_of, says_privately, text_of

SIX_NUMBERS = ("dice.txt", b"10 12 9 11 8 10")


@pytest.fixture
def upload(samples):
    return lambda name: ("dice.csv", next(samples.rglob(f"{name}*")).read_bytes())


def columns(**dice):
    rows = zip(*dice.values(), strict=True)
    return "dice.csv", "\n".join(",".join(map(str, row)) for row in (dice, *rows)).encode()


async def choose(member, question, label):
    value = next(value for text, value in menu_of(question).items() if label in text)
    return await member.select(question, [value])


async def test_checkdie_takes_counts_or_rolls(world, samples):
    counts = "53222 52118 52465 52338 52244 53285"
    text = text_of(await world.run(world.alice, "checkdie", counts=counts))
    assert "24.73, df 5, p = 0.000157" in text
    pasted = " ".join((samples / "pasted.txt").read_text().split())
    text = text_of(await world.run(world.alice, "checkdie", rolls=pasted))
    assert "2.60, df 5, p = 0.7614" in text
    assert (verdict_on(text), audited(text)) == (Verdict.FAIR, 60)
    assert "Give one of these" in text_of(await world.run(world.alice, "checkdie"))


async def test_the_worst_die_is_shown_and_its_buttons_outlast_a_restart(world, upload):
    message = (await world.run(world.alice, "checkdie", file=upload("two-dice"))).response
    assert text_of(message).startswith("⚠️ This verdict assumes")
    assert (verdict_on(message), audited(message)) == (Verdict.BIASED, 84)
    assert re.search("“White” stands out(?s:.*)\n“White”: ", text_of(message))
    await world.restart()
    await world.alice.select(message, [menu_of(message)["Red"]])
    assert "5.87, df 5, p = 0.3194" in text_of(message)
    assert re.search(r"Sum +90 ", text_of(await world.press(world.bob, message, "Show working")))
    changed = await world.press(world.alice, message, "Read it differently")
    assert says_privately(changed, "Run the command again")


async def test_a_doubt_is_asked_in_private_and_answered_without_a_second_upload(world):
    (question,) = (await world.run(world.alice, "checkdie", file=SIX_NUMBERS)).followups
    assert question.ephemeral
    assert list(menu_of(question)) == ["One d6", "One d12", "Describe it"]
    assert world.channel.history(viewer=world.bob) == []
    (verdict,) = (await choose(world.alice, question, "One d6")).followups
    assert not verdict.ephemeral
    assert audited(verdict) == 60
    assert "df 5" in text_of(verdict)


async def describe(world, card, **answers):
    form = await world.press(world.alice, card, "Open the form")
    choices = {name: [answers[name]] for name in ("holds", "by")}
    return await world.alice.submit_modal(form, answers | choices)


async def test_a_sheet_that_no_choice_suits_is_read_through_the_form(world, upload):
    (question,) = (await world.run(world.alice, "checkdie", file=upload("07-sizes"))).followups
    await choose(world.alice, question, "Describe it")
    corner, template = re.findall("```\n(.*?)\n```", text_of(question), re.S)
    assert corner.split()[:5] == list("ABCEF")
    assert corner.splitlines()[-1].split()[0] == "121"
    assert max(map(len, corner.splitlines())) <= 25
    copied = await world.run(world.bob, "checkdie", file=("copy.csv", template.encode()))
    assert list(menu_of(copied.response)) == ["d20", "d6"]
    answers = {"holds": "rolls", "cells": "a2:f121", "by": "columns"}
    await describe(world, question, **answers, dice="d4, d6")
    assert "lists 2 rolls, but I found 6 dice" in text_of(question)
    done = await describe(world, question, **answers, dice="d4, d6, d8, d10, d12, d20")
    (verdict,) = done.followups
    await world.alice.select(verdict, [menu_of(verdict)["20"]])
    assert "18.67, df 19" in text_of(verdict)


async def test_the_form_is_there_when_the_reader_finds_nothing(world, upload):
    (card,) = (await world.run(world.alice, "checkdie", file=upload("13-moneda"))).followups
    assert "no rolls or counts" in text_of(card)
    assert list(ids_of(card)) == ["Open the form"]


async def test_each_sheet_of_a_workbook_can_be_described(world, upload):
    verdict = (await world.run(world.alice, "checkdie", file=upload("14-a-sheet"))).response
    (card,) = (await world.press(world.alice, verdict, "Read it differently")).followups
    if "Open the form" not in ids_of(card):
        await choose(world.alice, card, "Describe it")
    await choose(world.alice, card, "Rust")
    await describe(world, card, holds="rolls", cells="B2:B97", by="none", dice="d12")
    assert "109.75" in text_of(verdict)


async def test_a_loaded_class_leads_with_biased_and_says_what_it_assumed(world, upload):
    text = text_of(await world.run(world.alice, "checkdie", file=upload("03-a-loaded")))
    assert re.match("⚠️.*totals of 2d6", text)
    assert (verdict_on(text), number_of("dice", text)) == (Verdict.BIASED, 24)


@pytest.mark.parametrize(("options", "assumes"), [({}, True), ({"sides": 6}, False)])
async def test_a_conviction_that_rests_on_a_guess_says_so(world, options, assumes):
    best = np.random.default_rng(1).integers(1, 7, (2, 200)).max(axis=0)
    text = text_of(await world.run(world.alice, "checkdie", file=columns(A=best), **options))
    assert verdict_on(text) is Verdict.BIASED
    assert bool(re.match("⚠️.*assumes.*d6", text)) == assumes


async def test_an_export_names_members_and_stores_no_name(world):
    await world.run(world.bob, "roll", dice="40d6")
    export = world.file(await world.run(world.bob, "export"), ".csv")
    text = text_of(await world.run(world.alice, "checkdie", file=("rolls.csv", export)))
    assert "bob d6" in text
    assert str(world.bob.id) not in text
    assert "bob" not in world.dump()


async def test_slips_are_quoted_and_left_out_on_a_word(world, upload):
    (question,) = (await world.run(world.alice, "checkdie", file=upload("11-a-few"))).followups
    assert "0 (line 3), 77 (line 6) and 9 (line 9)" in text_of(question)
    (verdict,) = (await choose(world.alice, question, "One d8")).followups
    assert "2.88, df 7" in text_of(verdict)


@pytest.mark.parametrize("is_deleted", [False, True])
async def test_reading_it_differently_offers_the_same_menu_even_if_the_verdict_has_gone(
    world, upload, is_deleted
):
    (question,) = (await world.run(world.alice, "checkdie", file=upload("07-notes"))).followups
    offered = list(menu_of(question))
    (verdict,) = (await choose(world.alice, question, "Six d6")).followups
    (again,) = (await world.press(world.alice, verdict, "Read it differently")).followups
    assert again.ephemeral
    assert next(iter(menu_of(again))) == offered[0] == "One d6"
    if is_deleted:
        await world.admin.delete(verdict)
    await choose(world.alice, again, "One d6")
    (shown,) = world.channel.history(viewer=world.bob)
    assert "30.88, df 5" in text_in([each.to_dict() for each in shown.components])


async def test_a_conviction_that_may_be_luck_says_so_and_the_class_is_added_up(world):
    counts = np.random.default_rng(1).multinomial(120, [1 / 6] * 6, 24)
    dice = {f"Die {number}": each for number, each in enumerate(counts, 1)}
    file = columns(Face=range(1, 7), **dice | {"Die 7": [16, 16, 16, 16, 16, 40]})
    text = text_of(await world.run(world.alice, "checkdie", file=file))
    assert (verdict_on(text), number_of("dice", text)) == (Verdict.FAIR, 24)
    assert re.search("as bad as “Die 7” up to 1 time in [0-9]+. Roll it afresh", text)
    assert 24 * 120 in figures_on(text)


async def test_advantage_is_asked_about_and_a_new_reading_replaces_the_verdict(world):
    best = np.random.default_rng(1).integers(1, 21, (2, 300)).max(axis=0)
    (question,) = (await world.run(world.alice, "checkdie", file=columns(d20=best))).followups
    assert list(menu_of(question)) == ["Totals of 2d20kh1", "One d20", "Describe it"]
    (message,) = (await choose(world.alice, question, "One d20")).followups
    assert verdict_on(message) is Verdict.BIASED
    refused = await world.press(world.bob, message, "Read it differently")
    assert says_privately(refused, "Only whoever sent")
    (panel,) = (await world.press(world.alice, message, "Read it differently")).followups
    assert panel.ephemeral
    await choose(world.alice, panel, "2d20kh1")
    assert (verdict_on(message), audited(message)) == (Verdict.FAIR, 300)
    assert "2d20kh1" in text_of(message)


@pytest.mark.parametrize("how", ["an hour", "privacy", "house erase"])
async def test_a_record_is_let_go_after_an_hour_or_on_erasure(world, how):
    (question,) = (await world.run(world.admin, "checkdie", file=SIX_NUMBERS)).followups
    if how == "an hour":
        await world.env.advance_time(KEEP_SECONDS + 1)
    else:
        asked = await world.board(world.admin, how)
        for _ in range(1 + (how == "privacy")):
            await world.press(world.admin, asked, next(iter(ids_of(asked))))
    assert says_privately(await choose(world.admin, question, "One d6"), "no longer have")


async def test_many_fair_dice_lead_with_a_summary_and_not_with_the_oddest(world):
    rolls = np.random.default_rng(3).integers(1, 7, (25, 120))
    file = columns(**{f"Die {number}": each for number, each in enumerate(rolls, 1)})
    message = (await world.run(world.alice, "checkdie", file=file)).response
    assert (verdict_on(message), number_of("dice", message)) == (Verdict.FAIR, 25)
    assert re.search("0 biased, [12] suspicious .* about 1.2 suspicious", text_of(message))
    assert "Read 25 d6" in text_of(message)
    assert len(message.attachments) == 1, "the chart of everyone together"
    await world.alice.select(message, [menu_of(message)["Die 7"]])
    assert audited(message) == 120
    assert "from “Die 7”" in text_of(message)


async def test_many_dice_with_hostile_names_stay_text_and_fit_and_the_loaded_one_is_kept(world):
    rolls = np.random.default_rng(0).integers(1, 7, (30, 60))
    rolls[-1, ::2] = 6
    file = columns(**{f"<@1> **die {n}** {'_😀' * 30}": each for n, each in enumerate(rolls)})
    result = await world.run(world.alice, "checkdie", file=file)
    assert re.search("“＜@1＞ ＊＊die 29.*” (is biased|stands out)", text_of(result))
    assert len(menu_of(result.response)) == 25
    assert "25 of 30" in text_of(result)
    await world.alice.select(result.response, ["0"])
    assert "Biased\n“＜@1＞ ＊＊die 29" in text_of(result)


async def test_a_craps_file_asks_which_column_and_takes_it_as_an_option(world):
    mine, yours = np.random.default_rng(0).integers(1, 7, (2, 2, 50)).sum(axis=0)
    file = columns(Mine=mine, Yours=yours)
    (question,) = (await world.run(world.alice, "craps audit", file=file)).followups
    (verdict,) = (await choose(world.alice, question, "Yours")).followups
    told = await world.run(world.alice, "craps audit", file=file, column="yours")
    assert audited(verdict) == 50
    assert re.search("totals only.*“Yours”", text_of(verdict))
    assert text_of(told) == text_of(verdict)
    assert "Read it differently" in ids_of(told)


@pytest.mark.parametrize("command", ["checkdie", "craps audit"])
async def test_a_file_over_5_mb_is_refused_before_it_is_fetched(world, command):
    result = await world.run(world.alice, command, file=("big.csv", b"1\n" * (5 * 2**19 + 1)))
    assert says_privately(result, "over 5 MB")
    assert not result.deferred
