"""Test what a guest's pages show, and what they hide."""

import io
import re
import zipfile

import pytest

from league import limits
from tests.dynasty import clubs
from tests.web.club import Club


@pytest.fixture
def league(hmb, db):
    """Make two seasons, of which the second is not played yet."""
    clubs.club(hmb, "hidden-first")
    hmb("next", "hidden-first", "--name", "club", "--title", "The Club")
    hmb("follow", "club", "Otters")
    hmb("new", "tournament", "hidden-cup", "--best", 2)


def test_an_owners_pages_are_about_their_own_team_and_a_watchers_about_none(league, club, guest):
    for user, team in (
        (club.host(), ["Otters"]),
        (guest("club", "Ed", "Owls"), ["Owls"]),
        (guest("club", "Wes"), []),
    ):
        marked = user.get("/c/club/teams").texts(".card.mine")
        assert len(marked) == len(team) and all(name in text for name, text in zip(team, marked, strict=True))
        front = user.get("/c/club/")
        assert ("Your next game" in front.text) == bool(team) and all(name in front.texts(".board")[0] for name in team)


def test_an_owners_grid_has_only_their_own_games(hmb, league, guest):
    ed = guest("club", "Ed", "Owls")
    own = hmb.json("games", "club", "--team", "Owls")[0]["id"]
    grid = ed.get(
        ed.get(ed.get(f"/c/club/games/{own}").html.select_one("a[href*='/days/']")["href"]).link("from paper")
    )
    assert [one["name"] for one in grid.html.select("input[name^=home_points]")] == [f"home_points-{own}"]
    other = next(n for n in range(1, 9) if n not in [g["id"] for g in hmb.json("games", "club", "--team", "Owls")])
    ed.press(grid, "Save the score", 403, **{f"home_points-{other}": "99", f"visitor_points-{other}": "90"})
    ed.get(f"/c/club/games/{other}/scores", 403)
    assert ed.press(grid, "Save the score", **{f"home_points-{own}": "99", f"visitor_points-{own}": "90"}).notices


@pytest.mark.long
@pytest.mark.parametrize(("role", "is_over"), [("watcher", True), ("owner", False), ("commissioner", True)])
def test_every_link_and_form_that_a_guest_is_shown_is_theirs_and_names_no_other_competition(hmb, role, is_over):
    clubs.club(hmb, "hidden-first")
    clubs.club(hmb, "hidden-below", clubs.TEAMS.replace("s,", "z,").replace("winz", "wins"), seed=2)
    hmb("next", "hidden-first", "--name", "club", "--title", "The Club", "--relegate", 1, "--to", "hidden-below")
    hmb("sim", "club", *([] if is_over else ["--games", 4]))
    club = Club("hmb.db")
    team = hmb.json("games", "club")[0]["home"] if role == "owner" else None
    user, seen, waiting = club.guest("club", "Pat", team=team, role=role), set(), ["/c/club/", "/c/club/history"]
    routes = club.app.url_map.bind("localhost")
    while waiting:
        page = user.get_when_ready(waiting.pop())
        assert "hidden-" not in page.response.text and "hmb.db" not in page.response.text, page.path
        for form in page.html.select("form[method=post]"):
            path = (form.get("action") or page.path).partition("?")[0]
            assert role == "commissioner" or (
                role == "owner"
                and routes.match(path, "POST")[0].startswith(("live_game.", "score_entry.", "desk.teams.colors"))
            )
        for link in page.html.select("a[href^='/']"):
            path = link["href"].partition("?")[0].partition("#")[0]
            kind = re.sub(r"(?<!games)/[0-9]+|/([7-9]|[0-9]{2})\b", "/", path)
            if kind not in seen and "/share/" not in path:
                seen.add(kind)
                waiting.append(path)
    club.stop()
    assert len(seen) > 25


def test_a_guests_dynasty_begins_with_their_link(hmb, league, guest):
    hmb("sim", "club", "--all")
    cy, old = guest("club", "Cy", role="commissioner"), guest("hidden-first", "Old")
    assert cy.press("/c/club/", "Next season").path == "/c/club-3/offseason"
    assert "hidden-first" in old.get_when_ready("/c/club-3/history").response.text
    assert "hidden-first" not in cy.get_when_ready("/c/club-3/history").response.text
    export = cy.client.get(
        cy.get_when_ready("/c/club/share/export?format=json").html.select_one("[data-download]")["href"]
    )
    assert [one["number"] for one in export.json["dynasty"]] == [2, 3] and "hidden" not in export.text


