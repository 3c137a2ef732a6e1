"""Random play through the real bot, with the design's promises checked after every step."""

import asyncio
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bot.dice.pair import PAIRS
from tests.support.invariants import check_database
from tests.support.messages import dice_in
from tests.support.world import ids_of, open_world, text_of

MEMBERS = st.sampled_from(["alice", "bob", "admin", "helped"])
PLAY = ("Roll", "Roll ×10", "Leave", "End", "Honest", "Cheating")


class Server(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.runner, self.stack = asyncio.Runner(), AsyncExitStack()
        self.do = self.runner.run
        path = Path(self.stack.enter_context(TemporaryDirectory()), "bot.db")
        self.world = self.do(self.stack.enter_async_context(open_world(path)))
        self.do(self._add_alphadice())
        self.log, self.ids_seen = set(), []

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

    @initialize(bots=st.sampled_from([0, 1, 9]), mystery=st.booleans())
    def first_table(self, bots, mystery):
        self.command("alice", "play", bots=bots, mystery=mystery)

    @rule(name=MEMBERS, bots=st.sampled_from([0, 0, 2]), mystery=st.booleans())
    def play(self, name, bots, mystery):
        self.command(name, "play", bots=bots, mystery=mystery)

    @rule(name=MEMBERS)
    def roll(self, name):
        self.command(name, "roll")

    @precondition(lambda self: "Roll" in ids_of(self.board))
    @rule(presses=st.lists(st.tuples(MEMBERS, st.sampled_from(PLAY[:1] * 5 + PLAY)), max_size=4))
    def press_at_once(self, presses):
        offered = ids_of(self.board)
        self.ids_seen += [offered[label] for label in PLAY if label in offered]
        made = [(self.member(name), label) for name, label in presses if label in offered]
        self.do(self.world.together(*(who.click(self.board, label=label) for who, label in made)))

    @precondition(lambda self: self.ids_seen)
    @rule(name=MEMBERS, pick=st.integers(0, 99))
    def press_an_old_button(self, name, pick):
        custom_id = self.ids_seen[pick % len(self.ids_seen)]
        table = int(custom_id.split(":")[1])
        if table == self.world.one("SELECT max(id) FROM tables"):
            pressed = self.do(self.world.press_id(self.member(name), self.board, custom_id))
            assert pressed.acknowledged

    @rule(seconds=st.sampled_from([20, 46, 46, 601]))
    def wait(self, seconds):
        self.do(self.world.env.advance_time(seconds))
        if seconds > 45:
            assert self.world.one("SELECT count(terms) FROM tables") == 0

    @rule(
        style=st.sampled_from(["auto", "classic", "subtle", "ghost", "fair"]),
        win_percent=st.sampled_from([30, 70, 99]),
        alphadice=st.booleans(),
    )
    def change_settings(self, **changes):
        self.command("admin", "house set", **changes)

    @rule()
    def restart(self):
        self.do(self.world.restart())

    @invariant()
    def the_books_balance(self):
        check_database(self.world.path)

    @invariant()
    def the_log_only_grows(self):
        log = set(self.world.sql("SELECT table_id, round, seat, fair, shown FROM duel_rolls"))
        assert log >= self.log
        self.log = log

    @invariant()
    def only_the_house_and_alphadice_have_dice_altered(self):
        altered = self.world.sql("SELECT DISTINCT player FROM duel_rolls WHERE shown != fair")
        assert set(altered) <= {(0,), (self.world.helped.id,)}

    @invariant()
    def no_open_seal_has_been_sent(self):
        sent = self.world.everything_sent()
        secrets = self.world.sql("SELECT secret FROM tables WHERE NOT closed")
        assert not any(secret.hex() in sent for (secret,) in secrets)

    @invariant()
    def the_board_shows_the_table_as_it_is_on_disk(self):
        ((table, number, closed),) = self.world.sql(
            "SELECT id, round, closed FROM tables ORDER BY id DESC LIMIT 1"
        )
        text = text_of(self.board)
        assert "The house may cheat" in text
        assert ids_of(self.board).get("Roll") == (None if closed else f"roll:{table}:{number}")
        logged = self.world.sql(
            "SELECT shown, round FROM duel_rolls WHERE table_id = ? AND round >= ?",
            *(table, number - 10),
        )
        assert set(dice_in(text)) <= {PAIRS[code] for code, _ in logged}
        assert set(dice_in(text)) >= {PAIRS[code] for code, each in logged if each == number}


TestAnySequence = Server.TestCase
TestAnySequence.settings = settings(max_examples=20, stateful_step_count=40)
