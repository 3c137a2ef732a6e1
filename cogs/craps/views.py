"""Draws a shooter's audit, and the odds."""

from discord import ui

from bot.audit.shooters.verdict import Skill
from bot.craps.control import Model
from bot.services.shooters import CrapsOdds, Figures, ShooterReport, ShooterWorking
from bot.text import counted
from bot.wording import craps, shooters
from cogs.common.cards import Accent, Item, button, card, chart, divider, row
from cogs.common.markdown import labelled, lines, sentence, small
from cogs.craps.game import CrapsAction

_MOST_NOTES = 8
LOOKS = {
    Skill.BEATS_THE_GAME: ("🔥", Accent.GOOD),
    Skill.CONTROL: ("🎯", Accent.GOOD),
    Skill.PROMISING: ("🤔", Accent.WARY),
    Skill.TOO_FEW: ("⏳", Accent.QUIET),
    Skill.NO_SIGN: ("🎲", Accent.PLAIN),
}


def audit_view(report: ShooterReport, subject: str, *buttons: Item) -> ui.LayoutView:
    """Draw a shooter's audit. Any `buttons` go beside Show working."""
    audits = report.audits
    notes = [sentence(note) for note in report.notes[:_MOST_NOTES]]
    first = audits[0]
    emoji, accent = LOOKS[first.skill]
    return card(
        lines(
            f"## {emoji} {shooters.HEADLINES[first.skill]}",
            *notes[:1],
            small(f"{subject} · {counted(first.throws, 'throw')}"),
            sentence(shooters.meaning(audits)),
        ),
        divider(),
        labelled(shooters.figures(audits)),
        chart("How well each level of control fits the throws") if report.chart else None,
        small(_model_key(first.model), *notes[1:]),
        row(button("Show working", CrapsAction.SHOOTER_WORKING.id(report.working)), *buttons),
        accent=accent,
    )


def no_throws_view(subject: str) -> ui.LayoutView:
    how = (
        "Throw some hands with `/craps play`, then ask again. Only throws since this server's "
        "craps settings last changed are counted."
    )
    return card(lines("## 🎲 No throws yet", small(subject), how), accent=Accent.QUIET)


def shooter_working_view(working: ShooterWorking) -> ui.LayoutView:
    models = (
        lines(f"### {title}", labelled((name, sentence(text)) for name, text in figures))
        for title, figures in working.models
    )
    return card(*models, divider(), small(*working.key))


def odds_view(report: CrapsOdds, whose: str | None) -> ui.LayoutView:
    """Draw what control is worth. `whose` says where the amount of control came from."""
    control = report.control
    working_id = CrapsAction.CRAPS_ODDS_WORKING.id(control.model, repr(control.theta))
    return card(
        lines(f"## {craps.odds_headline(control)}", report.meaning),
        divider(),
        labelled([("Best sets", craps.best_sets(control.model))]) if control.theta else None,
        chart("What the pass line wins at each level of control, with the best sets and each one"),
        whose,
        small(craps.SETS_KEY, _model_key(control.model)),
        row(button("Show working", working_id)),
    )


def odds_working_view(model: Model, figures: Figures) -> ui.LayoutView:
    title = f"### {model.label}, with the best sets"
    return card(lines(title, labelled(figures)), divider(), small(craps.ODDS_KEY))


def _model_key(model: Model) -> str:
    """Explain a model of control in a line."""
    return f"{model.label} model: {craps.MODEL_MEANINGS[model]}."
