"""Test two owners in one live game, its watchers, and what their pages poll for."""

import datetime

import pytest

from league.actions.friends import presence
from tests.web.test_live_game import enter, position

TABLE = "/c/cup/games/1/table"
# The Bees lead 15-8, and then the Ants take a highlight 10-6: within 5, so they have a Big Play.
TO_THE_ANTS_BIG_PLAY = (11, 15)


@pytest.fixture
def cup(hmb, db):
    hmb("new", "tournament", "cup", "Ants:49", "Cats:45", "Dogs:44", "Bees:60", "--seeding", "listed", "--seed", 7)


@pytest.fixture
def ann(cup, guest):
    return guest("cup", "Ann", team="Ants")


@pytest.fixture
def bob(cup, guest):
    return guest("cup", "Bob", team="Bees")


def open_buttons(page):
    return [one["id"] for one in page.html.select(".tray form button[id]:not([disabled])")]


def is_stale(user, page):
    return user.client.get(page.html.body["data-poll"]).json["marker"] != page.html.body["data-marker"]


def test_only_its_owner_may_make_a_roll_while_they_are_there(ann, bob, guest, monkeypatch):
    assert ann.get(TABLE).texts("#turn") == ["Either of you may roll With Bob away, you may roll for both."]
    his = enter(bob, bob.get(TABLE), *TO_THE_ANTS_BIG_PLAY)
    assert his.texts("#turn") == ["Ann to roll You are playing live with Ann."] and open_buttons(his) == ["back"]
    assert ann.get(TABLE).texts("#turn b") == ["Your roll"] and open_buttons(ann.get(TABLE)) == ["roll"]
    onlooker = guest("cup", "Wes").get(TABLE)
    assert onlooker.texts("#turn") == ["Ann to roll"] and not onlooker.html.select("#table form")
    for button, why in (("Their roll", "That roll is for Ann"), ("Finish it for me ›", "played live with Ann")):
        refused = bob.press(his, button)
        assert why in refused.notices[0] and position(refused) == 2
    assert not is_stale(bob, his)
    monkeypatch.setattr("league.competition.games.turns.PATIENCE", datetime.timedelta(0))
    assert is_stale(bob, his)
    assert position(bob.press(TABLE, "Roll for them space")) == 3


def test_an_owner_who_is_alone_rolls_for_both(hmb, ann, bob, guest):
    his = enter(bob, bob.get(TABLE), *TO_THE_ANTS_BIG_PLAY)
    assert "With Ann away" in his.text
    assert bob.press(bob.press(his, "Roll for them space"), "Finish it for me ›").html.select(".tray.over")
    alone = guest("cup", "Cal", team="Cats").get("/c/cup/games/2/table")
    assert "has no owner" in alone.text and open_buttons(alone) == ["roll", "finish"]
    assert not ann.get("/c/cup/games/2/table").html.select("#table form")


def test_an_owner_takes_back_only_their_own_rolls(ann, bob, guest):
    enter(bob, bob.get(TABLE), 11)
    hers = ann.press(enter(ann, ann.get(TABLE), 12), "‹ Step back")
    assert position(hers) == 1 and "back" not in open_buttons(hers)
    refused = ann.press(hers, "‹ Step back")
    assert refused.notices == ["You did not roll the 11; ask Bob or the commissioner to take it back."]
    assert position(bob.press(TABLE, "‹ Step back")) == 0
    enter(ann, ann.get(TABLE), 11)
    assert "back" in open_buttons(ann.get(TABLE)) and "back" not in open_buttons(bob.get(TABLE))
    assert position(guest("cup", "Cy", role="commissioner").press(TABLE, "‹ Step back")) == 0


def test_of_two_who_press_at_once_the_first_counts(ann, bob):
    hers, his = ann.get(TABLE), bob.get(TABLE)
    enter(ann, hers, 11)
    late = enter(bob, his, 12)
    assert late.notices[0].startswith("Ann changed game 1 meanwhile") and late.texts(".reading b") == ["11"]


def test_the_servers_dice_leave_an_owner_only_the_roll(hmb, ann, club):
    table, paper = enter(ann, ann.get(TABLE), 11), ann.get("/c/cup/games/1/scores")
    host = club.host()
    assert "requires the server's dice" in host.press("/c/cup/desk/dice", "Save", dice="server").notices[0]
    assert is_stale(ann, table) and open_buttons(ann.get(TABLE)) == ["roll", "finish"]
    assert not ann.get(TABLE).html.select(".faces") and "from paper" not in ann.get("/c/cup/games/1").text
    assert "real ones do not count" in enter(ann, table, 12).notices[0]
    assert "no roll can be taken back" in ann.press(table, "‹ Step back").notices[0]
    presence.leave(club.as_guest(ann), "cup", 1)
    hmb("clear", "cup", 1)
    score = {"visitor_points-1": "90", "home_points-1": "99"}
    assert "only the commissioner can type a score" in ann.press(paper, "Save the score", **score).text
    assert hmb.json("status", "cup")["played"] == 0
    ann.press(TABLE, "Finish it for me ›")
    assert ann.get("/c/cup/games/1/watch?roll=9999").html.select(".tray.over")
    host.press("/c/cup/games/2/scores", "Save the score", **{"visitor_points-2": "90", "home_points-2": "99"})
    assert hmb.json("status", "cup")["played"] == 2


