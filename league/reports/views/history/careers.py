"""Show one player's career across a dynasty, season by season."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from league.reports.views.columns import Column, adjust, make_table, read_from
from league.reports.views.document import Cell, Table
from league.reports.views.history.history_wording import season_cell
from league.reports.views.players.player_columns import figure_columns, line_columns
from league.stats.all_time import Career, CareerYear
from league.stats.player_statistics import Figures, combine


class _Line(NamedTuple):
    """Holds one row of a career."""

    season: Cell
    age: int | None
    team: Cell
    figures: Figures


def career_tables(career: Career | None) -> list[Table]:
    """Return a career's averages in the regular season and in the playoffs, for each of those that has any games."""
    if career is None:
        return []
    stages = ("Career", career.figures, False), ("Career in the playoffs", career.later_figures, True)
    return [_table(title, list(_lines(career, later)), whole) for title, whole, later in stages if whole.games]


def _lines(career: Career, later: bool) -> Iterator[_Line]:
    """Yield a row for each season. One with several teams is followed by a row for each of them."""
    played = [year for year in career.years if year.figures(later).games]
    for _, group in groupby(played, lambda year: year.season.number):
        *earlier, last = years = list(group)
        label = season_cell(last.season)._replace(player=(last.player.team, last.player.card))
        team = Cell(f"{len(years)} teams") if earlier else _team_cell(last)
        yield _Line(label, last.player.age, team, combine([year.figures(later) for year in years]))
        if earlier:
            yield from (_Line(Cell(""), None, _team_cell(year), year.figures(later)) for year in years)


def _team_cell(year: CareerYear) -> Cell:
    return Cell(year.season.digest.teams[year.player.team].code, franchise=year.franchise)


def _table(title: str, lines: list[_Line], whole: Figures) -> Table:
    has_ages = any(line.age for line in lines)
    columns: list[Column[_Line]] = [
        Column("season", "Season", "The season of these figures", lambda row: row.season, numeric=False),
        Column("age", "Age", "The player's age", lambda row: row.age, shown=has_ages, priority=3),
        Column("team", "Team", "The player's team", lambda row: row.team, numeric=False),
        *read_from(line_columns(figure_columns([whole])), lambda row: row.figures),
    ]
    total = _Line(Cell("Career"), None, Cell(""), whole)
    columns = adjust(columns, *(column.key for column in columns), strong=lambda row: row is total)
    table = make_table(title, columns, [*lines, total])
    *seasons, career = table.rows
    rows = [row._replace(is_part=not line.season.text) for row, line in zip(seasons, lines, strict=True)]
    rows[-1] = rows[-1]._replace(rule_below=True)
    return table._replace(rows=[*rows, career._replace(is_footer=True)])
