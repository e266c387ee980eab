"""Check the round's post against the results, in every format of tournament and at every point of a round."""

import re

import pytest

from league.competition.progress.earlier_days import situation_through
from league.competition.resolver import resolve
from league.reports.views.document import Notes, Table
from league.reports.views.selection import EVERYTHING
from league.reports.views.stories.posts import day_post
from league.reports.views.stories.round_post import round_post
from league.stats.box_scores import game_lines
from tests.builders import better_seed_wins, played, season, tournament, win_for
from tests.reports.small_leagues import file_of

TEAMS = ["Ants:70", "Bees:60", "Cats:50", "Dogs:40", "North Carolina:30"]
FORMATS = [
    {},
    {"third_place": True},
    {"best_of": "3,5", "reseed": True},
    {"format": "double"},
    {"format": "groups", "groups": 2, "advance": 2},
    {"format": "swiss"},
]


def text_of(post):
    return " ".join(line for block in post.blocks if isinstance(block, Notes) for line in block.lines)


def next_of(post):
    return [line for block in post.blocks if block.title == "Next" for line in block.lines]


def line_scores(post):
    """Return each line score's teams and final points."""
    tables = [block for block in post.blocks if isinstance(block, Table) and "final" in block.keys]
    return [[(one.cell(row, "name").team, int(one.cell(row, "final").text)) for row in one.rows] for one in tables]


def score_of(game):
    return [(game.visitor, game.score.visitor_points), (game.home, game.score.home_points)]


def withdrawn(competition, team):
    entrants = tuple(one._replace(withdrawn=int(one.id == team)) for one in competition.entrants)
    return competition._replace(entrants=entrants)


@pytest.mark.parametrize("options", FORMATS, ids=str)
def test_after_every_game_the_post_has_that_result_once_and_the_next_game(options):
    cup = tournament(7, **options)
    for count in range(1, len(played(cup).played) + 1):
        situation = played(cup, count)
        post, last = round_post(situation), situation.played[-1]
        assert line_scores(post).count(score_of(last)) == 1
        assert all(score in map(score_of, situation.played) for score in line_scores(post))
        for game in situation.unplayed[:1]:
            assert any(re.search(rf"Team {game.visitor + 1} at .*Team {game.home + 1}\b", one) for one in next_of(post))
        assert bool(next_of(post)) == (situation.champion is None)


@pytest.mark.parametrize("options", FORMATS, ids=str)
def test_a_tournaments_day_has_each_game_once_with_a_paragraph(options):
    situation = played(tournament(8, **options)._replace(followed=(0,)), 4)
    post = day_post(situation, EVERYTHING)
    assert sorted(line_scores(post)) == sorted(map(score_of, situation.played))
    assert not {"Scores", "Series"} & {block.title for block in post.blocks} and next_of(post)
    for game in situation.played:
        assert "{}-{}".format(*sorted((points for _, points in score_of(game)), reverse=True)) in text_of(post)


def test_a_line_score_has_the_seeds_and_the_top_scorers():
    situation = played(tournament(["1996 Bulls", "1986 Celtics"]))
    (game,), table = situation.played, round_post(situation).blocks[0]
    assert [table.cell(row, "seed").text for row in table.rows] == ["2", "1"]
    for row, lines in zip(table.rows, game_lines(situation.competition, game), strict=True):
        best = max(lines, key=lambda line: line.points)
        assert table.cell(row, "top_scorer").text == f"{best.name.split()[-1]} {best.points}"


def test_an_upset_leads_and_byes_are_named():
    post = round_post(
        resolve(
            tournament([*TEAMS, "Elks:20"]),
            lambda game: win_for(game, 5) if game.involves(5) and game.round == 1 else None,
        )
    )
    assert post.blocks[0].lines == [
        "In the quarterfinals, the sixth-seeded Elks knocked out the third-seeded Cats. "
        "One game is still to be decided. The Ants and the Bees had byes in this round."
    ]
    assert next_of(post) == [
        "Quarterfinals: (5) North Carolina at (4) Dogs",
        "Semifinals: (1) Ants to meet the winner of Dogs against North Carolina",
        "Semifinals: (6) Elks at (2) Bees",
    ]


def test_a_series_has_every_score_and_a_verb_that_suits_the_name():
    cup = tournament(["Ants:70", "North Carolina:30"], best_of="7")
    post = round_post(
        resolve(cup, lambda game: win_for(game, int(game.index > 1), game.index) if game.index < 4 else None)
    )
    table = post.blocks[0]
    assert table.title == "North Carolina leads Ants 2-1"
    assert [[cell.text for cell in row.cells] for row in table.rows] == [
        ["2", "North Carolina", "100", "102", "103", "2"],
        ["1", "Ants", "101", "100", "100", "1"],
    ]
    assert "North Carolina has won the last two games." in text_of(post)


@pytest.mark.parametrize("best_of", ["1", "3"])
def test_a_forfeit_is_told_as_one(best_of):
    post = round_post(played(withdrawn(tournament(TEAMS[:4], best_of=best_of), 3), 1))
    assert "The Ants won by forfeit in the semifinals, as the Dogs withdrew." in text_of(post)


def test_a_swiss_bye_is_named():
    post = round_post(
        resolve(tournament(TEAMS, format="swiss"), lambda game: better_seed_wins(game) if game.round == 1 else None)
    )
    assert "North Carolina had a bye in this round, which counts as a win." in text_of(post)


def test_a_huge_round_tells_the_followed_team_and_lists_the_rest():
    post = round_post(
        resolve(
            tournament(128)._replace(followed=(2,)), lambda game: better_seed_wins(game) if game.round == 1 else None
        )
    )
    (rest,) = (block for block in post.blocks if block.title == "Other results")
    assert len(line_scores(post)) == len(rest.rows) == 32
    assert [(125, 100), (2, 110)] in line_scores(post)


def test_a_season_has_a_round_only_from_its_play_in():
    league = season(2024, games=2)
    regular = resolve(league, lambda game: None if game.series else better_seed_wins(game))
    assert text_of(round_post(regular)) == (
        "No playoff games have been played yet, so there is no round to post; post a day instead."
    )
    play_in = resolve(league, lambda game: better_seed_wins(game) if game.stage != "playoffs" else None)
    post = round_post(play_in)
    assert line_scores(post) and len(next_of(post)) == 8 and "bye" not in text_of(post)
    first_night = resolve(league, lambda game: None if game.series and game.round > 1 else better_seed_wins(game))
    assert not re.search(
        "came through|advanced",
        round_post(situation_through(first_night, first_night.opening_games[-1].day + 2)).blocks[0].lines[0],
    )


def test_an_earlier_round_spoils_nothing():
    post = file_of(resolve(tournament(TEAMS[:4]), better_seed_wins), "round", until=1).text
    assert post.startswith("Cup: Semifinals") and "Final: (2) Bees at (1) Ants" in post and "title" not in post