def test_a_roll_makes_stale_only_the_pages_that_show_it(hmb, ann, guest, club):
    cal, wes = guest("cup", "Cal", team="Cats"), guest("cup", "Wes")
    enter(ann, ann.get(TABLE), 11)
    theirs = enter(cal, cal.get("/c/cup/games/2/table"), 11)
    paths = ("", "bracket", "games/1", "games/1/table", "waiting", "games/2", "games/2/table")
    pages = {path: wes.get(f"/c/cup/{path}") for path in paths}
    assert pages[""].texts("#live-2-0, #live-2-1") == ["10", "12"]  # 11 in an even matchup: 12-10 to the home team
    enter(cal, theirs, 11)
    assert [path for path, page in pages.items() if is_stale(wes, page)] == ["games/2", "games/2/table"]
    texts = wes.client.get(pages[""].html.body["data-poll"]).json["texts"]
    assert (texts["live-2-0"], texts["live-2-1"]) == ("20", "24")
    assert wes.get("/c/cup/games/2").texts(".points") == ["20", "24"]
    presence.leave(club.as_guest(cal), "cup", 2)
    hmb("score", "cup", 2, 90, 99)
    assert [path for path, page in pages.items() if not is_stale(wes, page)] == ["games/1/table"]
    club.restart(wes)
    assert not is_stale(wes, pages["games/1/table"])
    presence.leave(club.as_guest(ann), "cup", 1)
    hmb("clear", "cup", 1)
    assert is_stale(wes, pages["games/1/table"])


def test_a_revoked_link_cannot_poll(hmb, ann):
    source = ann.get(TABLE).html.body["data-poll"]
    assert ann.client.get(source).status_code == 200
    hmb("revoke", "cup", "Ann")
    assert ann.client.get(source).status_code == 403


def test_the_log_names_both_owners_and_undo_takes_back_their_latest_rolls(hmb, ann, bob, guest, later):
    cal, wes, cy = guest("cup", "Cal", team="Cats"), guest("cup", "Wes"), guest("cup", "Cy", role="commissioner")
    for who, game in ((ann, 1), (cal, 2), (bob, 1), (ann, 1), (bob, 1)):
        enter(who, who.get(f"/c/cup/games/{game}/table"), 11)
    log = wes.get("/c/cup/log")
    assert log.texts("td:not(.when)") == ["rolling game 1", "Bob", "rolling game 1", "Ann", "rolling game 2", "Cal"]
    assert not log.html.select("form[method=post]") and not ann.get("/c/cup/log").html.select("form[method=post]")
    assert wes.get(log.link("Ann")).texts("td:not(.when)") == ["rolling game 1", "Ann"]
    whole = hmb.json("log", "cup")
    assert [hmb.json("log", "cup", "--by", who) for who in ("bob", "Ann", "Cal")] == [[entry] for entry in whole]
    assert "did you mean 'Cal'" in hmb.refuses("log", "cup", "--by", "Call")
    later(60)  # undo is refused while the players are still at the table
    undone = cy.press("/c/cup/log", "Undo")
    assert undone.texts("td:not(.when)")[:2] == ["undo rolling game 1", "Cy"] and position(wes.get(TABLE)) == 1
    cy.press(undone, "Redo")
    assert position(wes.get(TABLE)) == 4 and "back" in open_buttons(bob.get(TABLE))


def test_an_owners_score_for_a_game_under_way_comes_back_as_it_was_typed(hmb, ann, bob):
    hmb("sim", "cup", "--games", 1)
    whole_game = " ".join(map(str, hmb.export("cup")["games"][0]["rolls"]))
    hmb("undo", "cup")
    enter(bob, bob.get(TABLE), 12 if whole_game.startswith("11") else 11)
    grid = ann.get("/c/cup/games/1/scores")
    back = ann.press(grid, "Save the score", **{"visitor_points-1": "90", "home_points-1": "99"})
    assert "under way" in back.faults["game-1"] and back.html.find(id="home_points-1")["value"] == "99"
    back = ann.press(grid, "Save the rolls", rolls=whole_game)
    assert "played live with Bob" in back.faults[None] and back.texts("textarea") == [whole_game]
    assert position(ann.get(TABLE)) == 1


@pytest.mark.parametrize("meanwhile", [("score", "cup", 1, 90, 99), ("team", "cup", "Bees", "--withdraw")])
def test_a_roll_for_a_game_that_was_decided_elsewhere_is_refused_with_the_reason(hmb, ann, meanwhile, later):
    table = ann.get(TABLE)
    later(60)
    hmb(*meanwhile)
    told = ann.press(table, "Roll space")
    assert told.path == "/c/cup/games/1" and told.notices[0].startswith("Game 1 ")
