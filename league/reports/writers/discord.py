"""Write a document as Discord messages, each a fenced code block that is short enough to send."""

import re

from league.reports.views.document import Document, Table
from league.reports.writers.forum import without_mentions
from league.reports.writers.text import block_lines, heading_lines
from league.reports.writers.text_style import COMPACT_WIDTH, TextStyle

LONGEST_MESSAGE = 2000
_WIDTH = 80
_FENCE = "```"
_TABLE_HEAD = 2  # lines: the headings and their rule


def discord_messages(document: Document, compact: bool = False) -> list[str]:
    """Split a document into messages.

    A block stays whole if it fits in one message. A table that does not fit repeats its headings in the next message.
    """
    style = TextStyle(width=COMPACT_WIDTH if compact else _WIDTH)
    title = heading_lines(document.title, style, document.subtitle)
    messages = [title]
    for block, lines in block_lines(document.blocks, style):
        head = heading_lines(block.title, style)
        if isinstance(block, Table):
            head, lines = head + lines[:_TABLE_HEAD], lines[_TABLE_HEAD:]
        stays_whole = _fits(head + lines) and messages[-1] is not title
        if _fits([*messages[-1], "", *head, *(lines if stays_whole else lines[:1])]):
            messages[-1] = [*messages[-1], "", *head]
        else:
            messages.append([*head])
        for line in lines:
            if not _fits([*messages[-1], line]):
                messages.append([*head] if isinstance(block, Table) else [])
            messages[-1].append(line)
    return [_code_block(lines) for lines in messages]


def _code_block(lines: list[str]) -> str:
    # A zero-width space keeps a user's own backticks from closing the fence.
    text = re.sub("`(?=`)", "`\u200b", without_mentions("\n".join(lines)))
    return f"{_FENCE}\n{text}\n{_FENCE}"


def _fits(lines: list[str]) -> bool:
    """Tell whether the lines fit in one message. Like Discord's own editor, count an emoji as two characters."""
    return len(_code_block(lines).encode("utf-16-le")) // 2 <= LONGEST_MESSAGE
