"""Run a version of hmb, from this checkout or from a commit, and measure its time and memory.

Each version runs in its own processes, through the command line or `league.api`, on databases that it created itself.
"""

import compileall
import json
import os
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple, Self

ROOT = Path(__file__).resolve().parents[1]
LAST_RELEASE = "b557043"

SEASON = "new season s --year 2024 --seed 1"
FINISHED_SEASON = (SEASON, "sim s")


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float  # of the process and the children that it waited for
    megabytes: float  # the peak memory of the largest of those processes

    def least(self, *others: "Cost") -> "Cost":
        return Cost(*map(min, zip(self, *others, strict=True)))

    def per(self, count: float) -> "Cost":
        return self._replace(seconds=self.seconds / count, processor_seconds=self.processor_seconds / count)


Trial = Callable[[], Cost]


class Version:
    """Runs one version of hmb in `folder`. Commands are written as they would be typed after `hmb`."""

    def __init__(self, folder: Path, source: Path) -> None:
        self.folder = folder
        self.output = ""  # of the last process
        self._databases: dict[tuple[str, ...], Path] = {}
        self._environment = {name: value for name, value in os.environ.items() if not name.startswith("HMB_")}
        self._environment["PYTHONPATH"] = str(source)
        folder.mkdir(exist_ok=True)
        for package in ("engine", "league", "migrations"):  # compile them, as an installer would
            compileall.compile_dir(source / package, quiet=1)

    @classmethod
    def of_checkout(cls, folder: Path) -> Self:
        return cls(folder, ROOT)

    @classmethod
    def of_commit(cls, folder: Path, commit: str) -> Self:
        archive = subprocess.run(["git", "archive", commit], cwd=ROOT, stdout=subprocess.PIPE)
        if archive.returncode:
            sys.exit(f"Nothing was compared: this needs a git clone that holds the commit {commit}.")
        (source := folder / "source").mkdir(parents=True)
        subprocess.run(["tar", "-x", "-C", source], input=archive.stdout, check=True)
        return cls(folder, source)

    def database(self, *commands: str) -> Path:
        """Return the database that these commands create, creating it only once. Trials get copies of it."""
        if commands not in self._databases:
            path = self.folder / f"made-{os.urandom(4).hex()}.db"
            if commands[:-1]:
                shutil.copy(self.database(*commands[:-1]), path)
            self.python("-m", "league", "--db", path, *shlex.split(commands[-1]))
            self._databases[commands] = path
        return self._databases[commands]

    def cold(self, command: str, on: Path | None = None, cores: int | None = None, status: int = 0) -> Trial:
        """Return a trial that runs a command in a new process, on a new copy of `on`. It must exit with `status`."""
        return lambda: self.python(
            "-m", "league", *self._arguments(command, on, "trial.db"), cores=cores, status=status
        )

    def warm(self, command: str, on: Path | None = None, warm_up: str = "", cores: int | None = None) -> Trial:
        """Return a trial that leaves out startup: its process first runs `warm_up`, or else the same command."""

        def trial() -> Cost:
            runs = [self._arguments(warm_up or command, on, "warm-up.db"), self._arguments(command, on, "trial.db")]
            return self.self_timed(ROOT / "benchmarks" / "stopwatch.py", json.dumps(runs), cores=cores)

        return trial

    @contextmanager
    def running(self, command: str, on: Path | None = None) -> Iterator["subprocess.Popen[str]"]:
        """Keep a command running until the block ends, on a copy of the database called running.db."""
        arguments = [sys.executable, "-P", "-m", "league", *self._arguments(command, on, "running.db")]
        piped = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        with subprocess.Popen(arguments, cwd=self.folder, env=self._environment, **piped) as process:
            try:
                yield process
            finally:
                process.terminate()

    def printed(self, command: str, on: Path | None = None) -> str:
        """Run a command and return its output."""
        self.cold(command, on)()
        return self.output

    def self_timed(self, *arguments: str | Path, cores: int | None = None) -> Cost:
        """Run a program that times itself. Its last line of output must be its seconds and processor seconds."""
        whole = self.python(*arguments, cores=cores)
        seconds, processor_seconds = map(float, self.output.splitlines()[-1].split())
        return whole._replace(seconds=seconds, processor_seconds=processor_seconds)

    def python(self, *arguments: str | Path, cores: int | None = None, status: int = 0) -> Cost:
        """Run Python with these arguments, and return the cost.

        A child's peak memory is never below its parent's, so a benchmark itself should load nothing large.
        """
        limit_cores = (lambda: os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])) if cores else None
        with TemporaryFile("w+", encoding="utf-8") as out, TemporaryFile("w+", encoding="utf-8") as err:
            started = time.perf_counter()
            process = subprocess.Popen(
                [sys.executable, "-P", *arguments],
                cwd=self.folder,
                env=self._environment,
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=err,
                preexec_fn=limit_cores,
            )
            _, ending, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
            process.returncode = os.waitstatus_to_exitcode(ending)
            out.seek(0)
            err.seek(0)
            if process.returncode != status:
                sys.exit(f"{shlex.join(map(str, arguments))} failed in {self.folder.name}:\n{err.read()}")
            self.output = out.read()
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return Cost(seconds, usage.ru_utime + usage.ru_stime, peak / 1e6)

    def _arguments(self, command: str, database: Path | None, name: str) -> list[str]:
        (copy := self.folder / name).unlink(missing_ok=True)
        if database:
            shutil.copy(database, copy)
            with copy.open("rb+") as file:  # or the command's commit would pay for writing the copy
                os.fsync(file.fileno())
        return ["--db", name, *shlex.split(command)]
