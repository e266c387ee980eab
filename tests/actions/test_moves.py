"""Check the commands that move players, and that other changes to a team behave after a move."""

import pytest

from league import api
from league.actions.support.access import local_access
from league.actions.teams.rosters import RosterRequest, set_roster
from league.competition.typed_cards import TypedCard


@pytest.fixture
def deals(hmb):
    hmb("new", "tournament", "cup", "1996 Bulls", "1996 Grizzlies", "1986 Celtics", "1986 Lakers",
        "--format", "round-robin", "--seed", 1)  # fmt: skip
    return hmb


def plays_as(hmb):
    return {row["code"]: row["plays_as"] for row in hmb.json("standings", "cup")}


def players(hmb, team):
    return {card["name"]: card for card in hmb.json("roster", "cup", team)["players"]}


def test_a_dry_run_shows_the_totals_and_odds_of_the_real_move_and_changes_nothing(deals):
    stored = deals.export("cup")
    preview = deals("trade", "cup", "Michael Jordan@Grizzlies", "--dry-run")
    assert deals.export("cup") == stored
    made = deals("trade", "cup", "Michael Jordan@Grizzlies")
    rows, same_rows = ([line.split()[-4:] for line in text.splitlines() if "%" in line] for text in (preview, made))
    assert rows == same_rows and [row[:2] for row in rows] == [["72", "60"], ["15", "34"]]
    assert float(rows[0][2].rstrip("%")) > float(rows[0][3].rstrip("%"))
    deals("undo", "cup")
    assert plays_as(deals)["CHI-1996"] == 72


def test_the_moves_read_as_a_column_of_transactions(deals):
    bird = players(deals, "Celtics")["Larry Bird"]["id"]
    deals("trade", "cup", f"{bird}@Lakers", "Magic Johnson@Celtics")
    deals("trade", "cup", "1962 Wilt Chamberlain@Bulls")
    deals("trade", "cup", "Kerr@Lakers", "Worthy@Celtics", "Parish@Bulls")
    deals("injure", "cup", "Pippen", "--games", 1)
    deals("injure", "cup", "Pippen", "--games", 0)
    deals("release", "cup", "Buechler")
    text = " ".join(deals("moves", "cup").split())
    for sentence in (
        "Celtics traded Larry Bird to the 1986 Los Angeles Lakers for Magic Johnson.",
        "Celtics from 67 to 65 and lifts the 1986 Los Angeles Lakers from 62 to 64.",
        "Bulls signed Wilt Chamberlain (1962).",
        "In a deal among three teams, the 1996 Chicago Bulls traded Steve Kerr to",
        "Bulls placed Scottie Pippen on the injured list for one game.",
        "Bulls activated Scottie Pippen.",
        "Bulls released Jud Buechler.",
    ):
        assert sentence in text
    first = deals.json("moves", "cup")[0]
    assert [first[key] for key in ("kind", "player", "from", "to", "day")] == [
        *("trade", "Larry Bird", "BOS-1986", "LAL-1986", 1)
    ]
    assert {row["move"] for row in deals.json("moves", "cup", "--team", "Lakers")} == {1, 3}


def test_an_own_player_has_the_typed_figures_and_a_worth_from_the_share(deals):
    deals("sign", "cup", "My Rookie@Bulls", "--position", "c", "--points", 20, "--rebounds", 11)
    card = players(deals, "Bulls")["My Rookie"]
    assert (card["position"], card["rebounds"]) == ("C", 11)
    assert card["worth"] == pytest.approx((58 + 44) * card["share"] / 100, abs=0.06)  # 72 wins are a rating of 58


