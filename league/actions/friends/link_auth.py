"""Tell a shared server whose passes a browser holds, and what they open."""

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
    """Describes what one link opens."""

    invite: Invite
    seasons: tuple[str, ...]  # their names, oldest first
    opens: bool  # whether it opens the competition that was asked for
    team: int | None  # the team that its holder plays in that competition


class PollState(NamedTuple):
    """Holds the values that the server polls to learn whether anything has changed."""

    revision: int  # of the whole database
    links: int  # a checksum of the links, the competitions' names and the host's name
    seats: Mapping[str, Sequence[Seat]] = {}  # by the name of their competition


def read_poll_state(access: Access, *, with_links: bool) -> PollState:
    """Read the database's revision and, if `with_links` is set, the links' checksum and the seats."""
    with suppress(NoDatabaseError), access.database.reading() as connection:
        revision = heads.last_revision(connection)
        if not with_links:
            return PollState(revision=revision, links=0)
        names = competitions.names(connection)
        links = checksums.of_row([*names.items(), host.name(connection)]) ^ invites.checksum(connection)
        taken = {names[key]: found for key, found in seats.taken(connection).items() if key in names}
        return PollState(revision=revision, links=links, seats=taken)
    return PollState(revision=0, links=0)


def grants(access: Access, passes: Sequence[str], competition: str | None = None) -> list[Grant]:
    """Return what each valid pass opens, in the order of the passes.

    Nothing is cached between calls, so a link stops working as soon as it is revoked, even by another process.
    """
    hashes = [keys.hash_of(one) for one in passes]
    wanted = competition and name_key(" ".join(competition.split()))
    found = []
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
    """Record the server's address, and return the secret that signs forms. The secret is the same in every run."""
    with access.database.writing(create=True) as connection:
        return shared_server.start(connection, address)


def has_acted_since(access: Access, competition: str, revision: int) -> bool:
    """Check whether the log has a change that this actor made after the given revision."""
    with access.database.reading() as connection:
        guest = access.actor if access.invite else None
        return log.has_changes_since(connection, competitions.find(connection, competition), guest, revision)
