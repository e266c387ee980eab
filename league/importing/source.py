"""Turn a file's bytes into grids of text. The kind of file is detected from its content, since names often mislead."""

import re
from contextlib import suppress

from league import limits
from league.errors import FileError
from league.importing.cells import quote_cell
from league.importing.delimited import text_grids
from league.importing.grid import Grid, too_large
from league.importing.web_page import page_grids
from league.notices import Notice, notice
from league.uploads import Upload

_WORKBOOKS = (b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0")
_OTHER_KINDS = {
    b"%PDF-": "a PDF",
    b"{\\rtf": "a rich text document",
    b"\x1f\x8b": "a compressed file",
    b"SQLite format 3": "a database",
}
# The encodings that spreadsheets and editors use. Each rare one that is added makes more short Western files misread.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "iso8859-1", "mac_roman"),
    *("cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp932", "cp949", "gb18030", "big5"),
)
_CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]")  # found in UTF-16 and in binary files
_ACCENTED = re.compile(r"[^\0-\xa0]")
_ACCENTED_WORD = re.compile(rf"\w*{_ACCENTED.pattern}\w*")


def grids_of(upload: Upload, notices: list[Notice]) -> list[Grid]:
    """Return the grids that may hold the file's table. Add a notice if the encoding had to be guessed."""
    name, data = upload
    if len(data) > limits.FILE_BYTES:
        raise too_large(name, limits.FILE_BYTES)
    for start, kind in _OTHER_KINDS.items():
        if data.startswith(start):
            raise FileError(f"{name} is {kind}; save the table as CSV or xlsx.")
    if data.startswith(_WORKBOOKS):
        from league.importing.workbook import workbook_grids  # the web edition fetches its library only when needed

        return workbook_grids(name, data)
    text = _decode(name, data, notices)
    if re.match(r"\s*<(?:[!?]|html|head|body|meta|style|div|table)", text, re.I):
        return page_grids(name, text)
    return text_grids(name, text)


def _decode(name: str, data: bytes, notices: list[Notice]) -> str:
    """Return the file's text, with a notice if its encoding had to be guessed."""
    # Most files are plain UTF-8. chardet would need 90 ms to say so, which is an eighth of a whole import.
    if not _CONTROL_BYTE.search(data):
        with suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    import chardet

    # By default it examines only the first 200 KB, and the first accent may come later.
    guess = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, prefer_superset=True)
    if not (encoding := guess["encoding"]):
        raise FileError(f"{name} is not a workbook, and is not a text file either; save the table as CSV or xlsx.")
    text = data.decode(encoding, "replace")
    if not encoding.lower().startswith("utf") and (letter := _ACCENTED.search(text)):
        word = _ACCENTED_WORD.findall(text, max(0, letter.start() - 20), letter.end() + 20)[0]
        explanation = f"{name} was read as {encoding} text, which gives {quote_cell(word)}"
        notices.append(notice("guess", f'{explanation}; if that looks wrong, save it as "CSV UTF-8".'))
    return text
