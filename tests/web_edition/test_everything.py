"""Do all that one person can do in the web edition, offline, and compare it with the installed edition."""

import json
import zipfile
from contextlib import contextmanager
from datetime import date
from pathlib import Path

import openpyxl
import pytest

from tests.importing.test_workbooks_and_pages import table
from tests.web_edition.edition import NO_FILE_PICKERS
from tests.web_edition.pages import report_here, report_there, send
from tools.web_edition.build import read_file_list

pytestmark = pytest.mark.long

_IS_CACHED = """async (names) => {
    const deadline = Date.now() + 120_000;
    for (const name of names) {
        while (!await caches.match(name)) {
            if (Date.now() > deadline) return false;
            await new Promise((resolve) => setTimeout(resolve, 200));
        }
    }
    return true;
}"""


def test_everything_that_one_person_can_do_works_offline(start_browser, host, built, hmb):
    visit = start_browser(script=NO_FILE_PICKERS, permissions=["clipboard-read", "clipboard-write"]).open()
    assert visit.page.evaluate(_IS_CACHED, list(read_file_list(built)))
    host.online = False
    for step in (
        start_a_season_and_roll,
        import_three_kinds_of_file,
        trade_and_choose_colors,
        read_statistics_and_forecast,
        post_and_download,
        leave_long_work_and_come_back,
        go_back_to_a_backup,
        hold_a_draft,
        play_a_swiss_tournament,
        play_a_run_and_its_next_season,
    ):
        step(visit, hmb)
        assert visit.page.is_hidden("#trouble"), visit.page.inner_text("#trouble")
    assert "No damage" in hmb("--db", copy_of(visit), "check")


def copy_of(visit):
    """Download the leagues to where `hmb` finds them."""
    return visit.download_copy(Path("hmb.db").resolve())


@contextmanager
def downloading(visit, name):
    with visit.page.expect_download() as download:
        yield
    download.value.save_as(Path(name).resolve())


def says(visit, words):
    visit.frame.locator("#page, #notices").get_by_text(words).locator("visible=true").first.wait_for()


def start_a_season_and_roll(visit, hmb):
    send(visit, "new/season", "Preview", season="wnba 1997", seed="1")
    send(visit, None, "Start playing", name="ours", follow="HCO")
    visit.go("c/ours/games/1/table")
    visit.roll()
    for label in ("Finish it for me", "Yes, finish it"):
        visit.frame.get_by_text(label).click()
    visit.frame.locator("#roll").wait_for(state="detached")
    copy_of(visit)
    assert hmb.json("games", "ours")[0]["home_points"]


def import_three_kinds_of_file(visit, hmb):
    games = hmb.json("games", "ours")[1:4]
    heading = ["Date", "Visitor", "Pts", "Home", "Pts", "Arena"]
    rows = [
        [date.fromisoformat(game["date"]), game["visitor"], 70 + number, game["home"], 60, "Café Peñarol"]
        for number, game in enumerate(games)
    ]
    written = [f"{rows[0][0]:%A %d %B %Y}", *map(str, rows[0][1:])]
    Path("windows.csv").write_text(f"{';'.join(heading)}\n{';'.join(written)}\n", encoding="cp1252")
    book = openpyxl.Workbook()
    for row in (heading, rows[1]):
        book.active.append(row)
    book.save("book.xlsx")
    Path("saved.html").write_text(f"<!doctype html>{table([['Menu']])}{table([heading, rows[2]])}", encoding="utf-8")
    send(visit, "c/ours/desk/import", "Preview", files=["windows.csv", "book.xlsx", "saved.html"])
    send(visit, None, "Import these")
    imported = json.loads(report_there(visit, "ours", "games"))[1:4]
    assert [(game["visitor_points"], game["home_points"]) for game in imported] == [(70, 60), (71, 60), (72, 60)]


def trade_and_choose_colors(visit, hmb):
    visit.go("c/ours/desk/trade?team=HCO&team=NYL")
    for player in ("Cynthia Cooper", "Rebecca Lobo"):
        visit.frame.get_by_label(player).check()
    visit.press("See what it would do", "button")
    send(visit, None, "Confirm the trade")
    send(visit, "c/ours/desk/teams/1/colors", "Save the colors", colors="rebeccapurple / papayawhip")
    assert visit.frame.locator("link[href*='663399-ffefd5']").count()
    send(visit, "c/ours/play", "A week", mine="too")
    copy_of(visit)
    moved = {row["player"]: row["to"] for row in hmb.json("moves", "ours")}
    assert moved == {"Cynthia Cooper": "NYL", "Rebecca Lobo": "HCO"}


