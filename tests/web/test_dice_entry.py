"""Real dice in Chromium, on a bad line and with slips of the finger: only the rolls that were given are stored."""

import random

import pytest

from engine.rules.game import start, step
from engine.rules.matchup import Setup, Team
from league.actions.queries import loading
from league.actions.support.access import local_access
from tests.browsers import DESKTOP, PHONE, new_tab, serious_violations, sticking_out

pytestmark = pytest.mark.long

TABLE = "/c/cup/games/1/table"


class Line:
    """The line between a tab and the server, on which the next posts meet the troubles that are listed."""

    def __init__(self, tab):
        self.tab, self.troubles, self.held, self.lost = tab, [], [], []
        tab.route("**/*", self._carry)

    def _carry(self, route):
        trouble = self.troubles.pop(0) if route.request.method == "POST" and self.troubles else None
        if trouble == "slow":
            self.held.append(route)
        elif trouble == "error page":
            route.fulfill(status=502, content_type="text/html", body="<h1>Bad Gateway</h1>")
        elif trouble in ("lost", "answer lost"):
            if trouble == "lost":
                self.lost.append(route.request)
            else:
                self.deliver(route.request)
            route.abort()
        else:
            if trouble == "twice":
                self.deliver(route.request)
            route.continue_()

    def deliver(self, request):
        """Give the server a copy of a request, whose answer the tab never sees."""
        headers = {name: request.headers[name] for name in ("content-type", "hmb-stay")}
        self.tab.request.post(request.url, data=request.post_data_buffer, headers=headers, max_redirects=0)

    def release(self):
        while self.held:
            self.held.pop(0).continue_()


@pytest.fixture
def open_table(hmb, browser, server):
    """Opens the table on a line of its own. A script's error fails the test; a failed request does not."""
    trouble, tabs = [], []

    def open_one(*options, size=DESKTOP, **settings):
        if not tabs:
            hmb("new", "tournament", "cup", "Ants:28", "Bees:60", "--seeding", "listed", "--seed", 7, *options)
        tabs.append(new_tab(browser, trouble, size, base_url=server, reduced_motion="reduce", **settings))
        line = Line(tabs[-1])
        tabs[-1].goto(TABLE)
        return tabs[-1], line

    yield open_one
    for tab in tabs:
        tab.context.close()
    assert [one for one in trouble if "Failed to load resource" not in one] == []


def stored():
    return list(loading.look(local_access("hmb.db"), "cup").situation.by_number[1].rolls)


def shown(tab):
    """Return the rolls on the scoresheet."""
    return [
        int(roll) for cell in tab.locator(".sheet tbody td:nth-child(2)").all_text_contents() for roll in cell.split()
    ]


def expect(tab, rolls):
    tab.wait_for_selector(f'#table[data-rolls="{" ".join(map(str, rolls))}"]:not([aria-busy="true"])')
    assert stored() == shown(tab) == rolls


def wait_until_told(tab, words):
    tab.locator("#entry").get_by_text(words).wait_for()


def face(tab, die, value):
    return tab.locator(f'.faces label:has([name="{("first", "second")[die]}"][value="{value}"])')


def tap(tab, *rolls):
    for roll in rolls:
        for die, value in enumerate(str(roll)):
            face(tab, die, value).tap()


@pytest.fixture
def phone(open_table):
    tab, line = open_table(size=PHONE, has_touch=True)
    tab.get_by_text("Use my own dice").tap()
    return tab, line


@pytest.mark.parametrize("failed", [21, 61])
def test_rolls_that_are_tapped_after_a_failed_one_are_stored_as_tapped(phone, failed):
    tab, line = phone
    line.troubles = ["lost"]
    tap(tab, failed)
    wait_until_told(tab, f"Your {failed} may not be stored")
    assert (sticking_out(tab), serious_violations(tab)) == ([], [])
    tap(tab, 21, 53, 42, 35, 24)
    expect(tab, [21, 53, 42, 35, 24])
    assert tab.get_by_text("you went on without it").is_visible() == (failed != 21)
    line.deliver(line.lost[0])  # it turns up after all
    expect(tab, [21, 53, 42, 35, 24])


@pytest.mark.parametrize("trouble", ["lost", "error page"])
def test_a_failed_roll_and_those_behind_it_can_be_sent_again(open_table, trouble):
    tab, line = open_table()
    line.troubles = ["slow"]
    tab.keyboard.type("21534")
    line.troubles = [trouble]
    wait_until_told(tab, "Your 21 is on its way. Next: 53 4.")
    line.release()
    wait_until_told(tab, "Your 53 may not be stored")
    tab.keyboard.type("235")
    assert "Waiting behind it: 42 35." in tab.inner_text("#entry")
    expect(tab, [21])
    tab.get_by_role("button", name="Send it again").click()
    expect(tab, [21, 53, 42, 35])
    assert tab.locator("#entry").is_hidden()


