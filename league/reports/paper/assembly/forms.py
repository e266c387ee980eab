"""Fill in forms: pages of cards that differ only in the text of their slots, such as scoresheets or schedule rows.

A form's template has two macros. `page(place)` calls `place()` wherever a card goes. `card(shape, slot)` is one card,
and calls `slot(name, classes)` wherever text or paint goes.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from markupsafe import Markup

from league.errors import TemplateError
from league.progress import Progress
from league.reports.graphics.metrics import ems
from league.reports.paper.masthead import Heading
from league.reports.paper.output import PrintOptions
from league.reports.views.document import StyledText

_SURE_TO_FIT = 5  # characters


class Paint(NamedTuple):
    """Fills a slot with a color in place of text. Cards that differ only in their paint are laid out once."""

    color: str  # as `#rrggbb`


Value = str | StyledText | Paint
SlotMaker = Callable[[str, str], Markup]


class FormCard(NamedTuple):
    """Holds the text for the slots of one card."""

    shape: Hashable  # everything that the template may branch on; cards of the same shape are laid out once
    values: Mapping[str, Value]  # by slot

    def text(self, slot: str) -> str:
        """Return a slot's text, or the color of its paint."""
        value = self.values.get(slot, "")
        return value.color if isinstance(value, Paint) else as_marked(value).text


class Form:
    """Renders the pages and cards of one form's template."""

    def __init__(self, name: str, heading: Heading, options: PrintOptions, **context: Any) -> None:
        self.name, self._templates = name, options.load_templates()
        self._context = {"heading": heading, "paper": options.size, "name": name, **context}
        self._call = self._templates.macros(f"{name}.html", **self._context)
        calls: list[None] = []
        self.page(lambda: calls.append(None) or Markup())  # type: ignore[func-returns-value]
        self.places = len(calls)
        if not self.places:
            raise self.error("its macro `page` never calls `place()`")

    def page(self, place: Callable[[], Markup]) -> Markup:
        return Markup('<section class="form-page">{}</section>').format(self._call("page", place))

    def card(self, shape: Hashable, slot: SlotMaker) -> Markup:
        return self._call("card", shape, lambda name, classes="": slot(name, classes))

    def document(self, purpose: str, body: Iterable[str], **more: Any) -> str:
        """Wrap `body` in a whole HTML document. form.html explains each `purpose`."""
        return self._templates.render("form.html", **self._context, **more, purpose=purpose, body=Markup("".join(body)))

    def in_pages(self, cards: Iterable[FormCard | None]) -> Iterator[list[FormCard | None]]:
        """Group the cards into pages."""
        rest = iter(cards)
        while page := list(islice(rest, self.places)):
            yield page

    def filled_html(self, cards: Iterable[FormCard | None], pages: int, progress: Progress) -> str:
        """Return HTML with all the `pages` filled in, for a browser."""
        filled = []
        for done, page in enumerate(self.in_pages(cards), 1):
            filled.append(self.filled_page(page))
            progress(done, pages)
        return self.document("filled", filled)

    def error(self, problem: str) -> TemplateError:
        return TemplateError(f"The template {self.name}.html cannot be filled in: {problem}.", field="templates")

    def filled_page(self, cards: list[FormCard | None]) -> Markup:
        """Return the HTML of one page with its cards filled in, for a browser."""
        rest = iter(cards)
        return self.page(lambda: Markup('<div class="place">{}</div>').format(self._filled_card(next(rest, None))))

    def _filled_card(self, card: FormCard | None) -> str:
        def slot(name: str, classes: str) -> Markup:
            value = card.values.get(name, "") if card else ""
            if isinstance(value, Paint):
                return Markup('<div class="slot {}" style="background:{}"></div>').format(classes, value.color)
            text, mark = as_marked(value)
            # Slots are not measured for HTML, so give the browser the text's width and let it shrink the text.
            width = Markup(' style="--ems:{:.1f}"').format(ems(text, True) + 0.1) if len(text) > _SURE_TO_FIT else ""
            return Markup('<div class="slot {} {}"{}><span>{}</span></div>').format(classes, mark, width, text)

        return self.card(card.shape, slot) if card else ""


def as_marked(value: str | StyledText) -> StyledText:
    return StyledText(value, "") if isinstance(value, str) else value
