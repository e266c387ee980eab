"""Simulate a league night: 30 owners roll and 100 watchers follow, while the server is killed and restarted twice.

It uses a half-played season with the server's dice, on SQLite and on the PostgreSQL server that HMB_TEST_POSTGRES
names. Each owner rolls 1.5 to 4.5 seconds after their page last changed. Of the watchers, 60 follow games, 30 stay on
the front page and 10 stay on the standings. The browser's own work, its assets and network delay are not measured.

--sabotage erases a game's rolls, adds a roll, revokes a link and slows the database, to show that the checks can fail.
"""

import argparse
import os
import random
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from functools import partial
from io import StringIO
from threading import Event, Thread
from typing import NamedTuple
from urllib.parse import urlsplit

from sqlalchemy import create_engine, delete, make_url

from benchmarks import harness
from benchmarks.crowd import Owner, Record, Tab, Watcher
from benchmarks.harness import Bench
from benchmarks.versions import ROOT, SEASON
from benchmarks.web import percentile_95
from league import cli
from league.actions.friends import invites
from league.actions.games import rolling, scoring
from league.actions.queries import loading
from league.actions.support.access import Access, local_access
from league.store.models import SEATS

NAME, FRONT = "s", "/c/s/"
_FEWEST_ROLLS = 100  # with fewer, the owners were not rolling at their pace and the times mean little
_LONGEST_RUN = 120  # seconds
_MOST_ROLLS_AHEAD = 11  # no game ends within this many rolls


class Night(NamedTuple):
    commands: Sequence[str]  # the commands that create the league
    watchers: int
    think_seconds: tuple[float, float]  # the shortest and longest wait before an owner rolls
    runs: int  # how many times the server is started; it is killed between these runs
    seconds: float  # the minimum length of each run
    rolls: int  # the minimum number of rolls in each run


FULL = Night((SEASON, "sim s --games 615"), watchers=100, think_seconds=(1.5, 4.5), runs=3, seconds=20, rolls=1)


class Findings(NamedTuple):
    record: Record
    lost: list[str]
    doubled: list[str]
    failed: list[str]
    finished: int  # the number of games that ended
    lags: list[float]  # seconds from sending a roll until each other page of its game shows it


def run_night(night: Night, location: str, *, sabotage: bool = False) -> Findings:
    """Run a league night on the database at `location`, and return what went wrong and how long it took."""
    access, record, stop = local_access(location), Record(), Event()
    keys = _prepare(night, location, access)
    before = _stored_rolls(access)
    server, address = _start_server(location, 0)
    threads = [
        Thread(target=tab.run, args=[stop, night.seconds / 2], daemon=True)
        for tab in _crowd(night, address, keys, record)
    ]
    outages: list[tuple[float, float]] = []
    try:
        for thread in threads:
            thread.start()
        for run_number in range(night.runs):
            if run_number:
                killed = time.monotonic()
                server.kill()
                server.communicate()
                if sabotage and run_number == 1:
                    _sabotage(access, record, stop)
                server, _ = _start_server(location, urlsplit(address).port or 0)
                outages.append((killed, time.monotonic()))
            began, wanted = time.monotonic(), len(record.confirmed) + night.rolls
            time.sleep(night.seconds)
            while len(record.confirmed) < wanted or (sabotage and run_number and not _was_turned_away(record)):
                if time.monotonic() - began > _LONGEST_RUN:
                    raise SystemExit(f"The owners could not roll on: {record.failures[-3:]}")
                time.sleep(0.05)
    finally:
        stop.set()
        for thread in threads:
            thread.join()
        server.kill()
        server.communicate()
    with redirect_stdout(StringIO()):
        damage = ["check finds damage"] if cli.run(["--db", location, "check"]) else []
    findings = _find_faults(record, before, _stored_rolls(access), outages)
    played = sum(
        game.rolls != before.get(game.number) for game in loading.load(access, NAME).situation.played if game.rolls
    )
    return findings._replace(lost=findings.lost + damage, finished=played)


