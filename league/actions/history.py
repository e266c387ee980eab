"""The history of a competition's dynasty, from a digest of each season that is kept until the season changes."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple
from weakref import WeakKeyDictionary

from league.actions.frame import Access
from league.competition.resolver import resolve
from league.competition.situation import Situation
from league.errors import MachineError, about
from league.progress import Progress, silent
from league.stats.all_time import History
from league.stats.digest import Digest, as_text, from_text
from league.store import competitions, digests, dynasties
from league.store.database import Database
from league.store.dynasties import Member
from league.store.heads import Head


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


def seasons_of(access: Access, name: str) -> list[DynastySeason]:
    """Of its dynasty, oldest first; itself alone if it is in none. Nothing is loaded, so any page may ask."""
    with access.database.reading() as connection:
        with about("competition"):
            members = dynasties.seasons_with(connection, competitions.find(connection, name))
        names, heads = competitions.names(connection), digests.heads_of(connection, {one.key for one in members})
    return [
        DynastySeason(
            number=one.number, name=names[one.key], revision=heads[one.key].revision if one.key in heads else 0
        )
        for one in members
    ]


def situations(access: Access, name: str) -> Iterator[tuple[int, Situation]]:
    """Every season of its dynasty with its number, one at a time, as they all stood at one moment."""
    with access.database.reading() as connection:
        with about("competition"):
            members = dynasties.seasons_with(connection, competitions.find(connection, name))
        for member in members:
            yield member.number, resolve(competitions.read(connection, member.key).competition)


def history(access: Access, name: str, progress: Progress = silent) -> History:
    """Progress is that of the seasons whose digests are missing, each of which takes about as long as its leaders."""
    while True:
        with access.database.reading() as connection:
            with about("competition"):
                members = dynasties.seasons_with(connection, competitions.find(connection, name))
            heads = digests.heads_of(connection, {member.key for member in members})
            known = _KNOWN.get(access.database)
            if known and (known.members, known.heads) == (members, heads):
                return known.history
            found = _still_good(known, heads)
            texts = digests.kept(connection, {key: head for key, head in heads.items() if key not in found})
        found |= {key: from_text(text) for key, text in texts.items()}
        missing = [member.key for member in members if member.key not in found]
        for done, key in enumerate(missing, 1):
            if made := _digested(access, key):
                heads[key], found[key] = made
            progress(done, len(missing))
        if len(found) == len(members):  # else a season was deleted meanwhile
            whole = History([(member.number, found[member.key]) for member in members])
            _KNOWN[access.database] = _Known(members=members, heads=heads, digests=found, history=whole)
            return whole


def _still_good(known: _Known | None, heads: Mapping[int, Head]) -> dict[int, Digest]:
    return {key: one for key, one in known.digests.items() if known.heads[key] == heads.get(key)} if known else {}


def _digested(access: Access, key: int) -> tuple[Head, Digest] | None:
    """Outside any transaction, so that nobody waits for it."""
    from league.stats.digesting import digest_of

    with _DIGESTING:
        with access.database.reading() as connection:
            if key not in {*competitions.names(connection), *(one.key for one in dynasties.members(connection))}:
                return None
            _, head, competition = competitions.read(connection, key)
            if text := digests.kept(connection, {key: head}).get(key):
                return head, from_text(text)
        digest = digest_of(resolve(competition))
        # Keeping it only saves time, so a database that is read-only or full is no reason to fail.
        with suppress(MachineError), access.database.writing() as connection:
            digests.keep(connection, key, head, as_text(digest))
        return head, digest
