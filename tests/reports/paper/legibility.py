"""Find the text on a printed page that is hard to read, by looking at the page as a black-and-white printer draws it.

The page is drawn twice in gray: whole, and without its text. The second picture shows what lies behind each word.
"""

from collections import defaultdict
from contextlib import closing
from ctypes import c_double
from itertools import product
from typing import NamedTuple

import numpy as np
import pypdfium2
from pypdfium2 import raw

MARGIN = 36  # half an inch at the top and sides
BOTTOM = 24  # below the running footer
LEAST_CONTRAST = 3  # of a word's ink as drawn, where thin strokes come out paler than their color
_PIXELS = 3  # in a point
_SLACK = 0.6  # points; a letter may reach this far past its place, as the hook of an f does
_FAINT = 34  # of 255 grays; a chart's grid and a row's tint differ less than this from the paper, and a rule more
_KERNING = 0.25  # of a letter's height; neighbors in a word may share this much


class Ink(NamedTuple):
    """Holds a letter or a word, and the edges of its ink in points from the page's top left corner."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    baseline: float

    def __str__(self):
        return f"{self.text!r} at {self.left:.0f}, {self.top:.0f}"


def faults_in(pdf, pages=None):
    """Return a sentence for each fault in a PDF's bytes: on every page, or on those with the given numbers."""
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        numbers = pages or range(1, len(document) + 1)
        return [f"page {number}: {fault}" for number in numbers for fault in _faults_on(document[number - 1])]


def ink_used(pdf):
    """Return the ink that each page takes, as a share of what an all-black page would."""
    with closing(pypdfium2.PdfDocument(pdf)) as document:
        return [1 - _in_gray(page, 1).mean() / 255 for page in document]


def _faults_on(page):
    words = _words(page)
    yield from _overlaps(words)
    whole = _in_gray(page, _PIXELS)
    for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
        raw.FPDFTextObj_SetTextRenderMode(text, raw.FPDF_TEXTRENDERMODE_INVISIBLE)
    without_text = _in_gray(page, _PIXELS)
    width, height = page.get_size()
    for word in map(_joined, words):
        if min(word.left, word.top, width - word.right) < MARGIN - _SLACK or word.bottom > height - BOTTOM:
            yield f"{word} is outside the margins"
        # An underline may pass through the tails of letters.
        elif (behind := _pixels_of(without_text, word._replace(bottom=word.baseline), -_SLACK)).size:
            if np.ptp(behind) > _FAINT:
                yield f"{word} crosses a rule or the edge of its box"
            elif _contrast(_pixels_of(whole, word, 0), behind.mean()) < LEAST_CONTRAST and word.text[0].isalnum():
                yield f"{word} does not stand out from what is behind it"


def _words(page):
    """Return the page's words, each as a list of its letters."""
    words, height = [[]], page.get_height()
    with closing(page.get_textpage()) as text:
        for index in range(text.count_chars()):
            char = chr(raw.FPDFText_GetUnicode(text, index))
            if char.isspace():
                words.append([])
                continue
            left, bottom, right, top = text.get_charbox(index)
            letter = Ink(char, left, height - top, right, height - bottom, height - _baseline(text, index))
            if words[-1] and not _follows(letter, words[-1][-1]):
                words.append([])
            words[-1].append(letter)
    return [word for word in words if word]


def _baseline(text, index):
    x, y = c_double(), c_double()
    raw.FPDFText_GetCharOrigin(text, index, x, y)
    return y.value


def _follows(letter, last):
    size = _taller(letter, last)
    return abs(letter.left - last.right) < 0.4 * size and abs(letter.baseline - last.baseline) < _SLACK


def _taller(one, other):
    return max(one.bottom - one.top, other.bottom - other.top)


def _joined(letters):
    texts, lefts, tops, rights, bottoms, baselines = zip(*letters, strict=True)
    return Ink("".join(texts), min(lefts), min(tops), max(rights), max(bottoms), baselines[0])


def _overlaps(words):
    """Yield a sentence for each pair of words that are printed over each other."""
    nearby = defaultdict(list)  # by square of 20 points
    for letters in words:
        word = _joined(letters)
        across, down = (
            range(int(a // 20), int(b // 20) + 1) for a, b in ((word.left, word.right), (word.top, word.bottom))
        )
        squares = [nearby[square] for square in product(across, down)]
        for other, other_letters in dict(entry for square in squares for entry in square).items():
            if _collide(word, other, 0) and any(
                _collide(*pair, _KERNING * _taller(*pair)) for pair in product(letters, other_letters)
            ):
                yield f"{word} overlaps {other}"
        for square in squares:
            square.append((word, letters))


def _collide(one, other, allowed):
    across = min(one.right, other.right) - max(one.left, other.left)
    return across > allowed and min(one.bottom, other.bottom) - max(one.top, other.top) > _SLACK


def _in_gray(page, scale):
    with closing(page.render(scale=scale, grayscale=True)) as bitmap:
        return bitmap.to_numpy().copy()


def _pixels_of(picture, word, border):
    left, top = (round(_PIXELS * (edge - border)) for edge in (word.left, word.top))
    right, bottom = (round(_PIXELS * (edge + border)) for edge in (word.right, word.bottom))
    return picture[top:bottom, left:right]


def _contrast(pixels, ground):
    """Return the contrast ratio, as WCAG defines it, between the ground and the pixel that differs most from it."""
    darkest, middle, lightest = ((gray / 255) ** 2.2 + 0.05 for gray in (pixels.min(), ground, pixels.max()))
    return max(middle / darkest, lightest / middle)
