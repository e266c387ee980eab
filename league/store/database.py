"""Open a database. Each use is one transaction, on a schema that is up to date."""

import sqlite3
import threading
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError, IntegrityError

from engine.errors import Field, HmbError, WayOut
from league import limits
from league.errors import DamageError, FileError, NoDatabaseError, ReadOnlyError
from league.files import check_folder
from league.store import failures, versions
from league.store.cache import Cache
from league.store.connections import new_engine, transaction
from league.store.damage import check_structure, mark_as_repaired_copy
from league.store.location import parse_location

_NO_SUCH_TABLE = "42P01"


class Database:
    """Gives transactions on one database. Any number of threads may share it for the life of the process."""

    def __init__(self, location: str | Path, label: str | None = None, *, is_scratch: bool = False) -> None:
        """Prepare to open `location`, which messages call `label`. A scratch file is migrated without a backup."""
        place = parse_location(location)
        self.location = place._replace(label=label or place.label)
        self._engine = new_engine(self.location).execution_options(cache=Cache())
        self._is_scratch = is_scratch
        self._was_current = False
        self._write_lock = threading.Lock()  # wakes the next thread at once, whereas SQLite would poll
        weakref.finalize(self, self._engine.dispose)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Yield a connection in a read transaction. If the file's schema is corrupt, try to read a repaired copy."""
        with ExitStack() as stack:
            try:
                connection = stack.enter_context(self._open(writing=False, create=False))
            except DamageError as damage:
                if self._is_scratch or not self.location.path:
                    raise
                connection = stack.enter_context(self._readable_copy(damage))
            yield connection

    @contextmanager
    def writing(self, *, create: bool = False) -> Iterator[Connection]:
        """Yield a connection in a write transaction, after other writers finish. `create` allows a new database."""
        if not self._write_lock.acquire(timeout=limits.WAIT_SECONDS):
            raise failures.busy_error(self.location)
        try:
            with self._open(writing=True, create=create) as connection:
                yield connection
        finally:
            self._write_lock.release()

    @contextmanager
    def _open(self, *, writing: bool, create: bool) -> Iterator[Connection]:
        self._check_file(create)
        try:
            with ExitStack() as stack:
                connection = stack.enter_context(self._engine.connect())
                if not (self._was_current and self._begin_if_current(stack, connection, writing)):
                    connection = self._migrate_if_needed(stack, connection, writing, create)
                    stack.enter_context(transaction(connection, writing=writing))
                try:
                    yield connection
                except IntegrityError:
                    check_structure(connection, self.location.label)  # if the file is intact, this is a bug in hmb
                    raise
        except IntegrityError:
            raise
        except (DBAPIError, sqlite3.Error) as error:
            raise failures.to_hmb_error(error, self.location) from None

    @contextmanager
    def _readable_copy(self, damage: DamageError) -> Iterator[Connection]:
        """Yield a repaired copy of a file that will not open, since its rows may be intact. The file is not changed."""
        from league.store.repair import copy_with_repaired_schema  # it loads Alembic

        with TemporaryDirectory() as folder, ExitStack() as stack:
            copy = Path(folder) / "copy.db"
            try:
                copy_with_repaired_schema(self.location, copy)
                connection = stack.enter_context(Database(copy, self.location.label, is_scratch=True).reading())
                check_structure(connection, self.location.label)
            except HmbError:
                raise damage from None
            yield mark_as_repaired_copy(connection, damage)

    def _begin_if_current(self, stack: ExitStack, connection: Connection, writing: bool) -> bool:
        """Begin a transaction and return True if the schema is still current. This fast path takes one query."""
        try:
            with ExitStack() as attempt:
                attempt.enter_context(transaction(connection, writing=writing))
                if versions.stated_version(connection) == versions.CURRENT:
                    stack.push(attempt.pop_all())
                    return True
        except DBAPIError as error:
            if not failures.is_damage(error) and failures.code_of(error) != _NO_SUCH_TABLE:
                raise
        return False

    def _migrate_if_needed(self, stack: ExitStack, connection: Connection, writing: bool, create: bool) -> Connection:
        """Migrate the database if needed. Return its connection, or one to a migrated copy if it is read-only."""
        # Check with a read transaction first, so that another program's file is never locked for writing.
        with transaction(connection, writing=False):
            version = versions.version_of(connection, self.location.label)
        if version is None and not create:
            raise self._no_database_error()
        self._was_current = version == versions.CURRENT
        if not self._was_current:
            from league.store.migrate import migrate, migrated_copy  # it loads Alembic

            try:
                migrate(connection, self.location, back_up=not self._is_scratch)
            except ReadOnlyError:
                if writing or not self.location.path:
                    raise
                return stack.enter_context(migrated_copy(connection, self.location))
        return connection

    def _check_file(self, create: bool) -> None:
        """Check that the database's file exists or, with `create`, that it can be created."""
        path = self.location.path
        try:
            if path is None or path.is_file():
                return
            if path.exists():
                raise FileError(f"{path} is not a file; give ", Field("database"), " the name of one, such as hmb.db.")
        except OSError as error:
            raise FileError(f"Cannot open {path} ({error.strerror}); choose another ", Field("database"), ".") from None
        if not create:
            raise self._no_database_error()
        check_folder(path.parent, [path.name], for_databases=True)
        path.parent.mkdir(parents=True, exist_ok=True)

    def _no_database_error(self) -> NoDatabaseError:
        return NoDatabaseError(
            f"There are no leagues in {self.location.label} yet; ",
            WayOut("new", "start one"),
            ", or point ",
            Field("database"),
            " at your file.",
        )
