"""Test the pages that make reports to print, download or post."""

import io
import os
import threading
import zipfile
from dataclasses import fields
from pathlib import Path

import pytest

from engine.errors import WayOut
from league.actions.queries.reporting import ReportRequest
from league.actions.support.access import local_access
from league.errors import MachineError
from league.reports.catalog import story_reports
from league.reports.catalog.entries import REPORTS, all_reports
from league.reports.catalog.formats import formats_of
from league.reports.catalog.report import AsDocument
from league.reports.views.document import Document, Notes
from league.web.app import create_app
from league.web.downloads.report_form import ReportForm
from tests.web.client import WebClient


@pytest.fixture
def cup(hmb):
    hmb("new", "tournament", "cup", "--best", 4, "--format", "round-robin", "--seed", 1)
    hmb("sim", "cup", "--games", 4)


def downloaded(web, path):
    page = web.get(path)
    assert not page.faults
    return web.client.get(page.html.select_one(".made a")["href"])


class Gossip(AsDocument):
    name, title, takes = "gossip", "Locker-room gossip", ("team",)
    may_finish = threading.Event()

    def document(self):
        assert self.may_finish.wait(30)
        return Document("Gossip", "", [Notes("", [f"<b>{len(self.situation.played)}</b> games. " * 20] * 12)])


@pytest.fixture
def gossip(monkeypatch):
    monkeypatch.setattr(story_reports, "Gossip", Gossip, raising=False)
    monkeypatch.setitem(REPORTS, "gossip", "story_reports.Gossip")
    Gossip.may_finish.set()


def test_every_field_of_a_request_can_be_given():
    unasked = {"competition", "what", "format", "templates"}
    assert {one.name for one in fields(ReportRequest) if not hasattr(ReportForm, one.name)} <= unasked


def test_every_report_is_offered_in_every_format_with_its_own_filters(web, hmb, cup):
    hmb("follow", "cup", "Bulls 1996")
    menu = {link["href"] for link in web.get("/c/cup/share").html.select(".fold a")}
    assert menu == {
        f"/c/cup/share/{name}" for name in REPORTS.keys() - {"history", "season", "off-season", "draft", "pool"}
    }
    for name, entry in all_reports().items():
        form = web.get(f"/c/cup/share/{name}?runs=10").html.select_one("form.report")
        assert {button["value"] for button in form.select("[name=format]")} == set(formats_of(entry))
        asked = {field["name"] for field in form.select("input, select")} - {"paper", "page", "compact", "shown"}
        assert asked == set(entry.takes), name


def leading(web, name):
    """Return the links of each card that leads Print & share, by their labels."""
    cards = web.get(f"/c/{name}/share").html.select(".shortcuts .card")
    return {card.h2.text: {link.text: link["href"] for link in card.select("a")} for card in cards}


def test_the_three_most_wanted_lead_and_offer_only_what_can_be_made(web, hmb):
    hmb("new", "tournament", "cup", "--best", 4, "--seed", 1)
    assert not web.get("/c/cup/share").html.select("main details[open]")
    ready = {title: bool(links) for title, links in leading(web, "cup").items()}
    assert ready == {"This week's kit": True, "Tonight's post": False, "The yearbook": True}
    hmb("sim", "cup")
    assert [bool(links) for links in leading(web, "cup").values()] == [False, True, True]


def test_tonights_post_is_the_latest_day_and_then_the_playoff_round(web, hmb):
    Path("teams.csv").write_text("name,wins\nOtters,50\nHerons,45\nVoles,40\nElks,30\n")
    hmb("new", "season", "lake", "--teams", "teams.csv", "--games", 6, "--playoff-teams", 2, "--seed", 1)
    for games, what in ((3, "day"), (10, "round")):
        hmb("sim", "lake", "--games", games)
        post = web.get(leading(web, "lake")["Tonight's post"]["Write the post"]).html.pre.text
        assert post.split() == hmb("export", "lake", "--what", what, "--format", "text").split()


@pytest.mark.long
def test_one_click_makes_the_kit_and_the_yearbook_even_after_the_followed_team_is_out(web, hmb):
    hmb("new", "tournament", "cup", "Ants:80", "Bees:60", "Cats:50", "Dogs:2", "--follow", "Dogs", "--seed", 1)
    hmb("score", "cup", 1, 80, 100)
    cards = leading(web, "cup")
    assert "everyone" in cards["This week's kit"]["Make the kit"]
    links = cards["This week's kit"] | cards["Tonight's post"] | cards["The yearbook"]
    for label in ("Make the kit", "Large print", "Newspaper page", "Make the yearbook"):
        assert downloaded(web, links[label]).data.startswith(b"%PDF"), label


