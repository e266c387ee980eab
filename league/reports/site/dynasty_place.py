"""A season among the others of its dynasty."""

from collections.abc import Sequence
from typing import NamedTuple

from league.reports.site.snapshot import Edition, Page
from league.reports.views.history.off_season import off_season_blocks

Named = tuple[int, str]  # a season's number in its dynasty, and its competition's name


class Lineage(NamedTuple):
    """Templates know it as `dynasty`, which is none for a competition that stands alone."""

    number: int
    previous: Named | None
    following: Named | None


def lineage_of(name: str, seasons: Sequence[Named]) -> Lineage | None:
    at = next((at for at, (_, own) in enumerate(seasons) if own == name), None)
    if at is None or len(seasons) < 2:
        return None
    return Lineage(
        number=seasons[at][0], previous=seasons[at - 1] if at else None, following=next(iter(seasons[at + 1 :]), None)
    )


def off_season_page(edition: Edition) -> Page:
    return Page("site/off_season.html", "", {"blocks": off_season_blocks(edition.competition)})
