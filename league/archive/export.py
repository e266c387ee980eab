"""A competition as JSON values: all its facts, and the games that follow from them."""

import datetime
from typing import Any

from engine.house_rules import rules_in_order
from league.competition.facts import Entrant, Game, Result
from league.competition.format_data import format_to_data
from league.competition.off_season import off_season_to_data
from league.competition.playing import referees_of
from league.competition.situation import Situation
from league.stats.games import overtimes

EXPORT_FORMAT = 2

Json = dict[str, Any]


def export_json(situation: Situation) -> Json:
    competition = situation.competition
    codes = [entrant.code for entrant in competition.entrants]

    def sides(result: Result) -> Json:
        return {"visitor": codes[result.visitor], "home": codes[result.home]}

    return {
        "format": EXPORT_FORMAT,
        "name": competition.name,
        "title": competition.title,
        "followed": [codes[team] for team in competition.followed],
        "kind": competition.kind,
        "year": competition.year,
        "eve": _iso(competition.regular_season_end),
        "seed": competition.seed,
        "rules": rules_in_order(competition.rules),
        "server_dice": competition.server_dice,
        "champion": team_code(situation, situation.champion),
        "teams": [_team_json(entrant) for entrant in competition.entrants],
        "games": [game_json(situation, game) | _own_facts(game.score) for game in situation.games],
        "dropped": [
            {"id": number, **sides(result)}
            for number, result in sorted(competition.results.items())
            if result.status == "dropped"
        ],
        "settlements": [[codes[team] for team in teams] for teams in competition.settlements],
        "tiebreakers": [
            {**sides(one), "visitor_points": one.visitor_points, "home_points": one.home_points, "date": _iso(one.date)}
            for one in competition.tiebreakers
        ],
        "schedule": [[one.round, _iso(one.date), codes[one.visitor], codes[one.home]] for one in competition.fixtures],
        "structure": format_to_data(competition.format),
        "off_season": off_season_to_data(competition.off_season),
    }


def game_json(situation: Situation, game: Game) -> Json:
    sometimes = {"begun": list(game.begun), "note": situation.competition.notes.get(game.number)}
    return {
        "id": game.number,
        "stage": game.stage,
        "round": game.round,
        "date": _iso(game.date),
        "visitor": team_code(situation, game.visitor),
        "home": team_code(situation, game.home),
        **score_json(game.score),
        "referees": list(referees_of(situation.competition, game.number)) or None,
        "forfeit": team_code(situation, game.forfeited_by),
    } | {key: value for key, value in sometimes.items() if value}


def score_json(score: Result | None) -> Json:
    return {
        "visitor_points": score and score.visitor_points,
        "home_points": score and score.home_points,
        "overtimes": score and overtimes(score),
        "lines": score and score.lines and [list(line) for line in score.lines],
        "rolls": score and score.rolls and list(score.rolls),
    }


def team_code(situation: Situation, team: int | None) -> str | None:
    return None if team is None else situation.competition.entrants[team].code


def _team_json(entrant: Entrant) -> Json:
    fields = entrant._asdict() | {"roles": entrant.roles and list(entrant.roles)}
    del fields["id"], fields["packed_cards"]
    return fields | {"cards": [card._asdict() for card in entrant.cards]}


def _own_facts(score: Result | None) -> Json:
    facts = {"own_date": _iso(score.date), "own_host": score.own_host} if score else {}
    return {key: value for key, value in facts.items() if value}


def _iso(date: datetime.date | None) -> str | None:
    return date.isoformat() if date else None
