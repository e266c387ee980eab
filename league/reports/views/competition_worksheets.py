"""A competition's reports as rows of values for a spreadsheet."""

from collections.abc import Iterable

from league.competition.facts import Game
from league.competition.situation import Situation
from league.forecast.result import Forecast
from league.reports.views.json_views import standings_json
from league.reports.views.reality import reality_of
from league.reports.views.recap import NO_RECORDS, Records, results_in_period
from league.reports.views.recap_lists import recap_lists
from league.reports.views.selection import Selection
from league.reports.views.worksheets import Value, Worksheet
from league.stats.games import overtimes

_DECIMALS = 4
_GAME_HEADERS = "game stage round date visitor visitor_name visitor_points home home_name home_points overtimes forfeit"


def games_sheet(situation: Situation, games: Iterable[Game]) -> Worksheet:
    """It can be filled in and imported again."""
    notes = situation.competition.notes
    if not notes:
        return Worksheet("games", _GAME_HEADERS.split(), [_game_row(situation, game) for game in games])
    # Under a plain "note" an import would look in it for the game's stage.
    headers = [*_GAME_HEADERS.split(), "own_words"]
    return Worksheet("games", headers, [[*_game_row(situation, game), notes.get(game.number)] for game in games])


def _game_row(situation: Situation, game: Game) -> list[Value]:
    entrants, score = situation.competition.entrants, game.score
    row: list[Value] = [game.number, game.stage, game.round, game.date]
    points = (score.visitor_points, score.home_points) if score else (None, None)
    for team, scored in zip((game.visitor, game.home), points, strict=True):
        row += [entrants[team].code, entrants[team].name, scored]
    forfeit = None if game.forfeited_by is None else entrants[game.forfeited_by].code
    return [*row, overtimes(score) if score and score.lines else None, forfeit]


def standings_sheet(situation: Situation, selection: Selection) -> Worksheet:
    headers = "code name conference division group rank seed wins losses percentage games_behind"
    headers += " points_for points_against tiebreak clinched real_wins real_losses"
    headers += " division_rank division_games_behind plays_as_wins plays_as_losses"
    rows: list[list[Value]] = []
    for values in standings_json(situation, selection):
        games = values["wins"] + values["losses"]
        values["percentage"] = round(values["wins"] / games, _DECIMALS) if games else None
        rows.append([values[key] for key in headers.split()])
    return Worksheet("standings", headers.split(), rows)


def bracket_sheet(situation: Situation, selection: Selection) -> Worksheet:
    """A row for each series. Teams not yet known are blank."""
    headers = ["stage", "round", "title", "conference", "best_of"]
    for side in ("first", "second"):
        headers += [side, *(f"{side}_{what}" for what in ("name", "seed", "wins", "points"))]
    entrants = situation.competition.entrants
    rows: list[list[Value]] = []
    for state in (
        state for state in situation.series.values() if not state.needless and selection.includes(state.teams)
    ):
        round_, series = state.round, state.series
        row: list[Value] = [round_.stage, round_.number, round_.title, series.section or None, len(series.hosts)]
        scores = [game.score for game in state.games if game.score]
        for team, seed in zip(state.teams, state.seeds, strict=True):
            if team is None:
                row += [None] * 5
                continue
            points = sum(score.points_of(team) for score in scores)
            row += [entrants[team].code, entrants[team].name, seed, state.games_won(team), points if scores else None]
        rows.append([*row, None if state.winner is None else entrants[state.winner].code])
    return Worksheet("bracket", [*headers, "winner"], rows)


def recap_sheet(situation: Situation, selection: Selection, records: Records = NO_RECORDS) -> Worksheet:
    """A row for each item of news, then one for each result, whose text is the user's note."""
    games, entrants = results_in_period(situation, selection), situation.competition.entrants
    headers, notes = _GAME_HEADERS.split(), situation.competition.notes
    rows: list[list[Value]] = []
    for topic in recap_lists(situation, games, selection, records):
        for item in topic.items:
            team = None if item.team is None else entrants[item.team].code
            figure = item.figure and round(item.figure, _DECIMALS)
            game = _game_row(situation, item.game) if item.game else [None] * len(headers)
            rows.append([topic.title, team, figure, *game, item.text])
    rows += [["Results", None, None, *_game_row(situation, game), notes.get(game.number)] for game in games]
    return Worksheet("recap", ["section", "team", "figure", *headers, "text"], rows)


def reality_sheet(situation: Situation, selection: Selection) -> Worksheet:
    headers = (
        "code name real_wins real_losses games wins baseline_wins expected_wins bias luck plays_as_wins plays_as_losses"
    )
    rows: list[list[Value]] = []
    for team, one in reality_of(situation, selection).teams.items():
        figures = (round(figure, _DECIMALS) for figure in (one.real, one.expected, one.bias, one.luck))
        plays_as = team.today.wins, team.today.losses
        rows.append([team.code, team.name, *team.real_record, one.games, one.wins, *figures, *plays_as])
    return Worksheet("reality", headers.split(), rows)


def forecast_sheet(situation: Situation, forecast: Forecast) -> Worksheet:
    """Chances run from 0 to 1. A round's is that of getting so far; a seed's is before any play-in."""
    places = max(len(outlook.seeds) for outlook in forecast.teams)
    headers = ["code", "name", "table", "mean_wins", "likely_from", "likely_to", "play_in", "playoffs", "title"]
    headers += [f"{one.stage}_round_{one.number}" for one in forecast.rounds]
    headers += [f"seed_{place}" for place in range(1, places + 1)]
    rows: list[list[Value]] = []
    for outlook in sorted(forecast.teams, key=lambda one: (-one.title.share, -one.mean_wins)):
        team = situation.competition.entrants[outlook.team]
        chances = (outlook.play_in, outlook.playoffs, outlook.title, *outlook.rounds, *outlook.seeds)
        row: list[Value] = [team.code, team.name, outlook.table or None, round(outlook.mean_wins, _DECIMALS)]
        row += [*outlook.likely_wins, *(chance.share for chance in chances)]
        rows.append(row + [None] * (len(headers) - len(row)))
    return Worksheet("forecast", headers, rows)
