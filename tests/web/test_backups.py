"""Test the shelf, and making, restoring and checking backups in the browser."""

import sqlite3
from contextlib import closing
from io import BytesIO
from pathlib import Path

import pytest

from league.actions.backups import automatic_backups
from league.actions.queries import loading
from league.actions.support.access import local_access
from league.web.app import create_app
from tests.web.client import WebClient


@pytest.fixture
def cups(hmb):
    for name in ("cup", "vase"):
        hmb("new", "tournament", name, "Ants:60", "Bees:50", "Cats:40", "Dogs:30", "--seed", 1)


@pytest.fixture
def host(hmb):
    return local_access("hmb.db")


def damage(name):
    with closing(sqlite3.connect("hmb.db")) as file, file:
        key = file.execute("SELECT id FROM competitions WHERE name = ?", [name]).fetchone()
        file.execute("UPDATE entrants SET wins = 7 WHERE competition_id = ?", key)
        file.execute("UPDATE heads SET summary = NULL WHERE competition_id = ?", key)


def test_an_empty_shelf_offers_ways_to_start_and_makes_no_file(web, app, host):
    page = web.get("/")
    assert page.texts(".ways strong")[:3] == ["Replay a season", "Run a tournament", "Start a league"]
    app.extensions["hmb"].daily_backup.back_up_if_due(host)
    for link in page.html.select("a[href^='/']"):
        web.get(link["href"])
    assert "no backups yet" in web.get("/backups").text and list(Path().iterdir()) == []


def test_the_shelf_leads_with_what_was_last_played(web, hmb, cups):
    hmb("new", "tournament", "done", "--best", 2)
    hmb("sim", "done")
    hmb("score", "cup", 1, 90, 100)
    page = web.get("/")
    assert page.link("Continue") == "/c/cup/" and page.texts(".shelved h3") == ["vase", "done"]


def test_going_back_and_changing_your_mind(db, hmb, cups):
    host = local_access(db)
    web = WebClient(create_app(host))
    backups = web.press("/backups", "Back up now")
    assert "vase and cup" in backups.texts(".card")[0]
    web.press("/delete/cup", "Delete it")
    hmb("new", "tournament", "bowl", "--best", 2)
    asking = web.get(backups.link("Go back to this"))
    assert asking.texts(".names strong") == ["cup", "vase", "bowl"] and "cup not in My leagues" in asking.text
    web.press(asking, "Go back to it")
    assert loading.names(host) == ["cup", "vase"]
    log = web.get("/c/cup/log").text
    assert "back to the backup of " in log and ".db" not in log
    web.press(web.get("/backups").link("Go back to this"), "Go back to it")
    assert loading.names(host) == ["vase", "bowl"]


def test_going_back_says_first_how_many_games_it_would_cost(web, hmb, cups):
    hmb("score", "vase", 1, 90, 100)
    link = web.press("/backups", "Back up now").link("Go back to this")
    hmb("sim", "cup", "--games", 2)
    hmb("undo", "vase")
    assert web.get(link).texts(".names .badge") == ["2 games fewer than now", "1 game more than now"]


def test_the_shelf_names_a_followed_team_and_tells_equal_titles_apart(web, hmb, cups):
    hmb("follow", "cup", "Bees")
    shelf = web.get("/")
    assert "You follow the Bees" in shelf.text and "BEE" not in shelf.text
    for name in ("cup", "vase"):
        web.press(f"/c/{name}/desk/", "Save the title", title="The Jug")
    assert [kicker.split(" · ")[-1] for kicker in web.get("/").texts("main .kicker")] == ["vase", "cup"]


def test_deleting_and_going_back_are_refused_after_an_unseen_change(web, hmb, host, cups):
    deleting = web.get("/delete/cup")
    going = web.get(web.press("/backups", "Back up now").link("Go back to this"))
    hmb("score", "cup", 1, 90, 100)
    assert "meanwhile" in web.press(deleting, "Delete it").faults[None]
    assert "meanwhile" in web.press(going, "Go back to it").faults[None]
    assert len(loading.load(host, "cup").situation.played) == 1


