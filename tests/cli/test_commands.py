import io
import subprocess
import sys

import pytest

PNG = b"\x89PNG"


def test_a_roll_adds_up_its_kept_dice(cli):
    rolled = cli.json("roll", "-1 +", "4d6dl1")
    kept = [die["face"] for die in rolled["dice"] if die["kept"]]
    assert sorted(kept) == sorted(die["face"] for die in rolled["dice"])[1:]
    assert rolled["total"] == sum(kept) - 1
    assert cli("roll", "2x 3d1*2") == "[1, 1, 1] × 2 = 6\n" * 2


def test_an_audit_gives_an_entry_for_each_die(cli, samples):
    entries = cli.json("audit", samples / "two-dice.csv")
    assert [(e["name"], e["n"], round(e["chi_square"], 2), e["verdict"]) for e in entries] == [
        ("Red", 90, 5.87, "fair"),
        ("White", 84, 55.86, "biased"),
    ]


def test_an_audit_reads_a_pipe_and_shows_its_working(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"Face,Count\n1,900\n2,100")))
    text = cli("audit", "-", "--working", "--sides", 2)
    assert "640.00, df 1, p < 1e-15" in text
    assert "fair dice sum to more than 3.84" in text


def test_a_simulations_log_audits_to_its_own_counts(cli):
    options = ["--style", "ghost", "--players", 3, "--win-percent", 60, "--rounds", 3_000]
    result = cli.json("simulate", *options, "--seed", 1, "--log", "log.txt")
    house, *others = cli.json("audit", "log.txt")
    pairs = result["pair_counts"]
    assert house["counts"] == [sum(pairs[f]) + sum(row[f] for row in pairs) for f in range(6)]
    assert [each["verdict"] == "biased" for each in (house, *others)] == [True, False, False]
    assert cli.json("simulate", *options, "--seed", 1)["pair_counts"] == pairs


def test_a_long_simulation_shows_progress_apart_from_its_result(cli):
    result = cli.json("simulate", "--style", "subtle", "--rounds", 10_000_000, "--seed", 0)
    assert result["win_rate"] == pytest.approx(0.7, abs=0.001)
    assert "\rSimulating: 50%" in cli.err


def test_a_simulation_out_of_reach_names_the_flag_that_reaches_it(cli):
    text = cli("simulate", "--style", "classic", "--win-percent", 80, "--rounds", 10)
    assert "really win 75.95% against one member, not 80%. To reach it, set --methods 2" in text


def test_craps_odds_and_power_give_the_known_figures(cli):
    fair = cli.json("craps", "odds")
    assert (fair["gain"], fair["hand_mean"]) == pytest.approx((-7 / 495, 1671 / 196))
    assert cli.json("craps", "odds", "--eta", 0)["theta"] == pytest.approx(0.0445299, abs=1e-7)
    assert "λ = 0.8624737517  c = +1.2118448125" in cli("craps", "odds")
    assert cli.json("craps", "power")["tests"]["full_log"]["needed"] == 81


def test_a_craps_audit_says_which_tests_could_not_run(cli, tmp_path):
    (tmp_path / "totals.txt").write_text("6\n8\n5\n7\n9\n" * 20)
    text = cli("craps", "audit", "totals.txt", "--set", "3V")
    assert "needs both faces of each throw" in text
    assert "needs whole hands" in text


@pytest.mark.parametrize(
    "command", ["audit --counts 3,9,4,5", "simulate", "craps odds", "craps power", "craps audit t"]
)
def test_a_chart_is_written_on_request(cli, tmp_path, command):
    (tmp_path / "t").write_text("3,4\n2,2\n")
    cli(*command.split(), "--chart", "chart.png")
    assert (tmp_path / "chart.png").read_bytes().startswith(PNG)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("dance", "No such command"),
        ("roll 2d6+*1", "at character 5"),
        ("audit", "Give one of these"),
        ("audit missing.csv", "cannot read missing.csv"),
        ("audit .", "Is a directory"),
        ("audit big", "over 5 MB"),
        ("craps audit big", "over 5 MB"),
        ("audit --counts 3,9,4,5 --chart no/folder.png", "cannot write no/folder.png"),
        ("verify empty", "not a Cheat Dice proof"),
        ("simulate --style sneaky", "'ghost'"),
        ("simulate --rounds 1000000001", "--rounds must be from 1 to 1,000,000,000"),
        ("simulate --players 13", "from 2 to 12"),
        ("simulate --win-percent 100", "from 1 to 99"),
        ("craps odds --theta nan", "from 0 to 1,"),
        ("craps odds --gain 0.9", "to 32.50"),
        ("craps power --theta 0.01 --null break-even", "No test can tell"),
        ("backup copy.db", "no database at"),
        ("run", "DISCORD_TOKEN is not set. Copy a token"),
    ],
)
def test_bad_input_exits_2_with_one_line_on_its_cause(cli, tmp_path, command, words):
    (tmp_path / "empty").touch()
    with (tmp_path / "big").open("wb") as big:
        big.truncate(5 * 2**20 + 1)
    assert words in cli.refusal(*command.split())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_bad_setting_is_named_and_its_value_is_not(cli, tmp_path, encoding):
    (tmp_path / ".env").write_text("SHARD_COUNT=a.pasted.token\r\n", encoding)
    message = cli.refusal("run")
    assert message.startswith("SHARD_COUNT is not valid")
    assert "pasted" not in message


@pytest.mark.parametrize(
    ("module", "heavy"),
    [("bot.cli", {"numpy", "discord"}), ("bot.app", {"scipy.stats", "matplotlib"})],
)
def test_heavy_libraries_are_imported_only_where_they_are_used(module, heavy):
    script = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True)
    assert heavy & set(loaded.stdout.decode().split()) == set()
