"""A shooter's audit in plain words, for Discord and the command line."""

from bot.audit.shooters.findings import Finding, Need
from bot.audit.shooters.power import ControlTest
from bot.audit.shooters.verdict import MODEST_CONTROL, ShooterAudit, Skill
from bot.craps.control import Model
from bot.craps.odds import LONGEST_HAND
from bot.text import counted
from bot.wording.craps import best_sets, in_100, worth
from bot.wording.numbers import SMALLEST_P, evidence_text, plain_evidence, roughly

HEADLINES = {
    Skill.BEATS_THE_GAME: "Enough control to beat the game",
    Skill.CONTROL: "Real control",
    Skill.PROMISING: "Promising",
    Skill.TOO_FEW: "Too few throws to say",
    Skill.NO_SIGN: "No sign of control",
}
TEST_NAMES = {
    ControlTest.SEVENS_PRACTICE: "Sevens, in practice",
    ControlTest.SEVENS: "Sevens",
    ControlTest.WINS: "Pass-line wins",
    ControlTest.MEAN_LENGTH: "Mean hand length",
    ControlTest.LENGTH_RATIO: "Hand-length likelihood",
    ControlTest.FULL_LOG: "Full log",
}
_MORE = {
    Need.THROWS: "more throw",
    Need.POINT_THROWS: "more point throw",
    Need.BETS: "more bet",
    Need.HANDS: "more hand",
}
_NEEDS = {
    Need.WHOLE_HANDS: "needs whole hands",
    Need.SHORTER_HANDS: f"a hand is over {LONGEST_HAND:,} throws",
    Need.BOTH_FACES: "needs both faces of each throw",
    Need.THE_SET: "needs the set: add a column for it, or give --set",
    Need.A_SET_THAT_MOVES_SEVENS: "this model says that the set does not change sevens",
    Need.DICE_TOLD_APART: "needs dice that can be told apart, with this set",
}
_GIVE_THE_SET = (
    "First give --set if you know how the dice were held: far fewer throws are needed then, and "
    "these may be enough. If not: "
)
_SHOWS_CONTROL = (Skill.BEATS_THE_GAME, Skill.CONTROL, Skill.PROMISING)


def meaning(audits: list[ShooterAudit]) -> str:
    """What the first audit's verdict says: how often the dice are controlled, and how surely."""
    audit = audits[0]
    often = f"about {in_100(audit.thetas[1])} in 100 throws"
    rarely = "at most 1 time in 100, however often you check"
    match audit.skill:
        case Skill.BEATS_THE_GAME:
            return (
                f"This is real control, of {often}, and enough to beat the game. A shooter who "
                f"only breaks even gets this verdict {rarely}."
            )
        case Skill.CONTROL:
            is_short = max(each.gains[2] for each in _alike(audits)) < 0
            edge = "It is too little to beat" if is_short else "More throws will tell if it beats"
            return (
                f"This is real control, of {often}. {edge} the game. Luck alone gets this "
                f"verdict {rarely}."
            )
        case Skill.PROMISING:
            return (
                f"It looks like control of {often}, but luck gets this far up to 1 time in 20. "
                "Keep throwing and ask again."
            )
        case Skill.TOO_FEW:
            more = roughly(audit.throws_wanted - audit.throws)
            return (
                f"{_GIVE_THE_SET * (not audit.sets_known)}Make about {more} more "
                f"{'throw' if more == '1' else 'throws'}. If this shooter controls "
                f"{in_100(MODEST_CONTROL)} in 100 throws, that would probably prove it."
            )
        case Skill.NO_SIGN if not audit.has_estimate:
            return "Control would not show in a record like this. Write down both faces, in order."
        case Skill.NO_SIGN:
            most = in_100(max(each.thetas[2] for each in audits))
            return f"Luck could explain these throws. Control of up to {most} in 100 could hide."


