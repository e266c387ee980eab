"""Check in Chromium that what is typed survives Back, a reload and a restart of the server."""

import pytest

from tests.browsers import PHONE, new_tab, serious_violations, sticking_out
from tests.processes import start
from tests.web.every_form import POSTED, QUERIES, TEN_TEAMS, make_shelf

pytestmark = pytest.mark.long

_FIELDS = "input:not([type=hidden], [type=file]), select, textarea"
# It goes over the fields twice, to fill in the rows that typing has added too.
_TYPE_IN_EVERY_FIELD = """(button, selector) => {
    for (const round of [1, 2]) [...button.form.querySelectorAll(selector)].forEach((field, at) => {
        if (field.matches("[type=checkbox], [type=radio]")) field.checked = !field.defaultChecked;
        else if (field.matches("select")) field.selectedIndex = field.length - 1;
        else field.value = { date: "1997-07-04", number: at, color: "#123456" }[field.type] ?? `<${at}> & "${round}"`;
        field.dispatchEvent(new Event("input", { bubbles: true }));
    });
}"""
_READ_FIELDS = """(button, selector) => [...button.form.querySelectorAll(selector)].map(
    (field) => [field.name, field.value, field.checked])"""


class Server:
    def __init__(self, is_shared):
        self.options = ["--share", "--host", "127.0.0.1"] if is_shared else []
        self.port = 0
        self.start()

    def start(self):
        self.process = start("serve", *self.options, "--port", self.port, "--no-browser")
        self.address = self.entry_url = self.process.stdout.readline().strip().rstrip("/")
        self.port = self.address.rpartition(":")[2]
        if self.options:
            self.entry_url = self.process.stdout.readline().strip()

    def kill(self):
        self.process.kill()
        assert "went wrong inside hmb" not in self.process.communicate()[1]


class Host:
    """Holds the host's browser tab, and a server that can be restarted."""

    def __init__(self, browser, server):
        self.server, self.errors = server, []
        self.tab = new_tab(browser, self.errors, base_url=server.address)
        self.tab.goto(server.entry_url)

    def restart(self):
        self.server.kill()
        self.server.start()
        if self.server.options:  # the host's link is new each time
            self.tab.context.request.get(self.server.entry_url)


@pytest.fixture
def host(hmb, browser, request):
    make_shelf(hmb)
    server = Server(getattr(request, "param", "private") == "shared")
    made = Host(browser, server)
    yield made
    made.tab.context.close()
    server.kill()
    assert not [one for one in made.errors if "Failed to load resource" not in one]  # as polls do during a restart


on_both_servers = pytest.mark.parametrize("host", ["private", "shared"], indirect=True)


def button(tab, words):
    return tab.locator("button").filter(has_text=words).first


def press(tab, words):
    with tab.expect_navigation():
        tab.get_by_role("button", name=words, exact=True).click()


def type_ten_teams(tab):
    for row, (name, wins) in enumerate(zip(*TEN_TEAMS.values(), strict=True), 1):
        tab.get_by_label(f"Team, row {row}", exact=True).fill(name)
        tab.get_by_label(f"Wins, row {row}", exact=True).fill(wins)


def teams_in(tab):
    return {
        name: tab.locator(f"[name={name}]").evaluate_all("cells => cells.map(cell => cell.value).filter(Boolean)")
        for name in TEN_TEAMS
    }


@on_both_servers
def test_every_form_is_as_typed_after_back_a_reload_and_a_restart(host):
    tab, typed = host.tab, []
    for name, case in (POSTED | QUERIES).items():
        words = case.button if case.previewed is None else "Preview"
        if tab.url.endswith(case.path):  # otherwise the second visit would replace the first in the history
            tab.goto("/")
            typed.append(None)
        tab.goto(case.path)
        blank = button(tab, words).evaluate(_READ_FIELDS, _FIELDS)
        button(tab, words).evaluate(_TYPE_IN_EVERY_FIELD, _FIELDS)
        held = button(tab, words).evaluate(_READ_FIELDS, _FIELDS)
        assert held != blank or len(held) == 1, name
        tab.reload()
        assert button(tab, words).evaluate(_READ_FIELDS, _FIELDS) == held, name
        typed.append((name, words, held))
    tab.goto("/")
    host.restart()
    for visit in reversed(typed):
        tab.go_back()
        if visit:
            name, words, held = visit
            assert button(tab, words).evaluate(_READ_FIELDS, _FIELDS) == held, name


@on_both_servers
def test_back_from_a_preview_and_from_the_start_gives_the_form_as_typed_and_starts_nothing(host, hmb):
    tab = host.tab
    tab.goto("/new/league")
    type_ten_teams(tab)
    press(tab, "Preview")
    tab.go_back()
    assert teams_in(tab) == TEN_TEAMS
    press(tab, "Preview")
    tab.get_by_label("Title", exact=True).fill("Ten")
    tab.reload()
    press(tab, "Start playing")
    assert tab.inner_text(".nameplate a") == "Ten"

    tab.go_back()
    assert tab.get_by_label("Title", exact=True).input_value() == "Ten"
    press(tab, "Start playing")
    assert "sent already" in tab.inner_text("#notices") or "ready to play" in tab.inner_text("#notices")
    tab.go_back()
    tab.go_back()
    assert teams_in(tab) == TEN_TEAMS and "It was saved" in tab.inner_text("#notices")
    assert [one["shown_title"] for one in hmb.json("list")].count("Ten") == 1 and len(hmb.json("list")) == 5
    tab.get_by_role("link", name="Start over").click()
    tab.locator("#notices .notice").wait_for(state="detached")
    assert not any(teams_in(tab).values())