def read_statistics_and_forecast(visit, hmb):
    visit.go("c/ours/stats/players-totals")
    heading = visit.frame.get_by_role("button", name="Ast", exact=True).first
    heading.click()
    visit.frame.locator("table.reordered").wait_for()
    place = heading.evaluate("(one) => one.parentElement.cellIndex + 1")
    shown = visit.frame.locator(f"tbody tr:visible > :nth-child({place})").all_inner_texts()
    assert list(map(int, shown)) == sorted((row["assists"] for row in hmb.json("stats", "ours")), reverse=True)

    visit.frame.get_by_role("combobox").fill("lisa les")
    with visit.frame.expect_navigation():
        visit.frame.get_by_role("option", name="Lisa Leslie").first.click()
    assert visit.frame.inner_text("h1") == "Lisa Leslie"

    visit.go("c/ours/forecast")
    says(visit, "Chance of the title")
    there = report_there(visit, "ours", "forecast", "csv", runs=500)
    assert there == report_here("hmb.db", "ours", "forecast", "csv", runs=500)


def post_and_download(visit, hmb):
    send(visit, "c/ours/share/standings", "Discord")
    visit.frame.get_by_role("button", name="Copy").first.click()
    says(visit, "Copied")
    copied = visit.frame.evaluate("navigator.clipboard.readText()")
    assert "Comets" in copied and copied.strip() in report_here("hmb.db", "ours", "standings", "discord")

    with downloading(visit, "standings.csv"):
        visit.press("CSV", "button")
    assert Path("standings.csv").read_text(encoding="utf-8") == report_here("hmb.db", "ours", "standings", "csv")
    with downloading(visit, "there.xlsx"):
        send(visit, "c/ours/share/workbook", "Make the file")
    hmb("export", "ours", "--format", "xlsx", "--out", "here.xlsx")
    there, here = ([list(tab.values) for tab in openpyxl.load_workbook(f"{one}.xlsx")] for one in ("there", "here"))
    assert there == here and len(there[1]) > 112


def leave_long_work_and_come_back(visit, hmb):
    """A job that gave way starts again from nothing, whereas one that held up the next page would be finished."""
    send(visit, "c/ours/share/site", "Make the file")
    address, bar, percent = visit.frame.url, visit.frame.locator(".waiting progress"), 0
    for _ in range(2):
        visit.frame.locator(f".waiting progress:not([value='{percent}'])").wait_for()
        percent = bar.get_attribute("value")
    visit.press("Standings", "a")
    assert visit.frame.inner_text("h1") == "Standings"
    with downloading(visit, "site.zip"):
        assert "Making it…" in visit.frame.goto(address).text()
    with zipfile.ZipFile("site.zip") as site:
        assert "Houston Comets" in site.read("index.html").decode()


def go_back_to_a_backup(visit, hmb):
    send(visit, "backups", "Back up now")
    with downloading(visit, "backup.db"):
        visit.frame.get_by_role("link", name="Download", exact=True).first.click()
    address = visit.frame.get_by_role("link", name="Go back to this").first.evaluate("(one) => one.href")
    backed_up = report_here("backup.db", "ours", "games")
    send(visit, "c/ours/play", "A week", mine="too")
    assert report_there(visit, "ours", "games") != backed_up
    visit.frame.goto(address)
    send(visit, None, "Go back to it")
    assert report_there(visit, "ours", "games") == backed_up


def hold_a_draft(visit, hmb):
    send(visit, "new/tournament", "Preview", best="4", draft="1962", picks="5", seed="1")
    send(visit, None, "Start the draft", name="night", follow="CHI-1996")
    visit.go("c/night/draft-room")
    row = visit.frame.locator(".available tbody tr").nth(3)
    player = row.locator("b").inner_text()
    row.get_by_role("link", name="Pick").click()
    visit.frame.locator("#clock button.primary").click()
    visit.frame.locator("#rosters").get_by_text(player).wait_for()
    visit.frame.get_by_text("Finish the draft…").click()
    visit.frame.get_by_role("button", name="Let the computer finish").click()
    visit.frame.locator("#clock .over").wait_for()
    assert player in report_there(visit, "night", "roster", team="CHI-1996")


def play_a_swiss_tournament(visit, hmb):
    """Few pairings are hard enough to need the matching library. With this seed, one is."""
    send(visit, "new/tournament", "Preview", best="13", format="swiss", rounds="13", seed="1")
    send(visit, None, "Start playing", name="swiss")
    copy_of(visit)
    hmb("sim", "swiss", "--all")
    send(visit, "c/swiss/play", "To the end")
    assert report_there(visit, "swiss", "games") == report_here("hmb.db", "swiss", "games")
    assert any("rustworkx" in address for address in visit.asked)


def play_a_run_and_its_next_season(visit, hmb):
    send(visit, "new/run", "Play them all", first="wnba 1997", last="wnba 1998", name="era")
    says(visit, "Played 2 seasons")
    visit.go("c/era-1998/")
    visit.press("Next season", "button")
    copy_of(visit)
    visit.go("c/era-1999/history")
    says(visit, "1997")
    assert report_there(visit, "era-1999", "history") == report_here("hmb.db", "era-1999", "history")
