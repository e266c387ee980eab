"""Find a season's place in its dynasty, and build its off-season page."""

from collections.abc import Sequence
from typing import NamedTuple

from league.reports.site.snapshot import Page, Snapshot
from league.reports.views.history.off_season import off_season_blocks

NumberedSeason = tuple[int, str]  # a season's number in its dynasty, and its competition's name


class DynastyPlace(NamedTuple):
    """Holds a season's number and the seasons before and after it. Templates receive it as `dynasty`."""

    number: int
    previous: NumberedSeason | None
    following: NumberedSeason | None


def dynasty_place_of(name: str, seasons: Sequence[NumberedSeason]) -> DynastyPlace | None:
    """Return the named season's place among `seasons`, or None if it is not part of a dynasty."""
    at = next((at for at, (_, season_name) in enumerate(seasons) if season_name == name), None)
    if at is None or len(seasons) < 2:
        return None
    return DynastyPlace(
        number=seasons[at][0], previous=seasons[at - 1] if at else None, following=next(iter(seasons[at + 1 :]), None)
    )


def off_season_page(snapshot: Snapshot) -> Page:
    return Page("site/off_season.html", "", {"blocks": off_season_blocks(snapshot.competition)})
