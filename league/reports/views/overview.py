"""Real teams, as a list to choose from."""

from collections.abc import Sequence

from league.history.seasons import real_seasons
from league.history.teams import RealTeam
from league.reports.views.document import Cell, Column, Document, Table, plain_row
from league.reports.views.wording import (
    percentage_text,
)


def real_teams_view(teams: Sequence[RealTeam]) -> Document:
    columns = [Column("Season"), Column("Code", False), Column("Team", False), *map(Column, ("W", "L", "PCT"))]
    rows = []
    for team in teams:
        champion = real_seasons()[team.season].champion == team.code
        finish = "Champion" if champion else f"Seed {team.playoff_seed}" if team.playoff_seed else ""
        figures = (team.wins, team.losses, percentage_text(team.wins, team.losses))
        rows.append(plain_row(team.season, team.code, Cell(team.name, champion), *figures, finish))
    return Document("", "", [Table("", [*columns, Column("Playoffs", False)], rows)])
