from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine import errors
from engine.rules.periods import (
    check_score,
    parse_line_score,
    period_label,
    quarters_and_overtimes,
    short_period_labels,
)
from tests.engine.builders import quick


def test_four_quarters_get_empty_final_ticks():
    assert parse_line_score("25-22, 30–28 20 - 20 9-0") == ((25, 22), (30, 28), (20, 20), (9, 0), (0, 0))


def test_a_published_line_score_counts_final_ticks_in_the_fourth_quarter():
    points = quarters_and_overtimes(parse_line_score("21-20 22-23 20-20 20-18 3-5 12-11"))
    assert points == {"Q1": (21, 20), "Q2": (22, 23), "Q3": (20, 20), "Q4": (23, 23), "OT1": (12, 11)}
    assert quarters_and_overtimes(()) == {}


def test_two_overtimes_are_accepted():
    check_score(102, 101, parse_line_score("20-20 20-20 20-20 20-18 0-2 10-10 12-11"))


@pytest.mark.parametrize(
    ("visitor", "home", "lines", "error"),
    [
        (90, 90, None, errors.TiedScoreError),
        (-1, 90, None, errors.NegativeScoreError),
        (80, 81, "20-20 20-20 -20-20 60-21", errors.NegativeScoreError),
        (80, 81, "20-20 20-20 20-20 21-20", errors.LineScoreMismatchError),
        (90, 91, "20-20 20-20 20-20 20-21 0-0 10-10", errors.NeedlessOvertimeError),
        (80, 81, "40-40 40-41", errors.UnreadableLineScoreError),
        (80, 81, "20-20 20-20 20-20 20:21", errors.UnreadableLineScoreError),
        (80, 81, "20-20 20-20 20-20 20-" + "9" * 9000, errors.UnreadableLineScoreError),
    ],
)
def test_an_impossible_score_is_refused(visitor, home, lines, error):
    with pytest.raises(error):
        check_score(visitor, home, lines and parse_line_score(lines))


@quick
@given(st.text() | st.text("0123456789- ,٣"))
def test_any_text_is_read_or_refused(text):
    with suppress(errors.ScoreError):
        assert len(parse_line_score(text)) >= 5


def test_periods_have_short_and_full_labels():
    assert short_period_labels(7) == ("Q1", "Q2", "Q3", "Q4", "Ticks", "OT1", "OT2")
    assert [period_label(index) for index in (0, 4, 5, 6)] == ["1st quarter", "Final Ticks", "Overtime", "Overtime 2"]
