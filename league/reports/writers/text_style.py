"""Measuring, padding and stressing text in a fixed-width font."""

import re
from collections.abc import Callable
from typing import NamedTuple

COMPACT_WIDTH = 60
FOLLOWED_MARK = " ◄"  # after a name, so that it stands out where there is no colour
# Latin letters and our own marks, which spare most commands the time that wcwidth's tables take to load.
_ONE_CELL_EACH = re.compile("[ -~\xa0-\xac\xae-\u024f\u2010-\u2027\u2212\u2500-\u259f◄]*")


class TextStyle(NamedTuple):
    """How to stress text, and how wide lines may be. With no width nothing is wrapped or left out."""

    strong: Callable[[str], str] = str
    heading: Callable[[str], str] = str
    followed: Callable[[str], str] = str
    width: int | None = None

    def stress(self, strong: bool, followed: bool) -> Callable[[str], str]:
        weight, colour = self.strong if strong else str, self.followed if followed else str
        return lambda text: colour(weight(text))


PLAIN = TextStyle()


def width_of(text: str) -> int:
    """In terminal cells, of which a Japanese letter takes two and an accent none."""
    if text.isascii() or _ONE_CELL_EACH.fullmatch(text):
        return len(text)
    from wcwidth import wcswidth

    return max(0, int(wcswidth(text)))


def pad(text: str, width: int, right: bool = False, stress: Callable[[str], str] = str) -> str:
    space = " " * (width - width_of(text))
    stressed = stress(text) if text else text
    return space + stressed if right else stressed + space


def shortened(text: str, width: int) -> str:
    if width_of(text) <= width:
        return text
    mark = FOLLOWED_MARK if text.endswith(FOLLOWED_MARK) else ""
    text = text.removesuffix(mark)
    while text and width_of(text + mark) >= width:
        text = text[:-1]
    return f"{text}…{mark}"


def wrapped(text: str, width: int | None, indent: str = "") -> list[str]:
    """`indent` goes before each line but the first."""
    if width is None or width_of(text) <= width:
        return [text]
    from wcwidth import wrap

    return list(wrap(text, width, subsequent_indent=indent, break_on_hyphens=False))


def with_mark(text: str, followed: bool) -> str:
    return text + FOLLOWED_MARK if followed and text else text
