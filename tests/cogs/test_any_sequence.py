"""Random play through the real bot, with the design's promises checked after every step."""

import asyncio
import json
import re
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bot.dice.pair import PAIRS
from tests.support.invariants import check_database
from tests.support.messages import dice_in
from tests.support.tables import challenge_label
from tests.support.world import ids_of, open_world, text_of

NAMES = ["helped", "alice", "bob", "admin"]
MEMBERS = st.sampled_from(NAMES)
PLAY = ("Roll", "Roll ×10", "Leave", "End", "Honest", "Cheating", "Play again")
OTHER_GAMES = [
    ("craps play", {}),
    ("daily", {}),
    ("insidejob", {}),
    ("roll", {"dice": "d20"}),
    ("roll", {"dice": "d20", "hidden": True}),
]
OTHER_PRESSES = ("Throw", "Finish", "Roll again", "Peek", "Reveal", "Watch", "Accuse")
ROLLS_ASKED = {"roll": 1, "roll10": 10, "leave": 1, "end": 1}


class Server(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.runner, self.stack = asyncio.Runner(), AsyncExitStack()
        self.do = self.runner.run
        path = Path(self.stack.enter_context(TemporaryDirectory()), "bot.db")
        self.world = self.do(self.stack.enter_async_context(open_world(path)))
        self.do(self._add_alphadice())
        self.log, self.ids_seen, self.helped_was_erased = set(), [], False
        self.asked, self.promised, self.waited = Counter(), set(), 0
        self.challenges_pressed = set()
        self.members_rolls, self.undecided, self.ended_by = set(), set(), set()

    async def _add_alphadice(self):
        self.world.helped = self.world.join("AlphaDice")

    def teardown(self):
        with self.runner:
            self.do(self.stack.aclose())

    def member(self, name):
        return getattr(self.world, name)

    def command(self, name, command, **options):
        result = self.do(self.world.run(self.member(name), command, **options))
        if not result.response.ephemeral:
            self.board = result.response
        self.note(self.member(name), command, result)

    def note(self, member, custom_id, result):
        """Count the rolls that a member has asked for, and those that they were promised."""
        action = custom_id.split(":")[0]
        self.asked[member.id] += ROLLS_ASKED.get(action, 0)
        if any("I will roll your dice" in text_of(told) for told in result.followups):
            self.promised.add(member.id)
        if action == "challenge":
            self.challenges_pressed.add((member.id, *map(int, custom_id.split(":")[1:])))
        if action == "end":
            self.ended_by.add(member.id)

    @initialize(bots=st.sampled_from([0, 1, 9]), mystery=st.booleans(), erased=MEMBERS | st.none())
    def first_table(self, bots, mystery, erased):
        self.command("alice", "play", bots=bots, mystery=mystery)
        if erased:  # in mid-round, which chance alone seldom comes to
            self.erase(erased, "roll")
            self.roll("alice")

    @rule(name=MEMBERS, bots=st.sampled_from([0, 0, 2]), mystery=st.booleans())
    def play(self, name, bots, mystery):
        self.command(name, "play", bots=bots, mystery=mystery)

    @rule(name=MEMBERS)
    def roll(self, name):
        self.command(name, "roll")

    @rule(presses=st.lists(st.tuples(MEMBERS, st.sampled_from(PLAY[:1] * 5 + PLAY)), max_size=4))
    def press_at_once(self, presses):
        offered = ids_of(self.board)
        self.ids_seen += [offered[label] for label in PLAY if label in offered]
        made = [(self.member(name), label) for name, label in presses if label in offered]
        clicks = (who.click(self.board, label=label) for who, label in made)
        for (who, label), result in zip(made, self.do(self.world.together(*clicks)), strict=True):
            self.note(who, offered[label], result)

    @rule(
        names=st.lists(MEMBERS, min_size=1, max_size=2),
        at_match_point=st.booleans(),
        first=st.sampled_from([None, None, "Roll", "Leave", "End", "restart"]),
    )
    def challenge(self, names, at_match_point, first):
        """Play on until the house has won a round, and then let members race to challenge it."""
        for _ in range(25 if at_match_point else 4):
            wanted = not at_match_point or "lose the match" in text_of(self.board)
            if (challenge_label(self.board) and wanted) or "Roll" not in ids_of(self.board):
                break
            self.press_at_once([(name, "Roll") for name in self.seated()])
            self.nobody_plays_anothers_turn_or_takes_their_call()
        if not (label := challenge_label(self.board)):
            return
        self.ids_seen.append(custom_id := ids_of(self.board)[label])
        if first == "restart":
            self.restart()
        elif first:
            self.press_at_once([(names[0], first)])
        members = list(map(self.member, names))
        presses = (self.world.press_id(member, self.board, custom_id) for member in members)
        for member, result in zip(members, self.do(self.world.together(*presses)), strict=True):
            self.note(member, custom_id, result)

    def seated(self):
        query = "SELECT player FROM seats JOIN tables ON id = table_id WHERE present AND NOT closed"
        present = self.world.sql(query)
        return [name for name in NAMES if (self.member(name).id,) in present]

    @precondition(lambda self: self.ids_seen)
    @rule(name=MEMBERS, pick=st.integers(0, 99))
    def press_an_old_button(self, name, pick):
        custom_id = self.ids_seen[pick % len(self.ids_seen)]
        table = int(custom_id.split(":")[1])
        if table == self.world.one("SELECT max(id) FROM tables"):
            pressed = self.do(self.world.press_id(self.member(name), self.board, custom_id))
            assert pressed.acknowledged
            self.note(self.member(name), custom_id, pressed)

    @rule(seconds=st.sampled_from([0, 50, 601]))
    def wait(self, seconds):
        """Go on past any deadline that is close, since simcord would sit those out in real time."""
        self.waited, step = 0, seconds or self.time_left() + 1
        while step:
            self.do(self.world.env.advance_time(step))
            self.waited += step
            step = self.time_left() + 1 if 0 < self.time_left() < 18 else 0

    def time_left(self):
        deadline = self.world.one("SELECT min(deadline) FROM tables WHERE NOT closed")
        return deadline - self.world.env.now().timestamp() if deadline else 0

    @rule(
        style=st.sampled_from(["auto", "classic", "subtle", "ghost", "bait", "fair"]),
        win_percent=st.sampled_from([30, 70, 99]),
        alphadice=st.booleans(),
        challenges=st.sampled_from([2, 0, 1, 3]),
    )
    def change_settings(self, **changes):
        self.command("admin", "house set", **changes)

    @rule(
        name=MEMBERS,
        command=st.sampled_from(OTHER_GAMES),
        picks=st.lists(st.integers(0, 9), max_size=3),
    )
    def play_another_game(self, name, command, picks):
        member = self.member(name)
        shown = self.do(self.world.run(member, command[0], **command[1]))
        message = (shown.followups or [shown.response])[-1]
        for pick in picks:
            if labels := [each for each in ids_of(message) if each.startswith(OTHER_PRESSES)]:
                self.do(self.world.press(member, message, labels[pick % len(labels)]))

    @rule(name=MEMBERS, right_after=st.sampled_from([None, "roll", "craps play"]))
    def erase(self, name, right_after):
        if right_after == "roll":
            self.command(name, "roll")
        elif right_after:
            self.play_another_game(name, (right_after, {}), [0])
        member = self.member(name)
        self.do(self.world.erase(member))
        assert str(member.id) not in self.world.dump()
        self.helped_was_erased |= name == "helped"

    @rule()
    def restart(self):
        self.do(self.world.restart())

    @invariant()
    def the_books_balance(self):
        check_database(self.world.path)

    @invariant()
    def every_challenge_was_pressed_by_its_own_member(self):
        query = "SELECT player, table_id, round FROM challenges JOIN seats USING (table_id, seat)"
        assert set(self.world.sql(f"{query} WHERE player")) <= self.challenges_pressed

    @invariant()
    def the_match_is_what_the_dice_and_the_challenges_make_it(self):
        for table, upcoming, stored in self.world.sql(
            "SELECT id, round, match FROM tables WHERE match IS NOT NULL AND NOT closed"
        ):
            match, points, wrong = json.loads(stored), Counter(), Counter()
            for winner, altered, challenger in self.world.sql(
                "SELECT log.seat, shown != fair, challenges.seat FROM duel_rolls AS log"
                " LEFT JOIN challenges USING (table_id, round)"
                " WHERE table_id = ? AND won AND round >= ?",
                *(table, upcoming - match["rounds"]),
            ):
                points[challenger if challenger and altered else winner] += 1
                wrong[challenger] += bool(challenger and not altered)
            assert Counter(dict(match["points"])) == points
            assert Counter(dict(match["wrong"])) == wrong
            assert all(each < 7 for seat, each in points.items() if seat != 2)
            assert points[2] < 7 or (points[2] == 7 and match["challengers"])

    @invariant()
    def the_log_only_grows(self):
        log = set(self.world.sql("SELECT table_id, round, seat, fair, shown FROM duel_rolls"))
        assert log >= self.log
        self.log = log

    @invariant()
    def nobody_plays_anothers_turn_or_takes_their_call(self):
        rolls = set(
            self.world.sql("SELECT player, automatic, table_id, round FROM duel_rolls WHERE player")
        )
        for player, automatic, *_ in sorted(rolls - self.members_rolls):
            if self.asked[player]:
                self.asked[player] -= 1
            elif not automatic:
                self.promised.remove(player)
            else:
                assert self.waited >= 18, "only the clock rolls for a member who did not ask"
        undecided = "SELECT id, player FROM seats JOIN tables ON id = table_id WHERE mystery"
        undecided += " AND present AND player AND call_cheating IS NULL"
        lost = set(self.world.sql(f"{undecided} AND closed AND round <= 25")) & self.undecided
        assert self.waited >= 18 or {player for _, player in lost} <= self.ended_by
        self.members_rolls, self.undecided = (
            rolls,
            set(self.world.sql(f"{undecided} AND NOT closed")),
        )
        self.asked, self.ended_by, self.waited = Counter(), set(), 0

    @invariant()
    def nobody_who_has_pressed_roll_waits_over_45_seconds(self):
        waiting = self.world.one(
            "SELECT count(*) FROM seats JOIN tables ON id = table_id WHERE terms IS NOT NULL"
            " AND present AND player AND (turn IS NULL OR (id, round, seat) IN"
            " (SELECT table_id, round, seat FROM duel_rolls))"
        )
        assert not waiting or 0 < self.time_left() <= 45.001

    @invariant()
    def only_the_house_and_alphadice_have_dice_altered(self):
        altered = self.world.sql("SELECT DISTINCT player FROM duel_rolls WHERE shown != fair")
        assert set(altered) <= {(0,), (self.world.helped.id,), *[(None,)] * self.helped_was_erased}

    @invariant()
    def no_open_seal_has_been_sent(self):
        sent = self.world.everything_sent()
        secrets = self.world.sql("SELECT secret FROM tables WHERE NOT closed")
        assert not any(secret.hex() in sent for (secret,) in secrets)

    @invariant()
    def the_board_shows_the_table_as_it_is_on_disk(self):
        ((table, number, over),) = self.world.sql(
            "SELECT id, round, closed OR (closing AND terms IS NULL) FROM tables"
            " ORDER BY id DESC LIMIT 1"
        )
        text = text_of(self.board).replace("\xa0", " ")
        assert "The house may cheat" in text
        assert ids_of(self.board).get("Roll") == (None if over else f"roll:{table}:{number}")
        logged = self.world.sql(
            "SELECT shown, round FROM duel_rolls WHERE table_id = ? AND round >= ?",
            *(table, number - 10),
        )
        caught = self.world.sql(
            "SELECT fair FROM duel_rolls AS log JOIN challenges USING (table_id, round)"
            " WHERE table_id = ? AND log.seat = 2 AND round = ?",
            *(table, number - 1),
        )
        assert set(dice_in(text)) - {PAIRS[code] for (code,) in caught} <= {
            PAIRS[code] for code, _ in logged
        }
        assert set(dice_in(text)) >= {PAIRS[code] for code, each in logged if each == number}
        scores = re.search(r"(?:[Ss]core|Rounds won): (.*)", text)[1].split(" · ")
        assert sum(int(re.search(r"^\d+|\d+$", each)[0]) for each in scores) == number - 1


TestAnySequence = Server.TestCase
TestAnySequence.settings = settings(max_examples=6, stateful_step_count=30)
