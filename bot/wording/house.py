"""The house's settings in words: what each does, and when they will miss their target."""

from collections.abc import Iterator
from dataclasses import asdict, replace

from bot.audit.detection import HORIZON, Detection
from bot.craps.hand import CrapsSettings
from bot.duel.house import Dealer, HouseSettings, Plan, Style, plan_for, reach
from bot.duel.rules import MAX_SEATS, MIN_SEATS, fair_share
from bot.duel.simulation import Simulation
from bot.text import counted, listed
from bot.wording.craps import control_level
from bot.wording.duel import DEALER_NAMES

STYLES = {
    Style.AUTO: "each of the three dealers cheats in a different way",
    Style.CLASSIC: "fakes doubles and high dice whenever it is behind its target",
    Style.SUBTLE: "wins its share with dice that look as fair as they can",
    Style.GHOST: "fakes pairs of dice, yet shows every face equally often",
    Style.BAIT: "fakes high rolls, but never a double",
    Style.FAIR: "does not cheat, except at mystery tables",
}

_GLARING = 2 / 3
_TABLE_LENGTHS = (10, 25, 100)
_ENOUGH_ROUNDS = 1_000
"""With fewer, luck alone often moves a win rate by more than a point or two."""


def habits(settings: HouseSettings) -> list[str]:
    """Say what the settings other than the target and the style make the house do."""
    sentences = []
    if settings.style in (Style.AUTO, Style.CLASSIC):
        sentences.append(f"Classic uses {settings.methods} of its 3 methods.")
    if settings.first_round > 1:
        sentences.append(f"It may cheat from round {settings.first_round} of each table.")
    if settings.max_streak:
        sentences.append(f"It cheats in at most {counted(settings.max_streak, 'round')} in a row.")
    if settings.challenges:
        wrong = counted(settings.challenges, "wrong challenge")
        sentences.append(f"Each member may make {wrong} in a match.")
    else:
        sentences.append("There are no matches or challenges.")
    helped = "gets loaded dice" if settings.alphadice else "gets no help"
    return [*sentences, f"A member named AlphaDice {helped}."]


def aim(settings: HouseSettings) -> str:
    """Say which rate applies, and at what size of table an admin's own gives the game away."""
    if settings.win_percent is None:
        return (
            "This is the default rate, which falls as a table fills. "
            f"{at_size(4).capitalize()} it wins {settings.percent_at(4)}%, "
            f"where fair dice win {fair_share(4):.0%}."
        )
    plans = (plan_for(settings, seats) for seats in range(MIN_SEATS, MAX_SEATS + 1))
    glaring = next((plan for plan in plans if plan.doubles > _GLARING), None)
    text = "An admin set this rate, for tables of every size."
    if glaring:
        where = "any table"
        if glaring.seats > MIN_SEATS:
            where = f"tables of {glaring.seats - 1} members or more"
        text += (
            f" Members will notice at {where}: {glaring.doubles:.0%} of its rolls will be doubles. "
            "/house reset can return to a rate that suits each table."
        )
    return text


def dealers_styles(settings: HouseSettings, seats: int) -> dict[str, Style]:
    """Give the style that each dealer plays at this size. With no matches, the house has one."""
    if not settings.challenges:
        return {"The house": plan_for(settings, seats).style}
    return {DEALER_NAMES[each]: plan_for(settings, seats, each).style for each in Dealer}


def first_dealer_only(plan: Plan) -> str | None:
    """Say that a simulation of `auto` shows one dealer of the three."""
    if plan.settings.style is not Style.AUTO or not plan.settings.challenges:
        return None
    later = dict.fromkeys(plan_for(plan.settings, plan.seats, each).style for each in Dealer)
    later.pop(plan.style)
    others = f" To try the others, set --style {listed(later, 'or')}." if later else ""
    return f"This is {DEALER_NAMES[Dealer.FIRST]}, the first of auto's three dealers.{others}"


def what_starts_afresh(*, duel: bool, craps: bool) -> str | None:
    """Say which counts a change of settings restarts."""
    sentences = []
    if duel:
        sentences.append("The house's audit and its counts of wins start afresh.")
    if craps:
        sentences.append("Everyone's craps audit starts afresh.")
    return " ".join(sentences) or None


def without_effect(before: HouseSettings, after: HouseSettings) -> str | None:
    """Name the changed settings that the present style makes no use of."""
    if after.style is Style.FAIR:
        unused = ["win_percent", "methods", "first_round", "max_streak", "alphadice"]
        why = "the house is off"
    elif after.style not in (Style.AUTO, Style.CLASSIC):
        unused, why = ["methods"], f"the style is {after.style}"
    else:
        return None
    changed = [name for name in unused if getattr(before, name) != getattr(after, name)]
    if not changed:
        return None
    options = listed(f"--{name.replace('_', '-')}" for name in changed)
    return f"I have stored {options} for later. That changes nothing while {why}."


