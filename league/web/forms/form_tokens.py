"""Make the token that lets a form be saved only once. It also records when the form was rendered."""

import secrets
from typing import NamedTuple

from flask import g

from league.web.app_state import app_state


class TokenOrigin(NamedTuple):
    """Holds the server run and the database revision at which a form was rendered."""

    run_id: str
    revision: str = ""

    @classmethod
    def of(cls, token: str) -> "TokenOrigin":
        return cls(*token.split("-")[:2])


def new_token() -> str:
    """Make a token. It does not read the database, because an error page may be reporting that the database failed."""
    revision = g.database_state.revision if "database_state" in g else ""
    return f"{app_state().run_id}-{revision}-{secrets.token_hex(12)}"
