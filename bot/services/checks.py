"""Reads records of physical dice and of craps throws, and keeps the dice for a reply's buttons."""

from dataclasses import dataclass, replace
from itertools import starmap

from aiosqlite import Connection

from bot.audit import Verdict
from bot.errors import Refusal
from bot.importing.choosing import Question, Unreadable, other_readings
from bot.importing.grids.sheets import SheetPreview
from bot.importing.options import Options
from bot.importing.reader import read_record, reread_record
from bot.importing.reading import ReadDie, Reading
from bot.importing.shooters import ShooterReading, ThrowFile
from bot.importing.sources import Source, preview_in
from bot.services.service import Actor, Service, reads, writes
from bot.store import checks, servers
from bot.store.checks import Checked, KeptDie, KeptOverview
from bot.wording import reading as wording
from bot.wording.many_dice import summaries_of
from bot.wording.questions import Menu, menu_of
from bot.wording.reading_notes import left_out


@dataclass(frozen=True)
class KeptCheck:
    id: int
    checked: Checked


class Checks(Service):
    async def check(
        self, actor: Actor, source: Source, options: Options, request: int, most: int
    ) -> KeptCheck | Menu:
        """Read a record and keep its dice or, of more than `most`, the ones that look worst."""
        found = await self.workers.run(_check, source, options, most)
        if isinstance(found, Menu):
            return found
        return await self._keep(actor, replace(found, request=request))

    @reads
    async def kept_check(self, db: Connection, actor: Actor, check: int) -> KeptCheck:
        """Load a checked record for one of its buttons, or refuse if it has expired."""
        if (checked := await checks.load(db, actor.server, check)) is None:
            raise Refusal("I no longer have those counts. Run /checkdie again.")
        return KeptCheck(check, checked)

    async def read_throws(self, file: ThrowFile, options: Options) -> ShooterReading | Menu:
        return await self.workers.run(_read_throws, file, options)

    async def other_readings(
        self, record: Source | ThrowFile, given: Options, taken: Options
    ) -> Menu:
        """Other ways to read a record that came with `given` options and was read by `taken`."""
        return await self.workers.run(_other_readings, record, given, taken)

    async def preview(self, source: Source, sheet: str | None) -> SheetPreview:
        """Give the ends of a record's sheet, for whoever is about to describe it."""
        return await self.workers.run(preview_in, source, sheet)

    @writes
    async def _keep(self, db: Connection, actor: Actor, checked: Checked) -> KeptCheck:
        """Store a checked record for its card's buttons."""
        await servers.enrol(db, actor.server, self.new_seal)
        return KeptCheck(
            await checks.keep(db, actor.server, actor.member, checked, actor.now), checked
        )


def severity(verdict: Verdict) -> int:
    """Give a key that sorts biased dice first, and then suspicious ones."""
    return list(Verdict).index(verdict)


def reading_or_menu(source: Source, options: Options, *, lasting: bool = False) -> Reading | Menu:
    """Read a record. If it has no reading, the menu says why and has no choices."""
    try:
        found = read_record(source, options, lasting=lasting)
    except Unreadable as refusal:
        return Menu(str(refusal), {})
    return menu_of(found) if isinstance(found, Question) else found


def _check(source: Source, options: Options, most: int) -> Checked | Menu:
    """Read a record and audit its dice, keeping the `most` worst. Or give the question about it."""
    if isinstance(reading := reading_or_menu(source, options), Menu):
        return reading
    verdicts, overview = summaries_of(reading.samples)
    is_set_convicted = overview.together is not None and overview.verdict is Verdict.BIASED

    def kept(die: ReadDie, verdict: Verdict) -> KeptDie:
        is_convicted = is_set_convicted or (verdict is Verdict.BIASED and not overview.is_luck)
        explanation = wording.explanation(reading, die, convicted=is_convicted)
        return KeptDie(die.sample, verdict, wording.how_read(reading, die), explanation)

    dice = list(zip(reading.dice, verdicts, strict=True))
    if len(dice) > most:
        dice = sorted(dice, key=lambda each: severity(each[1]))[:most]
    return Checked(
        list(starmap(kept, dice)),
        KeptOverview(
            overview.verdict, overview.headline, overview.text, overview.is_luck, overview.together
        ),
        len(verdicts),
        left_out(reading.notes),
        wording.how_all_read(reading),
        wording.warning(reading, None),
    )


def _read_throws(file: ThrowFile, options: Options) -> ShooterReading | Menu:
    reading = file.read(options)
    return menu_of(reading) if isinstance(reading, Question) else reading


def _other_readings(record: Source | ThrowFile, given: Options, taken: Options) -> Menu:
    if isinstance(record, Source):
        return menu_of(reread_record(record, given, taken))
    return menu_of(other_readings(record.reader(taken.sheet), given, taken))
