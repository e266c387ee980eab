"""Describe what the announcer knows before a game: the stakes, each team's form, who is out, and the era."""

from functools import cache
from typing import NamedTuple

from engine.data_files import read_rows
from engine.rules.matchup import Setup

# These are the values of `Stake.prize`, which says what a win would earn.
TITLE, SERIES, REMATCH = "title", "series", "rematch"


class Stake(NamedTuple):
    """Holds one team's recent form, and what it can win or lose in the game."""

    streak: int = 0  # wins in a row, or losses in a row if negative
    is_perfect: bool = False  # whether the streak covers all of the team's games
    won_last_meeting: bool = False
    series_wins: int = 0
    prize: str = ""
    must_win: bool = False  # whether a loss eliminates the team


class Entrance(NamedTuple):
    """Holds a player for whom the game is special."""

    key: str  # "debut", "old team" or "return", which are headings in the `players` wordings
    side: int
    player: int
    missed: int = 0  # for a return, the games that the player was out


class Occasion(NamedTuple):
    """Holds a game's place in its competition. The defaults describe a game outside any competition."""

    turn: int = 0  # higher than in any earlier game of either team; it varies the wordings from game to game
    stakes: tuple[Stake, Stake] = (Stake(), Stake())  # the visitor's and the home team's
    opens_season: bool = False
    ends_season: bool = False  # whether this is both teams' last game of the regular season
    series_game: int = 0  # from 1, in a series of more than one game
    round: str = ""  # worded to follow "in", such as "the Finals"
    # These are the names of each side's regulars who are on the team but miss the game, best scorer first.
    absent: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    entrances: tuple[Entrance, ...] = ()  # the best scorer first


NO_OCCASION = Occasion()


@cache
def _eras() -> list[dict[str, str]]:
    return read_rows("eras")


def era_facts(setup: Setup) -> set[str]:
    """Return the facts of the game's era, such as "clock", which wordings can require.

    Teams from two eras meet in the later one, and a made-up team counts as playing today.
    """
    season = max(team.season or float("inf") for team in (setup.visitor, setup.home))
    facts = {"line"} if setup.three_point_line else set()
    return facts | {
        era["fact"]
        for era in _eras()
        if float(era["first_season"] or 0) <= season <= float(era["last_season"] or "inf")
    }
