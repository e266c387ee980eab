"""Long documents at speed: set each distinct piece once, then stamp it wherever it occurs.

Laying out text is nearly all of WeasyPrint's time, and hundreds of scoresheets hold only a few hundred different
things: a ruled form, the teams' names, the dates, ten digits. WeasyPrint sets each of these "sorts" on a page of its
own, which becomes a PDF form object, and the real pages are no more than lists of which sort goes where.
"""

import io
import re
import zlib
from collections.abc import Iterable, Iterator

from league.reports.graphics.drawing import Drawing, Text
from league.reports.graphics.metrics import ems
from league.reports.paper.html import html_of
from league.reports.paper.pdf import Pdf, pdf_of
from league.reports.paper.sizes import PaperSize

# A sort's page has room on both sides of its origin for anything that fits a portrait sheet.
_CASE = PaperSize(1400, 900)
_ORIGIN_X, _ORIGIN_Y = 700, 40
_FIGURES = re.compile(r"[0-9+]+")  # never kerned or joined, so they can be stamped one at a time

_Sort = Text | Drawing


def stamped(pages: Iterable[Drawing], sheet: PaperSize, title: str) -> Pdf:
    """The PDF of whole-sheet drawings. Those parts that have lines should be shared, as each object is a sort."""
    numbers: dict[_Sort, int] = {}
    contents = []
    for page in pages:
        stamps = []
        for x, y, sort in _sorts_in(page, 0, 0):
            right, up = x - _ORIGIN_X, sheet.height - y - (_CASE.height - _ORIGIN_Y)
            stamps.append(f"q 1 0 0 1 {right:.2f} {up:.2f} cm /S{numbers.setdefault(sort, len(numbers))} Do Q")
        contents.append(zlib.compress("\n".join(stamps).encode()))
    context = {"title": title, "sheet": _CASE, "pages": map(_alone, numbers)}
    case = pdf_of(html_of("drawing_pages.html", context, self_contained=False))
    return Pdf(_bound(case.content, contents, sheet, title), len(contents), case.missing)


def _sorts_in(drawing: Drawing, left: float, top: float) -> Iterator[tuple[float, float, _Sort]]:
    if drawing.boxes or drawing.strokes:
        yield left, top, drawing
        return
    for x, y, inset in drawing.insets:
        yield from _sorts_in(inset, left + x, top + y)
    for x, y, text, size, bold, align, color in drawing.texts:
        if not _FIGURES.fullmatch(text):
            yield left + x, top + y, Text(_ORIGIN_X, _ORIGIN_Y, text, size, bold, align, color)
            continue
        x -= ems(text, bold) * size * {"left": 0, "center": 0.5, "right": 1}[align]
        for figure in text:
            yield left + x, top + y, Text(_ORIGIN_X, _ORIGIN_Y, figure, size, bold, "left", color)
            x += ems(figure, bold) * size


def _alone(sort: _Sort) -> Drawing:
    if isinstance(sort, Text):
        return Drawing(*_CASE, texts=[sort])
    return Drawing(*_CASE, insets=[(_ORIGIN_X, _ORIGIN_Y, sort)])


def _bound(case: bytes, contents: list[bytes], sheet: PaperSize, title: str) -> bytes:
    from pypdf import PdfReader, PdfWriter
    from pypdf.generic import DictionaryObject, IndirectObject, NameObject, PdfObject, RectangleObject, StreamObject

    writer = PdfWriter()

    def dictionary(**entries: PdfObject) -> DictionaryObject:
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    def stream(compressed: bytes, **entries: PdfObject) -> IndirectObject:
        one = StreamObject()
        one.set_data(compressed)
        one.update(dictionary(Filter=NameObject("/FlateDecode"), **entries))
        return writer._add_object(one)

    sorts = {}
    for number, page in enumerate(PdfReader(io.BytesIO(case)).pages):
        drawn = page.get_contents()
        sorts[f"S{number}"] = stream(
            zlib.compress(b"" if drawn is None else drawn.get_data()),
            Type=NameObject("/XObject"),
            Subtype=NameObject("/Form"),
            BBox=RectangleObject((0, 0, *_CASE)),
            Resources=page.raw_get("/Resources").clone(writer),
        )
    resources = writer._add_object(dictionary(XObject=dictionary(**sorts)))
    for content in contents:
        writer.add_blank_page(*sheet).update(dictionary(Resources=resources, Contents=stream(content)))
    writer.add_metadata({"/Title": title})
    writer.pdf_header = "%PDF-1.7"
    writer.write(out := io.BytesIO())
    return out.getvalue()
