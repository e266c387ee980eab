"""Long documents, set in pieces on all cores and then bound, with their page numbers, bookmarks and links."""

import gc
import io
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import tee
from typing import NamedTuple

from markupsafe import Markup

from league.progress import Progress, silent
from league.reports.paper.masthead import Heading
from league.reports.paper.output import Printed, PrintOptions, printed_html, printed_pdf
from league.reports.paper.pdf import POINTS, Area, Pdf, Troubles, forget_links, linked_areas, typesetting
from league.workers import parallel_map, usable_cores

_PIECE_WEIGHT = 2_800  # about a second's work, in under 100 MB


class Part(NamedTuple):
    """HTML that begins a page."""

    html: str
    numbered: bool = True
    section: int = 0  # parts are bound in the order of these, and within one in the order given


# Makes the table of contents from the page number of each id.
Contents = Callable[[Mapping[str, int]], str]


class _Task(NamedTuple):
    html: str
    numbered: bool = True
    section: int = 0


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
        first, *rest = (part.html for part in sorted(parts, key=lambda part: part.section))
        return printed_html(document([first, *([contents({})] if contents else []), *rest], "whole"))
    tasks = (
        _Task(html=document(part.html for part in batch), numbered=batch[0].numbered, section=batch[0].section)
        for batch in _batches(parts)
    )
    pieces = _set_all(tasks, progress)
    steps = len(pieces) + 1
    if contents:
        pieces.insert(1, _contents_for(pieces, lambda numbers: document([contents(numbers)])))
    pages = [page for piece in pieces for page in piece.pages]
    folios = _set(_Task(render(pages=pages, purpose="page numbers")))
    troubles = Troubles()
    for piece in pieces:
        troubles.add(piece.pdf.troubles)
    pdf = Pdf(_bound(pieces, folios.pdf.content, heading.title), len(pages), troubles)
    progress(steps, steps)
    return printed_pdf(pdf, options, names)


def _batches(parts: Iterable[Part]) -> Iterator[list[Part]]:
    batch: list[Part] = []
    weight = 0
    for part in parts:
        size = _weight(part.html)
        follows = batch and part.section == batch[0].section and part.numbered and batch[0].numbered
        if batch and (weight + size > _PIECE_WEIGHT or not follows):
            yield batch
            batch, weight = [], 0
        batch.append(part)
        weight += size
    yield batch


def _weight(html: str) -> int:
    """Roughly how many boxes it makes."""
    return html.count("<") + html.count("\n")


def _set_all(tasks: Iterator[_Task], progress: Progress) -> list[_Piece]:
    """Typeset the tasks on every core, and return the pieces in the order of their sections."""
    tasks, copies = tee(tasks)  # the workers begin on the first task while the others are still being made
    with parallel_map(_set, tasks, usable_cores()) as results:
        sections = [task.section for task in copies]
        by_section: dict[int, list[_Piece]] = {section: [] for section in sorted(sections)}
        progress(0, len(sections) + 1)
        for done, (section, piece) in enumerate(zip(sections, results, strict=True), 1):
            by_section[section].append(piece)
            progress(done, len(sections) + 1)
    return [piece for pieces in by_section.values() for piece in pieces]


def _set(task: _Task) -> _Piece:
    piece = _laid_out(task.html, task.numbered)
    gc.collect(1)  # frees the layout, which is full of cycles: a season's yearbook peaks at 131 MB instead of 152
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


def _targets(pages: Sequence[_Page]) -> dict[str, tuple[int, float]]:
    """The page on which each id begins, and how far up it. What runs on has its id on the later pages too."""
    targets: dict[str, tuple[int, float]] = {}
    for index, page in enumerate(pages):
        for name, top in page.anchors.items():
            targets.setdefault(name, (index, page.height - top))
    return targets


def _contents_for(pieces: Sequence[_Piece], html: Callable[[Mapping[str, int]], str]) -> _Piece:
    """Its own length moves the numbers that it lists, so it is set again if that is not a page."""
    later = [page for piece in pieces[1:] for page in piece.pages]

    def of_length(length: int) -> _Piece:
        first = len(pieces[0].pages) + length + 1
        return _set(_Task(html({name: first + at for name, (at, _) in _targets(later).items()})))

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
    targets = _targets(pages)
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
