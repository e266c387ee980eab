import compileall
import json
import os
import signal
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import create_engine, make_url

from league.cli import run
from tests.processes import ROOT
from tests.template_database import template_database  # noqa: F401

settings.register_profile(
    "hmb", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("hmb")

SERVER = os.environ.get("HMB_TEST_POSTGRES")


def pytest_configure():
    # A background job ignores Ctrl-C and `nohup` ignores hang-ups. The processes that tests stop must not inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if hasattr(signal, "SIGHUP"):
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
    os.environ["PYTHONPATH"] = str(ROOT)
    # Readers and commands run in processes of their own, where pytest's own filter does not reach.
    os.environ["PYTHONWARNINGS"] = "error::DeprecationWarning"
    for package in ("engine", "league", "migrations"):  # compile once, since writing bytecode may be turned off
        compileall.compile_dir(ROOT / package, quiet=2)


class Ran(NamedTuple):
    status: int
    out: str
    err: str


class Hmb:
    """Runs the command line in this process."""

    def __init__(self, capsys):
        self.capsys = capsys

    def run(self, *arguments):
        self.capsys.readouterr()
        status = run([str(argument) for argument in arguments])
        return Ran(status, *self.capsys.readouterr())

    def __call__(self, *arguments):
        ran = self.run(*arguments)
        assert ran.status == 0, ran.err
        return ran.out

    def json(self, *arguments):
        return json.loads(self(*arguments, "--json"))

    def export(self, name):
        return json.loads(self("export", name, "--format", "json"))

    def refuses(self, *arguments):
        """Check that a command is refused with nothing on standard output, and return its message."""
        ran = self.run(*arguments)
        assert (ran.status, ran.out) == (2, ""), ran
        return ran.err


def fresh_server_database():
    """Create an empty PostgreSQL database for this test process, and return its URL."""
    server = make_url(SERVER).set(drivername="postgresql+psycopg")
    name = f"hmb_test_{os.getpid()}"
    engine = create_engine(server, isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.exec_driver_sql(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
    engine.dispose()
    return server.set(database=name).render_as_string(hide_password=False)


@pytest.fixture
def hmb(tmp_path, monkeypatch, capsys):
    """Provide the command line, in an empty folder and on the default database."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HMB_DEBUG", "1")
    for name in ("HMB_DB", "HMB_LAUNCHER"):
        monkeypatch.delenv(name, raising=False)
    return Hmb(capsys)


@pytest.fixture(params=["sqlite", "postgresql"])
def db(request, hmb, tmp_path, monkeypatch):
    """Run a test on each kind of database, and point `hmb` at it."""
    if request.param == "postgresql" and not SERVER:
        pytest.skip("HMB_TEST_POSTGRES names no server")
    location = fresh_server_database() if request.param == "postgresql" else str(tmp_path / "hmb.db")
    monkeypatch.setenv("HMB_DB", location)
    return location
