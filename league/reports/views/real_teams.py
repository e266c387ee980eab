"""Real teams, as a list to choose from."""

from collections.abc import Sequence

from league.history.leagues import league_of
from league.history.teams import RealTeam
from league.reports.views.document import Cell, Column, Document, Table, plain_row
from league.reports.views.wording import percentage_text


def real_teams_view(teams: Sequence[RealTeam]) -> Document:
    """Leagues are named once any but the first is among them."""
    named = any(team.league != league_of().key for team in teams)
    columns = [Column("Season"), *[Column("League", False)] * named, Column("Code", False), Column("Team", False)]
    rows = []
    for team in sorted(teams, key=lambda team: team.season):
        seed = f"Seed {team.playoff_seed}" if team.playoff_seed else "Folded" if team.folded else ""
        league = [league_of(team.league).name] * named
        figures = (team.wins, team.losses, percentage_text(team.wins, team.losses))
        finish = "Champion" if team.is_champion else seed
        rows.append(plain_row(team.season, *league, team.code, Cell(team.name, team.is_champion), *figures, finish))
    return Document("", "", [Table("", [*columns, *map(Column, ("W", "L", "PCT")), Column("Playoffs", False)], rows)])
