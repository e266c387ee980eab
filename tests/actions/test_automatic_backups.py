"""Test which automatic backups are made, and which are pruned."""

import datetime
import shutil
import stat
from pathlib import Path

import pytest

from league import api
from league.actions.backups import automatic_backups, deleting
from league.actions.support.access import local_access
from league.store.backups import backup_folder
from league.web.daily_backup import DailyBackup
from tests.builders import made_up_teams

NOW = datetime.datetime.now(datetime.UTC)
FIRST_RELEASE = Path(__file__).parents[1] / "frozen" / "format-1" / "hmb.db"


@pytest.fixture
def host(hmb):
    api.new_tournament("hmb.db", "cup", made_up_teams(12), format="round-robin", seed=1)
    return local_access("hmb.db")


def play():
    api.sim("hmb.db", "cup", games=1)


def days(count):
    return datetime.timedelta(days=count)


def noon(year, month, day):
    return datetime.datetime(year, month, day, 12).astimezone()


def files():
    return set(Path("hmb.db-backups").glob("*.db"))


def test_pruning_over_two_years_leaves_daily_weekly_and_monthly_backups(tmp_path):
    day = noon(2025, 1, 1)
    while day <= noon(2026, 12, 31):
        backup_folder.plan_backup(tmp_path, "daily", 1, day).path.touch()
        backup_folder.prune(tmp_path, day)
        day += days(1)
    kept = {(one.day.year, one.day.month, one.day.day) for one in backup_folder.list_backups(tmp_path)}
    last_days = {(2026, 12, day) for day in range(25, 32)}
    mondays = {(2026, 11, 30), (2026, 12, 7), (2026, 12, 14), (2026, 12, 21), (2026, 12, 28)}
    assert kept == last_days | mondays | {(2026, month, 1) for month in range(1, 13)}


def test_there_is_one_backup_a_day_and_only_of_something_new(host):
    assert automatic_backups.back_up_if_due(host, noon(2026, 3, 2))
    assert not automatic_backups.back_up_if_due(host, noon(2026, 3, 3))
    play()
    assert not automatic_backups.back_up_if_due(host, noon(2026, 3, 2) + datetime.timedelta(hours=11))
    assert automatic_backups.back_up_if_due(host, noon(2026, 3, 3)) and len(files()) == 2


@pytest.mark.long
def test_deletes_and_manual_backups_do_not_push_out_daily_backups(host):
    for ago in range(7, 0, -1):
        play()
        automatic_backups.back_up_if_due(host, NOW - days(ago))
    daily = files()
    for number in range(9):
        api.new_tournament("hmb.db", f"jug{number}", made_up_teams(2))
        deleting.delete(host, f"jug{number}")
        automatic_backups.revert_to(host, automatic_backups.back_up(host, "asked")[0])
    listed = automatic_backups.list_backups(host)
    assert len(daily) == 7 and daily <= files()
    assert [one.contents for one in listed if one.is_deleted] == [f"jug{number}" for number in range(8, -1, -1)]
    assert sum("asked" in one.reasons for one in listed) == 7


def test_a_clock_that_was_a_year_fast_costs_no_backup_and_makes_no_extra_ones(host):
    for ago in (3, 2, 1):
        play()
        automatic_backups.back_up_if_due(host, NOW - days(ago))
    api.new_tournament("hmb.db", "jug", made_up_teams(2))
    deleting.delete(host, "jug")
    automatic_backups.back_up_if_due(host, NOW + days(365))
    before = files()
    for _ in range(9):
        play()
        automatic_backups.back_up_if_due(host, NOW)
    assert len(before) == 5 and before < files() and len(files()) == 6


def test_an_unchanged_league_is_not_copied_again_unless_its_backup_is_damaged(host):
    made = [automatic_backups.back_up(host, "asked")[1] for _ in range(3)]
    automatic_backups.back_up_if_due(host, datetime.datetime.now(datetime.UTC))
    (only,) = automatic_backups.list_backups(host)
    assert made == [True, False, False] and only.reasons_text == "Daily, weekly, monthly, you asked for it"
    only.path.write_bytes(only.path.read_bytes().replace(b"Team 1", b"Teal 1"))
    assert automatic_backups.back_up(host, "asked")[1]


def test_a_server_backs_up_the_latest_play_when_it_stops(hmb, host):
    automatic_backups.back_up_if_due(host, datetime.datetime.now(datetime.UTC))
    for _ in range(2):
        with DailyBackup().running(host):
            play()
    latest, daily = automatic_backups.list_backups(host)
    assert (latest.reasons, daily.reasons[0]) == (["latest"], "daily")
    assert hmb.json("--db", latest.path, "status", "cup")["played"] == 2


def test_other_files_and_the_last_releases_backups_stay(host):
    folder = automatic_backups.back_up(host, "asked")[0].path.parent
    theirs = [folder / "mine.db", folder / "20200101T000000000000Z-before-delete-3.db"]
    for path in theirs:
        shutil.copy("hmb.db", path)
    for _ in range(8):
        play()
        automatic_backups.back_up(host, "asked")
    assert (
        all(path.exists() for path in theirs)
        and automatic_backups.list_backups(host)[-1].reasons_text == "Before a delete"
    )


def test_the_terminal_backs_up_before_play_on_each_later_day(hmb, host):
    hmb("sim", "cup", "--games", 2)
    hmb("sim", "cup", "--games", 1)
    assert "no backups yet" in hmb("backups")
    automatic_backups.back_up_before_play(host, NOW + days(1))
    (path,) = files()
    assert hmb.json("--db", path, "status", "cup")["played"] == 3 and path.name in hmb("backups")


def test_a_command_that_plays_makes_the_days_backup(hmb, host, monkeypatch):
    monkeypatch.setattr("league.store.heads.has_change_before", lambda *_: True)
    hmb("standings", "cup")
    assert not files()
    hmb("sim", "cup", "--games", 1)
    (path,) = files()
    assert hmb.json("--db", path, "status", "cup")["played"] == 0


@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_every_copy_has_the_databases_permissions(hmb, mode):
    shutil.copyfile(FIRST_RELEASE, "hmb.db")
    Path("hmb.db").chmod(mode)
    hmb("backup", "b.db")  # which upgrades it first
    hmb("invite", "mid-swiss", "--watch", "--for", "Wes")
    automatic_backups.back_up(local_access("hmb.db"), "asked")
    hmb("delete", "mid-double", "--yes")
    hmb("recover", "b.db", "--yes")
    Path("hmb.db").write_bytes(b"ruined" * 999)
    hmb("recover", "b.db", "--yes")
    modes = {path: stat.S_IMODE(path.stat().st_mode) for path in Path().rglob("*") if path.is_file()}
    assert len(modes) == 8 and set(modes.values()) == {mode}
