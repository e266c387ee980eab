"""Lay out HTML as pages and write them as PDF with WeasyPrint, which is loaded on first use."""

import logging
import re
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from league.reports.graphics.metrics import FONTS
from league.reports.paper.pango import require_pdf

Page = Any  # a weasyprint.Page

POINTS = 0.75  # in one of WeasyPrint's pixels
_MISSING_GLYPH = re.compile(r"\.notdef glyph .*\(U\+([0-9A-F]+)\)", re.DOTALL)
_IGNORED_STYLE = re.compile(r"Ignored `(.*)` at \d+:\d+, (.*)\.", re.DOTALL)
# WeasyPrint's log and Pango's font maps belong to the whole process, so threads take turns. This costs nothing,
# because layout is pure Python and would not run in parallel anyway.
_lock = threading.Lock()


@dataclass
class Omissions:
    """Holds what WeasyPrint had to leave out."""

    characters: set[str] = field(default_factory=set)  # no font on this machine has them
    styles: set[tuple[str, str]] = field(default_factory=set)  # each declaration, and what is wrong with it
    addresses: set[str] = field(default_factory=set)  # URLs that a page tried to fetch

    def add(self, other: "Omissions") -> None:
        self.characters |= other.characters
        self.styles |= other.styles
        self.addresses |= other.addresses


class Pdf(NamedTuple):
    content: bytes
    pages: int
    omissions: Omissions


class Area(NamedTuple):
    """Holds a rectangle in points, measured from the top left corner of its page."""

    left: float
    top: float
    width: float
    height: float


def pdf_of(*attempts: Callable[[], str]) -> Pdf:
    """Return the PDF of the first attempt whose HTML fits on one page, or else of the last attempt."""
    with typesetting() as typesetter:
        for attempt in attempts:
            if len(pages := typesetter.pages_of(attempt())) == 1:
                break
        return Pdf(typesetter.write(pages), len(pages), typesetter.omissions)


def linked_areas(page: Page) -> dict[str, Area]:
    """Return the area of each internal link on the page, keyed by the name of its target."""
    areas: dict[str, Area] = {}
    for kind, target, (left, top, right, bottom), _ in page.links:
        if kind == "internal" and target not in areas:  # a link's children are listed again, after the link
            areas[target] = Area(*(POINTS * length for length in (left, top, right - left, bottom - top)))
    return areas


def remove_links(pages: Iterable[Page]) -> None:
    """Remove the pages' links, anchors and bookmarks, so that they are left out of the PDF."""
    for page in pages:
        page.links, page.anchors, page.bookmarks = [], {}, []


class Typesetter:
    """Lays out any number of HTML documents, whose pages can then share one PDF and one copy of each font."""

    def __init__(self) -> None:
        from weasyprint.text.fonts import FontConfiguration

        self.omissions = Omissions()
        self._fonts = FontConfiguration()
        self._document: Any = None

    def pages_of(self, html: str) -> list[Page]:
        from weasyprint import HTML

        document = HTML(string=html, url_fetcher=_fetcher_class()(self.omissions)).render(font_config=self._fonts)
        self._document = self._document or document
        return list(document.pages)

    def write(self, pages: Sequence[Page], finisher: Callable[[Any, Any], None] | None = None) -> bytes:
        """Return the pages as a PDF that has the first document's title."""
        content: bytes = self._document.copy(pages).write_pdf(finisher=finisher)
        return content


@contextmanager
def typesetting() -> Iterator[Typesetter]:
    """Provide a typesetter to one thread at a time, and record what WeasyPrint leaves out."""
    require_pdf()
    with _lock:
        typesetter = Typesetter()
        logger, listener = logging.getLogger("weasyprint"), _LogListener(typesetter.omissions)
        logger.addHandler(listener)
        try:
            yield typesetter
        finally:
            logger.removeHandler(listener)


class _LogListener(logging.Handler):
    """Records what WeasyPrint leaves out, which it reports only in its log."""

    def __init__(self, omissions: Omissions) -> None:
        super().__init__()
        self.omissions = omissions

    def emit(self, record: logging.LogRecord) -> None:
        if found := _MISSING_GLYPH.search(record.getMessage()):
            self.omissions.characters.add(chr(int(found[1], 16)))
        elif found := _IGNORED_STYLE.fullmatch(record.getMessage()):
            self.omissions.styles.add((found[1], found[2]))


@cache
def _fetcher_class() -> Any:
    """Return a URL fetcher that allows only the bundled fonts and `data:` URLs, and records the other URLs."""
    from weasyprint.urls import URLFetcher, URLFetcherResponse

    fonts = {path.as_uri(): path for path in FONTS.glob("*.ttf")}

    class FontsOnly(URLFetcher):  # type: ignore[misc]
        def __init__(self, omissions: Omissions) -> None:
            super().__init__(allowed_protocols=["data"])
            self.omissions = omissions

        def fetch(self, url: str, headers: object = None) -> Any:
            if url in fonts:
                return URLFetcherResponse(url, fonts[url].read_bytes())
            if url.startswith("data:"):
                return super().fetch(url, headers)
            self.omissions.addresses.add(url)
            raise ValueError("a page may fetch nothing")

    return FontsOnly
