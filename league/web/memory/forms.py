"""Remember posted forms: those that were saved, those that saved nothing, and their files."""

import secrets
from collections.abc import Sequence
from hashlib import sha256
from threading import Condition, Lock
from typing import NamedTuple

from cachetools import LRUCache, TTLCache
from werkzeug.datastructures import ImmutableMultiDict

from league import limits
from league.uploads import Upload
from league.web.memory.flash import Message

_MAX_SENT_FORMS = 2000  # an older form is still not saved twice, because the revision that it saw is stale
_MAX_UNSAVED_CHARACTERS = 16 * 1024 * 1024
_MAX_UPLOAD_BYTES, _UPLOAD_SECONDS = 3 * limits.FILE_BYTES // 2, 2 * 3600
# These are added to the size of each form, file and field, so that empty ones count toward the limits too.
_ITEM_OVERHEAD, _FIELD_OVERHEAD = 4096, 64


class Answer(NamedTuple):
    """Holds the response that a form got when it was saved."""

    location: str
    messages: Sequence[Message]
    time: float
    fingerprint: int  # a hash of the posted values


class SentForms:
    """Holds the responses to the latest forms, by each form's token."""

    def __init__(self) -> None:
        self._answers: LRUCache[str, Answer] = LRUCache(_MAX_SENT_FORMS)
        self._claimed: set[str] = set()
        self._condition = Condition()

    def claim(self, token: str) -> Answer | None:
        """Return a form's earlier answer, waiting for it if need be. If there is none, the caller must `release`."""
        with self._condition:
            self._condition.wait_for(lambda: token not in self._claimed)
            if token not in self._answers:
                self._claimed.add(token)
            return self._answers.get(token)

    def find(self, token: str) -> Answer | None:
        with self._condition:
            return self._answers.get(token)

    def answer(self, token: str, answer: Answer) -> None:
        with self._condition:
            self._answers[token] = answer

    def release(self, token: str) -> None:
        with self._condition:
            self._claimed.discard(token)
            self._condition.notify_all()


class UnsavedForm(NamedTuple):
    """Holds a form that was posted and saved nothing."""

    browser: str  # only this browser may see it
    values: ImmutableMultiDict[str, str]
    messages: Sequence[Message] = ()  # why it was not saved
    page: str | None = None  # the page that answered the POST; if None, the form is rendered again from the values
    status: int = 200


class UnsavedForms:
    """Holds unsaved forms for the page that their redirect leads to."""

    def __init__(self) -> None:
        self._forms: LRUCache[str, UnsavedForm] = LRUCache(_MAX_UNSAVED_CHARACTERS, getsizeof=_form_size)
        self._lock = Lock()

    def hold(self, form: UnsavedForm) -> str:
        """Hold a form until newer ones need its room, and return the key that finds it."""
        key = secrets.token_urlsafe(9)
        with self._lock:
            self._forms[key] = form
        return key

    def find(self, key: str) -> UnsavedForm | None:
        with self._lock:
            return self._forms.get(key)


class PendingUploads:
    """Holds the files of forms that are being previewed or corrected, since a browser cannot resend a file."""

    def __init__(self) -> None:
        self._uploads: TTLCache[str, Upload] = TTLCache(_MAX_UPLOAD_BYTES, _UPLOAD_SECONDS, getsizeof=_upload_size)
        self._lock = Lock()

    def hold(self, upload: Upload) -> str:
        """Hold a file until it expires or newer ones need its room, and return the key that finds it."""
        key = sha256(upload.name.encode(errors="replace") + upload.content).hexdigest()
        with self._lock:
            self._uploads[key] = upload
        return key

    def find(self, key: str) -> Upload | None:
        with self._lock:
            return self._uploads.get(key)


def _form_size(form: UnsavedForm) -> int:
    """Count a form's characters. The count is capped at the cache's size, so that even a huge form is held."""
    typed = sum(len(name) + len(value) + _FIELD_OVERHEAD for name, value in form.values.items(multi=True))
    return min(_ITEM_OVERHEAD + typed + len(form.page or ""), _MAX_UNSAVED_CHARACTERS)


def _upload_size(upload: Upload) -> int:
    return _ITEM_OVERHEAD + len(upload.content)
