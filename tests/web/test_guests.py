"""What a guest's pages show, and what they keep back."""

import io
import re
import zipfile

import pytest

from league import limits
from tests.dynasty import clubs
from tests.web.club import Club


@pytest.fixture
def league(hmb, db):
    """Two seasons, of which the second is yet to be played."""
    clubs.club(hmb, "hidden-first")
    hmb("next", "hidden-first", "--name", "club", "--title", "The Club")
    hmb("follow", "club", "Otters")
    hmb("new", "tournament", "hidden-cup", "--best", 2)


def test_an_owners_pages_are_about_their_own_team_and_a_watchers_about_none(league, club, guest):
    for visitor, team in (
        (club.host(), ["Otters"]),
        (guest("club", "Ed", "Owls"), ["Owls"]),
        (guest("club", "Wes"), []),
    ):
        marked = visitor.get("/c/club/teams").texts(".card.mine")
        assert len(marked) == len(team) and all(name in text for name, text in zip(team, marked, strict=True))
        front = visitor.get("/c/club/")
        assert ("Your next game" in front.text) == bool(team) and all(name in front.texts(".board")[0] for name in team)


def test_an_owners_grid_has_only_their_own_games(hmb, league, guest):
    ed = guest("club", "Ed", "Owls")
    own = hmb.json("games", "club", "--team", "Owls")[0]["id"]
    grid = ed.get(
        ed.get(ed.get(f"/c/club/games/{own}").html.select_one("a[href*='/days/']")["href"]).link("from paper")
    )
    assert [one["name"] for one in grid.html.select("input[name^=home_points]")] == [f"home_points-{own}"]
    other = next(n for n in range(1, 9) if n not in [g["id"] for g in hmb.json("games", "club", "--team", "Owls")])
    ed.press(grid, "Store the score", 403, **{f"home_points-{other}": "99", f"visitor_points-{other}": "90"})
    ed.get(f"/c/club/games/{other}/scores", 403)
    assert ed.press(grid, "Store the score", **{f"home_points-{own}": "99", f"visitor_points-{own}": "90"}).notices


@pytest.mark.long
@pytest.mark.parametrize(("role", "is_over"), [("watcher", True), ("owner", False), ("commissioner", True)])
def test_every_link_and_form_that_a_guest_is_shown_is_theirs_and_names_no_other_competition(hmb, role, is_over):
    clubs.club(hmb, "hidden-first")
    clubs.club(hmb, "hidden-below", clubs.TEAMS.replace("s,", "z,").replace("winz", "wins"), seed=2)
    hmb("next", "hidden-first", "--name", "club", "--title", "The Club", "--relegate", 1, "--to", "hidden-below")
    hmb("sim", "club", *([] if is_over else ["--games", 4]))
    club = Club("hmb.db")
    team = hmb.json("games", "club")[0]["home"] if role == "owner" else None
    visitor, seen, waiting = club.guest("club", "Pat", team=team, role=role), set(), ["/c/club/", "/c/club/history"]
    routes = club.app.url_map.bind("localhost")
    while waiting:
        page = visitor.finished(waiting.pop())
        assert "hidden-" not in page.response.text and "hmb.db" not in page.response.text, page.path
        for form in page.html.select("form[method=post]"):
            path = (form.get("action") or page.path).partition("?")[0]
            assert role == "commissioner" or (
                role == "owner" and routes.match(path, "POST")[0][:5] in ("table", "paper")
            )
        for link in page.html.select("a[href^='/']"):
            path = link["href"].partition("?")[0].partition("#")[0]
            if (
                kind := re.sub(r"(?<!games)/[0-9]+|/([7-9]|[0-9]{2})\b", "/", path)
            ) not in seen and "/share/" not in path:
                seen.add(kind)
                waiting.append(path)
    club.stop()
    assert len(seen) > 25


def test_a_guests_dynasty_begins_with_their_link(hmb, league, guest):
    hmb("sim", "club", "--all")
    cy, old = guest("club", "Cy", role="commissioner"), guest("hidden-first", "Old")
    assert cy.press("/c/club/", "Next season").path == "/c/club-3/offseason"
    assert "hidden-first" in old.finished("/c/club-3/history").response.text
    assert "hidden-first" not in cy.finished("/c/club-3/history").response.text
    export = cy.client.get(cy.finished("/c/club/share/export?format=json").html.select_one("[data-download]")["href"])
    assert [one["number"] for one in export.json["dynasty"]] == [2, 3] and "hidden" not in export.text


