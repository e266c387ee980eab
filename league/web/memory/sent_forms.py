"""The forms lately posted, by their once-only tokens, and how each was answered."""

from collections.abc import Sequence
from threading import Condition
from typing import NamedTuple

from cachetools import LRUCache

from league.web.memory.inboxes import Message

# Beyond these, the revision that a form saw still keeps it from being stored twice.
_MOST_REMEMBERED = 2000


class Answer(NamedTuple):
    location: str
    messages: Sequence[Message]
    time: float
    fingerprint: int  # of what was sent


class SentForms:
    def __init__(self) -> None:
        self._answers: LRUCache[str, Answer] = LRUCache(_MOST_REMEMBERED)
        self._under_way: set[str] = set()
        self._turn = Condition()

    def claim(self, token: str) -> Answer | None:
        """The answer that this form has had, waiting for it if need be. With none, the caller must `release`."""
        with self._turn:
            self._turn.wait_for(lambda: token not in self._under_way)
            if token not in self._answers:
                self._under_way.add(token)
            return self._answers.get(token)

    def find(self, token: str) -> Answer | None:
        with self._turn:
            return self._answers.get(token)

    def answer(self, token: str, answer: Answer) -> None:
        with self._turn:
            self._answers[token] = answer

    def release(self, token: str) -> None:
        with self._turn:
            self._under_way.discard(token)
            self._turn.notify_all()
