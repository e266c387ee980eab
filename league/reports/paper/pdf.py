"""HTML to PDF. This is the only module that knows WeasyPrint, and it loads it on first use."""

import io
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, NamedTuple

from league.errors import MachineError
from league.reports.graphics.metrics import FONTS

_MISSING_GLYPH = re.compile(r"\.notdef glyph .*\(U\+([0-9A-F]+)\)", re.DOTALL)


class Pdf(NamedTuple):
    content: bytes
    pages: int
    missing: set[str]  # characters that no font on this machine has


def require_pdf() -> None:
    """Refuse, naming the fix, if this machine cannot make a PDF."""
    try:
        # Without Pango, the import prints a banner before it fails.
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            import weasyprint  # noqa: F401
    except OSError as error:
        raise MachineError(
            "Making a PDF needs the Pango library, which is missing: install it (Debian or Ubuntu: "
            "`sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0`; macOS: `brew install pango`), "
            "or print with `--out FILE.html` and open that in a browser."
        ) from error


def pdf_of(html: str) -> Pdf:
    require_pdf()
    from weasyprint import HTML

    with _missing_glyphs() as missing:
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
