"""Restore one competition or its dynasty from a backup, and leave everything else as it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, pairwise
from pathlib import Path

from sqlalchemy import Connection

from engine.errors import Field, quote_input
from league import limits
from league.actions.backups.checking import check_one
from league.actions.backups.recovering import damaged_backup_error, open_backup
from league.actions.support import links_in_backups
from league.actions.support.access import Access, Outcome
from league.competition.naming import name_key
from league.errors import DamageError, NameTakenError, NotFoundError, errors_for_field
from league.notices import Notice, notice, warning
from league.reports.views.management.summary import status_json
from league.store import competitions, dynasties, heads, log
from league.store.backups.copying import add_competition
from league.store.competitions import Stored
from league.store.database import Database
from league.store.dynasties import Member
from league.store.friends import invites
from league.store.log import Action
from league.text import count_of, join_choices, join_few, printable, validate_name

_ROOM_FOR_A_NUMBER = 10  # characters at the end of a name


@dataclass(frozen=True, kw_only=True)
class BringBackRequest:
    backup: Path
    only: str | None = None  # its name in the backup; not needed if the backup has no other
    name: str | None = None  # the name to store it under
    may_rename: bool = False  # add a number to a name that is taken, instead of refusing
    log_name: str = ""  # the backup's name in the log; by default its file name


def bring_back(access: Access, request: BringBackRequest) -> Outcome:
    """Add a competition from a backup, with its log and its links.

    The missing seasons of its dynasty are restored too, and rejoin the seasons in the database. If the competition's
    own place in the dynasty is taken, the whole dynasty is restored as a separate copy.
    """
    label = str(request.backup)
    with open_backup(access.database, request.backup, label) as backup, backup.reading() as source:
        key = _find_key(source, request.only, label)
        seasons, damage_notices = _undamaged_seasons(source, key, label)
        with access.database.writing(create=True) as target:
            links = _known_links(access.database, target)
            seasons = _seasons_to_restore(source, target, seasons, key)
            rejoins = seasons[0].dynasty in {one.dynasty for one in dynasties.members(target)}
            with errors_for_field("name"):
                own_name = _choose_name(target, competitions.names(source)[key], request)
            added: dict[int, Stored] = {}
            for member in sorted(seasons, key=lambda one: one.key != key):  # the requested season gets its name first
                stored = competitions.read(source, member.key)
                name = own_name if member.key == key else _season_name(target, stored, own_name, member.number)
                new_key = add_competition(source, target, stored, name)
                if member.dynasty:
                    dynasties.add(target, member._replace(key=new_key))
                added[member.key] = _log_restore(target, new_key, access, request)
            new_keys = {old: stored.key for old, stored in added.items()}
            link_notices = links_in_backups.bring_back(target, links, invites.load_all(source), new_keys)
    done = _done_notice([added[member.key].competition.name for member in seasons], rejoins)
    own, notices = added[key], (done, *damage_notices, *link_notices)
    return Outcome(situation=own.situation, revision=own.revision, changed=True, notices=notices)


def _find_key(source: Connection, only: str | None, label: str) -> int:
    names = competitions.names(source)
    if only is None and len(names) == 1:
        return next(iter(names))
    for key, name in names.items():
        if name_key(name) == name_key(" ".join((only or "").split())):
            return key
    if not names:
        raise NotFoundError(f"{label} holds no leagues; choose another backup.", field="only")
    problem = (
        "is a backup of several leagues" if only is None else f"has no season or tournament called {quote_input(only)}"
    )
    raise NotFoundError(
        f"{label} {problem}; give ", Field("only"), f" {join_choices(list(names.values()))}.", field="only"
    )


def _undamaged_seasons(source: Connection, key: int, label: str) -> tuple[list[Member], list[Notice]]:
    """Return the undamaged seasons of a competition's dynasty, and a warning that names the damaged ones.

    Damage elsewhere in the backup does not matter.
    """
    try:
        seasons, listed = dynasties.seasons_with(source, key), {one.key: one for one in heads.summaries(source)}
    except DamageError as error:
        raise damaged_backup_error(label, [error.damage]) from None
    damage = {one.key: check_one(source, listed[one.key], replay=one.key == key).damage for one in seasons}
    if damage[key]:
        raise damaged_backup_error(label, damage[key])
    damaged = [listed[one.key].name for one in seasons if damage[one.key]]
    left_out = warning("damaged", f"Left out {join_few(damaged)} because of damage in that backup; try another backup.")
    return [one for one in seasons if not damage[one.key]], [left_out] if damaged else []


def _seasons_to_restore(source: Connection, target: Connection, seasons: Sequence[Member], key: int) -> list[Member]:
    """Choose the seasons to restore, each with the dynasty that it will join."""
    own = next(one for one in seasons if one.key == key)
    existing = {one.number: one.key for one in dynasties.members(target) if one.dynasty == own.dynasty}
    if own.number not in existing and _is_one_history(source, target, seasons, existing):
        return [one for one in seasons if one.number not in existing]
    dynasty = dynasties.unused_id(target)
    return [one._replace(dynasty=dynasty) for one in seasons]


def _is_one_history(
    source: Connection, target: Connection, seasons: Sequence[Member], existing: dict[int, int]
) -> bool:
    """Check that the backup's seasons and the database's could have followed one another.

    `existing` maps the numbers of the database's seasons to their keys. A dynasty may have continued differently after
    a delete, and a file from elsewhere may use the same id for another dynasty.
    """
    in_backup = {one.number: competitions.beginning_of(source, one.key) for one in seasons}
    in_database = {number: competitions.beginning_of(target, key) for number, key in existing.items()}
    if any(in_backup[number] != in_database[number] for number in in_backup.keys() & in_database.keys()):
        return False
    merged = in_backup | in_database
    return all(merged[one].revision < merged[later].revision for one, later in pairwise(sorted(merged)))


def _known_links(database: Database, target: Connection) -> links_in_backups.Links:
    """Read the database's links. If the database is new, read the links that were not revoked from the saved list."""
    if heads.last_revision(target):
        return links_in_backups.read(target)
    return links_in_backups.read_list(database)._replace(holders={})


