"""Download Pyodide and the libraries through npm and pip, and check each file against its hash in pins.toml."""

import hashlib
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

PINS_FILE = Path(__file__).with_name("pins.toml")
PINS = tomllib.loads(PINS_FILE.read_text(encoding="utf-8"))


class BuildError(Exception):
    """Says why the edition could not be built, and what to do."""


class Library(NamedTuple):
    name: str
    version: str
    sha256: str
    is_later: bool
    platform: str = PINS["platform"]


LIBRARIES = [
    Library(name=name, is_later=group == "later", **pin)
    for group in ("at_start", "later")
    for name, pin in PINS[group].items()
]


def run(program: str, arguments: Sequence[str | Path], purpose: str) -> None:
    """Run a program, and refuse with its last lines if it fails. `purpose` completes "Could not"."""
    path = shutil.which(program)
    if path is None:
        raise BuildError(f"Could not {purpose}, because {program} is missing; install Node.js 18 or later.")
    done = subprocess.run([path, *arguments], capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise BuildError(
            "\n".join([f"Could not {purpose}. {Path(program).name} said:", *done.stderr.splitlines()[-12:]])
        )


def download_pyodide(folder: Path) -> Path:
    """Download Pyodide's npm package, and return its path."""
    version = PINS["pyodide"]["version"]
    run("npm", ["pack", f"pyodide@{version}", "--pack-destination", folder], "download Pyodide")
    return verified(folder / f"pyodide-{version}.tgz", PINS["pyodide"]["sha256"])


def download_wheels(folder: Path) -> dict[Library, Path]:
    """Download every library's wheel, and return their paths."""
    for platform in {library.platform for library in LIBRARIES}:
        wanted = [f"{one.name}=={one.version}" for one in LIBRARIES if one.platform == platform]
        target = ["--only-binary=:all:", "--python-version", PINS["python"], "--platform", platform]
        run(
            sys.executable,
            ["-m", "pip", "download", "--no-deps", *target, "-d", folder, *wanted],
            "download the libraries",
        )
    wheels = {path.name.partition("-")[0].lower().replace("_", "-"): path for path in folder.glob("*.whl")}
    return {library: verified(wheels[library.name], library.sha256) for library in LIBRARIES}


def verified(path: Path, sha256: str) -> Path:
    """Return the path if its file has this hash."""
    found = hashlib.sha256(path.read_bytes()).hexdigest()
    if found != sha256:
        raise BuildError(
            f"{path.name} is not the file that {PINS_FILE.name} names, so it was not used; "
            f"if you changed its version on purpose, set its sha256 to {found}."
        )
    return path
