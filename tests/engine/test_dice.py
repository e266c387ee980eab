import hashlib
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import ImpossibleRollError
from engine.rules.dice import Dice, parse_rolls
from tests.engine.builders import quick


def draws(dice, count=12):
    return [dice.roll() for _ in range(count)]


def test_stream_is_the_documented_hash():
    """Stored seeds depend on this. The expected rolls are worked out here from BLAKE2b alone."""
    stream = b"".join(hashlib.blake2b(b"i7e8;s7:regulari-1;#%d" % block).digest() for block in range(4))
    expected = [10 * (byte % 36 // 6 + 1) + byte % 6 + 1 for byte in stream if byte < 252]
    assert draws(Dice(2024, "regular", -1), len(expected)) == expected


def test_stream_is_frozen():
    """Compare with the first release's draws. If this fails, every stored seed now plays different games."""
    dice = Dice(1, "a")
    assert draws(dice, 6) == [63, 25, 66, 35, 23, 13]
    assert (dice.die(), dice.below(10**6), dice.shuffled("abcde")) == (3, 511078, ["c", "d", "a", "b", "e"])


def test_addresses_that_look_alike_give_different_dice():
    addresses = [(), ("",), (1,), ("1",), (-1,), (1, 23), (12, 3), ("a", "b"), ("ab",), ("\ud800",), (10**5000,)]
    assert len({tuple(draws(Dice(*address))) for address in addresses}) == len(addresses)


@pytest.mark.parametrize(
    ("draw", "values", "limit"),  # the limit is the 99.9th percentile of chi-squared
    [
        (Dice.die, 6, 20.5),
        (Dice.roll, 36, 66.6),
        (lambda dice: dice.below(200) // 20, 10, 27.9),
        (lambda dice: dice.below(50_000) // 5_000, 10, 27.9),
        (lambda dice: tuple(dice.shuffled("abcd")), 24, 49.7),
    ],
)
def test_draws_are_uniform(draw, values, limit):
    dice, expected = Dice("uniform"), 18_000 / values
    counts = Counter(draw(dice) for _ in range(18_000))
    assert len(counts) == values
    assert sum((count - expected) ** 2 / expected for count in counts.values()) < limit


def test_below_accepts_1_and_refuses_0():
    assert Dice().below(1) == 0
    with pytest.raises(ValueError):
        Dice().below(0)


def test_parse_rolls():
    assert parse_rolls(" 12 15,4,\n66 ") == (12, 15, 4, 66)
    assert parse_rolls("") == ()


@pytest.mark.parametrize("word", ["0", "7", "17", "70", "111", "-11", "011", "1.5", "x", "１２", "²", "9" * 9000])
def test_impossible_roll_is_named_with_its_position(word):
    with pytest.raises(ImpossibleRollError, match=r"^Roll 2 is ") as refusal:
        parse_rolls(f"12 {word} 13")
    assert len(str(refusal.value)) < 200


@quick
@given(st.text())
def test_any_text_is_read_or_refused(text):
    try:
        assert all(1 <= roll <= 66 for roll in parse_rolls(text))
    except ImpossibleRollError as refusal:
        assert "\n" not in str(refusal)
