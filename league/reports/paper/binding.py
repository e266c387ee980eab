"""Long documents, set in pieces on all cores and then bound, with their page numbers, bookmarks and links."""

import gc
import io
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from markupsafe import Markup

from league.progress import Progress, silent
from league.reports.paper.frame import Heading
from league.reports.paper.output import Printed, PrintOptions, printed_html, printed_pdf
from league.reports.paper.pdf import POINTS, Area, Pdf, Troubles, forget_links, linked_areas, typesetting
from league.workers import shared_out, usable_cores

_PIECE_TAGS = 2_500  # about a second's work, and 60 MB


class Part(NamedTuple):
    """HTML that begins a page."""

    html: str
    numbered: bool = True


# Makes the table of contents from the page number of each id.
Contents = Callable[[Mapping[str, int]], str]


class _Page(NamedTuple):
    width: float
    height: float
    anchors: dict[str, float]  # how far down each id is
    bookmarks: list[tuple[int, str, float, bool]]  # level, title, how far down, and whether it is open
    links: dict[str, Area]
    numbered: bool


class _Piece(NamedTuple):
    pdf: Pdf
    pages: list[_Page]


def print_bound(
    template: str,
    parts: Iterable[Part],
    heading: Heading,
    options: PrintOptions,
    names: Iterable[str] = (),
    progress: Progress = silent,
    contents: Contents | None = None,
) -> Printed:
    """`template` extends bound.html. The contents, if any, follow the first part."""
    render = partial(options.load_templates().render, template, heading=heading, paper=options.size)

    def document(html: Iterable[str], purpose: str = "piece") -> str:
        return render(parts=[Markup(one) for one in html], purpose=purpose)

    if options.kind == "html":
        first, *rest = (part.html for part in parts)
        return printed_html(document([first, *([contents({})] if contents else []), *rest], "whole"))
    tasks = [
        (place, document(part.html for part in batch), batch[0].numbered) for place, batch in enumerate(_batches(parts))
    ]
    pieces, steps = _set_all(tasks, progress), len(tasks) + 1
    if contents:
        pieces.insert(1, _contents_for(pieces, lambda numbers: document([contents(numbers)])))
    pages = [page for piece in pieces for page in piece.pages]
    folios = _set((0, render(pages=pages, purpose="page numbers"), True))
    troubles = Troubles()
    for piece in pieces:
        troubles.add(piece.pdf.troubles)
    pdf = Pdf(_bound(pieces, folios.pdf.content, heading.title), len(pages), troubles)
    progress(steps, steps)
    return printed_pdf(pdf, options, names)


def _batches(parts: Iterable[Part]) -> Iterator[list[Part]]:
    batch: list[Part] = []
    tags = 0
    for part in parts:
        size = part.html.count("<")
        if batch and (tags + size > _PIECE_TAGS or not (part.numbered and batch[0].numbered)):
            yield batch
            batch, tags = [], 0
        batch.append(part)
        tags += size
    yield batch


def _set_all(tasks: list[tuple[int, str, bool]], progress: Progress) -> list[_Piece]:
    done: dict[int, _Piece] = {}
    progress(0, len(tasks) + 1)
    # The largest go first, so that no core is left with one at the end.
    with shared_out(_set, sorted(tasks, key=lambda task: -task[1].count("<")), usable_cores()) as results:
        for (place, _, _), piece in results:
            done[place] = piece
            progress(len(done), len(tasks) + 1)
    return [done[place] for place in sorted(done)]


def _set(task: tuple[int, str, bool]) -> _Piece:
    piece = _laid_out(task[1], task[2])
    gc.collect(1)  # a layout is full of cycles, and would otherwise lie about under the next
    return piece


def _laid_out(html: str, numbered: bool) -> _Piece:
    with typesetting() as typesetter:
        pages = typesetter.pages_of(html)
        facts = [
            _Page(
                width=page.width * POINTS,
                height=page.height * POINTS,
                anchors={name: place[1] * POINTS for name, place in page.anchors.items()},
                bookmarks=[
                    (level, title, y * POINTS, state == "open") for level, title, (_, y), state in page.bookmarks
                ],
                links=linked_areas(page),
                numbered=numbered,
            )
            for page in pages
        ]
        forget_links(pages)
        return _Piece(Pdf(typesetter.write(pages), len(pages), typesetter.troubles), facts)


def _contents_for(pieces: Sequence[_Piece], html: Callable[[Mapping[str, int]], str]) -> _Piece:
    """Its own length moves the numbers that it lists, so it is set again if that is not a page."""
    later = [page for piece in pieces[1:] for page in piece.pages]

    def of_length(length: int) -> _Piece:
        first = len(pieces[0].pages) + length + 1
        return _set((0, html({name: at for at, page in enumerate(later, first) for name in page.anchors}), True))

    piece = of_length(1)
    return piece if len(piece.pages) == 1 else of_length(len(piece.pages))


def _bound(pieces: Sequence[_Piece], folios: bytes, title: str) -> bytes:
    from pypdf import PdfReader, PdfWriter
    from pypdf.annotations import Link
    from pypdf.generic import Fit, IndirectObject

    writer, pages = PdfWriter(), [page for piece in pieces for page in piece.pages]
    for piece in pieces:
        writer.append(io.BytesIO(piece.pdf.content), import_outline=False)
    for page, folio in zip(writer.pages, PdfReader(io.BytesIO(folios)).pages, strict=True):
        page.merge_page(folio)
        page.compress_content_streams()
    targets = {name: (at, page.height - top) for at, page in enumerate(pages) for name, top in page.anchors.items()}
    parents: list[tuple[int, IndirectObject]] = []
    for index, facts in enumerate(pages):
        for level, label, top, is_open in facts.bookmarks:
            parents = [one for one in parents if one[0] < level]
            parent, fit = parents[-1][1] if parents else None, Fit.xyz(0, facts.height - top)
            parents.append(
                (
                    level,
                    writer.add_outline_item(title=label, page_number=index, parent=parent, fit=fit, is_open=is_open),
                )
            )
        for name, (left, top, width, height) in facts.links.items():
            if name in targets:
                corners = (left, facts.height - top - height, left + width, facts.height - top)
                link = Link(rect=corners, target_page_index=targets[name][0], fit=Fit.xyz(0, targets[name][1]))
                writer.add_annotation(index, link)
    writer.add_metadata({"/Title": title})
    writer.compress_identical_objects()
    writer.write(out := io.BytesIO())
    return out.getvalue()
