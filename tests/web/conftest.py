"""Provide servers and browsers. They use the same database as the `hmb` fixture, so tests set up with commands."""

import time

import pytest

from league.actions.support.access import local_access
from league.web.app import create_app
from tests.browsers import DESKTOP, chromium, new_tab
from tests.processes import finish, start
from tests.web.client import WebClient
from tests.web.club import Club


@pytest.fixture
def app(hmb, tmp_path, monkeypatch):
    # Otherwise a busy machine could give a test a progress page in place of the real one.
    for area in ("pages.backups", "dynasty.history", "dynasty.run", "downloads.views"):
        monkeypatch.setattr(f"league.web.{area}._WAIT_SECONDS", 120)
    made = create_app(local_access(tmp_path / "hmb.db"))
    yield made
    made.extensions["hmb"].jobs.stop()


@pytest.fixture
def web(app):
    return WebClient(app)


@pytest.fixture
def club(app, db):
    """Run a shared server on the same database. It uses `app` so that its pages wait for their jobs too."""
    made = Club(db)
    yield made
    made.stop()


@pytest.fixture
def guest(club):
    """Make guests: guest("cup", "Ann", team="BOS") is an owner, and guest("cup", "Wes") a watcher. Or give a `role`."""
    return club.guest


@pytest.fixture
def later(monkeypatch):
    """Move the clock forward: later(30) adds 30 seconds."""

    def move_on(seconds):
        now = time.time
        monkeypatch.setattr(time, "time", lambda: now() + seconds)

    return move_on


@pytest.fixture
def server(hmb):
    """Start a real `hmb serve`, and give its address without the final slash."""
    process = start("serve", "--port", 0, "--no-browser")
    try:
        yield process.stdout.readline().strip().rstrip("/")
    finally:
        process.terminate()
        ended = finish(process)
    assert "went wrong inside hmb" not in ended.stderr


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def open_tab(browser, server):
    """Open a path in a new tab, with any size and Playwright options. A console error fails the test."""
    errors, tabs = [], []

    def open_one(path="/", viewport=DESKTOP, **options):
        tabs.append(new_tab(browser, errors, viewport, base_url=server, **options))
        tabs[-1].goto(path)
        return tabs[-1]

    yield open_one
    for tab in tabs:
        tab.context.close()
    assert not errors
