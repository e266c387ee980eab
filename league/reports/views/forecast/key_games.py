"""List the games that matter most to one team's chances."""

from collections.abc import Callable
from typing import Any

from league.competition.facts import Game
from league.competition.situation import Situation
from league.forecast.result import Chance, Forecast, KeyGame, Swing
from league.reports.views.columns import Column, adjust, make_table, read_from
from league.reports.views.common_columns import number_and_day_columns
from league.reports.views.document import Block, Cell, Notes
from league.reports.views.forecast.forecast_wording import forecast_chance_text, margin_text


def key_games_blocks(situation: Situation, forecast: Forecast, team: int) -> list[Block]:
    entrants, outlook = situation.competition.entrants, forecast.teams[team]
    title = f"Games that matter most to {entrants[team].name}"
    if outlook.title.certain:
        why = "it has already won the title" if outlook.title.share else "it cannot win the title"
        return [Notes(title, [f"None, because {why}."])]
    if not forecast.key_games:
        return [
            Notes(
                title, ["No single game changes its chances by more than the sampling error. More runs may find one."]
            )
        ]
    games = situation.by_number

    def root_for(one: KeyGame) -> Cell:
        wanted = entrants[games[one.number].home if one.home_is_best else games[one.number].visitor]
        return Cell(wanted.code, True, wanted.id)

    def teams(game: Game) -> str:
        return f"{entrants[game.visitor].code} at {entrants[game.home].code}"

    about_the_game: list[Column[Game]] = [
        *adjust(number_and_day_columns(situation.competition), "date", heading="When"),
        Column("teams", "Teams", "The visitor and the home team", teams, numeric=False),
    ]
    columns: list[Column[KeyGame]] = [
        *read_from(about_the_game, lambda row: games[row.number]),
        Column("root_for", "Root for", "The team whose win would help", root_for, numeric=False),
    ]
    error = max(one.title.error for one in forecast.key_games)
    if not outlook.playoffs.certain:
        heading = "Advance" if situation.competition.format.opening == "group" else "Playoffs"
        columns += _swing_columns("playoffs", heading, "reaching the bracket", lambda row: row.playoffs, forecast.runs)
        error = max(error, *(one.playoffs.error for one in forecast.key_games))
    columns += _swing_columns("title", "Title", "winning the title", lambda row: row.title, forecast.runs)
    note = "Each pair of figures shows its chance if the team to root for wins, and if that team loses. "
    note += f"The gap between them is accurate to ±{margin_text(error)} percentage points."
    return [make_table(title, columns, forecast.key_games), Notes("", [note])]


def key_game_json(situation: Situation, key_game: KeyGame) -> dict[str, Any]:
    entrants, game = situation.competition.entrants, situation.by_number[key_game.number]
    return {
        "id": game.number,
        "date": game.date and game.date.isoformat(),
        "visitor": entrants[game.visitor].code,
        "home": entrants[game.home].code,
        "playoffs": key_game.playoffs._asdict(),
        "title": key_game.title._asdict(),
    }


def _swing_columns(
    key: str, heading: str, goal: str, swing_of: Callable[[KeyGame], Swing], runs: int
) -> list[Column[KeyGame]]:
    """Return the chance of a goal if the team to root for wins, and if it does not."""

    def chance(one: KeyGame, home_wins: bool) -> str:
        swing = swing_of(one)
        return forecast_chance_text(Chance(swing.if_home_wins if home_wins else swing.if_visitor_wins), runs)

    about = f"The chance of {goal} if the team to root for"
    return [
        Column(f"{key}_if_so", heading, f"{about} wins", lambda row: chance(row, row.home_is_best)),
        Column(f"{key}_if_not", "or else", f"{about} loses", lambda row: chance(row, not row.home_is_best)),
    ]
