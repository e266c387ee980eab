"""What a spreadsheet is made of: numbers and dates stay what they are, one to a cell."""

import datetime
from typing import NamedTuple

Value = str | int | float | datetime.date | None


class Worksheet(NamedTuple):
    title: str
    headers: list[str]
    rows: list[list[Value]]
