"""List the people who have a private link to a competition."""

import datetime
from collections.abc import Iterable
from typing import Any, NamedTuple

from league.reports.views.columns import Column, make_json, make_table
from league.reports.views.document import Cell, Document, Notes
from league.reports.views.wording import date_text
from league.store.friends.invites import Role
from league.text import join_few


class Holder(NamedTuple):
    """Describes one person who has a private link."""

    who: str
    role: Role
    team: int | None  # also None for an owner whose franchise is not in this season
    team_name: str | None
    team_code: str | None
    made: datetime.datetime

    @property
    def role_text(self) -> str:
        """Describe the person's role in this competition, as in `Owner of Boston Celtics`."""
        if self.role != "owner":
            return self.role.capitalize() + (f" and owner of {self.team_name}" if self.team_name else "")
        return f"Owner of {self.team_name}" if self.team_name else "Owner, with no team this season"

    @property
    def since(self) -> str:
        return date_text(self.made.astimezone())


class Host(NamedTuple):
    who: str
    team_names: list[str]


_COLUMNS: list[Column[Holder]] = [
    Column("who", "Who", "The name on the link", lambda row: row.who, numeric=False),
    Column("role", "Is", "What they may do", lambda row: row.role, cell=lambda row: Cell(row.role_text), numeric=False),
    Column("team", "Team", "The code of their team", lambda row: row.team_code, shown=False),
    Column(
        "made",
        "Since",
        "When the link was made",
        lambda row: row.made.isoformat(timespec="seconds"),
        cell=lambda row: Cell(row.since),
        numeric=False,
    ),
]


def holders_view(name: str, holders: Iterable[Holder], host: Host) -> Document:
    table = make_table("", _COLUMNS, holders)
    plays = f", and you play {join_few(host.team_names, 4)}" if host.team_names else ""
    yourself = Notes("", [f"You need no link. Your friends see you as {host.who}{plays}."])
    return Document(
        f"{name}: Private links", "", [table if table.rows else Notes("", ["Nobody has a link yet."]), yourself]
    )


def holder_json(holder: Holder) -> dict[str, Any]:
    return make_json(_COLUMNS, [holder])[0]
