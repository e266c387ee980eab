"""Documents as Markdown and BBCode, to paste into a post. Users' text is shown as typed, never taken for markup."""

import re
from collections.abc import Iterator

from league.reports.views.document import Block, Cell, Document, Notes, Table, Tree
from league.reports.writers.text import block_lines
from league.reports.writers.text_style import COMPACT_WIDTH, PLAIN, TextStyle, with_mark

# Just those that Reddit's old pages know how to unescape.
_INLINE_MARKUP = re.compile(r"[\\`*_\[\]<>~^&#]")
_LIST_MARKER = re.compile(r"^(\d*)([-+.)])(?=[ -]|$)")
# Forums agree on no tag that turns tags or smileys off, but none finds either with a zero-width space inside it.
# A smiley opens with a colon or semicolon, or is one of 8) B) 8-) ??? ^-^ ^_^ O0.
_TAG_OR_SMILEY = re.compile(r"\[|[:;](?=\S)|[8B](?=-?\))|\?(?=\?)|\^(?=[-_^])|O(?=0)")
# Nor does a backslash stop a site from finding @name, u/name, r/name, :smile: or :) in the finished page.
_MENTION = re.compile(r"@(?=\S)|\b[ur]/(?=\w)", re.I)
_EMOJI = re.compile(r":(?=[\w+-]+:)|(?<!\S)[:;](?=\S)")


def without_mentions(text: str) -> str:
    """Return the text with a zero-width space in whatever would notify a person or link to a group."""
    return _MENTION.sub("\\g<0>\u200b", text)


def markdown(document: Document, compact: bool = False) -> str:
    parts = [f"## {_escaped(document.title)}", _paragraph(document.subtitle)]
    for block, drawing in _drawn(document, compact):
        if block.title:
            parts.append(f"### {_escaped(block.title)}")
        elif drawing and parts[-1].startswith(("- ", " ")):
            parts.append("&nbsp;")  # or it would be taken for more of the list or drawing above
        if drawing:
            # Indented, since Reddit's old pages know no fences.
            parts.append("\n".join(f"    {_without_shortcuts(line)}".rstrip() for line in drawing))
        elif isinstance(block, Table):
            parts.append(_markdown_table(block))
        elif isinstance(block, Notes):
            lines = list(map(_paragraph, block.lines))
            parts += ["\n".join(f"- {line}" for line in lines)] if block.title and not block.prose else lines
    return _joined(parts)


def _drawn(document: Document, compact: bool) -> Iterator[tuple[Block, list[str]]]:
    """Each block, with its lines if it goes in a fixed-width font: a bracket, and in a compact post a table."""
    if compact:
        for block, lines in block_lines(document.blocks, TextStyle(width=COMPACT_WIDTH)):
            yield block, [] if isinstance(block, Notes) else lines
    else:
        for block in document.blocks:
            yield block, block_lines([block], PLAIN)[0][1] if isinstance(block, Tree) else []


def _without_shortcuts(text: str) -> str:
    return _EMOJI.sub("\\g<0>\u200b", without_mentions(text))


def _escaped(text: str) -> str:
    # Reddit's old pages end a cell even at an escaped bar.
    return _INLINE_MARKUP.sub(r"\\\g<0>", _without_shortcuts(text)).replace("|", "&#124;")


def _paragraph(text: str) -> str:
    return _LIST_MARKER.sub(r"\1\\\2", _escaped(text.strip()))


def _markdown_table(table: Table) -> str:
    def cell(one: Cell) -> str:
        text = _escaped(one.text)
        return with_mark(f"**{text}**" if one.strong and text else text, one.followed)

    rows = [
        [_escaped(column.heading) for column in table.columns],
        ["--:" if column.numeric else ":--" for column in table.columns],
        *(list(map(cell, row.cells)) for row in table.rows),
    ]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in rows)


def bbcode(document: Document, compact: bool = False) -> str:
    parts = ["\n".join(filter(None, [_tagged("b", document.title), _tagged("i", document.subtitle)]))]
    for block, drawing in _drawn(document, compact):
        if isinstance(block, Notes):
            body = _bbcode_notes(block)
        elif isinstance(block, Table) and not drawing:
            body = _bbcode_table(block)
        else:
            body = "\n".join(["[code]", *map(_inert, drawing), "[/code]"])
        parts.append("\n".join(filter(None, [_tagged("b", block.title), body])))
    return _joined(parts)


def _inert(text: str) -> str:
    return _TAG_OR_SMILEY.sub("\\g<0>\u200b", without_mentions(text))


def _tagged(tag: str, text: str) -> str:
    return text and f"[{tag}]{_inert(text)}[/{tag}]"


def _bbcode_notes(notes: Notes) -> str:
    if notes.prose or not notes.title:
        return ("\n\n" if notes.prose else "\n").join(map(_inert, notes.lines))
    return "\n".join(["[list]", *(f"[*]{_inert(line)}" for line in notes.lines), "[/list]"])


def _bbcode_table(table: Table) -> str:
    def cell(one: Cell) -> str:
        return f"[td]{with_mark(_tagged('b', one.text) if one.strong else _inert(one.text), one.followed)}[/td]"

    # Simple Machines forums have no tag for a heading cell.
    rows = [[Cell(column.heading, True) for column in table.columns], *(row.cells for row in table.rows)]
    return "\n".join(["[table]", *(f"[tr]{''.join(map(cell, cells))}[/tr]" for cells in rows), "[/table]"])


def _joined(parts: list[str]) -> str:
    return "\n\n".join(filter(None, parts)) + "\n"
