"""Turns each die's cells into a sample, asking if it is not clear what was rolled."""

from collections import Counter, defaultdict

import numpy as np

from bot.dice.sample import RollSequence
from bot.errors import Refusal
from bot.importing import limits
from bot.importing.cells import HEADS, Kind, notation_in
from bot.importing.choosing import Chooser, Doubt, OptionChange
from bot.importing.grids.table import Grid
from bot.importing.grouping import DieCells
from bot.importing.layouts import note_on
from bot.importing.options import LEAVE_OUT, Holds, key_of
from bot.importing.reading import Basis, Note, ReadDie, Remark
from bot.importing.rolled import Rolled, rolled_as, rolled_if_known
from bot.importing.sizes import Guess, ValueCounts
from bot.text import counted, listed, quoted


def read_dice(
    dice: list[DieCells], chooser: Chooser, *, is_described: bool = False
) -> tuple[list[ReadDie], list[Note]]:
    """Give each die, and notes on those left out and on the cells that cannot be their rolls.

    If the record `is_described`, only an option can say what was rolled, and it is always obeyed.
    """
    if len(dice) > 1 and not is_described:
        _name_apart(dice)
    told = chooser.options.rolled_for([die.name for die in dice])
    _check(told, [die.name for die in dice if die.name])
    reasons = {die: _reason_to_leave_out(die, told) for die in dice}
    notes = [Note(why, names=(die.name,)) for die, why in reasons.items() if why]
    guesses = _guesses([die for die in dice if not reasons[die]], told)
    if is_described:
        for die, guess in guesses.items():
            said = told.get(key_of(die.name)) or told.get("")
            guesses[die] = _as_told(said) if said else guess._replace(is_sure=False)
    _settle(guesses, told, chooser)
    if not all(die.is_in_order for die in guesses):
        notes.append(Note(Remark.SORTED_ROWS))
    return [_read(die, each, notes) for die, each in guesses.items()], notes


def _name_apart(dice: list[DieCells]) -> None:
    """Add its size to any name that is missing or could mislead, so an option can speak of it."""
    uses = Counter(key_of(die.name) for die in dice)
    are_mixed = len({die.notation for die in dice}) > 1
    for die in dice:
        is_unclear = not die.name or uses[key_of(die.name)] > 1 or (die.notation and are_mixed)
        if is_unclear and not notation_in(die.name):
            size = die.notation or (f"d{len(die.seen.values)}" if die.seen.is_tally else "")
            die.name = f"{die.name} {size}".strip() or "the rest"


def _check(told: dict[str, str], known: list[str]) -> None:
    for name, text in told.items():
        if text.casefold() != LEAVE_OUT:
            rolled_as(text)
        if name and name not in map(key_of, known):
            names = known and f"The dice are {listed(map(quoted, known[: limits.MOST_QUOTED]))}."
            raise Refusal(f"There is no die {quoted(name)}. {names or 'Give --dice just a roll.'}")


def _reason_to_leave_out(die: DieCells, told: dict[str, str]) -> Remark | None:
    """Say why a die cannot be audited, or None if it can."""
    own = told.get(key_of(die.name)) or told.get("") or ""
    if own.casefold() == LEAVE_OUT:
        return Remark.DIE_LEFT_OUT
    if die.notation and not own and not rolled_if_known(die.notation):
        return Remark.NO_EXACT_ODDS
    return None if die.seen.n else Remark.NO_ROLLS


def _guesses(dice: list[DieCells], told: dict[str, str]) -> dict[DieCells, Guess]:
    """Dice with few rolls each are judged together with the others that are recorded alike."""
    kin, guesses = defaultdict(list), {}
    for die in dice:
        kin[die.notation, die.seen.is_tally and die.seen.values.tobytes()].append(die)
    for first, *others in kin.values():
        among = first.seen.joined([each.seen for each in others]) if dice[1:] else None
        for die in (first, *others):
            if die.name and (own := told.get(key_of(die.name))):
                guesses[die] = _as_told(own)
            else:
                guesses[die] = die.seen.identify(_hints(die, told), among)
    return {die: guesses[die] for die in dice}


def _as_told(text: str) -> Guess:
    """Take what was rolled from an option, with no doubt."""
    return Guess([rolled_as(text)], Basis.TOLD, is_sure=True)


def _hints(die: DieCells, told: dict[str, str]) -> dict[Basis, Rolled]:
    """Gather what an option, a die's name and a title say was rolled, the most trusted first."""
    title = next(filter(None, map(notation_in, die.context)), None)
    texts = {Basis.TOLD: told.get(""), Basis.NAME: die.notation, Basis.TITLE: title}
    return {basis: rolled for basis, text in texts.items() if (rolled := rolled_if_known(text))}


