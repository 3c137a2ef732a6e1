import re
import shlex
import shutil

import pytest
import typer.main
from discord import app_commands

from bot.cli import app
from bot.settings import Settings
from bot.tabletop.notation import parse
from tests.support.manual import ROOT, code_in, page

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def listed(start):
    return set(re.findall(rf"^\| `({start}.*?)` \|", page("commands"), re.M))


def usages(command, name):
    if hasattr(command, "commands"):
        for sub, each in command.commands.items():
            yield from usages(each, f"{name} {sub}")
        return
    words = [name]
    for option in command.params:
        for flag in option.opts + option.secondary_opts:
            word = flag if flag.startswith("-") else flag.upper()
            words.append(word if option.required else f"[{word}]")
    yield " ".join(words)


async def test_the_reference_lists_every_slash_command_with_its_options(world):
    registered = {
        " ".join([f"/{each.qualified_name}", *(f"[{o.display_name}]" for o in each.parameters)])
        for each in world.env.bot.tree.walk_commands()
        if isinstance(each, app_commands.Command)
    }
    assert listed("/") == registered


def test_the_reference_lists_every_subcommand_with_its_options():
    assert listed("cheatdice ") == set(usages(typer.main.get_command(app), "cheatdice"))


def test_the_reference_lists_every_json_key(cli, tmp_path, monkeypatch):
    (tmp_path / "proof.json").write_text(code_in("proofs", "json"))
    (tmp_path / "throws.csv").write_text(code_in("craps", "csv"))
    shutil.copy(ROOT / "tests/releases/1.0.0/bot.db", tmp_path)
    monkeypatch.setenv("DATABASE_PATH", "bot.db")
    arguments = {
        "roll": ["d20"],
        "odds": ["d20"],
        "lab": ["d20"],
        "audit": ["--counts", "5 6"],
        "verify": ["proof.json"],
        "craps audit": ["throws.csv"],
        "backup": ["copy.db"],
    }
    rows = re.findall(r"^\| `(.*?)` \| (.*) \|", page("commands").split("## JSON")[1], re.M)
    assert len(rows) == sum("[--json]" in usage for usage in listed("cheatdice "))
    for command, keys in rows:
        result = cli.json(*command.split(), *arguments.get(command, ()))
        found = result[0] if command in ("audit", "lab") else result
        if command == "lab":
            keys += dict(rows)["audit"]
        inner = found["dice"][0] if command == "roll" else ()
        assert {*found, *inner} == set(re.findall(r"`(\w+)`", keys))


def test_every_example_of_notation_rolls():
    rows = (line for line in page("tabletop").splitlines() if line.startswith("| `"))
    examples = re.findall("`(.*?)`", "".join(rows))
    assert len(examples) > 60
    assert all(parse(example).parts for example in examples)


def test_every_setting_is_explained():
    for text in (page("hosting"), (ROOT / ".env.example").read_text()):
        assert [name for name in Settings.model_fields if name.upper() not in text] == []


def test_the_examples_give_what_they_show(cli):
    exec(code_in("statistics", "python"))
    command, *shown = code_in("audits", "console").splitlines()
    assert cli(*shlex.split(command)[2:]).splitlines() == shown
    command, _timing, *shown = code_in("house", "console").splitlines()
    assert cli(*command.split()[2:]).splitlines()[1:] == shown


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_every_link_leads_somewhere(path):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?(.*?)\)", path.read_text("utf-8")):
        linked = path.parent / target if target else path
        assert linked.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.M)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
