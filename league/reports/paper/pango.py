"""Load WeasyPrint, and say how to install the Pango library that it needs if that is missing."""

import os
import sys
import threading
import warnings
from contextlib import redirect_stdout
from typing import Any, TextIO

from engine.errors import WayOut
from league.errors import MachineError

# Homebrew's library folders on Apple and Intel chips. Only Homebrew's own Python searches them by default.
_HOMEBREW = ("/opt/homebrew/lib", "/usr/local/lib")
_FIXES = {
    "darwin": "run `brew install pango`",
    "win32": "install MSYS2 from msys2.org and run `pacman -S mingw-w64-ucrt-x86_64-pango` in its UCRT64 shell",
}
_LINUX_FIX = "install it (Debian or Ubuntu: `sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0`)"
_loading = threading.Lock()


def require_pdf() -> None:
    """Load WeasyPrint, or refuse with installation advice if this machine cannot make a PDF."""
    with _loading:
        if "weasyprint" in sys.modules:
            return
        if sys.platform == "darwin":
            _search_homebrew()
        warnings.filterwarnings("ignore", "No fonts configured in FontConfig")  # the fonts are bundled
        try:
            with redirect_stdout(_OtherThreadsOnly(sys.stdout)):
                import weasyprint  # noqa: F401
        except OSError as error:
            raise MachineError(
                f"Making a PDF needs the Pango library, which is missing: {_FIXES.get(sys.platform, _LINUX_FIX)}, or ",
                WayOut("html", "print the page as HTML"),
                " and open that in a browser.",
            ) from error


def _search_homebrew() -> None:
    """Add Homebrew's folders to the search path that `ctypes.util.find_library` reads each time it is called."""
    already = os.environ.get("DYLD_FALLBACK_LIBRARY_PATH", "").split(":")
    folders = dict.fromkeys(filter(None, [*already, *_HOMEBREW, "/usr/lib"]))
    os.environ["DYLD_FALLBACK_LIBRARY_PATH"] = ":".join(folders)


class _OtherThreadsOnly:
    """Drops this thread's output but not other threads', to hide the banner that WeasyPrint prints without Pango."""

    def __init__(self, stream: TextIO) -> None:
        self._stream, self._muted = stream, threading.get_ident()

    def write(self, text: str) -> int:
        return len(text) if threading.get_ident() == self._muted else self._stream.write(text)

    def flush(self) -> None:
        self._stream.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)
