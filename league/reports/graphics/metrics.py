"""Measure text in the bundled font, so that it can be made to fit before it is typeset."""

import json
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from league.resources import TEMPLATES

FONTS = TEMPLATES / "fonts"
# Lists the characters of each width, in thousandths of an em. Reading the fonts would take 10% of a small site's time.
WIDTHS = Path(__file__).with_name("widths.json")
_FALLBACK_WIDTH = 1.25  # ems; a generous guess for a character that comes from another font


@cache
def _advances(bold: bool) -> dict[str, float]:
    by_width = json.loads(WIDTHS.read_bytes())["Bold" if bold else "Regular"]
    return {char: int(width) / 1000 for width, chars in by_width.items() for char in chars}


@lru_cache(maxsize=8192)
def ems(text: str, bold: bool = False) -> float:
    """Return the text's width at a font size of 1. Kerning is ignored, since it nearly always makes text narrower."""
    advances = _advances(bold)
    return sum(advances.get(char, 0 if unicodedata.combining(char) else _FALLBACK_WIDTH) for char in text)


def shorten(text: str, width: float, size: float, bold: bool = False) -> str:
    """Cut out the middle of text that is too wide. Similar names tend to differ at the start or the end."""
    short, kept = text, len(text)
    while kept and ems(short, bold) * size > width + 0.01:
        kept -= 1
        short = f"{text[: kept - kept // 3].rstrip()}…{text[len(text) - kept // 3 :].lstrip()}"
    return short


def wrap_text(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    """Break text into lines no wider than `width`. A word is split only if it is too wide for a line by itself."""
    room, lines = width / size + 0.001, [""]
    for word in text.split():
        if ems(longer := f"{lines[-1]} {word}".lstrip(), bold) <= room:
            lines[-1] = longer
            continue
        if lines[-1]:
            lines.append("")
        for char in word:
            if lines[-1] and ems(lines[-1] + char, bold) > room:
                lines.append("")
            lines[-1] += char
    return lines


@lru_cache(maxsize=4096)
def fit_text(
    text: str, width: float, size: float, bold: bool = False, smallest: float = 5.5, height: float = 0
) -> tuple[tuple[str, ...], float]:
    """Return the lines and the font size at which the text fits.

    First try a smaller size, then wrap onto as many lines as `height` holds, and finally shorten the text.
    """
    smallest = min(smallest, size)
    one_line_size = min(size, int(10 * width / max(ems(text, bold), 0.1)) / 10)
    trial_size = min(size, height / 2)
    while one_line_size < max(smallest, 0.8 * trial_size) and trial_size >= smallest:
        lines = wrap_text(text, width, trial_size, bold)
        if len(lines) * trial_size <= height:
            return tuple(lines), trial_size
        trial_size -= 0.25
    if one_line_size >= smallest:
        return (text,), one_line_size
    most_lines = int(height / smallest)
    if most_lines < 2:
        return (shorten(text, width, smallest, bold),), smallest
    lines = wrap_text(text, width, smallest, bold)
    if len(lines) > most_lines:
        lines[most_lines - 1 :] = [shorten(" ".join(lines[most_lines - 1 :]), width, smallest, bold)]
    return tuple(lines), smallest


def fit_size(text: str, width: float, size: float, height: float = 0) -> float:
    """Return the largest size up to `size` at which bold text fits `width`, on as many lines as `height` holds."""
    return fit_text(text, width, size, True, smallest=1, height=height / 1.1)[1]
