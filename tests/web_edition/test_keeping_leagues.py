"""Check in Chromium that the web edition keeps a league: offline, through crashes, tabs, updates and a full storage."""

import random
import re
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from league.store.versions import CURRENT
from tests.browsers import PHONE, serious_violations, sticking_out
from tests.processes import ROOT
from tests.web_edition.edition import NO_FILE_PICKERS
from tools.web_edition.build import read_file_list, write_file_list

pytestmark = pytest.mark.long

GAME = "c/cup/games/1/table"
# A test cannot work the system's dialogs, so they give a file in the browser's private file system.
FAKE_FILE_PICKERS = """
window.ownFile = async () => (await navigator.storage.getDirectory()).getFileHandle("mine.db", { create: true });
window.showSaveFilePicker = ownFile;
window.showOpenFilePicker = async () => [await ownFile()];
"""


@pytest.fixture
def cup(hmb):
    """Return a file of the installed edition's, with a knockout of four."""
    hmb("new", "tournament", "cup", "1986 Celtics", "1987 Lakers", "1996 Bulls", "2017 Warriors", "--seed", 1)
    return Path(shutil.copy("hmb.db", "cup.db"))


def at_the_table(visit, cup):
    visit.open().open_file(cup)
    visit.frame.locator("a[href$='/c/cup/']").first.wait_for()
    visit.go(GAME)
    return visit


def stored_rolls(hmb, path):
    assert "No damage" in hmb("--db", path, "check")
    return re.findall(r"\d+", str(hmb.json("--db", path, "games", "cup")[0].get("begun")))


def wait_until_cached(visit, folder):
    """Wait until the browser has every file of a build."""
    version = (folder / "files.js").read_text(encoding="utf-8").split('"')[1]
    count = """async version => {
        const name = (await caches.keys()).find(one => one.endsWith(version));
        return name ? (await (await caches.open(name)).keys()).length : 0;
    }"""
    wait_until(visit, lambda: visit.page.evaluate(count, version) == len(read_file_list(folder)))


def wait_until(visit, is_so):
    for _ in range(300):
        if is_so():
            return
        visit.page.wait_for_timeout(200)
    pytest.fail("It did not happen within a minute.")


def test_a_season_is_started_and_finished_offline_after_the_browser_was_closed(start_browser, host, built, hmb):
    visit = start_browser(script=NO_FILE_PICKERS, viewport=PHONE).open()
    visit.start_season()
    visit.press("Play your next game")
    for _ in range(3):
        visit.roll()
    rolls, address = visit.rolls(), visit.page.url.partition("#")[2]
    visit.bar_says("only in this browser")
    assert visit.page.is_hidden("#question"), "a question interrupts a game"
    wait_until_cached(visit, built)
    visit.close()

    host.online = False
    visit = start_browser(script=NO_FILE_PICKERS, viewport=PHONE).open(address)
    assert visit.rolls() == rolls
    visit.frame.click("#finish")
    visit.frame.click("#finish-yes")
    visit.bar_says("a good moment to keep a copy")
    assert (sticking_out(visit.page), serious_violations(visit.page)) == ([], [])
    visit.go(address.partition("games/")[0] + "play")
    visit.frame.get_by_text("Play it too").click()
    visit.press("To the end")

    copy = visit.download_copy("copy.db")
    visit.bar_says("Nothing has changed since your last download.")
    (league,) = hmb.json("--db", copy, "list")
    assert league["champion"] and "No damage" in hmb("--db", copy, "check")


