"""Build the competitions that the forecast's tests share."""

import random

from league.cli.uploads import read_upload
from league.competition.facts import Result
from league.competition.progress.withdrawal import withdrawn_entrant
from league.competition.resolver import resolve
from tests.builders import season, win_for


def own_league(tmp_path, size, conferences=1, divisions=0, **options):
    """Return a season of made-up teams, read from a teams file."""
    lines = ["name,wins" + ",conference" * (conferences > 1) + ",division" * bool(divisions)]
    for team in range(size):
        conference = f",Side {team % conferences}" * (conferences > 1)
        lines.append(
            f"Club {team},{30 + team * 7 % 25}{conference}" + f",Part {team % (divisions or 1)}" * bool(divisions)
        )
    path = tmp_path / "teams.csv"
    path.write_text("\n".join(lines))
    return season(None, teams_file=read_upload(path), **options)


def play_by_coin_toss(competition, games=None, seed=0):
    """Play this many games, or all of them, and return the situation. A coin toss decides each, by a point or two."""
    luck, count = random.Random(seed), iter(range(10**9 if games is None else games))

    def player(game):
        if next(count, None) is not None:
            return win_for(game, luck.choice((game.visitor, game.home)), luck.choice((1, 2)))

    return resolve(competition, player)


def with_withdrawals(competition, *teams):
    for team in teams:
        gone = withdrawn_entrant(resolve(competition), team)
        competition = competition._replace(
            entrants=tuple(gone if one.id == team else one for one in competition.entrants)
        )
    return competition


def with_dropped_games(competition, *games):
    dropped = {game.number: Result(game.visitor, game.home, "dropped") for game in games}
    return competition._replace(results=competition.results | dropped)


def with_cleared_game(competition, number):
    return competition._replace(results={key: one for key, one in competition.results.items() if key != number})
