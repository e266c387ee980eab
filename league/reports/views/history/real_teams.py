"""List real teams for the user to choose from."""

from collections.abc import Sequence
from typing import Any

from league.real_leagues.leagues import league_of
from league.real_leagues.teams import RealTeam
from league.reports.views.columns import TABLE, Column, make_json, make_table
from league.reports.views.common_columns import won_lost_columns
from league.reports.views.document import Document


def real_teams_view(teams: Sequence[RealTeam]) -> Document:
    return Document("", "", [make_table("", _columns(teams), sorted(teams, key=lambda team: team.season))])


def teams_json(teams: Sequence[RealTeam]) -> list[dict[str, Any]]:
    return make_json(_columns(teams), teams)


def _columns(teams: Sequence[RealTeam]) -> list[Column[RealTeam]]:
    return [
        Column("season", "Season", "The year in which the season ended", lambda team: team.season),
        Column(
            "league",
            "League",
            "The team's league",
            lambda team: team.league,
            lambda key: league_of(key).name,
            shown=any(team.league != league_of().key for team in teams),
            numeric=False,
        ),
        Column("code", "Code", "The team's code", lambda team: team.code, numeric=False),
        Column(
            "name",
            "Team",
            "The team's name",
            lambda team: team.name,
            numeric=False,
            strong=lambda team: team.is_champion,
        ),
        *won_lost_columns(lambda team: (team.wins, team.losses)),
        Column("finish", "Playoffs", "Its seed, or how its season ended", _finish_text, outputs=TABLE, numeric=False),
        Column("conference", "Conference", "The team's conference", lambda team: team.conference, shown=False),
        Column("division", "Division", "The team's division", lambda team: team.division, shown=False),
        Column("franchise", "Franchise", "The code of its franchise", lambda team: team.franchise, shown=False),
    ]


def _finish_text(team: RealTeam) -> str:
    if team.is_champion:
        return "Champion"
    return f"Seed {team.playoff_seed}" if team.playoff_seed else "Folded" if team.folded else ""