@on_both_servers
def test_a_preview_that_the_server_has_forgotten_comes_back_from_the_browser(host, hmb):
    tab = host.tab
    tab.goto("/new/league")
    type_ten_teams(tab)
    press(tab, "Preview")
    tab.get_by_label("Title", exact=True).fill("Ten")
    tab.get_by_label("Team C").check()
    host.restart()
    tab.reload()
    assert teams_in(tab) == TEN_TEAMS
    press(tab, "Preview")
    press(tab, "Start playing")
    ten = hmb.export("Ten")
    assert len(ten["teams"]) == 10 and ten["followed"] == [ten["teams"][2]["code"]]


def test_a_form_sent_while_the_server_was_down_is_there_on_going_back(host, hmb):
    tab = host.tab
    tab.goto("/c/club/desk/games/1")
    tab.get_by_label("Your note").fill("Loud")
    host.server.kill()
    tab.get_by_role("button", name="Save the note").click()
    tab.wait_for_function("location.protocol === 'chrome-error:'")
    host.server.start()
    tab.go_back()
    press(tab, "Save the note")
    assert "Loud" in hmb("box", "club", 1)


def test_a_form_that_is_put_back_overwrites_nothing_unseen_and_one_that_was_saved_shows_what_is_stored(host, hmb):
    tab = host.tab
    tab.goto("/c/club/desk/games/1")
    tab.get_by_label("Your note").fill("Mine")
    tab.goto("/")
    hmb("note", "club", 1, "Theirs")
    tab.go_back()
    press(tab, "Save the note")
    assert "It now reads: Theirs" in tab.inner_text("main")
    press(tab, "Save the note")
    hmb("note", "club", 1, "Later")
    tab.go_back()
    tab.go_back()
    assert tab.get_by_label("Your note").input_value() == "Later"


def test_what_was_typed_in_another_form_of_the_page_is_kept_or_named(host):
    tab = host.tab
    tab.goto("/c/club/desk/games/3")
    tab.get_by_label("Your note").fill("Loud")
    press(tab, "Save the score")
    assert tab.get_by_label("Your note").input_value() == "Loud"
    tab.get_by_label("Bees").fill("80")
    tab.get_by_label("Dogs").fill("81")
    press(tab, "Save the score")
    assert "not saved" in tab.inner_text("#notices") and "Your note: Loud" in tab.inner_text("#notices")
    tab.set_viewport_size(PHONE)
    assert (sticking_out(tab), serious_violations(tab)) == ([], [])
    tab.go_back()
    press(tab, "Save the note")
    assert "Loud" in tab.inner_text("#page")


def test_a_score_whose_game_has_since_been_entered_is_named_on_going_back(host, hmb):
    tab = host.tab
    tab.goto("/c/club/days/2/scores")
    tab.get_by_label("Bees, game 3").fill("88")
    tab.get_by_label("Cats, game 4").fill("77")
    tab.goto("/")
    hmb("score", "club", 3, 70, 71)
    tab.go_back()
    assert "Bees, game 3: 88" in tab.inner_text("#notices") and tab.get_by_label("Cats, game 4").input_value() == "77"


def test_the_title_and_the_team_survive_back_from_a_preview(host, hmb):
    tab = host.tab
    tab.goto("/new/league")
    type_ten_teams(tab)
    press(tab, "Preview")
    tab.get_by_label("Title", exact=True).fill("Ten")
    tab.get_by_label("Team C").check()
    tab.go_back()
    press(tab, "Preview")
    assert tab.get_by_label("Title", exact=True).input_value() == "Ten" and tab.get_by_label("Team C").is_checked()


def test_back_after_a_fixed_refusal_shows_no_old_fault(host):
    tab = host.tab
    tab.goto("/c/club/days/2/scores")
    tab.get_by_label("Bees, game 3").fill("100")
    for points in ("100", "102"):
        tab.get_by_label("Dogs, game 3").fill(points)
        with tab.expect_navigation():
            tab.get_by_label("Dogs, game 3").press("Control+Enter")
    for _ in range(2):
        tab.go_back()
        assert tab.locator(".notice, .fault").all_inner_texts() == []


def test_enter_keeps_a_name_as_typed_unless_a_real_team_is_highlighted(host):
    tab = host.tab
    tab.goto("/new/tournament")
    for row, (text, keys) in enumerate(
        [("Wolves", ["Enter"]), ("Wolves", ["ArrowDown", "Enter"]), ("96 bul", ["Enter"])]
    ):
        tab.get_by_label(f"Team, row {row + 1}").fill(text)
        tab.get_by_role("listbox").wait_for()
        for key in keys:
            tab.keyboard.press(key)
        tab.get_by_role("listbox").wait_for(state="detached")
        if row == 0:
            tab.keyboard.type("45")
    expected = {"rows-name": ["Wolves", "2004 Minnesota Timberwolves", "1996 Chicago Bulls"], "rows-wins": ["45"]}
    assert teams_in(tab) == expected
    tab.reload()
    assert teams_in(tab) == expected
