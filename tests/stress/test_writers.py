import re
import threading

import pytest
from sqlalchemy import func, select

from league import api, limits
from league.errors import MachineError
from league.store.database import Database
from league.store.models import BOX_SCORES
from tests import processes


@pytest.mark.long
def test_writers_at_once_lose_nothing_and_play_no_game_twice(hmb, db):
    for name in ("shared", "alone"):
        hmb("new", "season", name, "--year", 1960, "--seed", 1)
    typed = {number: (number, 1) for number in range(296, 300)}
    writers = [processes.start("sim", "shared", "--games", 25) for _ in range(4)]
    writers += [processes.start("score", "shared", number, *points) for number, points in typed.items()]
    backup = processes.start("backup", "during.db")
    finished = [processes.finish(process) for process in writers]
    assert [ran.returncode for ran in finished] == [0] * 8
    assert sum(int(count) for ran in finished for count in re.findall(r"Played (\d+) games", ran.stdout)) == 100
    hmb("sim", "alone", "--games", 100)
    for number, points in typed.items():
        hmb("score", "alone", number, *points)
    assert hmb.json("games", "shared") == hmb.json("games", "alone")
    assert processes.finish(backup).returncode == 0 and "No damage" in hmb("--db", "during.db", "check")
    assert sum(bool(game["rolls"]) for game in hmb.json("--db", "during.db", "games", "shared")) % 25 == 0


@pytest.mark.long
def test_first_writers_at_once_make_one_database(hmb, db):
    writers = [processes.start("new", "tournament", name, "--best", 4) for name in ("a", "b", "c", "c")]
    assert sorted(processes.finish(process).returncode for process in writers) == [0, 0, 0, 2]
    assert sorted(one["name"] for one in hmb.json("list")) == ["a", "b", "c"]


def test_a_writer_waits_its_turn_then_says_the_league_is_busy(db, monkeypatch):
    api.new_tournament(db, "cup", ["A:1", "B:2"])
    with Database(db).writing():
        waiting = threading.Thread(target=api.sim, args=(db, "cup"))
        waiting.start()
        waiting.join(0.3)
        assert waiting.is_alive()
    waiting.join()
    assert api.export(db, "cup")["champion"]
    monkeypatch.setattr(limits, "WAIT_SECONDS", 0.2)
    with Database(db).writing(), pytest.raises(MachineError, match="The league is busy"):
        api.score(db, "cup", 1, 2, 1)


def test_a_reader_sees_a_consistent_snapshot(db):
    api.new_tournament(db, "cup", ["A:1", "B:2"])
    count = select(func.count()).select_from(BOX_SCORES)
    writer = threading.Thread(target=api.sim, args=(db, "cup"))
    with Database(db).reading() as connection:
        assert connection.scalar(count) == 0
        writer.start()
        writer.join(0.5)
        assert connection.scalar(count) == 0
    writer.join()
    with Database(db).reading() as connection:
        assert connection.scalar(count) == 1
