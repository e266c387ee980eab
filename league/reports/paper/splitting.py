"""Cutting long lists and tables into lots."""

from collections.abc import Sequence
from math import ceil
from typing import TypeVar

from league.reports.paper.standings import Group
from league.reports.views.document import Block, Table

T = TypeVar("T")

_PART_ROWS = 160  # of tables in one part, which bounds the memory that it takes


def lots_of_blocks(blocks: Sequence[Block | Group]) -> list[list[Block | Group]]:
    lots: list[list[Block | Group]] = [[]]
    rows = 0
    for block in blocks:
        pieces: list[Block | Group] = [block]
        if isinstance(block, Table) and block.rows:
            pieces = [block._replace(rows=some) for some in even_parts(block.rows, ceil(len(block.rows) / _PART_ROWS))]
        for piece in pieces:
            size = len(piece.rows) if isinstance(piece, Table) else 0
            size += 2 * len(piece.results.rows) if isinstance(piece, Group) else 0
            if rows and size and rows + size > _PART_ROWS:
                lots.append([])
                rows = 0
            lots[-1].append(piece)
            rows += size
    return lots


def in_lots(items: Sequence[T], size: int) -> list[list[T]]:
    return [list(items[start : start + size]) for start in range(0, len(items), size)]


def even_parts(items: Sequence[T], count: int) -> list[list[T]]:
    return in_lots(items, ceil(len(items) / count) if items else 1)
