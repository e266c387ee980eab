import csv
import io
import json
from pathlib import Path

import pytest

from benchmarks import honors as benchmark
from engine.players.scorers import PlayerLine
from engine.rules.matchup import HOME, VISITOR
from league.competition.facts import Result
from league.competition.games.postponing import move_game
from league.competition.playing import auto_play
from league.competition.resolver import resolve
from league.real_leagues.honors import real_winners
from league.real_leagues.leagues import leagues, seed_rows
from league.stats import honor_formulas as formulas
from league.stats.awards import Awards
from league.stats.box_scores import player_of_the_game
from league.stats.honor_formulas import Contender
from league.stats.players import counted_games
from tests.builders import played, season, tournament, win_for
from tests.reports.small_leagues import file_of
from tests.shared import SHARED, needs_shared
from tools.derive_honors import honor_rows
from tools.derive_seeds import source_rows

CUP = ["1986 Celtics", "1996 Bulls", "1962 Warriors", "2017 Warriors"]


def line(player, **figures):
    return PlayerLine(**dict.fromkeys(PlayerLine._fields, 0) | {"player": player, "name": "Al"} | figures)


def contender(name, position="G", *, games=10, starts=10, winning=0.5, saved=0, rookie=False, side=None, **totals):
    return Contender(name, position, side, rookie, games, starts, totals, winning, saved)


def names(contenders):
    return "".join(one.player for one in contenders)


def with_results(situation):
    results = {game.number: game.result for game in situation.played}
    return situation.competition._replace(results=results)


def test_the_formulas_are_the_stated_ones():
    totals = {"points": 200, "assists": 50, "steals": 10, "blocks": 20, "rebounds": 80, "turnovers": 30}
    star = contender("a", winning=0.75, saved=4, field_goals=80, field_goal_attempts=180, **totals)
    assert formulas.impact_a_game(star) == 20 + 5 + 1 + 2 + 8 / 2 - 3 - 10 / 2 == 24
    assert (formulas.mvp_value(star), formulas.merit(star)) == (18, 42)
    assert formulas.defense(star) == 1 + 2 * 2 + 8 / 4 + 4 / 2
    assert formulas.impact({"points": 9, "rebounds": None}) == 9
    assert formulas.minimum_games([contender("a", games=82), contender("b", games=3)]) == 50


def test_each_honor_is_chosen_from_its_own_kind_of_player():
    field = [
        contender("a", points=300),
        contender("b", points=200, starts=5, rookie=True),
        contender("c", points=100, starts=4, rebounds=1),
    ]
    chosen = formulas.best_rookie(field), formulas.best_sixth_player(field), formulas.best_defender(field)
    assert names(chosen) == "bcc"
    assert formulas.best_rookie(field[:1]) is formulas.best_sixth_player(field[:2]) is None


def test_teams_go_by_position_and_the_best_others_fill_an_open_place():
    positions = zip("abcdefghijk", "GGGGGFFFCGG", strict=True)  # the best player first
    field = [contender(name, at, points=200 - ord(name)) for name, at in positions]
    first = formulas.best_five(field)
    assert (names(first), names(formulas.best_five(formulas.without(field, first)))) == ("abfgi", "cdhej")
    assert names(formulas.all_star_teams(field, {None: 3})[None]) == "abfgicde"


def test_the_player_of_the_game_need_not_be_the_top_scorer_or_a_winner():
    home_win = Result(0, 1, "final", 90, 99)
    scorer = line(0, points=30, field_goals=12, field_goal_attempts=32)  # an impact of 20
    all_rounder = line(1, points=10, rebounds=10, assists=10)  # 25
    winners = scorer, all_rounder, line(None, points=59)
    assert player_of_the_game(((line(0, points=37),), winners), home_win) == (HOME, all_rounder)
    assert player_of_the_game(((line(0, points=38),), winners), home_win).side == VISITOR
    assert player_of_the_game((winners, ()), home_win) is None


