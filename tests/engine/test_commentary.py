import re

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from engine.commentary.announcer import Announcer, Person
from engine.commentary.call import commentary
from engine.commentary.occasion import Occasion, era_facts
from engine.commentary.prompts import chart_result, prompt
from engine.commentary.storyline import Storyline
from engine.players.plays import lineups, plays
from engine.players.scorers import Rosters, player_lines
from engine.rules import events
from engine.rules.dice import Dice
from engine.rules.game import play, replay_so_far, start, turns
from engine.rules.matchup import HOME, VISITOR, Setup, Team
from tests.engine.builders import any_rosters, game, quick, real_cards, tied_highlights, whole_games

few_examples = settings(quick, max_examples=25, phases=[Phase.generate])
occasions = st.integers(0, 200).map(Occasion)

TO_FINAL_TICKS = [*tied_highlights(11), 36, 11]
NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
CODED_NAME = re.compile(r"Zz([01])([a-z])")


def with_coded_names(rosters, first_name="Pat"):
    """Rename the players so that each surname encodes the player's side and card."""
    visitor, home = (
        tuple(card._replace(name=f"{first_name} Zz{side}{chr(97 + at)}") for at, card in enumerate(rosters.cards(side)))
        for side in (VISITOR, HOME)
    )
    return rosters._replace(visitor=visitor, home=home)


def named_in(text):
    return {(int(side), ord(letter) - 97) for side, letter in CODED_NAME.findall(text)}


def commentary_text(setup, rolls, *more):
    return " ".join(call.text for call in commentary(setup, rolls, *more))


@few_examples
@given(whole_games(), any_rosters, occasions, st.integers(0, 40))
def test_commentary_follows_the_game_and_never_revises_itself(played, rosters, occasion, cut):
    setup, rolls = played
    calls = commentary(setup, rolls, rosters, occasion)
    assert commentary(setup, rolls[:cut], rosters, occasion) == [call for call in calls if call.position <= cut]
    silent = (events.REFERRAL, events.COACH_ROLL)
    assert [
        (call.kind, call.period, call.visitor_points, call.home_points)
        for call in calls
        if call.kind not in ("opening", "break", "final", *silent)
    ] == [
        (event.kind, event.period, event.visitor_points, event.home_points)
        for event in replay_so_far(setup, rolls)[1]
        if event.kind not in silent
    ]
    for call in calls:
        assert call.text[0] == call.text[0].upper()
        assert not re.search(r"[{}<>|~@]|None|  |(?i:\b(the the|he|his|him|she|her)\b)", call.text), call.text


@few_examples
@given(whole_games(), any_rosters, occasions)
def test_the_named_scorer_of_a_play_has_its_points(played, rosters, occasion):
    (setup, rolls), rosters = played, with_coded_names(rosters)
    for call in commentary(setup, rolls, rosters, occasion):
        if call.kind in (events.BIG_PLAY, events.BONUS_PLAY, events.POSSESSION, events.LAST_SHOT):
            before, after = (box_points(setup, rosters, rolls[:made]) for made in (call.position - 1, call.position))
            assert {player for player in after if after[player] > before[player]} <= named_in(call.text)
        elif call.kind in ("break", "final"):
            points = box_points(setup, rosters, rolls[: call.position])
            for sentence in re.split("[.!?] ", call.text.lower().replace("zz", "Zz")):
                if call.kind == "break" and re.search("rebound|assist|block|triple-double", sentence):
                    continue  # test_commentary_claims.py checks these
                figures = {NUMBERS.index(word) if word in NUMBERS else word for word in re.findall(r"\w+", sentence)}
                assert all({points[player], str(points[player])} & figures for player in named_in(sentence)), sentence


def box_points(setup, rosters, rolls):
    both = enumerate(player_lines(setup, rosters, rolls))
    return {(side, line.player): line.points for side, lines in both for line in lines if line.player is not None}


@few_examples
@given(whole_games(), any_rosters, occasions)
def test_nobody_is_named_when_absent_or_after_leaving(played, rosters, occasion):
    (setup, rolls), rosters = played, with_coded_names(rosters)
    in_game = set(box_points(setup, rosters, []))
    by_position = {one.position: one for one in plays(setup, rosters, rolls)}
    for call in commentary(setup, rolls, rosters, occasion):
        assert named_in(call.text) <= in_game
        one = by_position.get(call.position)
        if call.kind == events.RARE_PLAY and re.search("eject|injured|fouls out", one.event.play):
            leavers = {(one.side, one.own.player), (1 - one.side, one.foe.player)} & in_game
            assert leavers <= named_in(call.text)
            in_game -= leavers


