"""Define the kinds of field that several forms use. templates/web/fields.html renders them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from flask import request
from wtforms import Field, SelectChoice, SelectMultipleField, StringField, ValidationError, widgets

from league.uploads import Upload
from league.web.app_state import app_state
from league.web.forms.base import upload_of

_MORE_ROWS = 8


def choices(labels: Mapping[str, str]) -> list[SelectChoice]:
    return [SelectChoice(value, label) for value, label in labels.items()]


def choices_with_hints(labels_and_hints: Mapping[str, tuple[str, str]]) -> list[SelectChoice]:
    """Return the choices of a mapping from value to (label, hint). The template gets the hints separately."""
    return choices({value: label for value, (label, _) in labels_and_hints.items()})


def whole_number(text: str) -> int | None:
    """Parse a whole number, or return None if the text is not one."""
    return int(text) if re.fullmatch("[0-9]{1,19}", text.strip()) else None


class WholeNumberField(StringField):
    """Holds a whole number or nothing. Any other text is an error, and is shown again as it was typed."""

    def __init__(self, label: str, *, needed: bool = False, **more: Any) -> None:
        super().__init__(label, render_kw={"inputmode": "numeric", "autocomplete": "off"}, **more)
        self.needed = needed

    @property
    def number(self) -> int | None:
        return whole_number(str(self.data if self.data is not None else ""))

    def pre_validate(self, form: object) -> None:
        if self.number is None and (self.needed or (self.data or "").strip()):
            raise ValidationError("Give a whole number, using only digits.")


class Checkboxes(SelectMultipleField):
    """Lets the user pick any number of the choices."""

    widget = widgets.ListWidget()
    option_widget = widgets.CheckboxInput()


class TablesField(Field):
    """Holds uploaded files and pasted tables. Files from an earlier attempt stay until the user unchecks them."""

    def __init__(self, label: str, *, example: str = "", several: bool = False, **more: Any) -> None:
        super().__init__(label, **more)
        self.example, self.several = example, several
        self.held: dict[str, Upload] = {}
        self.pasted: list[str] = []
        self._has_lost_file = False

    def process(self, formdata: Any, *_: Any, **__: Any) -> None:
        self.process_errors = []
        if not formdata:
            return
        store = app_state().pending_uploads
        chosen = [upload_of(file) for file in request.files.getlist(self.name) if file.filename]
        earlier = {key: store.find(key) for key in formdata.getlist(f"{self.name}-held")}
        if self.several or not chosen:
            self._has_lost_file = None in earlier.values()
            self.held = {key: upload for key, upload in earlier.items() if upload}
        self.held |= {store.hold(upload): upload for upload in chosen}
        self.pasted = [text for text in formdata.getlist(f"{self.name}-pasted") if text.strip()]

    @property
    def uploads(self) -> list[Upload]:
        return [*self.held.values(), *(Upload(name="Pasted table", content=text.encode()) for text in self.pasted)]

    @property
    def upload(self) -> Upload | None:
        return next(iter(self.uploads), None)

    def pre_validate(self, form: object) -> None:
        if self._has_lost_file:
            raise ValidationError("A file that you chose earlier is no longer available; choose it again.")
        if len(self.uploads) > 1 and not self.several:
            raise ValidationError("There is both a file and a pasted table; uncheck the file, or empty the box.")


class InputColumn(NamedTuple):
    """Describes one column of a `RowsField` field."""

    key: str
    label: str
    kind: str = "text"  # or "name", "number", "brief" (narrow), "colors", or "team" (suggests real teams)
    choices: Mapping[str, str] | None = None
    extra: bool = False  # hidden until the user asks for all the columns
    optional: bool = False  # an extra column whose values are ignored while it is hidden
    group: str = ""  # a wide table shows one group at a time, beside the columns that are in none


class RowsField(Field):
    """Holds a table that the user types in. Blank rows are ignored, and each error is shown beside its cell."""

    def __init__(
        self,
        label: str,
        columns: Sequence[InputColumn],
        *,
        least: int,
        most: int,
        group_hints: Mapping[str, str] = {},
        **more: Any,
    ) -> None:
        super().__init__(label, **more)
        self.group_hints = group_hints  # by group, in order; fields.css allows for four
        self._chosen_group = ""
        self.columns, self.least, self.most = columns, least, most
        self.wants_all_columns = False
        self.rows: list[dict[str, str]] = []
        self.cell_faults: dict[tuple[int, str], str] = {}
        self.implied: dict[tuple[int, str], int] = {}  # the value that applies if a cell is left empty

    def process(self, formdata: Any, data: Any = None, *_: Any, **__: Any) -> None:
        self.process_errors = []
        keys = [column.key for column in self.columns]
        if formdata:
            self.wants_all_columns = f"{self.name}-all" in formdata
            self._chosen_group = formdata.get(f"{self.name}-group", "")
            typed = zip_longest(*(formdata.getlist(f"{self.name}-{key}") for key in keys), fillvalue="")
            self.fill(dict(zip(keys, map(str, cells), strict=True)) for cells in typed)
        else:
            self.fill(data if isinstance(data, list) else [])

    @property
    def shown_group(self) -> str:
        """Return the group of columns to show: the first with a faulty cell, or else the one that the user chose."""
        faulty = {key for _, key in self.cell_faults}
        wanted = [*(column.group for column in self.columns if column.key in faulty), self._chosen_group]
        return next((group for group in (*wanted, *self.group_hints) if group in self.group_hints), "")

    def fill(self, rows: Iterable[Mapping[str, str]]) -> None:
        """Replace the rows, and add blank ones up to the minimum and after the last filled row."""
        self.rows = [{column.key: row.get(column.key, "") for column in self.columns} for row in rows]
        needs_blank_row = not self.rows or any(self.rows[-1].values())
        self.add_rows(max(self.least - len(self.rows), 1 if needs_blank_row else 0))

    def add_rows(self, count: int = _MORE_ROWS) -> None:
        self.rows += [
            {column.key: "" for column in self.columns} for _ in range(min(count, self.most - len(self.rows)))
        ]

    def filled(self) -> Iterator[tuple[int, dict[str, str]]]:
        """Yield each row that is not blank, with its index in the table."""
        unused = {column.key for column in self.columns if column.optional and not self.wants_all_columns}
        stripped = ({key: "" if key in unused else text.strip() for key, text in row.items()} for row in self.rows)
        return ((place, row) for place, row in enumerate(stripped) if any(row.values()))

    def fault(self, place: int, key: str, problem: str) -> None:
        """Record an error for a cell. Only a cell's first error is kept, since any others follow from it."""
        key = key if key in self.rows[place] else self.columns[0].key
        self.cell_faults.setdefault((place, key), f"{problem[:1].upper()}{problem[1:].rstrip('.')}.")
