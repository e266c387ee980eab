"""HTML to PDF. WeasyPrint is loaded on first use."""

import logging
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from league.reports.graphics.metrics import FONTS
from league.reports.paper.pango import require_pdf

_MISSING_GLYPH = re.compile(r"\.notdef glyph .*\(U\+([0-9A-F]+)\)", re.DOTALL)
# WeasyPrint's log and Pango's font maps belong to the whole process, so threads take turns. Layout is plain Python,
# which they could not run side by side in any case.
TURN = threading.RLock()


class Pdf(NamedTuple):
    content: bytes
    pages: int
    missing: set[str]  # characters that no font on this machine has


def pdf_of(html: str) -> Pdf:
    require_pdf()
    from weasyprint import HTML

    with TURN, _missing_glyphs() as missing:
        document = HTML(string=html, url_fetcher=_font_fetcher()).render()
        return Pdf(document.write_pdf(), len(document.pages), missing)


def _font_fetcher() -> Any:
    from weasyprint.urls import URLFetcher, URLFetcherResponse

    fonts = {path.as_uri(): path for path in FONTS.glob("*.ttf")}

    class FontFetcher(URLFetcher):  # type: ignore[misc]
        def fetch(self, url: str, headers: object = None) -> Any:
            if url not in fonts:
                raise ValueError("a page may load nothing but the bundled font")
            return URLFetcherResponse(url, fonts[url].read_bytes())

    return FontFetcher()


@contextmanager
def _missing_glyphs() -> Iterator[set[str]]:
    """WeasyPrint tells of a glyph that it could not draw only in its log."""
    missing: set[str] = set()

    class Listener(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            if found := _MISSING_GLYPH.search(record.getMessage()):
                missing.add(chr(int(found[1], 16)))

    logger, listener = logging.getLogger("weasyprint"), Listener()
    logger.addHandler(listener)
    try:
        yield missing
    finally:
        logger.removeHandler(listener)