@pytest.mark.long
def test_a_guests_web_site_holds_no_earlier_season(hmb, league, guest):
    wes = guest("club", "Wes")
    made = wes.client.get(wes.finished("/c/club/share/site?format=zip").html.select_one("[data-download]")["href"])
    with zipfile.ZipFile(io.BytesIO(made.data)) as site:
        assert len(site.namelist()) > 20 and not any(b"hidden-" in site.read(name) for name in site.namelist())


def test_another_competition_cannot_be_told_from_none_or_by_a_stamp(hmb, league, guest):
    wes = guest("club", "Wes")
    assert wes.get("/c/hidden-cup/", 403).response.text == wes.get("/c/hidden-cupp/", 403).response.text
    stamps = [wes.client.get(f"/c/club/{one}").json for one in ("stamp", "history-stamp")]
    hmb("sim", "hidden-cup")
    assert stamps == [wes.client.get(f"/c/club/{one}").json for one in ("stamp", "history-stamp")]


def test_a_file_opens_only_for_whom_it_was_made(league, club, guest):
    host, wes = club.host(), guest("club", "Wes")
    page = host.finished("/c/club/share/games?format=csv")
    file = page.html.select_one("[data-download]")["href"]
    assert host.client.get(file).status_code == 200
    wes.get(file, 404)
    assert file not in wes.finished(page.response.request.full_path).response.text


def test_wrong_keys_are_limited_by_address_and_a_right_one_still_works(league, club):
    key = club.key("club", "Wes")

    def tried(key, address="127.0.0.7"):
        return club.stranger().client.get(f"/join/{key}", environ_base={"REMOTE_ADDR": address})

    assert [tried(number).status_code for number in range(limits.WRONG_KEYS + 2)] == [403] * limits.WRONG_KEYS + [
        429
    ] * 2
    assert 0 < int(tried("x").headers["Retry-After"]) <= 60
    assert (tried(key).status_code, tried("x", "127.0.0.8").status_code) == (303, 403)


def test_files_are_limited_by_person_and_one_that_is_made_already_is_free(league, club, guest, monkeypatch):
    monkeypatch.setattr(limits, "COSTLY_PAGES", 2)
    wes, sue, host = guest("club", "Wes"), guest("club", "Sue"), club.host()
    paths = [f"/c/club/share/{what}?format=csv" for what in ("games", "standings", "bracket")]
    for path in [*paths[:2], paths[0]]:
        wes.get(path)
    assert "try again in" in wes.get(paths[2], 429).text
    for visitor, path in [(sue, paths[2]), *((host, path) for path in paths)]:
        visitor.get(path)


def test_forecasts_are_limited_by_person_and_a_teams_page_does_without(hmb, league, guest, monkeypatch):
    monkeypatch.setattr(limits, "COSTLY_PAGES", 1)
    wes, sue = guest("club", "Wes"), guest("club", "Sue")
    wes.finished("/c/club/forecast")
    wes.get("/c/club/forecast")
    hmb("score", "club", 1, 90, 99)
    wes.get("/c/club/forecast", 429)
    wes.get("/c/club/teams/1")
    sue.finished("/c/club/forecast")
    wes.get("/c/club/forecast")


def test_a_whole_copy_is_the_commissioners(league, guest):
    ed = guest("club", "Ed", "Owls")
    assert "/share/export" not in ed.get("/c/club/share").response.text
    for what in ("export", "season"):
        ed.get(f"/c/club/share/{what}?format=json", 403)


def test_going_to_ones_own_game_auto_plays_no_friends(hmb, league, club):
    first = hmb.json("games", "club")[0]
    hmb("follow", "club", next(g for g in hmb.json("games", "club") if g["round"] == 1 and g != first)["home"])
    host = club.host()
    assert "The computer first plays" in host.get("/c/club/").text
    club.key("club", "Ed", first["home"])
    front = host.get("/c/club/")
    assert "The computer first plays" not in front.text and front.link("Play your next game").endswith("/table")