def _choose_name(target: Connection, old_name: str, request: BringBackRequest) -> str:
    """Return the name under which to store the requested competition."""
    name = old_name if request.name is None else validate_name(request.name, "competition")
    if request.may_rename:
        return _free_name(target, name)
    if _free_name(target, name) != name:
        advice = ("to keep both, give ", Field("name"), " another name.")
        raise NameTakenError(f"A season or tournament called {quote_input(name)} already exists; ", *advice)
    return name


def _season_name(target: Connection, stored: Stored, own_name: str, number: int) -> str:
    """Return another season's own name if it is free, or else a name based on the requested season's."""
    name = stored.competition.name
    return name if _free_name(target, name) == name else _free_name(target, _with_number(own_name, number))


def _free_name(target: Connection, name: str) -> str:
    taken = set(map(name_key, competitions.names(target).values()))
    names = (_with_number(name, number) if number > 1 else name for number in count(1))
    return next(one for one in names if name_key(one) not in taken)


def _with_number(name: str, number: int) -> str:
    return f"{name[: limits.NAME_LENGTH - _ROOM_FOR_A_NUMBER]}-{number}"


def _log_restore(target: Connection, key: int, access: Access, request: BringBackRequest) -> Stored:
    stored = competitions.read(target, key, skip_cache=True)
    action = Action("bring-back", f"coming back from the backup {request.log_name or printable(request.backup.name)}")
    summary = status_json(stored.situation)
    return log.append(target, stored, stored.competition, "recovery", action, actor=access.actor, summary=summary)


def _done_notice(names: list[str], rejoins: bool) -> Notice:
    what = f"{count_of(len(names), 'season')} of a dynasty: {join_few(names, 5)}" if names[1:] else names[0]
    rest = "Its dynasty's history counts it again" if rejoins else "Nothing else has changed"
    return notice("done", f"Brought back {what}. {rest}.")
