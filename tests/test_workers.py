"""Check that real worker processes give the same answer however many there are, and that none is left running."""

import errno
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest

from league.competition.resolver import resolve
from league.errors import MachineError
from league.forecast.run import forecast
from league.workers import parallel_map
from tests.builders import tournament
from tests.processes import ROOT


def square_with_pid(number):
    return number**2, os.getpid()


def squares(workers=2):
    """Check the answers and their order, and return the processes that did the work."""
    with parallel_map(square_with_pid, range(20), workers) as results:
        answers, pids = zip(*results, strict=True)
    assert list(answers) == [number * number for number in range(20)]
    return set(pids)


def test_one_worker_means_this_process():
    assert squares(workers=1) == {os.getpid()}


@pytest.mark.long
def test_threads_each_get_workers_that_end_with_the_block():
    with ThreadPoolExecutor(2) as threads:
        one, other = threads.map(squares, (2, 2))
    assert one.isdisjoint(other) and not any(map(psutil.pid_exists, one | other))


def test_a_worker_that_dies_is_the_machines_fault():
    with pytest.raises(MachineError, match="was stopped"), parallel_map(os._exit, [1, 1], 2) as results:
        list(results)


def test_workers_that_cannot_start_are_the_machines_fault(monkeypatch):
    def refuse(*arguments, **options):
        raise OSError(errno.EAGAIN, "Too many processes")

    monkeypatch.setattr("loky.backend.fork_exec.fork_exec", refuse)
    with pytest.raises(MachineError, match=r"could be started \(Too many processes\)"):
        squares()


def test_an_error_in_the_work_reaches_the_caller_and_drops_the_other_tasks_quietly(caplog):
    tasks = ["1", "seven", *["3" + " " * 200_000] * 50]  # each fills the pipe to the workers
    with pytest.raises(ValueError, match="seven"), parallel_map(int, tasks, 2) as results:
        list(results)
    assert not caplog.records


def test_a_forecast_is_the_same_on_any_number_of_workers_and_reports_its_progress():
    situation, reports = resolve(tournament(8, format="groups")), []
    in_workers = forecast(situation, 60_001, 3, 2, 3, lambda *step: reports.append(step))
    assert in_workers == forecast(situation, 60_001, 3, 2, 1)
    assert reports == sorted(reports) and len(reports) > 2 and reports[-1] == (60_001, 60_001)


UNGUARDED_SCRIPT = """
import signal, sys, threading, time, psutil
from league.forecast.run import forecast
from league.competition.resolver import resolve
from tests.builders import season

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
signal.signal(signal.SIGTERM, signal.default_int_handler)  # as in a command
runs_done = 0

def progress(done, total):
    global runs_done
    runs_done = done

def announce_workers():
    workers = []
    while len(workers) < 2 or runs_done < int(sys.argv[1]):
        time.sleep(0.02)
        workers = [child.pid for child in psutil.Process().children() if "--process-name" in child.cmdline()]
    print(*workers, flush=True)

threading.Thread(target=announce_workers, daemon=True).start()
try:
    forecast(resolve(season(2025)), 10_000_000, 1, workers=2, progress=progress)
except KeyboardInterrupt:
    sys.exit(130)
"""


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.long
@pytest.mark.skipif(sys.platform == "win32", reason="signals a process group")
@pytest.mark.parametrize(("how", "after_runs"), [("Ctrl-C", 0), ("Ctrl-C", 1), ("SIGTERM", 0), ("kill", 1)])
def test_stopping_the_program_stops_every_worker(tmp_path, how, after_runs):
    (tmp_path / "script.py").write_text(UNGUARDED_SCRIPT)
    command, env = [sys.executable, tmp_path / "script.py", str(after_runs)], os.environ | {"PYTHONPATH": str(ROOT)}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=env, start_new_session=True, **pipes) as program:
        try:
            pids = [int(pid) for pid in program.stdout.readline().split()]
            assert len(pids) == 2 and all(map(is_running, pids))
            if how == "kill":
                program.kill()
            else:
                os.killpg(program.pid, signal.SIGINT if how == "Ctrl-C" else signal.SIGTERM)  # as a terminal does
            output = program.communicate(timeout=30)  # the pipes close when the last of its processes has gone
        finally:
            program.kill()
    assert how == "kill" or (program.returncode, output) == (130, ("", ""))
    psutil.wait_procs([psutil.Process(pid) for pid in pids if is_running(pid)], timeout=1)
    assert not any(map(is_running, pids))


@pytest.mark.long
def test_workers_begin_while_an_iterator_is_still_making_tasks(tmp_path):
    def tasks():
        yield tmp_path / "first"
        deadline = time.monotonic() + 60
        while not (tmp_path / "first").exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        assert (tmp_path / "first").exists()
        yield tmp_path / "second"

    with parallel_map(Path.touch, tasks(), 2) as results:
        assert len(list(results)) == 2 and (tmp_path / "second").exists()
