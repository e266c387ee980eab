"""Convert a competition to JSON values: all its stored facts, and the games that follow from them."""

import datetime
import json
from collections.abc import Iterable
from typing import Any

from engine.players.cards import Card
from engine.rules.house_rules import rules_in_order
from league.competition.facts import Competition, Entrant, Game, Result
from league.competition.formats.format import format_to_data
from league.competition.moves import draft_to_data, moves_to_data
from league.competition.off_season import off_season_to_data
from league.competition.playing import referees_of
from league.competition.situation import Situation
from league.competition.team_versions import TeamVersion
from league.stats.games import overtimes

EXPORT_FORMAT = 3

Json = dict[str, Any]


def export_json(situation: Situation) -> Json:
    """Return the export of one competition, without the other seasons of its dynasty."""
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
        "absences": competition.absences,
        "moves": moves_to_data(competition.moves) or [],
        "draft": draft_to_data(competition.draft),
        "trade_deadline": competition.trade_deadline,
        "first_dates": [[number, _iso(date)] for number, date in sorted(competition.first_dates.items())],
        "champion": team_code(situation, situation.champion),
        "teams": [_team_json(entrant) for entrant in competition.entrants],
        "games": [game_json(situation, game) | _restore_keys(competition, game) for game in situation.games],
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
    """Return a game as JSON values. The keys `begun` and `note` are left out when they are empty."""
    optional = {"begun": list(game.begun), "note": situation.competition.notes.get(game.number)}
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
    } | {key: value for key, value in optional.items() if value}


def score_json(score: Result | None) -> Json:
    """Return the keys that describe a score. Each is None if the game has no score."""
    return {
        "visitor_points": score and score.visitor_points,
        "home_points": score and score.home_points,
        "overtimes": score and overtimes(score),
        "lines": score and score.lines and [list(line) for line in score.lines],
        "rolls": score and score.rolls and list(score.rolls),
    }


def team_code(situation: Situation, team: int | None) -> str | None:
    return None if team is None else situation.competition.entrants[team].code


def card_json(entrant: Entrant, card: Card) -> Json:
    return card._asdict() | {"id": entrant.player_id(card)}


def _team_json(entrant: Entrant) -> Json:
    fields = entrant._asdict() | {"roles": entrant.roles and list(entrant.roles), "not_kept": list(entrant.not_kept)}
    del fields["id"], fields["packed_cards"], fields["packed_versions"], fields["packed_effect"]
    return fields | {
        "cards": [card_json(entrant, card) for card in entrant.cards],
        "move_effect": _effect_json(entrant.packed_effect),
        "earlier_versions": [_version_json(entrant, version) for version in entrant.versions[:-1]],
    }


def _version_json(entrant: Entrant, version: TeamVersion) -> Json:
    return {
        "wins": version.wins,
        "losses": version.losses,
        "roles": version.roles and list(version.roles),
        "coach": version.coach,
        "move_effect": _effect_json(version.packed_effect),
        "own_wins": version.own_wins,
        "cards": [card_json(entrant, card) for card in version.cards],
    }


def _effect_json(packed: str) -> Any:
    return json.loads(packed) if packed else None


def _restore_keys(competition: Competition, game: Game) -> Json:
    """Return the keys of a game that only a restore needs, leaving out the empty ones."""
    if not game.has_started:
        return {}
    result = competition.results[game.number]
    versions = list(result.versions) if any(result.versions) else None
    facts = {
        "own_date": _iso(result.date),
        "own_host": result.own_host,
        "versions": versions,
        "injuries": list(game.injuries),
    }
    return {key: value for key, value in facts.items() if value}


def _iso(date: datetime.date | None) -> str | None:
    return date.isoformat() if date else None


def dynasty_json(situation: Situation, seasons: Iterable[tuple[int, Situation]]) -> Json:
    """Return a competition's export, with all the seasons of its dynasty under the key `dynasty`.

    The competition's own item in that list holds only its number. The key is left out if it is in no dynasty.
    """
    name = situation.competition.name
    listed = [
        {"number": number} | ({} if one.competition.name == name else export_json(one)) for number, one in seasons
    ]
    return export_json(situation) | ({} if listed == [{"number": 1}] else {"dynasty": listed})
