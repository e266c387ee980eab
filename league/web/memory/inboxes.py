"""Notices that wait for the page after a redirect.

They are kept here and not in the cookie, which is too small for them and is lost when a second click cancels the first.
"""

from collections.abc import Sequence
from threading import Lock
from typing import Literal, NamedTuple

from cachetools import TTLCache

_MOST_BROWSERS, _KEPT_SECONDS = 1000, 60


class Message(NamedTuple):
    text: str
    tone: Literal["", "good", "warning", "bad"] = ""
    link: tuple[str, str] | None = None  # its label and its URL


class Inboxes:
    def __init__(self) -> None:
        self._waiting: TTLCache[str, Sequence[Message]] = TTLCache(_MOST_BROWSERS, _KEPT_SECONDS)
        self._lock = Lock()

    def leave(self, browser: str, messages: Sequence[Message]) -> None:
        with self._lock:
            self._waiting[browser] = messages

    def collect(self, browser: str) -> Sequence[Message]:
        with self._lock:
            return self._waiting.pop(browser, ())
