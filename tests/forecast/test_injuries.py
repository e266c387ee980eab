"""Check how injuries change a forecast, against exact chances that are worked out here game by game."""

from math import sqrt

import pytest

from engine.odds.pregame import home_win_chance
from league.competition.playing import setup_of
from league.competition.resolver import resolve
from league.errors import MoveError
from league.forecast.chances import Chances
from league.forecast.run import forecast
from league.market.transfers import Leg, injure, trade
from tests.builders import season, tournament, win_for

RUNS = 400_000


def exact_titles(competition):
    """Return each team's chance of the title, by entering both results of every game in turn."""
    situation = resolve(competition)
    if situation.champion is not None:
        return [float(team.id == situation.champion) for team in competition.entrants]
    game = situation.unplayed[0]
    home_win = home_win_chance(setup_of(situation.competition, game))
    if_home, if_visitor = (
        exact_titles(situation.competition.with_results({game.number: win_for(game, winner)}))
        for winner in (game.home, game.visitor)
    )
    return [home_win * one + (1 - home_win) * other for one, other in zip(if_home, if_visitor, strict=True)]


@pytest.mark.parametrize(("jordan", "james"), [(1, 1), (2, 3), (4, 4), (80, 5)])
def test_an_injury_ends_on_the_right_game_whatever_the_length_of_the_series_before(jordan, james):
    cup = tournament(["1996 Bulls", "2009 Cavaliers", "1986 Celtics"], best_of="3", rules="true-to-record")
    cup = injure(resolve(cup), "Michael Jordan", jordan)
    cup = injure(resolve(cup), "LeBron James", james)
    titles = [team.title.share for team in forecast(resolve(cup), RUNS, workers=1).teams]
    assert titles == pytest.approx(exact_titles(cup), abs=4 * 0.5 / sqrt(RUNS))


def test_a_short_injury_costs_wins_and_only_a_long_one_costs_the_title():
    start = resolve(season(1996, rules="true-to-record"))
    bulls = next(team.id for team in start.competition.entrants if team.code == "CHI")
    fit, short, long = (
        forecast(situation, 10_000, workers=1).teams[bulls]
        for situation in (start, *(resolve(injure(start, "Michael Jordan", games)) for games in (3, 120)))
    )
    assert fit.mean_wins - 1 < short.mean_wins < fit.mean_wins - 0.1
    assert short.title.share == pytest.approx(fit.title.share, abs=0.02)
    assert long.mean_wins == pytest.approx(60, abs=1.5) and long.title.share < fit.title.share / 2


def test_games_with_the_same_odds_share_a_kind_after_moves():
    moved = trade(resolve(season(1957, rules="true-to-record")), [Leg("Bob Pettit", 0)])
    chances = Chances(resolve(injure(resolve(moved), "Bob Cousy", 80)))
    assert len(chances.setups) <= 19  # a swing runs from -9 to 9


def test_there_is_no_forecast_during_a_draft():
    with pytest.raises(MoveError, match="The draft comes first"):
        forecast(resolve(season(1957, draft="1957")))
