"""Where a server listens, and the names by which it is known."""

import errno
import ipaddress
import re
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

import psutil

from engine.errors import Field, quoted
from league.errors import OptionError

LOOPBACK, EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"
USUAL_PORT = 8046
_NEIGHBOURING_PORTS = 10  # tried in turn, so that a second server's address is the same each time
_USUAL_PORTS = {"http": 80, "https": 443}
# The likeliest to be the home network first: the others are also those of containers and private tunnels.
_HOME_NETWORKS = [ipaddress.ip_network(one) for one in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


@dataclass(frozen=True, kw_only=True)
class Listening:
    """What was asked for."""

    port: int | None = None
    share: bool = False
    host: str | None = None
    public_url: str | None = None  # where a proxy in front of it is reached
    proxy: str | None = None  # that proxy's own address

    def check(self) -> None:
        given = [name for name in ("host", "public_url", "proxy") if getattr(self, name) not in (None, LOOPBACK)]
        if given and not self.share:
            why = " is for a server that others reach by private links; add "
            raise OptionError(Field(given[0]), why, Field("share"), ", or leave it out.")
        if self.proxy is not None and self.public_url is None:
            raise OptionError(Field("proxy"), " goes with ", Field("public_url"), "; give both, or neither.")
        for name in ("host", "proxy"):
            if (text := getattr(self, name)) is not None and text != "localhost":
                try:
                    ipaddress.IPv4Address(text)
                except ValueError:
                    raise OptionError(
                        "Give ", Field(name), f" an address like 192.168.1.5, not {quoted(text)}."
                    ) from None
        if self.public_url is not None:
            origin_of(self.public_url)

    @property
    def interface(self) -> str:
        """Behind a proxy only the proxy should reach it."""
        usual = EVERY_ADDRESS if self.share and not self.public_url else LOOPBACK
        return _numeric(self.host or usual)

    @property
    def trusted_proxy(self) -> str | None:
        return _numeric(self.proxy or LOOPBACK) if self.public_url else None


def bound(interface: str, asked: int | None) -> socket.socket:
    for port in [*range(USUAL_PORT, USUAL_PORT + _NEIGHBOURING_PORTS), 0] if asked is None else [asked]:
        try:
            return socket.create_server((interface, port))
        except OSError as error:
            if error.errno == errno.EADDRNOTAVAIL:
                advice = (Field("host"), " one of its own, or leave it out.")
                raise OptionError(f"{interface} is not an address of this machine; give ", *advice) from None
            why = "is taken by another program" if error.errno == errno.EADDRINUSE else "is not open to you"
    raise OptionError(f"Port {port} {why}; give ", Field("port"), " another, or leave it out.")


def own_addresses(interface: str) -> list[str]:
    """At which a server on this interface is reached, the best for a phone first. Nothing is sent to find them."""
    if interface != EVERY_ADDRESS:
        return [interface]
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = (one for name, own in psutil.net_if_addrs().items() if name in running for one in own)
    addresses = {ipaddress.IPv4Address(one.address) for one in found if one.family == socket.AF_INET}
    return [str(one) for one in sorted(addresses, key=_order_for_a_phone)] or [LOOPBACK]


def own_names() -> list[str]:
    name = socket.gethostname().lower()
    return [
        "localhost",
        *([name, f"{name.partition('.')[0]}.local"] if re.fullmatch(r"\w[\w.-]*", name, re.ASCII) else []),
    ]


def origin_of(public_url: str) -> str:
    """As a browser would spell it."""
    try:
        parts = urlsplit(public_url.strip())
        name, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        parts, name, port = urlsplit(""), "", None
    if parts.scheme not in _USUAL_PORTS or not re.fullmatch(r"[a-z0-9][a-z0-9.-]*", name) or parts.username:
        raise OptionError("Give ", Field("public_url"), " a whole address, like https://league.example.org.")
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise OptionError("hmb needs a host name to itself; give ", Field("public_url"), " one with nothing after it.")
    return f"{parts.scheme}://{name}" + ("" if port in (None, _USUAL_PORTS[parts.scheme]) else f":{port}")


def _numeric(address: str) -> str:
    return LOOPBACK if address == "localhost" else address


def _order_for_a_phone(address: ipaddress.IPv4Address) -> tuple[bool, bool, list[bool], ipaddress.IPv4Address]:
    return address.is_loopback, address.is_link_local, [address not in one for one in _HOME_NETWORKS], address
