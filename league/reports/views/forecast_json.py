"""A forecast as JSON."""

from typing import Any

from league.competition.situation import Situation
from league.forecast.result import Forecast, KeyGame, Outlook
from league.reports.views.forecast import outlook_tables


def forecast_json(situation: Situation, forecast: Forecast) -> dict[str, Any]:
    entrants = situation.competition.entrants

    def team(outlook: Outlook) -> dict[str, Any]:
        chances = {"play_in": outlook.play_in, "playoffs": outlook.playoffs, "title": outlook.title}
        return {
            "code": entrants[outlook.team].code,
            "name": entrants[outlook.team].name,
            "table": outlook.table or None,
            "mean_wins": outlook.mean_wins,
            "likely_wins": list(outlook.likely_wins),
            **{key: chance.share for key, chance in chances.items()},
            "certain": [key for key, chance in chances.items() if chance.certain],
            "seeds": [chance.share for chance in outlook.seeds],
            "rounds": [chance.share for chance in outlook.rounds],
        }

    def key_game(one: KeyGame) -> dict[str, Any]:
        game = situation.by_number[one.number]
        return {
            "id": game.number,
            "date": game.date and game.date.isoformat(),
            "visitor": entrants[game.visitor].code,
            "home": entrants[game.home].code,
            "playoffs": one.playoffs._asdict(),
            "title": one.title._asdict(),
        }

    return {
        "runs": forecast.runs,
        "seed": forecast.seed,
        "error": forecast.error,
        "rounds": [{"stage": one.stage, "round": one.number, "title": one.title} for one in forecast.rounds],
        "teams": [team(outlook) for outlooks in outlook_tables(situation, forecast).values() for outlook in outlooks],
        "team": None if forecast.team is None else entrants[forecast.team].code,
        "key_games": [key_game(one) for one in forecast.key_games],
    }
