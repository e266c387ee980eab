"""Try every route, by every method, in every role.

The expected results are written here by address, and not read from REQUIRED_PERMISSIONS.
"""

import pytest
from flask import request
from flask_wtf.csrf import generate_csrf

from tests.dynasty import clubs
from tests.web.club import Club

IN_A_COMPETITION = {
    "watcher": """
        GET /; GET /standings; GET /games/1; GET /forecast; GET /marker; GET /watch; GET /games/1/watch
        GET /games/1/table; GET /history; GET /history/records; GET /teams/1/history; GET /history-marker
        GET /share; GET /share/standings; GET /files/x; GET /games/1/marker; GET /waiting; GET /log
        GET /draft-room; GET /search; GET /history-search
    """,
    "owner": """
        POST /games/1/table; POST /games/1/back; POST /games/1/finish; POST /games/1/leave
        BOTH /days/1/scores; BOTH /teams/1/scores; BOTH /games/1/scores; BOTH /desk/teams/1/colors
        GET /offers; GET /offers/marker; BOTH /offers/1; GET /offers/from/1/to/2; BOTH /offers/from/1/to/2/send
        POST /draft-room/pick; POST /draft-room/back; POST /draft-room/queue
    """,
    "commissioner": """
        POST /draft-room/computer
        POST /play/mine; BOTH /play; POST /next-season; BOTH /next
        BOTH /desk/; BOTH /desk/follow; POST /desk/log; GET /desk/games; BOTH /desk/games/1; GET /desk/teams
        BOTH /desk/teams/1; BOTH /desk/teams/1/roster; BOTH /desk/ratings; BOTH /desk/owners; BOTH /desk/ties
        BOTH /desk/trade; BOTH /desk/sign; BOTH /desk/own-player; BOTH /desk/release; BOTH /desk/injure
        GET /desk/players
        POST /desk/rosters; BOTH /desk/import; BOTH /desk/links; BOTH /desk/dice; BOTH /desk/rules
        BOTH /desk/deadline
    """,
    "host": "GET /teams/1/franchise",
}
ELSEWHERE = {
    "stranger": "GET /assets/style.css; GET /join/x",
    "watcher": "GET /leagues; GET /search; GET /jobs/x; GET /new/teams; GET /players; GET /players/suggestions",
    "host": """
        GET /; GET /marker; BOTH /new/season; BOTH /new/league; BOTH /new/tournament; BOTH /new/run; GET /new/run/x
        GET /new/outlooks; GET /game; BOTH /game/table; POST /game/back; POST /game/finish; GET /game/report
        BOTH /backups; BOTH /backups/x; GET /backups/x/file; POST /backups/x/bring-back
        BOTH /restore; GET /check; POST /mend; BOTH /delete/club-2
        GET /print; GET /print/charts; GET /files/x
    """,
}
ROLES = ["stranger", "watcher", "owner", "commissioner", "host"]
# Links are made for club-2, the second season of three.
IS_IN_REACH = {"club": False, "club-2": True, "club-3": True, "other": False, "none": False}


def requests_of(table, prefix=""):
    for lowest_role, text in table.items():
        for verb, path in (one.split() for one in text.strip().replace("\n", ";").split(";")):
            for method in ("GET", "POST") if verb == "BOTH" else [verb]:
                yield method, prefix + path, lowest_role


@pytest.fixture
def shared_server(hmb):
    """Run a shared server. `reached` replaces its views with stubs, so that trying a route changes nothing."""
    clubs.club(hmb, seasons=3)
    hmb("new", "tournament", "other", "--best", 2)
    club = Club("hmb.db")
    yield club
    club.stop()


def reached(club, user):
    views = club.app.view_functions
    views.update(dict.fromkeys(views, lambda **_: {"reached": request.endpoint, "token": generate_csrf()}))
    token, run = user.client.get("/assets/x").json["token"], club.app.extensions["hmb"].run_id
    tried = [*requests_of(ELSEWHERE), *(one for n in IS_IN_REACH for one in requests_of(IN_A_COMPETITION, f"/c/{n}"))]
    for method, path, lowest_role in tried:
        form = {"csrf_token": token, "once": f"{run}-x"} if method == "POST" else None
        answer = user.client.open(path, method=method, data=form)
        assert answer.status_code in (200, 403) or (path, answer.location) == ("/", "/leagues"), (method, path)
        yield method, path, lowest_role, answer.status_code == 200


def test_every_route_and_method_is_tried(app):
    routes, tried = app.url_map.bind("localhost"), [*requests_of(ELSEWHERE), *requests_of(IN_A_COMPETITION, "/c/club")]
    found = {(method, routes.match(path, method, return_rule=True)[0].rule) for method, path, _ in tried}
    every = {(verb, rule.rule) for rule in app.url_map.iter_rules() for verb in rule.methods - {"HEAD", "OPTIONS"}}
    assert found == every


@pytest.mark.long
@pytest.mark.parametrize("role", ROLES)
def test_each_role_reaches_its_own_and_no_more(shared_server, role):
    if role in ("stranger", "host"):
        user = getattr(shared_server, role)()
    else:
        user = shared_server.guest("club-2", "Pat", team="Otters" if role == "owner" else None, role=role)
    for method, path, lowest_role, was_reached in reached(shared_server, user):
        is_in_reach = role == "host" or not path.startswith("/c/") or IS_IN_REACH[path.split("/")[2]]
        assert was_reached == (is_in_reach and ROLES.index(role) >= ROLES.index(lowest_role)), (method, path)


@pytest.mark.long
@pytest.mark.parametrize("how", ["revoked", "renewed", "the host's of an earlier run"])
def test_a_link_that_no_longer_works_reaches_only_what_a_stranger_does(shared_server, hmb, how):
    if how in ("revoked", "renewed"):
        user = shared_server.guest("club-2", "Pat", role="commissioner")
        hmb(*(["revoke", "club-3", "Pat"] if how == "revoked" else ["invite", "club-2", "--renew", "--for", "Pat"]))
    else:
        user = shared_server.host()
        shared_server.restart(user)
    assert all(
        was_reached == (lowest_role == "stranger") for _, _, lowest_role, was_reached in reached(shared_server, user)
    )


def test_a_route_with_no_listed_permission_is_refused_to_the_host_too(app, web):
    app.add_url_rule("/forgotten", "forgotten", lambda: "reached")
    assert "reached" not in web.get("/forgotten", 403).text
