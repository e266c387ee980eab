"""The record book's part for players."""

from collections.abc import Collection, Sequence

from league.competition.facts import Competition, Game
from league.reports.views.common_columns import with_commas
from league.reports.views.document import Cell, Table
from league.reports.views.player_wording import code_cell, occasion_cell, player_cell
from league.reports.views.record_tables import RecordLine, high_title, records_table
from league.stats.marks import PLACES
from league.stats.player_statistics import points_first
from league.stats.players import PlayerSeason, highs, player_seasons
from league.stats.rankings import best_few
from league.text import counted


def player_records(competition: Competition, games: Sequence[Game], teams: Collection[int] = ()) -> list[Table]:
    """Return the table of players' records, or nothing where nobody has played."""
    lines = []
    seasons = [one for one in player_seasons(competition, games) if one.log and (not teams or one.team in teams)]

    def add(title: str, figure: int, holder: PlayerSeason, when: Cell, more: int) -> None:
        team = code_cell(competition, holder.team)
        lines.append(RecordLine(title, with_commas(figure), team, when, player_cell(holder), more=more))

    for statistic in points_first():
        for place, high in enumerate(highs(seasons, statistic, PLACES)):
            when = occasion_cell(competition, high.game, high.holder.team)
            add("" if place else high_title(statistic), high.figure, high.holder, when, high.more)
    for place, (one, more) in enumerate(best_few(seasons, PLACES, lambda one: one.points)):
        add("" if place else "Most points in all", one.points, one, Cell(f"In {counted(one.games, 'game')}"), more)
    return [records_table("By a player", lines)] if lines else []
