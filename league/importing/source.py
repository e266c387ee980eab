"""Opening a user's file and telling its kind by its content, since names often mislead."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from league import limits
from league.errors import FileError
from league.importing.delimited import text_sheets
from league.importing.sheet import Sheet, too_large

_OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"%PDF-": "a PDF",
    b"{\\rtf": "a rich text document",
    b"\x1f\x8b": "a compressed file",
    b"SQLite format 3": "a database",
    b"<?xml": "an XML file",
    b"<!DOCTYPE": "a web page",
    b"<html": "a web page",
    b"<table": "a web page",
}


@contextmanager
def open_sheets(path: Path) -> Iterator[list[Sheet]]:
    """The grids in which the file's table may be."""
    data = read_bytes(path, limits.FILE_BYTES)
    if data is None:
        raise too_large(path.name)
    for start, kind in _OTHER_KINDS.items():
        if data.startswith(start):
            raise FileError(f"{path.name} is {kind}; save the table as CSV or as plain xlsx.")
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        from league.importing.workbook import workbook_sheets

        with workbook_sheets(path.name, data) as sheets:
            yield sheets
    else:
        yield text_sheets(path.name, data)


def read_bytes(path: Path, most: int) -> bytes | None:
    """A file's content, or None if it is longer than that."""
    try:
        if path.is_dir():
            raise FileError(f"{path} is a folder; name a file in it.")
        with path.open("rb") as file:
            data = file.read(most + 1)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise FileError(f"There is no file {path}; check its name and folder.") from None
    except OSError as error:
        raise FileError(
            f"{path} cannot be read ({error.strerror}); close any program that has it open, and check its permissions."
        ) from None
    return data if len(data) <= most else None
