"""Check what the commentary says against the box score, by its English and not by its conditions.

Every wording that could be chosen for a play is searched for telltale words. Whoever they are about must have gained
that figure between the box scores before and after the roll.
"""

import re
from collections import Counter
from functools import cache
from random import Random

import pytest

from engine.commentary.announcer import COACH_FIELDS, TEAM_FIELDS, Person
from engine.commentary.call import commentary
from engine.commentary.occasion import Occasion, era_facts
from engine.commentary.play_calls import PlayByPlay
from engine.commentary.storyline import Storyline
from engine.commentary.wordings import wordings
from engine.players.plays import plays
from engine.players.scorers import Rosters, player_lines
from engine.rules.dice import Dice
from engine.rules.game import play, start, step
from engine.rules.matchup import HOME, Setup, Team
from tests.engine.builders import NOT_KEPT_IN_1947, game, real_cards
from tests.engine.test_commentary import NUMBERS, named_in, with_coded_names
from tests.engine.test_wordings import every_wording, variants

PLAY_TOPICS = ["big_plays", "checks", "highlights", "rare_plays", "shots"]
FOR_COLOR = {"teammate", "big_teammate", "defender", "big_defender"}
COUNTED_FIELDS = {
    "passer": "assists",
    "rebounder": "rebounds",
    "stealer": "steals",
    "blocker": "blocks",
    "misser": "misses",
    "foul_misser": "missed_free_throws",
    "loser": "turnovers",
    "fouler": "fouls",
}
# In these patterns, X is the player who is said to have the figure, and Y is any other.
SAID_OF_A_PLAYER = {
    "assists": r"X (finds|feeds|spots|gets it to|kicks it|lobs|drops it (off|in\w*) (for )?Y|swings|inbounds|throws it "
    r"(ahead|the length)|bounces it in|fires it|whips)(?!.*no good)(?=.*Y)|(from|between) X to Y|feed from X|X to Y",
    "rebounds": r"(?<!over )(?<!outjumps )X (\w+ ){0,3}(rebounds?|the glass,|clears\b(?! a| Y)|rips it down)"
    r"|rebounds for X|X (tips|taps) (it|one)(?! away)|X \w+ (\w+ ){0,5}putback|X's tap",
    "steals": r"(stolen|picked off) by X|X (picks (off|it|Y)|steals|strips|robs|takes it away|pokes)"
    r"|X[^.!Y]* (a|the) steal",
    "blocks": r"(blocked|rejected) by X|X (blocks|swats|smothers|sends it|turns one away|gets a piece of Y)",
    "misses": r"X (misses(?! a free| a pair| twice at| both| them both| the pair)|clanks|blows the|forces one up)"
    r"|(?<!over )X[^.!Y]*(\.\.\.)? @no good|X's (set )?shot is (off|rejected|sent)|(air ball|heave|fling) from X",
    "missed_threes": r"X[^.!Y]*(three|@deep)\.\.\. @no good|X[^.!Y]*misses the three",
    "missed_free_throws": r"X[^.!Y]*(misses (a pair|a free|both|them both|twice|the foul)|one of two)",
    "turnovers": r"X (travels|loses the|is stripped|throws it away|dribbles (it )?off|fumbles|gives it away|telegraphs)"
    r"|(strips|robs|takes it from|takes it away from) X|X's pocket|turnover by X",
    "fouls": r"(foul|flagrant|whistle is|charge) (on|by) X|(fouled|reach) by X|whistle sends X"
    r"|X (fouls|clips|crashes into|runs (right over|into)|gets all arm|picks up a foul|is called for|puts Y on)",
}
# These need at least so many of a figure from the two teams together.
SAID_OF_ANYONE = [
    (r"\bsteal\b|stolen|stripped|picked off|picks (it )?off|larceny", "steals", 1),
    (r"\b(a block|blocked|blocks|rejected|swats)\b", "blocks", 1),
    (r"rebound|putback|tip-in", "rebounds", 1),
    (r"plenty of rebounds|long rebounds|every miss", "rebounds", 2),
    (r"turnover|cough~ it up|pass to nobody", "turnovers", 1),
    (r"turnovers|turnover after|a turnover back", "turnovers", 2),
    (r"\ba miss\b|\bmisses\b|no good", "any_misses", 1),
    (r"another miss|two misses|miss after miss|misses (both|twice)|missed shots", "any_misses", 2),
    (r"threes are|hit~ another|first three|barrage|three after three", "threes", 2),
    (r"another (foul|whistle)|fouling|hacking|fouls (are|mount)", "fouls", 1),
]


