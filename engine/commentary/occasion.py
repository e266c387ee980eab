"""What an announcer knows before the tip: what is at stake, how the teams come in, and the era."""

from functools import cache
from typing import NamedTuple

from engine.data_files import read_rows
from engine.rules.matchup import Setup

# What a win would bring.
TITLE, SERIES, REMATCH = "title", "series", "rematch"


class Stake(NamedTuple):
    """One team's side of an occasion."""

    streak: int = 0  # wins in a row or, below zero, losses
    is_perfect: bool = False  # the streak is all of its games
    won_last_meeting: bool = False
    series_wins: int = 0
    prize: str = ""
    must_win: bool = False  # or be out


class Occasion(NamedTuple):
    """The default is a game that belongs to no competition."""

    turn: int = 0  # higher than in any earlier game of either team
    stakes: tuple[Stake, Stake] = (Stake(), Stake())  # the visitor's and the home team's
    opens_season: bool = False
    ends_season: bool = False  # the regular season, for both
    series_game: int = 0  # from 1, in a series of more than one game
    round: str = ""  # as it follows "in": "the Finals"


NO_OCCASION = Occasion()


@cache
def _eras() -> list[dict[str, str]]:
    return read_rows("eras")


def era_facts(setup: Setup) -> set[str]:
    """What basketball had by then. Two eras meet in the later one, and a made-up team plays today."""
    season = max(team.season or float("inf") for team in (setup.visitor, setup.home))
    facts = {"line"} if setup.three_point_line else set()
    return facts | {
        era["fact"]
        for era in _eras()
        if float(era["first_season"] or 0) <= season <= float(era["last_season"] or "inf")
    }
