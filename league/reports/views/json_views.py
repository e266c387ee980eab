"""The JSON that scripts rely on. Keys may be added, and never renamed or taken away."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from engine.house_rules import rules_in_order
from engine.matchup import Setup
from league.archive.export import Json, game_json, score_json, team_code
from league.competition.facts import Game, Result
from league.competition.situation import SeriesState, Situation
from league.reports.views.selection import EVERYTHING, Selection, selected_standings

if TYPE_CHECKING:
    from engine.commentary import Call
    from engine.scorers import Rosters
    from league.history.teams import RealTeam


def _commentary(calls: Sequence["Call"]) -> list[str]:
    return [f"{call.text} ({call.visitor_points}-{call.home_points})" for call in calls]


def box_json(situation: Situation, game: Game) -> Json:
    from league.reports.views.box_scores import lines_json, player_ids
    from league.reports.views.calls import game_calls
    from league.stats.box_scores import game_lines

    return {
        **game_json(situation, game),
        "commentary": _commentary(game_calls(situation, game)),
        **lines_json(game_lines(situation.competition, game), game.score, player_ids(situation.competition, game)),
    }


def play_json(setup: Setup, result: Result, seed: int | None, rosters: "Rosters") -> Json:
    from engine.commentary import commentary
    from league.reports.views.box_scores import exhibition_player_ids, lines_json
    from league.stats.box_scores import result_lines

    return {
        **dict.fromkeys(("id", "stage", "round", "date")),
        "visitor": setup.visitor.name,
        "home": setup.home.name,
        **score_json(result),
        "referees": list(setup.referees) or None,
        "rules": rules_in_order(setup.rules),
        "seed": seed,
        "commentary": _commentary(commentary(setup, result.rolls or (), rosters)),
        **lines_json(result_lines(setup, rosters, result), result, exhibition_player_ids(setup, rosters)),
    }


def teams_json(teams: Iterable["RealTeam"]) -> list[Json]:
    keys = ("code", "name", "season", "wins", "losses", "conference", "division", "franchise", "league")
    return [{key: getattr(team, key) for key in keys} for team in teams]


def standings_json(situation: Situation, selection: Selection = EVERYTHING) -> list[Json]:
    """Return the standings as rows of values. The spreadsheet is made from the same rows."""
    return [
        {
            **{key: getattr(standing.entrant, key) for key in ("code", "name", "conference", "division", "group")},
            **{key: getattr(standing, key) for key in ("rank", "wins", "losses", "points_for", "points_against")},
            "tiebreak": standing.tiebreak,
            "clinched": standing.prospect.clinched,
            "real_wins": standing.entrant.real_record[0],
            "real_losses": standing.entrant.real_record[1],
            "plays_as_wins": standing.entrant.today.wins,
            "plays_as_losses": standing.entrant.today.losses,
            "seed": standing.seed,
            "magic_number": standing.prospect.magic_number,
            "won_division": standing.prospect.won_division,
            "place": standing.placing.place,
            **{key: getattr(standing, key) for key in ("games_behind", "division_rank", "division_games_behind")},
            "plays_as": standing.entrant.rating,
        }
        for standing in selected_standings(situation, selection)
    ]


def _series_json(situation: Situation, state: SeriesState) -> Json:
    return {
        "stage": state.round.stage,
        "round": state.round.number,
        "title": state.round.title,
        "conference": state.series.section or None,
        "best_of": len(state.series.hosts),
        "teams": [team_code(situation, team) for team in state.teams],
        "seeds": list(state.seeds),
        "wins": [state.games_won(team) for team in state.teams],
        "home_court": team_code(situation, state.court),
        "winner": team_code(situation, state.winner),
        "games": [game.number for game in state.games],
    }


def bracket_json(situation: Situation) -> Json:
    series = [_series_json(situation, state) for state in situation.series.values() if not state.needless]
    return {"champion": team_code(situation, situation.champion), "series": series}
