"""Turn printed pages into one PNG picture, for forums that accept nothing else."""

import io
import threading
from contextlib import closing

from engine.errors import Field
from league import limits
from league.errors import LimitError, OptionError
from league.reports.paper.pdf import Pdf
from league.text import count_of

_PIXELS_PER_POINT = 2  # 144 per inch
_GAP, _GAP_COLOR = 8, "#888"
_lock = threading.Lock()  # PDFium allows one thread at a time


def check_pages(pages: int, page: int | None) -> None:
    """Refuse a page number that is past the end, or too many pages for one picture."""
    if page is None and pages > limits.PICTURE_PAGES:
        raise LimitError(
            f"One picture holds at most {limits.PICTURE_PAGES} pages, and this report has {pages:,}; pick one with ",
            Field("page"),
            ", or print a PDF.",
        )
    if page is not None and page > pages:
        raise OptionError(f"This report has {count_of(pages, 'page')}, so ", Field("page"), f" cannot be {page}.")


def png_of(pdf: Pdf, page: int | None) -> bytes:
    """Return a picture of one page or, if `page` is None, of all the pages one below another."""
    import pypdfium2
    from PIL import Image

    check_pages(pdf.pages, page)
    with _lock, closing(pypdfium2.PdfDocument(pdf.content)) as document:
        pictures = []
        for index in [page - 1] if page else range(pdf.pages):
            with closing(document[index].render(scale=_PIXELS_PER_POINT)) as bitmap:
                pictures.append(bitmap.to_pil().copy())
    width, top = max(one.width for one in pictures), 0
    whole = Image.new("RGB", (width, sum(one.height + _GAP for one in pictures) - _GAP), _GAP_COLOR)
    for one in pictures:
        whole.paste(one, ((width - one.width) // 2, top))
        top += one.height + _GAP
    whole.save(out := io.BytesIO(), "PNG", dpi=(72 * _PIXELS_PER_POINT,) * 2)
    return out.getvalue()