def test_without_cards_a_role_that_has_left_is_not_named_again():
    for turn in range(12):
        rolls = [36, 15, *[14] * 6]  # the home star is injured, and then the home star takes over again and again
        _, injury, *later = commentary(game(), rolls, Rosters(), Occasion(turn=turn))
        assert "he Heat's star guard" in injury.text
        assert not any("Heat's star guard" in call.text for call in later)
        assert any("star forward" in call.text for call in later)


@few_examples
@given(whole_games(), any_rosters, occasions)
def test_renaming_changes_only_names(played, rosters, occasion):
    setup, rolls = played
    renamed = setup._replace(visitor=setup.visitor._replace(name="Voles"), home=setup.home._replace(name="Jazz"))
    expected = (
        commentary_text(setup, rolls, with_coded_names(rosters), occasion)
        .replace("Otters", "Voles")
        .replace("Pat ", "Lou ")
    )
    assert commentary_text(renamed, rolls, with_coded_names(rosters, "Lou"), occasion) == re.sub(
        r"\bHeat\b", "Jazz", expected
    )


def test_a_first_name_is_given_once_unless_a_surname_is_shared():
    cards = real_cards("BOS-1986")
    rivals = tuple(card._replace(name=f"Al Rival{'x' * at}") for at, card in enumerate(cards))
    rolls = play(game(), Dice(4)).rolls
    text = commentary_text(game(), rolls, Rosters(rivals, cards))
    assert text.count("Larry Bird") == 1 < text.count("Bird")
    text = commentary_text(game(), rolls, Rosters((rivals[0]._replace(name="Sue Bird"), *rivals[1:]), cards))
    assert text.count("Larry Bird") + text.count("Sue Bird") == text.count("Bird") > 2


class OneWording:
    def __init__(self, text):
        self.deal = lambda *_: text


def speak(wording, visitor, home, rosters=None, **fields):
    setup = Setup(Team(visitor, 41, 41), Team(home, 41, 41))
    return Announcer(setup, lineups(setup, rosters or Rosters()), OneWording(wording)).say("", "", VISITOR, **fields)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("1986 Boston Celtics", "The Celtics are up. Boston tries its luck, and the Celtics' fans cheer."),
        ("Utah Jazz", "The Jazz are up. Utah tries its luck, and the Jazz's fans cheer."),
        ("Otters", "The Otters are up. The Otters try their luck, and the Otters' fans cheer."),
        ("Real Madrid", "Real Madrid is up. Real Madrid tries its luck, and Real Madrid's fans cheer."),
        ("Team 12", "Team 12 is up. Team 12 tries its luck, and Team 12's fans cheer."),
        ("{foe} <a|b> go~", "{foe} <a|b> go~ is up. {foe} <a|b> go~ tries its luck, and {foe} <a|b> go~'s fans cheer."),
    ],
)
def test_articles_verbs_and_possessives_follow_the_name(name, expected):
    assert speak("{team} are~ up. {team} try~ their~ luck, and {team's} fans cheer.", name, "Miami Heat") == expected


def test_two_seasons_of_one_team_and_of_one_player_are_told_apart():
    cards = real_cards("BOS-1986")
    bird = next(at for at, card in enumerate(cards) if card.name == "Larry Bird")
    people = {"player": Person(VISITOR, bird), "rival": Person(HOME, bird)}
    text = speak(
        "{player} guards {rival}.", "1986 Boston Celtics", "1987 Boston Celtics", Rosters(cards, cards), **people
    )
    assert text == "The 1986 Celtics' Larry Bird guards the 1987 Celtics' Larry Bird."


@pytest.mark.parametrize(
    ("coaches", "expected"),
    [
        (("K.C. Jones", "Pat Riley"), "Celtics coach K.C. Jones nods. Miami likes coach Pat Riley. Coach Jones sits."),
        ((None, None), "The Celtics' coach nods. Miami likes the coach. The Celtics' coach sits."),
        (
            ("Jeff Van Gundy", "Stan Van Gundy"),
            "Celtics coach Jeff Van Gundy nods. Miami likes coach Stan Van Gundy. Coach Jeff Van Gundy sits.",
        ),
        (("Al Day", "Al Day"), "Celtics coach Al Day nods. Miami likes coach Al Day. Celtics coach Al Day sits."),
    ],
)
def test_a_coach_is_introduced_and_then_goes_by_surname(coaches, expected):
    teams = zip(("Boston Celtics", "Miami Heat"), coaches, strict=True)
    setup = Setup(*(Team(name, 41, 41, coach=coach) for name, coach in teams))
    wording = OneWording("{coach} nods. {foe} like~ {foe_coach}. {coach} sits.")
    assert Announcer(setup, lineups(setup, Rosters()), wording).say("", "", VISITOR) == expected


