"""Check that a server with warm caches shows the same pages as one that has just started."""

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
# These differ on each page, or each time the server starts.
TOKENS = re.compile(r'name="(csrf_token|once)" value=".*?"|data-(marker|saved)=".*?"')


def page_text(client, path):
    """Fetch a page as live.js does, since that is the request that is allowed to use the most caches."""
    while True:
        text = client.get(path, headers={"Hmb-Refresh": "1"}, follow_redirects=True).text
        if not (job := re.search(r'data-job="/jobs/(.*?)"', text)):
            return TOKENS.sub("", text)
        client.application.extensions["hmb"].jobs.find(job[1]).wait(60)


def client_with_same_cookies(user, app):
    """Return a client of another server, with the same cookies."""
    client = app.test_client()
    for name in ("hmb", "hmb-links"):
        if cookie := user.client.get_cookie(name):
            client.set_cookie(name, cookie.value)
    return client


@pytest.mark.long
def test_after_random_changes_a_running_server_shows_what_a_new_one_would(hmb, club, monkeypatch):
    rng, clock = random.Random(1), [time.time()]
    monkeypatch.setattr(time, "time", lambda: clock[0])  # so that no seat expires between the two servers' pages
    monkeypatch.setattr("league.limits.COSTLY_PAGES", 1000)
    monkeypatch.setattr(reading, "run_forecast", partial(reading.run_forecast, runs=100))
    hmb("new", "tournament", "then", *(f"{team}:45" for team in TEAMS), "--format", "round-robin", "--seed", 1)
    hmb("sim", "then")
    hmb("next", "then", "--name", "now", "--seed", 1)
    host, ann, wes = club.host(), club.guest("then", "Ann", team="Ants"), club.guest("now", "Wes")

    def press(user, game, button_id):
        page = user.get(f"{NOW}games/{game}/table")
        for label in page.texts(f"button#{button_id}"):
            user.press(page, label, status=None)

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
        *(partial(press, user, game, "roll") for user in (host, host, ann) for game in (1, 2)),
        lambda: press(host, rng.choice((1, 2)), "back"),
        lambda: press(host, 2, "finish"),
        undo,
        let_seats_expire,
        lambda: type_at_the_table(""),
        lambda: type_at_the_table("b"),
        lambda: hmb.run("score", "now", rng.randint(3, 6), rng.randint(60, 99), rng.randint(100, 160)),
        lambda: hmb.run("score", "then", rng.randint(1, 6), rng.randint(60, 99), rng.randint(150, 200), "--force"),
        lambda: hmb.run("clear", "now", 2, "--force"),
        lambda: hmb.run("follow", "now", rng.choice(TEAMS[:3])),
        lambda: hmb.run("team", "now", "Dogs", "--rename", f"Dogs {rng.randint(1, 99)}"),
        lambda: hmb.run("note", "now", 1, f"Note {rng.random()}"),
        lambda: hmb.run("host", f"Host {rng.randint(1, 99)}"),
        lambda: hmb.run("invite", "now", "--team", rng.choice(TEAMS[1:3]), "--for", "Bob"),
        lambda: hmb.run("revoke", "now", "Bob"),
    ]
    shown = set()
    for step, change in enumerate(rng.sample(changes, len(changes))):
        change()
        fresh = create_app(local_access(club.database), share_config=club.app.extensions["hmb"].share_config)
        for user in (host, ann, wes):
            for path in PAGES:
                text = page_text(user.client, NOW + path)
                assert text == page_text(client_with_same_cookies(user, fresh), NOW + path), (step, path)
                assert 'class="nameplate"' in text
                shown.add(text)
        fresh.extensions["hmb"].jobs.stop()
    assert len(shown) > 10 * len(PAGES)  # the changes were not all refused
