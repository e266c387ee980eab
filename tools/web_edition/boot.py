"""Unpack the program inside Pyodide, and start its server. The worker runs this file first."""

import gc
import json
import sys
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

HOME = Path("/hmb")

zipfile.ZipFile(HOME / "program.zip").extractall(HOME)
(HOME / "program.zip").unlink()
sys.path += [str(HOME), str(HOME / "libraries.zip")]


def start_server(database: str, address: str, fetch: Callable[[str], Any]) -> object:
    """Return the server. `fetch` returns one of the edition's files as a JavaScript buffer, or else None."""
    gc.set_threshold(400_000)  # importing makes many objects and no garbage
    from league.web.in_browser.later_libraries import LaterLibraries

    def fetch_bytes(name: str) -> bytes | None:
        buffer = fetch(name)
        return None if buffer is None else bytes(buffer.to_bytes())

    sys.meta_path.insert(0, LaterLibraries(json.loads((HOME / "later.json").read_text()), fetch_bytes, HOME))
    from league.web.in_browser.server import InBrowserServer

    gc.freeze()
    gc.set_threshold(5_000)
    return InBrowserServer(database, address)
