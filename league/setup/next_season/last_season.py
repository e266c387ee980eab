"""Check whether any season can follow a competition.

This is apart from the code that sets up the next season, so that the hint at the end of `sim` need not load that.
"""

from league.competition.facts import Competition
from league.errors import OptionError
from league.market.keepers import check_next_pool_exists
from league.real_leagues.leagues import league_of
from league.real_leagues.seasons import real_seasons


def check_next_season_exists(last: Competition) -> None:
    """Raise `OptionError` if this is the last real season of its league, or of a keeper league's players."""
    league = league_of(last.format.league)
    if last.year and last.year + 1 not in real_seasons(league.key):
        raise OptionError(
            f"The {league.title(last.year)} season is the last real one, so none follows {last.name}; "
            "start a league of your own to keep playing."
        )
    check_next_pool_exists(last)