def test_the_python_functions_make_the_same_moves(deals):
    totals = api.trade("hmb.db", "cup", {"Michael Jordan": "Grizzlies"}, dry_run=True)
    assert totals == [{"team": "CHI-1996", "before": 72, "after": 60}, {"team": "VAN-1996", "before": 15, "after": 34}]
    assert api.injure("hmb.db", "cup", "Michael Jordan", games=2)[0]["after"] == 60
    api.sign("hmb.db", "cup", "My Rookie", "Lakers", position="G")
    api.release("hmb.db", "cup", "My Rookie")
    assert [row["kind"] for row in api.moves("hmb.db", "cup")] == ["injury", "trade", "release"]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (("trade", "Michael Jordan"), "write PLAYER@TEAM"),
        (("trade", "Michael Jordan@Bulls"), "already"),
        (("trade", "Nobody Atall@Bulls"), "No player here"),
        (("trade", "Johnson@Bulls"), "could be"),
        (("injure", "Pippen", "--games", -1), "cannot last"),
        (("sign", "Steve Kerr@Bulls", "--position", "G"), "choose another name"),
        (("sign", "My Rookie@Bulls", "--position", "X"), "not a position"),
        (("sign", "My Rookie@Bulls", "--position", "G", "--points", "nan"), "impossible"),
    ],
)
def test_bad_input_gets_one_sentence_and_changes_nothing(deals, command, cause):
    stored, message = deals.export("cup"), deals.refuses(command[0], "cup", *command[1:])
    assert cause in message and len(message.splitlines()) == 1
    assert deals.export("cup") == stored


@pytest.fixture
def moved(deals):
    deals("trade", "cup", "Michael Jordan@Grizzlies")
    deals("injure", "cup", "Pippen", "--games", 2)
    return deals


def test_a_team_is_not_replaced_after_its_move_or_by_one_whose_player_was_signed(moved):
    assert "cannot be replaced" in moved.refuses("team", "cup", "Bulls", "--replace", "1972 Lakers")
    moved("trade", "cup", "1983 Moses Malone@Bulls")
    assert "release that player" in moved.refuses("team", "cup", "Celtics", "--replace", "1983 76ers")
    moved("team", "cup", "Celtics", "--replace", "1971 Bucks")


def test_moves_follow_a_renamed_team_and_outlast_its_withdrawal(moved):
    moved("team", "cup", "Grizzlies", "--rename", "Bears")
    moved("team", "cup", "Bears", "--withdraw")
    assert "Michael Jordan to the Bears" in moved("moves", "cup")
    assert "has withdrawn" in moved.refuses("trade", "cup", "Kerr@Bears")
    moved("trade", "cup", "Michael Jordan@Bulls")
    moved("sim", "cup")


def test_a_new_rating_is_what_a_team_plays_as_and_later_moves_start_from_it(moved):
    moved("team", "cup", "Grizzlies", "--rating", 50)
    assert plays_as(moved)["VAN-1996"] == 50
    assert api.release("hmb.db", "cup", "Michael Jordan")[0]["before"] == 50


@pytest.mark.parametrize("names", [[], ["Scottie Pippen", "Al", "Bo", "Cy", "Di"], ["Al", "Bo", "Cy", "Di", "Ed"]])
def test_a_roster_can_be_replaced_or_emptied_while_a_player_is_injured(moved, names):
    moved("sim", "cup", "--games", 2)
    played = [moved.json("box", "cup", game) for game in (1, 2)]
    request = RosterRequest(competition="cup", team="Bulls", cards=[TypedCard(name) for name in names])
    set_roster(local_access("hmb.db"), request)
    assert ("Injured list" in moved("moves", "cup")) == ("Scottie Pippen" in names)
    moved("sim", "cup")
    moved("stats", "cup")
    assert [moved.json("box", "cup", game) for game in (1, 2)] == played


def test_moves_outlast_new_rules_and_mending(moved):
    before = plays_as(moved), moved.json("moves", "cup")
    moved("rules", "cup", "real-experience")
    assert (plays_as(moved), moved.json("moves", "cup")) == before
    moved("sim", "cup", "--games", 2)
    stored = moved.export("cup")
    with open("hmb.db", "r+b") as file:  # damage to another competition gives `mend` something to do
        moved("new", "tournament", "other", "Zebras:50", "Yaks:40")
        content = file.read()
        file.seek(0)
        file.write(content.replace(b"Zebras", b"Zebrax"))
    moved.run("mend")
    assert moved.run("check").status == 0
    assert moved.export("cup") == stored


def test_an_injured_player_who_is_edited_off_the_roster_is_no_longer_listed_as_injured(deals):
    deals("injure", "cup", "Buechler", "--games", 3)
    assert "Injured: Jud Buechler" in deals("roster", "cup", "Bulls")
    cards = [TypedCard(name) for name in players(deals, "Bulls") if name != "Jud Buechler"]
    set_roster(local_access("hmb.db"), RosterRequest(competition="cup", team="Bulls", cards=cards))
    assert "Buechler" not in deals("roster", "cup", "Bulls")
