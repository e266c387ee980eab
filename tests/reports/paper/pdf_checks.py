"""Read a PDF back, and check its text and the position of each letter."""

from collections import defaultdict
from functools import cached_property

import pdfplumber

MARGIN = 36  # half an inch at the top and sides
BOTTOM = 24  # below the running footer
LETTER, A4 = (612, 792), (595, 842)


class Page:
    def __init__(self, page):
        self.width, self.height, self.chars = page.width, page.height, page.chars

    @cached_property
    def text(self):
        """Return the text line by line, in reading order."""
        return pdfplumber.utils.extract_text(self.chars, x_tolerance=1)

    @cached_property
    def words(self):
        return pdfplumber.utils.extract_words(self.chars, x_tolerance=1)

    @cached_property
    def flow(self):
        """Return the text in drawing order and without white space, so that a wrapped name stays whole."""
        return "".join("".join(char["text"] for char in self.chars).split())

    @property
    def size(self):
        return round(self.width), round(self.height)

    def has(self, text):
        """Tell whether the page contains the text, ignoring white space."""
        return "".join(text.split()) in self.flow

    def bold_text(self):
        return "".join(char["text"] for char in self.chars if "Bold" in char["fontname"])


def read_pdf(path, pages=None):
    """Return every page, or those with the given numbers, counted from 1."""
    with pdfplumber.open(path, pages=pages) as pdf:
        return [Page(page) for page in pdf.pages]


def _ink(char):
    """Return the left, top, right and bottom edges that a capital letter would have in this character's place."""
    baseline = char["bottom"] + char["y0"] - char["matrix"][5]
    return char["x0"], baseline - 0.68 * char["size"], char["x1"], baseline + 0.1 * char["size"]


def outside_margins(page):
    """Return the letters that lie outside the margins."""

    def is_inside(left, top, right, bottom):
        return min(left, top, page.width - right) >= MARGIN - 0.6 and bottom <= page.height - BOTTOM

    return "".join(char["text"] for char in page.chars if char["text"].strip() and not is_inside(*_ink(char)))


def overlaps(page):
    """Return the pairs of letters that overlap more than kerning would explain, with their positions."""
    found, nearby = set(), defaultdict(list)
    for char in page.chars:
        if not char["text"].strip():
            continue
        left, top, right, bottom = ink = _ink(char)
        for x in range(int(left // 12), int(right // 12) + 1):
            for y in range(int(top // 12), int(bottom // 12) + 1):
                for text, other in nearby[x, y]:
                    across = min(right, other[2]) - max(left, other[0])
                    if across > 0.2 * char["size"] and min(bottom, other[3]) - max(top, other[1]) > 0.2:
                        found.add((text, char["text"], round(left), round(top)))
                nearby[x, y].append((char["text"], ink))
    return sorted(found)


def assert_tidy(pages):
    """Check that nothing is outside the margins, and that no letter is printed over another."""
    for number, page in enumerate(pages, 1):
        assert not (stray := outside_margins(page)), f"page {number} has {stray[:60]!r} outside the margins"
        assert not (clashes := overlaps(page)), f"page {number} has letters on top of each other: {clashes[:6]}"


def assert_footers(pages, name, date):
    """Check that every page's footer gives the competition, the date and the page number."""
    for number, page in enumerate(pages, 1):
        footer = page.text.splitlines()[-1]
        assert name in footer and date in footer, footer
        assert footer.endswith(f"Page {number} of {len(pages)}"), footer
