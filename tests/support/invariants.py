"""What must be true of a database at any moment, worked out afresh from its logs."""

import json
from collections import Counter, defaultdict

from bot.dice.pair import PAIRS
from bot.dice.seal import Seal
from bot.store import files


def rolls_in(path):
    with files.snapshot(path) as db:
        return db.execute("SELECT count(*) FROM duel_rolls").fetchone()[0]


def check_database(path):
    with files.snapshot(path) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
        _check_tallies(db)
        _check_standings(db)
        _check_tables(db)
        _check_challenges(db)
        for hand, length in db.execute("SELECT id, length FROM hands").fetchall():
            numbers = db.execute("SELECT number FROM throws WHERE hand = ? ORDER BY 1", (hand,))
            assert [number for (number,) in numbers] == list(range(1, length + 1))


def _check_tallies(db):
    logged = Counter()
    for server, player, shown, seats, won, dealer in db.execute(
        "SELECT log.server, player, shown, seats, won, dealer FROM duel_rolls AS log JOIN tables"
        " ON id = table_id WHERE player IS NOT NULL AND NOT (mystery AND player = 0)"
    ):
        logged[server, player, 0, shown] += 1
        if dealer and player == 0:
            logged[server, player, -1 - dealer, shown] += 1
        if won is not None:
            logged[server, player, -1, 2 * seats + won] += 1
    query = "SELECT server, player, dice FROM tabletop_rolls WHERE NOT private"
    for server, player, dice in db.execute(query):
        logged.update(
            (server, player, sides, face - 1) for sides, face, _ in json.loads(dice) if sides > 1
        )
    tallies = db.execute("SELECT server, player, die, cell, total FROM tallies")
    erasing = {member for (member,) in db.execute("SELECT id FROM erasures")}  # tallies go last
    assert {row[:4]: row[4] for row in tallies if row[1] not in erasing} == {
        key: count for key, count in logged.items() if key[1] not in erasing
    }


def _check_standings(db):
    cases = db.execute(
        "SELECT server, player, sum(points), count(*) FROM cases"
        " WHERE server AND day AND closed_at GROUP BY 1, 2"
    )
    daily = (
        "SELECT server, player, score, plays FROM standings WHERE ranking = 'daily' AND NOT period"
    )
    assert set(db.execute(daily)) == set(cases)
    recount = "SELECT server, ranking, period, score, count(*) FROM standings WHERE ranked"
    counts = db.execute("SELECT * FROM score_counts")
    assert set(counts) == set(db.execute(f"{recount} GROUP BY 1, 2, 3, 4"))


def _check_tables(db):
    tables = db.execute("SELECT id, secret, round, terms, closed FROM tables").fetchall()
    for table, secret, upcoming, terms, closed in tables:
        assert not (closed and terms), "a begun round always finishes"
        rounds, wins = defaultdict(list), Counter()
        for number, seat, seats, fair, shown, won in db.execute(
            "SELECT round, seat, seats, fair, shown, won FROM duel_rolls WHERE table_id = ?",
            (table,),
        ):
            assert PAIRS[fair] == Seal(secret).duel_dice(number, seat)
            rounds[number].append((seats, PAIRS[shown], won))
            wins[seat] += bool(won)
        assert sorted(rounds) == list(range(1, upcoming + bool(terms)))
        for number in range(1, upcoming):
            _check_round(rounds[number])
        seats = db.execute(
            "SELECT seat, wins, present FROM seats WHERE table_id = ?", (table,)
        ).fetchall()
        assert all(wins[seat] == score for seat, score, _ in seats)
        assert sum(present for *_, present in seats) <= 12


def _check_challenges(db):
    """Each is of a round that the house won, by a member who rolled in it."""
    sound = db.execute(
        "SELECT count(*) FROM challenges JOIN seats USING (table_id, seat)"
        " JOIN duel_rolls AS own USING (table_id, round, seat)"
        " JOIN duel_rolls AS house USING (table_id, round)"
        " WHERE kind = 'member' AND house.seat = 2 AND house.won AND house.dealer"
    )
    assert sound.fetchone() == db.execute("SELECT count(*) FROM challenges").fetchone()


def _check_round(rolls):
    keys = [(a == b, a + b, max(a, b)) for _, (a, b), _ in rolls]
    for (seats, _, won), key in zip(rolls, keys, strict=True):
        assert seats == len(rolls)
        assert won == (key == max(keys) and keys.count(key) == 1)
