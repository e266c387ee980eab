"""Saying what a finished page lacks: letters with no font, styles not understood, and files not fetched."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from league.reports.paper.pdf import Troubles


def warnings_of(troubles: Troubles, names: Iterable[str], templates: Path | None) -> list[str]:
    fetches = (
        f"A page fetches nothing, so {address} is left out; put it among the templates, and name it with `embedded`."
        for address in sorted(troubles.addresses)
    )
    styles = _styles(troubles.styles, templates) if templates else ()
    return [*_letters(troubles.characters, names), *styles, *fetches]


def _letters(missing: set[str], names: Iterable[str]) -> list[str]:
    spoiled = [name for name in dict.fromkeys(names) if missing.intersection(name)]
    if elsewhere := missing.difference(*spoiled):
        spoiled.append(" ".join(sorted(elsewhere)))
    return [
        f"No font on this machine can draw all of '{text}', so it is printed with boxes; "
        "install a font that has its letters, such as Noto, or change the name."
        for text in spoiled
    ]


def _styles(ignored: set[tuple[str, str]], templates: Path) -> Iterator[str]:
    """WeasyPrint counts lines in the assembled page, so each declaration is looked for in the user's files."""
    files = [file for folder in ("paper", "shared") for file in sorted((templates / folder).rglob("*"))]
    lines = [
        (f"{file}, line {number}: ", re.sub(r"\s", "", line))
        for file in files
        if file.suffix in (".css", ".html") and file.is_file()
        for number, line in enumerate(file.read_text(encoding="utf-8", errors="replace").splitlines(), 1)
    ]
    for declaration, reason in sorted(ignored):
        place = next((place for place, line in lines if re.sub(r"\s", "", declaration) in line), "")
        yield f"{place}`{declaration.strip()}` was left out ({reason}); mend it, or take it out."
