"""Each team's chance of each seed or place."""

from collections.abc import Sequence
from math import fsum

from league.competition.situation import Situation
from league.forecast.result import Chance, Forecast, Outlook
from league.reports.views.columns import Column, make_table, of_part
from league.reports.views.common_columns import team_columns
from league.reports.views.document import Cell, Table

MOST_PLACES = 12  # columns, so that it fits a terminal


def heat_map(situation: Situation, forecast: Forecast, title: str, outlooks: Sequence[Outlook]) -> Table:
    groups = _place_groups(len(outlooks), situation.competition.format.seeding.places)

    def cell(seeds: Sequence[Chance], group: range) -> Cell:
        inside, outside = seeds[group.start : group.stop], [*seeds[: group.start], *seeds[group.stop :]]
        share = min(1.0, fsum(seed.share for seed in inside))
        if all(seed.certain for seed in inside) or all(seed.certain for seed in outside):
            return Cell("100" if share > 0.5 else "–", heat=share)
        return Cell("<1" if share < 0.01 else ">99" if share > 0.99 else f"{100 * share:.0f}", heat=share)

    what = "seed" if situation.series and situation.competition.kind == "season" else "place"

    def place_column(index: int, group: range) -> Column[Outlook]:
        places = str(group.stop) if len(group) == 1 else f"{group.start + 1}–{group.stop}"
        return Column(
            f"place_{group.start + 1}",
            places,
            f"The chance of {what} {places}, in percent",
            lambda one: cell(one.seeds, group),
            optional=index >= MOST_PLACES // 2,
        )

    entrants = situation.competition.entrants
    columns: list[Column[Outlook]] = [
        *of_part(team_columns(lambda team: team.id == forecast.team), lambda one: entrants[one.team]),
        *(place_column(index, group) for index, group in enumerate(groups)),
    ]
    heading = f"{title}: chance of each {what}, %" if title else f"Chance of each {what}, %"
    return make_table(heading, columns, outlooks)


def _place_groups(size: int, places: int) -> list[range]:
    """The columns of a heat map, from 0: a place each as far as they fit, then ever wider, then all that miss out."""
    if size <= MOST_PLACES:
        return [range(place, place + 1) for place in range(size)]
    last = places or size
    for singles in (last, 8, 4, 2):
        ends = list(range(1, min(singles, last) + 1))
        while ends[-1] < last:
            ends.append(min(last, 1 << ends[-1].bit_length()))
        ends += [size] if last < size else []
        if len(ends) <= (MOST_PLACES if singles == last else MOST_PLACES - 2):
            break
    return [range(start, end) for start, end in zip([0, *ends], ends, strict=False)]
