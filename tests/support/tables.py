"""Sets up duel tables in a world, and reads what they logged."""

from tests.support.experiments import seals
from tests.support.world import ids_of


def rigged_seals(cheats):
    """A source of seals whose mystery coins all fall one way."""
    fresh = seals(0)
    return lambda: next(s for s in iter(fresh, None) if s.mystery_cheats() == cheats)


def logged(world, number):
    """The dice shown in a round, in turn order."""
    rows = world.sql("SELECT shown FROM duel_rolls WHERE round = ? ORDER BY turn", number)
    return [(code // 6 + 1, code % 6 + 1) for (code,) in rows]


def rounds_of(world, member):
    query = "SELECT round FROM duel_rolls WHERE player = ? ORDER BY round"
    return [number for (number,) in world.sql(query, member.id)]


async def two_members(world, **options):
    """Alice and Bob are seated, and round 2 has not begun."""
    board = await world.board(**options)
    await world.press(world.bob, board, "Roll")
    await world.press(world.alice, board, "Roll")
    return board


def challenge_label(board):
    """The label of the board's Challenge button, if it can be pressed."""
    return next((label for label in ids_of(board) if label.startswith("Challenge")), None)
