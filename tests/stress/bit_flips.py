"""Flip one bit of a database at a time, and run every query on it: `python -m tests.stress.bit_flips --flips 1000`.

Each answer must be the right data or say "damaged". Then `mend` must leave a valid database that differs from the
original only where it warned, and `recover` must bring back the original.
"""

import argparse
import datetime
import random
import shutil
import tempfile
import traceback
from collections import Counter
from pathlib import Path

from engine.errors import HmbError
from league import api
from league.actions.backups import backing_up, checking, recovering
from league.actions.competitions import log
from league.actions.games.postponing import PostponeRequest, postpone
from league.actions.games.sim import SimRequest, sim
from league.actions.mending import rebuilding
from league.actions.queries import franchises, loading, summaries
from league.actions.support.access import Change, local_access
from league.actions.teams import team_changes
from league.archive.export import export_json

NAMES = ("cup", "season")
DAMAGED = "damaged"


class FlipTest:
    def __init__(self, folder):
        self.folder = Path(folder)
        self.intact = self.folder / "sound.db"
        api.new_tournament(self.intact, "cup", ["1996 Bulls", "1986 Celtics", "Otters:45", "Žalgiris:50"], seed=1)
        api.score(self.intact, "cup", 1, 101, 99)
        api.sim(self.intact, "cup", games=1)
        team_changes.rename_team(
            local_access(self.intact),
            team_changes.RenameTeamRequest(competition="cup", team="Otters", new_name="Voles"),
        )
        api.new_season(self.intact, "season", year=1956, seed=1)
        move = PostponeRequest(competition="season", game=2, day=datetime.date(1956, 3, 20))
        postpone(local_access(self.intact), move)
        api.sim(self.intact, "season", games=25)
        api.sim(self.intact, "season", games=5)
        log.undo(local_access(self.intact), Change(competition="season"))
        self.content = self.intact.read_bytes()
        self.truth = self._answers(self._write_database(self.content))
        assert DAMAGED not in self.truth.values()
        # Most of a small file is empty, and a flip there tests little.
        self.places = [at for at in range(len(self.content)) if any(self.content[max(0, at - 2) : at + 3])]

    def flip_and_check(self, rng, mend=True):
        return self.check_flip(rng.choice(self.places), rng.randrange(8), mend)

    def check_flip(self, place, bit, mend=True):
        """Flip one bit, check every answer, and return a description of the outcome."""
        content = bytearray(self.content)
        content[place] ^= 1 << bit
        answers = self._answers(self._write_database(content))
        for question, answer in answers.items():
            assert answer in (DAMAGED, self.truth[question]), f"{question} is wrong"
        if answers["check"] != DAMAGED:
            assert DAMAGED not in answers.values(), "check missed it"
            return "harmless"
        outcome = self._mend(self._write_database(content)) if mend else "called damage"
        recovering.recover(local_access(path := self._write_database(content)), self.intact)
        assert all(api.export(path, name) == self.truth[f"export {name}"] for name in NAMES)
        return outcome

    def _answers(self, path):
        """Return the answer to every query. Changes run last, and a refused change skips those that build on it."""
        access = local_access(path)
        questions = {
            "check": lambda: DAMAGED if checking.check(access).damage else "sound",
            "list": lambda: (
                DAMAGED if (listing := summaries.listing(access)).notices else _names_and_summaries(listing)
            ),
            "backup": lambda: backing_up.backup(access, path.with_name("copy.db")),
        }
        for name in NAMES:
            questions[f"export {name}"] = lambda name=name: export_json(loading.load(access, name).situation)
            questions[f"log {name}"] = lambda name=name: log.read_log(access, name)
            questions[f"franchise {name}"] = lambda name=name: _franchise(access, name)
        for name in NAMES:
            questions[f"play {name}"] = lambda name=name: _play(path, name)
        return {question: _answer_or_damaged(ask) for question, ask in questions.items()}

    def _mend(self, path):
        access = local_access(path)
        mended = _answer_or_damaged(lambda: rebuilding.mend(access))
        if mended == DAMAGED:
            return "called damage, and beyond mending"
        assert checking.check(access).damage == []
        whole = [name for name in loading.names(access) if api.export(path, name) == self.truth.get(f"export {name}")]
        assert len(whole) + sum(notice.warning for notice in mended.notices) >= len(NAMES), "mend gave no warning"
        return "called damage, and mended whole" if len(whole) == len(NAMES) else "called damage, and mended in part"

    def _write_database(self, content):
        shutil.rmtree(self.folder / "run", ignore_errors=True)
        (self.folder / "run").mkdir()
        (path := self.folder / "run" / "hmb.db").write_bytes(content)
        return path


def _names_and_summaries(listing):
    return [(one.name, one.summary) for one in listing.competitions]


def _franchise(access, name):
    history = franchises.franchise_history(access, name, "Celtics")
    return history if all(one.team for one in history.appearances) else DAMAGED


def _play(path, name):
    access = local_access(path)
    undone = log.undo(access, Change(competition=name)).situation.competition
    sim(access, SimRequest(competition=name, games=3))
    return undone, api.export(path, name)


def _answer_or_damaged(ask):
    try:
        return ask()
    except HmbError as error:
        assert DAMAGED in str(error), str(error)
        return DAMAGED


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--flips", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    outcomes = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        test, dice = FlipTest(scratch), random.Random(options.seed)
        for _ in range(options.flips):
            at, which = dice.choice(test.places), dice.randrange(8)
            try:
                outcomes[test.check_flip(at, which)] += 1
            except Exception as fault:
                outcomes["FAILED"] += 1
                ours = [frame for frame in traceback.extract_tb(fault.__traceback__) if "site-packages" not in frame[0]]
                trail = " > ".join(frame.name for frame in ours[-5:])
                print(f"byte {at}, bit {which}: {type(fault).__name__}: {str(fault)[:150]!r} in {trail}", flush=True)
    for what, count in outcomes.most_common():
        print(f"{count:6} {what}")
    raise SystemExit(bool(outcomes["FAILED"]))
