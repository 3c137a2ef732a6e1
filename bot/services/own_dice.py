"""Keeping the record of a member's physical die, which grows from one visit to the next."""

from dataclasses import replace

from aiosqlite import Connection

from bot.audit.verdict import MAX_ROLLS
from bot.dice.sample import Sample
from bot.errors import Refusal
from bot.importing.cells import notation_in
from bot.importing.limits import UNLIKELY
from bot.importing.options import Options
from bot.importing.rolled import as_expected, rolled_as
from bot.importing.sources import Source
from bot.services.checks import reading_or_menu
from bot.services.service import Service, reads, writes
from bot.store import checks, own_dice
from bot.store.own_dice import Batch, OwnDie
from bot.text import quoted
from bot.wording import reading as wording
from bot.wording.questions import Menu
from bot.wording.reading_notes import left_out

MAX_OWN_DICE = 50


class OwnDice(Service):
    @reads
    async def all(self, db: Connection, member: int) -> list[OwnDie]:
        return await own_dice.of_player(db, member)

    @reads
    async def find(self, db: Connection, member: int, which: int | str) -> OwnDie | None:
        return await own_dice.find(db, member, which)

    async def add_record(
        self, member: int, name: str, source: Source, options: Options, request: str
    ) -> tuple[OwnDie, str] | Menu:
        """Add a record's rolls to a die, and say how they were read.

        If the same `request` has added rolls before, these take their place.
        """
        known = await self.find(member, name)
        size = None if options.dice or options.sides else _size_of(known, name)
        found = await self.workers.run(
            _read_one_die, source, replace(options, dice=size or options.dice)
        )
        if isinstance(found, Menu):
            said = f"I have that die as a {size}. If not, give --sides. " if size else ""
            return replace(found, question=said + found.question)
        rolled, sample, how_read = found
        return await self._add(member, rolled, replace(sample, name=name), request), how_read

    async def open(self, member: int, name: str, options: Options) -> OwnDie:
        """Find a die or start its record, and give it the size and shares that the options say."""
        if replace(options, sides=None, dice=None, expected=None) != Options():
            raise Refusal("Those options describe a record, so add --counts, --rolls or a --file.")
        known = await self.find(member, name)
        if known and not options.rolled:
            return known
        told = (
            options.rolled[""] if "" in options.rolled and (options.dice or options.sides) else None
        )
        if not (text := told or _size_of(known, name) or options.rolled.get("")):
            raise Refusal(
                f"You have no die called {quoted(name)}. To start its record, add its --sides "
                "or some --rolls that it has made."
            )
        rolled, sample = await self.workers.run(_unrolled, name, text)
        return await self._add(member, rolled, as_expected(sample, options.shares), None)

    @writes
    async def _add(
        self, db: Connection, member: int, rolled: str, sample: Sample, request: str | None
    ) -> OwnDie:
        """Add a sample's counts to the member's die of that name, which is made if it is new.

        `rolled` is what the die is, such as `d20`. A `request` that has added rolls before has them
        replaced, so that answering one question twice counts them once.
        """
        if (die := await own_dice.find(db, member, sample.name)) is None:
            if len(await own_dice.of_player(db, member)) >= MAX_OWN_DICE:
                raise Refusal(f"You have {MAX_OWN_DICE} dice. Make room with /mydice forget.")
            die = await own_dice.create(db, member, rolled, sample)
        if request and (earlier := die.made_by(request)):
            die = await own_dice.undo(db, die, earlier)
        if rolled != die.rolled and not _may_be_mistaken(die.sample, sample):
            raise Refusal(
                f"Nothing was changed: {quoted(sample.name)} is recorded as a {die.rolled}, and "
                f"its rolls so far cannot be of a {rolled}. Undo them, or give another --name."
            )
        if rolled != die.rolled or sample.shares not in (None, die.sample.shares):
            die = await own_dice.redefine(db, die, rolled, sample)
        if sum(die.sample.counts) + sum(sample.counts) > MAX_ROLLS:
            raise Refusal(f"A die's record holds at most {MAX_ROLLS:,} rolls.")
        batch = Batch(sample.counts, request, tapped=False)
        return await own_dice.add(db, die, batch) if any(sample.counts) else die

    @writes
    async def tap(
        self, db: Connection, member: int, die_id: int, place: int, request: str
    ) -> OwnDie:
        """Count one roll, unless this same `request` has been counted already."""
        die = await _own(db, member, die_id)
        counts = [int(each == place) for each in range(len(die.sample.counts))]
        if die.made_by(request) or not any(counts):  # an old pad may have faces that it has lost
            return die
        return await own_dice.add(db, die, Batch(counts, request, tapped=True))

    @writes
    async def undo(self, db: Connection, member: int, die_id: int, batch: int) -> OwnDie:
        """Take one addition back out of a die's record."""
        die = await _own(db, member, die_id)
        if batch not in die.batches:
            raise Refusal("That has been undone already, or is too far back.")
        return await own_dice.undo(db, die, batch)

    @reads
    async def own(self, db: Connection, member: int, die_id: int) -> OwnDie:
        return await _own(db, member, die_id)

    async def forget(self, member: int, die_id: int) -> OwnDie:
        """Delete a die's record, and every copy of its name."""

        async def delete(db: Connection) -> OwnDie:
            await own_dice.forget(db, die := await _own(db, member, die_id))
            await checks.forget_die(db, member, die.sample.name)
            return die

        die = await self.database.write(delete)
        await self.database.scrub()
        return die


def _size_of(known: OwnDie | None, name: str) -> str | None:
    """Say what a die is: as its record has it or, for a new one, as its name says."""
    return known.rolled if known else notation_in(name)


def _may_be_mistaken(old: Sample, new: Sample) -> bool:
    """Whether a record's rolls could well be of another die, as when its size was a guess."""
    if any(each.law or each.faces for each in (old, new)):
        return not any(old.counts)
    reached = min(1, len(old.counts) / len(new.counts))
    return not any(old.counts[len(new.counts) :]) and reached ** sum(old.counts) > UNLIKELY


async def _own(db: Connection, member: int, die_id: int) -> OwnDie:
    """Load one of the member's dice, or refuse."""
    if die := await own_dice.find(db, member, die_id):
        return die
    raise Refusal("That die is someone else's, or has been forgotten. See /mydice list.")


def _read_one_die(source: Source, options: Options) -> tuple[str, Sample, str] | Menu:
    """Give what a record's one die is, its sample and how it was read. Or give a question."""
    if isinstance(reading := reading_or_menu(source, options, lasting=True), Menu):
        return reading
    die, *others = reading.dice
    if others or not die.rolled:
        raise Refusal(
            "A --name is for one die, and that record has several. Choose one with --column "
            "or leave out the name."
        )
    how = [
        wording.warning(reading, die),
        wording.how_read(reading, die),
        *left_out(reading.notes),
    ]
    return die.rolled.text, die.sample, " ".join(filter(None, how))


def _unrolled(name: str, text: str) -> tuple[str, Sample]:
    """Read what a new die is, and give that as notation, with a sample of no rolls."""
    rolled = rolled_as(text)
    return rolled.text, rolled.sample(name, [0] * len(rolled.values))
