"""What a shared server asks: whose passes these are, and what they open."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from league.actions.support import guest_limits, keys
from league.actions.support.access import Access
from league.competition.games.turns import Seat
from league.competition.naming import name_key
from league.errors import NoDatabaseError
from league.store import checksums, competitions, heads, log
from league.store.friends import host, invites, seats, shared_server
from league.store.friends.invites import Invite


class Grant(NamedTuple):
    """What one link opens."""

    invite: Invite
    seasons: tuple[str, ...]  # their names, oldest first
    opens: bool  # the competition that was asked for
    team: int | None  # that they play in that competition


class Reading(NamedTuple):
    revision: int  # of the whole shelf
    links: int  # it changes with the links, the names of the competitions that they may open, and the host's name
    seats: Mapping[str, Sequence[Seat]] = {}  # by the name of their competition


def take_reading(access: Access, *, with_links: bool) -> Reading:
    with suppress(NoDatabaseError), access.database.reading() as connection:
        revision = heads.last_revision(connection)
        if not with_links:
            return Reading(revision=revision, links=0)
        names = competitions.names(connection)
        links = checksums.of_row([*names.items(), host.name(connection)]) ^ invites.checksum(connection)
        taken = {names[key]: found for key, found in seats.taken(connection).items() if key in names}
        return Reading(revision=revision, links=links, seats=taken)
    return Reading(revision=0, links=0)


def grants(access: Access, passes: Sequence[str], competition: str | None = None) -> list[Grant]:
    """In the order of the passes. Nothing is kept between calls, so a link that is revoked anywhere is dead at once."""
    hashes = [keys.hash_of(one) for one in passes]
    wanted, found = competition and name_key(" ".join(competition.split())), []
    with suppress(NoDatabaseError), access.database.reading() as connection:
        held = sorted(invites.with_hashes(connection, hashes), key=lambda one: hashes.index(one.key_hash))
        names = competitions.names(connection) if held else {}
        for one in held:
            members = guest_limits.seasons_in_reach(connection, one, one.competition_id)
            seasons = {member.key: names[member.key] for member in members if member.key in names}
            key = next((key for key, name in seasons.items() if name_key(name) == wanted), None)
            team = None if key is None else guest_limits.team_of(connection, one, key)
            if seasons:
                found.append(Grant(invite=one, seasons=tuple(seasons.values()), opens=key is not None, team=team))
    return found


def start_sharing(access: Access, address: str) -> str:
    """Gives the secret with which forms are signed, the same in every run."""
    with access.database.writing(create=True) as connection:
        return shared_server.start(connection, address)


def has_acted_since(access: Access, competition: str, revision: int) -> bool:
    """Whether the log has a change of this actor's that came after that revision."""
    with access.database.reading() as connection:
        guest = access.actor if access.invite else None
        return log.has_changes_since(connection, competitions.find(connection, competition), guest, revision)
