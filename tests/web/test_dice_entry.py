"""Check in Chromium that only the intended rolls are stored, despite a bad connection and typing mistakes."""

import random

import pytest

from engine.rules.game import start, step
from engine.rules.matchup import Setup, Team
from league.actions.queries import loading
from league.actions.support.access import local_access
from tests.browsers import DESKTOP, PHONE, new_tab, serious_violations, sticking_out

pytestmark = pytest.mark.long

TABLE = "/c/cup/games/1/table"


class Connection:
    """Stands between a tab and the server. Each POST suffers the next failure in `failures`."""

    def __init__(self, tab):
        self.tab, self.failures, self.held, self.lost = tab, [], [], []
        tab.route("**/*", self._handle)

    def _handle(self, route):
        failure = self.failures.pop(0) if route.request.method == "POST" and self.failures else None
        if failure == "slow":
            self.held.append(route)
        elif failure == "error page":
            route.fulfill(status=502, content_type="text/html", body="<h1>Bad Gateway</h1>")
        elif failure in ("lost", "answer lost"):
            if failure == "lost":
                self.lost.append(route.request)
            else:
                self.deliver(route.request)
            route.abort()
        else:
            if failure == "twice":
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
def open_game(hmb, browser, server):
    """Open the live game on its own connection. A script error fails the test, but a failed request does not."""
    errors, tabs = [], []

    def open_one(*options, size=DESKTOP, **settings):
        if not tabs:
            hmb("new", "tournament", "cup", "Ants:28", "Bees:60", "--seeding", "listed", "--seed", 7, *options)
        tabs.append(new_tab(browser, errors, size, base_url=server, reduced_motion="reduce", **settings))
        connection = Connection(tabs[-1])
        tabs[-1].goto(TABLE)
        return tabs[-1], connection

    yield open_one
    for tab in tabs:
        tab.context.close()
    assert [one for one in errors if "Failed to load resource" not in one] == []


def stored():
    return list(loading.load(local_access("hmb.db"), "cup").situation.by_number[1].rolls)


def shown(tab):
    """Return the rolls on the scoresheet."""
    return [
        int(roll) for cell in tab.locator(".sheet tbody td:nth-child(2)").all_text_contents() for roll in cell.split()
    ]


def expect(tab, rolls):
    tab.wait_for_selector(f'#table[data-rolls="{" ".join(map(str, rolls))}"]:not([aria-busy="true"])')
    assert stored() == shown(tab) == rolls


def wait_for_message(tab, words):
    tab.locator("#entry").get_by_text(words).wait_for()


def face(tab, die, value):
    return tab.locator(f'.faces label:has([name="{("first", "second")[die]}"][value="{value}"])')


def tap(tab, *rolls):
    for roll in rolls:
        for die, value in enumerate(str(roll)):
            face(tab, die, value).tap()


@pytest.fixture
def phone(open_game):
    tab, connection = open_game(size=PHONE, has_touch=True)
    tab.get_by_text("Use my own dice").tap()
    return tab, connection


@pytest.mark.parametrize("failed", [21, 61])
def test_rolls_that_are_tapped_after_a_failed_one_are_stored_as_tapped(phone, failed):
    tab, connection = phone
    connection.failures = ["lost"]
    tap(tab, failed)
    wait_for_message(tab, f"Your {failed} may not be saved")
    assert (sticking_out(tab), serious_violations(tab)) == ([], [])
    tap(tab, 21, 53, 42, 35, 24)
    expect(tab, [21, 53, 42, 35, 24])
    assert tab.get_by_text("you went on without it").is_visible() == (failed != 21)
    connection.deliver(connection.lost[0])  # the lost request arrives after all
    expect(tab, [21, 53, 42, 35, 24])


@pytest.mark.parametrize("failure", ["lost", "error page"])
def test_a_failed_roll_and_those_behind_it_can_be_sent_again(open_game, failure):
    tab, connection = open_game()
    connection.failures = ["slow"]
    tab.keyboard.type("21534")
    connection.failures = [failure]
    wait_for_message(tab, "Your 21 is on its way. Next: 53 4.")
    connection.release()
    wait_for_message(tab, "Your 53 may not be saved")
    tab.keyboard.type("235")
    assert "Waiting behind it: 42 35." in tab.inner_text("#entry")
    expect(tab, [21])
    tab.get_by_role("button", name="Send it again").click()
    expect(tab, [21, 53, 42, 35])
    assert tab.locator("#entry").is_hidden()


