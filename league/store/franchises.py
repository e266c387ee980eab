"""Franchises through the years, from the tables of real teams, which follow seeds/ without any migration."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from league.competition.facts import Entrant
from league.store.damage import any_text
from league.store.heads import Listed, origins_checksum
from league.store.models import ENTRANTS, TEAM_SEASONS, TEAMS


class TeamSeason(NamedTuple):
    origin: str
    season: int
    wins: int
    losses: int
    code: str
    name: str
    franchise: str


class Appearance(NamedTuple):
    """One of a franchise's teams in a stored competition."""

    competition: str
    team: TeamSeason | None  # None if the competition is damaged, so that there is no telling
    won: bool = False


class Franchise(NamedTuple):
    code: str
    seasons: list[TeamSeason]  # oldest first

    @property
    def name(self) -> str:
        return self.seasons[-1].name

    @property
    def eras(self) -> list[list[TeamSeason]]:
        """Its seasons, in runs under one name."""
        return [list(run) for _, run in groupby(self.seasons, key=lambda season: season.name)]


_SEASONS = select(
    *(TEAM_SEASONS.c.origin, TEAM_SEASONS.c.season, TEAM_SEASONS.c.wins, TEAM_SEASONS.c.losses),
    *(TEAMS.c.code, TEAMS.c.name, TEAMS.c.franchise),
).join(TEAMS)


def franchise_of(connection: Connection, entrant: Entrant) -> Franchise | None:
    """None for a made-up team, and where the tables do not agree with seeds/."""
    with any_text(connection):
        own = connection.execute(_SEASONS.where(TEAM_SEASONS.c.origin == entrant.origin)).first()
        if own is None:
            return None
        found = connection.execute(_SEASONS.where(TEAMS.c.franchise == own.franchise).order_by(TEAM_SEASONS.c.season))
        seasons = [TeamSeason(**row._asdict()) for row in found]
    is_right = set(seasons) == set(_seeds(own.franchise)) and any(one.origin == entrant.origin for one in seasons)
    return Franchise(code=own.franchise, seasons=seasons) if is_right else None


def appearances(connection: Connection, franchise: Franchise, competitions: Iterable[Listed]) -> list[Appearance]:
    entrants = defaultdict(list)
    with any_text(connection):
        for row in connection.execute(select(ENTRANTS.c.competition_id, ENTRANTS.c.code, ENTRANTS.c.origin)):
            entrants[row.competition_id].append(row)
    found = []
    for listed in competitions:
        if listed.summary is None or origins_checksum(entrants[listed.key]) != listed.origins:
            found.append(Appearance(competition=listed.name, team=None))
            continue
        codes = {row.origin: row.code for row in entrants[listed.key]}
        found += [
            Appearance(competition=listed.name, team=team, won=codes[team.origin] == listed.summary["champion"])
            for team in franchise.seasons
            if team.origin in codes
        ]
    return found


def make_room_for(connection: Connection, entrants: Iterable[Entrant]) -> None:
    """See that the real teams among them are in the tables."""
    if origins := {entrant.origin for entrant in entrants if entrant.origin}:
        known = connection.scalars(select(TEAM_SEASONS.c.origin).where(TEAM_SEASONS.c.origin.in_(origins)))
        if missing := origins - set(known):
            _store(connection, [season for season in _seeds() if season.origin in missing])


def bring_up_to_date(connection: Connection) -> None:
    """Add or correct what seeds/ has otherwise, and drop the seasons that neither it nor any entrant has."""
    seasons = _seeds()
    with any_text(connection):
        stored = {tuple(row) for row in connection.execute(_SEASONS)}
        wanted = {season.origin for season in seasons} | set(connection.scalars(select(ENTRANTS.c.origin)))
        for origin in set(connection.scalars(select(TEAM_SEASONS.c.origin))) - wanted:
            connection.execute(delete(TEAM_SEASONS).filter_by(origin=origin))
    _store(connection, [season for season in seasons if season not in stored])


def _seeds(franchise: str | None = None) -> list[TeamSeason]:
    from league.history.teams import all_teams

    teams = (team for team in all_teams() if franchise in (None, team.franchise))
    return list(map(TeamSeason._make, map(attrgetter(*TeamSeason._fields), teams)))


def _store(connection: Connection, seasons: list[TeamSeason]) -> None:
    if not seasons:
        return
    ids = _store_teams(connection, {(season.code, season.name): season.franchise for season in seasons})
    with any_text(connection):
        present = set(connection.scalars(select(TEAM_SEASONS.c.origin)))
    added = []
    for one in seasons:
        values: dict[str, Any] = {"season": one.season, "wins": one.wins, "losses": one.losses}
        values |= {"origin": one.origin, "team_id": ids[one.code, one.name]}
        if one.origin in present:
            connection.execute(update(TEAM_SEASONS).filter_by(origin=one.origin).values(values))
        else:
            added.append(values)
    if added:
        connection.execute(insert(TEAM_SEASONS), added)
    connection.execute(delete(TEAMS).where(TEAMS.c.id.not_in(select(TEAM_SEASONS.c.team_id))))


def _store_teams(connection: Connection, franchises: dict[tuple[str, str], str]) -> dict[tuple[str, str], int]:
    """Gives each team's id, by its code and name."""

    def stored() -> dict[tuple[str, str], Any]:
        with any_text(connection):
            return {(row.code, row.name): row for row in connection.execute(select(TEAMS))}

    known = stored()
    for team in franchises.keys() & known.keys():
        if known[team].franchise != franchises[team]:
            connection.execute(update(TEAMS).filter_by(id=known[team].id).values(franchise=franchises[team]))
    new = [{"code": code, "name": name, "franchise": franchises[code, name]} for code, name in franchises]
    if new := [values for values in new if (values["code"], values["name"]) not in known]:
        connection.execute(insert(TEAMS), new)
    return {team: row.id for team, row in stored().items()}
