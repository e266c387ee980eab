"""Play games in Chromium, including on a server that is killed."""

import pytest

from tests.browsers import DESKTOP, PHONE, new_tab, serious_violations, sticking_out
from tests.processes import start

pytestmark = pytest.mark.long

HOSTILE_NAME = '<img src=x> "O\'Tters" & Co'
TABLE = "/c/cup/games/1/table"


@pytest.fixture
def cup(hmb):
    hmb("new", "tournament", "cup", "Ants:60", "Bees:50", "Cats:40", "Dogs:30", "--seed", 1)


def press(tab, words):
    tab.get_by_role("button", name=words).or_(tab.get_by_role("link", name=words)).first.click()


def check_page(tab):
    assert (sticking_out(tab), serious_violations(tab), tab.locator("main img").count()) == ([], [], 0), tab.url


def wait_for_position(tab, position):
    tab.wait_for_selector(f'#table[data-position="{position}"]')


def wait_out_double_click(tab):
    tab.wait_for_timeout(600)  # longer than a double click


@pytest.mark.parametrize(("size", "scheme"), [(PHONE, "dark"), (DESKTOP, "light")], ids=["phone", "desktop"])
def test_from_an_empty_shelf_to_a_champion(open_tab, size, scheme):
    tab = open_tab("/", size, color_scheme=scheme, reduced_motion="reduce")
    press(tab, "Start a league")
    for row, (name, wins) in enumerate([(HOSTILE_NAME, "50"), ("Voles", "30"), ("Stoats", "41"), ("Hares", "45")], 1):
        tab.get_by_label(f"Team, row {row}").fill(name)
        tab.get_by_label(f"Wins, row {row}").fill(wins)
    tab.get_by_label("Games for each team").fill("3")
    press(tab, "Preview")
    tab.get_by_role("checkbox", name=HOSTILE_NAME).check()
    press(tab, "Start playing")
    tab.get_by_text("Auto-play", exact=True).click()
    check_page(tab)
    tab.click("#play")
    button, position = tab.locator("#roll").bounding_box(), 0
    for part in (".scoreboard", "#prompt", ".dice", "#roll"):
        box = tab.locator(part).bounding_box()
        assert box["y"] + box["height"] < 660, "a phone shows this much between its own bars"
    while tab.locator("#roll").count():
        assert tab.locator("#roll").bounding_box()["y"] == pytest.approx(button["y"], abs=22)
        tab.keyboard.press("Space")
        wait_for_position(tab, position := position + 1)
        if position == 8:
            check_page(tab)
    check_page(tab)
    final = tab.locator(".tally span").all_text_contents()

    press(tab, "Watch it again")
    wait_for_position(tab, 0)
    press(tab, "Play by itself")
    wait_for_position(tab, 1)
    press(tab, "Pause")
    check_page(tab)
    wait_out_double_click(tab)
    press(tab, "To the end")
    wait_for_position(tab, position)
    assert tab.locator(".tally span").all_text_contents() == final

    tab.goto(tab.url.partition("games/")[0] + "teams/2/scores")
    tab.wait_for_selector("input:focus")
    tab.keyboard.type("99\n99\n80")
    tab.keyboard.press("Tab")
    tab.keyboard.type("95")
    tab.keyboard.press("Control+Enter")
    tab.wait_for_selector("[aria-invalid]:focus")
    check_page(tab)
    tab.keyboard.press("Control+A")
    tab.keyboard.type("101")
    tab.keyboard.press("Control+Enter")
    tab.get_by_text("Saved 2 scores.").wait_for()
    tab.locator(".nameplate a").click()
    tab.get_by_text("Auto-play", exact=True).click()
    tab.get_by_label("Play it too").check()
    press(tab, "To the end")
    tab.locator(".crown").wait_for()


def test_a_double_click_and_a_held_key_roll_once(cup, open_tab):
    tab = open_tab(TABLE)
    # The clicks' times are faked, or a busy machine would turn the double click into two single ones.
    tab.evaluate("Object.defineProperty(Event.prototype, 'timeStamp', {get: () => window.now}); null")
    posts = []
    tab.on("request", lambda request: request.method == "POST" and posts.append(request))
    for milliseconds, position in ((0, 1), (1000, 2), (1120, 2)):  # the answer comes between the last two
        tab.evaluate(f"window.now = {milliseconds}")
        tab.locator("#roll").click()
        wait_for_position(tab, position)
    wait_out_double_click(tab)
    assert len(posts) == 2
    for _ in range(6):
        tab.keyboard.down("Space")
        wait_for_position(tab, 3)
    tab.keyboard.up("Space")
    wait_out_double_click(tab)
    tab.reload()
    wait_for_position(tab, 3)
    assert len(posts) == 3


def test_real_dice_by_key_and_by_touch_reach_another_device(cup, open_tab):
    desk, phone = open_tab(TABLE), open_tab(TABLE, PHONE, has_touch=True)
    phone.get_by_text("Use my own dice").tap()
    phone.locator(".faces label").nth(5).tap()  # half a roll must not hold the page back
    desk.keyboard.type("4")
    desk.keyboard.press("Backspace")
    desk.keyboard.type("11")
    wait_for_position(phone, 1)
    check_page(phone)
    phone.locator(".faces label").nth(0).tap()
    phone.locator(".faces label").nth(6 + 4).tap()
    wait_for_position(desk, 2)
    assert desk.locator(".sheet tbody td:nth-child(2)").all_text_contents()[:2] == ["11", "15"]
    desk.keyboard.press("Backspace")
    wait_for_position(phone, 1)
    desk.keyboard.type("151221")  # faster than they can be stored
    wait_for_position(desk, 4)
    assert desk.locator(".sheet tbody td:nth-child(2)").all_text_contents()[:3] == ["11", "15 12", "21"]


def test_one_game_without_scripts(open_tab):
    tab = open_tab("/", PHONE, java_script_enabled=False)
    press(tab, "Play one game")
    tab.get_by_label("Visitor").fill("1996 Bulls")
    tab.get_by_role("textbox", name="Home team").fill(f"{HOSTILE_NAME}:45")
    press(tab, "Exact odds")
    tab.locator("#odds").get_by_text(HOSTILE_NAME).first.wait_for()
    press(tab, "Play it")
    press(tab, "Roll")
    wait_for_position(tab, 1)
    tab.get_by_text("Use my own dice").click()
    tab.get_by_label("Or type the roll").fill("35")
    tab.keyboard.press("Enter")
    wait_for_position(tab, 2)
    press(tab, "Finish it for me")
    tab.get_by_text("Play them again").wait_for()


def test_a_killed_server_loses_no_roll_that_the_table_showed(cup, browser):
    port, tab, shown = 0, None, 0
    for _ in range(2):
        server = start("serve", "--port", port, "--no-browser")
        try:
            address = server.stdout.readline().strip().rstrip("/")
            port = address.rpartition(":")[2]
            if tab is None:
                tab = new_tab(browser, [])  # its polling fails while the server is down
                tab.goto(address + TABLE)
            else:
                marker = tab.request.get(address + tab.get_attribute("body", "data-poll")).json()["marker"]
                tab.wait_for_selector(f'body[data-marker="{marker}"]')
            wait_for_position(tab, shown)
            for _ in range(3):
                tab.keyboard.press("Space")
                wait_for_position(tab, shown := shown + 1)
        finally:
            server.kill()
            server.communicate()
    tab.context.close()
