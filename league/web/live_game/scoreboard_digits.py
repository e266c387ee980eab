"""Draw a score as the light bulbs of a scoreboard."""

from typing import NamedTuple

_WIDTH, _HEIGHT, _PLACES = 4, 7, 3
# Each digit's rows from the top, in hexadecimal, with one bit for each bulb.
_DIGITS = ("F99999F", "2622227", "F11F88F", "F11711F", "999F111", "F88F11F", "F88F99F", "F111111", "F99F99F", "F99F11F")


class ScoreboardDigits(NamedTuple):
    """Holds a score as two SVG paths, of the lit bulbs and the dark ones. Each point of a path is one bulb."""

    width: int
    height: int
    lit: str
    dark: str


def scoreboard_digits(points: int) -> ScoreboardDigits:
    lit: list[str] = []
    dark: list[str] = []
    digits = str(points).rjust(_PLACES)
    for place, digit in enumerate(digits):
        for y, row in enumerate("0" * _HEIGHT if digit == " " else _DIGITS[int(digit)]):
            for x in range(_WIDTH):
                is_lit = int(row, 16) >> (_WIDTH - 1 - x) & 1
                (lit if is_lit else dark).append(f"M{place * (_WIDTH + 1) + x} {y}h0")
    return ScoreboardDigits(width=len(digits) * (_WIDTH + 1) - 1, height=_HEIGHT, lit="".join(lit), dark="".join(dark))
