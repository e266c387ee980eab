"""The application behind Waitress, on this machine's own address."""

import errno
import logging
import socket
from collections.abc import Callable
from contextlib import suppress
from copy import copy
from pathlib import Path
from threading import Thread
from typing import Any

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server
from waitress.utilities import RequestEntityTooLarge
from werkzeug.exceptions import HTTPException

from engine.errors import Field
from league.actions.frame import Access
from league.errors import OptionError
from league.reports.templating import check_templates
from league.web import guards
from league.web.app import create_app
from league.web.failures import too_large
from league.web.warming import warm_up

ADDRESS = "127.0.0.1"
USUAL_PORT = 8046
_NEIGHBOURING_PORTS = 10  # tried in turn, so that a second server's address is the same each time
_THREADS = 8


def serve(host: Access, port: int | None, listening: Callable[[str], None], templates: Path | None = None) -> None:
    """Until interrupted. `listening` is told the address as soon as it can be visited."""
    check_templates(templates)
    with _bound(port) as listener:
        port = listener.getsockname()[1]
        app = create_app(host, templates)
        app.config["SESSION_COOKIE_NAME"] = f"hmb-{port}"  # a browser shares cookies among all the ports of a host
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        server: Any = create_server(app, sockets=[listener], threads=_THREADS, ident="hmb", asyncore_use_poll=True)
        server.channel_class = _channel_for(app)
        try:
            listening(f"http://{ADDRESS}:{port}/")
            Thread(target=warm_up, name="hmb-warming", daemon=True).start()
            with app.extensions["hmb"].daily_backup.running(host):
                server.run()
        finally:
            app.extensions["hmb"].jobs.stop()
            server.close()


def _bound(asked: int | None) -> socket.socket:
    for port in range(USUAL_PORT, USUAL_PORT + _NEIGHBOURING_PORTS) if asked is None else [asked]:
        try:
            return socket.create_server((ADDRESS, port))
        except OSError as error:
            if asked is not None:
                why = "is taken by another program" if error.errno == errno.EADDRINUSE else "is not open to you"
                raise OptionError(f"Port {port} {why}; give ", Field("port"), " another, or leave it out.") from None
    return socket.create_server((ADDRESS, 0))


def _channel_for(app: Flask) -> type[HTTPChannel]:
    """Waitress takes in a whole body before the application sees it, so it is told each route's limit."""
    routes = app.url_map.bind(ADDRESS)

    class Parser(HTTPRequestParser):
        path: str
        endpoint: str | None = None

        def parse_header(self, header_plus: bytes) -> None:
            super().parse_header(header_plus)
            if self.body_rcv is not None:
                with suppress(HTTPException):
                    self.endpoint = routes.match(self.path, "POST")[0]
                self.adj = copy(self.adj)
                self.adj.max_request_body_size = guards.most_request_bytes(self.endpoint)

        def received(self, data: bytes) -> int:
            consumed = super().received(data)
            if isinstance(self.error, RequestEntityTooLarge):
                self.error.body = too_large(self.endpoint)
            return consumed

    class Channel(HTTPChannel):
        parser_class = Parser

    return Channel
