"""`craps odds`, `craps audit` and `craps power`."""

from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from bot.cli.terminal import (
    AsJson,
    ChartFile,
    MaxMegabytes,
    Seed,
    Sheet,
    Skip,
    limited,
    print_figures,
    print_json,
    read_file,
    settled,
    write_file,
)

if TYPE_CHECKING:
    from bot.audit.shooters.verdict import ShooterAudit
    from bot.craps.odds import Wanted

app = typer.Typer(help="Craps with dice control.", rich_markup_mode=None)

ModelName = Annotated[
    Literal["smith-scott", "wong-shackleford"], typer.Option(help="What a controlled throw does.")
]
Theta = Annotated[str | None, typer.Option(help="The share of throws controlled, as 50% or 0.5.")]
Gain = Annotated[
    str | None,
    typer.Option("--gain", "--eta", help="Instead of --theta: the gain per bet, as 5% or 0.05."),
]


@app.command()
def odds(
    model: ModelName = "smith-scott",
    theta: Theta = None,
    gain: Gain = None,
    chart: ChartFile = None,
    sets_chart: Annotated[
        Path | None, typer.Option(help="Chart each point's odds on each pair of axes.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Best sets, gain, break-even and hand length. Without --theta or --gain: fair dice."""
    from bot.charts.craps import gain_chart, points_chart
    from bot.craps.odds import PassLine, best_play, break_even
    from bot.wording import craps as wording

    control = (wanted := _wanted(model, theta, gain)).control()
    game = PassLine(control.model, control.theta)
    play = best_play(control.model)
    if chart:
        write_file(chart, gain_chart(control))
    if sets_chart:
        write_file(sets_chart, points_chart(control.model))
    if as_json:
        print_json(
            {
                **asdict(control),
                "gain": float(game.gain),
                "break_even": break_even(control.model),
                "best_sets": {
                    str(point or "come_out"): play.set_for(point)
                    for point in (0, 4, 5, 6, 8, 9, 10)
                },
                "hand_mean": float(game.hand_mean),
                "hand_variance": float(game.hand_variance),
                "hand_tail": {
                    length: float(game.at_least(length)) for length in wording.TAIL_LENGTHS
                },
                "eigenvalues": [value for value, _ in game.spectrum()],
                "coefficients": [weight for _, weight in game.spectrum()],
            }
        )
        return
    lead = wording.odds_headline(control), wording.odds_meaning(control), wording.how_read(wanted)
    print(*filter(None, lead), sep="\n", end="\n\n")
    print(f"{control.model.label}, with the best sets")
    print_figures(wording.odds_figures(control))
    print("Eigenvalues, for P(L ≥ n) = Σ c·λⁿ⁻¹")
    print_figures((f"λ = {value:.10f}", f"c = {weight:+.10f}") for value, weight in game.spectrum())
    print(f"\n{wording.ODDS_KEY}")


@app.command()
def audit(
    file: Annotated[Path, typer.Argument(help="Two faces, or a total, on each row.")],
    set_name: Annotated[
        str | None, typer.Option("--set", help="Such as 'hard ways', 3V or 3531.")
    ] = None,
    unordered: Annotated[bool, typer.Option("--unordered", help="The dice look alike.")] = False,
    column: Annotated[
        str | None, typer.Option(help="The column of totals, or the two of faces with a comma.")
    ] = None,
    sheet: Sheet = None,
    skip: Skip = False,
    chart: ChartFile = None,
    max_mb: MaxMegabytes = None,
    as_json: AsJson = False,
) -> None:
    """Test throws from a real table for control, under both models."""
    from bot.audit.shooters.verdict import audit_both_models
    from bot.charts.craps import control_chart
    from bot.importing.options import Options
    from bot.importing.shooters import ThrowFile
    from bot.wording import shooters as wording
    from bot.wording.questions import COPY_THIS, THROWS_TEMPLATE
    from bot.wording.reading import shooter_notes

    options = Options(column=column, sheet=sheet, skip=skip)
    throws = ThrowFile(read_file(file, max_mb), set_name, unordered)
    found = limited(partial(throws.read, options), max_mb)
    hint = "To describe it yourself, add --column with the two columns of faces, or that of totals."
    advice = "\n\n".join([hint, COPY_THIS, THROWS_TEMPLATE])
    reading = settled(found, options, lambda: advice, hint, as_json=as_json)
    record, notes = reading.record, shooter_notes(reading)
    first, _ = audits = audit_both_models(record)
    if chart:
        write_file(chart, control_chart(audits))
    if as_json:
        print_json(
            {
                "verdict": first.skill,
                "throws": first.throws,
                "rolls_per_seven": first.throws / first.sevens if first.sevens else None,
                "models": {each.model: _audit_json(each) for each in audits},
                "notes": notes,
            }
        )
        return
    print(wording.HEADLINES[first.skill], *notes[:1], wording.meaning(audits), sep="\n")
    print_figures(wording.figures(audits))
    for each in audits:
        print(f"\n{wording.title(each)}")
        print_figures(wording.working(each))
    print("", *wording.key(first), *notes[1:], sep="\n")


@app.command()
def power(
    model: ModelName = "smith-scott",
    theta: Theta = None,
    gain: Gain = None,
    null: Annotated[
        Literal["no-control", "break-even"], typer.Option(help="What to rule out.")
    ] = "no-control",
    method: Annotated[
        Literal["normal", "simulation"], typer.Option(help="How to find power.")
    ] = "normal",
    seed: Seed = None,
    chart: ChartFile = None,
    as_json: AsJson = False,
) -> None:
    """How many throws each test needs for 80% power at level 0.05. By default, at θ = 0.25."""
    import numpy as np

    from bot.audit.shooters.power import Study, curves
    from bot.audit.shooters.verdict import MODEST_CONTROL
    from bot.charts.craps import power_chart
    from bot.craps.odds import break_even
    from bot.wording.shooters import TEST_NAMES

    is_unsaid = theta is None and gain is None
    control = _wanted(model, MODEST_CONTROL if is_unsaid else theta, gain).control()
    study = Study(control, break_even(control.model) if null == "break-even" else 0.0)
    found = curves(study, np.random.default_rng(seed) if method == "simulation" else None)
    if chart:
        write_file(chart, power_chart(control, found))
    if as_json:
        tests = {
            each.test: {"needed": each.needed, "throws": each.throws, "power": each.power}
            for each in found
        }
        print_json(
            {**asdict(control), "null_theta": study.null.theta, "method": method, "tests": tests}
        )
        return
    name = control.model.label
    print(f"Throws for 80% power: {name}, θ = {control.theta:.4g} against {null}")
    print_figures(
        (
            TEST_NAMES[each.test],
            f"{each.needed:>11,}" if each.needed else f"over {each.throws[-1]:,}",
        )
        for each in found
    )
    print("These are for one look with each test. The audit's verdict needs more throws.")


def _wanted(model: str, theta: str | float | None, gain: str | None) -> "Wanted":
    """Read the options that say how much control is meant."""
    from bot.craps.control import Model
    from bot.craps.odds import Wanted

    return Wanted.read(Model(model), theta, gain)


def _audit_json(audit: "ShooterAudit") -> dict[str, object]:
    from bot.wording.shooters import finding_text

    nulls = ("no_control", "break_even")
    (low, theta, high) = audit.thetas
    (least, gain, most) = audit.gains
    return {
        "verdict": audit.skill,
        "level": audit.level,
        "theta": theta,
        "theta_interval": [low, high],
        "gain": gain,
        "gain_interval": [least, most],
        "log10_evidence": dict(zip(nulls, audit.log10_evidence, strict=True)),
        "tests": {
            each.test: {
                "note": finding_text(each, audit),
                "p_values": each.p_values and dict(zip(nulls, each.p_values, strict=True)),
            }
            for each in audit.findings
        },
    }
