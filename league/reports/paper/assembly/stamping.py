"""Print many pages of a form quickly: lay out each distinct element once, then stamp it wherever it occurs.

Layout takes nearly all of WeasyPrint's time, and hundreds of scoresheets contain only one page, one card and a few
hundred words. Each of those is laid out once and becomes a reusable PDF object, called a stamp. The final pages only
list which stamp goes where.
"""

import re
import zlib
from array import array
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from math import ceil
from typing import Any, NamedTuple

from league.colors import channels
from league.progress import Progress, silent
from league.reports.paper.assembly.form_layout import (
    PAGE_NUMBER,
    Slot,
    WordKey,
    blank_card,
    blank_page,
    typeset_words,
)
from league.reports.paper.assembly.forms import Form, FormCard, Paint, Value, as_marked
from league.reports.paper.assembly.slot_text import place_words, runs_of
from league.reports.paper.output import Printed, PrintOptions, printed_html, printed_pdf
from league.reports.paper.pdf import POINTS, Area, Pdf, Typesetter, remove_links, typesetting
from league.reports.paper.png import check_pages

_END_OF_CARD = 0


class _BeginCard(NamedTuple):
    place: Area
    blank: int


class _FillSlot(NamedTuple):
    blank: int
    slot: int
    value: Value


def print_form(
    form: Form,
    cards: Iterable[FormCard | None],
    count: int,
    options: PrintOptions,
    names: Iterable[str] = (),
    progress: Progress = silent,
) -> Printed:
    """Print `count` cards. A card that is None leaves its place empty. Progress is counted in pages."""
    pages = ceil(count / form.places)
    if options.kind == "html":
        return printed_html(form.filled_html(cards, pages, progress))
    if options.kind == "png":
        check_pages(pages, options.page)
    return printed_pdf(stamp_form(form, cards, range(1, pages + 1), pages, progress), options, names)


def stamp_form(
    form: Form, cards: Iterable[FormCard | None], numbers: Sequence[int], last_number: int, progress: Progress = silent
) -> Pdf:
    """Return the cards as a PDF. Its pages have these `numbers`, in a document that ends at `last_number`."""
    with typesetting() as typesetter:
        stamper = _Stamper(form, typesetter)
        for done, page in enumerate(form.in_pages(cards)):
            progress(done, len(numbers))
            stamper.add_page(page, f"Page {numbers[done]} of {last_number}")
        pdf = Pdf(stamper.write(), len(numbers), typesetter.omissions)
    progress(len(numbers), len(numbers))
    return pdf


class _Stamper:
    """Stores each page as a list of step numbers. A step begins a card, fills a slot or ends the card."""

    def __init__(self, form: Form, typesetter: Typesetter) -> None:
        self.form, self.typesetter = form, typesetter
        page, self.places = blank_page(form, typesetter)
        self.blanks = [page]
        self.blank_of: dict[tuple[Hashable, float, float], int] = {}  # by a card's shape and size
        self.steps: dict[_BeginCard | _FillSlot | None, int] = {None: _END_OF_CARD}
        self.pages: list[array[int]] = []

    def add_page(self, cards: list[FormCard | None], page_number: str) -> None:
        steps = array("I", self._fill_steps(0, {PAGE_NUMBER: page_number}))
        for place, card in zip(self.places, cards, strict=False):
            if card:
                key = (card.shape, round(place.width, 2), round(place.height, 2))
                if (blank := self.blank_of.setdefault(key, len(self.blanks))) == len(self.blanks):
                    self.blanks.append(blank_card(self.form, self.typesetter, *key))
                steps.append(self.steps.setdefault(_BeginCard(place, blank), len(self.steps)))
                steps.extend(self._fill_steps(blank, card.values))
                steps.append(_END_OF_CARD)
        self.pages.append(steps)

    def write(self) -> bytes:
        """Typeset every distinct word, and return the finished PDF."""
        fills = {step: self.blanks[step.blank].slots[step.slot] for step in self.steps if isinstance(step, _FillSlot)}
        keys = (key for step, slot in fills.items() for key in _words_in(slot, step.value).values())
        shapes = dict.fromkeys(shape for shape, _, _ in self.blank_of)
        word_pages, words = typeset_words(self.form, self.typesetter, shapes, dict.fromkeys(keys))
        numbers = {key: number for number, key in enumerate(words)}

        def pdf_operators(step: _BeginCard | _FillSlot | None) -> str:
            if step is None:
                return "Q\n"
            if isinstance(step, _BeginCard):
                return f"q 1 0 0 1 {step.place.left:.2f} {-step.place.top:.2f} cm/B{step.blank} Do\n"
            if isinstance(step.value, Paint):
                return _paint_operators(fills[step].area, step.value)
            keys = _words_in(fills[step], step.value)
            if not keys or not all(key in words for key in keys.values()):  # the style sheet hides it
                return ""
            placed = place_words(fills[step].area, as_marked(step.value).text, {one: words[keys[one]] for one in keys})
            return "".join(
                f"q {scale:.4g} 0 0 {scale:.4g} {left:.2f} {-top:.2f} cm/W{numbers[keys[word]]} Do Q\n"
                for word, left, top, scale in placed
            )

        operators = [pdf_operators(step).encode() for step in self.steps]
        start = f"1 0 0 1 0 {self.blanks[0].page.height * POINTS:.2f} cm/B0 Do\n".encode()
        contents = [zlib.compress(start + b"".join([operators[step] for step in page]), 3) for page in self.pages]
        pages, areas = [*(blank.page for blank in self.blanks), *word_pages], [word.area for word in words.values()]
        remove_links(pages)
        return self.typesetter.write(pages, partial(_replace_pages_with_stamps, len(self.blanks), areas, contents))

    def _fill_steps(self, blank: int, values: Mapping[str, Value]) -> Iterator[int]:
        for index, slot in enumerate(self.blanks[blank].slots):
            if value := values.get(slot.name):
                yield self.steps.setdefault(_FillSlot(blank, index, value), len(self.steps))


