"""Play a game in Chromium with two owners and a watcher, on a server that is killed in the middle."""

import pytest

from tests.browsers import DESKTOP, PHONE, new_tab, serious_violations, sticking_out
from tests.processes import start

pytestmark = pytest.mark.long

TABLE = "/c/cup/games/1/table"


class Server:
    def __init__(self):
        self.port = 0
        self.start()

    def start(self):
        self.process = start("serve", "--share", "--host", "127.0.0.1", "--port", self.port, "--no-browser")
        self.address = self.process.stdout.readline().strip().rstrip("/")
        self.port = self.address.rpartition(":")[2]

    def kill(self):
        self.process.kill()
        assert "went wrong inside hmb" not in self.process.communicate()[1]


@pytest.fixture
def shared_server(hmb):
    hmb("new", "tournament", "cup", "Ants:49", "Cats:45", "Dogs:44", "Bees:60", "--seeding", "listed", "--seed", 7)
    server = Server()
    yield server
    server.kill()


def wait_for_position(position, *tabs):
    for tab in tabs:
        tab.wait_for_selector(f'#table[data-position="{position}"]', timeout=60_000)


def check_pages(*tabs):
    for tab in tabs:
        assert (sticking_out(tab), serious_violations(tab)) == ([], []), tab.url


def test_three_devices_at_one_table(hmb, browser, shared_server):
    errors = []

    def join(who, *role, size=PHONE, **options):
        tab = new_tab(browser, errors, size, base_url=shared_server.address, reduced_motion="reduce", **options)
        tab.set_default_timeout(60_000)
        tab.goto(hmb.json("invite", "cup", *role, "--for", who)["path"])
        return tab

    ann, bob = join("Ann", "--team", "Ants"), join("Bob", "--team", "Bees", color_scheme="dark")
    wes = join("Wes", "--watch", size=DESKTOP)
    for owner in (ann, bob):
        owner.click("#play")
    ann.get_by_text("You are playing live with Bob").wait_for()

    # One owner's half-typed roll survives the other's whole roll.
    ann.keyboard.press("1")
    bob.keyboard.type("11")
    wait_for_position(1, ann, bob)
    assert ann.locator(".faces :checked").evaluate_all("all => all.map(one => one.value)") == ["1"]
    wes.get_by_role("link", name="Watch it live").click()
    ann.keyboard.press("5")
    wait_for_position(2, ann, bob, wes)
    assert [tab.inner_text("#turn b") for tab in (ann, bob, wes)] == ["Your roll", "Ann to roll", "Ann to roll"]
    assert bob.is_disabled("#roll") and not wes.locator("#table form").count()
    check_pages(ann, bob, wes)

    # The page lists a roll that is taken back, and several rolls that come between two polls.
    ann.click("#back")
    wait_for_position(1, bob)
    assert bob.inner_text("#missed") == "Taken back: 15."
    wait_for_position(1, ann, wes)
    wes.evaluate("Object.defineProperty(document, 'hidden', { value: true, configurable: true })")
    wes.wait_for_timeout(1500)
    ann.keyboard.type("1213")
    wait_for_position(3, ann, bob)
    wes.evaluate("delete document.hidden")
    wait_for_position(3, wes)
    assert wes.inner_text("#missed") == "Just rolled: 12, 13." and wes.locator(".call.fresh").count() == 2
    assert not errors

    shared_server.kill()
    wes.get_by_text("hmb is not running").wait_for()
    shared_server.start()
    hmb("dice", "cup", "server")
    for tab in (ann, bob):
        tab.wait_for_selector(".own-dice", state="detached")
    position = 3
    while not wes.locator(".tray.over").count():
        roller = ann if ann.inner_text("#turn b") == "Your roll" else bob
        roller.keyboard.press("Space")
        position += 1
        wait_for_position(position, ann, bob, wes)
    stored = hmb.export("cup")["games"][0]["rolls"]
    assert {tab.get_attribute("#table", "data-rolls") for tab in (ann, bob, wes)} == {" ".join(map(str, stored))}
    for path in ("/c/cup/waiting", "/c/cup/log"):
        bob.goto(path)
        check_pages(bob)
    assert all("ERR_" in one for one in errors)  # from the polls while it was down
    for tab in (ann, bob, wes):
        tab.context.close()