@pytest.mark.long
def test_a_guests_web_site_holds_no_earlier_season(hmb, league, guest):
    wes = guest("club", "Wes")
    made = wes.client.get(
        wes.get_when_ready("/c/club/share/site?format=zip").html.select_one("[data-download]")["href"]
    )
    with zipfile.ZipFile(io.BytesIO(made.data)) as site:
        assert len(site.namelist()) > 20 and not any(b"hidden-" in site.read(name) for name in site.namelist())


def test_neither_a_refusal_nor_a_marker_reveals_another_competition(hmb, league, guest):
    wes = guest("club", "Wes")
    assert wes.get("/c/hidden-cup/", 403).response.text == wes.get("/c/hidden-cupp/", 403).response.text
    markers = [wes.client.get(f"/c/club/{one}").json for one in ("marker", "history-marker")]
    hmb("sim", "hidden-cup")
    assert markers == [wes.client.get(f"/c/club/{one}").json for one in ("marker", "history-marker")]


def test_a_file_opens_only_for_whom_it_was_made(league, club, guest):
    host, wes = club.host(), guest("club", "Wes")
    page = host.get_when_ready("/c/club/share/games?format=csv")
    file = page.html.select_one("[data-download]")["href"]
    assert host.client.get(file).status_code == 200
    wes.get(file, 404)
    assert file not in wes.get_when_ready(page.response.request.full_path).response.text


def test_wrong_keys_are_limited_by_address_and_a_right_one_still_works(league, club):
    key = club.key("club", "Wes")

    def try_key(key, address="127.0.0.7"):
        return club.stranger().client.get(f"/join/{key}", environ_base={"REMOTE_ADDR": address})

    statuses = [try_key(number).status_code for number in range(limits.WRONG_KEYS + 2)]
    assert statuses == [403] * limits.WRONG_KEYS + [429] * 2
    assert 0 < int(try_key("x").headers["Retry-After"]) <= 60
    assert (try_key(key).status_code, try_key("x", "127.0.0.8").status_code) == (303, 403)


def test_files_are_limited_by_person_and_one_that_is_made_already_is_free(league, club, guest, monkeypatch):
    monkeypatch.setattr(limits, "COSTLY_PAGES", 2)
    wes, sue, host = guest("club", "Wes"), guest("club", "Sue"), club.host()
    paths = [f"/c/club/share/{what}?format=csv" for what in ("games", "standings", "bracket")]
    for path in [*paths[:2], paths[0]]:
        wes.get(path)
    assert "try again in" in wes.get(paths[2], 429).text
    for user, path in [(sue, paths[2]), *((host, path) for path in paths)]:
        user.get(path)


def test_forecasts_are_limited_by_person_and_a_teams_page_opens_without_one(hmb, league, guest, monkeypatch):
    monkeypatch.setattr(limits, "COSTLY_PAGES", 1)
    wes, sue = guest("club", "Wes"), guest("club", "Sue")
    wes.get_when_ready("/c/club/forecast")
    wes.get("/c/club/forecast")
    hmb("score", "club", 1, 90, 99)
    wes.get("/c/club/forecast", 429)
    wes.get("/c/club/teams/1")
    sue.get_when_ready("/c/club/forecast")
    wes.get("/c/club/forecast")


def test_only_a_commissioner_can_download_a_whole_copy(league, guest):
    ed = guest("club", "Ed", "Owls")
    assert "/share/export" not in ed.get("/c/club/share").response.text
    for what in ("export", "season"):
        ed.get(f"/c/club/share/{what}?format=json", 403)


def test_going_to_ones_own_game_does_not_auto_play_a_friends_game(hmb, league, club):
    first = hmb.json("games", "club")[0]
    hmb("follow", "club", next(g for g in hmb.json("games", "club") if g["round"] == 1 and g != first)["home"])
    host = club.host()
    assert "The computer first plays" in host.get("/c/club/").text
    club.key("club", "Ed", first["home"])
    front = host.get("/c/club/")
    assert "The computer first plays" not in front.text and front.link("Play your next game").endswith("/table")
