"""Forms that were posted and saved nothing, held for the page that their redirect leads to."""

import secrets
from collections.abc import Sequence
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache
from werkzeug.datastructures import ImmutableMultiDict

from league.web.memory.inboxes import Message

_MOST_CHARACTERS = 16 * 1024 * 1024
_OVERHEAD = 64  # counted for each field, so that empty ones take up room too
_LEAST_SIZE = 4096


class UnsavedForm(NamedTuple):
    browser: str  # the only one to which it may be shown
    values: ImmutableMultiDict[str, str]
    messages: Sequence[Message] = ()  # why it was not saved
    page: str | None = None  # the answer that it had; with none, its form is drawn again from the values
    status: int = 200


class UnsavedForms:
    def __init__(self) -> None:
        self._held: LRUCache[str, UnsavedForm] = LRUCache(_MOST_CHARACTERS, getsizeof=_size)
        self._lock = Lock()

    def hold(self, form: UnsavedForm) -> str:
        """Hold a form until newer ones need its room, and return the key that finds it."""
        key = secrets.token_urlsafe(9)
        with self._lock:
            self._held[key] = form
        return key

    def find(self, key: str) -> UnsavedForm | None:
        with self._lock:
            return self._held.get(key)


def _size(form: UnsavedForm) -> int:
    """Count a form's characters. One that is larger than all the room is still held, alone."""
    typed = sum(len(name) + len(value) + _OVERHEAD for name, value in form.values.items(multi=True))
    return min(_LEAST_SIZE + typed + len(form.page or ""), _MOST_CHARACTERS)
