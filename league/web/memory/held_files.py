"""Files that were sent with a form, kept while it is previewed or mended. A browser cannot send them again itself."""

from hashlib import sha256
from threading import Lock

from cachetools import TTLCache

from league import limits
from league.uploads import Upload

_MOST_BYTES, _KEPT_SECONDS = 3 * limits.FILE_BYTES // 2, 2 * 3600
_LEAST_BYTES = 4096  # what even an empty file is taken to weigh


class HeldFiles:
    def __init__(self) -> None:
        self._held: TTLCache[str, Upload] = TTLCache(
            _MOST_BYTES, _KEPT_SECONDS, getsizeof=lambda upload: len(upload.content) + _LEAST_BYTES
        )
        self._lock = Lock()

    def hold(self, upload: Upload) -> str:
        """The key by which to find it."""
        key = sha256(upload.name.encode(errors="replace") + upload.content).hexdigest()
        with self._lock:
            self._held[key] = upload
        return key

    def find(self, key: str) -> Upload | None:
        with self._lock:
            return self._held.get(key)
