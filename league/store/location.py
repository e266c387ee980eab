"""Parse the location of a database, and describe it without revealing a password."""

import stat
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote
from zlib import crc32

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from engine.errors import Field
from league.errors import OptionError

_POSTGRESQL = ("postgres", "postgresql", "postgresql+psycopg")
_PREFIX = "postgresql+psycopg://"
_PORTS = range(2**16)
_DATABASE = Field("database")
_OWNER_ONLY = 0o600


class Location(NamedTuple):
    url: URL
    label: str  # safe to print
    path: Path | None  # of an SQLite file

    @property
    def full_name(self) -> str:
        """Return the label, with a file's whole path."""
        return str(self.path.absolute()) if self.path else self.label

    @property
    def backup_folder(self) -> Path:
        """Return the folder of its automatic backups: beside a file, or in the working folder for a server."""
        if self.path:
            return self.path.absolute().with_name(f"{self.path.name}-backups")
        address = self.url.set(username=None, password=None).difference_update_query(["password"])
        return Path(f"hmb-backups-{crc32(str(address).encode()):08x}").absolute()

    @property
    def copy_mode(self) -> int:
        """Return the permissions for a copy of the database, which must be as private as the database is."""
        if self.path:
            with suppress(OSError):
                return stat.S_IMODE(self.path.stat().st_mode) | _OWNER_ONLY
        return _OWNER_ONLY

    def without_secrets(self, text: str) -> str:
        """Return the text with the database's password replaced by stars."""
        passwords = (self.url.password, *self.url.normalized_query.get("password", ()))
        for secret in filter(None, passwords):
            text = text.replace(secret, "***")
        return text


def parse_location(place: str | Path) -> Location:
    """Parse the path of an SQLite file, or a PostgreSQL URL."""
    text = str(place)
    scheme, is_url, rest = text.partition("://")
    if is_url and scheme.lower() in _POSTGRESQL:
        return _server_location(rest)
    if is_url and scheme.lower() == "sqlite" and rest.startswith("/"):
        text = rest[1:]
    elif is_url or scheme.lower().startswith(("postgres:", "postgresql:")) or "password=" in text:
        raise OptionError(
            _DATABASE, " is not a file's path or a PostgreSQL URL; write it like postgresql://user@host/league."
        )
    if not text or "\0" in text:
        raise OptionError(_DATABASE, " is not a file name; give a path such as hmb.db.")
    path = Path(text).expanduser() if text.startswith("~/") else Path(text)
    return Location(URL.create("sqlite", database=str(path.absolute())), str(path), path)


def _server_location(address: str) -> Location:
    try:
        url = _parse_url(address)
    except (ArgumentError, ValueError):
        # Never quote the text: in a URL that cannot be parsed, any part may be the password.
        raise OptionError(
            "The ",
            _DATABASE,
            " URL cannot be read; write it like postgresql://user:password@host:5432/league, "
            "with any @ in the password as %40.",
        ) from None
    hosts = ",".join(url.normalized_query.get("host", ())) or "this machine"
    return Location(url, f"the database {url.database or ''} on {hosts}", None)


def _parse_url(address: str) -> URL:
    """Parse what follows `postgresql://`, and move the hosts and ports to the query.

    That is the only place where SQLAlchemy takes several hosts, or a socket's folder.
    """
    login, at, rest = address.rpartition("@")
    if "/" in login.partition(":")[0]:  # a user name has no slash, so this @ belongs to a later part of the URL
        login, at, rest = "", "", address
    before_query = rest.partition("?")[0]
    *other_hosts, _ = before_query.partition("/")[0].split(",")
    url = make_url(_PREFIX + login + at + rest.split(",", len(other_hosts))[-1])
    servers = [*(make_url(_PREFIX + host) for host in other_hosts), url]
    # Each of these mistakes can put a password in the host, the database name or the port, which messages show.
    has_bad_port = any((server.port or 0) not in _PORTS for server in servers)
    if address.count("@") > 1 or "@" in before_query or "password=" in before_query or has_bad_port:
        raise ValueError
    moved = {
        "host": ",".join(unquote(server.host or "") for server in servers),
        "port": ",".join(str(server.port or "") for server in servers),
    }
    query = {key: value for key, value in moved.items() if value.strip(",")}
    return URL.create(url.drivername, url.username, url.password, database=url.database, query={**query, **url.query})
