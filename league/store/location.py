"""Where a database is, as `--db` gives it, and how to speak of it without giving a password away."""

from pathlib import Path
from typing import NamedTuple

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from league.errors import OptionError

_POSTGRESQL = ("postgres", "postgresql", "postgresql+psycopg")


class Location(NamedTuple):
    url: URL
    label: str  # safe to print
    path: Path | None  # of an SQLite file

    def without_secrets(self, text: str) -> str:
        passwords = (self.url.password, *self.url.normalized_query.get("password", ()))
        for secret in filter(None, passwords):
            text = text.replace(secret, "***")
        return text


def parse_location(text: str) -> Location:
    scheme, is_url, rest = text.partition("://")
    if is_url and scheme.lower() in _POSTGRESQL:
        return _server(f"postgresql+psycopg://{rest}")
    if is_url and scheme.lower() == "sqlite" and rest.startswith("/"):
        text = rest[1:]
    elif is_url or scheme.lower().startswith(("postgres:", "postgresql:")) or "password=" in text:
        raise OptionError("--db is not a file's path or a PostgreSQL URL; write it like postgresql://user@host/league.")
    if not text or "\0" in text:
        raise OptionError("--db names no file; give a path such as hmb.db.")
    path = Path(text).expanduser() if text.startswith("~/") else Path(text)
    return Location(URL.create("sqlite", database=str(path.absolute())), str(path), path)


def _server(text: str) -> Location:
    # The text is never repeated back: in a URL that cannot be parsed, any part may be the password.
    unreadable = OptionError(
        "The --db URL cannot be read; write it like postgresql://user:password@host:5432/league, "
        "with any @ in the password as %40."
    )
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise unreadable from None
    if text.count("@") > 1:
        raise unreadable
    return Location(url, f"the database {url.database or ''} on {url.host or 'this machine'}", None)
