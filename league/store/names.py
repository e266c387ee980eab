"""Find a competition by its name."""

from sqlalchemy import Connection, select

from engine.errors import WayOut
from league.competition.naming import name_key, nearest_name
from league.errors import DamageError, NameTakenError, UnknownCompetitionError
from league.store.damage import allow_invalid_text, structural_faults
from league.store.models import COMPETITIONS

_NAMES = select(COMPETITIONS.c.id, COMPETITIONS.c.name, COMPETITIONS.c.name_key).order_by(COMPETITIONS.c.id)


def names(connection: Connection) -> dict[int, str]:
    """Return the name of every competition by its key, oldest first."""
    return {key: name for key, name, _ in _name_rows(connection)}


def find(connection: Connection, name: str) -> int:
    """Return the key of the competition with this name, or raise an error that suggests a similar name."""
    found = _id_of(connection, name)
    if found is None:
        if faults := structural_faults(connection, COMPETITIONS.name):
            raise DamageError.of(faults[0], part="the list of leagues")
        near = nearest_name(name, names(connection).values())
        advice = (f"did you mean '{near}'?",) if near else (WayOut("new", "start one"), ".")
        raise UnknownCompetitionError(
            f"There is no season or tournament called '{name}'; ", *advice, nearest=[near] if near else []
        )
    return found


def check_name_is_free(connection: Connection, name: str, own_id: int | None = None) -> None:
    if _id_of(connection, name) not in (None, own_id):
        raise NameTakenError(
            f"A season or tournament called '{name}' already exists; choose another name, or delete that one."
        )


def _id_of(connection: Connection, name: str) -> int | None:
    """Return the key of the competition whose name or lookup key matches. One that matches on both is preferred.

    This does not use the index, because a damaged index could lead to the wrong competition.
    """
    wanted = name_key(" ".join(name.split()))
    matches = {key: (stored == wanted) + (name_key(own) == wanted) for key, own, stored in _name_rows(connection)}
    return max((key for key in matches if matches[key]), key=matches.__getitem__, default=None)


def _name_rows(connection: Connection) -> list[tuple[int, str, str]]:
    with allow_invalid_text(connection):
        return [(key, str(name), stored) for key, name, stored in connection.execute(_NAMES)]
