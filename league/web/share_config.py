"""Describe how a shared server is reached, and how it recognizes the host."""

from dataclasses import dataclass, field
from secrets import compare_digest

from league.actions.support import keys


@dataclass(frozen=True, kw_only=True)
class ShareConfig:
    """Holds the settings of a shared server."""

    address: str  # the start of every link, without a final slash
    names: tuple[str, ...]  # the only host names that the server accepts
    secret: str = field(repr=False)  # signs the session cookie and the CSRF tokens
    host_hash: str  # the hash of the host's pass, which is new each time the server starts

    @property
    def is_secure(self) -> bool:
        return self.address.startswith("https:")

    def cookie_name(self, name: str) -> str:
        """Return a cookie's full name. With the prefix, a browser accepts it only from this host, over HTTPS."""
        return f"__Host-{name}" if self.is_secure else name

    def is_host_pass(self, browser_pass: str) -> bool:
        return compare_digest(keys.hash_of(browser_pass), self.host_hash)


def join_path(key: str) -> str:
    return f"/join/{key}"
