"""Find out whether a database belongs to hmb, and which version of the schema it has."""

from sqlalchemy import Connection, inspect

from engine.errors import Field
from league.errors import DamageError, NotOurDatabaseError
from league.store.damage import check_structure

# The last migration, named here so that an ordinary command need not load Alembic to learn it.
CURRENT = "hmb_0017"
FIRST = "hmb_0001"
_OUR_PREFIX = "hmb_"
_OUR_TABLES = {"entrants", "box_scores"}


def stated_version(connection: Connection) -> str | None:
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def version_of(connection: Connection, label: str) -> str | None:
    """Return the version of the schema, or None if the database is empty. Refuse another program's database."""
    tables = set(inspect(connection).get_table_names())
    version = stated_version(connection) if "alembic_version" in tables else None
    if version and (str(version).startswith(_OUR_PREFIX) or tables >= _OUR_TABLES):
        return str(version)
    if tables >= _OUR_TABLES:
        raise DamageError.of("it does not say which version wrote it", file=label)
    check_structure(connection, label)
    if tables:
        raise NotOurDatabaseError(f"Another program made {label}; choose another ", Field("database"), " for hmb.")
    return None
