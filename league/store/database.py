"""Opening a database: each use is one transaction on a schema that is up to date."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, inspect

from league.errors import FileError, NoDatabaseError, NotOurDatabaseError
from league.files import check_folder
from league.store.connections import connect, transaction
from league.store.location import parse_location

# The last migration, named here so that an ordinary command need not load Alembic to learn it.
CURRENT_REVISION = "hmb_0002"
_OUR_PREFIX = "hmb_"


class Database:
    def __init__(self, location: str | Path, label: str | None = None) -> None:
        """`label` is what messages call it, if not its location."""
        place = parse_location(str(location))
        self.location = place._replace(label=label or place.label)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._open(writing=False, create=False) as connection:
            yield connection

    @contextmanager
    def writing(self, *, create: bool = False) -> Iterator[Connection]:
        with self._open(writing=True, create=create) as connection:
            yield connection

    @contextmanager
    def _open(self, *, writing: bool, create: bool) -> Iterator[Connection]:
        self._find_file(create)
        with connect(self.location) as connection:
            # Looked at as a reader first, so that a stranger's file is never so much as locked.
            with transaction(connection, writing=False):
                revision = self.revision(connection)
            if revision is None and not create:
                raise self._nothing_here()
            if revision != CURRENT_REVISION:
                from league.store.migrate import migrate

                migrate(self, connection)
            with transaction(connection, writing=writing):
                yield connection

    def revision(self, connection: Connection) -> str | None:
        """The schema's version, or None for an empty database. Another program's database is refused."""
        tables = set(inspect(connection).get_table_names())
        if "alembic_version" in tables:
            revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
            if revision and (str(revision).startswith(_OUR_PREFIX) or {"entrants", "box_scores"} <= tables):
                return str(revision)
        if tables:
            raise NotOurDatabaseError(f"Another program made {self.location.label}; choose another --db for hmb.")
        return None

    def _find_file(self, create: bool) -> None:
        path = self.location.path
        try:
            if path is None or path.is_file():
                return
            if path.exists():
                raise FileError(f"{path} is not a file; give --db the name of one, such as hmb.db.")
        except OSError as error:
            raise FileError(f"Cannot open {path} ({error.strerror}); choose another --db.") from None
        if not create:
            raise self._nothing_here()
        check_folder(path.parent)
        path.parent.mkdir(parents=True, exist_ok=True)

    def _nothing_here(self) -> NoDatabaseError:
        return NoDatabaseError(
            f"There are no competitions in {self.location.label} yet; start one with 'new', or point --db at your file."
        )
