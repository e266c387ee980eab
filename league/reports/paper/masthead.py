"""What frames every report: the masthead above, and the running footer that names the competition and the date."""

from typing import NamedTuple

from league.competition.situation import Situation
from league.reports.graphics.metrics import ems, fitted, shortened
from league.reports.views.wording import as_of, kind_beside_title

GAME = "Highlight Maker Basketball"
CREDIT = "Game design © 2005 Soren Narnia"
MASTHEAD_HEIGHT = 42.0


class Heading(NamedTuple):
    name: str  # the competition's title
    what: str  # "Standings"
    about: str  # "2023–24 NBA season"
    date: str

    @property
    def title(self) -> str:
        return f"{self.name}: {self.what}" if self.what else self.name


class Masthead(NamedTuple):
    """A heading's words, cut and sized so that they share one line."""

    name: str
    name_size: float
    what: str
    what_size: float
    about: str
    date: str
    aside_size: float


def heading_of(situation: Situation, what: str) -> Heading:
    competition = situation.competition
    about = kind_beside_title(competition) or GAME
    return Heading(name=competition.shown_title, what=what, about=about, date=as_of(situation))


def masthead(heading: Heading, width: float, largest: float, aside_size: float) -> Masthead:
    aside_ems = max(ems(heading.about, True), ems(heading.date), 1)
    aside = min(0.46 * width, aside_size * aside_ems)
    aside_size = max(5.5, aside / aside_ems)
    room = width - aside - 14
    size = max(11, min(largest, room / (ems(heading.name, True) + ems(heading.what) + 0.4)))
    (what,), what_size = fitted(heading.what, 0.7 * room, size)
    (name,), name_size = fitted(heading.name, room - ems(what) * what_size - 0.35 * size, size, True, smallest=8)
    return Masthead(
        name=name,
        name_size=name_size,
        what=what,
        what_size=what_size,
        about=shortened(heading.about, aside, aside_size, True),
        date=shortened(heading.date, aside, aside_size),
        aside_size=aside_size,
    )


def footer_text(heading: Heading, width: float, size: float) -> str:
    """The left of the footer, leaving room on the right for the page's number."""
    rest = "".join(f" · {part}" for part in (heading.what, heading.date) if part)
    rest = shortened(rest, 0.6 * width, size)
    return shortened(heading.name, width - 90 - ems(rest) * size, size) + rest
