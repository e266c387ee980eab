import re

import pytest

from engine.odds.drama import chances
from league.competition.playing import setup_of
from league.competition.resolver import resolve
from league.reports.views.prose import games_gap, with_a
from league.reports.views.stories.game_story import game_story
from tests.builders import better_seed_wins, played, season, tournament, win_for
from tests.reports.small_leagues import league_of, rolled_game

TEAMS = ["Ants:50", "Bees:48", "Cats:46", "Dogs:44"]


def story_text(situation, number):
    story = game_story(situation, situation.by_number[number])
    return " ".join([f"{story.headline}.", *story.paragraphs])


def test_a_typed_score_gets_only_the_facts_that_it_has():
    situation = league_of(TEAMS, [(1, 0, 99, 105), (2, 0, 99, 105), (3, 0, 99, 105), (1, 2)])
    story = game_story(situation, situation.by_number[3])
    assert re.fullmatch(r"The Ants \w+ the Dogs 105-99 at home\.", story.paragraphs[0])
    assert story.paragraphs[1].startswith("The Ants made it three wins in a row and went to 3-0;")
    assert story.paragraphs[1].endswith("two games clear of the Bees in the standings.")
    assert len(story.paragraphs) == 2 and not re.search("half|quarter|chance", story_text(situation, 3))
    assert game_story(situation, situation.by_number[4]) is None


def test_a_line_score_adds_the_half_the_rally_and_overtime():
    lines = ((30, 20), (25, 21), (20, 25), (20, 27), (2, 4), (8, 8), (7, 9))
    text = story_text(league_of(TEAMS, [(1, 0, 112, 114, lines), (1, 2)]), 1)
    for fact in ("in double overtime", "55-41", "trailed by 14 after the second quarter", "Regulation ended 97-97"):
        assert fact in text


def test_rolls_add_the_deciding_play():
    text = story_text(rolled_game(), 1)
    assert "The Heat beat the Otters 109-108 on a three-pointer as time ran out" in text


def test_a_story_stays_the_same_when_later_games_are_played():
    competition = season(1986, games=12)
    early, late = played(competition, 90), played(competition)
    last_whole_day = early.unplayed[0].day - 1
    games = [game.number for game in early.played if game.day <= last_whole_day][-8:]
    assert [story_text(early, number) for number in games] == [story_text(late, number) for number in games]


def test_a_series_is_described_game_by_game_and_a_title_game_reads_like_one():
    winners = {1: 0, 2: 1, 3: 0}
    situation = resolve(
        tournament(TEAMS, best_of="1,3"),
        lambda game: win_for(game, winners[game.index]) if game.round == 2 else better_seed_wins(game),
    )
    assert "The Ants went on to the final; the Dogs were eliminated." in story_text(situation, 1)
    assert "went up 1-0 in the best-of-three series, one win from the title" in story_text(situation, 3)
    assert "The Bees evened the series at 1-1, and set up a deciding game." in story_text(situation, 4)
    assert re.match("Ants (are champions|take the title)", story_text(situation, 5))
    assert "winning the final 2-1 and with it the title" in story_text(situation, 5)
    assert "went 3-1 in the bracket, getting past the Dogs on the way" in story_text(situation, 5)


def test_a_double_eliminations_first_final_may_decide_nothing():
    situation = resolve(
        tournament(TEAMS[:2], format="double"), lambda game: win_for(game, 0 if game.number == 1 else 1)
    )
    assert "the Bees had one more chance" in story_text(situation, 1)
    assert story_text(situation, 2).startswith("Bees force a second final.")
    assert "won the title" in story_text(situation, 3)


def test_a_clinch_is_mentioned_only_on_its_own_day():
    cup = tournament(TEAMS, format="groups", groups=2, advance=1, legs=3)
    situation = resolve(cup, lambda game: better_seed_wins(game) if game.series is None else None)
    own = [game.number for game in situation.opening_games if game.involves(0)]
    assert ["made sure of a place in the knockout" in story_text(situation, number) for number in own] == [
        False,
        True,
        False,
    ]


@pytest.mark.parametrize(
    "competition",
    [
        lambda: season(1954, games=4, best_of="3", rules="experience,referees,coach"),
        lambda: season(2024, games=2, best_of="1", rules="true-to-record,era-pace"),
        lambda: tournament(["1996 Bulls", "1991 Bulls", "Real Madrid:50", "{x} %s:40", "A:41"], format="swiss"),
        lambda: tournament(6, format="double", best_of="3"),
        lambda: tournament(6, third_place=True, reseed=True),
    ],
)
def test_every_story_has_the_score_and_quotes_only_chances_that_the_game_had(competition):
    situation = played(competition())
    for game in situation.played:
        story, score = game_story(situation, game), game.score
        assert 2 <= len(story.paragraphs) <= 3
        assert "-".join(map(str, sorted((score.visitor_points, score.home_points))[::-1])) in story.paragraphs[0]
        course = chances(setup_of(situation.competition, game), game.rolls)
        had = {round(100 * (chance if game.winner == game.home else 1 - chance)) for chance in course}
        text = " ".join(story.paragraphs)
        assert {int(figure) for figure in re.findall(r"(\d+)%", text)} <= had | {1, 99}
        assert not re.search(r"\b(he|his|him|she|her|None)\b|\. the |  | ,|the the", text)


