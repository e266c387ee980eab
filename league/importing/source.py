"""Telling the kind of a user's file by its content, since names often mislead."""

from collections.abc import Iterator
from contextlib import contextmanager

from league import limits
from league.errors import FileError
from league.importing.delimited import text_grids
from league.importing.grid import Grid, too_large
from league.notices import Notice
from league.uploads import Upload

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
def open_grids(upload: Upload, notices: list[Notice]) -> Iterator[list[Grid]]:
    """The grids in which the file's table may be."""
    data = upload.content
    if len(data) > limits.FILE_BYTES:
        raise too_large(upload.name)
    for start, kind in _OTHER_KINDS.items():
        if data.startswith(start):
            raise FileError(f"{upload.name} is {kind}; save the table as CSV or as plain xlsx.")
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        from league.importing.workbook import workbook_grids

        with workbook_grids(upload.name, data) as grids:
            yield grids
    else:
        yield text_grids(upload.name, data, notices)
