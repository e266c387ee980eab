"""Write a site into a folder that may hold other files. Only files that hmb wrote are replaced or removed."""

import json
import os
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from league.errors import FileError
from league.files import atomic_file, check_folder, scratch_folder, write_atomically
from league.progress import Progress, silent
from league.reports.site.in_parallel import make_files

MANIFEST = ".hmb-site.json"

# Maps the name of each file that hmb wrote to its digest. A file has two digests only while it is being replaced.
Manifest = dict[str, list[str]]

# Anyone can edit the manifest, so a name in it is ignored unless it has one of these shapes.
_OUR_NAME = re.compile(
    r"[a-z]+\.(css|svg|js)|(season-[0-9]+/)?names\.js|"
    r"(season-[0-9]+/)?([a-z]+|[a-z]+/[a-z0-9_-]+)\.html|fonts/[A-Za-z0-9-]+\.(woff2|md)"
)


def publish(
    folder: Path, files: Mapping[str, Callable[[], bytes]], competition: str, progress: Progress = silent
) -> str | None:
    """Write or refresh a competition's site. If it replaces another competition's site, return that one's name.

    Every file is written to a scratch folder first, so a failure there leaves the old site as it was.
    """
    check_folder(folder)
    with atomic_file(folder / MANIFEST) as final_manifest:
        old, owner = _read_manifest(folder)
        _check_can_write(folder, files, old)
        with scratch_folder(folder) as scratch:
            staged = {name: Path(scratch, str(place)) for place, name in enumerate(files)}
            new: Manifest = {name: [] for name in files}
            with make_files(files) as contents:
                for done, (name, content) in enumerate(contents):
                    progress(done, len(files))
                    staged[name].write_bytes(content)
                    new[name] = [sha256(content).hexdigest()]
            # If the moves are interrupted, the next run must recognize both the old files and the new ones as ours.
            both = {name: old.get(name, []) + new.get(name, []) for name in old | new}
            write_atomically(folder / MANIFEST, _manifest_text(both, owner or competition).encode())
            for parent in {(folder / name).parent for name in new}:
                parent.mkdir(parents=True, exist_ok=True)
            for name in files:
                staged[name].replace(folder / name)
        _remove(folder, [name for name in old.keys() - new.keys() if _is_ours(folder, name, old)])
        final_manifest.write_text(_manifest_text(new, competition), encoding="utf-8")
    progress(len(files), len(files))
    return None if owner == competition else owner


def _manifest_text(manifest: Manifest, competition: str) -> str:
    return json.dumps({"hmb-site": 1, "competition": competition, "files": manifest})


def _read_manifest(folder: Path) -> tuple[Manifest, str | None]:
    """Return the folder's manifest and the name of the competition whose site it holds."""
    path = folder / MANIFEST
    if not os.path.lexists(path):
        return {}, None
    with suppress(ValueError, RecursionError, FileNotFoundError):
        match json.loads(path.read_bytes()):
            case {"hmb-site": 1, "files": dict(files), **rest} if not path.is_symlink():
                ours = {name: one for name, one in files.items() if _OUR_NAME.fullmatch(name) and isinstance(one, list)}
                owner = rest.get("competition")
                return ours, owner if isinstance(owner, str) else None
    raise FileError(f"{path} is damaged, so hmb cannot tell which files are its own; give --out a new folder.")


def _parents(folder: Path, name: str) -> list[Path]:
    """Return the folders between the site's folder and one of its files."""
    return [folder / parent for parent in Path(name).parents[:-1]]


def _is_ours(folder: Path, name: str, manifest: Manifest) -> bool:
    """Check that hmb wrote a file, and that it has not been changed since."""
    path = folder / name
    if path.is_symlink() or not path.is_file() or any(parent.is_symlink() for parent in _parents(folder, name)):
        return False
    return name in manifest and sha256(path.read_bytes()).hexdigest() in manifest[name]


def _check_can_write(folder: Path, names: Iterable[str], manifest: Manifest) -> None:
    """Refuse if writing these files would overwrite something that is not ours, or follow a symbolic link."""
    for name in names:
        path = folder / name
        for parent in _parents(folder, name):
            if parent.is_symlink() or (parent.exists() and not parent.is_dir()):
                raise FileError(
                    f"{parent} is in the way of one of the site's folders; move it or choose another folder."
                )
        if os.path.lexists(path) and not _is_ours(folder, name, manifest):
            why = "has been changed since hmb wrote it" if name in manifest else "was not written by hmb"
            raise FileError(f"{path} {why} and will not be written over; move it or choose another folder.")


def _remove(folder: Path, names: list[str]) -> None:
    for name in names:
        (folder / name).unlink()
    for parent in sorted({parent for name in names for parent in _parents(folder, name)}, reverse=True):
        with suppress(OSError):  # it still holds something
            parent.rmdir()
