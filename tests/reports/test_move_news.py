"""Check that moves are news, and that moved and drafted players keep one record with the right real figures."""

import re
from functools import cache

import pytest

from league.competition.card_seasons import find_cards
from league.competition.naming import find_entrant
from league.competition.resolver import resolve
from league.market.drafting import with_computer_picks
from league.market.transfers import Leg, injure, trade
from league.reports.views.document import Notes
from league.reports.views.games.box_scores import out_text
from league.reports.views.players.player_pages import about_text, player_of
from league.reports.views.players.rosters import roster_blocks
from league.reports.views.selection import EVERYTHING, Selection
from league.reports.views.stories.calls import game_calls, game_occasion
from league.reports.views.stories.game_story import game_story
from league.reports.views.stories.move_news import MOVES_TITLE, team_moves
from league.reports.views.stories.posts import day_post
from league.reports.views.stories.recap import recap_of
from league.reports.views.stories.recap_lists import recap_sheet
from league.stats.box_scores import game_lines
from league.stats.make_digest import digest_of_facts
from league.stats.moved_players import arrivals
from league.stats.team_figures import team_seasons
from tests import builders


def team(situation, code):
    return find_entrant(situation.competition.entrants, code).id


def traded(situation, *moves):
    return resolve(trade(situation, [Leg(player, code and team(situation, code)) for player, code in moves]))


@cache
def after_moves():
    """Return 1962 after 20 games and four moves, the smallest first."""
    situation = builders.played(builders.season(1962), 20)
    situation = traded(situation, ("Gary Phillips", None))
    situation = traded(situation, ("Bill Russell", "NYK"), ("Richie Guerin", "BOS"))
    situation = resolve(injure(situation, "Elgin Baylor", 3))
    return traded(situation, ("1967 Wilt Chamberlain", "DET"))


@cache
def later():
    return builders.played(after_moves().competition, 70)


def games_with(situation, code, name):
    own = team(situation, code)
    games = (game for game in situation.games_of[own] if game.score)
    return [
        one for one in games if name in {line.name for line in game_lines(situation.competition, one)[own == one.home]}
    ]


def story(situation, game):
    return game_story(situation, game).paragraphs[0]


def season_of(situation, text):
    return player_of(situation, *find_cards(situation.competition.entrants, text)[0]).all_games


def test_the_recap_and_its_spreadsheet_tell_the_same_moves_the_biggest_first():
    situation = later()
    (topic,) = [one for one in recap_of(situation).topics if one.title == MOVES_TITLE]
    assert "the Celtics traded Bill Russell to the Knicks for Richie Guerin" in topic.items[0].text
    assert "the Pistons signed Wilt Chamberlain (1967). That lifted Detroit" in topic.items[1].text
    assert "the Lakers lost Elgin Baylor to injury for three games" in topic.text
    assert "Elgin Baylor came back for the Lakers" in topic.text
    assert "released Gary Phillips" in topic.items[-1].text
    rows = [row for row in recap_sheet(situation, EVERYTHING).rows if row[0] == MOVES_TITLE]
    for row, item in zip(rows, topic.items, strict=True):
        assert item.text.partition(", ")[2] in row[-1]


def test_a_recap_has_only_the_moves_of_its_teams_and_days():
    situation = later()
    knicks = recap_of(situation, Selection(teams=(team(situation, "NYK"),)))
    assert [len(one.items) for one in knicks.topics if one.title == MOVES_TITLE] == [1]
    last_day = recap_of(situation, Selection(since=situation.latest_game.date))
    assert MOVES_TITLE not in [one.title for one in last_day.topics]


def test_a_move_is_in_the_post_of_one_day():
    situation = later()
    posts = [day_post(situation, Selection(until=day)) for day in {game.date for game in situation.played[10:30]}]
    lines = [line for post in posts for block in post.blocks if isinstance(block, Notes) for line in block.lines]
    assert sum("traded Bill Russell" in line for line in lines) == 1


def test_stories_tell_a_debut_and_a_first_game_against_the_old_team_once_each():
    situation = later()
    games, boston = games_with(situation, "NYK", "Bill Russell"), team(situation, "BOS")
    reunion = next(game for game in games if game.involves(boston))
    assert re.search("Russell('s debut| debuted) for the Knicks|Newcomer Bill Russell", story(situation, games[0]))
    assert re.search("the Celtics for the first time since leaving", story(situation, reunion))
    told = [game for game in games if any(one.card.name == "Bill Russell" for one in arrivals(situation, game))]
    assert {game.number for game in told} == {games[0].number, reunion.number}


