"""Print the newspaper page for a day's games."""

from typing import Any

from league.competition.situation import Situation
from league.reports.paper.game_report import game_report
from league.reports.paper.masthead import heading_of
from league.reports.paper.output import Printed, PrintOptions, names_in, print_template
from league.reports.views.selection import Selection
from league.reports.views.stories.newspaper import newspaper

# The layouts to try, from the fullest to the tightest. Each is skipped if the day has more other games than its number.
# `agate` says how much the other games get: "whole", "shots" (without the lesser figures), "points", or top scorers.
_LAYOUTS: list[tuple[int, dict[str, Any]]] = [
    (0, {"size": 8.2, "call": True, "tables": True, "agate": "whole"}),
    (0, {"size": 6.8, "call": True, "tables": True, "agate": "whole"}),
    # A lone game without its commentary would leave half the page empty.
    (1, {"size": 6.2, "call": True, "tables": True, "agate": "whole"}),
    (0, {"size": 6.2, "call": True, "tables": False, "agate": "whole"}),
    (2, {"size": 7.6, "call": False, "tables": True, "agate": "whole"}),
    (4, {"size": 6.6, "call": False, "tables": True, "agate": "whole"}),
    (6, {"size": 6.4, "call": False, "tables": False, "agate": "whole"}),
    (8, {"size": 6.2, "call": False, "tables": False, "agate": "shots"}),
    (12, {"size": 6.2, "call": False, "tables": False, "agate": "points"}),
    (99, {"size": 7.0, "call": False, "tables": False, "agate": ""}),
]


def print_newspaper(situation: Situation, selection: Selection, options: PrintOptions) -> Printed:
    page = newspaper(situation, selection)
    heading = heading_of(page.situation, "Game day")._replace(date=page.day)
    attempts = [layout for most, layout in _LAYOUTS if len(page.boxes) <= most]
    context = {"page": page, "lead": game_report(page.situation, page.lead)}
    return print_template("newspaper.html", heading, options.size, options, names_in(situation), attempts, **context)
