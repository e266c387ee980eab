"""Make the archives that the web edition's worker loads: Pyodide, the libraries and hmb itself, all compiled."""

import hashlib
import json
import shutil
import tarfile
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.web_edition import downloads

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PROGRAM_FOLDERS = ("engine", "league", "migrations", "seeds", "templates")
_CACHE = ROOT / "build" / "web_edition"
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip")
_NOT_NEEDED = ("tests", "testing", "*.pyi", "*.h", "*.c", "*.a", "*.pxd", "*.pyx", "*-linux-gnu.so", "f2py")
_NOT_NEEDED_OF_PYTHON = ("_pyrepl", "multiprocessing", "xmlrpc", "mailbox.py", "pdb.py", "doctest.py")
_LEFT_OUT_OF_PROGRAM = shutil.ignore_patterns("__pycache__", "cli", "*.ttf")
_PYODIDE_NOTICE = """Pyodide {version} is under the Mozilla Public License 2.0. Its source is at
github.com/pyodide/pyodide, and its standard library is compiled here. It contains Python, which is under the Python
Software Foundation License, and SQLite, which is in the public domain.
"""


def third_party_files() -> Path:
    """Return a folder with the edition's files that come from elsewhere. It is made once for each set of pins."""
    recipe = b"".join(path.read_bytes() for path in (downloads.PINS_FILE, HERE / "compile.py", Path(__file__)))
    folder = _CACHE / hashlib.sha256(recipe).hexdigest()[:16]
    if not folder.exists():
        _CACHE.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=_CACHE) as scratch:
            _make_third_party_files(Path(scratch), Path(scratch, "made"))
            Path(scratch, "made").rename(folder)
    return folder


def _make_third_party_files(scratch: Path, made: Path) -> None:
    (made / "pyodide").mkdir(parents=True)
    with tarfile.open(downloads.download_pyodide(scratch)) as package:
        for name in _PYODIDE_FILES:
            content = package.extractfile(f"package/{name}")
            assert content
            (made / "pyodide" / name).write_bytes(content.read())
    unpacked, standard_library = scratch / "unpacked", made / "pyodide" / "python_stdlib.zip"
    shutil.unpack_archive(standard_library, unpacked / "at_start" / "python")
    _remove(unpacked / "at_start" / "python", _NOT_NEEDED_OF_PYTHON)
    for library, wheel in downloads.download_wheels(scratch).items():
        shutil.unpack_archive(wheel, _folder_of(unpacked, library), "zip")
        _remove(_folder_of(unpacked, library), _NOT_NEEDED)
    _compile(made, "compile_libraries", unpacked)

    write_zip(standard_library, files_in(unpacked / "at_start" / "python"))
    at_start: dict[str, Path] = {}
    later: dict[str, str] = {}
    for library in downloads.LIBRARIES:
        files = files_in(_folder_of(unpacked, library))
        if library.is_later:
            archive = f"later/{library.name}.zip"
            write_zip(made / archive, files)
            later |= {name.partition("/")[0]: archive for name in files if name.endswith(".pyc")}
        else:
            at_start |= files
    write_zip(made / "libraries.zip", at_start)
    (made / "later.json").write_text(json.dumps(later), encoding="utf-8")
    (made / "licenses.txt").write_text(_licenses(unpacked), encoding="utf-8")


def _folder_of(unpacked: Path, library: downloads.Library) -> Path:
    return unpacked / ("later" if library.is_later else "at_start") / library.name


def _remove(folder: Path, patterns: Iterable[str]) -> None:
    for pattern in patterns:
        for path in sorted(folder.rglob(pattern), reverse=True):
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()


def _licenses(unpacked: Path) -> str:
    texts = [_PYODIDE_NOTICE.format(version=downloads.PINS["pyodide"]["version"])]
    for library in downloads.LIBRARIES:
        for name, path in files_in(_folder_of(unpacked, library)).items():
            if ".dist-info/" in name and "licen" in name.lower():
                texts.append(f"{library.name} {library.version}\n\n{path.read_text(encoding='utf-8')}")
    return f"\n{'-' * 80}\n".join(texts)


def write_program(target: Path, third_party: Path) -> None:
    """Write the archive that boot.py unpacks: hmb, the libraries for the first page, and the list of later ones."""
    with TemporaryDirectory() as name:
        folder = Path(name)
        for part in PROGRAM_FOLDERS:
            shutil.copytree(ROOT / part, folder / part, ignore=_LEFT_OUT_OF_PROGRAM)
        for part in ("libraries.zip", "later.json"):
            shutil.copy(third_party / part, folder)
        _compile(third_party, "compile_program", folder)
        write_zip(target, files_in(folder))


def _compile(third_party: Path, step: str, folder: Path) -> None:
    downloads.run("node", [HERE / "compile.mjs", third_party / "pyodide", step, folder], "compile the Python files")


def files_in(folder: Path, paths: Iterable[Path] | None = None) -> dict[str, Path]:
    """Return a folder's files, or those among `paths`, by their names within it."""
    found = folder.rglob("*") if paths is None else paths
    return {path.relative_to(folder).as_posix(): path for path in sorted(found) if path.is_file()}


def write_zip(target: Path, files: Mapping[str, Path]) -> None:
    """Write a zip file with no dates in it, so that the same files give the same bytes and no needless update."""
    target.parent.mkdir(exist_ok=True)
    with zipfile.ZipFile(target, "w") as archive:
        for name, path in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = path.stat().st_mode << 16
            archive.writestr(
                entry, path.read_bytes(), zipfile.ZIP_STORED if name.endswith(".zip") else zipfile.ZIP_DEFLATED
            )
