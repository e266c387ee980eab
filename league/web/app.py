"""Build the Flask application from its blueprints and request hooks."""

import secrets
from pathlib import Path

from flask import Flask, g
from flask_wtf.csrf import CSRFProtect

from league.actions.support.access import Access
from league.web import desk, failures, idempotency, responses, unsaved
from league.web.access import permissions, rate_limits, security
from league.web.app_state import AppState
from league.web.downloads import views as downloads
from league.web.dynasty import history, next_season, run
from league.web.live_game import rolling, single, watching
from league.web.memory.jobs import Jobs
from league.web.memory.queued_jobs import QueuedJobs
from league.web.pages import (
    background,
    backups,
    club,
    draft_room,
    franchise,
    joining,
    offers,
    play,
    player_search,
    reading,
    score_entry,
    search,
    shelf,
)
from league.web.share_config import ShareConfig
from league.web.starting import views as starting
from league.web.urls import NameConverter


def create_app(
    host: Access,
    templates: Path | None = None,
    share_config: ShareConfig | None = None,
    poll_delay: float = 0,
    *,
    is_web_edition: bool = False,
) -> Flask:
    """Build the application.

    `host` gives the database and the person who runs the server. With a `share_config`, nobody gets in without a link.
    Polls that arrive within `poll_delay` seconds of each other share one read of the database.
    """
    app = Flask(__name__, static_folder=None, template_folder=None)
    app.config.update(
        SECRET_KEY=secrets.token_bytes(32),
        SESSION_COOKIE_NAME="hmb",
        SESSION_COOKIE_SAMESITE="Lax",
        TRUSTED_HOSTS=None if is_web_edition else ["127.0.0.1", "localhost"],  # no socket reaches the web edition
        MAX_CONTENT_LENGTH=security.FIELD_BYTES,  # until the sender is known to be allowed to send a file
        MAX_FORM_MEMORY_SIZE=security.USUAL_REQUEST_BYTES,
        MAX_FORM_PARTS=security.MAX_FIELDS,
        WTF_CSRF_TIME_LIMIT=None,
        WTF_CSRF_SSL_STRICT=False,  # security.py checks the origin, and some browsers send no referrer
    )
    if share_config:
        app.config.update(
            SECRET_KEY=share_config.secret,  # the same in every run, so that a guest's open page survives a restart
            SESSION_COOKIE_NAME=share_config.cookie_name("hmb"),
            SESSION_COOKIE_SECURE=share_config.is_secure,
            TRUSTED_HOSTS=share_config.names,
        )
    app.extensions["hmb"] = AppState(
        host=host,
        share_config=share_config,
        limiter=rate_limits.new_limiter() if share_config else None,
        templates=templates,
        poll_delay=poll_delay,
        is_web_edition=is_web_edition,
        jobs=QueuedJobs() if is_web_edition else Jobs(),
    )
    app.url_map.converters["name"] = NameConverter

    @app.url_value_preprocessor
    def take_competition(_endpoint: str | None, values: dict[str, str] | None) -> None:
        g.competition = values.pop("competition", None) if values else None

    # Flask runs the before_request hooks in this order, and the after_request hooks in reverse.
    app.before_request(security.check_request)
    app.before_request(unsaved.load_held_form)
    app.before_request(permissions.check_permission)
    app.before_request(security.allow_files)
    app.before_request(unsaved.show_held_page)
    CSRFProtect(app)
    app.before_request(idempotency.claim_token)
    app.before_request(unsaved.refuse_if_database_replaced)
    app.after_request(security.add_headers)
    app.after_request(responses.replace_redirect_for_script)
    app.after_request(unsaved.redirect_to_page)
    app.after_request(idempotency.remember_response)
    app.teardown_request(idempotency.release_token)
    app.register_error_handler(Exception, failures.handle_error)
    for blueprint in BLUEPRINTS:
        app.register_blueprint(blueprint)
    return app


BLUEPRINTS = (
    background.blueprint,
    joining.blueprint,
    reading.blueprint,
    rolling.blueprint,
    watching.blueprint,
    single.blueprint,
    play.blueprint,
    score_entry.blueprint,
    club.blueprint,
    offers.blueprint,
    draft_room.blueprint,
    shelf.blueprint,
    starting.blueprint,
    desk.blueprint,
    history.blueprint,
    next_season.blueprint,
    run.blueprint,
    franchise.blueprint,
    player_search.blueprint,
    search.blueprint,
    backups.blueprint,
    downloads.blueprint,
    downloads.without_competition,
)
