"""Restore a competition or a dynasty from its JSON export."""

from collections.abc import Mapping

from league import limits
from league.actions.competitions.starting import store_plan
from league.actions.editing import add_and_edit
from league.actions.support.access import Access, Outcome
from league.archive.restore import read_archive
from league.competition.facts import Competition
from league.errors import errors_for_field
from league.notices import notice
from league.setup.plans import Plan
from league.store import dynasties
from league.text import count_of, join_few, validate_name
from league.uploads import Upload


def restore(access: Access, upload: Upload, name: str | None = None) -> Outcome:
    """Store the competition in an export, under `name` if one is given."""
    competition, dynasty = read_archive(upload)
    if dynasty:
        return _restore_dynasty(access, competition, dynasty, name)
    if name is not None:
        with errors_for_field("name"):
            competition = competition._replace(name=validate_name(name, "competition"))
    return store_plan(access, Plan(competition, []), "Restored")


def _restore_dynasty(
    access: Access, exported: Competition, seasons: Mapping[int, Competition], name: str | None
) -> Outcome:
    """Store every season of a dynasty.

    A new name goes to the exported season as it is, and to each other season with that season's number added.
    """
    with errors_for_field("name"):
        name = name if name is None else validate_name(name, "competition", limits.NAME_LENGTH - 5)
    member, edits = None, {}
    with access.database.writing(create=True) as connection:
        for number, season in seasons.items():
            season_name = season.name
            if name is not None:
                season_name = name if season is exported else f"{name}-{number}"
            edits[season.name] = edit = add_and_edit(connection, access, season._replace(name=season_name))
            key = edit.stored.key
            member = (
                dynasties.add_next_season(connection, member, key, number)
                if member
                else dynasties.start_dynasty(connection, key, number)
            )
    names = join_few([one.competition.name for one in edits.values()], 5)
    done = f"Restored {count_of(len(edits), 'season')} of a dynasty: {names}."
    edit = edits[exported.name]
    return Outcome(situation=edit.situation, revision=edit.revision, changed=True, notices=(notice("done", done),))
