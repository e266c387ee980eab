"""Write files atomically, so that each one appears complete or not at all."""

import errno
import os
import re
import shutil
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from league.errors import FileError, MachineError

SQLITE_HEADER = b"SQLite format 3\0"
_DISK_FULL_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_JOURNAL_ENDINGS = ("-journal", "-wal", "-shm")
_SCRATCH_NAME = re.compile(r"\.hmb-(?P<pid>[0-9]{1,9})-\w{8}\.part(-journal)?")
_DAY_SECONDS = 24 * 60 * 60
_UMASK = os.umask(0o077)  # the umask can be read only by setting it
os.umask(_UMASK)


@contextmanager
def atomic_file(path: Path, *, may_replace_database: bool = False, mode: int | None = None) -> Iterator[Path]:
    """Yield a scratch path that replaces `path` only if the block succeeds. Missing folders are created.

    `mode` sets the file's permissions before anything is written to it.
    """
    with _explain_write_errors(path):
        _check_target(path, may_replace_database)
        with _create_folders(path.parent, keep=True), _scratch_in(path.parent, mode) as scratch:
            yield scratch
            _flush(scratch)
            if is_database(scratch):
                # SQLite would apply a journal left by an earlier file of this name to the new file.
                for journal in journals_of(path):
                    journal.unlink()
            scratch.replace(path)


@contextmanager
def scratch_file(folder: Path, mode: int | None = None) -> Iterator[Path]:
    """Yield an empty file in `folder`, and delete it when the block ends."""
    with _explain_write_errors(folder), _create_folders(folder, keep=True), _scratch_in(folder, mode) as scratch:
        yield scratch


def scratch_folder(folder: Path) -> "tempfile.TemporaryDirectory[str]":
    """Create an empty folder inside `folder`, which is deleted with its files when the `with` block ends."""
    _sweep_scratch(folder)
    return tempfile.TemporaryDirectory(".part", f".hmb-{os.getpid()}-", folder)


def journals_of(database: Path) -> list[Path]:
    """Return the journal files that SQLite has created beside a database."""
    return [one for ending in _JOURNAL_ENDINGS if (one := database.with_name(database.name + ending)).exists()]


def copy_database(source: Path, target: Path, mode: int) -> None:
    """Copy a database byte for byte, with its journals, however damaged it is."""
    with _explain_write_errors(target):
        for file in (source, *journals_of(source)):
            with _scratch_in(target.parent, mode) as scratch:
                shutil.copyfile(file, scratch)
                _flush(scratch)
                scratch.replace(target.with_name(target.name + file.name.removeprefix(source.name)))


def unused_name(path: Path) -> Path:
    """Return `path` if it is free, or else the first free name with -2, -3 and so on before the suffix."""
    names = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(name for name in names if not os.path.lexists(name) and not journals_of(name))


def write_atomically(path: Path, content: bytes) -> None:
    """Write a file so that it appears complete or not at all."""
    with atomic_file(path) as scratch:
        scratch.write_bytes(content)


def check_folder(folder: Path, names: Iterable[str] = (), *, for_databases: bool = False) -> None:
    """Check that `folder` is writable and that `names` may be written in it, without leaving anything behind."""
    with _explain_write_errors(folder), _create_folders(folder, keep=False), _scratch_in(folder):
        for name in names:
            _check_target(folder / name, for_databases)


def _flush(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def _check_target(path: Path, may_replace_database: bool = False) -> None:
    if path.is_dir():
        raise FileError(f"{path} is a folder; give the name of a file to write.")
    if path.exists() and not path.is_file():
        raise FileError(f"{path} is not an ordinary file; give the name of a file to write.")
    for ending in _JOURNAL_ENDINGS:
        if path.name.lower().endswith(ending):
            owner = path.parent / path.name[: -len(ending)]
            if owner.suffix.lower() == ".db" or is_database(owner):
                raise FileError(f"{path} is the name that {owner.name} needs for its journal; choose another name.")
    if not may_replace_database and is_database(path):
        raise FileError(f"{path} is a database and will not be written over; choose another name.")


@contextmanager
def _explain_write_errors(path: Path) -> Iterator[None]:
    """Turn an OSError from writing to `path` into a message for the user."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        if error.errno in _DISK_FULL_ERRORS:
            raise MachineError(f"There is no room on the disk for {path}; free some space and try again.") from error
        reason = "a file is in the way" if error.errno in (errno.EEXIST, errno.ENOTDIR) else error.strerror or "failed"
        raise FileError(f"Cannot write {path} ({reason.lower()}); choose another place.") from error


@contextmanager
def _create_folders(folder: Path, keep: bool) -> Iterator[None]:
    """Create `folder` and its parents. Remove the new ones afterward, unless `keep` is set and the block succeeds."""
    missing = [one for one in (folder, *folder.parents) if not one.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
        missing = [] if keep else missing
    finally:
        for one in missing:
            with suppress(OSError):
                one.rmdir()


@contextmanager
def _scratch_in(folder: Path, mode: int | None = None) -> Iterator[Path]:
    _sweep_scratch(folder)
    descriptor, name = tempfile.mkstemp(".part", f".hmb-{os.getpid()}-", folder)
    scratch = Path(name)
    try:
        os.close(descriptor)
        with suppress(OSError):  # a memory stick or a network drive may have no permissions to set
            scratch.chmod(0o666 & ~_UMASK if mode is None else mode)
        yield scratch
    finally:
        for path in (*journals_of(scratch), scratch):
            path.unlink(missing_ok=True)


def _sweep_scratch(folder: Path) -> None:
    """Delete the scratch files and folders that killed runs left behind."""
    for path in folder.glob(".hmb-*.part*"):
        with suppress(OSError):
            if (name := _SCRATCH_NAME.fullmatch(path.name)) and _is_abandoned(path, int(name["pid"])):
                if path.is_dir():
                    shutil.rmtree(path)
                else:
                    path.unlink()


def _is_abandoned(scratch: Path, pid: int) -> bool:
    if pid == os.getpid():
        return False
    import psutil  # slow to load, and seldom needed

    is_old = time.time() - scratch.stat().st_mtime > _DAY_SECONDS  # another process may have the same id by now
    return is_old or not psutil.pid_exists(pid)


def is_database(path: Path) -> bool:
    """Check whether `path` is a file that starts with SQLite's header."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(SQLITE_HEADER)) == SQLITE_HEADER