@pytest.mark.parametrize("trouble", ["answer lost", "twice"])
def test_a_roll_that_was_stored_is_stored_once_whatever_became_of_its_answer(open_table, trouble):
    tab, line = open_table()
    line.troubles = ["slow", trouble]
    tab.keyboard.type("212153")
    line.release()
    expect(tab, [21, 21, 53])
    assert tab.locator("#entry").is_hidden()


@pytest.mark.parametrize("typed_next", [21, 53])
def test_a_roll_that_follows_a_lost_answer_never_lands_on_a_game_that_was_not_shown(open_table, typed_next):
    tab, line = open_table()
    tab.evaluate("Object.defineProperty(document, 'hidden', { value: true })")  # so no poll tells it first
    line.troubles = ["answer lost"]
    tab.keyboard.type("21")
    wait_until_told(tab, "Your 21 may not be stored")
    tab.keyboard.type(str(typed_next))
    expect(tab, [21])
    if typed_next != 21:
        wait_until_told(tab, "Your 53 was not stored")
        tab.get_by_role("button", name="Send it again").click()
        expect(tab, [21, 53])
    assert tab.locator("#entry").is_hidden()


def lose_the_answer_to(tab, line, roll):
    tab.evaluate("window.isAway = true; Object.defineProperty(document, 'hidden', { get: () => window.isAway }); null")
    line.troubles = ["answer lost"]
    tab.keyboard.type(roll)
    wait_until_told(tab, f"Your {roll} may not be stored")


@pytest.mark.parametrize("is_polled_first", [False, True])
@pytest.mark.parametrize("way", ["Backspace", "Discard"])
def test_a_roll_that_was_withdrawn_and_turns_up_stored_is_taken_back(open_table, way, is_polled_first):
    tab, line = open_table()
    lose_the_answer_to(tab, line, "15")
    tab.keyboard.press(way) if way == "Backspace" else tab.get_by_role("button", name=way).click()
    if is_polled_first:
        with tab.expect_response(lambda response: "/back" in response.url):
            tab.evaluate("window.isAway = false")
    tab.keyboard.type("16")
    expect(tab, [16])


def test_a_roll_that_turns_up_while_it_is_being_typed_again_is_stored_once(open_table):
    tab, line = open_table()
    lose_the_answer_to(tab, line, "23")
    tab.keyboard.type("2")
    tab.evaluate("window.isAway = false")
    expect(tab, [23])
    tab.keyboard.type("3")
    wait_until_told(tab, "was stored after all")
    expect(tab, [23])


def test_the_choice_of_real_dice_lasts_to_the_next_table(open_table):
    tab, _ = open_table()
    tab.get_by_text("Use my own dice").click()
    tab.goto(TABLE)
    tab.keyboard.type(" 21")
    expect(tab, [21])


def test_a_roll_does_not_replace_a_step_back_that_failed(open_table):
    tab, line = open_table()
    line.troubles = [None, "lost"]
    tab.keyboard.type("46")
    tab.keyboard.press("Backspace")
    wait_until_told(tab, "The step back may not be stored")
    tab.keyboard.type("45")
    tab.get_by_role("button", name="Send it again").click()
    expect(tab, [45])


def test_backspace_on_a_slow_line_takes_back_the_roll_before_it(open_table):
    tab, line = open_table()
    line.troubles = ["slow"]
    tab.keyboard.type("46")
    tab.keyboard.press("Backspace")
    tab.keyboard.type("45")
    line.release()
    expect(tab, [45])


def test_wrong_keys_are_refused_and_space_and_enter_never_roll_among_real_dice(open_table):
    tab, _ = open_table()
    tab.click("#roll")  # it keeps the focus
    tab.wait_for_selector('#table[data-position="1"]')
    first = stored()
    tab.keyboard.type("47")
    assert "No die shows “7”" in tab.inner_text("#entry") and not tab.locator(".faces :checked").count()
    rolls = first
    for typed, roll in (("21", 21), ("2 4", 24), ("12 ", 12), ("3e53\n", 53)):
        tab.keyboard.type(typed)
        expect(tab, rolls := [*rolls, roll])
        tab.keyboard.type(" \n")
    expect(tab, rolls)
    tab.get_by_text("Use my own dice").click()
    tab.evaluate("document.activeElement.blur()")
    tab.keyboard.press("Space")
    tab.wait_for_selector('#table[data-position="6"]')


