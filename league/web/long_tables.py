"""Sort and page through a table that is too long to send whole, such as the real players. Its address says how."""

from collections.abc import Iterable, Sequence
from typing import TypeVar
from urllib.parse import urlencode

from flask import request

from league.reports.views.columns import Column, sorted_by
from league.web.urls import own_path

T = TypeVar("T")


def sorted_as_asked(rows: Sequence[T], columns: Iterable[Column[T]]) -> Sequence[T]:
    """Sort rows by the column that the address names, or return them as they are if it names none of these."""
    column = next((one for one in columns if one.key == request.args.get("sort")), None)
    return sorted_by(rows, column, request.args.get("order") == "lowest") if column else rows


def changed_address(**changes: str | int) -> str:
    """Return this page's address with some of its values changed, on its first page unless one is given."""
    values = {**request.args.to_dict(), "page": "", **changes}
    return f"{own_path()}?{urlencode({name: value for name, value in values.items() if value})}"
