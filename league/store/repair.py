"""Making a file readable again when the damage is in SQLite's own description of its tables."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from league import limits
from league.errors import DamageError
from league.store import failures
from league.store.location import Location
from league.store.migrate import empty_database, known_versions

Description = tuple[str, str, str, str | None]  # type, name, its table's name, SQL

_DESCRIPTIONS = "SELECT rowid, type, name, tbl_name, sql FROM sqlite_master"


def copy_with_sound_schema(location: Location, target: Path) -> None:
    """The tables' rows are copied as they are, and described as our migrations describe them."""
    try:
        with closing(_unchecked(Path(location.url.database or ""))) as file, closing(_unchecked(target)) as copy:
            file.backup(copy)
        with closing(_unchecked(target)) as copy:
            found = {rowid: tuple(rest) for rowid, *rest in copy.execute(_DESCRIPTIONS)}
            version, sound = _likeliest(copy, list(found.values()))
            for rowid, own in found.items():
                right = max(sound, key=lambda one: _likeness(one, own))
                if own != right and _likeness(right, own) >= 2 and right not in found.values():
                    change = "UPDATE sqlite_master SET type = ?, name = ?, tbl_name = ?, sql = ? WHERE rowid = ?"
                    copy.execute(change, (*right, rowid))
        with closing(_unchecked(target)) as copy:
            copy.execute("DELETE FROM alembic_version")
            copy.execute("INSERT INTO alembic_version VALUES (?)", (version,))
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if isinstance(error, sqlite3.Error) and not failures.is_damage(error):
            raise failures.explained(error, location) from None
        raise DamageError.of("its structure cannot be read", file=location.label) from None


def _unchecked(path: Path) -> sqlite3.Connection:
    file = sqlite3.connect(path.absolute(), isolation_level=None, timeout=limits.WAIT_SECONDS)
    file.text_factory = lambda text: text.decode(errors="replace")
    file.execute("PRAGMA writable_schema = ON")  # which also reads past faults in it
    return file


def _likeliest(copy: sqlite3.Connection, found: list[tuple[object, ...]]) -> tuple[str, list[Description]]:
    """The version that the file states, or else the one whose tables it has."""
    versions = known_versions()
    with suppress(sqlite3.Error):
        stated = [version for (version,) in copy.execute("SELECT version_num FROM alembic_version NOT INDEXED")]
        indexed = [version for (version,) in copy.execute("SELECT version_num FROM alembic_version ORDER BY 1")]
        versions = [version for version in versions if [version] == stated == indexed] or versions
    schemas = {}
    for version in versions:
        with empty_database(version) as empty:
            schemas[version] = [tuple(row[1:]) for row in empty.exec_driver_sql(_DESCRIPTIONS)]
    return max(schemas.items(), key=lambda item: sum(one in found for one in item[1]))


def _likeness(one: Description, other: tuple[object, ...]) -> int:
    """A name or the SQL tells which is meant; a type and a table alone do not."""
    return sum(weight for weight, a, b in zip((0, 2, 1, 2), one, other, strict=True) if a is not None and a == b)
