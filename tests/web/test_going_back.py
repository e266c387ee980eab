"""Test going back to a backup: what happens to links, recovery from any damage, and that it is all or nothing."""

import errno
import random
import shutil
import sqlite3
from contextlib import closing
from itertools import takewhile
from pathlib import Path, PureWindowsPath

import pytest

from league import api
from league.actions.backups import automatic_backups
from league.actions.queries import summaries
from league.actions.support.access import local_access
from league.store.backups import replacing
from league.store.connections import sqlite_uri
from league.web.app import create_app
from tests.builders import made_up_teams
from tests.marks import long_except
from tests.processes import finish, start
from tests.web.client import Page, WebClient
from tests.web.club import Club


def new_cup(db="hmb.db", teams=("Ants:60", "Bees:50", "Cats:40", "Dogs:30")):
    api.new_tournament(db, "cup", teams, seed=1)


def have_access(*clients):
    return [one.client.get("/c/cup/").status_code == 200 for one in clients]


def zero_the_start():
    Path("hmb.db").write_bytes(bytes(512) + Path("hmb.db").read_bytes()[512:])


def test_the_page_names_who_loses_a_link_and_going_forward_restores_it(db, club):
    new_cup(db)
    host, ann, cy = club.host(), club.guest("cup", "Ann"), club.guest("cup", "Cy")
    earlier = host.press("/backups", "Back up now").link("Go back to this")
    bob, di = club.guest("cup", "Bob"), club.guest("cup", "Di")
    host.press("/backups", "Back up now")
    assert "links for Bob and Di will stop working" in host.get(earlier).text
    assert "links for Bob and Di do not work now" in host.press(earlier, "Go back to it").text
    assert have_access(ann, bob, cy, di) == [True, False, True, False]
    later = host.get("/backups").link("Go back to this")
    assert "links for Bob and Di will work again" in host.get(later).text
    host.press(later, "Go back to it")
    assert have_access(ann, bob, cy, di) == [True] * 4


def test_no_backup_brings_back_a_revoked_link(hmb, db, club):
    new_cup(db)
    ann, bob = club.guest("cup", "Ann"), club.guest("cup", "Bob")
    hmb("backup", "b.db")
    hmb("revoke", "cup", "Bob")
    hmb("recover", "b.db", "--yes")
    hmb("recover", "b.db", "--yes")
    assert have_access(ann, bob) == [True, False]
    hmb("delete", "cup", "--yes")
    assert have_access(ann) == [False]
    hmb("restore", "b.db", "--only", "cup")
    assert have_access(ann, bob) == [True, False]


@pytest.mark.parametrize("is_invited_anew", [False, True])
def test_revoking_someone_ends_the_link_that_they_lost_by_going_back(hmb, db, club, is_invited_anew):
    new_cup(db)
    hmb("backup", "before.db")
    bob = club.guest("cup", "Bob", role="commissioner")
    hmb("backup", "after.db")
    hmb("recover", "before.db", "--yes")
    if is_invited_anew:
        club.key("cup", "Bob")
    hmb("revoke", "cup", "bob")
    hmb("recover", "after.db", "--yes")
    assert have_access(bob) == [False]


def test_links_outlive_a_ruined_file_and_a_revoked_one_does_not(hmb):
    new_cup()
    club = Club("hmb.db")
    host, ann, bob = club.host(), club.guest("cup", "Ann"), club.guest("cup", "Bob")
    backup = host.press("/backups", "Back up now").link("Go back to this")
    hmb("revoke", "cup", "Bob")
    zero_the_start()
    host.press(backup, "Go back to it")
    assert have_access(ann, bob) == [True, False]


def test_a_deleted_competition_comes_back_alone_with_one_click(db, club):
    new_cup(db)
    api.new_tournament(db, "vase", made_up_teams(4))
    host, ann = club.host(), club.guest("cup", "Ann", team="Ants")
    shelf = host.press("/delete/cup", "Delete it")
    api.sim(db, "vase")
    vase = api.export(db, "vase")
    assert host.press(shelf.link("Bring it back"), "Bring it back").path == "/c/cup/"
    assert api.export(db, "vase") == vase and have_access(ann) == [True]
    assert host.get("/backups").texts(".fold .badge") == ["brought back"]


def test_a_competition_that_still_exists_comes_back_under_a_new_name(web, hmb):
    new_cup()
    backups = web.press("/backups", "Back up now")
    api.sim("hmb.db", "cup")
    assert web.press(backups.link("Bring one back"), "Bring it back").path == "/c/cup-2/"
    assert [(one["name"], one["played"]) for one in hmb.json("list")] == [("cup", 3), ("cup-2", 0)]


