"""Run the application behind Waitress."""

import logging
import re
import secrets
import sys
from collections.abc import Callable
from pathlib import Path
from socket import socket
from typing import Any
from urllib.parse import urlsplit

from flask import Flask
from waitress.server import create_server

from league.actions.friends import link_auth
from league.actions.support import keys
from league.actions.support.access import Access
from league.errors import DamageError, NotOurDatabaseError
from league.reports.templating import check_templates
from league.web.access import security
from league.web.app import create_app
from league.web.serving import addresses
from league.web.serving.addresses import ListenOptions
from league.web.share_config import ShareConfig, join_path

_POLL_DELAY = 0.25  # seconds
_THREADS = 8
# A browser keeps up to six connections open for each page. Windows can wait on at most 512 at once.
_CONNECTIONS = 500 if sys.platform == "win32" else 1_000
_OTHER_FILES = 200
_KEY_IN_A_PATH = re.compile(r"(?<=/join/)\S+")


def serve(
    host: Access, listening: ListenOptions, on_ready: Callable[[str, str | None], None], templates: Path | None = None
) -> None:
    """Serve until interrupted. Once it listens, call `on_ready` with its address and any link for the host."""
    listening.check()
    check_templates(templates)
    with addresses.open_listener(listening.interface, listening.port) as listener:
        port, own_addresses = listener.getsockname()[1], addresses.own_addresses(listening.interface)
        address, share_config, link = f"http://{own_addresses[0]}:{port}", None, None
        if listening.share:
            key = keys.new_key()
            share_config = _start_sharing(
                host, addresses.origin_of(listening.public_url or address), own_addresses, key
            )
            link = share_config.address + join_path(key)
        app = create_app(host, templates, share_config, _POLL_DELAY)
        app.config["SESSION_COOKIE_NAME"] += f"-{port}"  # a browser shares cookies among all the ports of a host
        server = _create_waitress(app, listener, listening.trusted_proxy)
        try:
            on_ready(f"{address}/", link)
            with app.extensions["hmb"].daily_backup.running(host):
                server.run()
        finally:
            app.extensions["hmb"].jobs.stop()
            server.close()


def _start_sharing(host: Access, address: str, own_addresses: list[str], host_key: str) -> ShareConfig:
    try:
        secret = link_auth.start_sharing(host, address)
    except (DamageError, NotOurDatabaseError):  # the host must still get in, to go back to a backup
        secret = secrets.token_hex(32)
    return ShareConfig(
        address=address,
        names=(urlsplit(address).hostname or "", *own_addresses, *addresses.own_names()),
        secret=secret,
        host_hash=keys.hash_of(keys.pass_for(host_key)),
    )


def _create_waitress(app: Flask, listener: socket, proxy: str | None) -> Any:
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    logging.getLogger("waitress").addFilter(_without_keys)
    _allow_open_files(_CONNECTIONS + _OTHER_FILES)
    # Waitress drops this header unless the proxy sent it. The scheme and host name come from the public address.
    trust: dict[str, Any] = {"trusted_proxy": proxy, "trusted_proxy_headers": {"x-forwarded-for"}} if proxy else {}
    return create_server(
        app,
        sockets=[listener],
        threads=_THREADS,
        connection_limit=_CONNECTIONS,
        max_request_body_size=security.MAX_REQUEST_BYTES + 1,  # Waitress refuses this size and above
        ident="hmb",
        asyncore_use_poll=True,
        **trust,
    )


def _without_keys(record: logging.LogRecord) -> bool:
    """Remove the key of any private link from a log record, since Waitress logs the path of a request that fails."""
    record.msg, record.args = _KEY_IN_A_PATH.sub("…", record.getMessage()), ()
    return True


def _allow_open_files(count: int) -> None:
    """Raise the limit on open files, which on macOS starts at 256."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < count:
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(count, most) if most >= 0 else count, most))
