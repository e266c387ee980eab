"""Check who is on a team and who is absent, against real players' seasons."""

import datetime
from functools import cache
from itertools import groupby

import pytest

from engine.players.scorers import rotation_of
from league.competition.attendance import absent_regulars, rosters_of
from league.competition.games.postponing import move_game
from league.competition.playing import auto_play, setup_of
from league.competition.resolver import resolve
from league.setup.season import SeasonRequest, plan_season


@cache
def season(year):
    return plan_season(SeasonRequest(name="real", year=year, seed=5)).competition


def team_games(competition, code, situation=None):
    team = next(one.id for one in competition.entrants if one.code == code)
    return team, [game for game in (situation or resolve(competition)).games if game.involves(team)]


def dressed(competition, game, team):
    rosters, side = rosters_of(competition, game), int(team == game.home)
    return {rosters.cards(side)[one].name for one in rotation_of(setup_of(competition, game), rosters, side).dressed}


@pytest.mark.parametrize("absences", ["season", "never"])
def test_traded_players_come_and_go_on_their_real_dates(absences):
    competition = season(2025)._replace(absences=absences)
    team, games = team_games(competition, "LAL")
    days = {
        name: [game.date for game in games if name in dressed(competition, game, team)]
        for name in ("Anthony Davis", "Luka Dončić")
    }
    assert max(days["Anthony Davis"]) < datetime.date(2025, 2, 2) <= min(days["Luka Dončić"])
    really_played = (42, 28)
    counts = tuple(map(len, days.values()))
    assert counts == pytest.approx(really_played, abs=1) if absences == "season" else sum(counts) == 82


def test_a_regular_misses_games_in_runs_and_is_named_as_out():
    competition = season(1986)
    team, games = team_games(competition, "CHI")
    plays = ["Michael Jordan" in dressed(competition, game, team) for game in games]
    assert sum(plays) == 18 and sum(not played for played, _ in groupby(plays)) <= 4
    named = [[card.name for card in absent_regulars(competition, game)[team == game.home]] for game in games]
    assert ["Michael Jordan" not in out for out in named] == plays


def test_everyone_plays_about_the_games_on_the_card():
    competition = season(1986)
    for code in ("BOS", "CHI", "LAL"):
        team, games = team_games(competition, code)
        nights = [dressed(competition, game, team) for game in games]
        out = [rosters_of(competition, game).out[team == game.home] for game in games]
        for player, card in enumerate(competition.entrants[team].cards):
            fit = sum(player not in night for night in out)
            assert fit == pytest.approx(0.82 * card.plays, abs=0.5)
            # When more are fit than there is time for, the last of them sit, but never one who holds a role.
            assert fit - (0 if card.role else 4) <= sum(card.name in night for night in nights) <= fit


@pytest.mark.parametrize(("absences", "anyone_out"), [("season", False), ("never", False), ("always", True)])
def test_playoffs_are_at_full_strength_unless_absences_are_always(absences, anyone_out):
    competition = season(1950)._replace(absences=absences)
    situation = resolve(competition, lambda game: auto_play(competition, game))
    playoffs = [game for game in situation.games if game.series]
    assert any(any(absent_regulars(competition, game)) for game in playoffs) == anyone_out
    for game in playoffs:
        gone = {card.name for card in competition.entrants[game.home].cards if card.leaves}
        assert not gone & dressed(competition, game, game.home)


def test_a_real_team_outside_its_season_has_its_closing_roster():
    competition = season(2025)._replace(year=None)
    team, games = team_games(competition, "LAL")
    nights = [dressed(competition, game, team) for game in games]
    assert not any("Anthony Davis" in night for night in nights)
    assert sum("Luka Dončić" in night for night in nights) == pytest.approx(82 * 28 / 35, abs=6)


def test_moving_a_game_past_a_trade_changes_its_players_and_no_other_games():
    competition = season(2025)
    team, games = team_games(competition, "LAL")
    moved = move_game(competition, games[3], datetime.date(2025, 4, 20).toordinal())
    _, after = team_games(moved, "LAL")
    for old, new in zip(games, after, strict=True):
        assert (rosters_of(competition, old) == rosters_of(moved, new)) == (old != games[3])
    assert "Luka Dončić" in dressed(moved, after[3], team) and "Anthony Davis" not in dressed(moved, after[3], team)
