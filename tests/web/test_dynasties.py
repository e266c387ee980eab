"""Test starting the next season, and a dynasty's history, in the browser."""

import re
from io import BytesIO

import pytest

from tests.browsers import DESKTOP, PHONE, serious_violations, sticking_out

HOSTILE_NAME = "<b>Owls</b> & Co"
TEAMS = f"name,wins,owner\nOtters,55,Ann\nHerons,48,<i>Ben</i>\n{HOSTILE_NAME},41,Ann\n1996 Bulls,,Dee\n"


@pytest.fixture
def club(hmb, tmp_path):
    (tmp_path / "teams.csv").write_text(TEAMS)
    hmb("new", "season", "club", "--teams", "teams.csv", "--games", 3, "--best-of", 1, "--seed", 1)
    hmb("sim", "club")


@pytest.fixture
def two_seasons(hmb, club):
    hmb("next", "club")
    hmb("sim", "club-2")


def names(hmb):
    return [one["name"] for one in hmb.json("list")]


def test_the_next_season_is_one_click_and_two_clicks_make_no_more(web, hmb, club):
    front, shelf = web.get("/c/club/"), web.get("/")
    first, second = web.press(front, "Next season"), web.press(front, "Next season")
    assert first.path == second.path == "/c/club-2/offseason" and "Pull: a quarter of the way back to 41" in first.text
    assert "has a following season already" in web.press(shelf, "Next season").notices[0]
    assert names(hmb) == ["club", "club-2"]
    assert "Next season" not in web.get("/c/club/").texts("button")


def test_changes_are_previewed_and_then_stored_as_shown(web, hmb, club):
    typed = {"drop": ["HER"], "rows-name": ["Elks"], "rows-wins": ["45"], "title": "Year Two"}
    typed |= {"rows-all": "y", "rows-owner": ["Flo"]}
    preview = web.press("/c/club/next", "Preview", **typed)
    assert "New: Elks." in preview.text and "Gone: Herons." in preview.text and names(hmb) == ["club"]
    started = web.press(preview, "Start the season")
    assert started.texts("tbody tr") == preview.texts("#preview tbody tr")
    assert "Owner: Flo" in web.get(started.link("Elks")).text


def test_a_mistake_is_shown_beside_its_field(web, hmb, club):
    assert "already exists" in web.press("/c/club/next", "Start the season", name="club").faults["name"]
    assert "wins" in web.press("/c/club/next", "Start the season", **{"rows-name": ["Elks"]}).faults["rows-0-wins"]
    assert names(hmb) == ["club"]


def test_linked_leagues_start_their_next_seasons_together(web, hmb, club):
    hmb("new", "tournament", "low", "Ants:40", "Bees:30", "--format", "round-robin", "--seed", 2)
    hmb("sim", "low")
    assert "give 1 to" in web.press("/c/club/next", "Start the season", to=["low"], relegate="9").faults["relegate"]
    assert "Relegated to low-2" in web.press("/c/club/next", "Start the season", to=["low"], relegate="1").text
    hmb("sim", "club-2")
    assert "low-2 has no champion yet" in web.press("/c/club-2/next", "Start the season").text
    hmb("sim", "low-2")
    hmb("rename", "club-2", "premier-2")
    after = web.press("/c/low-2/", "Next season")
    assert after.path == "/c/low-3/offseason" and "Promoted to premier-3" in after.text


def test_ratings_are_set_before_or_after_the_first_game(web, hmb, club):
    form = web.get(web.press("/c/club/", "Next season").link("Set the ratings"))
    assert "Give Otters a whole number" in web.press(form, "Save the ratings", **{"team-0": "83"}).faults[None]
    assert "to 12 wins" in web.press(form, "Save the ratings", **{"team-0": "12"}).notices[0]
    hmb("sim", "club-2", "--games", 1)
    form = web.get(web.get("/c/club-2/desk/").link("Ratings"))
    assert "not yet begun" in web.press(form, "Save the ratings", **{"team-0": "70"}).notices[0]
    assert "Entered as 12-70 Plays as 70-12" in " ".join(web.get("/c/club-2/teams/1").texts(".board"))


def test_a_dynasty_takes_one_place_on_the_shelf(web, two_seasons):
    shelf = web.get("/")
    assert shelf.texts(".shelved h3") == ["club, season 2"]
    assert shelf.texts(".seasons a") == ["History", "club, season 2", "club"]


@pytest.mark.long
def test_every_link_of_the_history_leads_somewhere_and_names_stay_text(web, two_seasons):
    waiting, seen = ["/c/club/history"], {}
    while waiting:
        path = waiting.pop()
        seen[path] = page = web.get_when_ready(path)
        if "/history" in path:
            assert not page.html.select("main td b, main td i, main h1 b, main h1 i")
            links = {one["href"].partition("#")[0] for one in page.html.select("main a, .menu a")}
            waiting += {one for one in links - {*seen, *waiting} if "/share/" not in one}
    assert HOSTILE_NAME in seen["/c/club/history/table"].text and "<i>Ben</i>" in seen["/c/club/history/owners"].text
    assert {"franchises", "owners", "players", "games", "teams"} <= set(re.findall(r"/(\w+)/[\d-]+", " ".join(seen)))
    assert web.get_when_ready(web.get("/c/club/teams/1").link("Its history")).texts("h1") == ["Otters"]
    web.get("/c/club/history/franchises/99", status=404)


