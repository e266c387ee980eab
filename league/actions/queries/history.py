"""The history of a competition's dynasty, from a digest of each season that is kept until the season changes."""

import threading
from collections.abc import Generator, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from typing import NamedTuple
from weakref import WeakKeyDictionary

from league.actions.support.access import Access
from league.actions.support.guest_limits import seasons_in_reach, without_neighbours
from league.competition.resolver import resolve
from league.competition.situation import Situation
from league.errors import MachineError, about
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


class _Known(NamedTuple):
    """The last history that this process made, and what it was made from."""

    members: list[Member]
    heads: dict[int, Head]
    digests: dict[int, Digest]
    history: History


_KNOWN: WeakKeyDictionary[Database, _Known] = WeakKeyDictionary()
_DIGESTING = threading.Lock()  # so that two readers do not both work out the same seasons
_SEASONS_AT_ONCE = 20  # in memory
_GAMES_FOR_A_PROCESS = 1_500  # fewer are digested before it has started


def seasons_of(access: Access, name: str) -> list[DynastySeason]:
    """Of its dynasty, oldest first; itself alone if it is in none. Nothing is loaded, so any page may ask."""
    with access.database.reading() as connection:
        with about("competition"):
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


def dynasties_on_shelf(access: Access) -> list[list[int]]:
    """The keys of each one's seasons, oldest first."""
    found: dict[int, list[int]] = {}
    with access.database.reading() as connection:
        for member in sorted(dynasties.members(connection), key=lambda member: member.number):
            found.setdefault(member.dynasty, []).append(member.key)
    return list(found.values())


def situations(access: Access, name: str) -> Iterator[tuple[int, Situation]]:
    """Every season of its dynasty with its number, each read when it is asked for, so that writers need not wait."""
    with access.database.reading() as connection, about("competition"):
        members = seasons_in_reach(connection, access.invite, competitions.find(connection, name))
    for member in members:
        if stored := _stored(access, member.key):
            yield (
                member.number,
                resolve(without_neighbours(stored.competition) if access.invite else stored.competition),
            )


def history(access: Access, name: str, progress: Progress = silent) -> History:
    """Progress is that of the seasons whose digests are missing, each of which takes about as long as its leaders."""
    while True:
        with access.database.reading() as connection:
            with about("competition"):
                members = seasons_in_reach(connection, access.invite, competitions.find(connection, name))
            heads = heads_of(connection, {member.key for member in members})
            known = _KNOWN.get(access.database)
            if known and (known.members, known.heads) == (members, heads):
                return known.history
            found = _still_good(known, heads)
            texts = digests.kept(connection, {key: head for key, head in heads.items() if key not in found})
        found |= {key: from_text(text) for key, text in texts.items()}
        missing = [member.key for member in members if member.key not in found]
        with closing(_digested(access, missing)) as made:
            for done, (key, head, digest) in enumerate(made, 1):
                heads[key], found[key] = head, digest
                progress(done, len(missing))
        if len(found) == len(members):  # else a season was deleted meanwhile
            whole = History([(member.number, found[member.key]) for member in members])
            _KNOWN[access.database] = _Known(members=members, heads=heads, digests=found, history=whole)
            return whole


def keep_digests(access: Access, keys: Sequence[int], progress: Progress = silent) -> None:
    """Of seasons that have ended, so that no look at their history has many to catch up on."""
    with closing(_digested(access, keys[::-1])) as made:  # the newest are still in the store's cache
        for done, _ in enumerate(made, 1):
            progress(done, len(keys))


def _still_good(known: _Known | None, heads: Mapping[int, Head]) -> dict[int, Digest]:
    return {key: one for key, one in known.digests.items() if known.heads[key] == heads.get(key)} if known else {}


def _digested(access: Access, keys: Sequence[int]) -> Generator[tuple[int, Head, Digest], None, None]:
    """Of those that are still there. They are worked out on every core, and in no transaction that others wait for."""
    for start in range(0, len(keys), _SEASONS_AT_ONCE):
        with _DIGESTING:
            found = {key: one for key in keys[start : start + _SEASONS_AT_ONCE] if (one := _stored(access, key))}
            with access.database.reading() as connection:
                texts = digests.kept(connection, {key: one.head for key, one in found.items()})
            yield from ((key, found[key].head, from_text(text)) for key, text in texts.items())
            missing = [one for key, one in found.items() if key not in texts]
            seasons = [one.competition for one in missing]
            processes = min(usable_cores(), sum(len(one.results) for one in seasons) // _GAMES_FOR_A_PROCESS)
            with parallel_map(digest_of_facts, seasons, processes) as results:
                for stored, digest in zip(missing, results, strict=True):
                    # Keeping it only saves time, so a database that is read-only or full is no reason to fail.
                    with suppress(MachineError), access.database.writing() as connection:
                        digests.keep(connection, stored.key, stored.head, as_text(digest))
                    yield stored.key, stored.head, digest


def _stored(access: Access, key: int) -> Stored | None:
    """None if it has been deleted meanwhile."""
    with access.database.reading() as connection:
        if key in competitions.names(connection) or key in (one.key for one in dynasties.members(connection)):
            return competitions.read(connection, key)
    return None
