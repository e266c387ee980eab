"""Measure, pad, wrap and emphasize text in a fixed-width font."""

import re
from collections.abc import Callable
from typing import NamedTuple

COMPACT_WIDTH = 60
FOLLOWED_MARK = " ◄"  # after a name, so that it stands out where there is no color
# Latin letters and our own symbols. Checking for these first saves most commands from loading wcwidth's tables.
_ONE_CELL_EACH = re.compile("[ -~\xa0-\xac\xae-\u024f\u2010-\u2027\u2212\u2500-\u259f◄]*")


class TextStyle(NamedTuple):
    """Says how to emphasize text and how wide lines may be. With no width, nothing is wrapped or left out."""

    strong: Callable[[str], str] = str
    heading: Callable[[str], str] = str
    followed: Callable[[str], str] = str
    width: int | None = None

    def emphasis(self, strong: bool, followed: bool) -> Callable[[str], str]:
        """Return a function that styles text as strong, followed, both or neither."""
        weight, color = self.strong if strong else str, self.followed if followed else str
        return lambda text: color(weight(text))


PLAIN = TextStyle()


def width_of(text: str) -> int:
    """Return the text's width in terminal cells. A Japanese character takes two, and a combining accent none."""
    if text.isascii() or _ONE_CELL_EACH.fullmatch(text):
        return len(text)
    from wcwidth import wcswidth

    return max(0, int(wcswidth(text)))


def pad(text: str, width: int, right: bool = False, emphasis: Callable[[str], str] = str) -> str:
    space = " " * (width - width_of(text))
    emphasized = emphasis(text) if text else text
    return space + emphasized if right else emphasized + space


def shorten(text: str, width: int) -> str:
    """Cut text to `width` with an ellipsis, keeping the mark of a followed team."""
    if width_of(text) <= width:
        return text
    mark = FOLLOWED_MARK if text.endswith(FOLLOWED_MARK) else ""
    text = text.removesuffix(mark)
    while text and width_of(text + mark) >= width:
        text = text[:-1]
    return f"{text}…{mark}"


def wrap_text(text: str, width: int | None, indent: str = "") -> list[str]:
    """Break text into lines no wider than `width`, with `indent` before each line but the first."""
    if width is None or width_of(text) <= width:
        return [text]
    from wcwidth import wrap

    return list(wrap(text, width, subsequent_indent=indent, break_on_hyphens=False))


def with_mark(text: str, followed: bool) -> str:
    """Add the mark of a followed team to the text, if `followed`."""
    return text + FOLLOWED_MARK if followed and text else text
