"""Build a dynasty's history from a digest of each season. A digest is cached until its season changes."""

import threading
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from typing import NamedTuple
from weakref import WeakKeyDictionary

from league.actions.support.access import Access
from league.actions.support.guest_limits import hide_neighbor_names, seasons_in_reach
from league.competition.resolver import resolve
from league.competition.situation import Situation
from league.errors import MachineError, errors_for_field
from league.progress import Progress, silent
from league.stats.all_time import History
from league.stats.digest import Digest, as_text, from_text
from league.stats.make_digest import digest_of_facts
from league.store import competitions, digests, dynasties
from league.store.competitions import Stored
from league.store.database import Database
from league.store.dynasties import Member
from league.store.heads import Head, heads_of
from league.workers import parallel_map, usable_cores


class DynastySeason(NamedTuple):
    number: int
    name: str
    revision: int


class _CachedHistory(NamedTuple):
    """Holds the last history that this process built, and the values that it was built from."""

    members: list[Member]
    heads: dict[int, Head]
    digests: dict[int, Digest]
    history: History


_LAST_HISTORY: WeakKeyDictionary[Database, _CachedHistory] = WeakKeyDictionary()
_DIGEST_LOCK = threading.Lock()  # so that two readers do not calculate the same digests
_SEASONS_AT_ONCE = 20  # limits how many are in memory
_GAMES_FOR_A_PROCESS = 1_500  # with fewer games, starting a process takes longer than the work


def seasons_of(access: Access, name: str) -> list[DynastySeason]:
    """List the seasons of a competition's dynasty, oldest first, or only itself if it is in no dynasty.

    No competition is loaded, so this is cheap enough for any page.
    """
    with access.database.reading() as connection:
        with errors_for_field("competition"):
            members = seasons_in_reach(connection, access.invite, competitions.find(connection, name))
        names, heads = competitions.names(connection), heads_of(connection, {one.key for one in members})
    return [
        DynastySeason(
            number=one.number,
            name=names.get(one.key, f"number {one.key}"),
            revision=heads[one.key].revision if one.key in heads else 0,
        )
        for one in members
    ]


def list_dynasties(access: Access) -> list[list[int]]:
    """Return the keys of each dynasty's seasons, oldest first."""
    found: dict[int, list[int]] = {}
    with access.database.reading() as connection:
        for member in sorted(dynasties.members(connection), key=lambda member: member.number):
            found.setdefault(member.dynasty, []).append(member.key)
    return list(found.values())


def situations(access: Access, name: str) -> Iterator[tuple[int, Situation]]:
    """Yield the number and situation of every season in a competition's dynasty.

    Each season is read in its own transaction when it is needed, so that writers do not have to wait.
    """
    with access.database.reading() as connection, errors_for_field("competition"):
        members = seasons_in_reach(connection, access.invite, competitions.find(connection, name))
    for member in members:
        if stored := _read_season(access, member.key):
            competition = hide_neighbor_names(stored.competition) if access.invite else stored.competition
            yield member.number, resolve(competition)


def history(access: Access, name: str, progress: Progress = silent) -> History:
    """Return the history of a competition's dynasty.

    `progress` counts the seasons whose digests are missing. Each takes about as long as a season's leaders report.
    """
    while True:
        with access.database.reading() as connection:
            with errors_for_field("competition"):
                members = seasons_in_reach(connection, access.invite, competitions.find(connection, name))
            heads = heads_of(connection, {member.key for member in members})
            cached = _LAST_HISTORY.get(access.database)
            if cached and (cached.members, cached.heads) == (members, heads):
                return cached.history
            found = _unchanged_digests(cached, heads)
            texts = digests.load(connection, {key: head for key, head in heads.items() if key not in found})
        found |= {key: from_text(text) for key, text in texts.items()}
        missing = [member.key for member in members if member.key not in found]
        with closing(_load_digests(access, missing)) as made:
            for done, (key, head, digest) in enumerate(made, 1):
                heads[key], found[key] = head, digest
                progress(done, len(missing))
        if len(found) == len(members):  # otherwise a season was deleted meanwhile, so start again
            built = History([(member.number, found[member.key]) for member in members])
            _LAST_HISTORY[access.database] = _CachedHistory(members=members, heads=heads, digests=found, history=built)
            return built


def store_digests(access: Access, keys: Sequence[int], progress: Progress = silent) -> None:
    """Calculate and store the digests of finished seasons now, so that their history loads quickly later."""
    with closing(_load_digests(access, keys[::-1])) as made:  # the newest are still in the store's cache
        for done, _ in enumerate(made, 1):
            progress(done, len(keys))


def _unchanged_digests(cached: _CachedHistory | None, heads: Mapping[int, Head]) -> dict[int, Digest]:
    """Return the cached digests of the seasons that have not changed."""
    return {key: one for key, one in cached.digests.items() if cached.heads[key] == heads.get(key)} if cached else {}


def _load_digests(access: Access, keys: Sequence[int]) -> Generator[tuple[int, Head, Digest], None, None]:
    """Yield the key, head and digest of each season that still exists.

    Missing digests are calculated on every core, and outside any transaction so that other users do not wait.
    """
    for start in range(0, len(keys), _SEASONS_AT_ONCE):
        with _DIGEST_LOCK:
            found = {key: one for key in keys[start : start + _SEASONS_AT_ONCE] if (one := _read_season(access, key))}
            with access.database.reading() as connection:
                texts = digests.load(connection, {key: one.head for key, one in found.items()})
            yield from ((key, found[key].head, from_text(text)) for key, text in texts.items())
            missing = [one for key, one in found.items() if key not in texts]
            seasons = [one.competition for one in missing]
            processes = min(usable_cores(), sum(len(one.results) for one in seasons) // _GAMES_FOR_A_PROCESS)
            with parallel_map(digest_of_facts, seasons, processes) as results:
                for stored, digest in zip(missing, results, strict=True):
                    # Storing it only saves time, so do not fail if the database is read-only or full.
                    with suppress(MachineError), access.database.writing() as connection:
                        digests.save(connection, stored.key, stored.head, as_text(digest))
                    yield stored.key, stored.head, digest


def _read_season(access: Access, key: int) -> Stored | None:
    """Read a season, or return None if it has been deleted meanwhile."""
    with access.database.reading() as connection:
        if key in competitions.names(connection) or key in (one.key for one in dynasties.members(connection)):
            return competitions.read(connection, key)
    return None