def test_the_history_follows_a_correction_in_another_season_and_its_undo(web, hmb, two_seasons):
    def best():
        return web.get_when_ready("/c/club-2/history/records").text

    before, marker = best(), web.client.get("/c/club-2/history-marker").json
    first = hmb.json("games", "club")[0]
    hmb("score", "club", 1, *((444, 90) if first["visitor_points"] > first["home_points"] else (90, 444)), "--force")
    assert "444" in best() and "444" not in before
    assert web.client.get("/c/club-2/history-marker").json != marker
    hmb("undo", "club")
    assert best() == before


def test_a_players_page_has_the_career_in_every_season(web, hmb, two_seasons):
    games = sum(hmb.json("player", name, "Jordan")["games"] for name in ("club", "club-2"))
    for name in ("club", "club-2"):
        page = web.get_when_ready(web.get(f"/c/{name}/stats").link("Michael Jordan"))
        career = page.html.find("h2", string="Career").find_next("table")
        assert [cell.text for cell in career.select("tr")[-1].select("td")][:4] == ["Career", "", "", str(games)]
        assert "Career" in hmb("player", name, "Jordan")


def test_the_recap_reports_a_broken_record(web, hmb, club):
    hmb("next", "club")
    hmb("score", "club-2", 1, 444, 90)
    told = next(
        line
        for line in hmb("export", "club-2", "--format", "markdown", "--what", "recap").splitlines()
        if "444" in line and "record" in line
    )
    assert re.sub(r"\W", "", told)[:30] in re.sub(r"\W", "", web.get_when_ready("/c/club-2/recap").text)


def test_a_dynasty_is_downloaded_and_restored_whole(web, hmb, two_seasons):
    copy = web.client.get(web.get_when_ready("/c/club/share/export?format=json").link("Download")).data
    web.press("/restore", "Restore", upload=(BytesIO(copy), "club.json"), name="copy")
    assert hmb.json("history", "copy")["franchises"] == hmb.json("history", "club")["franchises"]


@pytest.mark.long
def test_a_run_of_real_seasons_ends_at_its_history(web, hmb):
    assert "same league" in web.press("/new/run", "Play them all", first="wnba 1997", last="nba 1998").faults["last"]
    page = web.get_when_ready(web.press("/new/run", "Play them all", first="wnba 1997", last="wnba 1998").path)
    assert names(hmb) == ["1997", "1998"] and "The real champion won here too" in page.text


@pytest.mark.long
@pytest.mark.parametrize(("viewport", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")])
def test_the_pages_fit_and_can_be_read(two_seasons, open_tab, viewport, scheme):
    tab = open_tab("/c/club-2/", viewport, color_scheme=scheme)
    tab.get_by_role("button", name="Next season").dblclick()
    tab.wait_for_url("**/club-3/offseason")
    history = ("", "/table", "/records", "/careers", "/rivals", "/franchises/1", "/owners/1")
    for path in (
        "/",
        "/new/run",
        "/c/club-3/offseason",
        "/c/club-3/desk/ratings",
        *(f"/c/club/history{one}" for one in history),
    ):
        tab.goto(path)
        tab.wait_for_selector("[data-job]", state="detached")
        assert (sticking_out(tab), serious_violations(tab)) == ([], []), path


@pytest.mark.long
def test_a_banner_keeps_the_longest_real_nickname_whole_on_a_phone(hmb, open_tab):
    hmb("new", "tournament", "cup", "Timberwolves:41", "Conquistadors:41", "--seed", 1)
    for last, name in (("", "cup"), ("cup", "cup-2"), ("cup-2", "cup-3")):
        if last:
            hmb("next", last)
        hmb("sim", name)
    tab = open_tab("/c/cup/history", PHONE)
    tab.wait_for_selector(".banners")
    lines = "all => all.map(one => Math.round(one.offsetHeight / parseFloat(getComputedStyle(one).lineHeight)))"
    assert tab.locator(".banners b").evaluate_all(lines) == [1, 1, 1]


def test_a_finished_season_links_to_the_next_or_says_why_there_is_none(web, hmb, two_seasons):
    assert web.get("/c/club/").link("Go to the next season") == "/c/club-2/"
    hmb("new", "season", "last", "--year", 1976, "--league", "aba", "--playoffs-only")
    hmb("sim", "last")
    front = web.get("/c/last/")
    assert "last real season" in front.text and front.link("Start another") == "/new/season"
