"""What frames every report: the masthead above, and the running footer that names the competition and the date."""

from typing import NamedTuple

from league.competition.situation import Situation
from league.reports.graphics.drawing import ACCENT, GREY, INK, Drawing
from league.reports.graphics.metrics import ems, fitted, shortened
from league.reports.views.wording import as_of

MASTHEAD_HEIGHT = 42.0
FOOTER_SIZE = 7.5
_HEADLINE_SIZE = 25


class Heading(NamedTuple):
    name: str  # of the competition
    what: str  # "Standings"
    about: str  # "2023–24 NBA season"
    date: str

    @property
    def title(self) -> str:
        return f"{self.name}: {self.what}" if self.what else self.name


def heading_of(situation: Situation, what: str) -> Heading:
    return Heading(situation.competition.name, what, situation.competition.format.title, as_of(situation))


def masthead(heading: Heading, width: float) -> Drawing:
    drawing = Drawing(width, MASTHEAD_HEIGHT)
    aside = min(0.46 * width, 9 * max(ems(heading.about, True), ems(heading.date)))
    drawing.label(width, 10, heading.about, 9, aside, bold=True, align="right", color=ACCENT)
    drawing.label(width, 21, heading.date, 9, aside, align="right", color=GREY)
    room = width - aside - 14
    size = max(11, min(_HEADLINE_SIZE, room / (ems(heading.name, True) + ems(heading.what) + 0.4)))
    (what,), what_size = fitted(heading.what, 0.7 * room, size)
    (name,), name_size = fitted(heading.name, room - ems(what) * what_size - 0.35 * size, size, True, smallest=8)
    drawing.text(0, 24, name, name_size, bold=True)
    drawing.text(ems(name, True) * name_size + 0.3 * size, 24, what, what_size)
    drawing.rule(0, width, 32, 2.2, INK)
    drawing.rule(0, width, 35, 0.6, ACCENT)
    return drawing


def footer_text(heading: Heading, width: float) -> str:
    """The left of the footer, leaving room on the right for the page's number."""
    rest = "".join(f" · {part}" for part in (heading.what, heading.date) if part)
    rest = shortened(rest, 0.6 * width, FOOTER_SIZE)
    return shortened(heading.name, width - 90 - ems(rest) * FOOTER_SIZE, FOOTER_SIZE) + rest
