"""Typeset a long document in pieces on all cores, then bind them with page numbers, bookmarks and links."""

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
from league.reports.paper.pdf import POINTS, Area, Omissions, Pdf, linked_areas, remove_links, typesetting
from league.workers import parallel_map, usable_cores

_PIECE_WEIGHT = 2_800  # about a second's work, in under 100 MB


class Part(NamedTuple):
    """Holds HTML that starts on a new page."""

    html: str
    numbered: bool = True
    section: int = 0  # sections are bound in numerical order, and the parts of one section in the order given


# Returns the HTML of the table of contents, given the page number of each id.
Contents = Callable[[Mapping[str, int]], str]


class _Task(NamedTuple):
    """Holds a batch of parts as one HTML document, for a worker to typeset."""

    html: str
    numbered: bool = True
    section: int = 0


class _Page(NamedTuple):
    """Holds what binding needs to know about a typeset page."""

    width: float
    height: float
    anchors: dict[str, float]  # each id's distance from the top of the page
    bookmarks: list[tuple[int, str, float, bool]]  # level, title, distance from the top, and whether it is open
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
    """Print the parts as one document, with the table of contents (if any) after the first part.

    `template` must extend bound.html.
    """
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
    pieces = _typeset_all(tasks, progress)
    steps = len(pieces) + 1
    if contents:
        pieces.insert(1, _typeset_contents(pieces, lambda numbers: document([contents(numbers)])))
    pages = [page for piece in pieces for page in piece.pages]
    page_numbers = _typeset(_Task(render(pages=pages, purpose="page numbers")))
    omissions = Omissions()
    for piece in pieces:
        omissions.add(piece.pdf.omissions)
    pdf = Pdf(_bind(pieces, page_numbers.pdf.content, heading.title), len(pages), omissions)
    progress(steps, steps)
    return printed_pdf(pdf, options, names)


def _batches(parts: Iterable[Part]) -> Iterator[list[Part]]:
    """Group consecutive parts of one section into batches of up to `_PIECE_WEIGHT`. An unnumbered part stays alone."""
    batch: list[Part] = []
    weight = 0
    for part in parts:
        size = _weight(part.html)
        can_join = batch and part.section == batch[0].section and part.numbered and batch[0].numbered
        if batch and (weight + size > _PIECE_WEIGHT or not can_join):
            yield batch
            batch, weight = [], 0
        batch.append(part)
        weight += size
    yield batch


def _weight(html: str) -> int:
    """Estimate how many layout boxes the HTML makes."""
    return html.count("<") + html.count("\n")


def _typeset_all(tasks: Iterator[_Task], progress: Progress) -> list[_Piece]:
    """Typeset the tasks on every core, and return the pieces in the order of their sections."""
    tasks, copies = tee(tasks)  # the workers begin on the first task while the others are still being made
    with parallel_map(_typeset, tasks, usable_cores()) as results:
        sections = [task.section for task in copies]
        by_section: dict[int, list[_Piece]] = {section: [] for section in sorted(sections)}
        progress(0, len(sections) + 1)
        for done, (section, piece) in enumerate(zip(sections, results, strict=True), 1):
            by_section[section].append(piece)
            progress(done, len(sections) + 1)
    return [piece for pieces in by_section.values() for piece in pieces]


def _typeset(task: _Task) -> _Piece:
    piece = _lay_out(task.html, task.numbered)
    gc.collect(1)  # frees the layout's reference cycles, so a season's yearbook peaks at 131 MB instead of 152
    return piece


def _lay_out(html: str, numbered: bool) -> _Piece:
    with typesetting() as typesetter:
        pages = typesetter.pages_of(html)
        page_details = [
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
        remove_links(pages)
        return _Piece(Pdf(typesetter.write(pages), len(pages), typesetter.omissions), page_details)


def _targets(pages: Sequence[_Page]) -> dict[str, tuple[int, float]]:
    """Return the page on which each id begins, and its height above the bottom of that page.

    An element that continues onto later pages has its id there too, so only the first counts.
    """
    targets: dict[str, tuple[int, float]] = {}
    for index, page in enumerate(pages):
        for name, top in page.anchors.items():
            targets.setdefault(name, (index, page.height - top))
    return targets


def _typeset_contents(pieces: Sequence[_Piece], html: Callable[[Mapping[str, int]], str]) -> _Piece:
    """Typeset the table of contents. Its length shifts the page numbers, so typeset it again if it exceeds a page."""
    later = [page for piece in pieces[1:] for page in piece.pages]

    def of_length(length: int) -> _Piece:
        first = len(pieces[0].pages) + length + 1
        return _typeset(_Task(html({name: first + at for name, (at, _) in _targets(later).items()})))

    piece = of_length(1)
    return piece if len(piece.pages) == 1 else of_length(len(piece.pages))


def _bind(pieces: Sequence[_Piece], page_numbers: bytes, title: str) -> bytes:
    """Join the pieces into one PDF, overlay the page numbers, and add the bookmarks and links."""
    from pypdf import PdfReader, PdfWriter
    from pypdf.annotations import Link
    from pypdf.generic import Fit, IndirectObject

    writer, pages = PdfWriter(), [page for piece in pieces for page in piece.pages]
    for piece in pieces:
        writer.append(io.BytesIO(piece.pdf.content), import_outline=False)
    for page, page_number in zip(writer.pages, PdfReader(io.BytesIO(page_numbers)).pages, strict=True):
        page.merge_page(page_number)
        page.compress_content_streams()
    targets = _targets(pages)
    parents: list[tuple[int, IndirectObject]] = []
    for index, details in enumerate(pages):
        for level, label, top, is_open in details.bookmarks:
            parents = [one for one in parents if one[0] < level]
            parent, fit = parents[-1][1] if parents else None, Fit.xyz(0, details.height - top)
            bookmark = writer.add_outline_item(title=label, page_number=index, parent=parent, fit=fit, is_open=is_open)
            parents.append((level, bookmark))
        for name, (left, top, width, height) in details.links.items():
            if name in targets:
                corners = (left, details.height - top - height, left + width, details.height - top)
                link = Link(rect=corners, target_page_index=targets[name][0], fit=Fit.xyz(0, targets[name][1]))
                writer.add_annotation(index, link)
    writer.add_metadata({"/Title": title})
    writer.compress_identical_objects()
    writer.write(out := io.BytesIO())
    return out.getvalue()
