"""Fit text into a slot from words that are already typeset: align it, then shrink or wrap it as needed."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from league.reports.paper.pdf import Area

_SPACE = " "
# Digits are never kerned or joined, so every number can be built from the same ten stamps. Punctuation is split
# off too, so that a name in a list needs one stamp whatever follows it.
_PARTS = re.compile(r"[0-9+−,;()-]|[^0-9+−,;()-]+")
_LONGEST_WORD, _CHUNK = 20, 4  # a longer word may be broken after every `_CHUNK` letters
_LEAST_UNWRAPPED_SCALE = 0.75  # try wrapping if one line would need a smaller scale than this


class Word(NamedTuple):
    area: Area  # where it was typeset
    align: float  # 0 for left, 0.5 for center, 1 for right
    padding: float


class PlacedWord(NamedTuple):
    text: str
    left: float
    top: float
    scale: float


@lru_cache(maxsize=4096)
def runs_of(text: str) -> list[list[str]]:
    """Split text into the words to typeset, grouped into runs. A line may break only between runs."""
    if not text.isascii() and any(unicodedata.bidirectional(char) in ("R", "AL") for char in text):
        return [[text]]  # only Pango can order the words of right-to-left text
    runs: list[list[str]] = []
    for word in text.split():
        runs += [[_SPACE]] if runs else []
        if len(word) > _LONGEST_WORD and not any(unicodedata.category(char)[0] in "MC" for char in word):
            runs += [[word[start : start + _CHUNK]] for start in range(0, len(word), _CHUNK)]
        else:
            runs.append(_PARTS.findall(word))
    return runs


def place_words(slot: Area, full_text: str, words: Mapping[str, Word]) -> Iterator[PlacedWord]:
    """Yield the position and scale of each word of the text in its slot."""
    runs = runs_of(full_text)
    first = words[runs[0][0]]
    room, leading = max(1.0, slot.width - 2 * first.padding), first.area.height
    widths = [sum(words[text].area.width for text in run) for run in runs]
    scale, lines = min(1.0, room / max(sum(widths), 0.1)), [list(range(len(runs)))]
    if scale < _LEAST_UNWRAPPED_SCALE:
        trial_scale = min(0.9, room / max(widths))
        while (
            trial_scale > scale
            and len(trial_lines := _wrap_runs(runs, widths, room / trial_scale)) * leading * trial_scale > slot.height
        ):
            trial_scale *= 0.96
        if trial_scale > scale:
            scale, lines = trial_scale, trial_lines
    top = slot.top + (slot.height - len(lines) * leading * scale) / 2
    for line in lines:
        left = slot.left + first.padding + first.align * (room - scale * sum(widths[index] for index in line))
        for text in (text for index in line for text in runs[index]):
            yield PlacedWord(text, left, top, scale)
            left += words[text].area.width * scale
        top += leading * scale


def _wrap_runs(runs: list[list[str]], widths: list[float], room: float) -> list[list[int]]:
    """Return the indexes of the runs on each line, without trailing spaces."""
    lines: list[list[int]] = [[]]
    for index, run in enumerate(runs):
        if run != [_SPACE] and lines[-1] and sum(widths[one] for one in lines[-1]) + widths[index] > room:
            lines.append([])
        lines[-1].append(index)
    return [line[:-1] if runs[line[-1]] == [_SPACE] else line for line in lines]
