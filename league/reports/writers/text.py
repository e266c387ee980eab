"""Write a document as aligned plain text, for a terminal or a forum that has no tables."""

from collections import defaultdict
from collections.abc import Sequence

from league.reports.views.document import Block, Document, Header, Notes, Table, Tree
from league.reports.writers.text_style import PLAIN, TextStyle, wrap_text
from league.reports.writers.text_tables import fit_tables, table_lines
from league.reports.writers.text_trees import tree_lines

__all__ = ["PLAIN", "TextStyle", "block_lines", "document_text", "heading_lines"]


def document_text(document: Document, style: TextStyle = PLAIN) -> str:
    parts = [heading_lines(document.title, style, document.subtitle)] if document.title else []
    parts += [[*heading_lines(block.title, style), *lines] for block, lines in block_lines(document.blocks, style)]
    return "\n\n".join("\n".join(part) for part in parts) + "\n"


def heading_lines(title: str, style: TextStyle, subtitle: str = "") -> list[str]:
    lines = [*map(style.heading, wrap_text(title, style.width))] if title else []
    return lines + wrap_text(subtitle, style.width) if subtitle else lines


def block_lines(blocks: Sequence[Block], style: TextStyle) -> list[tuple[Block, list[str]]]:
    """Return each block that is shown, with its lines but without its title.

    A note is left out if the column that it explains was dropped to save room.
    """
    alike: dict[tuple[Header, ...], list[Table]] = defaultdict(list)
    for block in blocks:
        if isinstance(block, Table):
            alike[block.layout].append(block)
    fits = {columns: fit_tables(tables, style.width) for columns, tables in alike.items()}
    keys = {columns[index].key for columns, fit in fits.items() for index in fit.widths}
    shown: list[tuple[Block, list[str]]] = []
    for block in blocks:
        if isinstance(block, Table):
            shown.append((block, table_lines(block, style, fits[block.layout])))
        elif isinstance(block, Tree):
            shown.append((block, tree_lines(block, style)))
        elif not block.explains or block.explains in keys:
            dropped = {line for line, key in block.column_by_line.items() if key not in keys}
            notes = block._replace(lines=[line for line in block.lines if line not in dropped])
            shown.append((notes, _notes_lines(notes, style)))
    return shown


def _notes_lines(notes: Notes, style: TextStyle) -> list[str]:
    if notes.prose:
        return [line for paragraph in notes.lines for line in ("", *wrap_text(paragraph, style.width))][1:]
    return [part for line in notes.lines for part in wrap_text(line, style.width, "    ")]
