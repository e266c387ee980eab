"""Where a database is, and how to speak of it without giving a password away."""

import re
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
_ADDRESS = re.compile(r"(?P<user>(?:[^@?/]*|[^@?/]*:[^@]*)@)?(?P<hosts>[^@/?]*)(?P<rest>[/?].*)?", re.DOTALL)
_HOST = re.compile(r"(?:\[(?P<ipv6>[^]]*)\]|(?P<name>[^:]*))(?::(?P<port>[0-9]{0,5}))?")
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
