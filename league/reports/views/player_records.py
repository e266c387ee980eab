"""The record book's part for players."""

from collections.abc import Collection, Sequence

from league.competition.facts import Competition, Game
from league.reports.views.document import Cell, Column, Table, plain_row
from league.reports.views.player_wording import code_cell, occasion_cell, player_cell
from league.reports.views.wording import more_text
from league.stats.box_scores import Figure
from league.stats.marks import PLACES
from league.stats.players import PlayerSeason, highs, player_seasons
from league.stats.rankings import best_few
from league.text import counted

HIGH_TITLES: dict[Figure, str] = {
    "points": "Most points",
    "field_goals": "Most field goals",
    "threes": "Most threes",
    "free_throws": "Most free throws",
}


def player_records(competition: Competition, games: Sequence[Game], teams: Collection[int] = ()) -> list[Table]:
    """Empty where nobody has played."""
    rows = []
    seasons = [one for one in player_seasons(competition, games) if one.log and (not teams or one.team in teams)]

    def add(title: str, place: int, figure: int, holder: PlayerSeason, occasion: Cell, more: int) -> None:
        first = place == 0
        who = player_cell(holder, first), code_cell(competition, holder.team)
        rows.append(plain_row(Cell(title if first else "", first), Cell(f"{figure:,}", first), *who, occasion))
        if more:
            rows.append(plain_row("", f"{figure:,}", more_text(more), "", ""))

    for figure, title in HIGH_TITLES.items():
        for place, high in enumerate(highs(seasons, figure, PLACES)):
            add(
                title,
                place,
                high.figure,
                high.holder,
                occasion_cell(competition, high.game, high.holder.team),
                high.more,
            )
    for place, (one, more) in enumerate(best_few(seasons, PLACES, lambda one: one.points)):
        add("Most points in all", place, one.points, one, Cell(f"In {counted(one.games, 'game')}"), more)
    columns = [Column("Record", False), Column("Mark"), Column("Player", False), Column("Team", False)]
    return [Table("By a player", [*columns, Column("When", False)], rows)] if rows else []
