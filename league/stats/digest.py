"""All that a dynasty's history needs of one season, small enough to keep and read back by the hundred."""

import json
from typing import NamedTuple

from league.stats.feats import Feat


class TeamYear(NamedTuple):
    """Wins, losses and points are those of the standings. The playoffs are every series but a play-in."""

    franchise: str
    code: str
    name: str
    owner: str | None
    followed: bool
    rating: int  # wins out of 82, in its last game
    wins: int
    losses: int
    points_for: int
    points_against: int
    place: int | None  # the first of those shared; None while it plays on
    reached: str | None  # the title of the last round that it played
    in_playoffs: bool
    playoff_wins: int
    playoff_losses: int
    series_won: int
    series_lost: int


class Meeting(NamedTuple):
    """One team's wins over another."""

    winner: int
    loser: int
    wins: int
    playoff_wins: int
    series: int


class PlayerYear(NamedTuple):
    """This is one player's season with one team. The totals are in the order of `Digest.statistics`."""

    person: int | None
    name: str
    team: int
    card: int  # its serial
    games: int
    totals: list[int]
    later_games: int  # after the opening stage
    later_totals: list[int]


class Digest(NamedTuple):
    """Teams go by their entrants' ids."""

    name: str
    title: str
    year: int | None
    league: str | None  # its name, for a real season
    label: str | None  # as 1985–86, likewise
    has_table: bool  # an opening stage
    champion: int | None
    runner_up: int | None
    final: str  # the last series as 4-2, or its one game as 101-99
    real_champion: str | None
    real_champions_franchise: str | None
    mvp: str | None
    mvps_team: int | None
    mvps_card: int | None
    teams: list[TeamYear]
    meetings: list[Meeting]
    statistics: list[str]  # their keys
    players: list[PlayerYear]
    feats: dict[str, list[Feat]]


def as_text(digest: Digest) -> str:
    return json.dumps(digest, separators=(",", ":"))


def from_text(text: str) -> Digest:
    plain = Digest._make(json.loads(text))
    return plain._replace(
        teams=list(map(TeamYear._make, plain.teams)),
        meetings=list(map(Meeting._make, plain.meetings)),
        players=list(map(PlayerYear._make, plain.players)),
        feats={kind: list(map(Feat._make, own)) for kind, own in plain.feats.items()},
    )