def test_awards_wait_for_their_games_and_the_finals_mvp_is_a_champion():
    competition = season(1986, games=2, playoff_teams=2, best_of="3")
    early, between, over = (Awards(played(competition, games)) for games in (22, 23, None))
    assert early.race and not any((early.mvp, early.all_league, early.second_team, early.rookie, early.coach))
    assert between.mvp == over.mvp == over.race[0].season
    assert [one.position for one in between.all_league + between.second_team] == list("GGFFC" * 2)
    assert between.rookie.card.experience == 1 and 2 * between.sixth_player.starts < between.sixth_player.games
    assert between.finals_mvp is None and over.finals_mvp.team == over.situation.champion
    assert {one.game.stage for one in over.finals_mvp.log} == {"playoffs"}


def test_every_game_counts_where_there_is_no_opening_stage():
    for situation in (played(tournament(CUP)), played(season(1950, playoffs_only=True, best_of="1"))):
        awards = Awards(situation)
        assert counted_games(situation) == situation.played and awards.mvp and not awards.all_stars


def test_a_champion_with_few_games_can_have_the_mvp():
    competition = tournament(CUP + [f"{year} Lakers" for year in range(1980, 1992)], format="double")

    def result(game):
        """The second seed loses at once, and so plays many more games than the champion."""
        is_upset = (game.stage, game.round) == ("winners", 1) and game.involves(1)
        return win_for(game, game.opponent(1) if is_upset else min(game.visitor, game.home))

    situation = resolve(competition, result)
    assert len(situation.games_of[1]) > len(situation.games_of[0]) == 5
    assert Awards(situation).minimum_games == 3


def test_an_era_without_rebounds_has_every_honor_but_the_defender():
    awards = Awards(played(season(1949, games=4, playoff_teams=2, best_of="1")))
    assert all((awards.mvp, awards.finals_mvp, awards.rookie, awards.sixth_player, awards.coach, awards.all_stars))
    assert awards.defender is None


def test_a_traded_player_is_one_person_with_both_teams_records():
    situation = played(season(1965, games=16))
    games = counted_games(situation)
    (wilt,) = (one for one in Awards(situation).race if one.season.card.name == "Wilt Chamberlain")
    wins = {team: sum(game.winner == team for game in games) for team in wilt.season.teams}
    winning = sum(wins[one.team] / 16 for one in wilt.season.log) / wilt.season.games
    assert len(wins) == 2
    impact = sum(formulas.impact(one.line._asdict()) for one in wilt.season.log) / wilt.season.games
    assert wilt.value == pytest.approx(impact * winning)


def test_all_stars_are_named_at_mid_season_and_never_change():
    competition = season(1957, games=14)
    half = len(Awards(resolve(competition)).first_half)
    assert 28 <= half <= 32 and not Awards(played(competition, half - 1)).all_stars
    middle = played(competition, half)
    named = Awards(middle).all_stars
    assert {name: len(team) for name, team in named.items()} == {"Eastern": 10, "Western": 10}
    assert all(competition.entrants[one.team].conference == name for name, team in named.items() for one in team)
    last = middle.unplayed[-1]
    moved_into_the_past = move_game(with_results(middle), last, middle.played[0].day - 1)
    assert Awards(played(competition)).all_stars == Awards(resolve(moved_into_the_past)).all_stars == named


def test_a_game_postponed_past_mid_season_does_not_hold_up_the_all_stars():
    start = resolve(season(1957, games=14))
    first, last = start.opening_games[0], start.opening_games[-1]
    competition = move_game(start.competition, first, last.day + 1)
    situation = resolve(competition, lambda game: None if game.number == 1 else auto_play(competition, game))
    assert Awards(situation).all_stars and Awards(situation).mvp is None


def test_the_coach_is_that_of_the_winning_team_that_most_beat_its_chances():
    competition = tournament(["1996 Bulls", "1986 Celtics", "1973 76ers"], format="round-robin", legs=2)
    sixers = next(one.id for one in competition.entrants if "76ers" in one.name)
    situation = resolve(competition, lambda game: win_for(game, sixers if game.involves(sixers) else game.home))
    coach = Awards(situation).coach
    assert coach[:4] == ("Roy Rubin", sixers, 4, 0) and coach.expected_wins < 2


