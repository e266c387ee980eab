"""Write a document as Markdown or BBCode for a forum post. Users' text is shown as typed, never read as markup."""

import re
from collections.abc import Iterator

from league.reports.views.document import Block, Cell, Document, Notes, Table, Tree
from league.reports.writers.text import block_lines
from league.reports.writers.text_style import COMPACT_WIDTH, PLAIN, TextStyle, with_mark

# Only the characters that old Reddit can unescape.
_INLINE_MARKUP = re.compile(r"[\\`*_\[\]<>~^&#]")
_LIST_MARKER = re.compile(r"^(\d*)([-+.)])(?=[ -]|$)")
# Forums have no common way to turn tags or smileys off, but a zero-width space inside one disables it everywhere.
# A smiley opens with a colon or semicolon, or is one of 8) B) 8-) ??? ^-^ ^_^ O0.
_TAG_OR_SMILEY = re.compile(r"\[|[:;](?=\S)|[8B](?=-?\))|\?(?=\?)|\^(?=[-_^])|O(?=0)")
# These need a zero-width space too: a backslash does not stop a site from finding @name, u/name, r/name, :smile: or :).
_MENTION = re.compile(r"@(?=\S)|\b[ur]/(?=\w)", re.I)
_EMOJI = re.compile(r":(?=[\w+-]+:)|(?<!\S)[:;](?=\S)")


def without_mentions(text: str) -> str:
    """Return the text with a zero-width space in whatever would notify a person or link to a group."""
    return _MENTION.sub("\\g<0>\u200b", text)


def markdown(document: Document, compact: bool = False) -> str:
    parts = [f"## {_escape_markdown(document.title)}", _paragraph(document.subtitle)]
    for block, drawing in _blocks_with_drawings(document, compact):
        if block.title:
            parts.append(f"### {_escape_markdown(block.title)}")
        elif drawing and parts[-1].startswith(("- ", " ")):
            parts.append("&nbsp;")  # otherwise the drawing would continue the list or drawing above it
        if drawing:
            # Indent it, since old Reddit does not support fenced code blocks.
            parts.append("\n".join(f"    {_without_shortcuts(line)}".rstrip() for line in drawing))
        elif isinstance(block, Table):
            parts.append(_markdown_table(block))
        elif isinstance(block, Notes):
            lines = list(map(_paragraph, block.lines))
            parts += ["\n".join(f"- {line}" for line in lines)] if block.title and not block.prose else lines
    return _join_paragraphs(parts)


def _blocks_with_drawings(document: Document, compact: bool) -> Iterator[tuple[Block, list[str]]]:
    """Yield each block with its lines of fixed-width text. Only brackets, and tables in a compact post, have any."""
    if compact:
        for block, lines in block_lines(document.blocks, TextStyle(width=COMPACT_WIDTH)):
            yield block, [] if isinstance(block, Notes) else lines
    else:
        for block in document.blocks:
            yield block, block_lines([block], PLAIN)[0][1] if isinstance(block, Tree) else []


def _without_shortcuts(text: str) -> str:
    """Disable mentions and emoji shortcuts with zero-width spaces."""
    return _EMOJI.sub("\\g<0>\u200b", without_mentions(text))


def _escape_markdown(text: str) -> str:
    # Old Reddit ends a table cell even at an escaped bar.
    return _INLINE_MARKUP.sub(r"\\\g<0>", _without_shortcuts(text)).replace("|", "&#124;")


def _paragraph(text: str) -> str:
    return _LIST_MARKER.sub(r"\1\\\2", _escape_markdown(text.strip()))


def _markdown_table(table: Table) -> str:
    def cell(one: Cell) -> str:
        text = _escape_markdown(one.text)
        return with_mark(f"**{text}**" if one.strong and text else text, one.followed)

    rows = [
        [_escape_markdown(column.heading) for column in table.columns],
        ["--:" if column.numeric else ":--" for column in table.columns],
        *(list(map(cell, row.cells)) for row in table.rows),
    ]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in rows)


def bbcode(document: Document, compact: bool = False) -> str:
    parts = ["\n".join(filter(None, [_bbcode_tag("b", document.title), _bbcode_tag("i", document.subtitle)]))]
    for block, drawing in _blocks_with_drawings(document, compact):
        if isinstance(block, Notes):
            body = _bbcode_notes(block)
        elif isinstance(block, Table) and not drawing:
            body = _bbcode_table(block)
        else:
            body = "\n".join(["[code]", *map(_escape_bbcode, drawing), "[/code]"])
        parts.append("\n".join(filter(None, [_bbcode_tag("b", block.title), body])))
    return _join_paragraphs(parts)


def _escape_bbcode(text: str) -> str:
    return _TAG_OR_SMILEY.sub("\\g<0>\u200b", without_mentions(text))


def _bbcode_tag(tag: str, text: str) -> str:
    return text and f"[{tag}]{_escape_bbcode(text)}[/{tag}]"


def _bbcode_notes(notes: Notes) -> str:
    if notes.prose or not notes.title:
        return ("\n\n" if notes.prose else "\n").join(map(_escape_bbcode, notes.lines))
    return "\n".join(["[list]", *(f"[*]{_escape_bbcode(line)}" for line in notes.lines), "[/list]"])


def _bbcode_table(table: Table) -> str:
    def cell(one: Cell) -> str:
        text = _bbcode_tag("b", one.text) if one.strong else _escape_bbcode(one.text)
        return f"[td]{with_mark(text, one.followed)}[/td]"

    # Simple Machines forums have no tag for a heading cell.
    rows = [[Cell(column.heading, True) for column in table.columns], *(row.cells for row in table.rows)]
    return "\n".join(["[table]", *(f"[tr]{''.join(map(cell, cells))}[/tr]" for cells in rows), "[/table]"])


def _join_paragraphs(parts: list[str]) -> str:
    return "\n\n".join(filter(None, parts)) + "\n"
