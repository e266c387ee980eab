"""Franchises through the years, from the tables of real teams, which follow seeds/ without any migration."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import Connection, delete, insert, select, update

from league.competition.facts import Entrant
from league.store.damage import any_text
from league.store.models import EntrantRow, TeamRow, TeamSeasonRow


class Season(NamedTuple):
    origin: str
    season: int
    wins: int
    losses: int
    code: str
    name: str
    franchise: str


class Entry(NamedTuple):
    """One of a franchise's teams in a stored competition."""

    competition: int  # its key
    code: str  # the entrant's
    season: int


class Franchise(NamedTuple):
    code: str
    seasons: list[Season]  # oldest first

    @property
    def name(self) -> str:
        return self.seasons[-1].name

    @property
    def eras(self) -> list[list[Season]]:
        """Its seasons, in runs under one name."""
        return [list(run) for _, run in groupby(self.seasons, key=lambda season: season.name)]


_SEASONS = select(
    *(TeamSeasonRow.origin, TeamSeasonRow.season, TeamSeasonRow.wins, TeamSeasonRow.losses),
    *(TeamRow.code, TeamRow.name, TeamRow.franchise),
).join(TeamRow)


def franchise_of(connection: Connection, entrant: Entrant) -> Franchise | None:
    """None for a made-up team."""
    own = connection.execute(_SEASONS.where(TeamSeasonRow.origin == entrant.origin)).first()
    if own is None:
        return None
    seasons = connection.execute(_SEASONS.where(TeamRow.franchise == own.franchise).order_by(TeamSeasonRow.season))
    return Franchise(code=own.franchise, seasons=[Season(**row._asdict()) for row in seasons])


def entries(connection: Connection, franchise: Franchise) -> list[Entry]:
    """Oldest competition first."""
    query = select(EntrantRow.competition_id, EntrantRow.code, TeamSeasonRow.season).join(TeamSeasonRow).join(TeamRow)
    query = query.where(TeamRow.franchise == franchise.code).order_by(EntrantRow.competition_id, TeamSeasonRow.season)
    return [Entry(competition=key, code=code, season=season) for key, code, season in connection.execute(query)]


def make_room_for(connection: Connection, entrants: Iterable[Entrant]) -> None:
    """See that the real teams among them are in the tables."""
    if origins := {entrant.origin for entrant in entrants if entrant.origin}:
        known = connection.scalars(select(TeamSeasonRow.origin).where(TeamSeasonRow.origin.in_(origins)))
        if missing := origins - set(known):
            _store(connection, [season for season in _seeds() if season.origin in missing])


def outdated(connection: Connection, entrant: Entrant | None = None) -> list[Season]:
    """The seasons in seeds/ that the tables lack or have otherwise: all, or those of an entrant's franchise."""
    seasons = _seeds()
    if entrant:
        own = {season.franchise for season in seasons if season.origin == entrant.origin}
        seasons = [season for season in seasons if season.franchise in own]
    with any_text(connection):
        stored = {tuple(row) for row in connection.execute(_SEASONS)}
    return [season for season in seasons if season not in stored]


def bring_up_to_date(connection: Connection) -> None:
    _store(connection, outdated(connection))


def _seeds() -> list[Season]:
    from league.history.teams import all_teams

    return [Season(**{field: getattr(team, field) for field in Season._fields}) for team in all_teams()]


def _store(connection: Connection, seasons: list[Season]) -> None:
    if not seasons:
        return
    ids = _store_teams(connection, {(season.code, season.name): season.franchise for season in seasons})
    with any_text(connection):
        present = set(connection.scalars(select(TeamSeasonRow.origin)))
    added = []
    for one in seasons:
        values: dict[str, Any] = {"season": one.season, "wins": one.wins, "losses": one.losses}
        values |= {"origin": one.origin, "team_id": ids[one.code, one.name]}
        if one.origin in present:
            connection.execute(update(TeamSeasonRow).filter_by(origin=one.origin).values(values))
        else:
            added.append(values)
    if added:
        connection.execute(insert(TeamSeasonRow), added)
    connection.execute(delete(TeamRow).where(TeamRow.id.not_in(select(TeamSeasonRow.team_id))))


def _store_teams(connection: Connection, franchises: dict[tuple[str, str], str]) -> dict[tuple[str, str], int]:
    """Gives each team's id, by its code and name."""

    def stored() -> dict[tuple[str, str], Any]:
        with any_text(connection):
            return {(row.code, row.name): row for row in connection.execute(select(TeamRow.__table__))}

    known = stored()
    for team in franchises.keys() & known.keys():
        if known[team].franchise != franchises[team]:
            connection.execute(update(TeamRow).filter_by(id=known[team].id).values(franchise=franchises[team]))
    new = [{"code": code, "name": name, "franchise": franchises[code, name]} for code, name in franchises]
    if new := [values for values in new if (values["code"], values["name"]) not in known]:
        connection.execute(insert(TeamRow), new)
    return {team: row.id for team, row in stored().items()}
