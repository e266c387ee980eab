"""Fit the text of every printed page's masthead, and of the footer that names the competition and the date."""

from typing import NamedTuple

from league.competition.facts import Entrant
from league.competition.situation import Situation
from league.reports.graphics.metrics import ems, fit_text, shorten
from league.reports.views.wording import as_of, kind_beside_title

GAME = "Highlight Maker Basketball"
CREDIT = "Game design © 2005 Soren Narnia"
MASTHEAD_HEIGHT = 42.0


class Heading(NamedTuple):
    """Holds the text that identifies a printed report."""

    name: str  # the competition's title
    what: str  # "Standings"
    about: str  # "2023–24 NBA season"
    date: str
    team: Entrant | None = None  # the one team that the page is about

    @property
    def title(self) -> str:
        return f"{self.name}: {self.what}" if self.what else self.name


class Masthead(NamedTuple):
    """Holds a heading's text, shortened and sized to fit across the page."""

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
    """Fit a heading into `width`. The title's font size is at most `largest`, and the aside's at most `aside_size`."""
    aside_ems = max(ems(heading.about, True), ems(heading.date), 1)
    aside = min(0.46 * width, aside_size * aside_ems)
    aside_size = max(5.5, aside / aside_ems)
    room = width - aside - 14
    size = max(11, min(largest, room / (ems(heading.name, True) + ems(heading.what) + 0.4)))
    (what,), what_size = fit_text(heading.what, 0.7 * room, size)
    (name,), name_size = fit_text(heading.name, room - ems(what) * what_size - 0.35 * size, size, True, smallest=8)
    return Masthead(
        name=name,
        name_size=name_size,
        what=what,
        what_size=what_size,
        about=shorten(heading.about, aside, aside_size, True),
        date=shorten(heading.date, aside, aside_size),
        aside_size=aside_size,
    )


def footer_text(heading: Heading, width: float, size: float) -> str:
    """Return the text for the left of the footer, leaving room on the right for the page number."""
    rest = "".join(f" · {part}" for part in (heading.what, heading.date) if part)
    rest = shorten(rest, 0.6 * width, size)
    return shorten(heading.name, width - 90 - ems(rest) * size, size) + rest
