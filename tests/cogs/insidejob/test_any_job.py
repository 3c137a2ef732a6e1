"""Inside Job through the real bot, with members who are late, gone or erased, and restarts."""

import asyncio
import json
import re
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.dice.seal import Seal
from bot.insidejob.tricks import cheat_among
from tests.support.plotting import Game, menus_of
from tests.support.world import ids_of, open_world, text_of

PLACES = st.integers(0, 3)


class Plot(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.runner, self.stack = asyncio.Runner(), AsyncExitStack()
        self.do, self.plays, self.erased = self.runner.run, {}, set()
        path = Path(self.stack.enter_context(TemporaryDirectory()), "bot.db")
        self.world = self.do(self.stack.enter_async_context(open_world(path)))

    def teardown(self):
        with self.runner:
            self.do(self.stack.aclose())

    @initialize(stage=st.sampled_from(["deal", "nearly ready", "table", "table", "vote"]))
    def deal(self, stage):
        async def reach_it():
            members = [self.world.join(f"m{number}") for number in range(4)]
            self.game = game = await Game.dealt_to(self.world, members)
            if stage == "nearly ready":
                await game.get_ready(members[1:])
            elif stage != "deal":
                await game.go_to_the_table()
            if stage == "vote":
                await game.vote(members[0], members[1])

        self.do(reach_it())

    @rule(place=PLACES, picks=st.lists(st.integers(0, 30), max_size=3))
    def use_a_card(self, place, picks):
        member = self.game.members[place]
        shown = self.do(self.world.press_id(member, self.game.board, "job-card:1"))
        card = (shown.followups or [shown.response])[-1]
        for pick in picks:
            controls = [(each,) for each in ids_of(card).values() if "again" not in each]
            for custom_id, options in menus_of(card).items():
                controls.append((custom_id, list(options.values())[pick % len(options)]))
            if controls:
                control = controls[pick % len(controls)]
                assert self.do(self.world.press_id(member, card, *control)).acknowledged

    @rule(place=PLACES)
    def leave(self, place):
        left = self.do(
            self.world.press_id(self.game.members[place], self.game.board, "job-leave:1")
        )
        assert (left.followups or [left.response])[-1].ephemeral, "Leave always answers"

    @rule(place=PLACES)
    def erase(self, place):
        self.do(self.world.erase(member := self.game.members[place]))
        self.erased.add(member.id)

    @rule()
    def be_late(self):
        deadline = self.world.one("SELECT deadline FROM jobs")
        self.do(
            self.world.env.advance_time(max(0, deadline - self.world.env.now().timestamp()) + 1)
        )

    @rule()
    def restart(self):
        self.do(self.world.restart())

    @invariant()
    def plays_and_votes_are_final_and_only_the_cheats_plays_alter_dice(self):
        cheat = cheat_among(Seal(self.game.secret), 4)
        for seat, stored, vote in self.world.sql("SELECT seat, plays, vote FROM job_seats"):
            if plays := json.loads(stored):
                assert self.plays.setdefault(seat, plays) == plays
                assert (set(plays) != {"show"}) == (seat == cheat)
            if vote:
                assert plays, "whoever is out has no vote"
                assert self.plays.setdefault(("vote", seat), vote) == vote

    @invariant()
    def the_board_shows_the_game_as_it_is_on_disk(self):
        ((closed, void, table),) = self.world.sql("SELECT closed, void, at_the_table FROM jobs")
        text = text_of(self.game.board)
        assert ("void" in text) == bool(void)
        assert bool(re.search("Caught|got away", text)) == (closed and not void)
        if not closed:
            done = "vote" if table else "plays != '[]'"
            assert f"**{self.world.one(f'SELECT count(*) FROM job_seats WHERE {done}')} of" in text

    @invariant()
    def a_game_is_announced_and_scored_once_and_only_when_it_is_over(self):
        closed = self.world.one("SELECT closed FROM jobs")
        posts = [each for each in self.world.channel.history() if not each.flags.ephemeral]
        assert len(posts) == 1 + closed
        assert set(self.world.sql("SELECT plays FROM standings")) <= ({(1,)} if closed else set())

    @invariant()
    def the_erased_stay_erased(self):
        assert not any(str(member) in self.world.dump() for member in self.erased)


TestAnyJob = Plot.TestCase
TestAnyJob.settings = settings(max_examples=6, stateful_step_count=10)
