import re

import pytest

from engine.rules.game import states_and_events
from league.competition.playing import setup_of
from league.competition.resolver import resolve
from league.reports.views.prose import games_gap, with_a
from league.reports.views.stories.game_story import game_story
from tests.builders import better_seed_wins, played, season, tournament, win_for
from tests.reports.small_leagues import league_of, rolled_game
from tests.reports.story_claims import DECIDING

TEAMS = ["Ants:50", "Bees:48", "Cats:46", "Dogs:44"]


def story_text(situation, number):
    story = game_story(situation, situation.by_number[number])
    return " ".join([f"{story.headline}.", *story.paragraphs])


def test_a_typed_score_gets_only_the_facts_that_it_has():
    situation = league_of(TEAMS, [(1, 0, 99, 105), (2, 0, 99, 105), (3, 0, 99, 105), (1, 2)])
    story = game_story(situation, situation.by_number[3])
    assert re.fullmatch(r"The Ants [\w ]+ the Dogs 105-99 at home\.", story.paragraphs[0])
    assert re.search("three|third", story.paragraphs[1], re.IGNORECASE) and "3-0" in story.paragraphs[1]
    assert re.search(r"\ba game\b", story.paragraphs[1])  # that morning the Ants were 2-0, and the Dogs 0-0
    assert len(story.paragraphs) == 2 and not re.search("half|quarter|chance", story_text(situation, 3))
    assert game_story(situation, situation.by_number[4]) is None


def test_a_line_score_adds_the_half_the_rally_and_overtime():
    lines = ((30, 20), (25, 21), (20, 25), (20, 27), (2, 4), (8, 8), (7, 9))
    text = story_text(league_of(TEAMS, [(1, 0, 112, 114, lines), (1, 2)]), 1)
    for fact in ("in double overtime", "55-41", " 14 ", "after the second quarter", "97-97"):
        assert fact in text


def test_rolls_add_the_deciding_play():
    text = story_text(rolled_game(), 1)
    lead = text.split(". ")[1].lower()
    assert "109-108" in lead and "a three-pointer" in lead and re.search("time ran out|buzzer|no time left", lead)


def test_a_story_stays_the_same_when_later_games_are_played():
    competition = season(1986)
    late = played(competition, 140)
    # Stop in the middle of a day, so that the later games of the same day count too.
    early = played(competition, next(at for at in range(85, 120) if late.played[at - 2].day == late.played[at].day))
    games = [game.number for game in early.played[-12:]]
    assert [story_text(early, number) for number in games] == [story_text(late, number) for number in games]


def test_a_series_is_described_game_by_game_and_a_title_game_reads_like_one():
    winners = {1: 0, 2: 1, 3: 0}
    situation = resolve(
        tournament(TEAMS, best_of="1,3"),
        lambda game: win_for(game, winners[game.index]) if game.round == 2 else better_seed_wins(game),
    )
    assert story_text(situation, 1).endswith("to the final; the Dogs were eliminated.")
    assert re.search(r"to go up 1-0 in the final\..* win (from|short of|of) the title", story_text(situation, 3))
    assert story_text(situation, 4).endswith("to even the final at 1-1. That set up a deciding Game 3.")
    assert re.match("Ants (are champions|take the title|win the championship)", story_text(situation, 5))
    assert "to win the title, taking the final 2-1" in story_text(situation, 5)
    assert "went 3-1 in the bracket, getting past the Dogs on the way" in story_text(situation, 5)


def test_in_a_field_of_several_years_a_team_is_first_named_with_its_year():
    situation = resolve(tournament(["1996 Bulls", "2025 Thunder", "1986 Celtics", "1991 Bulls"]), better_seed_wins)
    for game in situation.played:
        text = story_text(situation, game.number)
        for nickname in {"Bulls", "Thunder", "Celtics"} & set(re.findall(r"\w+", text)):
            assert re.search(r"\d{4} (Chicago |Oklahoma City |Boston )?$", text.partition(nickname)[0]), text
    one_year = resolve(tournament(["1996 Bulls", "1996 Jazz"]), better_seed_wins)
    assert story_text(one_year, 1).startswith("Bulls ")


