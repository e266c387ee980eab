"""Real worker processes: the same answer on any number, and none left behind."""

import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from league.competition.resolver import resolve
from league.forecast import workers
from league.forecast.run import forecast
from tests.builders import tournament

RUNS = 100_001


@pytest.fixture(scope="module")
def situation():
    return resolve(tournament(8, format="groups"))


@pytest.fixture(scope="module")
def alone(situation):
    return forecast(situation, RUNS, 3, team=2, workers=1)


@pytest.fixture
def started(monkeypatch):
    processes, popen = [], subprocess.Popen

    def start(*arguments, **options):
        processes.append(popen(*arguments, **options))
        return processes[-1]

    monkeypatch.setattr(subprocess, "Popen", start)
    return processes


def on_a_workers_batch(monkeypatch, then):
    """Call `then` whenever a worker takes a batch. Gives a progress that holds this process back until one has."""
    take, taken = workers._Job.take, threading.Event()

    def spy(job, wait=False):
        batch = take(job, wait)
        if batch and threading.current_thread() is not threading.main_thread():
            then()
            taken.set()
        return batch

    def progress(done, total):
        assert not done or taken.wait(60)

    monkeypatch.setattr(workers._Job, "take", spy)
    return progress


@pytest.mark.parametrize("count", [2, 3])
def test_the_same_on_any_number_of_workers(situation, alone, count, monkeypatch, started):
    given_back, give_back = [], workers._Job.give_back
    monkeypatch.setattr(workers._Job, "give_back", lambda job, some: given_back.extend(some) or give_back(job, some))
    assert forecast(situation, RUNS, 3, 2, count, on_a_workers_batch(monkeypatch, lambda: None)) == alone
    assert len(started) == count - 1 and all(process.poll() is not None for process in started)
    assert not given_back


def test_a_dead_workers_batch_is_played_all_the_same(situation, alone, monkeypatch, started):
    assert forecast(situation, RUNS, 3, 2, 2, on_a_workers_batch(monkeypatch, lambda: started[0].kill())) == alone


def test_workers_that_cannot_start_are_done_without(situation, alone, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    assert forecast(situation, RUNS, 3, 2, 4) == alone


def test_progress_rises_to_the_number_of_runs(situation):
    told = []
    forecast(situation, 20_000, 1, workers=1, progress=lambda done, total: told.append((done, total)))
    assert told == sorted(told) and len(told) > 2 and told[-1] == (20_000, 20_000)


SCRIPT = """
import signal, subprocess, sys
from league.forecast.run import forecast
from league.competition.resolver import resolve
from tests.builders import season

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job is started deaf to it
started, popen, told = [], subprocess.Popen, []
subprocess.Popen = lambda *arguments, **options: started.append(popen(*arguments, **options)) or started[-1]

def progress(done, total):
    if done >= int(sys.argv[1]) and not told:
        told.append(print(*(process.pid for process in started), flush=True))

try:
    forecast(resolve(season(2025)), 10_000_000, 1, workers=3, progress=progress)
except KeyboardInterrupt:
    sys.exit(130)
"""


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


@pytest.mark.skipif(sys.platform != "linux", reason="looks for processes in /proc")
@pytest.mark.parametrize(("how", "after_runs"), [("SIGINT", 1), ("SIGINT", 60_000), ("SIGKILL", 60_000)])
def test_stopping_the_program_stops_every_worker(how, after_runs):
    command, root = [sys.executable, "-c", SCRIPT, str(after_runs)], Path(__file__).parents[2]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=root, start_new_session=True, **pipes) as program:
        try:
            pids = program.stdout.readline().split()
            assert len(pids) == 2 and all(map(is_running, pids))
            os.killpg(program.pid, getattr(signal, how))  # as a terminal does
            assert program.communicate(timeout=30) == ("", "")
        finally:
            program.kill()
    if how == "SIGINT":
        assert program.returncode == 130
    else:
        deadline = time.monotonic() + 30  # orphans stop when they find their pipes closed
        while any(map(is_running, pids)) and time.monotonic() < deadline:
            time.sleep(0.02)
    assert not any(map(is_running, pids))
