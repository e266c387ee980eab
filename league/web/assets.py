"""Find style sheets, scripts and fonts by name. A request picks from a fixed list, and never gives a path."""

from functools import cache
from pathlib import Path, PurePath
from zlib import crc32

from league.reports.site.rendering import ASSETS, HISTORY_ASSETS, asset_bytes
from league.resources import TEMPLATES

# The system's own media types are not used, because Windows can list a script as plain text.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".woff2": "font/woff2"}
_SOURCES = (
    ASSETS
    | HISTORY_ASSETS
    | {path.name: f"web/assets/{path.name}" for path in (TEMPLATES / "web" / "assets").iterdir()}
)


def asset_type(name: str) -> str | None:
    """Return an asset's media type, or None if there is no such asset."""
    return _TYPES.get(PurePath(name).suffix) if name in _SOURCES else None


def fixed_asset_names() -> list[str]:
    """Return the assets whose content does not depend on their URL's query."""
    return [name for name in _SOURCES if name != "colors.css"]


def asset_content(name: str, templates: Path | None) -> bytes:
    return asset_bytes(_SOURCES[name], templates)


@cache
def asset_version(name: str) -> str:
    """Return a checksum for the asset's URL, so that browsers fetch it again when it changes."""
    return f"{crc32(asset_content(name, None)):x}"
