"""Refuse unsafe requests before any view runs, and add security headers to every response."""

from flask import request
from werkzeug import Response
from werkzeug.exceptions import Forbidden, RequestEntityTooLarge, SecurityError

from league import limits
from league.web.app_state import app_state

MAX_FIELDS = 10_000  # enough for a table of the most teams allowed, with all its columns
FIELD_BYTES = 1024 * 1024
USUAL_REQUEST_BYTES = limits.FILE_BYTES + FIELD_BYTES

# These routes accept larger files than the usual limit.
LARGE_UPLOADS = {"backups.restore": limits.EXPORT_BYTES}
MAX_REQUEST_BYTES = max(LARGE_UPLOADS.values()) + FIELD_BYTES

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
        "connect-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Robots-Tag": "noindex",
    # This makes the Back button show the current state.
    "Cache-Control": "no-store",
}


class ForeignRequest(Forbidden):
    """Refuses a request from another site or for another host name. It gets plain text, which reveals nothing."""


def max_file_bytes(endpoint: str | None) -> int:
    return LARGE_UPLOADS.get(endpoint or "", limits.FILE_BYTES)


def max_request_bytes(endpoint: str | None) -> int:
    return max_file_bytes(endpoint) + FIELD_BYTES


def check_request() -> None:
    """Refuse a request that has the wrong host name, comes from another site, or is too large."""
    if isinstance(request.routing_exception, SecurityError):
        raise ForeignRequest("hmb answers only at the address that it printed when it started.")
    if _is_from_another_site():
        raise ForeignRequest("That came from another web site, so nothing was done.")
    if (request.content_length or 0) > max_request_bytes(request.endpoint):
        raise RequestEntityTooLarge


def allow_files() -> None:
    """Raise the size limit of a request's body, once the request has passed its permission check."""
    if request.endpoint:
        request.max_content_length = max_request_bytes(request.endpoint)


def _is_from_another_site() -> bool:
    """Check whether another site sent this request. Following a link from another site does not count."""
    headers = request.headers
    if request.method == "GET" and headers.get("Sec-Fetch-Dest") == "document":
        return False
    foreign_origin = headers.get("Origin") not in (None, *own_origins())
    return foreign_origin or headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")


def own_origins() -> list[str]:
    """Return the origins that count as this server.

    Behind a proxy, a request arrives with a different scheme than the browser used, and perhaps a different host name.
    """
    share_config = app_state().share_config
    return [request.host_url.rstrip("/"), *([share_config.address] if share_config else [])]


def add_headers(response: Response) -> Response:
    if request.path.startswith("/join/"):
        response.headers["Referrer-Policy"] = "no-referrer"
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    if app_state().is_web_edition:  # it shows its pages in a frame
        response.content_security_policy.frame_ancestors = "'self'"
    return response
