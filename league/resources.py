"""Locate the folders that ship with the product, in a checkout or in an installed wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# An editable install copies the folders too, but not beside this file, so a checkout always reads its own.
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

MIGRATIONS = _ROOT / "migrations"
SEEDS = _ROOT / "seeds"
TEMPLATES = _ROOT / "templates"
