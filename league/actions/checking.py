"""Looking for damage in all that is stored."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from sqlalchemy import Connection

from league.actions.frame import Access
from league.competition.resolver import resolve
from league.competition.soundness import check_facts, result_problems
from league.errors import DamageError
from league.progress import Progress, silent
from league.reports.views.summary import status_json
from league.store import competitions, dynasties, heads, loading, log
from league.store.damage import as_damage, orphans, structural_faults
from league.store.heads import Listed
from league.text import counted


class Checked(NamedTuple):
    competitions: int
    games: int
    replayed: int  # games whose rolls are stored
    damage: list[str]  # a sentence for each problem


def check(access: Access, progress: Progress = silent) -> Checked:
    with access.database.reading() as connection:
        return check_all(connection, progress=progress)


def check_all(connection: Connection, *, replay: bool = True, progress: Progress = silent) -> Checked:
    damage = [f"The file is damaged ({fault})." for fault in structural_faults(connection)]
    listed, each = [], []
    with _noting(damage), as_damage(lambda: "The file"):
        damage += [f"Rows of {table} refer to something that is gone." for table in sorted(set(orphans(connection)))]
    with _noting(damage), as_damage(lambda: "The list of competitions"):
        listed = heads.summaries(connection)
    with _noting(damage):
        dynasties.members(connection)
    for done, one in enumerate(listed, 1):
        each.append(check_one(connection, one, replay=replay))
        progress(done, len(listed))
    sound = [one for one, checked in zip(listed, each, strict=True) if not checked.damage]
    if not damage and max((one.revision for one in sound), default=0) > heads.last_revision(connection):
        damage.append("The count of revisions is damaged.")
    return Checked(
        competitions=len(listed),
        games=sum(one.games for one in each),
        replayed=sum(one.replayed for one in each),
        damage=damage + [problem for one in each for problem in one.damage],
    )


def check_one(connection: Connection, listed: Listed, *, replay: bool = True) -> Checked:
    """Without `replay`, the checksums are trusted and nothing is resolved."""
    damage: list[str] = []
    scores = []
    with _noting(damage), as_damage(lambda: f"What is stored of '{listed.name}'"):
        stored = competitions.read(connection, listed.key, afresh=True)
        loading.check_result_checksums(connection, stored)
        with _noting(damage):
            start = log.at_start(connection, stored)
            with as_damage(lambda: f"The log of '{listed.name}'"):
                check_facts(start)
        if replay:
            check_facts(stored.competition)
            situation = resolve(stored.competition)
            scores = [game.score for game in situation.games if game.score]
            damage += [f"{listed.name}: {problem}" for problem in result_problems(situation).values()]
            if listed.summary not in (None, status_json(situation)):
                damage.append(f"{listed.name}: Its line in the list of competitions does not agree with its games.")
    return Checked(competitions=1, games=len(scores), replayed=sum(bool(one.rolls) for one in scores), damage=damage)


def in_brief(damage: list[str], label: str) -> str:
    """For the brackets in "`label` is damaged (…)", so it says neither again."""
    more = f", and {counted(len(damage) - 1, 'more problem')}" if damage[1:] else ""
    thing, is_damaged, cause = damage[0].rstrip(".").partition(" is damaged")
    if not is_damaged:
        return thing.partition(" (")[0] + more
    if thing in ("The file", label):
        return cause.removeprefix(" (").removesuffix(")") + more
    return f"in {thing[0].lower()}{thing[1:]}{more}"


@contextmanager
def _noting(damage: list[str]) -> Iterator[None]:
    try:
        yield
    except DamageError as error:
        damage.append(f"{error.what}.")
