"""Decide which private links work after a backup is used. A revoked link never works again, but any other can."""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection

from engine.errors import HmbError
from league.files import atomic_file
from league.notices import Notice, notice, warning
from league.store import dynasties
from league.store.database import Database
from league.store.friends import invites, suspended_invites
from league.store.friends.invites import Invite
from league.text import join_few

_MOST_NAMES = 30


class Links(NamedTuple):
    """Maps the hash of each of a database's links to the name on that link."""

    holders: dict[str, str]  # the links that work now
    not_revoked: dict[str, str]  # those, and the suspended links that a backup may bring back


class LinkChanges(NamedTuple):
    """Lists the people whose links change when a backup replaces the database."""

    lost: list[str]  # their links are newer than the backup
    regained: list[str]
    left_out: list[str]  # their links are in the backup, but may have been revoked

    def describe(self) -> list[str]:
        """Return sentences that say what will happen, to show before the user confirms."""
        sentences = (
            (self.lost, "will stop working, as they are newer than the backup. Going forward again restores them"),
            (self.regained, "will work again"),
            (self.left_out, "are in the backup but will not work, as they may have been revoked"),
        )
        return [f"Private links for {join_few(names, _MOST_NAMES)} {what}." for names, what in sentences if names]


def read(connection: Connection) -> Links:
    holders = {one.key_hash: one.who for one in invites.load_all(connection)}
    return Links(holders, suspended_invites.not_revoked(connection))


def save_list(database: Database, connection: Connection) -> None:
    """Save the links' hashes beside the backups, so that they are known even if the database file is corrupt."""
    links, path = read(connection), _list_path(database)
    if not database.location.path or not (links.not_revoked or path.exists()):
        return
    try:
        with atomic_file(path, mode=database.location.copy_mode) as scratch:
            scratch.write_text(json.dumps(links), encoding="utf-8")
    except HmbError:
        with suppress(OSError):
            path.unlink()  # a stale list could bring back a revoked link


def read_list(database: Database) -> Links:
    """Read what `save_list` saved. If that file is missing or corrupt, no link is known, so none is restored."""
    with suppress(OSError, ValueError, TypeError):
        holders, not_revoked = json.loads(_list_path(database).read_bytes())
        return Links(dict(holders), dict(not_revoked))
    return Links({}, {})


def changes(now: Links, in_backup: Sequence[Invite]) -> LinkChanges:
    """Work out whose links change if a backup with these links replaces the database."""
    backed_up = {one.key_hash: one.who for one in in_backup}
    lost = {who for key, who in now.holders.items() if key not in backed_up}
    regained = {who for key, who in backed_up.items() if key in now.not_revoked and key not in now.holders}
    left_out = {who for key, who in backed_up.items() if key not in now.not_revoked} - {
        *now.holders.values(),
        *regained,
    }
    return LinkChanges(sorted(lost), sorted(regained), sorted(left_out))


def update_links(connection: Connection, now: Links, in_backup: Sequence[Invite]) -> None:
    """Drop the revoked links from a copy of a backup, and mark the links that it lacks as suspended."""
    invites.remove_all(connection)
    for one in in_backup:
        if one.key_hash in now.not_revoked:
            invites.add(connection, one)
    suspended_invites.suspend_missing(connection, now.not_revoked)


def bring_back(
    connection: Connection, now: Links, in_backup: Sequence[Invite], new_keys: Mapping[int, int]
) -> list[Notice]:
    """Make the suspended links of restored competitions work again. `new_keys` maps a backup's keys to ours."""
    regained = []
    for one in in_backup:
        if one.competition_id in new_keys and one.key_hash in now.not_revoked.keys() - now.holders.keys():
            key = new_keys[one.competition_id]
            seasons = {member.key for member in dynasties.seasons_with(connection, key)}
            holders = {other.who for other in invites.load_all(connection) if other.competition_id in seasons}
            if one.who not in holders:  # otherwise they have been given a new link
                invites.add(connection, one._replace(competition_id=key))
                regained.append(one.who)
    suspended_invites.suspend_missing(connection, now.not_revoked)
    return change_notices(LinkChanges([], sorted(regained), []))


def change_notices(changed: LinkChanges) -> list[Notice]:
    """Return notices that say whose links have changed."""
    again = f"Private links for {join_few(changed.regained, _MOST_NAMES)} work again."
    return [
        *stopped_working_notices(changed.lost, "they are newer than the backup; go forward again, or make new links"),
        *stopped_working_notices(
            changed.left_out, "they are only in the backup, and may have been revoked; make new links"
        ),
        *([notice("links", again)] if changed.regained else []),
    ]


def stopped_working_notices(holders: Iterable[str], why: str) -> list[Notice]:
    """Return a warning that these people's links have stopped working, if there are any."""
    names = join_few(sorted(set(holders)), _MOST_NAMES)
    return [warning("links", f"Private links for {names} do not work now, as {why}.")] if names else []


def _list_path(database: Database) -> Path:
    """Return the list's path, which is the same even if the database was opened through a symbolic link."""
    location = database.location
    real = location._replace(path=location.path and location.path.resolve())
    return real.backup_folder / "links.json"
