"""Output files that appear whole or not at all."""

import errno
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from league.errors import FileError, MachineError

_SQLITE_HEADER = b"SQLite format 3\0"
_OUT_OF_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def whole_file(path: Path, *, may_replace_database: bool = False) -> Iterator[Path]:
    """A scratch path beside `path`, which takes its place only if the block ends well. Folders are made as needed."""
    with _writing(path):
        _check_target(path, may_replace_database)
        with _new_folders(path.parent, keep=True):
            scratch = _scratch_in(path.parent)
            try:
                yield scratch
                with scratch.open("rb+") as file:
                    os.fsync(file.fileno())
                scratch.replace(path)
            finally:
                scratch.unlink(missing_ok=True)


def write_text(path: Path, text: str, encoding: str = "utf-8") -> None:
    with whole_file(path) as scratch:
        scratch.write_bytes(text.encode(encoding))


def check_folder(folder: Path, names: Iterable[str] = ()) -> None:
    """Refuse a folder in which these files, or any, could not be written, leaving no trace either way."""
    with _writing(folder), _new_folders(folder, keep=False):
        _scratch_in(folder).unlink()
        for name in names:
            _check_target(folder / name)


def _check_target(path: Path, may_replace_database: bool = False) -> None:
    if path.is_dir():
        raise FileError(f"{path} is a folder; give the name of a file to write.")
    if path.exists() and not path.is_file():
        raise FileError(f"{path} is not an ordinary file; give the name of a file to write.")
    if not may_replace_database and _is_database(path):
        raise FileError(f"{path} is a database and will not be written over; choose another name.")


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        if error.errno in _OUT_OF_ROOM:
            raise MachineError(f"There is no room on the disk for {path}; free some and try again.") from error
        reason = "a file is in the way" if error.errno in (errno.EEXIST, errno.ENOTDIR) else error.strerror or "failed"
        raise FileError(f"Cannot write {path} ({reason.lower()}); choose another place.") from error


@contextmanager
def _new_folders(folder: Path, keep: bool) -> Iterator[None]:
    missing = [one for one in (folder, *folder.parents) if not one.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
        missing = [] if keep else missing
    finally:
        for one in missing:
            with suppress(OSError):
                one.rmdir()


def _scratch_in(folder: Path) -> Path:
    scratch = folder / f".hmb-{os.urandom(6).hex()}.part"
    scratch.touch(exist_ok=False)
    return scratch


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE_HEADER)) == _SQLITE_HEADER