def _prepare(night: Night, location: str, access: Access) -> dict[str, list[str]]:
    """Create the league and its links, and return the links' keys by role.

    The first games start with different numbers of rolls, so that they do not all end together.
    """
    with redirect_stdout(StringIO()):
        assert not any(cli.run(["--db", location, *one.split()]) for one in (*night.commands, f"dice {NAME} server"))
    situation, rng = loading.load(access, NAME).situation, random.Random(1)
    teams = situation.competition.entrants
    for game in situation.unplayed[: len(teams) // 2]:
        for _ in range(rng.randint(4, _MOST_ROLLS_AHEAD)):
            rolling.roll(access, rolling.RollRequest(competition=NAME, game=game.number))
    asking = partial(invites.InviteRequest, competition=NAME)
    owners = [asking(who=f"Owner {team.id}", role="owner", team=team.code) for team in teams]
    watchers = [asking(who=f"Watcher {number}", role="watcher") for number in range(night.watchers)]
    return {asked[0].role: [invites.invite(access, one).key for one in asked] for asked in (owners, watchers)}


def _crowd(night: Night, address: str, keys: dict[str, list[str]], record: Record) -> Iterator[Tab]:
    for seed, key in enumerate(keys["owner"]):
        owner = Owner(address, key, FRONT, record, seed)
        owner.think_seconds = night.think_seconds
        yield owner
    for seed, key in enumerate(keys["watcher"]):
        watcher = Watcher(address, key, FRONT, record, -1 - seed)
        watcher.stays_on = FRONT if seed % 10 in (1, 4, 7) else f"{FRONT}standings" if seed % 10 == 2 else None
        yield watcher


def _start_server(location: str, port: int) -> tuple["subprocess.Popen[str]", str]:
    serve = f"serve --share --host 127.0.0.1 --port {port} --no-browser".split()
    server = subprocess.Popen(
        [sys.executable, "-P", "-m", "league", "--db", location, *serve],
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    )
    assert server.stdout
    return server, server.stdout.readline().strip() or sys.exit("The server did not start.")


def _sabotage(access: Access, record: Record, stop: Event) -> None:
    """Give each check a fault to find: erase a game's rolls, add a roll, revoke a link and slow the database."""
    with access.database.writing() as connection:
        connection.execute(delete(SEATS))  # a game cannot be ended while its owners have it open
    longest = max(record.sightings, key=lambda sighting: len(sighting.rolls))
    # A cleared game would get the same dice again, so a typed score takes its place.
    scoring.score(access, scoring.ScoreRequest(competition=NAME, game=longest.game, visitor_points=90, home_points=80))
    last = loading.load(access, NAME).situation.unplayed[-1]
    rolling.roll(access, rolling.RollRequest(competition=NAME, game=last.number))
    invites.revoke(access, invites.HolderRequest(competition=NAME, who="Watcher 0"))

    def keep_locking() -> None:
        while not stop.wait(3):
            with access.database.writing():
                stop.wait(2)

    Thread(target=keep_locking, daemon=True).start()


def _was_turned_away(record: Record) -> bool:
    return any(failure.what.endswith("status 403") for failure in record.failures)


def _stored_rolls(access: Access) -> dict[int, tuple[int, ...]]:
    return {game.number: game.rolls for game in loading.load(access, NAME).situation.games}


def _find_faults(
    record: Record,
    before: dict[int, tuple[int, ...]],
    after: dict[int, tuple[int, ...]],
    outages: Sequence[tuple[float, float]],
) -> Findings:
    """Compare the stored rolls with what the clients sent and saw."""
    made = Counter((roll.game, roll.position) for roll in record.confirmed)
    shown = {(sighting.game, sighting.rolls) for sighting in record.sightings}
    lost = [f"game {game} showed {rolls}" for game, rolls in shown if after[game][: len(rolls)] != rolls]
    lost += [f"roll {at + 1} of game {game}" for game, at in made if at >= len(after[game])]
    sent = made.keys() | {(roll.game, roll.position) for roll in record.unanswered}
    stored = [(game, at) for game, rolls in after.items() for at in range(len(before.get(game, ())), len(rolls))]
    doubled = [f"nobody sent roll {at + 1} of game {game}" for game, at in stored if (game, at) not in sent]
    doubled += [f"roll {at + 1} of game {game} was confirmed twice" for (game, at), times in made.items() if times > 1]
    failed = [
        one.what for one in record.failures if not any(one.opened < up and one.ended > down for down, up in outages)
    ]
    times = {(roll.game, roll.position): roll.sent for roll in record.confirmed}
    lags = [
        sighting.time - began
        for sighting in record.sightings
        for at in range(len(sighting.rolls) if sighting.before is None else sighting.before, len(sighting.rolls))
        if (began := times.get((sighting.game, at)))
        and not any(began < up and sighting.time > down for down, up in outages)
    ]
    return Findings(record=record, lost=lost, doubled=doubled, failed=failed, finished=0, lags=lags)


def measure(bench: Bench, title: str, location: str) -> None:
    before = sum(os.times()[2:4])
    found = run_night(FULL, location, sabotage=bench.options.sabotage)
    processor = sum(os.times()[2:4]) - before
    record, asked = found.record, Counter(found.record.requests)
    print(
        f"       {title}: {len(record.confirmed)} rolls confirmed, {found.finished} games finished, {asked['poll']:,} "
        f"polls, {asked['page']:,} pages; {len(record.failures) - len(found.failed)} requests met a killed server; "
        f"its three runs took {processor:.0f} s of processor time"
    )
    bench.judge(f"{title}: rolls confirmed", len(record.confirmed), least=_FEWEST_ROLLS)
    for what, faults in (("Confirmed but lost", found.lost), ("Played twice", found.doubled), ("Failed", found.failed)):
        bench.judge(f"{title}: {what}{f' ({faults[0]})' if faults else ''}:", len(faults), most=0)
    bench.judge(f"{title}: seconds until another page shows a roll, 95th percentile", percentile_95(found.lags), most=3)
    roll = percentile_95([one.seconds for one in record.confirmed])
    print(f"       {title}: a roll and its page, 95th percentile: {1000 * roll:.0f} ms")


@contextmanager
def _server_database() -> Iterator[str]:
    named = os.environ.get("HMB_TEST_POSTGRES") or sys.exit("Set HMB_TEST_POSTGRES to a PostgreSQL server's URL.")
    server, name = make_url(named), f"hmb_club_{os.getpid()}"
    engine = create_engine(server.set(drivername="postgresql+psycopg"), isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        try:
            yield server.set(database=name).render_as_string(hide_password=False)
        finally:
            connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


def on_sqlite(bench: Bench) -> None:
    measure(bench, "SQLite", str(bench.ours.folder / "club.db"))


def on_postgresql(bench: Bench) -> None:
    with _server_database() as location:
        measure(bench, "PostgreSQL", location)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--sabotage", action="store_true", help="show that the checks can fail")
    harness.main(__doc__, {"sqlite": on_sqlite, "postgresql": on_postgresql}, parser=parser)
