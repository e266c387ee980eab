import pytest

from tests.stress.fuzz import fuzz


@pytest.mark.long
def test_mangled_input_is_read_or_refused():
    assert not fuzz(cases=40, seed=1)