@cache
def claims(text):
    """Return who is said to have what in a wording, as (a field or None for anyone, a figure, the least number)."""
    found = set()
    for variant in variants(text):
        found |= {(None, figure, least) for words, figure, least in SAID_OF_ANYONE if re.search(words, variant)}
        for field in set(re.findall(r"\{(\w+)", variant)) - TEAM_FIELDS - COACH_FIELDS - {"spell", "referee"}:
            about_one = re.sub(r"\{\w+('s)?\}", r"Y\1", re.sub(rf"\{{{field}('s)?\}}", r"X\1", variant))
            found |= {(field, figure, 1) for figure, words in SAID_OF_A_PLAYER.items() if re.search(words, about_one)}
            if figure := COUNTED_FIELDS.get(field.removeprefix("foe_")):
                found.add((field, figure, 1))
    return found


def box_figures(setup, rosters, rolls):
    """Return the box score as counts by person and figure. The person None stands for both teams together."""
    counts = Counter()
    for side, lines in enumerate(player_lines(setup, rosters, rolls)):
        for line in lines:
            misses, missed_free_throws = (
                line.field_goal_attempts - line.field_goals,
                line.free_throw_attempts - line.free_throws,
            )
            figures = {name: getattr(line, name) or 0 for name in line._fields[2:]} | {
                "misses": misses,
                "missed_threes": (line.three_attempts or 0) - line.threes,
                "missed_free_throws": missed_free_throws,
                "any_misses": misses + missed_free_throws,
            }
            for who in (Person(side, line.player), None):
                counts.update({(who, name): count for name, count in figures.items()})
    return counts


class Listener:
    """Stands in for the announcer, and notes every wording that could be chosen."""

    just_named = frozenset()

    def __init__(self, setup):
        self.era, self.heard = era_facts(setup) | TEAM_FIELDS | COACH_FIELDS, []

    def say(self, topic, key, side, facts=(), /, **values):
        known = self.era.union(facts, (name for name, value in values.items() if value is not None))
        known |= {"at_home"} if side == HOME else set()
        fitting = [one for one in wordings(topic, key) if one.needs <= known and not one.excludes & known]
        self.heard += [(topic, one.text, values) for one in fitting]
        return ""


def varied_game(number):
    """Return a game of 1962 or 1986 that has more Rare Plays than usual."""
    random, is_old = Random(number), number % 4 == 0
    teams = (Team(name, 41, 41, three_point_line=not is_old, season=1962 if is_old else None) for name in "AB")
    setup = Setup(*teams)
    state, rolls = start(setup), []
    while not state.finished:
        rolls.append(random.choice(state.outcomes + (() if state.needs_die else (36, 64))))
        state, _ = step(state, rolls[-1])
    return setup, Rosters(real_cards("PHW-1962"), real_cards("BOS-1986"), number=number), rolls


def test_players_who_are_named_for_color_are_said_to_do_nothing_that_counts():
    for _, _, wording in every_wording(PLAY_TOPICS):
        assert not [claim for claim in claims(wording.text) if claim[0] in FOR_COLOR], wording.text


def test_the_telltale_words_are_noticed():
    assert claims("{defender} <travels|sits>.") == {("defender", "turnovers", 1)}
    assert claims("Another foul on {rival}.") == {("rival", "fouls", 1), (None, "fouls", 1)}
    assert claims("{teammate} finds {player}.") == {("teammate", "assists", 1)}


@pytest.mark.parametrize(("games", "coverage"), [(30, 0.5), pytest.param(200, 0.9, marks=pytest.mark.long)])
def test_whatever_a_wording_claims_is_in_the_box_score(games, coverage):
    checked, untrue = set(), set()
    for number in range(games):
        setup, rosters, rolls = varied_game(number)
        listener = Listener(setup)
        play_by_play, before = PlayByPlay(listener, setup, Storyline()), Counter()
        for one in plays(setup, rosters, rolls):
            after, listener.heard = box_figures(setup, rosters, rolls[: one.position]), []
            play_by_play.call(one)
            for text, fields in ((text, fields) for topic, text, fields in listener.heard if topic in PLAY_TOPICS):
                checked.add(text)
                for field, figure, least in claims(text):
                    gained = after[fields.get(field), figure] - before[fields.get(field), figure]
                    untrue |= {(text, field, figure)} if gained < least else set()
            before = after
    assert not untrue
    with_claims = {one.text for _, _, one in every_wording(PLAY_TOPICS) if claims(one.text)}
    assert len(checked & with_claims) >= coverage * len(with_claims)


def test_a_total_that_is_read_out_is_the_one_in_the_box_score():
    figure_read = re.compile(rf"\b(\d+|{'|'.join(NUMBERS[1:])}) (rebounds|assists|steals|blocks|fouls)\b")
    heard = Counter()
    for number in range(25):
        setup, rosters, rolls = varied_game(number)
        rosters = with_coded_names(rosters)
        for call in commentary(setup, rolls, rosters, Occasion(turn=number)):
            for count, figure in figure_read.findall(call.text):
                box = box_figures(setup, rosters, rolls[: call.position])
                totals = [box[person, figure] for person in named_in(call.text)]
                assert (int(count) if count.isdigit() else NUMBERS.index(count)) in totals, call.text
                heard[figure] += 1
    assert heard["rebounds"] and heard["assists"] and heard["fouls"]


