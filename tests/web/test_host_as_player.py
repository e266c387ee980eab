"""Check that the host and commissioners play like any owner, and cannot end a game while an opponent is in it."""

import datetime
import io

import pytest

from league.actions.friends import presence
from league.actions.games import rolling
from league.actions.queries import loading
from league.errors import GameError
from tests.web.test_live_game import EXAMPLE, enter, position
from tests.web.test_shared_game import TABLE, TO_THE_ANTS_BIG_PLAY, is_stale, open_buttons

SCORE = {"visitor_points-1": "90", "home_points-1": "99"}
WHOLE_GAME = " ".join(map(str, EXAMPLE))
RESULTS = "visitor,home,visitor_points,home_points\nBees,Ants,90,99\n"


@pytest.fixture(autouse=True)
def cup(hmb, db):
    """Make a cup in which game 1 is the Bees at the Ants, and game 2 the Dogs at the Cats."""
    hmb("new", "tournament", "cup", "Ants:49", "Cats:45", "Dogs:44", "Bees:60", "--seeding", "listed", "--seed", 7)


@pytest.fixture
def bob(guest):
    return guest("cup", "Bob", team="Bees")


def played(hmb):
    return [game["id"] for game in hmb.export("cup")["games"] if game["home_points"] is not None]


def manager_of_the_ants(how, hmb, club):
    """Return someone who runs the league and plays the Ants, and their name."""
    if how == "follows":
        hmb("follow", "cup", "Ants")
    if how == "holds an owner's link too":
        return club.with_keys(club.host_key, club.key("cup", "Me", team="Ants")), "Host"
    if how == "commissioner with a team":
        link = hmb.json("invite", "cup", "--commissioner", "--team", "Ants", "--for", "Cy")
        return club.with_keys(link["path"].rpartition("/")[2]), "Cy"
    if how == "commissioner without":
        return club.guest("cup", "Cy", role="commissioner"), "Cy"
    return club.host(), "Host"


@pytest.mark.parametrize(
    "how",
    ["follows", "just sits down", "holds an owner's link too", "commissioner with a team", "commissioner without"],
)
def test_whoever_runs_the_league_takes_turns_like_any_owner(hmb, club, bob, how):
    manager, name = manager_of_the_ants(how, hmb, club)
    manager.get(TABLE)
    his = enter(bob, bob.get(TABLE), *TO_THE_ANTS_BIG_PLAY)
    assert his.texts("#turn") == [f"{name} to roll You are playing live with {name}."] and open_buttons(his) == ["back"]
    assert f"That roll is for {name}" in bob.press(his, "Their roll").notices[0]
    assert f"played live with {name}" in bob.press(his, "Finish it for me ›").notices[0]
    theirs = manager.get(TABLE)
    assert theirs.texts("#turn") == ["Your roll You are playing live with Bob."] and open_buttons(theirs) == ["roll"]
    assert "played live with Bob" in manager.press(theirs, "Finish it for me ›").notices[0]
    assert "ask Bob to take it back" in manager.press(theirs, "‹ Step back").notices[0]
    assert position(manager.press(theirs, "Roll space")) == 3


def test_the_host_waits_for_a_rivals_roll(hmb, club, guest, later):
    hmb("follow", "cup", "Bees")
    ann, host = guest("cup", "Ann", team="Ants"), club.host()
    enter(ann, ann.get(TABLE), *TO_THE_ANTS_BIG_PLAY)
    assert "That roll is for Ann" in host.press(TABLE, "Their roll").notices[0]
    later(30)
    assert position(host.press(TABLE, "Roll for them space")) == 3


def test_a_host_who_only_watches_holds_nobody_up(club, bob):
    host = club.host()
    his = enter(bob, bob.get(TABLE), *TO_THE_ANTS_BIG_PLAY)
    watching = host.get("/c/cup/games/1/table?watch=1")
    assert not is_stale(host, watching) and not is_stale(bob, his) and not watching.html.select("#roll")
    seated = host.get(watching.link("Take the dice"))
    assert is_stale(bob, his)
    host.press(seated, "Just watch this game")
    assert not is_stale(bob, his) and "finish" in open_buttons(bob.get(TABLE))


