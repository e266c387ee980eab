"""Style sheets, scripts and fonts. A request picks one by name, and never names a path."""

from functools import cache
from pathlib import PurePath
from typing import NamedTuple
from zlib import crc32

from league.reports.site.rendering import ASSETS
from league.resources import TEMPLATES

# Not the machine's own list of types, which on Windows can call a script plain text.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".woff2": "font/woff2"}


class Asset(NamedTuple):
    content: bytes
    type: str
    version: str


@cache
def assets() -> dict[str, Asset]:
    paths = ASSETS | {path.name: path for path in (TEMPLATES / "web" / "assets").iterdir()}
    contents = {name: path.read_bytes() for name, path in paths.items() if path.suffix in _TYPES}
    return {
        name: Asset(content=content, type=_TYPES[PurePath(name).suffix], version=f"{crc32(content):x}")
        for name, content in contents.items()
    }
