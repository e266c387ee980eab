"""Where a database is, and how to speak of it without giving a password away."""

import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from engine.errors import Field
from league.errors import OptionError

_POSTGRESQL = ("postgres", "postgresql", "postgresql+psycopg")
_ADDRESS = re.compile(r"(?P<user>(?:[^@?/]*|[^@?/]*:[^@]*)@)?(?P<hosts>[^@/?]*)(?P<rest>[/?].*)?", re.DOTALL)
_HOST = re.compile(r"(?:\[(?P<ipv6>[^]]*)\]|(?P<name>[^:]*))(?::(?P<port>[0-9]{0,5}))?")
_DATABASE = Field("database")


class Location(NamedTuple):
    url: URL
    label: str  # safe to print
    path: Path | None  # of an SQLite file

    def without_secrets(self, text: str) -> str:
        passwords = (self.url.password, *self.url.normalized_query.get("password", ()))
        for secret in filter(None, passwords):
            text = text.replace(secret, "***")
        return text


def parse_location(place: str | Path) -> Location:
    text = str(place)
    scheme, is_url, rest = text.partition("://")
    if is_url and scheme.lower() in _POSTGRESQL:
        return _server(rest)
    if is_url and scheme.lower() == "sqlite" and rest.startswith("/"):
        text = rest[1:]
    elif is_url or scheme.lower().startswith(("postgres:", "postgresql:")) or "password=" in text:
        raise OptionError(
            _DATABASE, " is not a file's path or a PostgreSQL URL; write it like postgresql://user@host/league."
        )
    if not text or "\0" in text:
        raise OptionError(_DATABASE, " names no file; give a path such as hmb.db.")
    path = Path(text).expanduser() if text.startswith("~/") else Path(text)
    return Location(URL.create("sqlite", database=str(path.absolute())), str(path), path)


def _server(address: str) -> Location:
    try:
        url = _url(address)
    except (ArgumentError, ValueError):
        # The text is never repeated back: in a URL that cannot be parsed, any part may be the password.
        raise OptionError(
            "The ",
            _DATABASE,
            " URL cannot be read; write it like postgresql://user:password@host:5432/league, "
            "with any @ in the password as %40.",
        ) from None
    hosts = ",".join(url.normalized_query.get("host", ())) or "this machine"
    return Location(url, f"the database {url.database or ''} on {hosts}", None)


def _url(address: str) -> URL:
    """PostgreSQL's URLs may name several hosts, or a socket's folder, which SQLAlchemy takes only in the query."""
    parts = _ADDRESS.fullmatch(address)
    hosts = [_HOST.fullmatch(host) for host in parts["hosts"].split(",")] if parts else [None]
    if not parts or not all(hosts) or address.count("@") > 1:
        raise ValueError
    url = make_url(f"postgresql+psycopg://{parts['user'] or ''}{parts['rest'] or ''}")
    query = {
        "host": ",".join(unquote(host["ipv6"] or host["name"] or "") for host in hosts if host),
        "port": ",".join(host["port"] or "" for host in hosts if host),
    }
    return url.update_query_dict({key: one for key, one in query.items() if one.strip(",") and key not in url.query})
