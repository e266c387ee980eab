"""Read every story of whole seasons, with trades, injuries and playoffs, for false claims and for repetition."""

import re
from collections import Counter
from functools import cache

import pytest

from engine.rules.game import states_and_events
from league.competition.naming import find_entrant
from league.competition.playing import setup_of
from league.competition.resolver import resolve
from league.market.transfers import Leg, injure, trade
from league.reports.views.stories.game_story import game_story, story_opening
from league.reports.views.stories.game_wording import TURNS, story_wordings
from league.stats.stakes import PastRaces
from tests.builders import played, season, tournament
from tests.reports.story_claims import Checker, pattern, sentences, without_names

pytestmark = pytest.mark.long


def eventful_1962():
    situation = played(season(1962), 40)
    boston, knicks = (find_entrant(situation.competition.entrants, code).id for code in ("BOS", "NYK"))
    situation = resolve(trade(situation, [Leg("Bill Russell", knicks), Leg("Richie Guerin", boston)]))
    situation = played(injure(resolve(injure(situation, "Jerry West", 15)), "Bob Pettit", 12), 200)
    return injure(situation, "Wilt Chamberlain", 11)


SEASONS = {
    "1962": eventful_1962,
    "1989": lambda: season(1989, games=24, seed=2),
    "wnba": lambda: season(2003, league="wnba"),
    "made up": lambda: tournament(["Ants:60", "Bees:45", "Real Madrid:41", "Dogs:25"], format="round-robin", legs=4),
}


@cache
def stories_of(name):
    situation = played(SEASONS[name]())
    races = PastRaces(situation)
    return situation, {game.number: game_story(situation, game, races) for game in situation.played}


@pytest.mark.parametrize("name", SEASONS)
def test_no_sentence_contradicts_the_box_score_the_line_score_or_the_results(name):
    (situation, stories), checked = stories_of(name), Counter()
    for game in situation.played:
        Checker(situation, game, checked).check(stories[game.number])
    assert checked["score"] == checked["half"] == len(stories)
    assert name == "made up" or (len(checked) >= 27 and checked["figure"] > 4 * len(stories)), checked


@pytest.mark.parametrize("name", SEASONS)
def test_in_ten_stories_running_of_one_team_no_pattern_appears_more_than_three_times(name):
    situation, stories = stories_of(name)
    words = {word for entrant in situation.competition.entrants for word in entrant.name.split()}
    words |= {word for entrant in situation.competition.entrants for word in (entrant.division or "").split()}

    def patterns(game):
        names = dict.fromkeys([*words, *Checker(situation, game, Counter()).names], "X")
        headline, _, *rest = sentences(stories[game.number])  # the first sentence is the score's
        blanked = (re.sub(r"X('s?)?( X('s?)?)*", "X", without_names(one, names)) for one in (headline, *rest))
        # A teammate at the end of a sentence, or "was" for "were", does not make a new pattern.
        return [re.sub(r", and X \w+ 9\.", ".", pattern(one)).replace(" was ", " were ") for one in blanked]

    by_game = {game.number: patterns(game) for game in situation.played}
    for games in situation.games_of.values():
        for start in range(max(1, len(games) - 9)):
            counts = Counter(one for game in games[start : start + 10] for one in by_game[game.number])
            assert max(counts.values()) <= 3, counts.most_common(2)


def test_a_star_who_is_hurt_is_in_the_headline_and_the_first_sentence():
    (situation, stories), hurt = stories_of("1962"), 0
    for game in situation.played:
        events = states_and_events(setup_of(situation.competition, game), game.rolls)[1]
        if any(event.play.endswith("star injured") for event in events):
            headline, lead, *_ = sentences(stories[game.number])
            assert re.search("injur|hurt|goes down|loses? ", headline) and "injur" in lead
            hurt += 1
    assert hurt > 3
    title = stories[situation.played[-1].number]
    assert re.search("title|champion", title.headline) and "title" in sentences(title)[1]


def test_a_real_trade_brings_one_debut_and_an_opening_is_the_start_of_its_story():
    situation, stories = stories_of("1989")
    # Detroit and Dallas really exchanged Adrian Dantley and Mark Aguirre in February.
    debuts = [
        one
        for one in stories.values()
        if re.search("Aguirre('s debut| debuted) for the Pistons|Newcomer Mark Aguirre", one.paragraphs[0])
    ]
    assert len(debuts) == 1
    for game in situation.played[-40:]:
        story = stories[game.number]
        assert story_opening(situation, game) == (story.headline, story.paragraphs[:1])


def test_a_section_divides_the_turns_evenly_and_no_wording_assumes_a_gender():
    for key, wordings in story_wordings().items():
        assert TURNS % len(wordings) == 0, key
        assert not re.search(r"\b(he|him|his|she|her|man)\b|%", " ".join(wordings)), key


def test_the_stories_of_a_seasons_last_weeks_and_playoffs_were_the_same_on_the_night():
    situation, stories = stories_of("wnba")
    competition, games = situation.competition, situation.played
    for at in range(len(games) - 70, len(games)):
        results = {game.number: competition.results[game.number] for game in games[: at + 1]}
        then, number = resolve(competition._replace(results=results)), games[at].number
        assert game_story(then, then.by_number[number]) == stories[number]
    assert any("made sure of a place" in " ".join(stories[game.number].paragraphs) for game in games[-70:])
