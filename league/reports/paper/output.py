"""Define the options and the result that all printed reports share, and print a template with its warnings."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from engine.errors import Field
from league.competition.situation import Situation
from league.errors import OptionError
from league.reports.paper.masthead import Heading
from league.reports.paper.pango import require_pdf
from league.reports.paper.pdf import Omissions, Pdf, pdf_of
from league.reports.paper.png import png_of
from league.reports.paper.sizes import PaperSize, paper_size
from league.reports.paper.templates import Templates
from league.reports.templating import check_templates
from league.resources import TEMPLATES

KINDS = ("pdf", "html", "png")


@dataclass(frozen=True, kw_only=True)
class PrintOptions:
    paper: str = "letter"
    kind: str = "pdf"
    page: int | None = None  # the page that a PNG shows, counted from 1
    templates: Path | None = None  # a folder whose files override the built-in templates

    def __post_init__(self) -> None:
        paper_size(self.paper)
        if self.kind not in KINDS:
            raise OptionError(f"Pages cannot be printed as '{self.kind}'; choose {', '.join(KINDS)}.", field="kind")
        if self.page is not None and self.kind != "png":
            raise OptionError(Field("page"), " picks the page of a PNG; leave it out, or print a PNG.")
        if self.page is not None and self.page < 1:
            raise OptionError(Field("page"), f" counts from 1, so there is no page {self.page}.")

    @property
    def size(self) -> PaperSize:
        return paper_size(self.paper)

    def load_templates(self) -> Templates:
        check_can_print(self)
        return Templates(self.templates, for_browser=self.kind == "html")


class Printed(NamedTuple):
    content: bytes
    pages: int | None  # None for HTML, which the browser divides into pages
    warnings: list[str]


def check_can_print(options: PrintOptions) -> None:
    """Refuse early if printing would fail, because the folder of templates is wrong or Pango is missing."""
    check_templates(options.templates)
    if options.kind != "html":
        require_pdf()


def check_user_templates(options: PrintOptions) -> None:
    """Compile each of the user's paper templates, and refuse a broken one before a command saves anything."""
    if options.templates:
        environment = options.load_templates().environment
        for file in sorted((folder := options.templates / "paper").rglob("*")):
            if file.suffix in (".html", ".css") and (TEMPLATES / "paper" / file.relative_to(folder)).is_file():
                environment.get_template(file.relative_to(folder).as_posix())


def names_in(situation: Situation) -> list[str]:
    """Return the competition's title and its teams' names, for warnings about characters that cannot be drawn."""
    return [situation.competition.shown_title, *(entrant.name for entrant in situation.competition.entrants)]


def print_template(
    template: str,
    heading: Heading,
    paper: PaperSize,
    options: PrintOptions,
    names: Iterable[str] = (),
    attempts: Sequence[dict[str, Any]] = ({},),
    **context: Any,
) -> Printed:
    """Print a template that extends base.html.

    Each of `attempts` holds extra context. The first that fits on one page is used, or else the last.
    """
    render = partial(options.load_templates().render, template, heading=heading, paper=paper, **context)
    if options.kind == "html":
        return printed_html(_with_other_layouts([render(**attempt) for attempt in attempts], paper))
    return printed_pdf(pdf_of(*(partial(render, **attempt) for attempt in attempts)), options, names)


def _with_other_layouts(pages: Sequence[str], paper: PaperSize) -> str:
    """Return the first page, with the others' bodies as unseen templates. sharing.js picks one before it prints."""
    bodies = [page.partition("<body>")[2].rpartition("</body>")[0] for page in pages[1:]]
    layouts = "".join(f'<template data-room="{paper.inner_height:.0f}">{body}</template>' for body in bodies)
    return pages[0].replace("</head>", f"{layouts}</head>", 1)


def printed_html(html: str) -> Printed:
    return Printed(html.encode(), None, [])


def printed_pdf(pdf: Pdf, options: PrintOptions, names: Iterable[str]) -> Printed:
    """Return the PDF, or a PNG of it, with a warning for each of `names` that could not be drawn."""
    warnings = warnings_of(pdf.omissions, names, options.templates)
    if options.kind == "png":
        return Printed(png_of(pdf, options.page), 1 if options.page else pdf.pages, warnings)
    return Printed(pdf.content, pdf.pages, warnings)


def warnings_of(omissions: Omissions, names: Iterable[str], templates: Path | None) -> list[str]:
    fetch_warnings = (
        f"A page cannot load other files, so {address} is left out; "
        "put the file in your templates folder, and refer to it with `embedded`."
        for address in sorted(omissions.addresses)
    )
    styles = _style_warnings(omissions.styles, templates) if templates else ()
    return [*_character_warnings(omissions.characters, names), *styles, *fetch_warnings]


def _character_warnings(missing: set[str], names: Iterable[str]) -> list[str]:
    affected = [name for name in dict.fromkeys(names) if missing.intersection(name)]
    if elsewhere := missing.difference(*affected):
        affected.append(" ".join(sorted(elsewhere)))
    return [
        f"No font on this machine can draw all of '{text}', so it is printed with boxes; "
        "install a font that has its letters, such as Noto, or change the name."
        for text in affected
    ]


def _style_warnings(ignored: set[tuple[str, str]], templates: Path) -> Iterator[str]:
    """Yield a warning for each ignored CSS declaration, with its place in the user's files.

    WeasyPrint's own line numbers refer to the assembled page, so each declaration is searched for instead.
    """
    files = [file for folder in ("paper", "shared") for file in sorted((templates / folder).rglob("*"))]
    lines = [
        (f"{file}, line {number}: ", re.sub(r"\s", "", line))
        for file in files
        if file.suffix in (".css", ".html") and file.is_file()
        for number, line in enumerate(file.read_text(encoding="utf-8", errors="replace").splitlines(), 1)
    ]
    for declaration, reason in sorted(ignored):
        place = next((place for place, line in lines if re.sub(r"\s", "", declaration) in line), "")
        yield f"{place}`{declaration.strip()}` was left out ({reason}); fix it or remove it."