def figures(audits: list[ShooterAudit]) -> list[tuple[str, str]]:
    """What the control is worth and which sets to use. Until control shows, neither is guessed."""
    audit, rows = audits[0], []
    if audit.skill in _SHOWS_CONTROL:
        gains = [100 * gain for each in _alike(audits) for gain in each.gains]
        reach = f"{min(gains):+z.1f} to {max(gains):+z.1f}"
        value = (
            f"{worth(audit.gains[1], 1)} for every 100 bet with the best sets (could be {reach})"
        )
        rows += [("Worth", value), ("Best sets", best_sets(audit.model))]
    evidence = f"{plain_evidence(audit.log10_evidence[0])} ({audit.threshold} proves it)"
    throws, sevens = audit.on_a_point
    per_seven = f"{throws / sevens:.2f}" if sevens else "no sevens yet"
    return [
        *rows,
        ("Evidence of control", evidence),
        (
            "Rolls per seven" + (", on a point" if not audit.practice else ""),
            f"{per_seven} (fair is 6)",
        ),
    ]


def _alike(audits: list[ShooterAudit]) -> list[ShooterAudit]:
    """List the audits whose model may be the true one: the first or, without sets, all."""
    return audits[:1] if audits[0].sets_known else audits


def title(audit: ShooterAudit) -> str:
    return f"{audit.model.label}: {HEADLINES[audit.skill]}"


def working(audit: ShooterAudit) -> list[tuple[str, str]]:
    """One model's estimates, evidence and tests, which `key` explains."""
    (low, theta, high) = audit.thetas
    (least, gain, most) = audit.gains
    control, profit = map(evidence_text, audit.log10_evidence)
    places = 2 if high - low > 0.1 else 4
    estimates = [
        ("Control θ", f"{theta:.{places}f} (95% interval {low:.{places}f} to {high:.{places}f})"),
        ("Gain with best play", f"{gain:+z.1%} ({least:+z.1%} to {most:+z.1%})"),
    ]
    return [
        *(estimates if audit.has_estimate else []),
        ("Evidence", f"{control} against no control, {profit} against break-even"),
        *((TEST_NAMES[each.test], _tested(each, audit)) for each in audit.findings),
    ]


def key(audit: ShooterAudit) -> list[str]:
    """Explain the symbols and marks in a shooter's working."""
    both = " Each of the two models gets half the room for error." if audit.shares > 1 else ""
    return [
        "θ is the share of throws that are controlled. Gain is the average profit on a pass-line "
        "bet. On axis means that neither die showed a side face of its set.",
        "Evidence is how many times likelier these throws are from a better shooter than from one "
        "with no control, or one who breaks even. It alone decides the verdict, which takes "
        f"{audit.threshold}.{both}",
        "Each p is how often a shooter with no control / one who breaks even would do this well. "
        f"✓ marks {audit.level:g} or under. These hold for one look only, and the three on bets "
        "and hands assume the best sets.",
    ]


def finding_text(finding: Finding, audit: ShooterAudit) -> str:
    """What a test saw, or why it could not run."""
    if finding.need in _MORE:
        return f"needs {counted(finding.short, _MORE[finding.need])}"
    if finding.need:
        return _NEEDS[finding.need]
    if finding.seen is None:
        return "score test, as the dice are alike"
    hits, trials = finding.seen
    match finding.test:
        case ControlTest.SEVENS | ControlTest.SEVENS_PRACTICE:
            return f"{hits:,} in {counted(trials, 'throw' if audit.practice else 'point throw')}"
        case ControlTest.WINS:
            return f"{hits:,} of {trials:,}"
        case ControlTest.MEAN_LENGTH:
            return f"{hits / trials:.2f}"
        case ControlTest.LENGTH_RATIO:
            return counted(trials, "hand")
        case ControlTest.FULL_LOG:
            what = "on axis" if audit.model is Model.SMITH_SCOTT else "pitched together"
            return f"{hits:,} of {trials:,} {what}"


def _tested(finding: Finding, audit: ShooterAudit) -> str:
    """Write one test's finding with its p-values, or why it was not run."""
    if finding.p_values is None:
        return f"not run: {finding_text(finding, audit)}"
    shown = (
        (f"< {SMALLEST_P:g}" if p < SMALLEST_P else f"{p:.2g}") + (" ✓" if p <= audit.level else "")
        for p in finding.p_values
    )
    return f"{finding_text(finding, audit)}; p {' / '.join(shown)}"