def test_a_made_up_city_is_told_from_its_nickname():
    situation = resolve(tournament(["Harbor City Otters:50", "Duke:40"]), better_seed_wins)
    assert story_text(situation, 1).startswith("Otters ")


def test_the_team_with_the_better_record_pulls_no_upset():
    situation = league_of(["Ants:20", "Bees:60"], [(1, 0, 95, 105), (1, 0, 95, 105), (1, 0)])
    upsets = [re.search("upset|surprised|knocked off", story_text(situation, number)) for number in (1, 2)]
    assert upsets[0] and not upsets[1]


def test_a_double_eliminations_first_final_may_decide_nothing():
    situation = resolve(
        tournament(TEAMS[:2], format="double"), lambda game: win_for(game, 0 if game.number == 1 else 1)
    )
    assert "the Bees had one more chance" in story_text(situation, 1)
    assert story_text(situation, 2).startswith("Bees force a second final.")
    assert "to win the title" in story_text(situation, 3)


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
def test_every_story_has_the_score_and_no_percentage_or_stray_word(competition):
    situation = played(competition())
    for game in situation.played:
        story, score = game_story(situation, game), game.score
        assert 2 <= len(story.paragraphs) <= 3
        assert "-".join(map(str, sorted((score.visitor_points, score.home_points))[::-1])) in story.paragraphs[0]
        text = " ".join([story.headline, *story.paragraphs])
        assert not re.search(r"\d%|percent|~|\{(?!x\})", text)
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
    assert "the 1996 Bulls" in story_text(situation, 4)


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
    assert story_text(situation, opener.number).endswith(f" {prize}.")


@pytest.mark.parametrize(("first", "is_deciding"), [((25, 25), True), ((20, 28), False)])
def test_a_quarter_is_the_difference_only_if_it_covers_the_margin(first, is_deciding):
    lines = (first, (25, 25), (20, 30), (25, 25), (0, 0))
    situation = league_of(TEAMS, [(1, 0, *map(sum, zip(*lines, strict=True)), lines)] * 6)
    for number in range(1, 7):
        text = story_text(situation, number)
        assert "30-20" in text and bool(re.search(DECIDING, text)) == is_deciding


def test_a_verb_agrees_with_a_team_that_is_named_for_its_place():
    lines = ((35, 20), (25, 25), (20, 30), (20, 30), (0, 0))
    games = [(visitor, 1 - visitor, 100, 105, lines) for visitor in (0, 1) for _ in range(6)]
    situation = league_of(["North Carolina:41", "Miami Heat:41"], games)
    text = " ".join(story_text(situation, number) for number in range(1, 13))
    assert re.search(r"North Carolina (rallies|comes|erases|fights|runs)\b", text)
    assert re.search(r"Heat (rally|come|erase|fight|run)\b", text)
    assert not re.search(r"(Carolina|Miami) (rally|come|erase|fight|run|let|were|ran their)\b", text)
    assert not re.search(r"Heat (rallies|comes|erases|fights|runs|lets|was|ran its)\b", text)


def test_a_title_that_a_later_game_settles_does_not_rewrite_the_champions_story():
    games = [(1, 0, 90, 99), (2, 0, 90, 99), (2, 1, 90, 99)]
    assert story_text(league_of(TEAMS[:3], games), 2) == story_text(league_of(TEAMS[:3], [*games[:2], (2, 1)]), 2)


def test_a_star_who_is_hurt_in_the_title_game_shares_the_headline_and_the_first_sentence():
    final = tournament(["1987 Lakers", "1986 Celtics"])
    for seed in range(400):
        situation = played(final._replace(seed=seed))
        (game,) = situation.played
        events = states_and_events(setup_of(situation.competition, game), game.rolls)[1]
        if any(event.play.endswith("star injured") for event in events):
            break
    story = game_story(situation, game)
    assert re.search("(title|champions|championship) .*(Bird|Johnson)", story.headline)
    lead = story.paragraphs[0].partition(". ")[0]
    assert "to win the title" in lead and "injur" in lead and re.search("Larry Bird|Magic Johnson", lead)
