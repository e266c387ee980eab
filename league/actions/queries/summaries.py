"""List the competitions from the summaries that are stored with each change.

Loading and resolving them instead would take 50 ms for each finished season.
"""

from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Connection

from league.actions.support.access import Access
from league.errors import DamageError, MachineError, NoDatabaseError, errors_for_field
from league.notices import Notice, warning
from league.reports.views.management.summary import status_json
from league.store import competitions, heads
from league.store.damage import original_damage
from league.store.heads import ListedCompetition


class Listing(NamedTuple):
    competitions: list[ListedCompetition]  # oldest first; a damaged competition has no summary
    notices: tuple[Notice, ...] = ()


def listing(access: Access) -> Listing:
    """List every competition, and calculate and store any summary that is missing."""
    listed, calculated, notices = [], [], []
    with suppress(NoDatabaseError), access.database.reading() as connection:
        if damage := original_damage(connection):
            notices.append(warning("damaged", *damage.parts))
        for one in heads.summaries(connection):
            if one.summary is None:
                try:
                    one = _with_summary(connection, one)
                    calculated.append(one)
                except DamageError as error:
                    notices.append(warning("damaged", *error.parts))
            listed.append(one)
    if calculated:
        # Storing them only saves time, so do not fail if the database is read-only or full.
        with suppress(MachineError), access.database.writing() as connection:
            for one in calculated:
                heads.save_summary(connection, one)
    return Listing(listed, tuple(notices))


def revision(access: Access, name: str | None = None) -> int:
    """Return a competition's revision, or without a name the database's, which rises with any change."""
    if name is None:
        with suppress(NoDatabaseError), access.database.reading() as connection:
            return heads.last_revision(connection)
        return 0
    with access.database.reading() as connection, errors_for_field("competition"):
        return heads.revision_of(connection, name)


def _with_summary(connection: Connection, listed: ListedCompetition) -> ListedCompetition:
    stored = competitions.read(connection, listed.key)
    teams = heads.real_teams(stored.competition.entrants)
    return listed._replace(summary=status_json(stored.situation), real_teams=teams)