def test_an_injured_star_is_missed_and_comes_back():
    situation = later()
    missed = [game for game in situation.played if game.injuries]
    assert len(missed) == 3
    for game in missed:
        assert "the injured Elgin Baylor" in story(situation, game)
        assert "the injured Elgin Baylor" in out_text(situation.competition, game, is_tonight=False)
    back = next(game for game in games_with(situation, "LAL", "Elgin Baylor") if game.day > missed[-1].day)
    assert "missing three games with an injury" in story(situation, back)


def test_later_moves_change_no_old_story():
    before = later()
    after = traded(before, ("Bill Russell", "BOS"), ("Richie Guerin", "LAL"), ("Elgin Baylor", "NYK"))
    after = resolve(injure(traded(after, ("1967 Wilt Chamberlain", None)), "Bill Russell", 5))
    for game in before.played[15:50]:
        assert story(after, after.by_number[game.number]) == story(before, game)


def test_a_roster_says_who_is_injured_and_who_went_where():
    situation = after_moves()
    lakers, notes = roster_blocks(situation, team(situation, "LAL"))
    assert "Elgin Baylor (injured)" in [row.cells[0].text for row in lakers.rows]
    assert notes.lines[0] == "Injured: Elgin Baylor (out for 3 more games)."
    celtics = roster_blocks(situation, team(situation, "BOS"))[0]
    assert {"Bill Russell (to NYK)", "Gary Phillips (released)"} <= {row.cells[0].text for row in celtics.rows}
    assert len(team_moves(situation, team(situation, "BOS"))) == 2


def test_an_injury_that_follows_a_traded_player_is_not_news_again():
    situation = traded(after_moves(), ("Elgin Baylor", "CIN"))
    (only,) = team_moves(situation, team(situation, "CIN"))
    assert "the Lakers sent Elgin Baylor to the Royals" in only.text
    assert "Elgin Baylor (out for 3 more games)" in roster_blocks(situation, team(situation, "CIN"))[1].lines[0]


def test_a_traded_player_is_with_the_new_team_before_playing_for_it():
    about = about_text(after_moves(), season_of(after_moves(), "Bill Russell"))
    assert "New York Knicks" in about
    assert "Earlier with the Boston Celtics." in about


def test_two_seasons_of_one_person_stay_apart_with_their_own_real_figures():
    situation = later()
    signed, own = season_of(situation, "Wilt Chamberlain (1967)"), season_of(situation, "1962 Wilt Chamberlain")
    assert (signed.name, own.name) == ("Wilt Chamberlain (1967)", "Wilt Chamberlain")
    assert (signed.real["points"], own.real["points"]) == pytest.approx((24.1, 50.4))
    years = [one for one in digest_of_facts(situation.competition).players if one.person == own.card.person]
    assert {one.second_card for one in years} == {None, 1967}


def test_a_card_from_a_league_of_shorter_games_shows_its_real_minutes():
    situation = traded(after_moves(), ("2024 Caitlin Clark", "CIN"))
    assert season_of(situation, "Caitlin Clark").real["minutes"] == pytest.approx(35.4)


def test_a_finished_draft_gets_a_paragraph_and_its_players_make_no_debuts():
    drafting = builders.season(1962, draft="1961-1962")
    assert recap_of(resolve(drafting)).topics == []
    situation = builders.played(with_computer_picks(drafting, lambda team: True), 4)
    first = situation.competition.draft.picks[0]
    (topic,) = [one for one in recap_of(situation).topics if one.title == "The draft"]
    assert f"took {first.name} ({first.season}) with the first of 90 picks" in topic.text
    assert not any(one.real for one in team_seasons(situation.competition, situation.played))
    situation = traded(situation, (first.name, None))
    assert [arrivals(situation, game) for game in situation.played] == [[]] * 4


def test_the_commentary_knows_a_debut_an_old_team_and_a_return_before_the_tip():
    situation, boston = later(), team(later(), "BOS")
    russell, missed = games_with(situation, "NYK", "Bill Russell"), [one for one in situation.played if one.injuries]
    reunion = next(game for game in russell[1:] if game.involves(boston))
    back = next(game for game in games_with(situation, "LAL", "Elgin Baylor") if game.day > missed[-1].day)
    for game, name, words in (
        (russell[0], "Russell", "first|new face|suits up"),
        (reunion, "Russell", "first time|reunion"),
        (back, "Baylor", "back|again"),
    ):
        opening = game_calls(situation, game)[0].text
        assert any(name in one and re.search(words, one) for one in opening.split(". ")), opening
        before = builders.played(after_moves().competition, situation.played.index(game) - 20)
        assert game_occasion(before, before.by_number[game.number]) == game_occasion(situation, game)
