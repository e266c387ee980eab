"""The JSON that scripts rely on. Keys may be added, and never renamed or taken away."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from engine.matchup import Setup
from league.competition.facts import Game, Result
from league.competition.format_data import format_to_data
from league.competition.playing import referees_of, setup_of
from league.competition.situation import SeriesState, Situation
from league.reports.views.wording import progress, rules_in_order
from league.stats.games import overtimes
from league.stats.standings import all_standings

if TYPE_CHECKING:
    from league.history.teams import RealTeam

Json = dict[str, Any]


def _score_json(score: Result | None) -> Json:
    return {
        "visitor_points": score and score.visitor_points,
        "home_points": score and score.home_points,
        "overtimes": score and overtimes(score),
        "lines": score and score.lines and [list(line) for line in score.lines],
        "rolls": score and score.rolls and list(score.rolls),
    }


def game_json(situation: Situation, game: Game) -> Json:
    entrants = situation.competition.entrants
    return {
        "id": game.number,
        "stage": game.stage,
        "round": game.round,
        "date": game.date and game.date.isoformat(),
        "visitor": entrants[game.visitor].code,
        "home": entrants[game.home].code,
        **_score_json(game.score),
        "referees": list(referees_of(situation.competition, game.number)) or None,
        "forfeit": _code(situation, game.forfeited_by),
    } | ({"begun": list(game.begun)} if game.begun else {})


def _commentary(setup: Setup, rolls: Sequence[int]) -> list[str]:
    from engine.commentary import commentary

    return [f"{call.text} ({call.visitor_points}-{call.home_points})" for call in commentary(setup, rolls)]


def box_json(situation: Situation, game: Game) -> Json:
    rolls = game.score.rolls or () if game.score else game.begun
    return game_json(situation, game) | {"commentary": _commentary(setup_of(situation.competition, game), rolls)}


def play_json(setup: Setup, result: Result, seed: int | None) -> Json:
    return {
        **dict.fromkeys(("id", "stage", "round", "date")),
        "visitor": setup.visitor.name,
        "home": setup.home.name,
        **_score_json(result),
        "referees": list(setup.referees) or None,
        "rules": rules_in_order(setup.rules),
        "seed": seed,
        "commentary": _commentary(setup, result.rolls or ()),
    }


def teams_json(teams: Iterable["RealTeam"]) -> list[Json]:
    keys = ("code", "name", "season", "wins", "losses", "conference", "division", "franchise")
    return [{key: getattr(team, key) for key in keys} for team in teams]


def standings_json(situation: Situation) -> list[Json]:
    return [
        {
            **{key: getattr(standing.entrant, key) for key in ("code", "name", "conference", "division", "group")},
            **{key: getattr(standing, key) for key in ("rank", "wins", "losses", "points_for", "points_against")},
            "tiebreak": standing.tiebreak,
            "clinched": standing.prospect.clinched,
            "real_wins": standing.entrant.wins if standing.entrant.origin else None,
            "seed": standing.seed,
            "magic_number": standing.prospect.magic_number,
            "won_division": standing.prospect.won_division,
            "place": standing.placing.place,
        }
        for standing in all_standings(situation)
    ]


def _code(situation: Situation, team: int | None) -> str | None:
    return None if team is None else situation.competition.entrants[team].code


def _series_json(situation: Situation, state: SeriesState) -> Json:
    return {
        "stage": state.round.stage,
        "round": state.round.number,
        "title": state.round.title,
        "conference": state.series.section or None,
        "best_of": len(state.series.hosts),
        "teams": [_code(situation, team) for team in state.teams],
        "seeds": list(state.seeds),
        "wins": [sum(game.winner == team for game in state.games if game.result) for team in state.teams],
        "home_court": _code(situation, state.court),
        "winner": _code(situation, state.winner),
        "games": [game.number for game in state.games],
    }


def bracket_json(situation: Situation) -> Json:
    series = [_series_json(situation, state) for state in situation.series.values() if not state.needless]
    return {"champion": _code(situation, situation.champion), "series": series}


def status_json(situation: Situation) -> Json:
    competition = situation.competition
    return {
        "name": competition.name,
        "kind": competition.kind,
        "title": competition.format.title,
        "year": competition.year,
        "seed": competition.seed,
        "rules": rules_in_order(competition.rules),
        "teams": len(competition.entrants),
        "played": len(situation.played),
        "progress": progress(situation),
        "next_game": situation.unplayed[0].number if situation.unplayed else None,
        "champion": _code(situation, situation.champion),
    }


def export_json(situation: Situation) -> Json:
    from league.archive.restore import EXPORT_FORMAT

    competition = situation.competition
    codes = [entrant.code for entrant in competition.entrants]

    def with_own_facts(game: Game) -> Json:
        score = game.score
        facts = {"own_date": score and score.date and score.date.isoformat(), "own_host": score and score.own_host}
        return game_json(situation, game) | {key: value for key, value in facts.items() if value}

    return {
        "format": EXPORT_FORMAT,
        "name": competition.name,
        "kind": competition.kind,
        "year": competition.year,
        "eve": competition.regular_season_end and competition.regular_season_end.isoformat(),
        "seed": competition.seed,
        "rules": rules_in_order(competition.rules),
        "champion": _code(situation, situation.champion),
        "teams": [
            {key: list(value) if isinstance(value, tuple) else value for key, value in fields.items() if key != "id"}
            for fields in (entrant._asdict() for entrant in competition.entrants)
        ],
        "games": [with_own_facts(game) for game in situation.games],
        "dropped": [
            {"id": number, "visitor": codes[result.visitor], "home": codes[result.home]}
            for number, result in sorted(competition.results.items())
            if result.status == "dropped"
        ],
        "settlements": [[codes[team] for team in teams] for teams in competition.settlements],
        "schedule": [
            [number, date and date.isoformat(), codes[visitor], codes[home]]
            for number, date, visitor, home in competition.fixtures
        ],
        "structure": format_to_data(competition.format),
    }
