"""Calculate how many games a real season's best team can expect to win under a set of rules."""

from math import fsum

from engine.odds.pregame import home_win_chance
from engine.rules.matchup import Setup
from league.competition.playing import team_of
from league.real_leagues.real_opponents import real_meetings
from league.real_leagues.teams import RealTeam, teams_of


def best_team(league: str, year: int) -> RealTeam:
    """Return the team with a season's best record. Of equal teams, the champion comes first."""
    return max(teams_of(year, league), key=lambda team: (team.percentage, team.is_champion))


def wins_on_real_schedule(team: RealTeam, rules: frozenset[str]) -> float:
    """Return the sum of a team's exact chances in the games that it really played."""
    season, hosted = teams_of(team.season, team.league), real_meetings(team.league, team.season)
    place, own = season.index(team), team_of(team.as_season_entrant())
    wins = []
    for other_place, other in enumerate(season):
        rival = team_of(other.as_season_entrant())
        wins.append(hosted[place][other_place] * home_win_chance(Setup(rival, own, rules)))
        wins.append(hosted[other_place][place] * (1 - home_win_chance(Setup(own, rival, rules))))
    return fsum(wins)
