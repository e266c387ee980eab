"""Run the command line as a real process."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def command(*arguments, module="league"):
    return [sys.executable, "-m", module, *map(str, arguments)]


def environment(**more):
    """Return the environment for a child process, without the pytest options that a nested pytest would inherit."""
    inherited = {name: value for name, value in os.environ.items() if name != "PYTEST_ADDOPTS"}
    return inherited | {"PYTHONPATH": str(ROOT)} | more


def start(*arguments, module="league", **options):
    piped = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command(*arguments, module=module), env=environment(), text=True, **piped | options)


def finish(process):
    out, err = process.communicate(timeout=300)
    assert "Traceback" not in (err or "")
    return subprocess.CompletedProcess(process.args, process.returncode, out, err)
