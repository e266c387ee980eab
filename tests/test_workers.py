"""Real worker processes: the same answer on any number, and none left behind."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import psutil
import pytest

from league.competition.resolver import resolve
from league.forecast.run import forecast
from league.workers import shared_out
from tests.builders import tournament
from tests.processes import ROOT


def square(caller, sign, trouble, number):
    """The caller is held back until a worker has begun a task."""
    if os.getpid() == caller:
        deadline = time.monotonic() + 60
        while not sign.exists() and time.monotonic() < deadline:
            time.sleep(0.01)
        return number**2, caller
    sign.touch()
    if trouble == "dies":
        os._exit(1)
    if trouble == "raises":
        raise MemoryError
    return number**2, os.getpid()


def squares(sign, trouble=None, processes=2):
    """The processes that did the work, once the answers are seen to be right."""
    with shared_out(partial(square, os.getpid(), sign, trouble), range(20), processes) as results:
        found = sorted(results)
    assert [(number, answer) for number, (answer, _) in found] == [(number, number * number) for number in range(20)]
    return {pid for _, (_, pid) in found}


@pytest.mark.long
def test_threads_each_get_workers_that_end_with_the_block(tmp_path):
    with ThreadPoolExecutor(2) as threads:
        one, other = (pids - {os.getpid()} for pids in threads.map(squares, (tmp_path / "a", tmp_path / "b")))
    assert len(one) == len(other) == 1 and one != other
    assert not any(map(psutil.pid_exists, one | other))


@pytest.mark.parametrize("trouble", ["dies", "raises"])
def test_what_a_worker_fails_to_do_is_done_all_the_same(tmp_path, trouble):
    assert squares(tmp_path / "begun", trouble) == {os.getpid()}


def test_workers_that_cannot_start_are_done_without(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    assert squares(tmp_path, processes=4) == {os.getpid()}


def test_an_error_in_the_work_reaches_the_caller():
    with pytest.raises(ValueError, match="seven"), shared_out(int, ["1", "seven", "3"], 2) as results:
        list(results)


def test_a_forecast_is_the_same_on_any_number_of_workers_and_tells_its_progress():
    situation, told = resolve(tournament(8, format="groups")), []

    def dawdle(done, total):
        told.append((done, total))
        time.sleep(0.15)  # so that the workers are in time to help

    assert forecast(situation, 60_001, 3, 2, 3, dawdle) == forecast(situation, 60_001, 3, 2, 1)
    assert told == sorted(told) and len(told) > 2 and told[-1] == (60_001, 60_001)


UNGUARDED_SCRIPT = """
import signal, sys, psutil
from league.forecast.run import forecast
from league.competition.resolver import resolve
from tests.builders import season

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job is started deaf to it
told = []

def progress(done, total):
    workers = [child.pid for child in psutil.Process().children() if "--process-name" in child.cmdline()]
    if len(workers) == 2 and done >= int(sys.argv[1]) and not told:
        told.append(print(*workers, flush=True))

try:
    forecast(resolve(season(2025)), 10_000_000, 1, workers=3, progress=progress)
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
@pytest.mark.parametrize(("how", "after_runs"), [("Ctrl-C", 1), ("Ctrl-C", 150_000), ("kill", 150_000)])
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
                os.killpg(program.pid, signal.SIGINT)  # as a terminal does
            said = program.communicate(timeout=30)  # the pipes close when the last of its processes has gone
        finally:
            program.kill()
    assert how == "kill" or (program.returncode, said) == (130, ("", ""))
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

    with shared_out(Path.touch, tasks(), 2) as results:
        assert sorted(task.name for task, _ in results) == ["first", "second"]