def test_a_new_report_appears_by_itself_and_discord_parts_are_copied_apart(web, cup, gossip):
    page = web.get(web.get("/c/cup/share").link("Locker-room gossip") + "?format=discord")
    parts = [page.html.find(id=button["data-copy"]).text for button in page.html.select("[data-copy]")]
    assert len(parts) > 1 and all(len(part) <= 2000 for part in parts) and "<b>4</b>" in parts[0]


def test_scoresheets_default_to_the_users_unplayed_games(web, hmb, cup):
    hmb("follow", "cup", "Bulls 1996")
    front = web.get("/c/cup/")
    asked = web.get(front.link("Print scoresheets")).form("PDF")[1]
    assert (asked["team"], asked["unplayed"]) == ("CHI-1996", "y")
    assert web.get(front.link("Enter scores")).texts("h1") == ["1996 Chicago Bulls"]
    chosen = web.get("/c/cup/share/scoresheets?team=&format=html").form("PDF")[1]
    assert not chosen["team"] and "unplayed" not in chosen


def test_a_spreadsheet_is_filtered(web, cup):
    file = downloaded(web, "/c/cup/share/games?format=csv&unplayed=y&team=CHI-1996")
    assert file.headers["Content-Disposition"] == "attachment; filename=cup-CHI-1996-games.csv"
    assert len(file.text.splitlines()) == 2 and "CHI-1996" in file.text


@pytest.mark.parametrize(
    ("asked", "field"),
    [
        ("games?since=soon", "since"),
        ("box?game=99", "game"),
        ("box?format=zip&game=1", None),
        ("team?format=text", "team"),
    ],
)
def test_a_bad_filter_is_reported_beside_its_field_and_where_the_page_scrolls_to(web, cup, asked, field):
    page = web.get(f"/c/cup/share/{asked}")
    assert page.faults.keys() == {field, None} and page.faults[field] in page.texts("#made .notice")[0]


def test_without_pango_the_browser_prints_the_same_page(web, cup, monkeypatch):
    def missing():
        raise MachineError("Pango is missing: ", WayOut("html", "print the page as HTML"))

    monkeypatch.setattr("league.reports.paper.output.require_pdf", missing)
    file = downloaded(web, "/print/blank?format=pdf")
    policy = file.headers["Content-Security-Policy"]
    assert file.mimetype == "text/html" and file.headers["Content-Disposition"].startswith("inline")
    assert "default-src 'none'" in policy and "script" not in policy and "style-src 'unsafe-inline'" in policy


def test_long_work_blocks_nothing_and_is_not_begun_again_by_a_game(web, hmb, cup, gossip, monkeypatch):
    monkeypatch.setattr("league.web.downloads.views._WAIT_SECONDS", 0)
    Gossip.may_finish.clear()
    waiting = web.get("/c/cup/share/gossip?format=html")
    assert waiting.html.progress and web.get("/c/cup/share/standings").html.pre
    hmb("sim", "cup", "--games", 1)
    Gossip.may_finish.set()
    monkeypatch.setattr("league.web.downloads.views._WAIT_SECONDS", 60)
    assert "&lt;b&gt;4&lt;/b&gt;" in downloaded(web, waiting.response.request.full_path).text


def test_every_page_with_a_share_button_leads_to_a_report(web, cup):
    for path in ("standings", "games/1", "games/6", "teams/1", "days/1", "days/3", "recap", "records", "reality"):
        assert not web.get(web.get(f"/c/cup/{path}").link("Print or post")).faults, path


def test_a_designers_templates_are_used_as_they_are_now_and_a_broken_one_is_named(hmb, cup, tmp_path):
    assert "no folder" in hmb.refuses("serve", "--no-browser", "--port", 0, "--templates", "mine")
    (style := tmp_path / "mine" / "paper" / "custom.css").parent.mkdir(parents=True)
    web = WebClient(create_app(local_access("hmb.db"), tmp_path / "mine"))
    for time, color in enumerate(("teal", "salmon")):
        style.write_text(f"h1 {{ color: {color} }}")
        os.utime(style, (time, time))
        assert color in downloaded(web, "/c/cup/share/standings?format=html").text
    style.write_text("\n{% if %}")
    assert "line 2" in web.get("/c/cup/share/standings?format=html").faults[None]


@pytest.mark.long
def test_a_pdf_a_picture_and_the_site_can_be_downloaded(web, cup):
    assert downloaded(web, "/c/cup/share/standings?format=pdf&paper=a4").data.startswith(b"%PDF")
    first_page = web.get("/c/cup/share/standings?format=pdf&paper=a4").html.select_one(".made img")["src"]
    assert web.client.get(first_page).data.startswith(b"\x89PNG")
    assert downloaded(web, "/c/cup/share/standings?format=png&page=1").data.startswith(b"\x89PNG")
    assert "index.html" in zipfile.ZipFile(io.BytesIO(downloaded(web, "/c/cup/share/site?format=zip").data)).namelist()
