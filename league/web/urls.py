"""Build the URLs of the server's pages."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import parse_qsl, quote_plus, unquote_plus, urlencode, urlsplit

from flask import current_app, g, request, url_for
from werkzeug.routing import BaseConverter

from league.reports.graphics.team_looks import Team, pair_of
from league.reports.site.links import Links
from league.web.app_state import app_state
from league.web.assets import asset_version

SENT_KEY = "sent"  # the query parameter that names a form which was posted and not saved


def name_in_url(name: str) -> str:
    """Encode a name as one part of a path: percent-encoded, but with "~" in place of "%".

    Werkzeug's own quoting is not enough. A server turns "%2F" into "/" before it routes a request, and a browser
    drops ".." from a path even if it is written "%2E%2E".
    """
    return quote_plus(name).replace("~", "%7E").replace(".", "%2E").replace("%", "~")


def own_path() -> str:
    """Return the path of this request's page."""
    return request.script_root + request.path


def own_address() -> str:
    """Return the path and the query of this request's page."""
    return request.script_root + request.full_path


def with_sent_key(address: str, key: str | None) -> str:
    """Return an address with its unsaved form's key replaced by `key`, or removed if `key` is None."""
    parts = urlsplit(address)
    query = [pair for pair in parse_qsl(parts.query, keep_blank_values=True) if pair[0] != SENT_KEY]
    return parts._replace(query=urlencode([*query, (SENT_KEY, key)] if key else query)).geturl()


class NameConverter(BaseConverter):
    def to_url(self, value: str) -> str:
        return name_in_url(value)

    def to_python(self, value: str) -> str:
        return unquote_plus(value.replace("~", "%"))


class Urls(Links):
    """Builds one competition's URLs: those of the static site, and those that only a server has."""

    def __init__(self, competition: str | None) -> None:
        self.competition = competition
        self._app = request.script_root  # empty, except in the web edition
        self._root = f"{self._app}/c/{name_in_url(competition or '')}/"

    def page(self, address: str) -> str:
        return self._root + ("" if address == "index" else address)

    def asset(self, name: str) -> str:
        """Return an asset's URL.

        It has no version if the host uses their own templates, which may change at any time.
        """
        path = f"{self._app}/assets/{name}"
        return path if app_state().templates else f"{path}?v={asset_version(name)}"

    def colors(self, teams: Iterable[Team]) -> str:
        """Return the URL of a style sheet with these teams' colors. It lists them, so it never goes out of date."""
        sheet, keys = self.asset("colors.css"), sorted({pair_of(team).key for team in teams})
        return f"{sheet}{'&' if '?' in sheet else '?'}pairs={'.'.join(keys)}"

    def history(self, address: str = "index") -> str:
        return self.page("history" if address == "index" else f"history/{address}")

    def season(self, number: int, name: str) -> "Urls":
        return self.of(name)

    def franchise(self, team: int) -> str:
        return f"{self.team(team)}/history"

    def live_draft(self) -> str:
        return self.page("draft-room")

    def shelf(self) -> str:
        return f"{self._app}/"

    def installing(self) -> str:
        """Return the URL of the web edition's page about the installed edition. It lies beside the application."""
        return f"{self._app.rpartition('/')[0]}/installing.html"

    def marker(self) -> str:
        """Return the URL of the marker that a page polls by default."""
        return self.page("marker") if self.competition else f"{self._app}/marker"

    def of(self, competition: str) -> "Urls":
        """Return the URLs of another competition."""
        return Urls(competition)

    def to(self, endpoint: str, **values: Any) -> str:
        """Return the URL of any route, for this competition if it needs one. ".name" is a route of this blueprint."""
        if endpoint.startswith("."):
            endpoint = f"{request.blueprint}{endpoint}"
        if self.competition and current_app.url_map.is_endpoint_expecting(endpoint, "competition"):
            values["competition"] = self.competition
        return url_for(endpoint, **values)


def url() -> Urls:
    """Return the URL builder for this request's competition, if it has one."""
    return Urls(g.get("competition"))
