"""Build competitions in memory, for tests that need no database."""

from league import parsing
from league.actions.competitions import starting
from league.competition.facts import Result
from league.competition.playing import auto_play
from league.competition.resolver import resolve
from league.setup.plans import Plan
from league.setup.season import SeasonRequest, plan_season
from league.setup.tournament import TournamentRequest, plan_tournament


def _parse_options(options):
    """Return a request's fields, parsing the rules and lists that were given as typed text."""
    parsers = {"rules": parsing.parse_rules, "best_of": parsing.parse_best_of, "tiebreaks": parsing.parse_tiebreaks}
    return options | {field: parse(options[field]) for field, parse in parsers.items() if field in options}


def season(year=2024, seed=1, **options):
    return plan_season(
        SeasonRequest(name=str(year or "League"), year=year, seed=seed, **_parse_options(options))
    ).competition


def store(access, competition):
    return starting.store_plan(access, Plan(competition, []))


def made_up_teams(size):
    return [f"Team {number}:{max(5, 72 - number)}" for number in range(1, size + 1)]


def tournament(teams, seed=1, **options):
    """Build a tournament from a list of teams' spellings, or a number of made-up teams. Entrant 0 is the top seed."""
    teams = made_up_teams(teams) if isinstance(teams, int) else teams
    return plan_tournament(TournamentRequest(name="Cup", teams=teams, seed=seed, **_parse_options(options))).competition


def played(competition, games=None):
    """Return the situation after auto-playing this many games, or all of them."""
    count = iter(range(10**9 if games is None else games))
    return resolve(competition, lambda game: None if next(count, None) is None else auto_play(competition, game))


def win_for(game, team, by=10):
    points = (100, 100 + by) if team == game.home else (100 + by, 100)
    return Result(game.visitor, game.home, "final", *points)


def better_seed_wins(game):
    return win_for(game, min(game.visitor, game.home))
