"""Test the checks that every request passes, and the headers of every response."""

from io import BytesIO

import pytest

from league import limits
from league.web.access import permissions
from league.web.urls import name_in_url


@pytest.fixture
def cup(hmb):
    hmb("new", "tournament", "cup", "--best", 4, "--seed", 1)


def test_every_route_has_its_permission_and_every_permission_its_route(app):
    assert {rule.endpoint for rule in app.url_map.iter_rules()} == set(permissions.REQUIRED_PERMISSIONS)


@pytest.mark.parametrize("host", ["example.test", "localhost.example.test:8046", "127.0.0.1.example.test"])
def test_a_request_for_another_host_name_reveals_nothing(web, cup, host):
    for path in ("/", "/c/cup/", "/assets/style.css"):
        answer = web.client.get(path, headers={"Host": host})
        assert answer.status_code == 403 and "cup" not in answer.text


def test_another_site_may_link_to_a_page_but_not_fetch_it(web, cup):
    elsewhere = {"Sec-Fetch-Site": "cross-site"}
    web.get("/c/cup/", headers=elsewhere | {"Sec-Fetch-Dest": "document"})
    for use in ("iframe", "empty", "image"):
        web.get("/c/cup/", 403, headers=elsewhere | {"Sec-Fetch-Dest": use})


@pytest.mark.parametrize("path", ["/c/cup/", "/c/none/", "/nowhere"])
def test_every_response_has_a_strict_content_security_policy(web, cup, path):
    policy = web.client.get(path).headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy and "*" not in policy


def test_a_body_past_the_limit_is_refused_unread(web, cup):
    body = BytesIO(b"x")
    too_long = {"CONTENT_LENGTH": str(2 * limits.FILE_BYTES)}
    answer = web.client.post("/c/cup/", input_stream=body, environ_overrides=too_long)
    assert (answer.status_code, body.tell()) == (413, 0) and f"{limits.FILE_BYTES >> 20} MB" in answer.text


def test_a_file_is_read_only_from_somebody_who_may_send_it_there(hmb, club, cup):
    def is_read(user, path):
        body = BytesIO(b"a=" + b"x" * 2**20)
        headers = {"Origin": "http://localhost", "Content-Type": "application/x-www-form-urlencoded"}
        user.client.post(path, input_stream=body, headers=headers)
        return body.tell() > 0

    hmb("new", "tournament", "other", "--best", 2)
    cy, wes = club.guest("cup", "Cy", role="commissioner"), club.guest("cup", "Wes")
    people = {"host": club.host(), "Cy": cy, "Wes": wes, "stranger": club.stranger()}
    allowed = {
        "/restore": {"host"},
        "/c/cup/desk/import": {"host", "Cy"},
        "/c/other/desk/import": {"host"},
        "/nowhere": set(),
    }
    for path, senders in allowed.items():
        assert {who for who, user in people.items() if is_read(user, path)} == senders, path
    hmb("revoke", "cup", "Cy")
    assert not is_read(cy, "/c/cup/desk/import")


@pytest.mark.parametrize(
    "path",
    [
        *("/assets/../site/base.html", "/assets/base.html", "/c/~FF/", "/c/%00/", "/c/cup/games/0", "/c/cup/teams/5"),
        *("/c/cup/games/²", f"/c/cup/games/{'9' * 5000}", "/c/cup/days/never", "/c/cup/standings/x", "/c/cup/series/9"),
    ],
    ids=lambda path: path[:30],
)
def test_an_address_that_leads_nowhere_says_so(web, cup, path):
    assert web.get(path, 404).link("To My leagues") == "/"


def test_a_misspelled_competition_is_offered_the_right_one(web, cup):
    assert "did you mean 'cup'" in web.get("/c/cupp/", 404).text


def test_an_internal_error_shows_no_traceback(web, cup, monkeypatch):
    monkeypatch.setattr("league.web.pages.reading.page_at", lambda *_: {}["secret"])
    page = web.get("/c/cup/", 500)
    assert "went wrong inside hmb" in page.text and "secret" not in page.response.text


@pytest.mark.parametrize("name", ["..", "a/b", "a\\b", "50% + 1", "%41", "~41", "?#", "Śląsk 千葉", "<b>"])
def test_any_name_has_an_address(web, hmb, name):
    hmb("new", "tournament", name, "--best", 2)
    page = web.get(f"/c/{name_in_url(name)}/")
    assert page.texts(".nameplate a") == [name] and web.get(page.html.select(".menu a")[1]["href"])


def test_the_address_of_a_name_stays_as_users_have_bookmarked_it():
    addresses = {"my_cup-2": "my_cup-2", "St. Louis": "St~2E+Louis", "Bob's été": "Bob~27s+~C3~A9t~C3~A9"}
    assert {name: name_in_url(name) for name in addresses} == addresses
