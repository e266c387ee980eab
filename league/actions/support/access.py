"""What every action is given, and what it gives back."""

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
    """A database, and who is using it."""

    database: Database
    actor: str | None  # the name on a guest's link, or the host's login name, which no guest may see
    invite: Invite | None = None  # the private link of a guest; the host has none
    owner_links: tuple[Invite, ...] = ()  # that the host or a commissioner holds besides, and whose teams they play

    @property
    def is_owner(self) -> bool:
        """Of a team, with no say over the other team's rolls or over anybody's results."""
        return self.invite is not None and self.invite.role == "owner"


def local_access(location: str | Path) -> Access:
    """For whoever is logged in on this machine."""
    actor = None
    with suppress(KeyError, OSError, ImportError):  # an account need not have a name
        actor = printable(getpass.getuser())[: limits.NAME_LENGTH]
    return Access(Database(location), actor or None)


@dataclass(frozen=True, kw_only=True)
class Change:
    """A request to change a competition."""

    competition: str
    seen: int | None = None  # the revision that its user was looking at, if that matters
    force: bool = False  # go ahead even if later results are voided


@dataclass(frozen=True, kw_only=True)
class Outcome:
    situation: Situation
    revision: int
    changed: bool = False
    notices: tuple[Notice, ...] = ()  # what happened first, then whatever else is worth knowing
