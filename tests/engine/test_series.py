from itertools import product
from math import prod

import pytest

from engine.errors import SeriesLengthError
from engine.rules.series import home_pattern, series_chance


def test_home_patterns():
    assert [home_pattern(n) for n in (1, 3, 5, 7, 9)] == ["H", "HAH", "HHAAH", "HHAAHAH", "HHAAHAHAH"]


@pytest.mark.parametrize("best_of", [-1, 0, 4])
def test_series_must_be_odd(best_of):
    with pytest.raises(SeriesLengthError):
        home_pattern(best_of)


@pytest.mark.parametrize("best_of", [1, 3, 5, 7, 9])
@pytest.mark.parametrize(("at_home", "away"), [(0.7, 0.4), (0.1, 0.95), (1.0, 0.0)])
def test_against_every_way_a_series_can_be_clinched(best_of, at_home, away):
    hosts, needed = home_pattern(best_of), best_of // 2 + 1
    chances = [at_home if host == "H" else away for host in hosts]
    expected = sum(
        prod(chance if won else 1 - chance for won, chance in zip(results, chances, strict=False))
        for length in range(needed, best_of + 1)
        for results in product((True, False), repeat=length)
        if results[-1] and sum(results) == needed
    )
    assert series_chance(at_home, away, hosts) == pytest.approx(expected, abs=1e-12)
