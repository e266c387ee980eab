"""The undo log: for each action, what it replaced."""

import datetime
from typing import Any

from sqlalchemy import Connection, delete, insert, select

from league.competition.facts import Competition, Result
from league.store import rows
from league.store.competitions import changed_games
from league.store.models import ChangeRow


def latest(connection: Connection, key: int) -> tuple[int, str]:
    """The last change's step and description; step 0 if there is none."""
    query = select(ChangeRow.step, ChangeRow.description).filter_by(competition_id=key)
    row = connection.execute(query.order_by(ChangeRow.step.desc()).limit(1)).first()
    return (row.step, row.description) if row else (0, "")


def record(connection: Connection, key: int, description: str, old: Competition, new: Competition) -> None:
    before = {
        "name": old.name,
        "settlements": old.settlements,
        "entrants": [rows.entrant_values(entrant) for entrant in set(old.entrants) - set(new.entrants)],
        "results": {str(number): _result_data(old.results.get(number)) for number in changed_games(old, new)},
    }
    step = latest(connection, key)[0] + 1
    connection.execute(insert(ChangeRow).values(competition_id=key, step=step, description=description, before=before))


def take_back(connection: Connection, key: int, step: int, competition: Competition) -> Competition:
    """Strike the last change from the log, and give the competition as it was before it."""
    change = delete(ChangeRow).filter_by(competition_id=key, step=step).returning(ChangeRow.before)
    before = connection.execute(change).scalar_one()
    entrants = {entrant.id: entrant for entrant in (*competition.entrants, *map(rows.entrant_from, before["entrants"]))}
    results = competition.results | {int(number): _result_from(data) for number, data in before["results"].items()}
    return competition._replace(
        name=before["name"],
        settlements=tuple(map(tuple, before["settlements"])),
        entrants=tuple(entrants.values()),
        results={number: result for number, result in results.items() if result},
    )


def _result_data(result: Result | None) -> rows.Values | None:
    return result and rows.result_values(result) | {"date": result.date and result.date.isoformat()}


def _result_from(data: dict[str, Any] | None) -> Result | None:
    if data is None:
        return None
    values = data | {"date": data["date"] and datetime.date.fromisoformat(data["date"])}
    return rows.result_from(*(values[name] for name in Result._fields))
