"""Test the pages that the server shares with the static site."""

import re
from pathlib import Path
from threading import Event

import pytest

from league.actions.queries import loading
from league.actions.support.access import local_access
from league.web.app import create_app
from league.web.pages import reading
from tests.web.client import WebClient


@pytest.mark.long
def test_the_live_pages_all_lead_somewhere_and_change_nothing(web, hmb):
    hmb("new", "tournament", "cup", "--best", 6, "--format", "groups", "--groups", 2, "--best-of", 3, "--seed", 1)
    hmb("sim", "cup", "--games", 8)
    before = Path("hmb.db").read_bytes()
    to_read = re.compile(r"/c/cup/([a-z]*|(games|teams|days|series|standings|players)/[\w-]+)")
    seen, waiting = set(), {"/c/cup/"}
    while waiting:
        seen.add(path := waiting.pop())
        page = web.get(path)
        assert not page.html.select("[style], style, script:not([src]), [onclick]"), path
        waiting |= {link["href"] for link in page.html.select("a[href]") if to_read.fullmatch(link["href"])} - seen
    assert {f"/c/cup/games/{game['id']}" for game in hmb.json("games", "cup")} <= seen
    assert Path("hmb.db").read_bytes() == before


def test_a_competition_is_read_once_for_each_revision(web, hmb, monkeypatch):
    hmb("new", "tournament", "cup", "--best", 2)
    loads, look = [], loading.load
    monkeypatch.setattr(loading, "load", lambda *asked: loads.append(1) or look(*asked))
    marker = web.get("/c/cup/").html.body["data-marker"]
    assert "Champion" not in web.get("/c/cup/bracket").text
    assert (web.client.get("/c/cup/marker").json, len(loads)) == ({"marker": marker}, 1)
    hmb("sim", "cup")
    assert web.client.get("/c/cup/marker").json["marker"] != marker and "Champion" in web.get("/c/cup/bracket").text


def test_a_new_competition_with_a_deleted_ones_name_is_not_mistaken_for_it(web, hmb):
    hmb("new", "tournament", "cup", "Ants:50", "Bees:40")
    assert "Ants" in web.get("/c/cup/teams").text
    hmb("delete", "cup", "--yes")
    assert web.client.get("/c/cup/marker").json == {"gone": True}
    hmb("new", "tournament", "cup", "Cats:50", "Dogs:40")
    assert "Cats" in web.get("/c/cup/teams").text


@pytest.mark.parametrize("path", ["forecast", "teams/1"])
def test_a_forecast_runs_in_the_background_and_matches_the_command(web, hmb, monkeypatch, path):
    hmb("new", "tournament", "cup", "Ants:60", "Bees:40", "--seed", 1)
    go, forecast = Event(), reading.run_forecast
    monkeypatch.setattr(reading, "run_forecast", lambda *asked, **more: go.wait(9) and forecast(*asked, **more))
    job = web.get(f"/c/cup/{path}").html.select_one("[data-job]")["data-job"]
    assert web.get("/c/cup/bracket") and not web.client.get(job).json["finished"]
    go.set()
    assert web.app.extensions["hmb"].jobs.find(job.rpartition("/")[2]).wait(20)
    chance = next(team["title"] for team in hmb.json("forecast", "cup")["teams"] if team["name"] == "Ants")
    assert f"{chance:.1%}" in web.get(f"/c/cup/{path}").text


def test_a_users_templates_restyle_the_site_and_the_browser(hmb, tmp_path):
    hmb("new", "tournament", "cup", "Ants:60", "Bees:40")
    hmb("sim", "cup")
    hmb("templates", "mine")
    theme, teams = Path("mine/shared/theme.css"), Path("mine/site/teams.html")
    theme.write_text(theme.read_text().replace("#a3300f", "#007a33"))
    teams.parent.mkdir()
    teams.write_text("Our {{ snapshot.entrants | length }} teams")
    hmb("site", "cup", "--out", "out", "--templates", "mine")
    assert Path("out/teams.html").read_text() == "Our 2 teams" and "#007a33" in Path("out/style.css").read_text()
    web = WebClient(create_app(local_access("hmb.db"), Path("mine")))
    assert web.get("/c/cup/teams").text == "Our 2 teams" and "#007a33" in web.client.get("/assets/style.css").text
    Path("mine/site/base.html").write_text("\n{% if %}")
    broken = WebClient(create_app(local_access("hmb.db"), tmp_path / "mine"))
    assert "base.html is broken at line 2" in broken.get("/c/cup/", 400).text


@pytest.mark.parametrize("address", ["recap", "records", "reality"])
def test_a_page_with_nothing_to_tell_leads_to_the_first_game(web, hmb, address):
    hmb("new", "tournament", "cup", "--best", 4)
    assert web.get(f"/c/cup/{address}").link("To the next game") == "/c/cup/"
    hmb("sim", "cup", "--games", 1)
    assert "To the next game" not in web.get(f"/c/cup/{address}").text


def test_the_front_page_shows_a_lone_final_once(web, hmb):
    hmb("new", "tournament", "cup", "--best", 4)
    hmb("sim", "cup", "--games", 2)
    assert "Scores, Day 1" in web.get("/c/cup/").text
    hmb("sim", "cup")
    assert [card["href"] for card in web.get("/c/cup/").html.select("a.score")] == ["/c/cup/games/3"]


def test_a_franchise_leads_to_each_competition_that_it_is_in(web, hmb):
    hmb("new", "tournament", "cup", "1996 Bulls", "Ants:50")
    hmb("new", "tournament", "a b", "1991 Bulls", "Ants:50")
    links = web.get("/c/cup/teams/1/franchise").html.select("td a")
    assert [web.get(link["href"]).texts(".nameplate a") for link in links] == [["cup"], ["a b"]]


@pytest.mark.long
def test_the_statistics_show_the_first_hundred_players_until_all_are_asked_for(web, hmb):
    def names(page):
        return [cell.text for cell in page.html.select("tbody td.name")]

    hmb("new", "tournament", "cup", "--best", 16, "--seed", 1)
    hmb("sim", "cup", "--games", 1)
    assert "Show all players" not in web.get("/c/cup/stats").text
    hmb("sim", "cup", "--games", 7)
    for path, sort in (("stats", "average"), ("stats/players-totals-by-assists", "assists")):
        everyone = [row["name"] for row in hmb.json("stats", "cup", "--sort", sort)]
        first = web.get(f"/c/cup/{path}")
        whole = web.get(first.link("Show all players"))
        assert (names(first), names(whole)) == (everyone[:100], everyone)
        assert "Show all players" not in whole.text
    sorted_by_name = web.get(whole.html.select_one("th.name a")["href"])
    assert names(sorted_by_name) == sorted(everyone, key=str.casefold)
