import pytest

from engine.errors import ImpossibleRecordError, RefereeCrewError, RoleRatingError, UnknownRuleError
from engine.rules.dice import Dice
from engine.rules.house_rules import deal_referees, parse_referees, parse_rules
from engine.rules.matchup import HOME, VISITOR, Setup, Team, matchup_of, rating, role_ratings, scaled_wins
from tests.engine.builders import game


@pytest.mark.parametrize(
    ("visitor", "home", "level", "favorite"),
    [
        (46, 41, "even", HOME),
        (41, 46, "even", HOME),
        (47, 41, "favored", VISITOR),
        (41, 53, "favored", HOME),
        (54, 41, "heavily favored", VISITOR),
        (41, 54, "heavily favored", HOME),
    ],
)
def test_gap_sets_the_matchup(visitor, home, level, favorite):
    assert matchup_of(game(visitor, home))[:2] == (level, favorite)


@pytest.mark.parametrize(("wins", "losses", "scaled"), [(45, 37, 45), (1, 3, 21), (3, 1, 62), (37, 13, 61), (0, 5, 0)])
def test_records_scale_with_halves_up(wins, losses, scaled):
    assert scaled_wins(Team("", wins, losses)) == scaled


@pytest.mark.parametrize("record", [(0, 0), (-1, 5), (5, -1)])
def test_an_impossible_record_is_refused(record):
    with pytest.raises(ImpossibleRecordError):
        scaled_wins(Team("Otters", *record))


def test_wins_give_true_to_record_ratings():
    assert [rating(wins) for wins in (41, 50, 72, 10)] == [0, 13, 58, -58]


@pytest.mark.parametrize(
    ("visitor", "home", "swing"),
    # 49 wins rate 12 and 33 rate -12, 53 rate 18: the last three land on exactly +1.5, +1.5 and -1.5.
    [(41, 41, 0), (41, 50, 2), (60, 41, -3), (10, 72, 9), (72, 10, -9), (41, 49, 2), (33, 41, 2), (53, 41, -2)],
)
def test_records_set_the_swing(visitor, home, swing):
    assert matchup_of(game(visitor, home, "true-to-record"))[:3] == ("even", HOME, swing)


def test_rows_that_change_hands():
    assert matchup_of(game(41, 50, "true-to-record")).swing_rows == (15, 22)
    assert matchup_of(game(60, 41, "true-to-record")).swing_rows == (11, 12, 13)
    assert matchup_of(game(60, 41)).swing_rows == ()


@pytest.mark.parametrize(
    ("wins", "roles"),
    [
        (55, "icon,icon,,,"),
        (54, "icon,,,,"),
        (45, "icon,,,,"),
        (44, ",,,,"),
        (31, ",,,,"),
        (30, ",,,prospect,prospect"),
    ],
)
def test_a_record_sets_the_default_role_ratings(wins, roles):
    assert role_ratings(Team("", wins, 82 - wins)) == tuple(roles.split(","))


def test_own_roles_replace_the_defaults():
    assert role_ratings(Team("", 70, 12, ("", "", "prospect", "", ""))) == ("", "", "prospect", "", "")
    for roles in [("icon",), ("star", "", "", "", "")]:
        with pytest.raises(RoleRatingError):
            role_ratings(Team("", 70, 12, roles))


def test_coach_goes_by_unscaled_percentage():
    coach = frozenset({"coach"})
    assert matchup_of(Setup(Team("", 25, 25), Team("", 41, 41), coach)).coach is None
    assert matchup_of(Setup(Team("", 101, 100), Team("", 41, 41), coach)).coach == VISITOR
    assert matchup_of(game(40, 41, "coach")).coach == HOME
    assert matchup_of(game(40, 41)).coach is None


def test_a_crew_is_the_default_or_typed_or_dealt():
    assert matchup_of(game(rules="referees")).referees == ("solid", "strict", "respected")
    assert matchup_of(game(referees="solid strict lenient")).referees == ()
    assert parse_referees("Lenient, solid,strict") == ("lenient", "solid", "strict")
    dealt = {deal_referees(Dice(seed)) for seed in range(1000)}
    assert len(dealt) == 5 * 4 * 3
    assert all(len(set(crew)) == 3 for crew in dealt)


@pytest.mark.parametrize("text", ["", "solid,strict", "solid,solid,strict", "solid,strict,blind"])
def test_an_invalid_crew_is_refused(text):
    with pytest.raises(RefereeCrewError):
        parse_referees(text)


def test_parse_rules():
    assert parse_rules("") == frozenset()
    assert parse_rules("Coach, true-to-record,coach") == {"coach", "true-to-record"}
    with pytest.raises(UnknownRuleError, match="'coaches'"):
        parse_rules("referees,coaches")
