"""Ask WeasyPrint where a form's places and slots are, and how wide each word is in its slot's font.

Everything that must be measured is written as a link, because a laid-out page reports where its links are.
"""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from markupsafe import Markup

from league.reports.paper.assembly.forms import Form
from league.reports.paper.assembly.slot_text import Word
from league.reports.paper.pdf import POINTS, Area, Page, Typesetter, linked_areas

PAGE_NUMBER = "page-number"  # the name and CSS class of the only slot that is not on a card


class Slot(NamedTuple):
    name: str
    classes: str
    area: Area


class Blank(NamedTuple):
    """Holds the layout of a page with no cards on it, or of a card with nothing in its slots."""

    page: Page
    slots: list[Slot]


class WordKey(NamedTuple):
    """Identifies a word together with the CSS classes that style it."""

    classes: str
    mark: str
    text: str


def blank_page(form: Form, typesetter: Typesetter) -> tuple[Blank, list[Area]]:
    """Lay out the empty page. Return it with the areas of its places, in the order in which they are filled."""
    numbers = iter(range(form.places))
    body = form.page(lambda: Markup('<a class="place" href="#{}"></a>').format(next(numbers)))
    pages = typesetter.pages_of(form.document("page", [body]))
    areas = linked_areas(pages[0])
    if len(pages) > 1 or any(str(number) not in areas for number in range(form.places)):
        raise form.error(f"its {form.places} places do not fit on one page, so make them smaller or fewer")
    slots = [Slot(PAGE_NUMBER, PAGE_NUMBER, areas[PAGE_NUMBER])] if PAGE_NUMBER in areas else []
    return Blank(pages[0], slots), [areas[str(number)] for number in range(form.places)]


def blank_card(form: Form, typesetter: Typesetter, shape: Hashable, width: float, height: float) -> Blank:
    """Lay out an empty card of this shape and size."""
    slots: list[tuple[str, str]] = []

    def slot(name: str, classes: str) -> Markup:
        slots.append((name, classes))
        return Markup('<a class="slot {}" href="#{}"></a>').format(classes, len(slots) - 1)

    html = form.document("card", [form.card(shape, slot)], width=width, height=height)
    page = typesetter.pages_of(html)[0]
    areas = linked_areas(page)
    return Blank(page, [Slot(*one, areas[str(at)]) for at, one in enumerate(slots) if str(at) in areas])


def typeset_words(
    form: Form, typesetter: Typesetter, shapes: Iterable[Hashable], keys: Iterable[WordKey]
) -> tuple[list[Page], dict[WordKey, Word]]:
    """Typeset each word once. Return the pages, and the words' measurements in the order in which they were typeset.

    Each word is put in the first slot that has its classes, and so takes that slot's font.
    """
    key_list = list(keys)
    unplaced: dict[str, list[int]] = {}
    for number, key in enumerate(key_list):
        unplaced.setdefault(key.classes, []).append(number)

    def slot(_: str, classes: str) -> Markup:
        word = Markup('<div class="word slot {} {}"><a href="#{}">{}</a></div>')
        return Markup().join(
            word.format(classes, key_list[number].mark, number, key_list[number].text)
            for number in unplaced.pop(classes, ())
        )

    body = [slot(PAGE_NUMBER, PAGE_NUMBER)]
    for shape in shapes:
        if unplaced:
            body.append(
                Markup('<section class="form-page"><div class="place">{}</div></section>').format(
                    form.card(shape, slot)
                )
            )
    pages = typesetter.pages_of(form.document("words", body))
    return pages, {
        key_list[int(name)]: _measure_word(area, page.width * POINTS)
        for page in pages
        for name, area in linked_areas(page).items()
        if name.isdigit()
    }


def _measure_word(area: Area, page_width: float) -> Word:
    """Work out a slot's alignment and padding from where its word landed across the page."""
    before, after = area.left, page_width - area.left - area.width
    align = 0.5 if abs(before - after) < page_width / 4 else 0 if before < after else 1
    return Word(area=area, align=align, padding=1.5 if align == 0.5 else min(before, after))
