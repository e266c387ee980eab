"""Fetch a large library when it is first imported, so that the first page does not wait for it."""

import io
import zipfile
from collections.abc import Callable, Mapping
from importlib import invalidate_caches
from importlib.abc import MetaPathFinder
from pathlib import Path

from league.errors import MachineError


class LaterLibraries(MetaPathFinder):
    """Unpacks a library into a folder on `sys.path`, where Python's own finder then finds it.

    `archives` gives each library's zip file by its package's name. `fetch` returns a file's bytes, or else None.
    """

    def __init__(self, archives: Mapping[str, str], fetch: Callable[[str], bytes | None], folder: Path) -> None:
        self._archives, self._fetch, self._folder = dict(archives), fetch, folder

    def find_spec(self, fullname: str, path: object = None, target: object = None) -> None:
        if fullname not in self._archives:
            return
        content = self._fetch(self._archives[fullname])
        if content is None:
            raise MachineError(
                "A part of hmb that this needs has not been downloaded yet; "
                "connect to the internet, close hmb and open it again."
            )
        zipfile.ZipFile(io.BytesIO(content)).extractall(self._folder)
        del self._archives[fullname]
        invalidate_caches()
