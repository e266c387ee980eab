"""Waitress takes in a whole body before the application sees it. One that would be refused is here left unread."""

from contextlib import suppress
from copy import copy

from flask import Flask, g
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.utilities import RequestEntityTooLarge
from werkzeug.exceptions import HTTPException

from engine.errors import HmbError
from league.web import guards, permissions


def channel_for(app: Flask) -> type[HTTPChannel]:
    class Parser(HTTPRequestParser):
        path: str
        headers: dict[str, str]

        def parse_header(self, header_plus: bytes) -> None:
            super().parse_header(header_plus)
            if self.chunked or self.content_length > guards.ROOM_FOR_FIELDS:
                self.adj = copy(self.adj)
                self.adj.max_request_body_size = _most_bytes(app, self.path, self.headers.get("COOKIE", "")) + 1

        def received(self, data: bytes) -> int:
            consumed = super().received(data)
            if isinstance(self.error, RequestEntityTooLarge):
                # The application gets the headers, by which it refuses in its own words. Nobody is asked for the rest.
                self.error, self.expect_continue = None, False
                length = max(self.content_length, self.body_bytes_received)
                self.headers.update(CONTENT_LENGTH=str(length), CONNECTION="close")
            return consumed

    class Channel(HTTPChannel):
        parser_class = Parser

    return Channel


def _most_bytes(app: Flask, path: str, cookies: str) -> int:
    """There is room for a file only if its sender may post there."""
    with suppress(HTTPException, HmbError), app.test_request_context(environ_overrides={"HTTP_COOKIE": cookies}):
        endpoint, values = app.url_map.bind("localhost").match(path, "POST")
        g.competition = values.get("competition")
        if permissions.may(endpoint):
            return guards.most_request_bytes(endpoint)
    return guards.ROOM_FOR_FIELDS
