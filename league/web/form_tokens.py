"""The token that lets a form be acted on only once. It also records how things stood when the form was drawn."""

import secrets
from typing import NamedTuple
from zlib import crc32

from flask import g

from league.actions.admitting import Reading
from league.web.app_state import app_state


class Drawn(NamedTuple):
    """Says when a form was drawn."""

    run: str  # of the server
    revision: str = ""  # of the whole shelf
    links: str = ""  # changes with the private links, which have no revision

    @classmethod
    def now(cls, reading: Reading | None) -> "Drawn":
        if reading is None:
            return cls(app_state().run)
        return cls(app_state().run, *(f"{crc32(str(mark).encode()):x}" for mark in (reading.revision, reading.links)))

    @classmethod
    def of(cls, token: str) -> "Drawn":
        return cls(*token.split("-")[:3])


def new_token() -> str:
    """Make a token without reading the database, which may be what this page says has failed."""
    return "-".join([*Drawn.now(g.get("reading")), secrets.token_hex(12)])