def test_the_oldest_backup_of_its_kind_can_still_be_gone_back_to(hmb, host, cups):
    for number in range(8):
        hmb("title", "cup", f"Title {number}")
        automatic_backups.back_up(host, "before-going-back")
    hmb("title", "cup", "The last")
    automatic_backups.revert_to(host, automatic_backups.find(host, automatic_backups.list_backups(host)[-1].key))
    assert hmb.json("status", "cup")["shown_title"] == "Title 1"


def test_a_damaged_competition_is_listed_is_not_backed_up_and_can_be_deleted(web, app, host, cups):
    damage("cup")
    app.extensions["hmb"].daily_backup.back_up_if_due(host)
    shelf = web.get("/")
    assert "cup is damaged" in shelf.text and "backup could not be made" in shelf.text
    assert shelf.link("Continue") == "/c/vase/" and automatic_backups.list_backups(host) == []
    assert "a copy of the whole database is kept as" in web.press(shelf.link("Delete it"), "Delete it").text
    assert loading.names(host) == ["vase"]


def test_a_delete_asks_again_if_no_copy_can_be_kept(web, host, cups):
    Path("hmb.db-backups").write_text("a file in the way")
    refused = web.press("/delete/cup", "Delete it")
    assert loading.names(host) == ["cup", "vase"]
    web.press(refused, "Delete it without a copy")
    assert loading.names(host) == ["vase"]


def test_the_check_runs_again_each_time_and_offers_to_mend(web, cups):
    assert "No damage in 2 leagues" in web.get(web.get("/backups").link("Check")).text
    damage("cup")
    found = web.get(web.get("/backups").link("Check"))
    assert "cup" in found.texts(".notice.bad")[0] and "Repaired" in web.press(found, "Repair it").notices[0]


def test_backups_can_be_reached_when_the_file_is_ruined(web, app, host, cups):
    automatic_backups.back_up(host, "asked")
    ruined = bytearray(Path("hmb.db").read_bytes())
    ruined[100:] = bytes(len(ruined) - 100)
    Path("hmb.db").write_bytes(ruined)
    app.extensions["hmb"].daily_backup.back_up_if_due(host)
    damaged = web.get("/", 503)
    assert "Repair it" in web.get(damaged.link("Check for damage")).texts("button")
    backups = web.get(damaged.link("Choose a backup"))
    assert "could not be made" in backups.text
    shelf = web.press(backups.link("Go back to this"), "Go back to it")
    assert shelf.link("Continue") and "damaged" not in shelf.text


def test_a_downloaded_backup_is_restored_after_asking(web, hmb, host, cups):
    content = web.client.get(web.press("/backups", "Back up now").link("Download")).data
    hmb("delete", "cup", "--yes")
    asking = web.press("/restore", "Restore", upload=(BytesIO(content), "../../old.db"))
    assert loading.names(host) == ["vase"]
    web.press(asking, "Go back to it")
    assert loading.names(host) == ["cup", "vase"]


def test_an_export_is_restored_under_a_free_name(web, hmb, host, cups):
    hmb("export", "cup", "--format", "json", "--out", "cup.json")
    content = Path("cup.json").read_bytes()
    assert list(web.press("/restore", "Restore", upload=(BytesIO(content), "cup.json")).faults) == ["name"]
    assert web.press("/restore", "Restore", upload=(BytesIO(content), "cup.json"), name="jug").path == "/c/jug/"


@pytest.mark.parametrize("content", [b"", b"name,wins", b"SQLite format 3\0 and no more"])
def test_a_file_that_is_no_backup_or_export_is_refused_by_name(web, host, cups, content):
    fault = web.press("/restore", "Restore", upload=(BytesIO(content), "odd.db")).faults["upload"]
    assert fault.startswith("odd.db") and not list(host.database.location.backup_folder.glob("*"))


@pytest.mark.parametrize("path", ["/backups/hmb.db", "/backups/..%2Fhmb.db/file", "/backups/1/file", "/delete/none"])
def test_an_unknown_backup_or_competition_is_not_found(web, cups, path):
    web.get(path, 404)
