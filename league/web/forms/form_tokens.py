"""The token that lets a form be acted on only once. It also records when the form was drawn."""

import secrets
from typing import NamedTuple

from flask import g

from league.web.app_state import app_state


class Drawn(NamedTuple):
    """Says when a form was drawn."""

    run: str  # of the server
    revision: str = ""  # of the whole shelf

    @classmethod
    def of(cls, token: str) -> "Drawn":
        return cls(*token.split("-")[:2])


def new_token() -> str:
    """Make a token without reading the database, which may be what this page says has failed."""
    revision = g.reading.revision if "reading" in g else ""
    return f"{app_state().run}-{revision}-{secrets.token_hex(12)}"
