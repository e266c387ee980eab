"""Hold what a POST leaves for the same browser's next page: its messages, and any private link that it made.

The cookie is not used, because it is too small and is lost when a second click cancels the first request.
"""

from collections.abc import Sequence
from threading import Lock
from typing import Literal, NamedTuple

from cachetools import TTLCache

from league import limits
from league.actions.friends.invites import Holder, NewLink

NEW_LINK_MINUTES = 30
_MAX_BROWSERS, _MESSAGE_SECONDS = 1000, 60


Tone = Literal["", "good", "warning", "bad"]


class Message(NamedTuple):
    text: str
    tone: Tone = ""
    link: tuple[str, str] | None = None  # its label and its URL


class Flash:
    """Holds each browser's messages until they are shown, and its new links for long enough to pass them on."""

    def __init__(self) -> None:
        self._messages: TTLCache[str, Sequence[Message]] = TTLCache(_MAX_BROWSERS, _MESSAGE_SECONDS)
        self._links: TTLCache[tuple[str, str, str], NewLink] = TTLCache(limits.LINKS, 60 * NEW_LINK_MINUTES)
        self._lock = Lock()

    def set_messages(self, browser: str, messages: Sequence[Message]) -> None:
        with self._lock:
            self._messages[browser] = messages

    def pop_messages(self, browser: str) -> Sequence[Message]:
        with self._lock:
            return self._messages.pop(browser, ())

    def add_link(self, browser: str, competition: str, link: NewLink) -> None:
        with self._lock:
            self._links[browser, competition, link.holder.who] = link

    def find_link(self, browser: str, competition: str, holder: Holder) -> NewLink | None:
        """Return the link that this browser made for someone, unless it has since been replaced."""
        with self._lock:
            link = self._links.get((browser, competition, holder.who))
        return link if link and link.holder.made == holder.made else None
