"""Define what every action takes and what it returns."""

import getpass
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from league import limits
from league.competition.situation import Situation
from league.notices import Notice
from league.store.database import Database
from league.store.friends.invites import Invite
from league.text import printable


class Access(NamedTuple):
    """Holds a database and the identity of the person who is using it."""

    database: Database
    actor: str | None  # the name on a guest's link, or the host's login name, which no guest may see
    invite: Invite | None = None  # the private link of a guest; the host has none
    owner_links: tuple[Invite, ...] = ()  # owners' links that the host or a commissioner also holds and plays for

    @property
    def is_owner(self) -> bool:
        """Check whether the user is a team's owner, who cannot make the other team's rolls or change a result."""
        return self.invite is not None and self.invite.role == "owner"


def local_access(location: str | Path) -> Access:
    """Return the host's access, for the person who is logged in on this machine."""
    actor = None
    with suppress(KeyError, OSError, ImportError):  # an account need not have a name
        actor = printable(getpass.getuser())[: limits.NAME_LENGTH]
    return Access(Database(location), actor or None)


@dataclass(frozen=True, kw_only=True)
class Change:
    """Holds the fields that every request to change a competition has."""

    competition: str
    seen: int | None = None  # the revision that the user was looking at, or None to skip that check
    force: bool = False  # go ahead even if later results are voided


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """Holds a competition's state after an action, and the notices for the user."""

    situation: Situation
    revision: int
    changed: bool = False
    notices: tuple[Notice, ...] = ()  # the first says what happened, and the others add details
