"""Check that friends see "Host" or a chosen name, never the login name, and that no guest can pose as the host."""

import datetime
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from league.actions.competitions import log
from league.competition.display_names import guest_name
from league.store import checksums
from league.store.connections import file_of
from league.store.migrate import empty_database
from tests.web.club import Club
from tests.web.test_shared_game import TABLE

LOGIN = "jsmith71"
TEAMS = ("Ants:49", "Cats:45", "Dogs:44", "Bees:60")


@pytest.fixture(autouse=True)
def login(monkeypatch):
    monkeypatch.setattr("getpass.getuser", lambda: LOGIN)


@pytest.fixture
def cup(hmb, db):
    hmb("new", "tournament", "cup", *TEAMS, "--seeding", "listed", "--follow", "Ants")


def names_in_log(client):
    return client.get("/c/cup/log").texts("td:nth-child(2)")


@pytest.mark.parametrize("chosen", ["", "<b>Mike"])
def test_nothing_that_a_friend_can_open_has_the_login_name(hmb, cup, club, guest, chosen):
    bob, cy, host = guest("cup", "Bob", team="Bees"), guest("cup", "Cy", role="commissioner"), club.host()
    stale = bob.get(TABLE)
    host.press(TABLE, "Roll space")
    host.press("/c/cup/desk/links", "Save your name", host_name=chosen)
    host.get(TABLE)
    name = chosen or "Host"
    seen = [bob.press(stale, "Roll space"), bob.press(TABLE, "‹ Step back")]
    assert seen[0].notices[0].startswith(f"{name} changed game 1") and f"ask {name} or" in seen[1].notices[0]
    for path in ("log", "waiting", "share/waiting", "games/1/table"):
        seen.append(bob.get(f"/c/cup/{path}"))
        assert name in seen[-1].text
    seen += [cy.get(f"/c/cup/{path}") for path in ("", "desk/", "desk/links", "log")]
    assert not [page.path for page in seen if LOGIN in page.response.text]
    assert LOGIN not in str(hmb.export("cup")) + hmb("log", "cup") + str(log.read_log(club.as_guest(bob), "cup"))
    assert bob.get(bob.get("/c/cup/log").link(name)).texts("td:first-child") == ["rolling game 1"]


def test_the_logs_filter_does_not_confirm_or_suggest_the_login_name(hmb, cup, guest):
    hmb("score", "cup", 1, 90, 99)
    wes = guest("cup", "Wes")
    assert "Nobody called" in wes.get(f"/c/cup/log?by={LOGIN}", 404).text
    assert LOGIN not in wes.get("/c/cup/log?by=jsmith7", 404).text
    assert [(one["who"], one["actor"]) for one in hmb.json("log", "cup", "--by", LOGIN)] == [("Host", LOGIN)]


@pytest.mark.parametrize(
    "who", ["host", "The Host", "H0ST", "Ho\u200bst", "\u041d\u043est", "h o s t", "MÍKE", "Mike."]
)
def test_no_link_is_made_in_a_name_like_the_hosts(hmb, cup, who):
    hmb("host", "Mike")
    assert "taken for the host" in hmb.refuses("invite", "cup", "--watch", "--for", who)


@pytest.mark.parametrize("who", ["Ghost", "Mike B", "Hosta"])
def test_other_names_are_left_alone(who):
    assert guest_name(who, "Mike") == who


def test_a_guest_and_the_host_never_share_a_name(hmb, cup, guest):
    namesake, mike = guest("cup", LOGIN, team="Cats"), guest("cup", "Mike", team="Bees")
    hmb("title", "cup", "The Cup")
    namesake.press("/c/cup/games/2/table", "Roll space")
    mike.press(TABLE, "Roll space")
    assert "on a friend's link" in hmb.refuses("host", "mike")
    hmb("revoke", "cup", "Mike")
    hmb("host", "Mike")
    assert names_in_log(namesake) == ["Mike (guest)", LOGIN, "Mike Host"]
    assert [one["description"] for one in hmb.json("log", "cup", "--by", LOGIN)] == ["rolling game 2"]


def test_a_commissioner_cannot_name_the_host(cup, guest):
    cy = guest("cup", "Cy", role="commissioner")
    page = cy.get("/c/cup/desk/links")
    assert "Save your name" not in page.text
    action, data = page.form("Make the link", do="name", host_name="Cy")
    assert cy.client.post(action, data=data, headers={"Origin": "http://localhost"}).status_code == 403


def convert_to_last_release(path, actors):
    """Copy the rows into the schema of that release, and give the log's rows these names, oldest first."""
    Path(path).rename("today.db")
    with empty_database("hmb_0007") as connection, closing(sqlite3.connect(path)) as file:
        file_of(connection).backup(file)
    with closing(sqlite3.connect(path)) as file, file:
        file.row_factory = sqlite3.Row
        file.execute("ATTACH 'today.db' AS today")
        for table in (
            "competitions",
            "entrants",
            "fixtures",
            "box_scores",
            "heads",
            "changes",
            "invites",
            "shared_server",
        ):
            columns = ", ".join(f'"{column["name"]}"' for column in file.execute(f"PRAGMA main.table_info({table})"))
            file.execute(f"INSERT INTO main.{table} SELECT {columns} FROM today.{table}")
        # That release had no absences, so their part comes out of the checksum.
        (checksum,) = file.execute("SELECT checksum FROM heads").fetchone()
        file.execute("UPDATE heads SET checksum = ?", (checksum ^ checksums.of_record({"absences": "season"}),))
        file.execute("UPDATE main.counter SET revision = (SELECT revision FROM today.counter)")
        for row, actor in zip(file.execute("SELECT * FROM changes ORDER BY step").fetchall(), actors, strict=True):
            values = {name: row[name] for name in ("step", "kind", "description", "replaced_revision")}
            time = datetime.datetime.fromisoformat(row["time"])
            checksum = checksums.of_record(values | {"before": json.loads(row["before"]), "actor": actor, "time": time})
            file.execute("UPDATE changes SET actor = ?, checksum = ? WHERE step = ?", (actor, checksum, row["step"]))


def test_the_login_names_that_a_release_stored_are_hidden_too(hmb):
    hmb("new", "tournament", "cup", *TEAMS, "--format", "round-robin")
    club = Club("hmb.db")
    keys = [club.key("cup", "Ann", team="Ants"), club.key("cup", "Cy", role="commissioner")]
    club.stop()
    for game in (1, 2, 3, 4):
        hmb("score", "cup", game, 90, 99)
    for title in ("One", "Two"):
        hmb("title", "cup", title)
    # The host has had two logins, and Bob's link has been revoked.
    convert_to_last_release("hmb.db", [LOGIN, "old-laptop", "Ann", "Bob", "Cy", "old-laptop"])
    club = Club("hmb.db")
    assert names_in_log(club.with_keys(keys[0]))[::-1] == ["Host", "Host", "Ann", "Bob", "Cy", "Host"]
    club.stop()
    assert "No damage" in hmb("check")


def test_the_chosen_name_survives_mending(hmb):
    hmb("new", "tournament", "cup", *TEAMS)
    hmb("sim", "cup")
    hmb("host", "Mike")
    with closing(sqlite3.connect("hmb.db")) as file, file:
        file.execute("UPDATE changes SET by_host = NULL")
    assert "damaged" in hmb.run("log", "cup").err
    hmb("mend")
    assert "as Mike" in hmb("host")
