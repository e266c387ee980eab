"""Whole competitions in and out of the database."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from league.competition.facts import Competition, Entrant, Fixture, Result
from league.competition.format_data import format_from_data, format_to_data
from league.competition.naming import name_key, nearest
from league.errors import DamageError, NameTakenError, UnknownCompetitionError
from league.store import rows
from league.store.models import Base, BoxScoreRow, CompetitionRow, EntrantRow, FixtureRow, TeamRow, TeamSeasonRow
from league.text import is_printable


def names(connection: Connection) -> dict[int, str]:
    """Every competition by id, oldest first."""
    listed = connection.execute(select(CompetitionRow.id, CompetitionRow.name).order_by(CompetitionRow.id))
    return {row.id: row.name for row in listed}


def find(connection: Connection, name: str) -> int:
    found = _id_of(connection, name)
    if found is None:
        suggestion = nearest(name, names(connection).values())
        advice = f"did you mean '{suggestion}'?" if suggestion else "check its name, or start one with 'new'."
        raise UnknownCompetitionError(f"There is no competition called '{name}'; {advice}")
    return found


def check_name_is_free(connection: Connection, name: str, own_id: int | None = None) -> None:
    if _id_of(connection, name) not in (None, own_id):
        raise NameTakenError(f"A competition called '{name}' already exists; choose another name, or delete that one.")


def load(connection: Connection, key: int) -> Competition:
    try:
        row = connection.execute(select(CompetitionRow.__table__).where(CompetitionRow.id == key)).one()
        entrants = select(EntrantRow.__table__).filter_by(competition_id=key).order_by(EntrantRow.position)
        return Competition(
            row.name,
            row.kind,
            row.seed,
            frozenset(row.rules.split()),
            format_from_data(row.format),
            tuple(rows.entrant_from(dict(one)) for one in connection.execute(entrants).mappings()),
            _fixtures(connection, key),
            {one[0]: rows.result_from(*one[1:]) for one in _numbered(connection, BoxScoreRow, Result._fields, key)},
            tuple(map(tuple, row.settlements)),
            row.year,
            row.eve,
        )
    except (ValueError, TypeError, KeyError, AttributeError) as error:
        name = names(connection)[key]
        raise DamageError(f"What is stored of '{name}' is damaged ({error}); go back to a backup.") from error


def add(connection: Connection, competition: Competition) -> int:
    check_name_is_free(connection, competition.name)
    values = _changeable_values(competition) | {
        "kind": competition.kind,
        "seed": competition.seed,
        "rules": " ".join(sorted(competition.rules)),
        "year": competition.year,
        "eve": competition.regular_season_end,
        "format": format_to_data(competition.format),
    }
    key: int = connection.execute(insert(CompetitionRow).values(values).returning(CompetitionRow.id)).scalar_one()
    _add_real_teams(connection, competition.entrants)
    _insert(connection, EntrantRow, key, map(rows.entrant_values, competition.entrants))
    fixtures = enumerate(competition.fixtures, 1)
    _insert(connection, FixtureRow, key, (fixture._asdict() | {"number": number} for number, fixture in fixtures))
    _insert_results(connection, key, competition, competition.results)
    return key


def save(connection: Connection, key: int, old: Competition, new: Competition) -> None:
    """Write what differs. A competition's format, schedule, seed and rules never do."""
    if (old.name, old.settlements) != (new.name, new.settlements):
        check_name_is_free(connection, new.name, key)
        connection.execute(update(CompetitionRow).filter_by(id=key).values(_changeable_values(new)))
    for entrant in set(new.entrants) - set(old.entrants):
        _add_real_teams(connection, [entrant])
        row = update(EntrantRow).filter_by(competition_id=key, position=entrant.id)
        connection.execute(row.values(rows.entrant_values(entrant)))
    changed = changed_games(old, new)
    if replaced := [{"game": number} for number in changed if number in old.results]:
        connection.execute(delete(BoxScoreRow).filter_by(competition_id=key, number=bindparam("game")), replaced)
    _insert_results(connection, key, new, (number for number in changed if number in new.results))


def remove(connection: Connection, key: int) -> None:
    # Games first, or the cascade would search them all once for each entrant.
    for model in (BoxScoreRow, FixtureRow):
        connection.execute(delete(model).filter_by(competition_id=key))
    connection.execute(delete(CompetitionRow).filter_by(id=key))


def changed_games(old: Competition, new: Competition) -> list[int]:
    return sorted(number for number in old.results | new.results if old.results.get(number) != new.results.get(number))


def _id_of(connection: Connection, name: str) -> int | None:
    key = name_key(" ".join(name.split()))
    if not all(map(is_printable, key)):
        return None
    return connection.execute(select(CompetitionRow.id).filter_by(name_key=key)).scalar()


def _changeable_values(competition: Competition) -> rows.Values:
    return {"name": competition.name, "name_key": name_key(competition.name), "settlements": competition.settlements}


def _fixtures(connection: Connection, key: int) -> tuple[Fixture, ...]:
    found = _numbered(connection, FixtureRow, Fixture._fields, key)
    if found and found[-1][0] != len(found):
        raise ValueError("games are missing from its schedule")
    return tuple(Fixture._make(one[1:]) for one in found)


def _numbered(connection: Connection, model: type[Base], fields: Sequence[str], key: int) -> Sequence[Any]:
    columns = model.__table__.columns
    query = select(columns.number, *(columns[name] for name in fields)).where(columns.competition_id == key)
    return connection.execute(query.order_by(columns.number)).all()


def _insert_results(connection: Connection, key: int, competition: Competition, numbers: Iterable[int]) -> None:
    results = (rows.result_values(competition.results[number]) | {"number": number} for number in numbers)
    _insert(connection, BoxScoreRow, key, results)


def _insert(connection: Connection, model: type[Base], key: int, new_rows: Iterable[rows.Values]) -> None:
    if values := [one | {"competition_id": key} for one in new_rows]:
        connection.execute(insert(model), values)


def _add_real_teams(connection: Connection, entrants: Sequence[Entrant]) -> None:
    from league.history.teams import all_teams

    missing = {entrant.origin for entrant in entrants if entrant.origin}
    missing -= set(connection.execute(select(TeamSeasonRow.origin)).scalars())
    for team in (team for team in all_teams() if team.origin in missing) if missing else ():
        identity = {"code": team.code, "name": team.name}
        team_id = connection.execute(select(TeamRow.id).filter_by(**identity)).scalar()
        if team_id is None:
            added = insert(TeamRow).values(**identity, franchise=team.franchise)
            team_id = connection.execute(added.returning(TeamRow.id)).scalar_one()
        record = {"season": team.season, "wins": team.wins, "losses": team.losses}
        connection.execute(insert(TeamSeasonRow).values(origin=team.origin, team_id=team_id, **record))
