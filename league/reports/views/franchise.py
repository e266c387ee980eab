"""A real team's franchise: its names through the years, and where it has played here."""

from typing import NamedTuple

from league.history.franchises import Appearance, Franchise
from league.history.teams import RealTeam
from league.reports.views.document import Cell, Column, Document, Row, Table, plain_row


class FranchiseHistory(NamedTuple):
    franchise: Franchise
    appearances: list[Appearance]


def franchise_view(history: FranchiseHistory) -> Document:
    eras = history.franchise.eras
    columns = [Column("Name", False), Column("Seasons", False), Column("W"), Column("L"), Column("Best", False, True)]
    real = Table("The franchise in real life", columns, [plain_row(*_era(seasons)) for seasons in eras])
    rows = [_appearance(one) for one in history.appearances]
    here = Table("In your competitions", [Column(text, False) for text in ("Competition", "Team", "")], rows)
    return Document("", "", [real, here])


def _appearance(one: Appearance) -> Row:
    if one.team is None:
        return plain_row(one.competition, "", "Damaged")
    return plain_row(
        one.competition, f"{one.team.season} {one.team.name}", Cell("Champion" if one.won else "", one.won)
    )


def _era(seasons: list[RealTeam]) -> tuple[str | int, ...]:
    first, last = seasons[0].season, seasons[-1].season
    best = max(seasons, key=lambda one: one.wins / (one.wins + one.losses))
    return (
        seasons[0].name,
        f"{first}–{last}" if last > first else str(first),
        sum(one.wins for one in seasons),
        sum(one.losses for one in seasons),
        f"{best.wins}-{best.losses} in {best.season}",
    )
