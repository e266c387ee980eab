from league.reports.views.records.record_book import record_book_view
from league.stats.box_scores import game_lines
from league.stats.player_statistics import POINTS
from league.stats.players import counted_games, highs, player_seasons
from tests.builders import played, season, tournament

CUP = ["1986 Celtics", "1996 Bulls", "1962 Warriors", "2017 Warriors"]


def test_the_record_book_has_the_best_line_of_any_box_score():
    situation = played(tournament(CUP, best_of="3"))
    lines = [one for game in situation.played for own in game_lines(situation.competition, game) for one in own]
    most = sorted((one.points for one in lines if one.player is not None), reverse=True)[:3]
    assert [high.figure for high in highs(player_seasons(situation.competition, situation.played), POINTS, 3)] == most
    assert [int(row.cells[1].text) for row in record_book_view(situation).blocks[-1].rows[:3]] == most


def test_a_team_that_folded_has_missed_the_games_that_the_others_played():
    situation = played(season(1976, league="aba", real_opponents=True))
    competition, games = situation.competition, counted_games(situation)
    sails = next(one.id for one in competition.entrants if one.code == "SDS")
    for seasons in (player_seasons(competition, games), player_seasons(competition, games, sails)):
        # The Sails played 11 games. The Squires played 83, the fewest of the teams that finished the season.
        assert {(one.team_games, one.qualifies) for one in seasons if one.team == sails} == {(83, False)}
