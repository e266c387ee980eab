"""How a shared server is reached, and the host's own way in."""

from dataclasses import dataclass, field
from secrets import compare_digest

from league.actions.support import keys


@dataclass(frozen=True, kw_only=True)
class Door:
    address: str  # that links begin with, without a last slash
    names: tuple[str, ...]  # the only ones that it answers to
    secret: str = field(repr=False)  # signs its forms
    host_hash: str  # of a key that is made for each run, and dies with it

    @property
    def is_secure(self) -> bool:
        return self.address.startswith("https:")

    def cookie(self, name: str) -> str:
        """With the prefix, a browser takes it from this address alone, and only over HTTPS."""
        return f"__Host-{name}" if self.is_secure else name

    def is_hosts(self, a_pass: str) -> bool:
        return compare_digest(keys.hash_of(a_pass), self.host_hash)


def join_path(key: str) -> str:
    return f"/join/{key}"
