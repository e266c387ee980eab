"""Kinds of field that several forms use. templates/web/fields.html draws them."""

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


def explained(words: Mapping[str, tuple[str, str]]) -> list[SelectChoice]:
    """Of choices that each have a label and a hint. The hints go to the template."""
    return choices({value: label for value, (label, _) in words.items()})


def whole_number(text: str) -> int | None:
    return int(text) if re.fullmatch("[0-9]{1,19}", text.strip()) else None


class Whole(StringField):
    """A whole number or nothing. Anything else comes back as it was typed."""

    def __init__(self, label: str, *, needed: bool = False, **more: Any) -> None:
        super().__init__(label, render_kw={"inputmode": "numeric", "autocomplete": "off"}, **more)
        self.needed = needed

    @property
    def number(self) -> int | None:
        return whole_number(str(self.data if self.data is not None else ""))

    def pre_validate(self, form: object) -> None:
        if self.number is None and (self.needed or (self.data or "").strip()):
            raise ValidationError("Give a whole number, in figures.")


class Checkboxes(SelectMultipleField):
    """Any number of several choices."""

    widget = widgets.ListWidget()
    option_widget = widgets.CheckboxInput()


class Tables(Field):
    """Files chosen or tables pasted. Those sent with an earlier try are still there, until they are unticked."""

    def __init__(self, label: str, *, example: str = "", several: bool = False, **more: Any) -> None:
        super().__init__(label, **more)
        self.example, self.several = example, several
        self.held: dict[str, Upload] = {}
        self.pasted: list[str] = []
        self._lost = False

    def process(self, formdata: Any, *_: Any, **__: Any) -> None:
        self.process_errors = []
        if not formdata:
            return
        store = app_state().pending_uploads
        chosen = [upload_of(file) for file in request.files.getlist(self.name) if file.filename]
        earlier = {key: store.find(key) for key in formdata.getlist(f"{self.name}-held")}
        if self.several or not chosen:
            self._lost = None in earlier.values()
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
        if self._lost:
            raise ValidationError("A file that you chose earlier is no longer at hand; choose it again.")
        if len(self.uploads) > 1 and not self.several:
            raise ValidationError("There is both a file and a pasted table; untick the file, or empty the box.")


class Column(NamedTuple):
    key: str
    label: str
    kind: str = "text"  # or "name", "team" (found as it is typed), "number", "brief"
    choices: Mapping[str, str] | None = None
    extra: bool = False  # hidden until all the columns are asked for
    optional: bool = False  # an extra one that counts only while it is asked for


class Rows(Field):
    """A table to type in. Blank rows count for nothing, and each fault stands beside its cell."""

    def __init__(self, label: str, columns: Sequence[Column], *, least: int, most: int, **more: Any) -> None:
        super().__init__(label, **more)
        self.columns, self.least, self.most = columns, least, most
        self.wants_all_columns = False
        self.rows: list[dict[str, str]] = []
        self.cell_faults: dict[tuple[int, str], str] = {}
        self.implied: dict[tuple[int, str], int] = {}  # what an empty cell stands for

    def process(self, formdata: Any, data: Any = None, *_: Any, **__: Any) -> None:
        self.process_errors = []
        keys = [column.key for column in self.columns]
        if formdata:
            self.wants_all_columns = f"{self.name}-all" in formdata
            typed = zip_longest(*(formdata.getlist(f"{self.name}-{key}") for key in keys), fillvalue="")
            self.fill(dict(zip(keys, map(str, cells), strict=True)) for cells in typed)
        else:
            self.fill(data if isinstance(data, list) else [])

    def fill(self, rows: Iterable[Mapping[str, str]]) -> None:
        self.rows = [{column.key: row.get(column.key, "") for column in self.columns} for row in rows]
        self.add_rows(max(self.least - len(self.rows), 1 if not self.rows or any(self.rows[-1].values()) else 0))

    def add_rows(self, count: int = _MORE_ROWS) -> None:
        self.rows += [
            {column.key: "" for column in self.columns} for _ in range(min(count, self.most - len(self.rows)))
        ]

    def filled(self) -> Iterator[tuple[int, dict[str, str]]]:
        """With each one's place in the table."""
        unused = {column.key for column in self.columns if column.optional and not self.wants_all_columns}
        stripped = ({key: "" if key in unused else text.strip() for key, text in row.items()} for row in self.rows)
        return ((place, row) for place, row in enumerate(stripped) if any(row.values()))

    def fault(self, place: int, key: str, problem: str) -> None:
        """Only a cell's first is kept, since any others follow from it."""
        key = key if key in self.rows[place] else self.columns[0].key
        self.cell_faults.setdefault((place, key), f"{problem[:1].upper()}{problem[1:].rstrip('.')}.")
