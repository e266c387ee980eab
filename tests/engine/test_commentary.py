import re
from string import Formatter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import charts, events
from engine.commentary import commentary
from engine.dice import Dice
from engine.game import play, replay, turns, walk
from engine.matchup import Setup, Team
from engine.prompts import chart_result, prompt
from engine.wordings import wordings
from tests.engine.builders import game, level_highlights, quick, whole_games

TO_FINAL_TICKS = [*level_highlights(11), 36, 11]
# What a call must say for each part of a shot's code.
SAYS = {
    "3P": "three",
    "HC": "half court",
    "J": "jumper",
    "L": "lay",
    "D": "dunk|slam",
    "FT0": "miss|nothing",
    "FT1": "free throw|one of two|split|one more from the line",
    "FT2": "both|two|good again|pair",
    "FT3": "three free throws",
    "M": "miss|no good|short|can't hit",
    "T": "turnover",
    "tapG": "tap.* (in|good)",
    "tapM": "tap.* (no good|miss|won't go|rolls off)",
}


def shot_codes(chart):
    return sorted({shot.code for row in chart.values() for shot in row.values()} | {"T", "3P"})


def test_every_cell_has_several_wordings():
    keys = [("highlight", row.theme) for row in charts.action_launch().values() if row.theme]
    keys += [("big_play", cell.play) for row in charts.big_plays().values() for cell in row]
    keys += [("rare_play", cell.theme) for row in charts.rare_plays().values() for cell in row]
    keys += [("possession", code) for code in shot_codes(charts.final_ticks())]
    keys += [("last_shot", code) for code in shot_codes(charts.last_shot())]
    assert [key for key in keys if len(set(wordings().choices[key])) < 3] == []


def test_wordings_use_only_fields_that_they_are_given():
    players = ["guard", "forward", "center", "reserve", "backup"]
    common = {"visitor", "home", "team", "foe", "the_team", "the_foe", "score", "points", "lead"}
    common |= {*players, *(f"foe_{player}" for player in players)}
    extras = {
        "tally": "more fewer",
        "big_play": "scorer",
        "possession": "shooter",
        "last_shot": "shooter",
        "experience": "player",
        "referee": "referee",
        "opening": "better",
        "break": "period",
        "final": "deficit",
        "comeback_lead": "deficit",
        "comeback_tie": "deficit",
        "closing_in": "deficit",
        "seesaw": "changes",
        "run": "more fewer",
    }
    for (table, key), texts in wordings().choices.items():
        allowed = common | set(extras.get(key if table == "situation" else table, "").split())
        for text in texts:
            assert {field.lower() for _, field, _, _ in Formatter().parse(text) if field} <= allowed, text
            # These would be wrong for some name or number, or would name a player who has left.
            assert not re.search(r"\{(team|foe)\}('s| (is|are|has|have)\b)|\ban? \{", text), text
            assert table == "players" or not re.search(r"\bstar\b", text), text


@pytest.mark.parametrize(("table", "chart"), [("possession", charts.final_ticks), ("last_shot", charts.last_shot)])
def test_shots_are_called_as_what_they_are(table, chart):
    for code in shot_codes(chart()):
        for text in wordings().choices[table, code]:
            assert all(re.search(SAYS[part], text.lower()) for part in code.split("+")), (code, text)
            assert code in ("3P", "HC", "FT3") or "three" not in text.lower(), (code, text)


def test_big_plays_are_called_as_what_they_are():
    says = {"three": "three", "dunk": "dunk|slam|jam|stuff|(throws|hammers) it down", "layup": "lay", "T": "turnover"}
    for (table, play_tag), texts in wordings().choices.items():
        for text in map(str.lower, texts if table == "big_play" else ()):
            assert re.search(says.get(re.split("[; ]", play_tag)[0], ""), text), text
            assert ("three" in text) == play_tag.startswith("three"), text
            assert "and foul" not in play_tag or re.search("free throw|the line", text), text


def test_rare_plays_are_about_the_team_in_their_theme():
    for theme, subject in wordings().subjects.items():
        assert subject.removes_guard == bool(re.search("star (ejected|injured|fouls out)", theme))
        if ("home" in theme) != ("visit" in theme):
            assert subject.side == ("home" in theme), theme


@quick
@given(whole_games(), st.integers(0, 40))
def test_commentary_follows_the_game_and_never_revises_itself(played, cut):
    setup, rolls = played
    calls, box = commentary(setup, rolls), replay(setup, rolls)
    assert commentary(setup, rolls[:cut]) == [call for call in calls if call.position <= cut]
    silent = (events.REFERRAL, events.COACH_ROLL)
    assert [
        (call.kind, call.period, call.visitor_points, call.home_points)
        for call in calls
        if call.kind not in ("opening", "break", "final", *silent)
    ] == [
        (event.kind, event.period, event.visitor_points, event.home_points)
        for event in walk(setup, rolls)[1]
        if event.kind not in silent
    ]
    assert f"Otters {box.visitor_points}, Heat {box.home_points}" in calls[-1].text
    assert all(call.text[0] == call.text[0].upper() and "{" not in call.text for call in calls)


@quick
@given(whole_games())
def test_a_player_who_has_left_is_not_named_again(played):
    setup, rolls = played
    calls = commentary(setup, rolls)
    for position, turn in enumerate(turns(setup, rolls), 1):
        if match := re.fullmatch("(home|visiting) star (ejected|injured|fouls out)", turn.events[0].play):
            team = "Heat" if match[1] == "home" else "Otters"
            told = next(call for call in calls if call.position == position)
            (player,) = re.findall(rf"{team} [\w-]+ (?:guard|substitute)", told.text)
            later = " ".join(call.text for call in calls if call.position > position)
            assert f"{team} star guard" not in later
            assert player not in later or player.endswith("latest substitute")


@pytest.mark.parametrize(
    ("rolls", "news"),
    [
        ([11, 15], "lead_change"),
        ([54, 54, 11, 63, 11], "tie"),
        ([*TO_FINAL_TICKS, 54, 54, 54, 16, 12], "buzzer_beater"),
        ([*TO_FINAL_TICKS, 54, 54, 54, 16, 34], "saved"),
        ([*TO_FINAL_TICKS, 54, 54, 54, 11, 16], None),
        ([*TO_FINAL_TICKS, 54, 54, 54, 21], "last_word"),
        ([11, 11, 11, 11, 11, 11, 11, 11, 11, 11, 11], "biggest_lead"),
        ([36, 65, 36, 32, 36, 32, 15, 15], "run"),
        ([36, 16, 36, 16, 36, 15, 36, 15], "comeback_tie"),
    ],
)
def test_the_situation_is_called(rolls, news):
    said = " ".join(call.text for call in commentary(game(), rolls))
    if news is None:
        assert "buzzer" not in said
    else:
        patterns = [re.sub(r"\\\{\w+\\\}", r"\\w+", re.escape(text)) for text in wordings().choices["situation", news]]
        assert re.search("|".join(patterns), said), said


def test_names_are_used_as_given():
    setup = Setup(Team("{team} %s {0}", 41, 41), Team("The Žalgiris", 41, 41))
    said = " ".join(call.text for call in commentary(setup, play(setup, Dice(1)).rolls))
    assert "{team} %s {0}" in said
    assert "The Žalgiris" in said
    assert "the the" not in said.lower()


def test_ten_games_do_not_read_alike():
    games = [[call.text for call in commentary(game(), play(game(), Dice(seed)).rolls)] for seed in range(10)]
    texts = [text for calls in games for text in calls]
    assert len(set(texts)) > 0.9 * len(texts)


@quick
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
