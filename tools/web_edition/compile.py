"""Compile Python and the templates ahead of time, which more than halves the start in a browser.

This runs inside Pyodide, because bytecode fits only the Python that made it.
"""

import py_compile
import sys
from pathlib import Path

HOME = Path("/hmb")


def compile_libraries() -> None:
    """Compile the libraries. Those that the first page needs lose their docstrings, which saves 1.7 MB."""
    _replace_sources(HOME / "at_start", optimize=2)
    _replace_sources(HOME / "later")


def compile_program() -> None:
    """Compile hmb, except the migrations, which Alembic reads as source."""
    for package in ("engine", "league"):
        _replace_sources(HOME / package)
    sys.path += [str(HOME), str(HOME / "libraries.zip")]
    from league.reports.site.rendering import environment

    jinja = environment(None)
    for name in jinja.list_templates(filter_func=lambda name: name.startswith(("site/", "web/"))):
        if name.endswith(".html"):
            jinja.get_template(name)  # the bytecode cache stores it


def _replace_sources(folder: Path, optimize: int = 0) -> None:
    for source in folder.rglob("*.py"):
        py_compile.compile(
            str(source),
            f"{source}c",
            source.relative_to(HOME).as_posix(),
            doraise=True,
            optimize=optimize,
            invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
        )
        source.unlink()
