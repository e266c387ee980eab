"""Choose where a server listens, and find the names and addresses that reach it."""

import errno
import ipaddress
import re
import socket
from dataclasses import dataclass
from urllib.parse import urlsplit

import psutil

from engine.errors import Field, quote_input
from league.errors import OptionError

LOOPBACK, EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"
USUAL_PORT = 8046
_PORTS_TO_TRY = 10  # tried in order, so that a second server gets the same port each time
_SCHEME_PORTS = {"http": 80, "https": 443}
# The first is the most likely to be a home network. Containers and private tunnels also use the others.
_HOME_NETWORKS = [ipaddress.ip_network(one) for one in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


@dataclass(frozen=True, kw_only=True)
class ListenOptions:
    """Holds the user's options for where to listen."""

    port: int | None = None
    share: bool = False
    host: str | None = None
    public_url: str | None = None  # the public address of a proxy in front of the server
    proxy: str | None = None  # the IP address that the proxy connects from

    def check(self) -> None:
        """Refuse options that are invalid or do not go together."""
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
                        "Give ", Field(name), f" an address like 192.168.1.5, not {quote_input(text)}."
                    ) from None
        if self.public_url is not None:
            origin_of(self.public_url)

    @property
    def interface(self) -> str:
        """Return the address to listen on. Behind a proxy the default is loopback, so that only the proxy gets in."""
        usual = EVERY_ADDRESS if self.share and not self.public_url else LOOPBACK
        return _numeric(self.host or usual)

    @property
    def trusted_proxy(self) -> str | None:
        return _numeric(self.proxy or LOOPBACK) if self.public_url else None


def open_listener(interface: str, requested_port: int | None) -> socket.socket:
    """Open a listening socket. If no port is given, try the usual ones and then any free one."""
    ports = [*range(USUAL_PORT, USUAL_PORT + _PORTS_TO_TRY), 0] if requested_port is None else [requested_port]
    for port in ports:
        try:
            return socket.create_server((interface, port))
        except OSError as error:
            if error.errno == errno.EADDRNOTAVAIL:
                advice = (Field("host"), " one of its own, or leave it out.")
                raise OptionError(f"{interface} is not an address of this machine; give ", *advice) from None
            why = "is taken by another program" if error.errno == errno.EADDRINUSE else "cannot be used by your account"
    raise OptionError(f"Port {port} {why}; give ", Field("port"), " another, or leave it out.")


def own_addresses(interface: str) -> list[str]:
    """Return the IP addresses that reach a server on this interface, with the best one for a phone first.

    They are found without sending anything over the network.
    """
    if interface != EVERY_ADDRESS:
        return [interface]
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = (one for name, own in psutil.net_if_addrs().items() if name in running for one in own)
    addresses = {ipaddress.IPv4Address(one.address) for one in found if one.family == socket.AF_INET}
    return [str(one) for one in sorted(addresses, key=_phone_sort_key)] or [LOOPBACK]


def own_names() -> list[str]:
    """Return the host names by which this machine is known on a local network."""
    name = socket.gethostname().lower()
    return [
        "localhost",
        *([name, f"{name.partition('.')[0]}.local"] if re.fullmatch(r"\w[\w.-]*", name, re.ASCII) else []),
    ]


def origin_of(public_url: str) -> str:
    """Validate a public URL, and return its origin as a browser would write it."""
    try:
        parts = urlsplit(public_url.strip())
        name, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        parts, name, port = urlsplit(""), "", None
    if parts.scheme not in _SCHEME_PORTS or not re.fullmatch(r"[a-z0-9][a-z0-9.-]*", name) or parts.username:
        raise OptionError("Give ", Field("public_url"), " a whole address, like https://league.example.org.")
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise OptionError("hmb needs a host name of its own; give ", Field("public_url"), " one with nothing after it.")
    return f"{parts.scheme}://{name}" + ("" if port in (None, _SCHEME_PORTS[parts.scheme]) else f":{port}")


def _numeric(address: str) -> str:
    return LOOPBACK if address == "localhost" else address


def _phone_sort_key(address: ipaddress.IPv4Address) -> tuple[bool, bool, list[bool], ipaddress.IPv4Address]:
    return address.is_loopback, address.is_link_local, [address not in one for one in _HOME_NETWORKS], address
