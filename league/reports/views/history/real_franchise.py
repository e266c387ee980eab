"""Show a real franchise: its names through the years, and the user's competitions that it has played in."""

from typing import NamedTuple

from league.real_leagues.franchises import Appearance, Franchise
from league.real_leagues.teams import RealTeam
from league.reports.views.columns import Column, make_table, omit
from league.reports.views.common_columns import won_lost_columns
from league.reports.views.document import Cell, Document


class FranchiseHistory(NamedTuple):
    franchise: Franchise
    appearances: list[Appearance]


def franchise_view(history: FranchiseHistory) -> Document:
    eras: list[Column[list[RealTeam]]] = [
        Column("name", "Name", "The franchise's name in those years", lambda era: era[0].name, numeric=False),
        Column("seasons", "Seasons", "The first and the last season", _years_text, numeric=False),
        *omit(won_lost_columns(_record), "percentage"),
        Column("best", "Best", "Its best season", _best_text, numeric=False, optional=True),
    ]
    appearances: list[Column[Appearance]] = [
        Column("competition", "League", "The season or tournament", lambda row: row.competition, numeric=False),
        Column(
            "team",
            "Team",
            "The team that plays in it",
            lambda row: row.team and f"{row.team.season} {row.team.name}",
            numeric=False,
        ),
        Column("outcome", "", "Whether it won", _outcome, numeric=False),
    ]
    real = make_table("The franchise in real life", eras, history.franchise.eras)
    return Document("", "", [real, make_table("In your leagues", appearances, history.appearances)])


def _outcome(appearance: Appearance) -> Cell:
    return Cell("Damaged") if appearance.team is None else Cell("Champion" if appearance.won else "", appearance.won)


def _years_text(era: list[RealTeam]) -> str:
    first, last = era[0].season, era[-1].season
    return f"{first}–{last}" if last > first else str(first)


def _record(era: list[RealTeam]) -> tuple[int, int]:
    return sum(one.wins for one in era), sum(one.losses for one in era)


def _best_text(era: list[RealTeam]) -> str:
    best = max(era, key=lambda one: one.wins / (one.wins + one.losses))
    return f"{best.wins}-{best.losses} in {best.season}"
