"""The application, put together."""

import secrets
from pathlib import Path

from flask import Flask, g
from flask_wtf.csrf import CSRFProtect

from league.actions.frame import Access
from league.web import failures, guards, once, permissions, responses
from league.web.areas import BLUEPRINTS, COMPETITION_TOOLS, SHELF_TOOLS
from league.web.shared import Shared
from league.web.urls import NameConverter


def create_app(host: Access, templates: Path | None = None) -> Flask:
    """`host` is the database, and the person who runs the server."""
    app = Flask(__name__, static_folder=None, template_folder=None)
    app.config.update(
        # No page of an earlier run can then be posted, which is why the once-only tokens need not outlive this one.
        SECRET_KEY=secrets.token_bytes(32),
        SESSION_COOKIE_NAME="hmb",
        SESSION_COOKIE_SAMESITE="Lax",
        TRUSTED_HOSTS=["127.0.0.1", "localhost"],
        MAX_FORM_MEMORY_SIZE=guards.ORDINARY_BYTES,
        MAX_FORM_PARTS=guards.MOST_FIELDS,
        WTF_CSRF_TIME_LIMIT=None,
    )
    app.extensions["hmb"] = Shared(
        host=host, templates=templates, competition_tools=COMPETITION_TOOLS, shelf_tools=SHELF_TOOLS
    )
    app.url_map.converters["name"] = NameConverter

    @app.url_value_preprocessor
    def take_competition(_endpoint: str | None, values: dict[str, str] | None) -> None:
        g.competition = values.pop("competition", None) if values else None

    # Checks run in this order, and what is done to a response in the reverse.
    app.before_request(guards.check_request)
    app.before_request(permissions.check_permission)
    CSRFProtect(app)
    app.before_request(once.claim)
    app.after_request(guards.add_headers)
    app.after_request(responses.send_script_on)
    app.after_request(once.settle)
    app.teardown_request(once.release)
    app.register_error_handler(Exception, failures.answer)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    return app
