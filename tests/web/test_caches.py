"""A server that has been running all along shows the same pages as one that has just started."""

import random
import re
import time
from functools import partial
from io import StringIO

import pytest

from league.actions.support.access import local_access
from league.web.app import create_app
from league.web.pages import reading

NOW = "/c/now/"
PAGES = ("", "standings", "games/1", "games/1/table", "games/2/table", "teams/1", "recap", "history")
TEAMS = ("Ants", "Bees", "Cats", "Dogs")
# What is drawn anew for each page or each run of the server.
TOKENS = re.compile(r'name="(csrf_token|once)" value=".*?"|data-(stamp|saved)=".*?"')


def page_text(client, path):
    """Fetch a page as live.js does, since that is the request that is allowed to use the most caches."""
    while True:
        text = client.get(path, headers={"Hmb-Refresh": "1"}, follow_redirects=True).text
        if not (job := re.search(r'data-job="/jobs/(.*?)"', text)):
            return TOKENS.sub("", text)
        client.application.extensions["hmb"].jobs.find(job[1]).wait(60)


def twin(visitor, app):
    """Return a client of another server, with a visitor's cookies."""
    client = app.test_client()
    for name in ("hmb", "hmb-links"):
        if cookie := visitor.client.get_cookie(name):
            client.set_cookie(name, cookie.value)
    return client


@pytest.mark.long
def test_after_random_changes_a_running_server_shows_what_a_new_one_would(hmb, club, monkeypatch):
    luck, clock = random.Random(1), [time.time()]
    monkeypatch.setattr(time, "time", lambda: clock[0])  # so that no seat expires between the two servers' pages
    monkeypatch.setattr("league.limits.COSTLY_PAGES", 1000)
    monkeypatch.setattr(reading, "run_forecast", partial(reading.run_forecast, runs=100))
    hmb("new", "tournament", "then", *(f"{team}:45" for team in TEAMS), "--format", "round-robin", "--seed", 1)
    hmb("sim", "then")
    hmb("next", "then", "--name", "now", "--seed", 1)
    host, ann, wes = club.host(), club.guest("then", "Ann", team="Ants"), club.guest("now", "Wes")

    def press(visitor, game, button_id):
        page = visitor.get(f"{NOW}games/{game}/table")
        for label in page.texts(f"button#{button_id}"):
            visitor.press(page, label, status=None)

    def undo():
        page = host.get(f"{NOW}log")
        if "Undo" in page.texts("button"):
            host.press(page, "Undo", status=None)

    def type_at_the_table(*answers):
        monkeypatch.setattr("sys.stdin", StringIO("\n".join([*answers, "q", ""])))
        hmb.run("roll", "now", 1)

    def let_seats_expire():
        clock[0] += 30

    changes = [
        *(partial(press, visitor, game, "roll") for visitor in (host, host, ann) for game in (1, 2)),
        lambda: press(host, luck.choice((1, 2)), "back"),
        lambda: press(host, 2, "finish"),
        undo,
        let_seats_expire,
        lambda: type_at_the_table(""),
        lambda: type_at_the_table("b"),
        lambda: hmb.run("score", "now", luck.randint(3, 6), luck.randint(60, 99), luck.randint(100, 160)),
        lambda: hmb.run("score", "then", luck.randint(1, 6), luck.randint(60, 99), luck.randint(150, 200), "--force"),
        lambda: hmb.run("clear", "now", 2, "--force"),
        lambda: hmb.run("follow", "now", luck.choice(TEAMS[:3])),
        lambda: hmb.run("team", "now", "Dogs", "--rename", f"Dogs {luck.randint(1, 99)}"),
        lambda: hmb.run("note", "now", 1, f"Note {luck.random()}"),
        lambda: hmb.run("host", f"Host {luck.randint(1, 99)}"),
        lambda: hmb.run("invite", "now", "--team", luck.choice(TEAMS[1:3]), "--for", "Bob"),
        lambda: hmb.run("revoke", "now", "Bob"),
    ]
    shown = set()
    for step, change in enumerate(luck.sample(changes, len(changes))):
        change()
        fresh = create_app(local_access(club.database), door=club.app.extensions["hmb"].door)
        for visitor in (host, ann, wes):
            for path in PAGES:
                text = page_text(visitor.client, NOW + path)
                assert text == page_text(twin(visitor, fresh), NOW + path), (step, path)
                assert 'class="nameplate"' in text
                shown.add(text)
        fresh.extensions["hmb"].jobs.stop()
    assert len(shown) > 10 * len(PAGES)  # the changes were not all refused
