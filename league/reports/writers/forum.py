"""Documents as Markdown and BBCode, to paste into a post. Users' text is shown as typed, never taken for markup."""

import re

from league.reports.views.document import Cell, Document, Notes, Table, Tree
from league.reports.writers.text import tree_lines

_INLINE_MARKUP = re.compile(r"[\\`*_\[\]<>|~^&#$]")
_LIST_MARKER = re.compile(r"^(\d*)([-+.)])(?=[ -]|$)")
# Forums agree on no tag that turns tags off, but none takes a bracket and a zero-width space for the start of one.
_INERT_BRACKET = "[\u200b"


def markdown(document: Document) -> str:
    parts = [f"## {_escaped(document.title)}", _paragraph(document.subtitle)]
    for block in document.blocks:
        parts.append(block.title and f"### {_escaped(block.title)}")
        if isinstance(block, Table):
            parts.append(_markdown_table(block))
        elif isinstance(block, Tree):
            drawing = "\n".join(tree_lines(block))
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", drawing))])
            parts.append(f"{fence}\n{drawing}\n{fence}")
        elif block.title:
            parts.append("\n".join(f"- {_paragraph(line)}" for line in block.lines))
        else:
            parts += map(_paragraph, block.lines)
    return _joined(parts)


def _escaped(text: str) -> str:
    return _INLINE_MARKUP.sub(r"\\\g<0>", text)


def _paragraph(text: str) -> str:
    return _LIST_MARKER.sub(r"\1\\\2", _escaped(text))


def _markdown_table(table: Table) -> str:
    def cell(one: Cell) -> str:
        return f"**{_escaped(one.text)}**" if one.strong and one.text else _escaped(one.text)

    rows = [
        [_escaped(column.heading) for column in table.columns],
        ["--:" if column.numeric else ":--" for column in table.columns],
        *(list(map(cell, row.cells)) for row in table.rows),
    ]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in rows)


def bbcode(document: Document) -> str:
    parts = ["\n".join(filter(None, [_tagged("b", document.title), _tagged("i", document.subtitle)]))]
    for block in document.blocks:
        if isinstance(block, Table):
            body = _bbcode_table(block)
        elif isinstance(block, Tree):
            body = "\n".join(["[code]", *map(_inert, tree_lines(block)), "[/code]"])
        else:
            body = _bbcode_notes(block)
        parts.append("\n".join(filter(None, [_tagged("b", block.title), body])))
    return _joined(parts)


def _inert(text: str) -> str:
    return text.replace("[", _INERT_BRACKET)


def _tagged(tag: str, text: str) -> str:
    return text and f"[{tag}]{_inert(text)}[/{tag}]"


def _bbcode_notes(notes: Notes) -> str:
    if not notes.title:
        return "\n".join(map(_inert, notes.lines))
    return "\n".join(["[list]", *(f"[*]{_inert(line)}" for line in notes.lines), "[/list]"])


def _bbcode_table(table: Table) -> str:
    def cell(one: Cell) -> str:
        return f"[td]{_tagged('b', one.text) if one.strong else _inert(one.text)}[/td]"

    rows = ["".join(f"[th]{_inert(column.heading)}[/th]" for column in table.columns)]
    rows += ["".join(map(cell, row.cells)) for row in table.rows]
    return "\n".join(["[table]", *(f"[tr]{row}[/tr]" for row in rows), "[/table]"])


def _joined(parts: list[str]) -> str:
    return "\n\n".join(filter(None, parts)) + "\n"