@pytest.mark.parametrize("failure", ["answer lost", "twice"])
def test_a_roll_is_stored_once_if_its_response_is_lost_or_it_arrives_twice(open_game, failure):
    tab, connection = open_game()
    connection.failures = ["slow", failure]
    tab.keyboard.type("212153")
    connection.release()
    expect(tab, [21, 21, 53])
    assert tab.locator("#entry").is_hidden()


@pytest.mark.parametrize("typed_next", [21, 53])
def test_a_roll_that_follows_a_lost_answer_never_lands_on_a_game_that_was_not_shown(open_game, typed_next):
    tab, connection = open_game()
    tab.evaluate("Object.defineProperty(document, 'hidden', { value: true })")  # so that no poll reveals it first
    connection.failures = ["answer lost"]
    tab.keyboard.type("21")
    wait_for_message(tab, "Your 21 may not be saved")
    tab.keyboard.type(str(typed_next))
    expect(tab, [21])
    if typed_next != 21:
        wait_for_message(tab, "Your 53 was not saved")
        tab.get_by_role("button", name="Send it again").click()
        expect(tab, [21, 53])
    assert tab.locator("#entry").is_hidden()


def lose_the_answer_to(tab, connection, roll):
    tab.evaluate("window.isAway = true; Object.defineProperty(document, 'hidden', { get: () => window.isAway }); null")
    connection.failures = ["answer lost"]
    tab.keyboard.type(roll)
    wait_for_message(tab, f"Your {roll} may not be saved")


@pytest.mark.parametrize("is_polled_first", [False, True])
@pytest.mark.parametrize("way", ["Backspace", "Discard"])
def test_a_roll_that_was_withdrawn_and_turns_up_stored_is_taken_back(open_game, way, is_polled_first):
    tab, connection = open_game()
    lose_the_answer_to(tab, connection, "15")
    tab.keyboard.press(way) if way == "Backspace" else tab.get_by_role("button", name=way).click()
    if is_polled_first:
        with tab.expect_response(lambda response: "/back" in response.url):
            tab.evaluate("window.isAway = false")
    tab.keyboard.type("16")
    expect(tab, [16])


def test_a_roll_that_turns_up_while_it_is_being_typed_again_is_stored_once(open_game):
    tab, connection = open_game()
    lose_the_answer_to(tab, connection, "23")
    tab.keyboard.type("2")
    tab.evaluate("window.isAway = false")
    expect(tab, [23])
    tab.keyboard.type("3")
    wait_for_message(tab, "was saved after all")
    expect(tab, [23])


def test_the_choice_of_real_dice_is_remembered_for_the_next_game(open_game):
    tab, _ = open_game()
    tab.get_by_text("Use my own dice").click()
    tab.goto(TABLE)
    tab.keyboard.type(" 21")
    expect(tab, [21])


def test_a_roll_does_not_replace_a_step_back_that_failed(open_game):
    tab, connection = open_game()
    connection.failures = [None, "lost"]
    tab.keyboard.type("46")
    tab.keyboard.press("Backspace")
    wait_for_message(tab, "The step back may not be saved")
    tab.keyboard.type("45")
    tab.get_by_role("button", name="Send it again").click()
    expect(tab, [45])


def test_backspace_on_a_slow_connection_takes_back_the_roll_before_it(open_game):
    tab, connection = open_game()
    connection.failures = ["slow"]
    tab.keyboard.type("46")
    tab.keyboard.press("Backspace")
    tab.keyboard.type("45")
    connection.release()
    expect(tab, [45])


def test_wrong_keys_are_refused_and_space_and_enter_never_roll_among_real_dice(open_game):
    tab, _ = open_game()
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


