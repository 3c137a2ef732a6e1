"""Each game's queries for history, export and erasure. A new game adds itself to `GAMES`."""

from bot.store import craps, daily, duel, groups, insidejob, tabletop

GAMES = (duel.GAME, tabletop.GAME, craps.GAME, daily.GAME, insidejob.GAME, groups.GAME)
