"""Fitting a text into its slot from words that are already set: aligned, then made smaller or wrapped as needed."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from league.reports.paper.pdf import Area

_SPACE = " "
# Figures are never kerned or joined, so ten of them make every number.
_PARTS = re.compile(r"[0-9+−-]|[^0-9+−-]+")
_LONGEST_WORD, _CHUNK = 20, 4  # a longer word may be broken, after any so many letters
_RATHER_SHRINK = 0.75  # than wrap


class Word(NamedTuple):
    area: Area  # where it was set
    align: float  # 0 for left, 0.5 for centre, 1 for right
    padding: float


class Placed(NamedTuple):
    text: str
    left: float
    top: float
    scale: float


@lru_cache(maxsize=4096)
def runs_of(text: str) -> list[list[str]]:
    """The text as words to be set, in runs between which a line may break."""
    if not text.isascii() and any(unicodedata.bidirectional(char) in ("R", "AL") for char in text):
        return [[text]]  # only Pango knows the order of its words
    runs: list[list[str]] = []
    for word in text.split():
        runs += [[_SPACE]] if runs else []
        if len(word) > _LONGEST_WORD and not any(unicodedata.category(char)[0] in "MC" for char in word):
            runs += [[word[start : start + _CHUNK]] for start in range(0, len(word), _CHUNK)]
        else:
            runs.append(_PARTS.findall(word))
    return runs


def placed_in(slot: Area, whole: str, words: Mapping[str, Word]) -> Iterator[Placed]:
    runs = runs_of(whole)
    first = words[runs[0][0]]
    room, leading = max(1.0, slot.width - 2 * first.padding), first.area.height
    widths = [sum(words[text].area.width for text in run) for run in runs]
    scale, lines = min(1.0, room / max(sum(widths), 0.1)), [list(range(len(runs)))]
    if scale < _RATHER_SHRINK:
        trial = min(0.9, room / max(widths))
        while trial > scale and len(wrapped := _wrapped(runs, widths, room / trial)) * leading * trial > slot.height:
            trial *= 0.96
        if trial > scale:
            scale, lines = trial, wrapped
    top = slot.top + (slot.height - len(lines) * leading * scale) / 2
    for line in lines:
        left = slot.left + first.padding + first.align * (room - scale * sum(widths[index] for index in line))
        for text in (text for index in line for text in runs[index]):
            yield Placed(text, left, top, scale)
            left += words[text].area.width * scale
        top += leading * scale


def _wrapped(runs: list[list[str]], widths: list[float], room: float) -> list[list[int]]:
    lines: list[list[int]] = [[]]
    for index, run in enumerate(runs):
        if run != [_SPACE] and lines[-1] and sum(widths[one] for one in lines[-1]) + widths[index] > room:
            lines.append([])
        lines[-1].append(index)
    return [line[:-1] if runs[line[-1]] == [_SPACE] else line for line in lines]
