"""Test the web edition's own Python natively: what it stores, how it runs jobs, and how it fetches libraries."""

import importlib
import io
import os
import random
import sqlite3
import sys
import zipfile
from contextlib import closing

import pytest

from league.actions.queries.reporting import ReportRequest, file_about
from league.errors import MachineError
from league.web.in_browser.folder_changes import PIECE_BYTES, FolderChanges
from league.web.in_browser.later_libraries import LaterLibraries
from league.web.memory.queued_jobs import QueuedJobs
from tests.builders import played, tournament

SIZES = (1, PIECE_BYTES - 1, PIECE_BYTES, PIECE_BYTES + 1, 3 * PIECE_BYTES)


def commit(database, statement, *values):
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute(statement, values)


@pytest.fixture
def database(tmp_path):
    """Provide a database of about ten pieces."""
    path = tmp_path / "hmb.db"
    commit(path, "CREATE TABLE notes (id INTEGER PRIMARY KEY, note)")
    commit(path, "INSERT INTO notes VALUES (1, 'a'), (2, zeroblob(?))", 10 * PIECE_BYTES)
    return path


def edit_at_random(database, luck):
    other = database.parent / luck.choice(["old.db", "backups/1.db", "backups/2.db"])
    content = luck.randbytes(luck.choice(SIZES))
    match luck.randrange(5):
        case 0:
            commit(database, "REPLACE INTO notes VALUES (?, ?)", luck.randrange(5), content)
        case 1:
            commit(database, "DELETE FROM notes WHERE id = ?", luck.randrange(5))
        case 2:
            commit(database, "VACUUM")
        case 3:
            other.parent.mkdir(exist_ok=True)
            other.write_bytes(content)
            os.utime(other, (0, luck.randrange(10**9)))  # the clock may not tick between two writes
        case 4:
            other.unlink(missing_ok=True)


@pytest.mark.parametrize("seed", range(3))
def test_applying_the_changes_rebuilds_the_folder(database, seed):
    luck, changes, content = random.Random(seed), FolderChanges(database), database.read_bytes()
    stored = {"hmb.db": dict(enumerate(content[at : at + PIECE_BYTES] for at in range(0, len(content), PIECE_BYTES)))}
    for _ in range(25):
        for _ in range(luck.randrange(4)):
            edit_at_random(database, luck)
        for change in changes.take():
            pieces = stored.pop(change["name"], {}) | dict(change["pieces"])
            if change["count"]:
                stored[change["name"]] = {number: pieces[number] for number in range(change["count"])}
        files = filter(os.path.isfile, database.parent.rglob("*"))
        assert {name: b"".join(pieces.values()) for name, pieces in stored.items()} == {
            path.relative_to(database.parent).as_posix(): path.read_bytes() for path in files
        }
        assert changes.take() == []


def test_a_small_commit_costs_one_piece_and_is_seen_though_the_clock_stood_still(database):
    changes, before = FolderChanges(database), database.stat()
    commit(database, "UPDATE notes SET note = 'b' WHERE id = 1")
    os.utime(database, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert database.stat().st_size == before.st_size
    assert [change["pieces"] for change in changes.take()] == [[(0, database.read_bytes()[:PIECE_BYTES])]]


def four_steps(progress):
    for done in range(1, 5):
        progress(done, 4)
    return "made"


def test_a_job_runs_only_when_asked_and_only_once():
    jobs, shown = QueuedJobs(), []
    job = jobs.start("topic", 1, four_steps)
    assert not job.wait(3600)
    for key in ("unknown", job.id, job.id):
        jobs.run(key, shown.append)
    assert job.wait(0) and job.result() == "made" and shown == [0, 25, 50, 75, 100]


def test_a_job_gives_way_to_a_page_even_if_its_work_catches_errors():
    def careful(progress):
        try:
            return four_steps(progress)
        except Exception:
            return "failed"

    jobs = QueuedJobs()
    job = jobs.start("topic", 1, careful)
    jobs.run(job.id, lambda percent: percent == 50)
    assert (job.finished, job.percent) == (False, 0) and jobs.start("topic", 1, careful) is job
    jobs.run(job.id, lambda percent: False)
    assert job.result() == "made"


def test_a_job_that_stores_never_gives_way():
    jobs = QueuedJobs()
    reading, storing = jobs.start("topic", 1, four_steps), jobs.start_storing(four_steps)
    assert [jobs.stores(key) for key in (reading.id, storing.id, "unknown")] == [False, True, False]
    jobs.run(storing.id, lambda percent: True)
    assert storing.finished and storing.result() == "made"


def test_scoresheets_for_the_browser_show_progress_page_by_page():
    situation, shown = played(tournament(8), 0), []
    request, jobs = ReportRequest(what="scoresheets", format="html", roomy=True), QueuedJobs()
    job = jobs.start("topic", 1, lambda progress: file_about(situation, request, progress))
    jobs.run(job.id, shown.append)
    pages = job.result().text.count('<section class="form-page">')
    assert pages > 1 and shown == [100 * done // pages for done in range(pages + 1)]


def test_a_job_holds_its_error_for_its_page():
    jobs = QueuedJobs()
    job = jobs.start("topic", 1, lambda progress: 1 / 0)
    jobs.run(job.id, lambda percent: False)
    assert job.wait(0)
    with pytest.raises(ZeroDivisionError):
        job.result()


def test_a_library_is_fetched_at_its_first_import_and_again_if_that_failed(tmp_path, monkeypatch):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        archive.writestr("late/__init__.py", "")
        archive.writestr("late/part.py", "ANSWER = 12")
    asked, answers = [], [None, content.getvalue()]

    def fetch(name):
        asked.append(name)
        return answers.pop(0)

    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "meta_path", [LaterLibraries({"late": "late.zip"}, fetch, tmp_path), *sys.meta_path])
    with pytest.raises(ModuleNotFoundError):
        importlib.import_module("never_listed")
    with pytest.raises(MachineError, match="connect to the internet"):
        importlib.import_module("late.part")
    for _ in range(2):
        assert importlib.import_module("late.part").ANSWER == 12
        del sys.modules["late"], sys.modules["late.part"]
    assert asked == ["late.zip", "late.zip"]
