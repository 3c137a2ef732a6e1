"""Online tables' chat, and zips."""

import base64
import io
import json
import zipfile
from html import escape
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from bot.errors import Refusal
from bot.wording.reading_notes import left_out
from tests.support.reading import counts_of, found_in, read


def faces_by_name(reading):
    return {
        sample.name: [int(place) + 1 for place in sample.sequence.places()]
        for sample in reading.samples
    }


def inline(formula, result, attribute="title"):
    for face in range(20, 0, -1):
        result = result.replace(f"<{face}>", f'<span class="basicdiceroll critfail ">{face}</span>')
    tooltip = escape(f'<img src="q.png"> Rolling {formula} = {result}')
    return f'<span class="inlinerollresult" {attribute}="{tooltip}">9</span>'


def test_roll20_takes_each_inline_dies_size_from_its_term_and_skips_faces_that_were_changed():
    messages = [
        '<span class="by">Ann (GM):</span>'
        + inline("1d20cs>19 + 2d6[d8 fire]", "(<17>)+(<3>+<5>)"),
        inline("2d20kh1 + 0d4 + 3", "(<4>+<11>)+()+3", "original-title"),
        '<span class="by">Bo:</span>' + inline("1d6!!", "(<14>)") + inline("1d6", "(<2>)"),
    ]
    page = "".join(f'<div class="message general">{each}</div>' for each in messages)
    reading = read(f'<!DOCTYPE html><body><div id="textchat">{page}</div>')
    assert faces_by_name(reading) == {
        "Ann (GM) d20": [17, 4, 11],
        "Ann (GM) d6": [3, 5],
        "Bo d6": [2],
    }
    assert "Skipped 1 roll with hidden faces" in left_out(reading.notes)[-1]


def die(sides, *faces):
    results = [{"result": face, "active": face > 1} for face in faces]
    return {"class": "Die", "faces": sides, "results": results}


def message(name, at, *terms):
    rolls = [json.dumps({"class": "Roll", "terms": terms})]
    return json.dumps({"_id": name, "speaker": {"alias": "Ann"}, "timestamp": at, "rolls": rolls})


def test_foundry_is_read_in_order_of_time_through_pools_and_brackets_and_edits_count_once():
    pool = {"class": "PoolTerm", "terms": ["1d6"], "rolls": [{"terms": [die(6, 4)]}]}
    pool["results"] = [{"result": 4, "active": True}]
    brackets = {"class": "ParentheticalTerm", "roll": {"terms": [die(6, 1, 6)]}}
    talk = json.dumps({"_id": "c", "content": "hello"})
    lines = [message("b", 2, pool, brackets), talk, *[message("a", 1, die(6, 5))] * 2]
    assert faces_by_name(read("\n".join(lines))) == {"Ann": [5, 4, 1, 6]}
    with pytest.raises(Refusal, match="Line 2 is not a whole Foundry message"):
        read(f"{lines[0]}\n{lines[2][:40]}")


def zipped(files):
    with ZipFile(data := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def test_a_zipped_export_gives_what_its_csv_gives(samples):
    export = (samples.parent / "releases/1.1.0/rolls.csv").read_bytes()
    assert read(zipped({"rolls-1.csv": export, "__MACOSX/._rolls-1.csv": b"\0\5"})) == read(export)


def test_a_zip_is_refused_by_what_it_would_unpack_to():
    with pytest.raises(Refusal, match="unpacks to over 20 MB"):
        read(zipped({"rolls.csv": "1\n" * 11 * 2**20}))


def held_archive(*messages):
    """A Roll20 archive as "HTML only" saves it, with no messages in its markup."""
    data = base64.b64encode(json.dumps([dict(enumerate(messages))]).encode()).decode()
    return f'<!DOCTYPE html><div id="textchat"></div><script>var msgdata = "{data}";</script>'


def term(sides, *faces, **more):
    return {"type": "R", "sides": sides, "results": [{"v": face} for face in faces], **more}


def test_an_archive_saved_as_html_only_is_read_from_its_script():
    group = {"type": "G", "rolls": [[term(4, 3), {"type": "M", "expr": "+2"}]]}
    full = json.dumps({"type": "V", "rolls": [term(4, 1, 4), group]})
    inline = [{"results": {"rolls": [term(4, 4), term(4, 9, mods={"compounding": ""})]}}]
    tooltip = "Rolling 1d4 = (&lt;span class=&quot;basicdiceroll&quot;&gt;2&lt;/span&gt;)"
    sheet = f'<span class="rt-formula__evaluated-string" title="{tooltip}">2</span>'
    reading = read(
        held_archive(
            {"who": "Ann", "type": "rollresult", "content": full},
            {"who": "Ann", "type": "general", "content": "$[[0]]", "inlinerolls": inline},
            {"who": "Ann", "type": "advancedroll", "content": sheet},
        )
    )
    assert (counts_of(reading), reading.notes[0].number) == ([(1, 1, 1, 2)], 1)


def test_foundrys_chat_log_shows_a_face_only_for_a_term_of_one_plain_die():
    rolls = [
        "1d4[fire] + 2d4 + 1d4 = 3 + 5 + 1 = 9",
        "(1d4 + 2) * 2 + d4 = 5 * 2 + 4 = 14",
        "2d4kh = 2 = 2",
    ]
    entries = (f"[10/3/2026, 7:00:00\u202fPM] Ada\nI roll 1d4\n{roll}" for roll in rolls)
    reading = read(f"\n{'-' * 27}\n".join(entries))
    assert (counts_of(reading), reading.notes[0].number) == ([(1, 0, 1, 1)], 3)


def folder(**files):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name.replace("_", "."), content)
    return data.getvalue()


def test_foundrys_users_go_by_a_name_and_never_by_their_id():
    def message(number, user, alias=None):
        roll = {"terms": [{"class": "Die", "faces": 4, "results": [{"result": 1 + number % 4}]}]}
        return json.dumps({"_id": number, "user": user, "speaker": {"alias": alias}, "roll": roll})

    speakers = [("a1", "Ann"), ("a1", None), ("b2", None)] * 4
    messages = "\n".join(message(number, *each) for number, each in enumerate(speakers))
    assert [each.name for each in read(messages).samples] == ["Ann", "unnamed player 1"]
    world = folder(messages_db=messages, users_db=json.dumps({"_id": "b2", "name": "Bo"}))
    assert [each.name for each in read(world).samples] == ["Ann", "Bo"]


@pytest.mark.parametrize(
    "data", [b"", folder(CURRENT="x", a_log=b"\0\1!messages!abc"), folder(a="")], ids=len
)
def test_an_empty_or_newer_foundry_store_is_told_what_to_export(data):
    with pytest.raises(Refusal, match="Export Chat Log"):
        found_in(data)


def test_a_sheet_that_gives_no_rolls_is_named():
    reading = read(
        folder(Red_csv="Face,n\n1,90\n2,80\n3,70\n4,90", Plans_txt="Roll more on Friday")
    )
    assert "I took no rolls from “Plans”." in left_out(reading.notes)
