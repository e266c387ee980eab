"""Competitions that the forecast's tests share."""

import random

from league.cli.uploads import read_upload
from league.competition.facts import Result
from league.competition.progress.withdrawal import withdrawn
from league.competition.resolver import resolve
from tests.builders import season, win_for


def own_league(tmp_path, size, conferences=1, divisions=0, **options):
    lines = ["name,wins" + ",conference" * (conferences > 1) + ",division" * bool(divisions)]
    for team in range(size):
        conference = f",Side {team % conferences}" * (conferences > 1)
        lines.append(
            f"Club {team},{30 + team * 7 % 25}{conference}" + f",Part {team % (divisions or 1)}" * bool(divisions)
        )
    path = tmp_path / "teams.csv"
    path.write_text("\n".join(lines))
    return season(None, teams_file=read_upload(path), **options)


def by_coin(competition, games=None, seed=0):
    """The situation after so many games, or all, each won by a point or two on the toss of a coin."""
    luck, count = random.Random(seed), iter(range(10**9 if games is None else games))

    def player(game):
        if next(count, None) is not None:
            return win_for(game, luck.choice((game.visitor, game.home)), luck.choice((1, 2)))

    return resolve(competition, player)


def withdrawing(competition, *teams):
    for team in teams:
        gone = withdrawn(resolve(competition), team)
        competition = competition._replace(
            entrants=tuple(gone if one.id == team else one for one in competition.entrants)
        )
    return competition


def dropping(competition, *games):
    dropped = {game.number: Result(game.visitor, game.home, "dropped") for game in games}
    return competition._replace(results=competition.results | dropped)


def clearing(competition, number):
    return competition._replace(results={key: one for key, one in competition.results.items() if key != number})
