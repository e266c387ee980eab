import random

import pytest

from tests.stress.bit_flips import FlipTest


@pytest.fixture(scope="module")
def flip_test(tmp_path_factory):
    return FlipTest(tmp_path_factory.mktemp("flips"))


@pytest.mark.long
def test_any_flipped_bit_gives_the_right_data_or_the_word_damaged(flip_test):
    luck = random.Random(1)
    outcomes = {flip_test.flip_and_check(luck) for _ in range(25)}
    assert {"harmless", "called damage, and mended whole"} <= outcomes


@pytest.mark.long
@pytest.mark.parametrize("text", [b"Voles", b"tableentrants", b"own_host BOOLEAN", b"hmb_0", b"scoring game 1"])
def test_a_flip_in_a_name_the_schema_or_the_log_is_noticed(flip_test, text):
    assert "called damage" in flip_test.check_flip(flip_test.content.rindex(text) + 2, 0)


@pytest.mark.long
@pytest.mark.parametrize("text", [b'season[[2, "19', b'[[2, "19', b"blocks offensive_rebounds"])
def test_a_flip_in_the_absences_the_first_dates_or_an_era_is_mended(flip_test, text):
    assert "and mended" in flip_test.check_flip(flip_test.content.index(text), 0)
