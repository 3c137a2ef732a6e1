"""Every game's declaration for storage. A new game adds itself here."""

from bot.store import craps, daily, duel_game, groups, insidejob, tabletop

GAMES = (duel_game.GAME, tabletop.GAME, craps.GAME, daily.GAME, insidejob.GAME, groups.GAME)
