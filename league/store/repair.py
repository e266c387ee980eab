"""Make a readable copy of an SQLite file whose own table of schema definitions is corrupt."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from league import limits
from league.errors import DamageError
from league.store import failures
from league.store.location import Location
from league.store.migrate import empty_database, known_versions

Definition = tuple[str, str, str, str | None]  # type, name, its table's name, SQL

_DEFINITIONS = "SELECT rowid, type, name, tbl_name, sql FROM sqlite_master"


def copy_with_repaired_schema(location: Location, target: Path) -> None:
    """Copy the file with its rows unchanged, and replace corrupt schema definitions with those from our migrations."""
    try:
        with (
            closing(_open_unchecked(Path(location.url.database or ""))) as file,
            closing(_open_unchecked(target)) as copy,
        ):
            file.backup(copy)
        with closing(_open_unchecked(target)) as copy:
            found = {rowid: tuple(rest) for rowid, *rest in copy.execute(_DEFINITIONS)}
            version, correct = _likeliest_schema(copy, list(found.values()))
            for rowid, own in found.items():
                closest = max(correct, key=lambda one: _similarity(one, own))
                if own != closest and _similarity(closest, own) >= 2 and closest not in found.values():
                    change = "UPDATE sqlite_master SET type = ?, name = ?, tbl_name = ?, sql = ? WHERE rowid = ?"
                    copy.execute(change, (*closest, rowid))
        with closing(_open_unchecked(target)) as copy:
            copy.execute("DELETE FROM alembic_version")
            copy.execute("INSERT INTO alembic_version VALUES (?)", (version,))
    except (sqlite3.Error, UnicodeDecodeError) as error:
        if isinstance(error, sqlite3.Error) and not failures.is_damage(error):
            raise failures.to_hmb_error(error, location) from None
        raise DamageError.of("its structure cannot be read", file=location.label) from None


def _open_unchecked(path: Path) -> sqlite3.Connection:
    """Open a file even if its schema or its text is corrupt."""
    file = sqlite3.connect(path.absolute(), isolation_level=None, timeout=limits.WAIT_SECONDS)
    file.text_factory = lambda text: text.decode(errors="replace")
    file.execute("PRAGMA writable_schema = ON")  # this also makes SQLite ignore errors in the schema
    return file


def _likeliest_schema(copy: sqlite3.Connection, found: list[tuple[object, ...]]) -> tuple[str, list[Definition]]:
    """Return the file's most likely version, with the correct schema definitions of that version.

    That is the version that the file states or, if that cannot be trusted, the one whose tables match best.
    """
    versions = known_versions()
    with suppress(sqlite3.Error):
        stated = [version for (version,) in copy.execute("SELECT version_num FROM alembic_version NOT INDEXED")]
        indexed = [version for (version,) in copy.execute("SELECT version_num FROM alembic_version ORDER BY 1")]
        versions = [version for version in versions if [version] == stated == indexed] or versions
    schemas = {}
    for version in versions:
        with empty_database(version) as empty:
            schemas[version] = [tuple(row[1:]) for row in empty.exec_driver_sql(_DEFINITIONS)]
    return max(schemas.items(), key=lambda item: sum(one in found for one in item[1]))


def _similarity(one: Definition, other: tuple[object, ...]) -> int:
    """Score how alike two definitions are. The same name or SQL scores 2, which is a match; the same table, 1."""
    return sum(weight for weight, a, b in zip((0, 2, 1, 2), one, other, strict=True) if a is not None and a == b)