def who_has_control(settings: CrapsSettings) -> str:
    if settings.theta is None:
        return "Half of all members have a secret talent for dice control."
    if not settings.theta:
        return "Nobody has any dice control."
    return f"Everyone has {control_level(settings.theta)}."


def setting_texts(house: HouseSettings, craps: CrapsSettings) -> dict[str, str]:
    """Name each setting and its value for the list of changes, which is stored by these names."""
    theta = "secret talents" if craps.theta is None else f"{craps.theta:g}"
    named = {name: str(value).lower() for name, value in asdict(house).items()}
    named["win_percent"] = str(house.win_percent or "the default")
    return named | {"craps model": craps.model.value, "craps theta": theta}


def channels_text(count: int) -> str:
    return counted(count, "channel") if count else "everywhere"


def long_run(simulation: Simulation) -> str:
    """Give the exact share that the house wins in the end, whatever this run's luck."""
    return f"{simulation.plan.win_rate():.1%}".replace(".0%", "%")


def trial(simulation: Simulation) -> str:
    """Say how the simulated table went, and whether it was long enough to go by."""
    rounds = simulation.rounds
    if rounds >= _ENOUGH_ROUNDS:
        return (
            f"In a trial of {rounds:,} rounds it won {simulation.win_rate:.2%}, "
            f"and altered {simulation.altered_rate:.1%} of its rolls."
        )
    won = round(simulation.win_rate * rounds)
    altered = round(simulation.altered_rate * rounds)
    return (
        f"In a trial of {counted(rounds, 'round')} it won {won}, and altered "
        f"{counted(altered, 'roll')}. So short a trial is mostly luck."
    )


def catching(detection: Detection) -> list[tuple[str, str]]:
    """Say how soon each kind of test would expose the house, as labelled figures."""

    def after(rounds: int | None) -> str:
        return f"after about {rounds:,} rounds" if rounds else f"not in {HORIZON:,} rounds"

    return [
        ("The audit catches it", after(detection.audit)),
        ("Counting faces catches it", after(detection.chi_square)),
    ]


def caveats(settings: HouseSettings, seats: int | None = None) -> list[str]:
    """Say each way that the settings fall short, at a given table size or the smallest such."""
    if settings.style is Style.FAIR:
        return []
    sizes = [seats] if seats else range(MIN_SEATS, MAX_SEATS + 1)
    missed = [size for size in sizes if not plan_for(settings, size).reaches_target]
    sentences = [_miss(settings, missed[0])] if missed else []
    if settings.first_round > 1:
        plan = plan_for(settings, sizes[0])
        rates = listed(f"{plan.win_rate(length):.1%}" for length in _TABLE_LENGTHS)
        sentences.append(
            f"It plays fair before round {settings.first_round}, so {at_size(sizes[0])}, over "
            f"tables of {listed(_TABLE_LENGTHS)} rounds, it wins {rates}."
        )
    return sentences


def at_size(seats: int) -> str:
    """Name a table's size by how many play against the house."""
    return "against one member" if seats == MIN_SEATS else f"against {seats - 1} members"


def _miss(settings: HouseSettings, seats: int) -> str:
    """Say that the house will not reach its target, and which setting would mend that."""
    rate = plan_for(settings, seats).win_rate()
    miss = (
        f"The house will really win {rate:.2%} {at_size(seats)}, not {settings.percent_at(seats)}%."
    )
    cures = [name for name, cured in _changes(settings) if plan_for(cured, seats).reaches_target]
    if cures:
        return f"{miss} To reach it, set {listed(cures, 'or')}."
    most = reach(Style.SUBTLE, seats, settings.methods)[1]
    if settings.percent_at(seats) / 100 > most:
        limit = "Nothing wins more without seeing the other seats' dice."
        closer = f" With --style subtle and no --max-streak it would win {most:.2%}."
        return f"{miss}{closer if most > rate + 1e-4 else ''} {limit}"
    return f"{miss} To reach it, set --style auto and --max-streak 0."


def _changes(settings: HouseSettings) -> Iterator[tuple[str, HouseSettings]]:
    """List the single changes of setting to try, each as its option and its result."""
    yield "--max-streak 0", replace(settings, max_streak=0)
    for methods in range(settings.methods - 1, 0, -1):
        yield f"--methods {methods}", replace(settings, methods=methods)
    for style in (Style.AUTO, Style.SUBTLE):
        yield f"--style {style}", replace(settings, style=style)