def test_every_confirmed_roll_survives_a_browser_that_is_killed_while_it_saves(start_browser, cup, hmb):
    visit, chance = at_the_table(start_browser(script=NO_FILE_PICKERS), cup), random.Random(1)
    for _ in range(3):
        visit.roll()
        visit.roll()
        confirmed = visit.rolls()
        # Hold the next save open just after it has written, so that the kill lands inside its transaction.
        visit.page.evaluate("""() => {
            const put = IDBObjectStore.prototype.put;
            IDBObjectStore.prototype.put = function (value, key) {
                const again = () => { this.get(key).onsuccess = window.isReleased ? null : again; };
                if (key === "counts") { window.isSaving = true; again(); }
                return put.call(this, value, key);
            };
        }""")
        visit.frame.click("#roll")
        visit.page.wait_for_function("() => window.isSaving")
        visit.page.wait_for_timeout(300)
        assert visit.rolls() == confirmed, "a roll was confirmed before it was saved"
        if chance.random() < 0.7:
            visit.page.evaluate("window.isReleased = true")
            visit.page.wait_for_timeout(chance.randrange(20))
        visit.kill()
        visit = start_browser(script=NO_FILE_PICKERS).open(GAME)
        assert confirmed in (visit.rolls(), visit.rolls()[:-1])
    assert stored_rolls(hmb, visit.download_copy("copy.db")) == visit.rolls()