def test_a_triple_double_is_called_on_the_roll_that_completes_it():
    star, *rest = real_cards("BOS-1986")
    cards = (star._replace(rebounds=11, assists=11, minutes=42), *rest)
    completed = 0
    for number in range(8):
        rosters, rolls = with_coded_names(Rosters(home=cards, number=number)), play(game(), Dice(number)).rolls
        calls, had = commentary(game(), rolls, rosters), set()
        for position in range(1, len(rolls) + 1):
            have = {
                (HOME, line.player)
                for line in player_lines(game(), rosters, rolls[:position])[HOME]
                if sorted((line.points, line.rebounds, line.assists, line.steals, line.blocks))[-3] >= 10
            }
            text = " ".join(
                call.text for call in calls if call.position == position and call.kind not in ("final", "break")
            )
            assert ("triple-double" in text) == bool(have - had) and have - had <= named_in(text)
            had = have
        completed += len(had)
    assert completed


def test_a_figure_that_the_era_did_not_keep_is_never_totaled():
    modern = game()
    old = Setup(*(team._replace(not_kept=NOT_KEPT_IN_1947) for team in (modern.visitor, modern.home)))
    rosters, rolls = Rosters(*[real_cards("PHW-1962")] * 2), play(modern, Dice(1)).rolls
    for setup in (modern, old):
        text = " ".join(call.text for call in commentary(setup, rolls, rosters))
        assert bool(re.search(r"\d rebounds", text)) == (setup is modern)


def test_a_team_that_is_behind_is_not_scorching_and_a_team_that_leads_is_not_mocked():
    lopsided_words, heard = re.compile("scorching|side of a barn|red hot|torrid|smell blood"), 0
    for number in range(30):
        setup, rosters, rolls = varied_game(number)
        listener = Listener(setup)
        play_by_play = PlayByPlay(listener, setup, Storyline())
        for one in plays(setup, rosters, rolls):
            listener.heard = []
            play_by_play.call(one)
            if any(lopsided_words.search(text) for _, text, _ in listener.heard):
                points = one.event.visitor_points, one.event.home_points
                assert points[one.side] >= points[1 - one.side]
                heard += 1
    assert heard


def test_a_run_is_called_a_run_so_that_it_is_not_taken_for_the_score():
    for text in (text for wording in wordings("news", "run") for text in variants(wording.text)):
        assert re.search(r"\b(run|spurt|surge|burst)\b(?!\})", text), text


def test_the_opening_names_who_is_out_and_nobody_who_has_only_left():
    cards = real_cards("BOS-1986")
    place = {card.name: at for at, card in enumerate(cards)}
    rosters = Rosters(home=cards, out=(frozenset(), frozenset({place["Larry Bird"], place["Bill Walton"]})))
    for turn in range(20):
        both, one = (
            commentary(game(), [11], rosters, Occasion(turn=turn, absent=((), names)))[0].text
            for names in (("Larry Bird", "Bill Walton"), ("Bill Walton",))
        )
        assert "Larry Bird and Bill Walton" in both and "Kevin McHale" in both
        assert "Bill Walton" in one and not re.search("Bird|scorer|McHale", one)


def test_a_triple_double_within_reach_lacks_just_what_the_announcer_says():
    star, *rest = real_cards("BOS-1986")
    cards, heard = (star._replace(rebounds=11, assists=11, minutes=42), *rest), 0
    for number in range(12):
        rosters, rolls = Rosters(home=cards, number=number), play(game(), Dice(number)).rolls
        for call in commentary(game(), rolls, rosters, Occasion(turn=number)):
            if call.kind == "break" and "triple-double" in call.text:
                (said,) = (one for one in call.text.split(". ") if "triple-double" in one)
                lines = player_lines(game(), rosters, rolls[: call.position])[HOME]
                (line,) = (one for one in lines if one.name.split()[-1] in said)
                needs = re.findall(r"(one|two|three) (point|rebound|assist|steal|block)", said)
                assert needs
                for count, figure in needs:
                    assert getattr(line, f"{figure}s") + ["one", "two", "three"].index(count) + 1 == 10
                heard += 1
    assert heard


def test_the_rebounds_assists_and_blocks_told_at_halftime_are_in_the_box_score():
    heard = set()
    for number in range(24):
        setup, rosters, rolls = varied_game(number)
        rosters = with_coded_names(rosters)
        for call in (call for call in commentary(setup, rolls, rosters) if call.kind == "break"):
            for said in re.split("[.!?] ", call.text):
                told = re.search(r"(\w+) (rebounds|assists|blocks)\b", said)
                if told and "triple-double" not in said and (told[1].isdigit() or told[1] in NUMBERS):
                    count = int(told[1]) if told[1].isdigit() else NUMBERS.index(told[1])
                    (player,) = named_in(said)
                    assert box_figures(setup, rosters, rolls[: call.position])[player, told[2]] == count
                    heard.add(told[2])
    assert len(heard) > 1