def test_a_coach_and_a_player_who_share_a_surname_keep_their_first_names():
    cards = real_cards("BOS-1986")
    dennis = Person(VISITOR, next(at for at, card in enumerate(cards) if card.name == "Dennis Johnson"))
    setup = Setup(Team("Boston Celtics", 41, 41), Team("Sacramento Kings", 41, 41, coach="Phil Johnson"))
    announcer = Announcer(setup, lineups(setup, Rosters(cards)), OneWording("{player} scores, and {foe_coach} sighs."))
    _, again = (announcer.say("", "", VISITOR, player=dennis) for _ in range(2))
    assert again == "Dennis Johnson scores, and Coach Phil Johnson sighs."


def test_a_coach_does_not_repeat_the_club_that_ended_the_sentence_before():
    setup = Setup(Team("Otters", 41, 41, coach="Pat Reed"), Team("Voles", 41, 41))
    deck = OneWording("The quarter goes to {team}.")
    announcer = Announcer(setup, lineups(setup, Rosters()), deck)
    assert announcer.say("", "", VISITOR) == "The quarter goes to the Otters."
    deck.deal = lambda *_: "{coach} nods."
    assert announcer.say("", "", VISITOR) == "Coach Pat Reed nods."


def test_jr_at_the_end_of_a_sentence_has_only_one_period():
    cards = tuple(card._replace(name=f"Gary Trent{'o' * at} Jr.") for at, card in enumerate(real_cards("BOS-1986")))
    text = speak("To {player}. {player}... good!", "Ants", "Bees", Rosters(cards), player=Person(VISITOR, 0))
    assert text == "To Gary Trent Jr. Trent... good!"


@pytest.mark.parametrize(
    ("seasons", "expected"),
    [
        ((1954, 1954), "old"),
        ((1955, 1955), "old clock"),
        ((1950, 1986), "line clock slang"),
        ((1950, None), "line clock slang flagrant replay modern"),
    ],
)
def test_teams_of_two_eras_meet_in_the_later_one(seasons, expected):
    teams = (Team("", 41, 41, three_point_line=(season or 1980) >= 1980, season=season) for season in seasons)
    assert era_facts(Setup(*teams)) == set(expected.split())


def test_without_a_three_point_line_three_points_are_a_basket_and_a_foul():
    setup = Setup(*(Team(name, 41, 41, three_point_line=False, season=1950) for name in ("Ants", "Bees")))
    for turn in range(12):
        call = commentary(setup, [54, 54, 46], Rosters(), Occasion(turn=turn))[-1]  # 46 is a three
        assert "free throw" in call.text.lower()
        assert "three" not in re.sub("(by|it's) three", "", call.text)
    assert "basket and a foul" in chart_result(replay_so_far(setup, [54, 54])[0], 46)


@pytest.mark.parametrize(
    ("rolls", "news"),
    [
        ([11, 15], "lead_change"),
        ([54, 54, 11, 63, 11], "tie"),
        ([*TO_FINAL_TICKS, 54, 54, 54, 16, 12], "buzzer_beater"),
        ([*TO_FINAL_TICKS, 54, 54, 54, 16, 34], "saved"),
        ([*TO_FINAL_TICKS, 54, 54, 54, 11, 25], "not_enough"),
        ([*TO_FINAL_TICKS, 54, 54, 54, 21], "last_word"),
        ([11, 11, 11, 11, 11, 11, 11, 11, 11, 11, 11], "biggest_lead"),
        ([36, 65, 36, 32, 36, 32, 15, 15], "run"),
        ([36, 16, 36, 16, 36, 15, 36, 15], "comeback_tie"),
    ],
)
def test_the_news_is_noticed(rolls, news, monkeypatch):
    noticed, follow = [], Storyline.follow
    monkeypatch.setattr(Storyline, "follow", lambda *given: noticed.append(follow(*given)) or noticed[-1])
    commentary(game(), rolls)
    assert news in [one.key for one in noticed if one]


def test_prompts_and_results_use_short_names():
    setup = Setup(Team("1996 Chicago Bulls", 41, 41), Team("1986 Boston Celtics", 41, 41))
    assert chart_result(start(setup), 54) == "Advantage Celtics (runs by both teams). Bulls +10, Celtics +10."
    assert prompt(replay_so_far(setup, [54, 54])[0]) == "Roll two dice on Big Plays for the Celtics."


@few_examples
@given(whole_games())
def test_every_roll_has_a_prompt_and_a_result(played):
    setup, rolls = played
    for turn in turns(setup, rolls):
        asked = prompt(turn.before)
        assert asked.startswith("Roll one die" if turn.roll < 7 else "Roll two dice")
        assert turn.before.side is None or setup.team(turn.before.side).name in asked
        result = chart_result(turn.before, turn.roll)
        for name, gain in [("Otters", turn.events[-1].visitor_gain), ("Heat", turn.events[-1].home_gain)]:
            assert not gain or f"{name} +{gain}" in result
    assert prompt(turn.after) == "The game is over."
