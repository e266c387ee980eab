"""Check a draft from its start to its first game, as a user of the terminal meets it."""

import csv
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from league import api
from league.actions.support.access import local_access
from league.actions.teams.drafting import PickRequest, pick
from league.errors import MoveError

NEW = ("new", "season", "d", "--year", 1957, "--games", 4, "--draft", "1960-1965", "--picks", 5, "--seed", 1)


def board(hmb, *arguments):
    return json.loads(hmb("draft", "d", *arguments, "--json"))


@pytest.fixture
def last_team(hmb):
    """Start a draft of eight teams that nobody follows, and return the code of the team that picks eighth."""
    hmb(*NEW)
    return board(hmb)["teams"][-1]["team"]


def test_with_no_followed_team_every_pick_is_the_users(hmb, last_team):
    before = board(hmb)
    after = board(hmb, "1962 Wilt Chamberlain")
    assert before["picks"] == []
    (only,) = after["picks"]
    assert (only["round"], only["team"], only["season"]) == (1, before["on_the_clock"], 1962)
    assert after["teams"][0]["needs"] == list("GGFF")
    assert "Wilt Chamberlain" not in [one["player"] for one in after["available"]]


def test_the_computer_picks_up_to_a_team_that_is_followed_at_the_start_or_later(hmb, last_team):
    hmb("follow", "d", last_team)
    later = board(hmb)
    assert (len(later["picks"]), later["on_the_clock"]) == (7, last_team)
    hmb(*NEW[:2], "e", *NEW[3:], "--follow", last_team)
    assert json.loads(hmb("draft", "e", "--json")) == later


def test_undo_takes_back_a_pick_with_the_computers_that_followed(hmb, last_team):
    hmb("follow", "d", last_team)
    before = board(hmb, "Bob Cousy")
    assert len(board(hmb, "Tom Sanders")["picks"]) == 23
    hmb("undo", "d")
    assert board(hmb) == before


def test_a_pick_out_of_turn_is_refused(hmb, last_team):
    with pytest.raises(MoveError, match="It is the turn of"):
        pick(local_access("hmb.db"), PickRequest(competition="d", player="Bob Cousy", team=last_team))


def test_the_board_can_show_one_position(hmb, last_team):
    assert {one["position"] for one in board(hmb, "--position", "c")["available"]} == {"C"}


def test_status_and_list_say_that_the_draft_is_under_way(hmb, last_team):
    assert "to make pick 1 of 40" in hmb("list")
    assert "to make pick 1 of 40" in hmb("status", "d") and "draft d --auto" in hmb("status", "d")


@pytest.mark.parametrize(
    "command",
    [
        "sim d",
        "roll d",
        "roll d 1",
        "score d 1 100 90",
        "import d any.csv",
        "roster d Celtics --generate",
        "roster d Celtics --from any.csv",
        "team d Celtics --rating 60",
        "team d Celtics --replace Otters:50",
        "team d Celtics --withdraw",
    ],
)
def test_play_and_changes_to_teams_wait_for_the_end(hmb, last_team, command):
    Path("any.csv").write_text("a,b\n1,2\n")
    before = api.export("hmb.db", "d")
    assert "until the draft is over; finish it with 'draft' first." in hmb.refuses(*command.split())
    assert api.export("hmb.db", "d") == before


@pytest.mark.parametrize("move", ["Bob Cousy", "--auto"])
def test_a_draft_goes_on_the_same_after_export_and_restore(hmb, last_team, move):
    hmb("draft", "d", move)
    hmb("export", "d", "--format", "json", "--out", "d.json")
    hmb("--db", "other.db", "restore", "d.json")
    ends = []
    for db in ("hmb.db", "other.db"):
        ends.append((api.draft(db, "d", auto=move != "--auto"), api.sim(db, "d", games=3)))
    assert ends[0] == ends[1] and len(ends[0][0]["picks"]) == 40


def test_restore_refuses_a_pick_from_outside_the_pool(hmb, last_team):
    hmb("draft", "d", "Bob Cousy")
    data = api.export("hmb.db", "d")
    data["draft"]["picks"][0][2] = 1957
    Path("d.json").write_text(json.dumps(data))
    assert "not in the pool" in hmb.refuses("--db", "other.db", "restore", "d.json")


def test_mend_takes_a_draft_back_to_before_a_corrupt_pick(hmb, last_team):
    hmb("follow", "d", last_team)
    picks = board(hmb)["picks"]
    with closing(sqlite3.connect("hmb.db")) as connection, connection:
        connection.execute("update competitions set draft = json_set(draft, '$.picks[3][2]', 1957)")
    assert "goes on from pick 4" in "".join(hmb.run("mend")[1:])
    assert api.draft("hmb.db", "d")["picks"] == picks[:3]


@pytest.mark.parametrize(("league", "has_aba"), [((), False), (("--league", "all"), True)])
def test_the_aba_is_in_the_pool_only_with_every_league(hmb, league, has_aba):
    hmb("new", "season", "d", "--year", 1957, "--games", 2, "--draft", 1974, *league)
    rows = csv.DictReader(hmb("export", "d", "--format", "csv", "--what", "pool").lstrip("\ufeff").splitlines())
    assert ("Julius Erving" in [row["player"] for row in rows]) == has_aba


def test_the_result_is_a_post_and_a_page_of_the_site(hmb):
    api.new_tournament("hmb.db", "d", ["Ants:40", "Bees:50"], draft="1962", picks=5, seed=1)
    names = [one["player"] for one in api.draft("hmb.db", "d", auto=True)["picks"]]
    hmb("site", "d", "--out", "site")
    for text in (hmb("export", "d", "--format", "bbcode", "--what", "draft"), Path("site/draft.html").read_text()):
        assert len(names) == 10 and all(name in text for name in names)


def test_a_queue_is_set_in_the_terminal_and_picks_at_the_next_turn(hmb, last_team):
    assert "follow a team first" in hmb.refuses("queue", "d", "Hal Greer")
    hmb("follow", "d", last_team)
    for player in ("Tom Gola", "Hal Greer", "Guy Rodgers"):
        hmb("queue", "d", player)
    hmb("queue", "d", "Rodgers", "--up")
    hmb("queue", "d", "Gola", "--remove")
    first, second = hmb("queue", "d").splitlines()[1:]
    assert "Guy Rodgers" in first and "Hal Greer" in second
    assert "No player in your queue" in hmb.refuses("queue", "d", "Gola", "--up")
    assert "needs a player" in hmb.refuses("queue", "d", "--remove")
    assert "a team of your own" in hmb.refuses("queue", "d", "--team", board(hmb)["teams"][0]["team"])
    assert [one["player"] for one in board(hmb, "Tom Gola")["picks"][7:9]] == ["Tom Gola", "Guy Rodgers"]


def test_a_drafted_tournament_is_seeded_by_a_draw_and_says_so(hmb):
    teams = ("1962 Celtics", "1962 Lakers", "1962 Warriors", "1962 Royals", "1962 Knicks", "1962 Packers")

    def seeds(name):
        return [team["name"] for team in json.loads(hmb("export", name, "--format", "json"))["teams"]]

    assert "seeded by a draw" in hmb("new", "tournament", "drafted", *teams, "--draft", 1962, "--seed", 1)
    hmb("new", "tournament", "drawn", *teams, "--seeding", "draw", "--seed", 1)
    hmb("new", "tournament", "ranked", *teams, "--seed", 1)
    assert seeds("drafted") == seeds("drawn") != seeds("ranked")
