"""A few cases of a test in every run, and all of them in CI."""

import pytest


def long_but_for(quick, cases):
    """The cases, marked `long` but for those in `quick`."""
    cases = list(cases)
    assert all(one in cases for one in quick)
    return [one if one in quick else pytest.param(one, marks=pytest.mark.long) for one in cases]
