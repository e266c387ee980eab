"""Each fixture works on the database that `hmb` does, so a test sets things up with commands."""

import time

import pytest

from league.actions.support.access import local_access
from league.web.app import create_app
from tests.browsers import DESKTOP, chromium, new_tab
from tests.processes import finish, start
from tests.web.club import Club
from tests.web.visitor import Visitor


@pytest.fixture
def app(hmb, tmp_path, monkeypatch):
    # Or whether a test gets its page or one of progress would depend on how busy the machine is.
    for area in ("pages.backups", "dynasty.history", "dynasty.run", "downloads.views"):
        monkeypatch.setattr(f"league.web.{area}._WORTH_WAITING", 120)
    made = create_app(local_access(tmp_path / "hmb.db"))
    yield made
    made.extensions["hmb"].jobs.stop()


@pytest.fixture
def web(app):
    return Visitor(app)


@pytest.fixture
def club(app, db):
    """A shared server, on the same database. `app` has made its pages wait for their work."""
    made = Club(db)
    yield made
    made.stop()


@pytest.fixture
def guest(club):
    """guest("cup", "Ann", team="BOS") is an owner, and guest("cup", "Wes") a watcher; or give role="commissioner"."""
    return club.guest


@pytest.fixture
def later(monkeypatch):
    """later(30) moves the clock on by 30 seconds."""

    def move_on(seconds):
        now = time.time
        monkeypatch.setattr(time, "time", lambda: now() + seconds)

    return move_on


@pytest.fixture
def server(hmb):
    """The address of a real `hmb serve`, without its last slash."""
    process = start("serve", "--port", 0, "--no-browser")
    try:
        yield process.stdout.readline().strip().rstrip("/")
    finally:
        process.terminate()
        ended = finish(process)
    assert "fault of its own" not in ended.stderr


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def open_tab(browser, server):
    """Opens a path in a new tab, of a size and with any of Playwright's options. A console error fails the test."""
    trouble, tabs = [], []

    def open_one(path="/", viewport=DESKTOP, **options):
        tabs.append(new_tab(browser, trouble, viewport, base_url=server, **options))
        tabs[-1].goto(path)
        return tabs[-1]

    yield open_one
    for tab in tabs:
        tab.context.close()
    assert not trouble