def test_when_two_press_roll_at_once_the_button_stays_where_it_is(open_game):
    (late, connection), (early, _) = open_game(), open_game()
    place = late.locator("#roll").bounding_box()
    connection.failures = ["slow"]
    late.keyboard.press("Space")
    early.keyboard.press("Space")
    early.wait_for_selector('#table[data-position="1"]')
    connection.release()
    wait_for_message(late, "Someone else rolled first")
    assert late.locator("#roll").bounding_box() == place and len(stored()) == 1
    late.locator("#entry").wait_for(state="hidden")


def rolls_of_a_game(rng):
    """Return a whole game's rolls under the experience rule, in which some take one die."""
    state, rolls = start(Setup(Team("Bees", 60, 22), Team("Ants", 28, 54), frozenset({"experience"}))), []
    opening = [14, 56, 51, 36, 66]  # they lead to a check
    while not state.finished:
        rolls.append(opening.pop(0) if opening else rng.choice(list(state.outcomes)))
        state = step(state, rolls[-1])[0]
    return rolls


def typed_with_mistake(rng, roll, is_last):
    """Return the keys for one roll, with a mistake that the user corrects as the manual says."""
    digits, other = list(str(roll)), [rng.choice("123456") for _ in str(roll)]
    mistakes = [[], [" "], [rng.choice("0789e")], ["Enter"]]
    if not is_last:
        mistakes.append([*other, "Backspace"])
    if len(digits) == 2:
        mistakes += [[other[0], rng.choice("0789w")], [other[0], "Backspace"]]
    return [*rng.choice(mistakes), digits[0], *rng.choice([[], [" "]]), *digits[1:]]


def recover(tab, connection):
    """Let held requests through, and send failed ones again, until nothing is left to store."""
    while True:
        connection.release()
        # Read the state in one call, since the page may change between two.
        state = tab.evaluate("""() => {
            const again = document.getElementById("send-again");
            if (again.checkVisibility()) return again.click(), "busy";
            return document.getElementById("table").ariaBusy === "true" ? "busy" : "idle";
        }""")
        if state == "idle":
            return
        tab.wait_for_timeout(20)


FAILURES = [None, None, "slow", "lost", "answer lost", "twice", "error page"]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_whole_game_typed_with_mistakes_on_a_bad_connection(open_game, seed):
    rng = random.Random(seed)
    tab, connection = open_game("--rules", "experience")
    meant, given = rolls_of_a_game(rng), []
    tab.get_by_text("Use my own dice").click()
    tab.evaluate("document.activeElement.blur()")
    while given != meant:
        burst = meant[len(given) :][: rng.randint(1, 3)]
        # The first request is held, so that the whole burst is typed ahead of its answer.
        connection.failures = ["slow", *rng.choices(FAILURES, k=4)]
        for roll in burst:
            given.append(roll)
            for key in typed_with_mistake(rng, roll, is_last=given == meant):
                tab.keyboard.press(key)
        recover(tab, connection)
        while connection.lost:
            connection.deliver(connection.lost.pop())
        expect(tab, given)


@pytest.mark.parametrize("seed", [4, 5])
def test_a_whole_game_tapped_with_mistakes_on_a_bad_connection(open_game, seed):
    rng = random.Random(seed)
    tab, connection = open_game("--rules", "experience", size=PHONE, has_touch=True)
    tab.get_by_text("Use my own dice").tap()
    # The taps' times are faked, or a busy machine would turn a double tap into two single ones.
    tab.evaluate("window.now = 0; Object.defineProperty(Event.prototype, 'timeStamp', {get: () => window.now}); null")
    meant = rolls_of_a_game(rng)
    for made, roll in enumerate(meant, 1):
        connection.failures = [rng.choice(FAILURES)]
        taps = list(enumerate(str(roll)))
        if len(taps) == 2:
            taps = [*rng.choice([[], [(0, rng.randint(1, 6))], [(1, rng.randint(1, 6))]]), *taps]
        for die, value in taps:
            tab.evaluate("window.now += 1000")
            face(tab, die, value).scroll_into_view_if_needed()
            box = face(tab, die, value).bounding_box()
            for _ in range(rng.choice([1, 2])):
                tab.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        recover(tab, connection)
        expect(tab, meant[:made])
