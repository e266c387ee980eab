"""HTML to pages and pages to PDF, by WeasyPrint, which is loaded on first use."""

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
# WeasyPrint's log and Pango's font maps belong to the whole process, so threads take turns. Layout is plain Python,
# which they could not run side by side in any case.
_turn = threading.Lock()


@dataclass
class Troubles:
    """What WeasyPrint had to leave out."""

    characters: set[str] = field(default_factory=set)  # that no font on this machine has
    styles: set[tuple[str, str]] = field(default_factory=set)  # each declaration, and what is wrong with it
    addresses: set[str] = field(default_factory=set)  # that a page was not let fetch

    def add(self, other: "Troubles") -> None:
        self.characters |= other.characters
        self.styles |= other.styles
        self.addresses |= other.addresses


class Pdf(NamedTuple):
    content: bytes
    pages: int
    troubles: Troubles


class Area(NamedTuple):
    """In points, from the top left corner of its page."""

    left: float
    top: float
    width: float
    height: float


def pdf_of(*attempts: Callable[[], str]) -> Pdf:
    """The first of these versions of a report that takes one page, or else the last."""
    with typesetting() as typesetter:
        for attempt in attempts:
            if len(pages := typesetter.pages_of(attempt())) == 1:
                break
        return Pdf(typesetter.write(pages), len(pages), typesetter.troubles)


def linked_areas(page: Page) -> dict[str, Area]:
    """Where the layout put each link within the document, by the name that it leads to."""
    areas: dict[str, Area] = {}
    for kind, target, (left, top, right, bottom), _ in page.links:
        if kind == "internal" and target not in areas:  # what is inside a link is listed again, after it
            areas[target] = Area(*(POINTS * length for length in (left, top, right - left, bottom - top)))
    return areas


def forget_links(pages: Iterable[Page]) -> None:
    """Once they have been read, so that they are left out of the PDF."""
    for page in pages:
        page.links, page.anchors, page.bookmarks = [], {}, []


class Typesetter:
    """Lays out any number of HTML documents, whose pages can then share one PDF and one copy of each font."""

    def __init__(self) -> None:
        from weasyprint.text.fonts import FontConfiguration

        self.troubles = Troubles()
        self._fonts = FontConfiguration()
        self._document: Any = None

    def pages_of(self, html: str) -> list[Page]:
        from weasyprint import HTML

        document = HTML(string=html, url_fetcher=_fetcher_class()(self.troubles)).render(font_config=self._fonts)
        self._document = self._document or document
        return list(document.pages)

    def write(self, pages: Sequence[Page], finisher: Callable[[Any, Any], None] | None = None) -> bytes:
        """Under the first document's title."""
        content: bytes = self._document.copy(pages).write_pdf(finisher=finisher)
        return content


@contextmanager
def typesetting() -> Iterator[Typesetter]:
    require_pdf()
    with _turn:
        typesetter = Typesetter()
        logger, listener = logging.getLogger("weasyprint"), _Listener(typesetter.troubles)
        logger.addHandler(listener)
        try:
            yield typesetter
        finally:
            logger.removeHandler(listener)


class _Listener(logging.Handler):
    """WeasyPrint tells of what it leaves out only in its log."""

    def __init__(self, troubles: Troubles) -> None:
        super().__init__()
        self.troubles = troubles

    def emit(self, record: logging.LogRecord) -> None:
        if found := _MISSING_GLYPH.search(record.getMessage()):
            self.troubles.characters.add(chr(int(found[1], 16)))
        elif found := _IGNORED_STYLE.fullmatch(record.getMessage()):
            self.troubles.styles.add((found[1], found[2]))


@cache
def _fetcher_class() -> Any:
    from weasyprint.urls import URLFetcher, URLFetcherResponse

    fonts = {path.as_uri(): path for path in FONTS.glob("*.ttf")}

    class FontsOnly(URLFetcher):  # type: ignore[misc]
        def __init__(self, troubles: Troubles) -> None:
            super().__init__(allowed_protocols=["data"])
            self.troubles = troubles

        def fetch(self, url: str, headers: object = None) -> Any:
            if url in fonts:
                return URLFetcherResponse(url, fonts[url].read_bytes())
            if url.startswith("data:"):
                return super().fetch(url, headers)
            self.troubles.addresses.add(url)
            raise ValueError("a page may fetch nothing")

    return FontsOnly
