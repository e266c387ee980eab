"""How wide text is in the bundled font, so that it can be made to fit before it is set."""

import json
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from league.resources import TEMPLATES

FONTS = TEMPLATES / "fonts"
# The characters of each width, in thousandths of an em. Reading the fonts would be a tenth of a small site's time.
WIDTHS = Path(__file__).with_name("widths.json")
_BORROWED_WIDTH = 1.25  # ems, on the safe side, for a letter that another font has to supply


@cache
def _advances(bold: bool) -> dict[str, float]:
    by_width = json.loads(WIDTHS.read_bytes())["Bold" if bold else "Regular"]
    return {char: int(width) / 1000 for width, chars in by_width.items() for char in chars}


@lru_cache(maxsize=8192)
def ems(text: str, bold: bool = False) -> float:
    """The width at a size of 1. Kerning is left out: it nearly always narrows."""
    advances = _advances(bold)
    return sum(advances.get(char, 0 if unicodedata.combining(char) else _BORROWED_WIDTH) for char in text)


def shortened(text: str, width: float, size: float, bold: bool = False) -> str:
    """Cut in the middle if too wide, since names that are alike tend to differ at one end or the other."""
    short, kept = text, len(text)
    while kept and ems(short, bold) * size > width + 0.01:
        kept -= 1
        short = f"{text[: kept - kept // 3].rstrip()}…{text[len(text) - kept // 3 :].lstrip()}"
    return short


def wrapped(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    """Lines no wider than `width`, broken at spaces, and inside a word only where that is too wide alone."""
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
def fitted(
    text: str, width: float, size: float, bold: bool = False, smallest: float = 5.5, height: float = 0
) -> tuple[tuple[str, ...], float]:
    """Lines and a size that fit: smaller first, then on as many lines as `height` holds, and at last shortened."""
    smallest = min(smallest, size)
    on_one_line = min(size, int(10 * width / max(ems(text, bold), 0.1)) / 10)
    trial = min(size, height / 2)
    while on_one_line < max(smallest, 0.8 * trial) and trial >= smallest:
        lines = wrapped(text, width, trial, bold)
        if len(lines) * trial <= height:
            return tuple(lines), trial
        trial -= 0.25
    if on_one_line >= smallest:
        return (text,), on_one_line
    count = int(height / smallest)
    if count < 2:
        return (shortened(text, width, smallest, bold),), smallest
    lines = wrapped(text, width, smallest, bold)
    if len(lines) > count:
        lines[count - 1 :] = [shortened(" ".join(lines[count - 1 :]), width, smallest, bold)]
    return tuple(lines), smallest


def fit_size(text: str, width: float, size: float, height: float = 0) -> float:
    """The largest size up to `size` at which bold text fits `width`, on as many lines as `height` holds."""
    return fitted(text, width, size, True, smallest=1, height=height / 1.1)[1]
