"""Every game's declaration for Discord, and its cogs. A new game adds itself to both."""

from cogs.craps import game as craps
from cogs.craps.cog import CrapsCog
from cogs.daily import game as daily
from cogs.daily.cog import DailyCog
from cogs.daily.morning import MorningCog
from cogs.duel import game as duel
from cogs.duel.cog import DuelCog
from cogs.insidejob import game as insidejob
from cogs.insidejob.cog import InsideJobCog
from cogs.tabletop import game as tabletop
from cogs.tabletop.cog import TabletopCog
from cogs.tabletop.group import GroupCog
from cogs.tabletop.odds import OddsCog, RecapCog
from cogs.tabletop.proofs import TabletopProofCog
from cogs.tabletop.saved import SavedCog

GAMES = (duel.GAME, daily.GAME, insidejob.GAME, craps.GAME, tabletop.GAME)
"""In the order in which /help and /leaderboard list them."""

GAME_COGS = (
    *(DuelCog, DailyCog, MorningCog, InsideJobCog, CrapsCog),
    *(TabletopCog, OddsCog, SavedCog, RecapCog, TabletopProofCog, GroupCog),
)
