"""Check how a league's house rules are named for a reader."""

import pytest

from league.reports.views.rule_wording import house_rules_text


@pytest.mark.parametrize(
    ("rules", "text"),
    [
        ("", "The game as printed"),
        ("era-pace", "House rules: era-pace"),
        ("era-home era-pace true-to-record", "House rules: true to history"),
        ("referees era-home era-pace true-to-record", "House rules: true to history, referees"),
    ],
)
def test_the_three_rules_of_history_have_one_name(rules, text):
    assert house_rules_text(frozenset(rules.split())) == text
