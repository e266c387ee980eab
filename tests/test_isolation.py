"""Check that the program survives whatever a reader does, and reports what happened."""

import faulthandler
import os
import sys
import time
from functools import partial

import psutil
import pytest

from engine.errors import WayOut
from league import isolation, limits
from league.errors import Fault, FaultyFileError, LimitError, MachineError, NotFoundError
from league.isolation import allow_more_time, run_reader
from league.uploads import Upload

FILE = [Upload("file.csv", b"")]


def fail_with(error_class, *arguments, **options):
    raise error_class(*arguments, **options)


def work(seconds, earned=0):
    allow_more_time(earned)
    end = time.process_time() + seconds
    while time.process_time() < end:
        pass
    return "done"


def fill(megabytes):
    kept = [b"x" * 2**20 for _ in range(megabytes)]
    time.sleep(0.3)
    return len(kept)


def spin_in_native_code():
    return sum(range(10**15))


@pytest.fixture
def little_time(monkeypatch):
    monkeypatch.setattr(limits, "READ_MILLISECONDS", 10)
    monkeypatch.setattr(isolation, "_slowness", lambda: 1)


def test_a_reader_runs_in_another_process_which_is_gone_afterwards():
    pid = run_reader(os.getpid, FILE)
    assert pid != os.getpid() and not psutil.pid_exists(pid)


def test_what_a_reader_prints_does_no_harm():
    assert run_reader(partial(print, "noise", flush=True), FILE) is None


def test_a_readers_error_keeps_its_fields():
    faults = [Fault(2, "wins", "it is wrong", "file.csv")]
    with pytest.raises(FaultyFileError, match="row 2, column wins") as caught:
        run_reader(partial(fail_with, FaultyFileError, faults), FILE)
    assert caught.value.faults == faults
    parts = ("No such team; ", WayOut("teams", "look it up"))
    with pytest.raises(NotFoundError) as caught:
        run_reader(partial(fail_with, NotFoundError, *parts, field="name", nearest=["Otters"]), FILE)
    assert (caught.value.parts, caught.value.field, caught.value.nearest) == (parts, "name", ("Otters",))


def test_a_bug_is_not_blamed_on_the_file_and_keeps_its_traceback():
    with pytest.raises(RuntimeError, match="KeyError: 'oops'") as caught:
        run_reader(partial(fail_with, KeyError, "oops"), FILE)
    assert "in fail_with" in caught.value.__notes__[0]


@pytest.mark.parametrize("crash", [os.abort, faulthandler._sigsegv])
def test_a_crash_is_a_refusal(crash):
    with pytest.raises(LimitError, match=r"^file\.csv needs more than 420 MB of memory to read, or is damaged; copy"):
        run_reader(crash, FILE)


def test_native_code_that_never_ends_is_stopped(little_time):
    with pytest.raises(LimitError, match=r"^One of these 2 files takes too long to read; try another\.$"):
        run_reader(spin_in_native_code, FILE * 2, "try another")


def test_a_reader_that_hangs_is_stopped_in_the_end(monkeypatch):
    monkeypatch.setattr(isolation, "_STUCK_SECONDS", 0.1)
    with pytest.raises(LimitError, match="takes too long"):
        run_reader(partial(time.sleep, 600), FILE)


def test_waiting_for_a_busy_machine_costs_no_time(little_time, monkeypatch):
    monkeypatch.setattr(limits, "READ_MILLISECONDS", 700)
    assert run_reader(partial(time.sleep, 1), FILE) is None


def test_a_slow_machine_gets_more_time(little_time, monkeypatch):
    monkeypatch.setattr(isolation, "_slowness", lambda: 10_000)
    assert run_reader(partial(work, 0.3), FILE) == "done"


@pytest.mark.long
def test_a_reader_may_earn_more_time():
    assert run_reader(partial(work, 6, earned=60), FILE) == "done"


@pytest.mark.parametrize("megabytes", [210, 2_000], ids=["seen by the watchdog", "or by the system"])
def test_a_reader_is_stopped_at_its_memory_limit(monkeypatch, megabytes):
    monkeypatch.setattr(limits, "READ_MEMORY_BYTES", 200 * 2**20)
    with pytest.raises(LimitError, match="needs more than 200 MB of memory to read;"):
        run_reader(partial(fill, megabytes), FILE)


def test_a_larger_file_gets_more_time_and_memory(little_time, monkeypatch):
    monkeypatch.setattr(limits, "READ_MEMORY_BYTES", 2**20)
    monkeypatch.setattr(limits, "READ_STEP_BYTES", 1)
    assert run_reader(partial(fill, 20), [Upload("file.csv", bytes(1_000))]) == 20


@pytest.mark.parametrize("name", ["executable", "path"])
def test_a_reader_that_cannot_start_is_the_machines_fault(monkeypatch, tmp_path, name):
    with pytest.raises(MachineError, match="start"), monkeypatch.context() as patch:
        patch.setattr(sys, name, str(tmp_path / "gone") if name == "executable" else [])
        run_reader(os.getpid, FILE)
