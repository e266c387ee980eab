"""Store each team's private queue of draft picks. This creates no revision."""

from collections.abc import Sequence

from sqlalchemy import Connection, delete, insert, select

from league.store import checksums
from league.store.damage import allow_invalid_text, as_damage
from league.store.models import DRAFT_QUEUES


def load(connection: Connection, key: int) -> dict[int, list[str]]:
    """Return the ids of the queued players, by team. A corrupt queue counts as empty, so that it picks nobody."""
    with as_damage("the draft's queues"), allow_invalid_text(connection):
        rows = connection.execute(select(DRAFT_QUEUES).filter_by(competition_id=key)).all()
    return {row.team: row.players.split() for row in rows if row.checksum == checksums.of_row((row.team, row.players))}


def save(connection: Connection, key: int, team: int, player_ids: Sequence[str]) -> None:
    connection.execute(delete(DRAFT_QUEUES).filter_by(competition_id=key, team=team))
    if players := " ".join(player_ids):
        checksum = checksums.of_row((team, players))
        connection.execute(
            insert(DRAFT_QUEUES).values(competition_id=key, team=team, players=players, checksum=checksum)
        )


def copy(source: Connection, target: Connection, key: int, new_key: int) -> None:
    """Copy a competition's queues to another database, leaving out any that are corrupt."""
    for team, player_ids in load(source, key).items():
        save(target, new_key, team, player_ids)
