"""Check that a game's commentary uses only what was known before that game."""

import re

import pytest

from benchmarks.commentary_fidelity import MOST_REPEATED, repeated_fraction
from engine.commentary.occasion import REMATCH, SERIES, TITLE, Stake
from league.competition.resolver import resolve
from league.reports.views.stories.calls import game_calls, game_occasion
from tests.builders import better_seed_wins, played, season, tournament, win_for


@pytest.fixture(scope="module")
def season_1962():
    return played(season(1962, games=16))


def unplayed(situation):
    return situation.competition._replace(results={})


def stake_of(situation, game, team):
    return game_occasion(situation, game).stakes[team == game.home]


def test_ten_games_in_a_row_do_not_repeat_their_commentary(season_1962):
    games = [game for game in season_1962.played if game.involves(0)][:10]
    assert repeated_fraction(season_1962, games) <= MOST_REPEATED
    assert repeated_fraction(season_1962, games[:1] * 2) >= 0.5


@pytest.mark.parametrize("games", [1, 30, 75, 85])
def test_commentary_stays_the_same_when_later_games_are_played(season_1962, games):
    early = played(unplayed(season_1962), games)
    assert len(early.played) == games
    for game in early.played[-3:]:
        assert game_calls(early, game) == game_calls(season_1962, season_1962.by_number[game.number])


def test_a_game_does_not_know_its_own_result(season_1962):
    for games in (0, 40, 80):
        early = played(unplayed(season_1962), games)
        game = early.unplayed[0]
        assert game_occasion(early, game) == game_occasion(season_1962, season_1962.by_number[game.number])


def test_the_commentary_mentions_opening_night_and_the_title(season_1962):
    first, last = season_1962.played[0], season_1962.played[-1]
    assert re.search("opening night|new season|whole season", game_calls(season_1962, first)[0].text)
    assert "champion" in game_calls(season_1962, last)[-1].text
    assert not any("champion" in game_calls(season_1962, game)[-1].text for game in season_1962.played[-12:-1])


def test_a_streak_counts_earlier_games_only_if_all_are_played(season_1962):
    competition = unplayed(season_1962)
    situation = resolve(competition, better_seed_wins)
    best = [game for game in situation.played if game.involves(0)]
    assert [stake_of(situation, game, 0).streak for game in best[:5]] == [0, 1, 2, 3, 4]
    assert stake_of(situation, best[4], 0).is_perfect
    gapped = resolve(competition.with_results({game.number: game.result for game in best[1:4]}))
    assert stake_of(gapped, gapped.by_number[best[4].number], 0).streak == 0


def test_a_series_knows_its_clinchers_and_its_seventh_game():
    situation = resolve(
        tournament(4, best_of="7"), lambda game: win_for(game, sorted((game.visitor, game.home))[1 - game.index % 2])
    )
    semifinal, *_, final = (state.games for state in situation.series.values())
    assert [stake_of(situation, game, 0).prize for game in semifinal] == [""] * 5 + [SERIES] * 2
    assert stake_of(situation, semifinal[5], 3) == Stake(series_wins=2, must_win=True)
    occasion = game_occasion(situation, final[6])
    assert occasion.series_game == 7
    assert occasion.stakes == (Stake(series_wins=3, prize=TITLE, must_win=True),) * 2


def test_in_double_elimination_a_first_loss_eliminates_nobody():
    situation = resolve(tournament(4, format="double"), better_seed_wins)
    first, final = situation.played[0], situation.played[-1]
    assert game_occasion(situation, first).stakes == (Stake(prize=SERIES),) * 2
    assert stake_of(situation, final, 0) == Stake(prize=TITLE)
    assert stake_of(situation, final, 1) == Stake(prize=REMATCH, must_win=True)
