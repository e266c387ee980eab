"""What is refused before any view runs, and the headers that every answer carries."""

from flask import request
from werkzeug import Response
from werkzeug.exceptions import Forbidden, RequestEntityTooLarge, SecurityError

from league import limits
from league.web.app_state import app_state

MOST_FIELDS = 10_000  # of a form: a table of the most teams, with all its columns
ROOM_FOR_FIELDS = 1024 * 1024
ORDINARY_BYTES = limits.FILE_BYTES + ROOM_FOR_FIELDS

# The routes that take larger files than a table.
LARGE_UPLOADS = {"backups.restore": limits.EXPORT_BYTES}
LARGEST_REQUEST_BYTES = max(LARGE_UPLOADS.values()) + ROOM_FOR_FIELDS

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Robots-Tag": "noindex",
    # So that Back shows how things stand now.
    "Cache-Control": "no-store",
}


class Foreign(Forbidden):
    """Nothing of ours is shown in answer, not even a page's frame."""


def most_file_bytes(endpoint: str | None) -> int:
    return LARGE_UPLOADS.get(endpoint or "", limits.FILE_BYTES)


def most_request_bytes(endpoint: str | None) -> int:
    return most_file_bytes(endpoint) + ROOM_FOR_FIELDS


def check_request() -> None:
    if isinstance(request.routing_exception, SecurityError):
        raise Foreign("hmb answers only at the address that it printed when it started.")
    if _is_from_another_site():
        raise Foreign("That came from another web site, so nothing was done.")
    if (request.content_length or 0) > most_request_bytes(request.endpoint):
        raise RequestEntityTooLarge


def allow_files() -> None:
    """Raise the limit on the body of a request that has passed the check of its permission."""
    if request.endpoint:
        request.max_content_length = most_request_bytes(request.endpoint)


def _is_from_another_site() -> bool:
    """Following a link from elsewhere is no such request."""
    headers = request.headers
    if request.method == "GET" and headers.get("Sec-Fetch-Dest") == "document":
        return False
    foreign_origin = headers.get("Origin") not in (None, *own_origins())
    return foreign_origin or headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")


def own_origins() -> list[str]:
    """Behind a proxy, a request comes by another scheme than its browser used, and maybe by another name."""
    door = app_state().door
    return [request.host_url.rstrip("/"), *([door.address] if door else [])]


def add_headers(response: Response) -> Response:
    if request.path.startswith("/join/"):
        response.headers["Referrer-Policy"] = "no-referrer"
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response
