"""List a bracket's series as JSON and as a spreadsheet. People see the bracket as a tree instead."""

from collections.abc import Callable
from typing import Any

from league.archive.export import team_code
from league.competition.situation import SeriesState, Situation
from league.reports.views.columns import JSON, SHEET, Column, make_json, make_sheet
from league.reports.views.document import Worksheet
from league.reports.views.selection import Selection

_SHEET_ORDER = """
    stage round title conference best_of first first_name first_seed first_wins first_points
    second second_name second_seed second_wins second_points winner
"""


def bracket_json(situation: Situation) -> dict[str, Any]:
    series = [state for state in situation.series.values() if not state.needless]
    return {"champion": team_code(situation, situation.champion), "series": make_json(_columns(situation), series)}


def bracket_sheet(situation: Situation, selection: Selection) -> Worksheet:
    series = [state for state in situation.series.values() if not state.needless and selection.includes(state.teams)]
    return make_sheet("bracket", _columns(situation), series, _SHEET_ORDER)


def _columns(situation: Situation) -> list[Column[SeriesState]]:
    """Return the columns for a series. JSON has its two sides as pairs, and a spreadsheet has columns for each."""

    def codes(state: SeriesState) -> list[str | None]:
        return [team_code(situation, team) for team in state.teams]

    return [
        Column("stage", "Stage", "The stage of the season or tournament", lambda row: row.round.stage),
        Column("round", "Round", "The round's number in its stage", lambda row: row.round.number),
        Column("title", "Title", "The round's name", lambda row: row.round.title),
        Column("conference", "Conference", "The conference, if it has one", lambda row: row.series.section or None),
        Column("best_of", "Best of", "The most games that it can take", lambda row: len(row.series.hosts)),
        Column("teams", "Teams", "The two teams' codes", codes, outputs=JSON),
        Column("seeds", "Seeds", "Their seeds", lambda row: list(row.seeds), outputs=JSON),
        Column("wins", "Wins", "Their wins", lambda row: list(map(row.games_won, row.teams)), outputs=JSON),
        *_side_columns(situation, "first", 0),
        *_side_columns(situation, "second", 1),
        Column("home_court", "Court", "Who has home court", lambda row: team_code(situation, row.court), outputs=JSON),
        Column("winner", "Winner", "The winner's code", lambda row: team_code(situation, row.winner)),
        Column("games", "Games", "Its games' numbers", lambda row: [game.number for game in row.games], outputs=JSON),
    ]


def _side_columns(situation: Situation, side: str, index: int) -> list[Column[SeriesState]]:
    """Return the spreadsheet's columns for one side. They are blank until its team is known."""
    entrants = situation.competition.entrants

    def column(
        key: str, heading: str, description: str, read: Callable[[SeriesState, int], object]
    ) -> Column[SeriesState]:
        def value(state: SeriesState) -> object:
            team = state.teams[index]
            return None if team is None else read(state, team)

        return Column(key, heading, f"The {side} team's {description}", value, outputs=SHEET)

    def points(state: SeriesState, team: int) -> int | None:
        each_game = [game.score.points_of(team) for game in state.games if game.score]
        return sum(each_game) if each_game else None

    return [
        column(side, "Code", "code", lambda _, team: entrants[team].code),
        column(f"{side}_name", "Team", "name", lambda _, team: entrants[team].name),
        column(f"{side}_seed", "Seed", "seed", lambda state, _: state.seeds[index]),
        column(f"{side}_wins", "W", "wins in the series", SeriesState.games_won),
        column(f"{side}_points", "Pts", "points in the series", points),
    ]