def _words_in(slot: Slot, value: Value) -> dict[str, WordKey]:
    text, mark = as_marked("" if isinstance(value, Paint) else value)
    return {word: WordKey(slot.classes, mark, word) for run in runs_of(text) for word in run}


def _paint_operators(area: Area, paint: Paint) -> str:
    color = " ".join(f"{channel:.3f}" for channel in channels(paint.color))
    return f"q {color} rg {area.left:.2f} {-area.top:.2f} {area.width:.2f} {-area.height:.2f} re f Q\n"


_DRAWN_GROUP = re.compile(rb"/(\w+) Do")


def _replace_pages_with_stamps(
    blanks: int, words: Sequence[Area], contents: Sequence[bytes], _: object, pdf: Any
) -> None:
    """Turn the laid-out pages into stamps, and replace them with the final pages, whose compressed code is `contents`.

    The first `blanks` pages become the stamps B0, B1 and so on. The other pages hold the words, which become W0, W1 and
    so on. Each word was styled slightly transparent, so that WeasyPrint draws it as a separate object. A stamp's origin
    is its top left corner.
    """
    from pydyf import Array, Dictionary, Stream

    def resolve(reference: bytes) -> Any:
        return pdf.objects[int(reference.split()[0])]

    pages, stamps = [resolve(reference) for reference in pdf.page_references], Dictionary()
    for number, page in enumerate(pages[:blanks]):
        drawn, box = resolve(page["Contents"]), page["MediaBox"]
        drawn.extra |= {"Type": "/XObject", "Subtype": "/Form", "Resources": page["Resources"]}
        drawn.extra |= {"BBox": box, "Matrix": Array([1, 0, 0, 1, 0, -box[3]])}
        stamps[f"B{number}"] = drawn.reference
    groups = []
    for page in pages[blanks:]:
        drawn, xobjects = resolve(page["Contents"]), resolve(page["Resources"])["XObject"]
        drawn.compress = False
        groups += [resolve(xobjects[name.decode()]) for name in _DRAWN_GROUP.findall(drawn.data)]
        drawn.stream.clear()
    for number, (group, (left, top, width, height)) in enumerate(zip(groups, words, strict=True)):
        del group.extra["Group"]
        # The word is drawn in pixels, with y pointing down. Its ink may reach a little past its box.
        edges = (left - height, top - height, left + width + height, top + 2 * height)
        group.extra["BBox"] = Array([edge / POINTS for edge in edges])
        group.extra["Matrix"] = Array([POINTS, 0, 0, -POINTS, -left, top])
        stamps[f"W{number}"] = group.reference

    pdf.add_object(resources := Dictionary({"XObject": stamps}))
    page_entries = {"Type": "/Page", "Parent": pdf.pages.reference, "MediaBox": pages[0]["MediaBox"]}
    for page in pages:
        page.clear()
    pdf.pages.update({"Kids": Array(), "Count": 0})
    for content in contents:
        pdf.add_object(stream := Stream([content], {"Filter": "/FlateDecode"}))
        pdf.add_page(Dictionary({**page_entries, "Resources": resources.reference, "Contents": stream.reference}))
