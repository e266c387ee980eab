"""Check everything in the database for damage."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from sqlalchemy import Connection

from league.actions.support.access import Access
from league.competition.validation import check_facts, result_problems
from league.errors import Damage, DamageError
from league.market.drafting import check_pool
from league.progress import Progress, silent
from league.reports.views.management.summary import status_json
from league.store import competitions, dynasties, heads, loading, log
from league.store.damage import as_damage, orphans, structural_faults
from league.store.heads import ListedCompetition
from league.text import count_of


class CheckResult(NamedTuple):
    """Holds the counts of what was checked, and the damage that was found."""

    competitions: int
    games: int
    replayed: int  # games whose rolls are stored
    damage: list[Damage]


def check(access: Access, progress: Progress = silent) -> CheckResult:
    with access.database.reading() as connection:
        return check_all(connection, progress=progress)


def check_all(connection: Connection, *, replay: bool = True, progress: Progress = silent) -> CheckResult:
    """Check the database's structure, and then each competition."""
    damage = [Damage(fault) for fault in structural_faults(connection)]
    listed, results = [], []
    with _collect_damage(damage), as_damage():
        tables = sorted(set(orphans(connection)))
        damage += [Damage(f"rows of {table} refer to something that is gone") for table in tables]
    with _collect_damage(damage), as_damage("the list of leagues"):
        listed = heads.summaries(connection)
    with _collect_damage(damage):
        dynasties.members(connection)
    for done, one in enumerate(listed, 1):
        results.append(check_one(connection, one, replay=replay))
        progress(done, len(listed))
    undamaged = [one for one, checked in zip(listed, results, strict=True) if not checked.damage]
    if not damage and max((one.revision for one in undamaged), default=0) > heads.last_revision(connection):
        damage.append(Damage("a league is ahead of it", part="the count of changes"))
    return CheckResult(
        competitions=len(listed),
        games=sum(one.games for one in results),
        replayed=sum(one.replayed for one in results),
        damage=damage + [problem for one in results for problem in one.damage],
    )


def check_one(connection: Connection, listed: ListedCompetition, *, replay: bool = True) -> CheckResult:
    """Check one competition. Without `replay`, trust its checksums and do not replay its games."""
    damage: list[Damage] = []
    scores = []
    with _collect_damage(damage), as_damage(f"what is saved of '{listed.name}'"):
        stored = competitions.read(connection, listed.key, skip_cache=True)
        loading.check_result_checksums(connection, stored)
        with _collect_damage(damage):
            start = log.at_start(connection, stored)
            with log.as_log_damage(stored):
                check_facts(start)
        if replay:
            check_facts(stored.competition)
            check_pool(stored.competition)
            situation = stored.situation
            scores = [game.score for game in situation.games if game.score]
            for problem in result_problems(situation).values():
                damage.append(Damage(problem.removesuffix("."), part=f"a result of '{listed.name}'"))
            if listed.summary not in (None, status_json(situation)):
                damage.append(Damage("it does not agree with the games", part=f"the summary of '{listed.name}'"))
    return CheckResult(
        competitions=1, games=len(scores), replayed=sum(bool(one.rolls) for one in scores), damage=damage
    )


def summarize_damage(damage: list[Damage]) -> str:
    """Return the words for the parentheses in "the file is damaged (…)"."""
    first, *others = damage
    more = f", and {count_of(len(others), 'more problem')}" if others else ""
    return (f"in {first.part}" if first.part else first.cause) + more


@contextmanager
def _collect_damage(damage: list[Damage]) -> Iterator[None]:
    """Append a DamageError's damage to the list, instead of raising the error."""
    try:
        yield
    except DamageError as error:
        damage.append(error.damage)