def test_gaps_are_put_in_words_and_numbers_get_the_right_article():
    assert [games_gap(gap) for gap in (0.5, 1, 1.5, 2, 3.5, 12)] == [
        "half a game",
        "a game",
        "a game and a half",
        "two games",
        "3½ games",
        "12 games",
    ]
    assert [with_a(text).split()[0] for text in ("8-0", "11-4", "18%", "85-80", "112-99", "eighth", "9-7")] == [
        *["an"] * 4,
        "a",
        "an",
        "a",
    ]


def test_a_story_says_where_the_loser_goes_and_names_the_round_in_words():
    double, third = (
        resolve(tournament(TEAMS, **options), better_seed_wins)
        for options in ({"format": "double"}, {"third_place": True})
    )
    assert "in the first round of the winners' bracket." in story_text(double, 1)
    assert "the Dogs dropped into the losers' bracket." in story_text(double, 1)
    assert "the Dogs were left to play for third place." in story_text(third, 1)
    assert "in the playoff for third place." in story_text(third, 3)


def test_the_road_to_the_title_has_only_teams_that_were_beaten():
    def result(game):
        """Team 8 beats Team 1, which comes back through the losers' bracket and never meets it again."""
        pair = {game.visitor, game.home}
        return win_for(game, 7 if game.stage == "winners" and pair == {0, 7} else min(pair))

    situation = resolve(tournament(8, format="double"), result)
    text = story_text(situation, situation.played[-1].number)
    assert situation.champion == 0 and "getting past Team 5" in text and "Team 8" not in text


def test_a_clinch_by_both_teams_is_mentioned_once():
    cup = tournament([*TEAMS, "Eels:42", "Flies:40"], format="groups", groups=2, advance=2)
    situation = resolve(cup, lambda game: win_for(game, game.home) if game.series is None else None)
    stories = [story_text(situation, game.number) for game in situation.played]
    assert any("Both teams made sure of a place in the knockout." in text for text in stories)
    assert all(text.count("made sure") <= 1 for text in stories)


def test_a_rival_gets_a_name_that_no_other_team_shares():
    teams = ["1996 Bulls", "1991 Bulls", "Ants:41", "Bees:41"]
    situation = league_of(teams, [(1, 0, 90, 99), (1, 0, 90, 99), (2, 3, 90, 99), (3, 2, 90, 99), (0, 2)])
    assert story_text(situation, 4).endswith("a game behind the 1996 Bulls.")


def test_a_round_robin_of_1954_is_described_by_records():
    situation = resolve(season(1954, playoffs_only=True), better_seed_wins)
    text = story_text(situation, situation.played[0].number)
    assert "in the Eastern Division round robin." in text
    assert re.search(r"That made the \w+ 1-0 in the round robin, and the \w+ 0-1\.$", text)


def test_only_a_team_that_led_late_held_anyone_off():
    behind, ahead = (
        [(1, 0, 100, 101, ((25, 25), (25, 25), (25, third), (25, 51 - third), (0, 0)))] * 12 for third in (20, 30)
    )
    held_off = [
        any("held off" in story_text(league_of(TEAMS, games), number) for number in range(1, 13))
        for games in ([(1, 0, 100, 101)] * 12, behind, ahead)
    ]
    assert held_off == [False, False, True]


@pytest.mark.parametrize(("leader", "prize"), [(0, "the title"), (1, "forcing a second final")])
def test_only_the_unbeaten_side_is_one_win_from_the_title_in_a_first_final(leader, prize):
    cup = tournament(TEAMS[:2], format="double", best_of="3")
    situation = resolve(cup, lambda game: win_for(game, leader if game.stage == "final" else 0))
    opener = next(game for game in situation.played if game.stage == "final")
    assert story_text(situation, opener.number).endswith(f"one win from {prize}.")


def test_events_are_in_order_and_a_miss_is_never_the_telling_blow():
    order = ["first quarter", "second quarter", "half|break", "third quarter", "fourth quarter", "last minute"]
    situation = played(tournament(32))
    for game in situation.played:
        course = game_story(situation, game).paragraphs[1].partition("The difference was")[0]
        times = [
            next(at for at, words in enumerate(order) if re.fullmatch(words, found))
            for found in re.findall("|".join(order), course.replace("half court", ""))
        ]
        assert times == sorted(times) and not re.search("blow was a (miss|turnover)", course)


def test_a_repeated_stretch_says_another_and_the_telling_blow_always_gained_points():
    situation = played(season(1960, games=60))
    courses = [game_story(situation, game).paragraphs[1] for game in situation.played]
    for course in courses:
        stretches = re.findall(r"\b(an?|another) (\d+-\d+) (?:stretch|run)", course, re.IGNORECASE)
        scores = [score for _, score in stretches]
        assert [word == "another" for word, _ in stretches] == [one in scores[:at] for at, one in enumerate(scores)]
        for own, other in re.findall(r"(?:blow|point) was \w+ (\d+)-(\d+)", course):
            assert int(own) > int(other)
    assert all(any(words in course for course in courses) for words in ("another", "later in the quarter"))


@pytest.mark.parametrize(
    ("first", "expected"),
    [
        ((25, 25), "The difference was the third quarter, which the Ants won 30-20."),
        ((20, 28), "The Ants' best quarter was the third, won 30-20."),
    ],
)
def test_a_quarter_is_the_difference_only_if_it_covers_the_margin(first, expected):
    lines = (first, (25, 25), (20, 30), (25, 25), (0, 0))
    assert expected in story_text(league_of(TEAMS, [(1, 0, *map(sum, zip(*lines, strict=True)), lines), (1, 2)]), 1)
