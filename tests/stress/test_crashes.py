import os
import random
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from league import limits
from league.store.database import Database
from tests import processes
from tests.builders import made_up_teams
from tests.conftest import SERVER
from tests.stress.crashes import ACTIONS, CrashTest


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def crash_test(request, tmp_path_factory):
    if request.param == "postgresql" and not SERVER:
        pytest.skip("HMB_TEST_POSTGRES names no server")
    return CrashTest(tmp_path_factory.mktemp("crashes"), on_server=request.param == "postgresql")


@pytest.mark.parametrize("action", ACTIONS)
@pytest.mark.long
def test_a_kill_leaves_a_change_complete_or_absent(crash_test, action):
    rng = random.Random(action)
    for _ in range(2):
        crash_test.kill_and_check(action, rng)


@pytest.fixture
def league(hmb):
    hmb("new", "season", "s", "--year", 2024, "--seed", 1)
    return hmb.export("s")


def limited(limit, amount):
    return lambda: resource.setrlimit(limit, (amount, amount))


def test_a_full_disk_changes_nothing(hmb, league):
    room = Path("hmb.db").stat().st_size
    ran = processes.finish(processes.start("sim", "s", preexec_fn=limited(resource.RLIMIT_FSIZE, room)))
    assert (ran.returncode, ran.stdout, ran.stderr.count("\n")) == (1, "", 1) and "no room" in ran.stderr
    assert hmb.export("s") == league and "No damage" in hmb("check")


@pytest.mark.parametrize(
    "arguments", [["export", "s", "--format", "json", "--out", "copy"], ["backup", "copy", "--force"]]
)
def test_a_full_disk_leaves_an_older_output_file_whole(league, arguments):
    Path("copy").write_text("older")
    ran = processes.finish(processes.start(*arguments, preexec_fn=limited(resource.RLIMIT_FSIZE, 9_000)))
    assert ran.returncode == 1 and "no room" in ran.stderr and ".part" not in ran.stderr
    assert sorted(os.listdir()) == ["copy", "hmb.db"] and Path("copy").read_text() == "older"


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_output_that_a_full_disk_cuts_short_is_an_error(league, monkeypatch, unbuffered):
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    with open("games.json", "w") as out:
        process = processes.start("games", "s", "--json", stdout=out, preexec_fn=limited(resource.RLIMIT_FSIZE, 9_000))
        ran = processes.finish(process)
    assert (ran.returncode, ran.stderr.count("\n")) == (1, 1) and "no room" in ran.stderr


def test_a_read_only_file_can_be_read_and_not_changed(hmb, league):
    Path("hmb.db").chmod(0o444)
    # Root can write anywhere, unless it drops that capability.
    prefix = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.geteuid() == 0 else []

    def run(*arguments):
        return subprocess.run(prefix + processes.command(*arguments), capture_output=True, text=True)

    assert run("standings", "s").returncode == 0
    ran = run("sim", "s")
    assert (ran.returncode, ran.stderr.count("\n")) == (1, 1) and "read-only" in ran.stderr
    assert hmb.export("s") == league


@pytest.mark.parametrize("arguments", [["games", "s"], ["status", "s"]])
def test_a_closed_pipe_ends_quietly(league, arguments):
    process = processes.start(*arguments)
    process.stdout.close()
    assert process.stderr.read() == ""
    assert process.wait() in (0, 1)


def test_ctrl_c_stops_a_waiting_writer_and_changes_nothing(hmb, league):
    with Database("hmb.db").writing():
        process = processes.start("sim", "s")
        while not any(Path(file.path).name == "hmb.db" for file in psutil.Process(process.pid).open_files()):
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        ran = processes.finish(process)
    assert (ran.returncode, ran.stdout) == (1, "") and "Stopped" in ran.stderr
    assert hmb.export("s") == league


def test_ctrl_c_while_a_connection_closes_prints_one_sentence(league):
    program = """
from sqlalchemy.engine.default import DefaultDialect
from league.cli import main
def interrupt(*_):
    raise KeyboardInterrupt
DefaultDialect.do_close = interrupt
main()
"""
    command = [sys.executable, "-c", program, "status", "s"]
    ran = subprocess.run(command, env=processes.environment(), capture_output=True, text=True)
    assert ran.stderr.startswith("Stopped.") and ran.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["new", "tournament", "t", *made_up_teams(513)], "limit is 512"),
        (["new", "tournament", "t", "--best", 512, "--format", "round-robin", "--legs", 200_000], "limit is 200,000"),
        (["new", "season", "t", "--year", 2024, "--games", 10**12], "--games"),
        (["new", "season", "x" * 100_000, "--year", 2024], "80 at most"),
        (["new", "season", "t", "--teams", "/dev/zero"], "64 MB"),
        (["restore", "/dev/zero"], "larger than any export"),
        (["forecast", "s", "--runs", 10**12], "10,000,000"),
    ],
)
@pytest.mark.long
def test_input_over_a_limit_is_refused_within_a_gigabyte_of_memory(league, arguments, message):
    ran = processes.finish(processes.start(*arguments, preexec_fn=limited(resource.RLIMIT_AS, 2**30)))
    assert ran.returncode == 2 and message in ran.stderr


@pytest.mark.long
def test_ctrl_c_stops_a_commit_that_waits_for_a_reader(hmb, league):
    with Database("hmb.db").reading():
        process = processes.start("score", "s", 1, 100, 90)
        while not Path("hmb.db-journal").exists():
            assert process.poll() is None
            time.sleep(0.01)
        time.sleep(0.3)
        process.send_signal(signal.SIGINT)
        process.wait(limits.WAIT_SECONDS / 2)  # it must stop while the reader is still there
    assert "Stopped" in processes.finish(process).stderr and hmb.export("s") == league