def test_the_waiting_list_names_the_host_and_a_commissioner(hmb, club, bob):
    hmb("follow", "cup", "Ants")
    assert (
        "commissioner and the owner of Cats"
        in hmb.run("invite", "cup", "--commissioner", "--team", "Cats", "--for", "Cy").err
    )
    club.host().press(TABLE, "Roll space")
    first, second = hmb.json("waiting", "cup")["games"]
    assert (first["home"]["owners"], first["visitor"]["owners"], second["home"]["owners"]) == (
        ["Host"],
        ["Bob"],
        ["Cy"],
    )
    assert first["home"]["last_played"] and not first["visitor"]["last_played"]
    listing = hmb("invites", "cup")
    assert "Commissioner and owner of Cats" in listing and "Your friends see you as Host, and you play Ants" in listing


def test_a_commissioner_is_given_a_team_in_the_browser_and_is_led_to_its_game(hmb, club, bob):
    hmb("follow", "cup", "Ants")
    made = club.host().press("/c/cup/desk/links", "Make the link", who="Cy", role="commissioner", team="CAT")
    cy = club.with_keys(made.texts("#new-link")[0].rpartition("/")[2])
    assert cy.get("/c/cup/").link("Play your next game") == "/c/cup/games/2/table"
    asked = cy.press("/c/cup/", "A day")
    assert "1 game of Bob and Host" in asked.text
    assert "Play stopped at your game" in cy.press(asked, "Leave those to them").text and not played(hmb)
    assert "followed teams are the host's" in cy.press("/c/cup/desk/follow", "Follow these").text


WAYS_IN_THE_BROWSER = {
    "finish": lambda who: who.press("/c/cup/games/1", "Auto-play it"),
    "grid": lambda who: who.press("/c/cup/days/1/scores", "Save the scores", **SCORE),
    "score": lambda who: who.press("/c/cup/games/1/scores", "Save the score", **SCORE),
    "rolls": lambda who: who.press("/c/cup/games/1/scores", "Save the rolls", rolls=WHOLE_GAME),
}


@pytest.mark.parametrize("way", WAYS_IN_THE_BROWSER)
def test_no_form_lets_the_host_end_a_game_while_the_opponent_is_there(hmb, club, bob, later, way):
    hmb("follow", "cup", "Ants")
    host = club.host()
    bob.get(TABLE)
    assert "being played live with Bob" in WAYS_IN_THE_BROWSER[way](host).text and not played(hmb)
    later(30)
    WAYS_IN_THE_BROWSER[way](host)
    assert played(hmb) == [1]


@pytest.mark.parametrize("way", ["finish", "score", "rolls"])
def test_no_form_lets_an_owner_end_a_game_while_the_opponent_is_there(hmb, guest, bob, way):
    ann = guest("cup", "Ann", team="Ants")
    bob.get(TABLE)
    assert "being played live with Bob" in WAYS_IN_THE_BROWSER[way](ann).text and not played(hmb)


@pytest.mark.parametrize(
    "command",
    [
        ("score", "cup", 1, 90, 99),
        ("roll", "cup", 1, "--rolls", WHOLE_GAME),
        ("import", "cup", "results.csv"),
        ("team", "cup", "Bees", "--withdraw"),
        ("redo", "cup"),
    ],
    ids=lambda command: command[0],
)
def test_no_command_ends_a_game_while_the_opponent_is_there(hmb, bob, later, tmp_path, command):
    (tmp_path / "results.csv").write_text(RESULTS)
    hmb("follow", "cup", "Ants")
    hmb("score", "cup", 1, 80, 70)
    hmb("undo", "cup")
    bob.get(TABLE)
    assert "being played live with Bob" in hmb.refuses(*command)
    assert hmb.json("status", "cup")["played"] == 0
    later(30)
    hmb(*command)
    assert hmb.json("status", "cup")["played"] == 1


def test_auto_play_skips_a_game_that_someone_has_open(hmb, bob):
    bob.get(TABLE)
    assert "Left 1 game of Bob unplayed" in hmb("sim", "cup", "--all") and played(hmb) == [2]


def test_a_referee_enters_no_result_while_anyone_is_playing_the_game(hmb, guest, bob):
    ann = guest("cup", "Ann", team="Ants")
    ann.get(TABLE)
    assert "with Ann, so" in hmb.refuses("score", "cup", 1, 90, 99)
    bob.get(TABLE)
    assert "with Ann and Bob" in hmb.refuses("score", "cup", 1, 90, 99)