def damaged(content, seed):
    """Return the file with its start zeroed, cut short, or with a run of zeros or noise, mostly near the start."""
    rng = random.Random(seed)
    if seed < 4:
        return [bytes(512) + content[512:], b"", content[:50], content[: len(content) // 2]][seed]
    at = rng.randrange(rng.choice([100, 4096, len(content)]))
    length = rng.choice([1, 4, 512, 8192])
    return content[:at] + rng.choice([bytes(length), rng.randbytes(length)]) + content[at + length :]


@pytest.mark.parametrize("seed", long_except(range(4), range(60)))
def test_the_browser_goes_back_however_the_file_is_damaged(hmb, seed):
    new_cup()
    api.sim("hmb.db", "cup", games=2)
    then = api.export("hmb.db", "cup")
    automatic_backups.back_up(local_access("hmb.db"), "daily")
    api.sim("hmb.db", "cup")
    Path("hmb.db").write_bytes(damaged(Path("hmb.db").read_bytes(), seed))
    web = WebClient(create_app(local_access("hmb.db")))
    assert Page(web.client.get("/")).html.select_one("a[href='/backups']")
    web.press(web.get("/backups").link("Go back to this"), "Go back to it")
    assert api.export("hmb.db", "cup") == then and "No damage" in hmb("check")


@pytest.mark.long
@pytest.mark.parametrize("options", [[], ["--share", "--host", "127.0.0.1"]])
def test_the_server_starts_on_a_ruined_file_and_names_it(hmb, options):
    new_cup()
    zero_the_start()
    process = start("serve", "--port", 0, "--no-browser", *options)
    address = process.stdout.readline()
    said = "".join(takewhile(lambda line: "is running" not in line, process.stderr))
    process.terminate()
    finish(process)
    assert address.startswith("http://127.0.0.1") and "offers your backups" in said
    assert str(Path("hmb.db").absolute()) in said


def test_the_empty_shelf_names_its_file_and_the_way_to_another(web):
    text = web.get("/").text
    assert str(Path("hmb.db").absolute()) in text and "--db FILE" in text


def test_a_full_disk_at_any_step_leaves_the_old_or_the_new_and_the_message_is_true(hmb, monkeypatch):
    """Fill the disk at the first write to a database, then at the second, and so on until the command succeeds."""
    new_cup()
    club = Club("hmb.db")
    ann = club.guest("cup", "Ann")
    hmb("backup", "b.db")
    api.sim("hmb.db", "cup")
    writing, copy_aside, room, statuses = type(club.access.database).writing, replacing.save_old_copy, [0], []

    def or_full(write):
        def attempt(*arguments, **options):
            room[0] -= 1
            if room[0] < 0:
                raise OSError(errno.ENOSPC, "No space left on device")
            return write(*arguments, **options)

        return attempt

    monkeypatch.setattr("league.store.database.Database.writing", or_full(writing))
    monkeypatch.setattr(replacing, "save_old_copy", or_full(copy_aside))
    while 0 not in statuses:
        room[0] = len(statuses)
        statuses.append(hmb.run("recover", "b.db", "--yes").status)
        room[0] = 99
        assert hmb.json("status", "cup")["played"] == (3 if statuses[-1] else 0) and have_access(ann) == [True]
    assert len(statuses) > 2 and len(list(Path().glob("*.replaced-*"))) == 1


def test_a_swapped_file_is_shown_and_the_old_form_is_refused(web, hmb):
    new_cup()
    new_cup("other.db", ["Elks:60", "Foxes:50", "Gnus:40", "Hens:30"])
    form = web.get("/c/cup/desk/games/1")
    assert "Ants" in web.get("/c/cup/teams").text
    shutil.copy("other.db", "hmb.db")
    teams = web.get("/c/cup/teams").text
    assert "Elks" in teams and "Ants" not in teams
    assert "othing was saved" in web.press(form, "Save the score", visitor_points="90", home_points="100").text
    assert hmb.json("status", "cup")["played"] == 0


def test_two_copies_of_a_league_that_are_played_apart_share_no_later_revision(hmb):
    new_cup()
    shutil.copy("hmb.db", "laptop.db")
    for db, points in (("hmb.db", 90), ("laptop.db", 110)):
        api.score(db, "cup", 1, points, 100)
    assert summaries.revision(local_access("hmb.db"), "cup") != summaries.revision(local_access("laptop.db"), "cup")


def test_sqlite_opens_the_uri_of_a_windows_share(tmp_path):
    """Use a share's name that leads to a real file, since on this system //tmp/x is /tmp/x."""
    share = PureWindowsPath(f"/{tmp_path.as_posix()}/100% mine#1.db")
    assert share.as_uri().startswith(f"file://{tmp_path.parts[1]}/")
    with closing(sqlite3.connect(sqlite_uri(share), uri=True)) as file:
        file.execute("CREATE TABLE made (here)")
    assert (tmp_path / "100% mine#1.db").exists()