def test_a_league_comes_back_from_its_copy_and_a_bad_file_replaces_nothing(start_browser, host, cup, hmb):
    visit = at_the_table(start_browser(script=NO_FILE_PICKERS), cup)
    visit.roll()
    rolls, copy = visit.rolls(), visit.download_copy("copy.db")

    Path("notes.db").write_text("Celtics 104, Lakers 99", encoding="utf-8")
    Path("half.db").write_bytes(cup.read_bytes()[: cup.stat().st_size // 2])
    for name, statement in {
        "other.db": "CREATE TABLE recipes (name)",
        shutil.copy(cup, "newer.db"): "UPDATE alembic_version SET version_num = 'hmb_9999'",
    }.items():
        with closing(sqlite3.connect(name)) as file, file:
            file.execute(statement)
    for name, cause in {
        "notes": "not a file of",
        "half": "damaged",
        "other": "another program",
        "newer": "newer",
    }.items():
        visit.open_file(f"{name}.db")
        visit.bar_says(f"{name}.db")
        assert cause in visit.page.inner_text("#trouble")
    assert stored_rolls(hmb, visit.download_copy("after.db")) == rolls

    devtools = visit.browser.new_cdp_session(visit.page)
    visit.page.goto("about:blank")
    devtools.send("Storage.clearDataForOrigin", {"origin": host.origin, "storageTypes": "all"})
    visit.open().bar_says("No leagues in this browser yet.")
    assert at_the_table(visit, copy).rolls() == rolls


def test_a_chosen_file_gets_every_change_and_is_never_written_over_after_use_elsewhere(start_browser, cup, hmb):
    def read_own_file():
        content = visit.page.evaluate(
            "async () => [...new Uint8Array(await (await (await ownFile()).getFile()).arrayBuffer())]"
        )
        Path("own.db").write_bytes(bytes(content))
        return Path("own.db")

    visit = start_browser(script=FAKE_FILE_PICKERS).open()
    assert visit.page.inner_text("#answers .primary") == "Make a new file…"
    visit.answer("Make a new file")
    visit.start_season()
    visit.bar_says("Saved in mine.db.")
    assert [one["name"] for one in hmb.json("--db", read_own_file(), "list")] == ["1949-50 NBA"]

    write = """async bytes => {
        const writer = await (await ownFile()).createWritable();
        await writer.write(new Uint8Array(bytes));
        await writer.close();
    }"""
    visit.page.evaluate(write, list(cup.read_bytes()))
    visit.press("Play your next game")
    visit.roll()
    visit.bar_says("mine.db was changed outside this browser")
    assert read_own_file().read_bytes() == cup.read_bytes()

    visit.answer("Use the file")
    visit.bar_says("Saved in mine.db.")
    visit.go(GAME)
    visit.roll()
    wait_until(visit, lambda: stored_rolls(hmb, read_own_file()) == visit.rolls())
    visit.go("backups")
    assert "1949–50 NBA" in visit.frame.inner_text("main")


def test_a_second_tab_takes_over_and_a_full_storage_loses_nothing(start_browser, host, built, cup, hmb):
    visit = at_the_table(start_browser(script=NO_FILE_PICKERS), cup)
    visit.roll()
    first, rolls = visit.page, visit.rolls()
    visit.page = visit.browser.new_page()
    visit.page.goto(f"{host.address}app/{GAME}")
    visit.answer("Use it here")
    first.get_by_text("hmb is open in another tab").wait_for()
    assert visit.wait_until_started().rolls() == rolls and first.frame("hmb") is None
    visit.roll()
    rolls = visit.rolls()

    wait_until_cached(visit, built)
    visit.close()  # a running browser would remember that it had room

    visit = start_browser(script=NO_FILE_PICKERS)
    devtools = visit.browser.new_cdp_session(visit.page)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": host.origin, "quotaSize": 1})
    visit.open("new/season")
    visit.press("Preview")
    visit.frame.check("[name=follow][value=BOS]")
    visit.frame.get_by_role("button", name="Start playing").click(no_wait_after=True)
    visit.bar_says("no room left for hmb, so that was not saved")
    assert visit.frame.is_checked("[name=follow][value=BOS]")
    copy = visit.download_copy("copy.db")
    assert stored_rolls(hmb, copy) == rolls and len(hmb.json("--db", copy, "list")) == 1

    devtools.send("Storage.overrideQuotaForOrigin", {"origin": host.origin})
    visit.go(GAME)
    visit.roll()
    assert stored_rolls(hmb, visit.download_copy("later.db"))[:-1] == rolls


def next_build(built, folder):
    """Make a later version of a build, with one more migration."""
    shutil.copytree(built, folder)
    versions = (ROOT / "league/store/versions.py").read_text(encoding="utf-8").replace(CURRENT, "hmb_9999")
    with zipfile.ZipFile(folder / "program.zip", "a") as program:
        program.writestr("league/store/versions.py", versions)  # Python prefers this to the bytecode beside it
        migration = f"revision, down_revision = 'hmb_9999', '{CURRENT}'\ndef upgrade(): pass\n"
        program.writestr("migrations/versions/hmb_9999.py", migration)
    write_file_list(folder)
    return folder


def schema_of(path):
    with closing(sqlite3.connect(path)) as file:
        return file.execute("SELECT version_num FROM alembic_version").fetchone()[0]


def test_an_update_is_fetched_whole_waits_for_the_next_visit_and_backs_up_first(start_browser, host, built, cup, hmb):
    check_for_update = """async () => {
        const registration = await (await navigator.serviceWorker.ready).update(), worker = registration.installing;
        if (worker) await new Promise(done => worker.addEventListener("statechange", done));
        return Boolean(registration.waiting);
    }"""
    visit = at_the_table(start_browser(script=NO_FILE_PICKERS), cup)
    wait_until_cached(visit, built)
    host.folder = next_build(built, Path("next").absolute())
    numpy = host.folder / "later/numpy.zip"
    whole = numpy.read_bytes()
    numpy.write_bytes(whole[:-1])
    assert not visit.page.evaluate(check_for_update)
    numpy.write_bytes(whole)
    assert visit.page.evaluate(check_for_update)
    visit.roll()
    rolls = visit.rolls()
    assert schema_of(visit.download_copy("before.db")) == CURRENT
    visit.close()

    host.online = False
    visit = start_browser(script=NO_FILE_PICKERS).open(GAME)
    assert visit.rolls() == rolls
    assert schema_of(visit.download_copy("after.db")) == "hmb_9999"
    visit.show_file_dialog()
    with visit.page.expect_download() as download:
        visit.page.locator("#old-copies").get_by_role("button", name="Download").click()
    download.value.save_as("kept.db")
    assert schema_of("kept.db") == CURRENT and stored_rolls(hmb, "kept.db") == rolls


@pytest.mark.parametrize(
    ("options", "text"),
    [
        ({"script": "delete window.WebAssembly"}, "cannot run in this browser"),
        ({"java_script_enabled": False}, "needs JavaScript"),
    ],
)
def test_a_browser_that_cannot_run_it_is_told_so(start_browser, host, options, text):
    page = start_browser(**options).page
    page.goto(host.address)
    assert text in page.inner_text("#cover") and "Starting" not in page.inner_text("#cover")