def test_a_team_that_folded_wins_nothing():
    situation = played(season(1976, league="aba", real_opponents=True))
    folded = situation.competition.unplaced
    assert folded and not {one.season.team for one in Awards(situation).race} & folded


def test_teams_without_players_have_no_awards():
    situation = played(tournament(4))
    assert not any(json.loads(file_of(situation, "awards", "json").content).values())
    assert len(file_of(situation, "awards", "csv").content.splitlines()) == 1


def test_the_real_winners_are_those_of_the_season_replayed():
    def winners(competition, honor):
        return [(one.card.name, one.code) for one in real_winners(competition).get(honor, [])]

    assert winners(season(1986, games=2), "mvp") == [("Larry Bird", "BOS")]
    assert sorted(winners(season(1995, games=2), "rookie")) == [("Grant Hill", "DET"), ("Jason Kidd", "DAL")]
    assert ("Wilt Chamberlain", "PHI") in winners(season(1965, games=2), "second_team")
    assert winners(season(2024, league="wnba", games=2), "mvp")[0][0] == "A'ja Wilson"
    assert winners(season(1976, league="aba", games=2), "mvp") == winners(tournament(CUP), "mvp") == []


def test_every_format_has_the_honors_beside_the_real_ones():
    situation = played(season(1986, games=8, playoff_teams=2, best_of="1"))
    awards, data = Awards(situation), json.loads(file_of(situation, "awards", "json").content)
    assert data["real_mvp"] == {"name": "Larry Bird", "team": "BOS"} and len(data["all_star"]) == 24
    rows = list(csv.DictReader(io.StringIO(file_of(situation, "awards", "csv").content.decode("utf-8-sig"))))
    by_honor = {row["honor"]: row for row in rows}
    assert len(rows) == 6 + 10 + 24 and by_honor["coach"]["name"] == data["coach"]["name"] == awards.coach.name
    assert (by_honor["rookie"]["name"], by_honor["rookie"]["real_winner"]) == (data["rookie"]["name"], "Patrick Ewing")
    post = file_of(situation, "awards", "markdown").content.decode()
    assert all(text in post for text in ("Alvin Robertson", "Bill Walton", "Western All-Stars", "Impact is points"))


@needs_shared
def test_the_shipped_honors_are_the_reference_ones():
    for league in leagues():
        awards = [] if league == "aba" else source_rows(SHARED / "data", league, "awards.csv")
        assert seed_rows(league, "honors.csv") == honor_rows(
            source_rows(SHARED / "data", league, "players.csv"), awards
        )


@needs_shared
def test_real_totals_give_the_1996_mvp_and_all_league_team():
    hits = benchmark.agreement("nba", 1996)
    assert hits["mvp"] == [True] and sum(hits["all_league"]) >= 4


def test_made_up_players_win_honors_and_a_dynasty_lists_the_mvp(hmb):
    teams = ("Ants", "Bees", "Cats")
    players = [f"{team},{team} Player {letter}" for team in teams for letter in "ABCDEFG"]
    Path("players.csv").write_text("\n".join(["team,name", *players]), encoding="utf-8")
    Path("teams.csv").write_text("name,wins\nAnts,50\nBees,41\nCats,30\n", encoding="utf-8")
    hmb("new", "season", "club", "--teams", "teams.csv", "--players", "players.csv", "--games", 8, "--seed", 1)
    assert "The All-Stars" not in hmb("awards", "club")
    hmb("sim", "club", "--games", 2)
    assert "The All-Stars are named at mid-season, 4 games from now." in hmb("awards", "club")
    hmb("sim", "club", "--all")
    awards = hmb.json("awards", "club")
    assert awards["defender"] and awards["sixth_player"] and len(awards["all_star"]) == 8
    assert (awards["rookie"], awards["coach"]["name"], awards["real"]) == (None, None, {})
    assert awards["mvp"]["name"] in hmb("history", "club")
