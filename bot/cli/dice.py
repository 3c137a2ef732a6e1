"""`roll` and `odds`."""

import secrets
from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.terminal import AsJson, ChartFile, limited, print_figures, print_json, write_file

if TYPE_CHECKING:
    from bot.tabletop.expression import Expression, Part
    from bot.tabletop.odds import Forecast, Odds
    from bot.tabletop.results import Result

Words = Annotated[list[str], typer.Argument(help="Such as 2d20kh1+5 or '6x 4d6dl1'.")]

_DIE_KEYS = ("sides", "face", "value", "kept", "exploded", "success", "failure", "compounded")


def roll(expression: Words, as_json: AsJson = False) -> None:
    """Make an honest tabletop roll."""
    from bot.tabletop.notation import parse

    parsed = parse(" ".join(expression))
    results = parsed.roll(lambda sides: 1 + secrets.randbelow(sides))
    if as_json:
        print_json(_roll_json(parsed, results))
    else:
        _print_roll(parsed, results)


def odds(
    expression: Words,
    versus: Annotated[str | None, typer.Option(help="Another roll, to be beaten.")] = None,
    chart: ChartFile = None,
    as_json: AsJson = False,
) -> None:
    """Work out the odds of a tabletop roll."""
    from bot.tabletop.notation import parse
    from bot.tabletop.odds import forecast

    rival = None if versus is None else parse(versus)
    found = limited(partial(forecast, parse(" ".join(expression)), rival))
    if chart:
        from bot.charts.tabletop import odds_chart

        write_file(chart, odds_chart(found))
    if not as_json:
        _print_odds(found)
        return
    first, *others = (_odds_json(part, odds) for part, odds in found.rolls)
    if found.contest:
        print_json(first | {"versus": others[0] | asdict(found.contest), "others": []})
    else:
        print_json(first | {"versus": None, "others": others})


def _print_roll(expression: "Expression", results: list["Result"]) -> None:
    from bot.wording.notation import reading
    from bot.wording.tabletop import (
        format_roll,
        headline,
        how_many_succeeded,
        sentence_with,
        subtotals,
    )

    left = iter(results)
    for part in expression.parts:
        rolled = [next(left) for _ in range(part.repeats)]
        for result in rolled:
            line = f"{format_roll(result)} = {headline(part.rule, result)}"
            if shares := subtotals(result):
                line += f" ({shares})"
            print(f"{part.label}: {line}" if part.label else line)
        # Standard output holds one line for each roll, for scripts to read.
        if words := reading(part):
            typer.echo(f"Read as {words}", err=True)
        if count := how_many_succeeded(rolled):
            typer.echo(count, err=True)
    if expression.sentence:
        typer.echo(sentence_with(expression, results), err=True)


def _roll_json(expression: "Expression", results: list["Result"]) -> dict[str, object]:
    from bot.wording.notation import reading
    from bot.wording.tabletop import outcome_of

    rolls = [
        {
            "total": result.total,
            "reading": reading(part),
            "label": part.label,
            "success": result.success,
            "outcome": outcome_of(part.rule, result),
            "subtotals": dict(result.subtotals),
        }
        for part, result in zip(expression.each_roll, results, strict=True)
    ]
    only = rolls[0] if len(rolls) == 1 else {}
    dice = [die for result in results for die in result.dice]
    return {
        "total": sum(result.total for result in results),
        "totals": [result.total for result in results],
        "dice": [{key: getattr(die, key) for key in _DIE_KEYS} for die in dice],
        "reading": "; ".join(filter(None, map(reading, expression.parts))) or None,
        "label": "; ".join(part.label for part in expression.parts if part.label) or None,
        "success": only.get("success"),
        "outcome": only.get("outcome"),
        "rolls": rolls,
    }


def _print_odds(forecast: "Forecast") -> None:
    from bot.wording.odds import explain

    explanation = explain(forecast)
    if explanation.contest:
        print(f"{explanation.answer}.", explanation.contest, "", sep="\n")
    for number, each in enumerate(explanation.rolls):
        print(("\n" if number else "") + f"{each.summary}.")
        if each.reading:
            print(f"Read as {each.reading}")
        print(each.spread)
        print_figures(each.chances)
        print(each.method)


def _odds_json(part: "Part", odds: "Odds") -> dict[str, object]:
    from bot.wording.notation import reading

    return {
        "expression": part.formula,
        "reading": reading(part),
        "mean": odds.mean,
        "sd": odds.sd,
        "success": odds.success,
        "outcomes": {outcome.in_words: chance for outcome, chance in odds.outcomes.items()},
        "exact": odds.exact,
        "simulated": odds.simulated,
        "distribution": odds.distribution,
    }
