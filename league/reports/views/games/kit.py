"""Choose what goes into the week's kit: the games to play, the teams in them, and the series under way."""

from itertools import groupby
from operator import attrgetter

from league.competition.facts import Game
from league.competition.situation import Situation
from league.reports.views.document import Header, Table, mark_followed, plain_row
from league.reports.views.games.scoresheet import series_of, week_of, whole_series
from league.reports.views.selection import Selection
from league.reports.views.wording import series_title, team_cell
from league.text import join_all

MOST_GAMES = 16  # in a kit for no team in particular, unless its first day alone has more


def kit_games(situation: Situation, teams: tuple[int, ...]) -> list[Game]:
    """Return the teams' unplayed games of the next seven days, with all that their series may still need.

    Without teams, return everyone's games, for as many whole days as `MOST_GAMES` allows.
    """
    week = week_of(situation, Selection(teams=teams, unplayed=True))
    games = [game for game in week if game.series is None]
    games += [
        game for state in series_of(situation, week) for game in whole_series(situation, state) if not game.result
    ]
    games.sort(key=attrgetter("playing_order"))
    if teams:
        return games
    chosen: list[Game] = []
    for _, group in groupby(games, attrgetter("day")):
        days_games = list(group)
        if chosen and len(chosen) + len(days_games) > MOST_GAMES:
            break
        chosen += days_games
    return chosen


def kit_teams(games: list[Game], teams: tuple[int, ...]) -> list[int]:
    """Return the teams whose cards the kit has: the user's own, and then the others in the order of their games."""
    playing = list(dict.fromkeys(team for game in games for team in (game.visitor, game.home)))
    return sorted(playing, key=lambda team: team not in teams) or list(teams)


def why_no_games(situation: Situation, teams: tuple[int, ...]) -> str:
    """Explain why a kit has no scoresheets."""
    competition = situation.competition
    if not situation.unplayed:
        return f"Every game of {competition.shown_title} has been played, so the kit has no scoresheets."
    names = join_all([competition.entrants[team].name for team in teams], "or")
    return f"No game is scheduled for {names}, so the kit has no scoresheets; choose another team, or all teams."


def open_series_tables(situation: Situation, teams: tuple[int, ...]) -> list[Table]:
    """Return a table of the unfinished series of several games whose teams are known, or no table if there are none."""
    entrants, rows = situation.competition.entrants, []
    for key, state in situation.series.items():
        first, second = state.teams
        if first is not None and second is not None and not state.finished and not state.series.is_single_game:
            wins = f"{state.wins[0]}-{state.wins[1]}"
            rows.append(
                plain_row(series_title(situation, key), team_cell(entrants[first]), wins, team_cell(entrants[second]))
            )
    columns = [
        Header("round", "Round", numeric=False),
        Header("first", "Team", numeric=False),
        Header("wins", "Wins"),
        Header("second", "Opponent", numeric=False),
    ]
    return [mark_followed(Table("Series under way", columns, rows), teams)] if rows else []
