"""Every URL of the browser."""

import re
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from flask import current_app, g, request, url_for
from werkzeug.routing import BaseConverter, ValidationError

from league.reports.site.links import Links
from league.web.app_state import app_state
from league.web.assets import asset_version

SENT_KEY = "sent"  # in a query, it names a form that was posted and not saved

_SPELLED_OUT = re.compile(r"[^A-Za-z0-9 _-]+")
_BYTES = re.compile(r"(?:~[0-9A-Fa-f]{2})+")


def name_in_url(name: str) -> str:
    """Percent escapes would not do: servers and browsers undo those of "/" and "." before they read a path."""
    return _SPELLED_OUT.sub(lambda run: "~" + run[0].encode().hex("~").upper(), name).replace(" ", "+")


def with_sent_key(address: str, key: str | None) -> str:
    """Return an address that names this unsaved form, or none, in place of any that it named before."""
    parts = urlsplit(address)
    query = [pair for pair in parse_qsl(parts.query, keep_blank_values=True) if pair[0] != SENT_KEY]
    return parts._replace(query=urlencode([*query, (SENT_KEY, key)] if key else query)).geturl()


class NameConverter(BaseConverter):
    def to_url(self, value: str) -> str:
        return name_in_url(value)

    def to_python(self, value: str) -> str:
        try:
            return _BYTES.sub(lambda run: bytes.fromhex(run[0].replace("~", "")).decode(), value.replace("+", " "))
        except UnicodeDecodeError:
            raise ValidationError from None


class Urls(Links):
    """The static site's links, for one competition, and those that only a server has."""

    def __init__(self, competition: str | None) -> None:
        self.competition = competition
        self._root = f"/c/{name_in_url(competition or '')}/"

    def page(self, address: str) -> str:
        return self._root + ("" if address == "index" else address)

    def asset(self, name: str) -> str:
        """The host's own may be edited at any moment, so then none has a version."""
        return f"/assets/{name}" if app_state().templates else f"/assets/{name}?v={asset_version(name)}"

    def history(self, address: str = "index") -> str:
        return self.page("history" if address == "index" else f"history/{address}")

    def season(self, number: int, name: str) -> "Urls":
        return self.of(name)

    def franchise(self, team: int) -> str:
        return f"{self.team(team)}/history"

    def shelf(self) -> str:
        return "/"

    def stamp(self) -> str:
        return self.page("stamp") if self.competition else "/stamp"

    def of(self, competition: str) -> "Urls":
        """Another competition's."""
        return Urls(competition)

    def to(self, endpoint: str, **values: Any) -> str:
        """Any route. One about a competition is about this one, and ".name" is one of this request's area."""
        if endpoint.startswith("."):
            endpoint = f"{request.blueprint}{endpoint}"
        if self.competition and current_app.url_map.is_endpoint_expecting(endpoint, "competition"):
            values["competition"] = self.competition
        return url_for(endpoint, **values)


def url() -> Urls:
    """For the competition of this request, if it has one."""
    return Urls(g.get("competition"))
