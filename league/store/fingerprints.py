"""Calculate the fingerprints that distinguish this version of the program from any other.

Summaries and digests are stored with the fingerprint of the program that calculated them, and any other program
calculates them again. So they follow every change to the code, and nobody has to raise a version number.
Reading the files takes 12 ms, once in a process.
"""

import os
from functools import cache
from pathlib import Path
from zlib import crc32

import engine
import league
from league.resources import SEEDS


@cache
def of_code() -> int:
    return _of_files((".py", ".pyc"), *engine.__path__, *league.__path__)  # the web edition has only bytecode


@cache
def of_seeds() -> int:
    return _of_files((".csv", ".toml"), SEEDS)


def _of_files(endings: tuple[str, ...], *roots: str | Path) -> int:
    """Return a checksum of the files' contents, which is the same for every installation of one version."""
    total = 0
    for root in roots:
        for folder, subfolders, names in os.walk(root):
            subfolders[:] = set(subfolders) - {"__pycache__"}
            for name in names:
                if name.endswith(endings) and not name.startswith("."):
                    with open(os.path.join(folder, name), "rb", buffering=0) as file:
                        total += crc32(file.read())
    return total
