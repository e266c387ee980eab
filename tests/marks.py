"""Choose a few cases of a test for every run, and leave the rest to the long tests."""

import pytest


def long_except(quick, cases):
    """Return the cases, with all except those in `quick` marked `long`."""
    cases = list(cases)
    assert all(one in cases for one in quick)
    return [one if one in quick else pytest.param(one, marks=pytest.mark.long) for one in cases]
