from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import ImpossibleRollError, TooFewRollsError, TooManyRollsError
from engine.rules import events
from engine.rules.dice import Dice
from engine.rules.game import play, replay, replay_so_far
from engine.rules.matchup import HOME, VISITOR, Setup, Team
from engine.rules.periods import check_score
from tests.engine.builders import game, quick, setups, tied_highlights, whole_games

ROUT = [11] * 12  # for a home favorite: 15-8, 14-8, 13-8 and 12-7 three times each, never within 5


def score(setup, rolls):
    state, _ = replay_so_far(setup, rolls)
    return state.visitor_points, state.home_points


def test_a_rout_matches_the_sum_of_its_chart_cells():
    result = replay(game(30, 40), ROUT)
    assert result == (93, 162, ((24, 45), (24, 42), (24, 39), (21, 36), (0, 0)), tuple(ROUT))
    assert result.overtimes == 0


@pytest.mark.parametrize(
    ("rolls", "error", "words"),
    [
        (ROUT[:11], TooFewRollsError, r"roll 12, two dice \(11 to 66\) for the Action Launch chart \(4th quarter\)"),
        ([], TooFewRollsError, "roll 1,"),
        ([*ROUT, 11, 11], TooManyRollsError, "after roll 12 of 14"),
        ([11, 4], ImpossibleRollError, "Roll 2 is 4, but the game needs two dice"),
        ([11, 70], ImpossibleRollError, "Roll 2 is 70"),
        ([36, 11, 35], ImpossibleRollError, r"Roll 3 is 35, but the game needs one die \(1 to 6\) for the experience"),
    ],
)
def test_a_wrong_roll_is_refused_with_its_position(rolls, error, words):
    with pytest.raises(error, match=words):
        replay(game(30, 40, "experience"), rolls)


@pytest.mark.parametrize(
    ("rating", "extras"),  # (visitor, home) for each face
    [
        ("icon", [(4, 0), (2, 0), (2, 0), (0, 4), (0, 2), (0, 2)]),
        ("prospect", [(2, 0), (0, 4), (0, 0), (0, 2), (4, 0), (0, 0)]),
        ("", [(2, 0), (2, 0), (0, 0), (0, 2), (0, 2), (0, 0)]),
    ],
)
@pytest.mark.parametrize("rare_roll", [11, 66])
def test_experience_table(rating, extras, rare_roll):
    team = Team("", 41, 41, (rating, "", "", "", ""))
    setup = Setup(team, team, frozenset({"experience"}))
    assert [score(setup, [36, rare_roll, die]) for die in range(1, 7)] == [(9 + v, 9 + h) for v, h in extras]


@pytest.mark.parametrize(
    ("crew", "extras"),
    [
        ("strict solid lenient", [(2, 2), (0, 0), (3, 0), (0, 3), (2, 2), (0, 3)]),
        ("questionable solid lenient", [(0, 0), (0, 3), (3, 0), (0, 3), (2, 2), (0, 3)]),
        ("solid strict lenient", [(0, 0), (0, 0), (2, 2), (0, 3), (2, 2), (2, 0)]),
        ("respected solid lenient", [(0, 0), (0, 0), (3, 0), (3, 0), (2, 2), (0, 3)]),
        ("lenient solid strict", [(0, 0), (0, 0), (3, 0), (0, 3), (0, 0), (0, 3)]),
    ],
)
@pytest.mark.parametrize("rare_roll", [12, 21, 56, 65])
def test_referee_table(crew, extras, rare_roll):
    setup = game(rules="referees", referees=crew)
    scores = [score(setup, [11, 64, rare_roll, die]) for die in range(1, 7)]
    assert scores == [(10 + 9 + v, 12 + 9 + h) for v, h in extras]


def test_a_solid_referees_call_in_a_tie_takes_one_more_die_and_counts_as_one_call():
    setup = game(rules="referees")
    assert [score(setup, [36, 12, 6, die]) for die in range(1, 7)] == [(11, 9)] * 3 + [(9, 11)] * 3
    assert replay_so_far(setup, [36, 12, 6, 1])[0].referee == "strict"


def test_bonus_play_never_earns_another_and_precedes_the_last_shot():
    # Five 10-10 Rare Plays, then row 13: 8-5 to the heavy favorite at home, with a last shot.
    rolls = [36, 11] * 5 + [13]
    charts = [replay_so_far(game(20, 60), rolls + [14] * count)[0][2:4] for count in range(4)]
    assert charts == [
        ("Big Play", HOME),
        ("bonus Big Play", HOME),
        ("halftime Last Shot", VISITOR),
        ("Action Launch", None),
    ]
    assert score(game(20, 60), [*rolls, 14, 14, 14]) == (55, 62)


@pytest.mark.parametrize(("first", "second", "kept"), [(54, 11, 11), (11, 54, 11), (16, 26, 16)])
def test_coach_keeps_the_better_roll_or_else_the_first(first, second, kept):
    state, all_events = replay_so_far(game(41, 42, "coach"), [*tied_highlights(11), 36, 11, first, second])
    assert [(event.kind, event.roll) for event in all_events[-3:]] == [
        (events.COACH_ROLL, first),
        (events.COACH_ROLL, second),
        (events.POSSESSION, kept),
    ]
    assert (state.side, state.possession) == (VISITOR, 2)


def test_buzzer_beater_and_comeback_are_found_in_the_events():
    # Tied, so home rolls first: three misses, a visitor's jumper with time left, then a home three.
    state, all_events = replay_so_far(game(), [*tied_highlights(11), 36, 11, 54, 54, 54, 16, 12])
    assert (state.finished, state.margin) == (True, 1)
    assert [event.wins_at_buzzer for event in all_events].count(True) == 1
    assert all_events[-1].wins_at_buzzer
    assert min(event.margin for event in all_events) == -2


@quick
@given(whole_games())
def test_any_game_has_a_winner_and_adds_up(played):
    setup, rolls = played
    result = replay(setup, rolls)
    assert result.visitor_points != result.home_points
    check_score(result.visitor_points, result.home_points, result.lines)
    _, all_events = replay_so_far(setup, rolls)
    for index, period in enumerate(result.lines):
        gains = [(event.visitor_gain, event.home_gain) for event in all_events if event.period_index == index]
        assert period == (sum(gain[0] for gain in gains), sum(gain[1] for gain in gains))
    assert all(later.margin_before == earlier.margin for earlier, later in pairwise(all_events))


@quick
@given(setups, st.integers())
def test_replaying_a_played_games_rolls_gives_the_same_game(setup, seed):
    result = play(setup, Dice(seed))
    assert result == replay(setup, result.rolls) == play(setup, Dice(seed))