@pytest.mark.parametrize("command", [["undo", "cup"], ["clear", "cup", 1]])
def test_nobody_wipes_a_game_that_others_are_playing(hmb, bob, command):
    enter(bob, bob.get(TABLE), *EXAMPLE[:2])
    assert "played live with Bob" in hmb.refuses(*command)


def test_a_games_own_page_asks_before_it_auto_plays_a_friends_game(club, bob):
    host = club.host()
    assert "a game for Bob to play" in host.get("/c/cup/games/1").texts("details:has(form[action$=finish])")[0]
    assert not host.get("/c/cup/games/2").texts("details:has(form[action$=finish])")


def test_a_page_that_is_left_open_holds_the_game_for_a_quarter_of_an_hour(hmb, club, bob, later):
    hmb("follow", "cup", "Ants")
    as_bob = club.as_guest(bob)
    game = loading.load(club.access, "cup").situation.by_number[1]
    presence.sit_down(as_bob, "cup", game, seconds=1000)
    later(14 * 60)
    with pytest.raises(GameError, match="with Bob"):
        rolling.finish(club.access, rolling.LiveGameChange(competition="cup", game=1))
    later(90)
    assert rolling.finish(club.access, rolling.LiveGameChange(competition="cup", game=1)).changed


def test_a_host_in_the_terminal_is_at_the_table_and_is_told_of_the_rivals_rolls(hmb, bob, monkeypatch):
    def answers():
        his = bob.get(TABLE)
        assert "You are playing live with Host" in his.text and "finish" not in open_buttons(his)
        enter(bob, his, 11)
        yield "12"  # it was typed for a game that has moved on
        yield "15"
        yield "q"

    typed = answers()
    monkeypatch.setattr("league.cli.console.ask", lambda _: next(typed))
    told = hmb("roll", "cup", 1)
    assert "Bob changed game 1 meanwhile" in told and "The rolls are now: 11." in told
    left = bob.get(TABLE)
    assert left.html.find(id="table")["data-rolls"] == "11 15" and "finish" in open_buttons(left)


@pytest.mark.parametrize(("page", "button"), [("/c/cup/days/1", "Auto-play this day"), ("/c/cup/", "A day")])
@pytest.mark.parametrize(("answer", "games"), [("Leave those to them", [2]), ("Play those too", [1, 2])])
def test_auto_play_asks_before_it_plays_a_friends_game(hmb, club, bob, page, button, answer, games):
    host = club.host()
    asked = host.press(page, button)
    assert "That would play 1 game of Bob." in asked.text and not played(hmb)
    host.press(asked, answer)
    assert played(hmb) == games


@pytest.mark.parametrize(("answer", "games"), [("", [2]), ("y", [1, 2])])
def test_sim_asks_at_a_terminal(hmb, bob, monkeypatch, answer, games):
    monkeypatch.setattr("league.cli.commands.playing._can_ask", lambda: True)
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{answer}\n"))
    assert "That would play 1 game of Bob." in hmb("sim", "cup", "--days", 1) and played(hmb) == games


def test_playing_up_to_ones_own_game_leaves_friends_games_alone(hmb, bob, monkeypatch):
    hmb("follow", "cup", "Cats")
    monkeypatch.setattr("league.cli.console.ask", lambda _: "q")
    hmb("roll", "cup")
    assert not played(hmb)


def test_an_owner_takes_back_the_ending_that_they_have_just_made(hmb, guest, bob, monkeypatch):
    ann = guest("cup", "Ann", team="Ants")
    final = bob.press(enter(bob, bob.get(TABLE), 11, 12), "Finish it for me ›")
    assert "back" not in open_buttons(ann.get(TABLE))
    assert position(bob.press(final, "‹ Step back")) == 2 and not played(hmb)
    final = bob.press(TABLE, "Finish it for me ›")
    monkeypatch.setattr("league.store.activity.TIME_TO_TAKE_BACK", datetime.timedelta(0))
    assert "is over; ask the commissioner" in bob.press(final, "‹ Step back").notices[0] and played(hmb) == [1]


def test_an_owner_cannot_take_back_a_result_that_the_commissioner_entered(hmb, club, bob, later):
    enter(bob, bob.get(TABLE), *EXAMPLE[:-1])
    later(60)
    hmb("roll", "cup", 1, "--rolls", WHOLE_GAME)
    with pytest.raises(GameError, match="ask the commissioner"):
        rolling.step_back(club.as_guest(bob), rolling.LiveGameChange(competition="cup", game=1))
