import io
import json
import shlex

import pytest

from bot.cli import main


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def notes(samples):
    return str(samples / "awkward" / "07-notes-column.csv")


@pytest.fixture
def at_a_terminal(monkeypatch):
    def type_in(keys):
        monkeypatch.setattr("sys.stdin", Keyboard(keys))
        monkeypatch.setattr("sys.stderr.isatty", lambda: True)

    return type_in


@pytest.mark.parametrize("name", ["01-", "05-", "07-", "11-", "12-", "19-", "20-"])
def test_a_program_gets_the_choices_as_json_and_each_ones_args_give_its_reading(
    cli, capsys, samples, name
):
    (path,) = (samples / "awkward").glob(f"{name}*")
    assert main(["audit", str(path), "--json"]) == 2
    question = json.loads(capsys.readouterr().out)
    assert set(question) == {"question", "choices"}
    for choice in question["choices"][:2]:
        sizes = [entry["n"] for entry in cli.json("audit", path, *choice["args"])]
        assert f"{max(sizes):,} rolls" in choice["label"]


def test_without_a_terminal_the_refusal_gives_the_options_for_each_choice(cli, notes):
    assert cli.refusal("audit", notes).startswith(
        "Is that one die, or several? One d6: 150 rolls, from “Landed”: add --by none. "
        "Six d6, by “Memo”: 23 to 29 rolls each, from “Landed”: add --by Memo. To describe it"
    )


def test_at_a_terminal_a_number_picks_a_choice(cli, notes, at_a_terminal):
    at_a_terminal("9\n1\n")
    verdict, asked = cli("audit", notes), cli.err
    assert "  2. Six d6, by “Memo”" in asked
    assert "  3. Describe it" in asked
    assert verdict == cli("audit", notes, *shlex.split(asked.split("Next time, add ")[1]))
    assert "30.88" in verdict


@pytest.mark.parametrize(("keys", "words"), [("3\n", "--cells"), ("", "Nothing was chosen")])
def test_no_choice_exits_2(capsys, notes, at_a_terminal, keys, words):
    at_a_terminal(keys)
    assert main(["audit", notes]) == 2
    assert words in capsys.readouterr().err


def test_json_has_everyone_together(cli, samples):
    entries = cli.json("audit", samples / "awkward" / "08-class-total.csv")
    assert [each["together"]["counts"] for each in entries] == [[68, 48, 44, 60, 51, 53]] * 9
