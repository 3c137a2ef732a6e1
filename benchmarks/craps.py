"""Craps through the real game code against the exact odds, and each test's level and power."""

import numpy as np

from benchmarks.size import sized
from bot.audit.shooters.evidence import either_break_even, log_evidence
from bot.audit.shooters.power import ControlTest, Study
from bot.audit.shooters.verdict import Skill, audit_both_models, audit_shooter
from bot.craps.control import Control, Model
from bot.craps.odds import PassLine, best_play, break_even
from bot.craps.record import Detail
from bot.wording.shooters import TEST_NAMES
from tests.support.experiments import live_hands, point_throws

HANDS, RUNS, SHOOTERS = sized((200_000, 20_000, 2_000), (50, 5, 2))
LOG_100 = np.log(100)


def live_play():
    for model in Model:
        for theta in (0, 0.5):
            lengths, wins, bets = [], 0, 0
            for hand in live_hands(Control(model, theta), HANDS, seed=f"{model} {theta}"):
                lengths.append(len(hand.throws))
                wins += sum(throw.event.wins for throw in hand.throws)
                bets += sum(throw.event.wins or throw.event.loses for throw in hand.throws)
            exact = PassLine(model, theta)
            print(
                f"{model} θ {theta}: gain {2 * wins / bets - 1:+.4f} ± {bets**-0.5:.4f} "
                f"(exact {exact.gain:+.4f}), mean hand {np.mean(lengths):.3f} "
                f"± {np.std(lengths) / HANDS**0.5:.3f} (exact {exact.hand_mean:.3f})"
            )


def levels_and_powers():
    generator = np.random.default_rng(0)
    for model in Model:
        for null in (0.0, break_even(model)):
            print(f"{model}, θ = 0.25 against {null:.4f}: throws, level, power")
            study = Study(Control(model, 0.25), null)
            for test in ControlTest:
                throws = study.throws_needed(test)
                level = study.rejections(test, throws, study.null, generator, RUNS)
                power = study.rejections(test, throws, study.truth, generator, RUNS)
                print(f"  {TEST_NAMES[test]}: {throws:,}, {level:.3f}, {power:.3f}")


def histories(control, dice_set, throws, looks, generator):
    """One shooter's counts of the 36 pairs, at evenly spaced looks."""
    return generator.multinomial(throws // looks, control.law(dice_set), looks).cumsum(axis=0)


def verdicts():
    generator, smith = np.random.default_rng(0), Model.SMITH_SCOTT
    dice_set, firsts = best_play(smith).points[0], []
    for _ in range(SHOOTERS):
        counts = histories(Control(smith, 0.02), dice_set, 100_000, 2_000, generator)
        proved = log_evidence({dice_set: counts}, Detail.ORDERED, smith, lambda _: 0) >= LOG_100
        firsts.append(counts[proved.argmax()].sum() if proved.any() else np.inf)
    print(f"θ = 0.02 is proved after a median of {np.median(firsts):,.0f} throws")
    for model in Model:
        wanted = audit_shooter(point_throws([0] * 36, dice_set), model).throws_wanted
        samples = generator.multinomial(wanted, Control(model, 0.25).law(dice_set), SHOOTERS)
        skills = [audit_shooter(point_throws(each, dice_set), model).skill for each in samples]
        proved = np.isin(skills, [Skill.CONTROL, Skill.BEATS_THE_GAME]).mean()
        print(f"{model}: {wanted:,} throws prove θ = 0.25 for {proved:.1%}")
    for model in Model:
        dice_set, beating = best_play(model).points[0], 0
        for _ in range(SHOOTERS):
            counts = histories(Control(model, break_even(model)), dice_set, 700_000, 700, generator)
            # The real audit is asked at each model's best moment.
            moments = {_best_moment(counts, tested) for tested in Model}
            records = (point_throws(counts[at], dice_set, sets_known=False) for at in moments)
            beating += any(audit_both_models(each)[0].skill == "beats_the_game" for each in records)
        print(f"Break-even {model}, without sets, ever beats the game: {beating / SHOOTERS:.2%}")


def _best_moment(counts, model):
    stand_in = best_play(model).set_for(6)
    null = either_break_even(stand_in, model, Detail.SEVEN, sets_known=False)
    return log_evidence({stand_in: counts}, Detail.SEVEN, model, lambda _: null).argmax()


if __name__ == "__main__":
    live_play()
    levels_and_powers()
    verdicts()
