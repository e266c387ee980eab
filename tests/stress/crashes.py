"""Kill real processes at random moments, and check their databases: `python -m tests.stress.crashes --kills 200`.

With `--postgres`, they work on the server that HMB_TEST_POSTGRES names. Only our own processes are killed.
"""

import argparse
import contextlib
import csv
import random
import shutil
import tempfile
import time
from collections import Counter
from pathlib import Path

from sqlalchemy import NullPool, create_engine, make_url, text

from league import api
from league.actions.backups import checking
from league.actions.friends import invites
from league.actions.games.import_results import ImportRequest, import_results
from league.actions.support.access import local_access
from league.cli.uploads import read_upload
from league.store.backups.copying import replace_rows
from league.store.database import Database
from tests import processes
from tests.conftest import SERVER, fresh_server_database
from tests.stress.future import later_version

ACTIONS = ("sim", "import", "undo", "recover", "migration")


class OnFile:
    def __init__(self, folder):
        self.folder = folder / "run"
        self.path = self.folder / "hmb.db"

    def copy_of(self, template):
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir()
        return shutil.copy(template, self.path)

    def is_writing(self):
        return (self.folder / "hmb.db-journal").exists()


class OnServer:
    def __init__(self):
        server = make_url(SERVER).set(drivername="postgresql+psycopg")
        self.watcher = create_engine(server, isolation_level="AUTOCOMMIT", poolclass=NullPool).connect()

    def copy_of(self, template):
        self.url = fresh_server_database()
        with Database(template).reading() as source, Database(self.url).writing(create=True) as target:
            replace_rows(source, target)
        return self.url

    def is_writing(self):
        query = text("SELECT count(*) FROM pg_stat_activity WHERE datname = :name AND backend_xid IS NOT NULL")
        return bool(self.watcher.scalar(query, {"name": make_url(self.url).database}))


class CrashTest:
    """Holds a season with 400 games played, which is copied again for each kill."""

    def __init__(self, folder, on_server=False):
        self.folder = Path(folder)
        self.place = OnServer() if on_server else OnFile(self.folder)
        self.template, self.results = self.folder / "template.db", self.folder / "results.csv"
        api.new_season(self.template, "s", year=2024, seed=1)
        api.sim(self.template, "s", games=100)
        invites.invite(local_access(self.template), invites.InviteRequest(competition="s", who="Wes", role="watcher"))
        undone = api.export(self.template, "s")
        self.backup = shutil.copy(self.template, self.folder / "backup.db")
        api.sim(self.template, "s", games=300)
        self.before = api.export(self.template, "s")
        api.sim(finished := self._copy(), "s")
        self.finished = api.export(finished, "s")
        keys = ("id", "visitor", "home", "visitor_points", "home_points")
        with self.results.open("w", newline="") as file:
            csv.writer(file).writerows([keys, *([game[key] for key in keys] for game in self.finished["games"][:1200])])
        import_results(
            local_access(imported := self._copy()), ImportRequest(competition="s", files=[read_upload(self.results)])
        )
        self.after = {
            "sim": self.finished,
            "import": api.export(imported, "s"),
            "undo": undone,
            "recover": undone,
            "migration": self.before,
        }
        self.seconds = {}

    def kill_and_check(self, action, rng):
        """Kill a command and check the database. Return whether it was before, inside or after its transaction."""
        if action not in self.seconds:
            self.seconds[action] = self._time(action)
        whole_run, transaction = self.seconds[action]
        path = self._copy()
        process = self._start(action, path)
        # Most of a run is start-up, so most kills wait for the writing to begin.
        if rng.random() < 0.7:
            _wait_for(self.place.is_writing, process)
            time.sleep(rng.uniform(0, transaction * 1.2))
        else:
            time.sleep(rng.uniform(0, whole_run))
        was_writing = self.place.is_writing()
        process.kill()
        acknowledged = bool(processes.finish(process).stdout)
        with later_version() if action == "migration" else contextlib.nullcontext():
            found = api.export(path, "s")
            assert found in ([self.after[action]] if acknowledged else [self.before, self.after[action]])
            assert checking.check(local_access(path)).damage == []
            assert [one.who for one in invites.holders(local_access(path), "s")] == ["Wes"]
            api.sim(path, "s")
            assert _scores(api.export(path, "s")) == _scores(self.finished)
        for backup in [*self.folder.rglob("*.bak"), *self.folder.rglob("*.replaced-*.db")]:
            assert api.export(backup, "s") == self.before
            backup.unlink()
        return "inside" if was_writing else "after" if acknowledged or found != self.before else "before"

    def _time(self, action):
        path, started = self._copy(), time.monotonic()
        process = self._start(action, path)
        _wait_for(self.place.is_writing, process)
        writing = time.monotonic()
        _wait_for(lambda: not self.place.is_writing(), process)
        written = time.monotonic()
        assert processes.finish(process).returncode == 0
        return time.monotonic() - started, written - writing

    def _start(self, action, path):
        if action == "migration":
            return processes.start("--db", path, "status", "s", module="tests.stress.future")
        if action == "recover":
            return processes.start("--db", path, "recover", self.backup, "--yes")
        return processes.start("--db", path, action, "s", *[self.results] * (action == "import"))

    def _copy(self):
        return self.place.copy_of(self.template)


def _wait_for(condition, process):
    while not condition() and process.poll() is None:
        time.sleep(0.0002)


def _scores(export):
    return [
        (game["id"], game["visitor"], game["home"], game["visitor_points"], game["home_points"])
        for game in export["games"]
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        test, dice = CrashTest(scratch, options.postgres), random.Random(options.seed)
        chosen = [ACTIONS[number % len(ACTIONS)] for number in range(options.kills)]
        moments = Counter((action, test.kill_and_check(action, dice)) for action in chosen)
    for (name, moment), count in sorted(moments.items()):
        print(f"{name:10} killed {moment:6} its transaction: {count}")
    print(f"All {options.kills} databases opened, passed their checks and played on to the same season.")
