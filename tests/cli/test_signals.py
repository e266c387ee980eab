"""Test that a command cleans up after itself, whichever signal stops it."""

import signal
import time
from pathlib import Path

import pytest

from tests import processes


def start_writing_site(hmb, **options):
    hmb("new", "tournament", "cup", "--best", 16, "--best-of", 7, "--seed", 1)
    hmb("sim", "cup")
    process = processes.start("site", "cup", "--out", "site", **options)
    while process.poll() is None and not any(Path("site").glob("*.part/*")):
        time.sleep(0.002)
    return process


@pytest.mark.parametrize(
    "name", ["SIGTERM", *(pytest.param(one, marks=pytest.mark.long) for one in ("SIGHUP", "SIGINT"))]
)
def test_a_stopped_command_leaves_nothing_half_written(hmb, name):
    process = start_writing_site(hmb)
    for _ in range(1 if name == "SIGINT" else 2):  # as `timeout` and a closing window send them
        process.send_signal(getattr(signal, name))
        time.sleep(0.001)
    ended = processes.finish(process)
    assert ended.returncode == 1 and "Stopped" in ended.stderr
    assert [path.name for path in Path().iterdir()] == ["hmb.db"]


@pytest.mark.long
def test_nohup_is_respected(hmb):
    process = start_writing_site(hmb, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
    process.send_signal(signal.SIGHUP)
    assert processes.finish(process).returncode == 0 and Path("site/index.html").exists()
