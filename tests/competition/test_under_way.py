"""Test that the shortcut for a game under way gives the same situation as `resolve`."""

import pytest

from league.actions.queries import loading
from league.actions.support.access import local_access
from league.competition.games.under_way import with_rolls_so_far
from league.competition.resolver import resolve


def comparable(situation):
    series = {key: vars(state) for key, state in situation.series.items()}
    counts = {name: getattr(situation.standings.tally, name) for name in ("wins", "losses", "remaining")}
    derived = situation.by_number, situation.unplayed, situation.played, situation.champion
    return vars(situation) | {"series": series, "standings": counts, "derived": derived}


@pytest.mark.parametrize("options", [("--best-of", 3), ("--format", "swiss"), ("--format", "groups", "--groups", 2)])
@pytest.mark.parametrize("played", [0, 5])
def test_adding_rolls_equals_resolving_again_and_leaves_the_earlier_situation_unchanged(hmb, options, played):
    hmb("new", "tournament", "cup", "--best", 8, "--seed", 1, *options)
    hmb("sim", "cup", "--games", played)
    before = loading.load(local_access("hmb.db"), "cup").situation
    number = before.unplayed[0].number
    for rolls in [(11,), (11, 15), ()]:
        after = with_rolls_so_far(before, before.by_number[number], rolls)
        assert after.by_number[number].begun == rolls
        for one in (before, after):
            assert comparable(one) == comparable(resolve(one.competition))
        before = after