def _settle(guesses: dict[DieCells, Guess], told: dict[str, str], chooser: Chooser) -> None:
    """Ask what was rolled, if that is in doubt for any die."""
    doubtful = {die: each for die, each in guesses.items() if not each.is_sure}
    if guesses and not any(each.rolls for each in guesses.values()):
        values = next(iter(guesses)).seen.values
        low = values[0]
        high = values[values < HEADS].max(initial=values[0])
        raise Refusal(
            f"Numbers from {low:,.0f} to {high:,.0f} fit no roll that I know. Say what was rolled "
            "with --dice or --sides, or which column holds the rolls with --column."
        )
    asked = doubtful or guesses
    likeliest = {
        die: each.rolls[0].text if each.rolls else LEAVE_OUT for die, each in asked.items()
    }
    others = [each.text for guess in asked.values() for each in guess.rolls]
    if len(asked) < len(guesses):
        others.append(LEAVE_OUT)

    def change(answers: dict[DieCells, str]) -> OptionChange:
        said = told | {key_of(die.name): text for die, text in answers.items()}
        is_all = len(answers) == len(guesses) and (
            "" not in told or not any(p.name for p in answers)
        )
        if is_all and len(rolls := set(answers.values())) == 1:
            said = {name: text for name, text in told.items() if text == LEAVE_OUT}
            said[""] = rolls.pop()
        entries = (f"{name}: {text}" if name else text for name, text in said.items())
        return {"dice": ", ".join(entries)}

    answers = [likeliest, *(dict.fromkeys(asked, text) for text in dict.fromkeys(others))]
    chooser.settle(Doubt.ROLLED, map(change, answers), sure=not doubtful)


def _read(die: DieCells, guess: Guess, notes: list[Note]) -> ReadDie:
    """Count one die's rolls as the likeliest guess, and add any impossible ones to `notes`."""
    rolled = guess.rolls[0]
    seen = die.seen
    table = die.parts[0]
    sequence = None
    gaps = np.zeros(0, int)
    if seen.is_tally:
        counts = _counts(die, rolled)
        gaps = _by_face(die.gaps, rolled)
    else:
        places = np.concatenate([_places(part, rolled, notes) for part in die.parts])
        if 2 * len(places) < seen.n:
            stray = notes[-1]
            raise Refusal(
                f"Line {stray.lines[0]}: {quoted(stray.names[0])} cannot come from "
                f"{rolled.text}, nor can most of the rest."
            )
        counts = np.bincount(places, minlength=len(rolled.values))
        sequence = RollSequence.of(places) if die.is_in_order else None
    sample = rolled.sample(die.name or rolled.text, counts.tolist(), sequence)
    is_headed = all(table.headings) and not table.is_turned and not table.is_loose
    columns = table.headings if is_headed and len(table.headings) <= limits.MOST_QUOTED else ()
    holds = Holds.COUNTS if seen.is_tally else Holds.ROLLS
    has_zeros = bool(rolled.zero and 0 in seen.values)
    faces = tuple(seen.values.tolist()) if seen.is_tally and not seen.is_bare else ()
    return ReadDie(
        sample, rolled, guess.basis, holds, tuple(columns), has_zeros, faces, tuple(gaps.tolist())
    )


def _places(part: Grid, rolled: Rolled, notes: list[Note]) -> np.ndarray:
    """Give each roll's index among the possible results, with a note on impossible ones."""
    codes = np.unique(part.codes)
    found = np.zeros(len(part.lexicon.texts), np.int16)
    found[codes] = rolled.places(part.lexicon.contents()[1][codes])
    places = found[part.codes]
    is_stray = (places < 0) & (part.kinds != Kind.BLANK) & (part.kinds != Kind.NO_ROLL)
    if is_stray.any():
        notes.append(note_on(part, is_stray))
    return places[places >= 0]


def _counts(die: DieCells, rolled: Rolled) -> np.ndarray:
    """Read one die's counts. A faulty one is refused: leaving it out would convict a fair die."""
    for part in die.parts:
        is_count = np.isin(part.kinds, (Kind.WHOLE, Kind.BLANK, Kind.NO_ROLL))
        if (faulty := note_on(part, ~is_count | (part.numbers < 0))).number:
            raise Refusal(f"Line {faulty.lines[0]}: {quoted(faulty.names[0])} cannot be a count.")
    seen = die.seen
    places = seen.places(rolled)
    if seen.counts.sum() > limits.MAX_COUNT:
        raise Refusal(f"Those counts add up to over {limits.MAX_COUNT:,}, which is the limit.")
    if seen.is_bare and not seen.lists(rolled):
        raise Refusal(
            f"That is {counted(len(places), 'count')}, but {rolled.text} needs "
            f"{len(rolled.values):,}."
        )
    for face in seen.values[(places < 0) & (seen.counts > 0)][:1]:
        raise Refusal(f"{face:.0f} has a count, but cannot come from {rolled.text}.")
    return _by_face(seen, rolled)


def _by_face(tally: ValueCounts, rolled: Rolled) -> np.ndarray:
    """Give a tally's number for each of the roll's results, and drop those of any other value."""
    places = tally.places(rolled)
    is_own = places >= 0
    return np.bincount(places[is_own], tally.counts[is_own], len(rolled.values)).astype(int)
