"""Define the digest, which holds everything that a dynasty's history needs from one season.

A digest is small, so hundreds can be stored and read back quickly.
"""

import json
from typing import NamedTuple

from league.stats.feats import Feat


class TeamYear(NamedTuple):
    """Holds one team's figures in one season.

    Wins, losses and points are the ones in the standings. The playoffs include every series except the play-in.
    """

    franchise: str
    code: str
    name: str
    colors: str  # as `Colors` writes them
    owner: str | None
    followed: bool
    rating: int  # the wins out of 82 that it played as in its last game
    wins: int
    losses: int
    points_for: int
    points_against: int
    place: int | None  # the highest place, if several teams share it; None while the team is still playing
    reached: str | None  # the title of the last round that it played
    in_playoffs: bool
    playoff_wins: int
    playoff_losses: int
    series_won: int
    series_lost: int


class Meeting(NamedTuple):
    """Counts one team's wins over another in one season."""

    winner: int
    loser: int
    wins: int
    playoff_wins: int
    series: int


class PlayerYear(NamedTuple):
    """Holds one player's season with one team. The totals are in the order of `Digest.statistics`."""

    person: int | None
    name: str
    team: int
    card: int  # the card's serial
    age: int | None
    games: int
    totals: list[int | None]
    partly_kept: dict[str, int]  # the games that kept a figure, where it has a total but some games did not keep it
    later_games: int  # after the opening stage
    later_totals: list[int | None]  # empty if there were no such games, which keeps a digest small
    later_partly_kept: dict[str, int]
    first_team: int  # the team that first had a player of the user's own, who may have been traded since
    second_card: int | None  # the card's season, if it was signed while the league had the same person of another


class Digest(NamedTuple):
    """Summarizes one season. Teams are identified by their entrant ids."""

    name: str
    title: str
    year: int | None
    league: str | None  # the league's name, for a real season
    label: str | None  # such as "1985–86", for a real season
    has_opening_stage: bool
    champion: int | None
    runner_up: int | None
    final: str  # the result of the last series, such as "4-2", or of a single game, such as "101-99"
    real_champion: str | None
    real_champions_franchise: str | None
    mvp: str | None
    mvps_team: int | None
    mvps_card: int | None
    teams: list[TeamYear]
    meetings: list[Meeting]
    statistics: list[str]  # the keys of the players' statistics
    players: list[PlayerYear]
    feats: dict[str, list[Feat]]


def as_text(digest: Digest) -> str:
    """Return a digest as compact JSON, for storing."""
    return json.dumps(digest, separators=(",", ":"))


def from_text(text: str) -> Digest:
    """Read a digest that `as_text` wrote."""
    plain = Digest._make(json.loads(text))
    return plain._replace(
        teams=list(map(TeamYear._make, plain.teams)),
        meetings=list(map(Meeting._make, plain.meetings)),
        players=list(map(PlayerYear._make, plain.players)),
        feats={kind: list(map(Feat._make, own)) for kind, own in plain.feats.items()},
    )
