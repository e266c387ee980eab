"""Check that the table of widths matches the fonts.

After changing a font, rebuild the table with `python -m tests.reports.paper.test_metrics`.
"""

import json

import pytest
from fontTools.ttLib import TTFont

from league.reports.graphics.metrics import FONTS, WIDTHS, ems

WEIGHTS = ("Regular", "Bold")


def widths_in_font(weight):
    with TTFont(FONTS / f"SourceSans3-{weight}.ttf") as font:
        assert font["head"].unitsPerEm == 1000
        return {chr(code): font["hmtx"][glyph][0] for code, glyph in font.getBestCmap().items()}


@pytest.mark.parametrize("weight", WEIGHTS)
def test_every_character_is_as_wide_as_the_font_says(weight):
    widths = widths_in_font(weight)
    assert {char: round(1000 * ems(char, weight == "Bold")) for char in widths} == widths
    assert sorted("".join(json.loads(WIDTHS.read_bytes())[weight].values())) == sorted(widths)


if __name__ == "__main__":
    table = {weight: {} for weight in WEIGHTS}
    for weight, by_width in table.items():
        for char, width in sorted(widths_in_font(weight).items(), key=lambda one: one[::-1]):
            by_width[width] = by_width.get(width, "") + char
    WIDTHS.write_text(json.dumps(table, separators=(",", ":")) + "\n")
