"""The short views: where a competition stands, one entrant, and real teams."""

from collections.abc import Sequence

from league.competition.facts import Entrant
from league.competition.situation import Situation
from league.history.seasons import real_seasons
from league.history.teams import RealTeam
from league.reports.views.document import Cell, Column, Document, Notes, Table, plain_row
from league.reports.views.games import games_table
from league.reports.views.wording import (
    percentage_text,
    record_text,
    table_title,
    team_cell,
    titled,
)
from league.stats.standings import all_standings
from league.stats.totals import head_to_head
from league.text import ordinal


def team_view(situation: Situation, entrant: Entrant) -> Document:
    competition, team = situation.competition, entrant.id
    standing = next(one for one in all_standings(situation) if one.entrant.id == team)
    place = f"{ordinal(standing.rank)} in {table_title(competition, entrant.table) or 'the field'}"
    facts = [
        f"{record_text(standing.wins, standing.losses)}, {place}"
        if competition.format.opening
        else f"{standing.wins}-{standing.losses}",
        f"Code {entrant.code} · Plays as a {record_text(entrant.wins, entrant.losses)} team",
    ]
    facts += ["Withdrawn: its other games are forfeited."] if entrant.withdrawn else []
    games = [game for game in situation.in_playing_order if game.involves(team)]
    meetings = head_to_head(team, games)
    rows = []
    for rival in sorted((competition.entrants[rival] for rival in meetings), key=lambda one: one.name):
        to_play = sum(game.involves(rival.id) and not game.result for game in games)
        met = meetings[rival.id]
        rows.append(
            plain_row(team_cell(rival), met.wins, met.losses, met.points_for, met.points_against, to_play or "")
        )
    columns = [Column("Opponent", False), *map(Column, ("W", "L", "PF", "PA", "To play"))]
    tables = [games_table(situation, games, "Schedule"), Table("Head to head", columns, rows)] if games else []
    return titled(situation, entrant.name, [Notes("", facts), *tables])


def real_teams_view(teams: Sequence[RealTeam]) -> Document:
    columns = [Column("Season"), Column("Code", False), Column("Team", False), *map(Column, ("W", "L", "PCT"))]
    rows = []
    for team in teams:
        champion = real_seasons()[team.season].champion == team.code
        finish = "Champion" if champion else f"Seed {team.playoff_seed}" if team.playoff_seed else ""
        figures = (team.wins, team.losses, percentage_text(team.wins, team.losses))
        rows.append(plain_row(team.season, team.code, Cell(team.name, champion), *figures, finish))
    return Document("", "", [Table("", [*columns, Column("Playoffs", False)], rows)])
