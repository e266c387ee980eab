"""Read a PDF back, and check its text and the position of each letter."""

import io
from functools import cached_property
from pathlib import Path

import pdfplumber

from tests.reports.paper.legibility import faults_in

LETTER, A4 = (612, 792), (595, 842)


class Page:
    def __init__(self, page, pdf):
        self.pdf, self.number = pdf, page.page_number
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


def read_pdf(file, pages=None):
    """Return the pages of a path or a buffer: all, or those with the given numbers, counted from 1."""
    content = file.getvalue() if isinstance(file, io.BytesIO) else Path(file).read_bytes()
    with pdfplumber.open(io.BytesIO(content), pages=pages) as pdf:
        return [Page(page, content) for page in pdf.pages]


def assert_tidy(pages):
    """Check that no word leaves the margins or its box, overlaps another, or is lost in black and white."""
    assert [fault for page in pages for fault in faults_in(page.pdf, [page.number])] == []


def assert_footers(pages, name, date):
    """Check that every page's footer gives the competition, the date and the page number."""
    for number, page in enumerate(pages, 1):
        footer = page.text.splitlines()[-1]
        assert name in footer and date in footer, footer
        assert footer.endswith(f"Page {number} of {len(pages)}"), footer