def test_finish_asks_and_the_final_screen_steps_back(phone):
    tab, _ = phone
    tap(tab, 21)
    expect(tab, [21])
    tab.get_by_role("button", name="Finish it for me").dblclick()
    assert (sticking_out(tab), serious_violations(tab)) == ([], [])
    tab.get_by_role("button", name="No, play on").tap()
    expect(tab, [21])
    tab.get_by_role("button", name="Finish it for me").press("Enter")
    tab.get_by_role("button", name="Yes, finish it").tap()
    tab.wait_for_selector(".tray.over")
    tab.keyboard.type("3")
    assert "The game is over" in tab.inner_text("#entry")
    tab.get_by_role("button", name="Step back").tap()
    expect(tab, [21])


def test_when_two_press_roll_at_once_the_button_stays_where_it_is(open_table):
    (late, line), (early, _) = open_table(), open_table()
    place = late.locator("#roll").bounding_box()
    line.troubles = ["slow"]
    late.keyboard.press("Space")
    early.keyboard.press("Space")
    early.wait_for_selector('#table[data-position="1"]')
    line.release()
    wait_until_told(late, "Someone else rolled first")
    assert late.locator("#roll").bounding_box() == place and len(stored()) == 1
    late.locator("#entry").wait_for(state="hidden")


def rolls_of_a_game(luck):
    """Return a whole game's rolls under the experience rule, in which some take one die."""
    state, rolls = start(Setup(Team("Bees", 60, 22), Team("Ants", 28, 54), frozenset({"experience"}))), []
    opening = [14, 56, 51, 36, 66]  # they lead to a check
    while not state.finished:
        rolls.append(opening.pop(0) if opening else luck.choice(list(state.outcomes)))
        state = step(state, rolls[-1])[0]
    return rolls


def typed_with_slips(luck, roll, is_last):
    """Return keys that mean one roll, with a slip that the typist puts right as the manual says."""
    digits, other = list(str(roll)), [luck.choice("123456") for _ in str(roll)]
    slips = [[], [" "], [luck.choice("0789e")], ["Enter"]]
    if not is_last:
        slips.append([*other, "Backspace"])
    if len(digits) == 2:
        slips += [[other[0], luck.choice("0789w")], [other[0], "Backspace"]]
    return [*luck.choice(slips), digits[0], *luck.choice([[], [" "]]), *digits[1:]]


def recover(tab, line):
    """Let held requests through, and send failed ones again, until nothing is left to store."""
    while True:
        line.release()
        # One look, since the page changes between any two.
        state = tab.evaluate("""() => {
            const again = document.getElementById("send-again");
            if (again.checkVisibility()) return again.click(), "busy";
            return document.getElementById("table").ariaBusy === "true" ? "busy" : "idle";
        }""")
        if state == "idle":
            return
        tab.wait_for_timeout(20)


TROUBLES = [None, None, "slow", "lost", "answer lost", "twice", "error page"]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_whole_game_typed_with_slips_on_a_bad_line(open_table, seed):
    luck = random.Random(seed)
    tab, line = open_table("--rules", "experience")
    meant, given = rolls_of_a_game(luck), []
    tab.get_by_text("Use my own dice").click()
    tab.evaluate("document.activeElement.blur()")
    while given != meant:
        burst = meant[len(given) :][: luck.randint(1, 3)]
        # The first request is held, so that the whole burst is typed ahead of its answer.
        line.troubles = ["slow", *luck.choices(TROUBLES, k=4)]
        for roll in burst:
            given.append(roll)
            for key in typed_with_slips(luck, roll, is_last=given == meant):
                tab.keyboard.press(key)
        recover(tab, line)
        while line.lost:
            line.deliver(line.lost.pop())
        expect(tab, given)


@pytest.mark.parametrize("seed", [4, 5])
def test_a_whole_game_tapped_with_slips_on_a_bad_line(open_table, seed):
    luck = random.Random(seed)
    tab, line = open_table("--rules", "experience", size=PHONE, has_touch=True)
    tab.get_by_text("Use my own dice").tap()
    # The taps' times are given, or a busy machine would make two single taps of a double one.
    tab.evaluate("window.now = 0; Object.defineProperty(Event.prototype, 'timeStamp', {get: () => window.now}); null")
    meant = rolls_of_a_game(luck)
    for made, roll in enumerate(meant, 1):
        line.troubles = [luck.choice(TROUBLES)]
        taps = list(enumerate(str(roll)))
        if len(taps) == 2:
            taps = [*luck.choice([[], [(0, luck.randint(1, 6))], [(1, luck.randint(1, 6))]]), *taps]
        for die, value in taps:
            tab.evaluate("window.now += 1000")
            face(tab, die, value).scroll_into_view_if_needed()
            box = face(tab, die, value).bounding_box()
            for _ in range(luck.choice([1, 2])):
                tab.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        recover(tab, line)
        expect(tab, meant[:made])
