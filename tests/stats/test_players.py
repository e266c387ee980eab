from engine.players.cards import Card
from engine.players.scorers import PlayerLine
from engine.rules.matchup import HOME, VISITOR
from league.competition.facts import Result
from league.reports.views.games.box_scores import agate
from league.reports.views.records.record_book import record_book_view
from league.stats.awards import awards, mvp_race
from league.stats.box_scores import game_lines, player_of_the_game
from league.stats.player_statistics import POINTS
from league.stats.players import PlayerSeason, counted_games, highs, player_seasons
from tests.builders import played, season, tournament
from tests.engine.builders import game as setup

CUP = ["1986 Celtics", "1996 Bulls", "1962 Warriors", "2017 Warriors"]


def line(player, name, twos, threes=0, free_throws=0):
    return PlayerLine(player, name, 2 * twos + 3 * threes + free_throws, twos + threes, threes, free_throws)


def test_the_player_of_the_game_is_a_winner_unless_a_loser_did_far_more():
    home_win, winners = Result(0, 1, "final", 90, 99), (line(0, "Al", 9), line(1, "Bo", 10), line(None, "Others", 30))
    assert player_of_the_game(((line(0, "Cy", 16),), winners), home_win) == (HOME, winners[1])
    assert player_of_the_game(((line(0, "Cy", 16, 0, 1),), winners), home_win).side == VISITOR
    assert player_of_the_game((winners, ()), home_win) is None


def test_agate_lists_the_best_scorers_first_and_then_the_threes():
    lines = (line(0, "Al", 1, 1), line(1, "Bo", 4, 2, 3), line(None, "Others", 9)), ()
    assert agate(setup(), lines) == [
        "Otters (40): Bo 6 3 17, Al 2 0 5, Others 9 0 18. Totals 17 3 40.",
        "Threes: Otters 3 (Bo 2, Al).",
    ]


def test_value_is_the_stated_formula():
    games = played(tournament(["Ants:50", "Bees:41"], format="round-robin", legs=4)).games
    games = [game._replace(winner=int(game.number == 1)) for game in games]
    card = Card("Al", "G", "", "", 100, 20.0, 0, 0, boards=12, passes=28)
    three_games = {"log": [None] * 3, "game_cards": [card] * 3}
    star = PlayerSeason(team=0, player=0, card=card, **three_games, team_games=4, totals={"points": 90}, bests={})
    assert mvp_race([star], games)[0].value == (30 + 10) * 3 / 4 + 50 * 0.75


def test_awards_wait_for_their_games_and_the_finals_mvp_is_a_champion():
    competition = season(1986, games=2, playoff_teams=2, best_of="3")
    early, between, over = (played(competition, games) for games in (22, 23, None))
    assert awards(early).race and awards(early)[1:] == (None, [], None)
    assert awards(between).mvp == awards(over).mvp == awards(over).race[0].season
    assert [one.card.position for one in awards(between).all_league] == list("GGFFC")
    assert awards(between).finals_mvp is None and awards(over).finals_mvp.team == over.champion
    assert {game.stage for game, _, _ in awards(over).finals_mvp.log} == {"playoffs"}


def test_every_game_counts_where_there_is_no_opening_stage():
    for situation in (played(tournament(CUP)), played(season(1950, playoffs_only=True, best_of="1"))):
        assert counted_games(situation) == situation.played and awards(situation).mvp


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
    assert not {one.season.team for one in awards(situation).race[:40]} & competition.unplaced
