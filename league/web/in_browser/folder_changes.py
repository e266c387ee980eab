"""Find what has changed in the folder of leagues, so that the browser can store just that.

The web edition's files are in memory. The browser stores them in pieces, so a roll costs a few pieces, however large
the database is.
"""

from pathlib import Path
from typing import NamedTuple, TypedDict

PIECE_BYTES = 32 * 1024
_HEADER_BYTES = 100  # SQLite's header, which counts the commits


class FileChange(TypedDict):
    name: str  # the path within the folder
    count: int  # how many pieces the file has now; 0 if it is gone
    pieces: list[tuple[int, bytes]]  # those that changed, by number


class _Signature(NamedTuple):
    size: int
    modified: int
    header: bytes  # a browser's clock may be too coarse to tell two commits apart


class FolderChanges:
    """Compares a folder with its state at the last call. It starts from the folder as it is now."""

    def __init__(self, database: Path) -> None:
        self._database, self._folder = database, database.parent
        self._signatures = self._read_signatures()
        # Only the database is changed in place, so only its old pieces are worth their memory.
        self._database_pieces = _pieces_of(database)

    def take(self) -> list[FileChange]:
        """Return the changes since the last call."""
        before, self._signatures = self._signatures, self._read_signatures()
        changed = [path for path in before | self._signatures if before.get(path) != self._signatures.get(path)]
        return [self._change_of(path) for path in changed]

    def _change_of(self, path: Path) -> FileChange:
        old: list[bytes] = []
        new = _pieces_of(path)
        if path == self._database:
            old, self._database_pieces = self._database_pieces, new
        pieces = [(number, piece) for number, piece in enumerate(new) if old[number : number + 1] != [piece]]
        return FileChange(name=path.relative_to(self._folder).as_posix(), count=len(new), pieces=pieces)

    def _read_signatures(self) -> dict[Path, _Signature]:
        return {path: self._signature_of(path) for path in self._folder.rglob("*") if path.is_file()}

    def _signature_of(self, path: Path) -> _Signature:
        status, header = path.stat(), b""
        if path == self._database:
            with path.open("rb") as file:
                header = file.read(_HEADER_BYTES)
        return _Signature(size=status.st_size, modified=status.st_mtime_ns, header=header)


def _pieces_of(path: Path) -> list[bytes]:
    content = path.read_bytes() if path.is_file() else b""
    return [content[start : start + PIECE_BYTES] for start in range(0, len(content), PIECE_BYTES)]
