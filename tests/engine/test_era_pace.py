import pytest
from hypothesis import given, settings

from engine.commentary.prompts import chart_result
from engine.odds.drama import chances
from engine.odds.pregame import odds_key
from engine.players.cards import card_ratings
from engine.rules.dice import parse_rolls
from engine.rules.game import replay, start, turns
from engine.rules.matchup import Setup, Team, matchup_of, pace_shift
from engine.rules.periods import parse_line_score
from tests.engine.builders import game, quick, real_cards, whole_games

ROLLS = parse_rolls("35 45 64 12 56 34 14 25 22 46 61 34 51 65 21 34 11 32 53 36 26")


def setup_with_paces(visitor, home, rules="era-pace"):
    return Setup(Team("Otters", 60, 22, pace=visitor), Team("Heat", 49, 33, pace=home), frozenset(rules.split()))


@pytest.mark.parametrize(
    ("pace", "lines", "final"),
    [(70, "18-21 26-31 9-10 20-13 3-3", (76, 78)), (123, "31-34 40-45 22-23 33-26 3-3", (129, 131))],
)
def test_a_worked_game_at_a_slow_and_a_fast_pace(pace, lines, final):
    box = replay(setup_with_paces(pace, pace), ROLLS)
    assert (box.lines, box[:2]) == (parse_line_score(lines), final)
    assert (
        replay(setup_with_paces(pace, pace, rules=""), ROLLS)[:2]
        == replay(setup_with_paces(105, 105), ROLLS)[:2]
        == (111, 113)
    )


@pytest.mark.parametrize(("paces", "tempo"), [((100, 101), -4), ((106, 107), 2), ((20, 60), -48), ((150, 170), 48)])
def test_tempo_rounds_half_up_and_has_limits(paces, tempo):
    assert matchup_of(setup_with_paces(*paces)).tempo == tempo


def test_shifts_add_up_to_the_tempo_and_go_on_through_overtime():
    assert [pace_shift(-35, highlight) for highlight in range(1, 14)] == [-3] * 11 + [-2, -3]
    assert [pace_shift(18, highlight) for highlight in range(1, 5)] == [1, 2, 1, 2]


def test_a_shift_never_takes_a_teams_points_below_zero():
    assert chart_result(start(setup_with_paces(57, 57)), 51).endswith("Otters +0, Heat +2 (pace -2).")


@settings(quick, max_examples=25)
@given(whole_games())
def test_era_pace_changes_no_margin_roll_or_chance(whole_game):
    setup, rolls = whole_game
    plain, shifted = setup._replace(rules=setup.rules - {"era-pace"}), setup._replace(rules=setup.rules | {"era-pace"})
    for one, other in zip(turns(plain, rolls), turns(shifted, rolls), strict=True):
        assert (one.after.margin, one.after.chart) == (other.after.margin, other.after.chart)
        assert all(min(event.visitor_gain, event.home_gain) >= 0 for event in other.events)
    assert odds_key(plain) == odds_key(shifted) and chances(plain, rolls) == chances(shifted, rolls)


def test_real_experience_rates_each_role_by_its_card():
    celtics = Team("Celtics", 67, 15, card_ratings(real_cards("BOS-1986")))
    setup = game(rules="real-experience")._replace(visitor=celtics, home=Team("Heat", 20, 62, card_ratings(())))
    assert matchup_of(setup).roles == (("", "icon", "icon", "", ""), ("", "", "", "prospect", "prospect"))
    # The second highlight's check looks at Bird, an icon: a 1 gives the visitor 4 on top of 9-9.
    assert list(turns(setup, [54, 36, 11, 1]))[-1].events[0][6:8] == (13, 9)
