"""List the backups and the deleted competitions."""

import datetime
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from league.store.heads import ListedCompetition
from league.text import join_few, printable

_MAX_NAMED = 6
_UNREADABLE = "no league that can be read"
_REASON_WORDS = {
    "daily": "daily",
    "weekly": "weekly",
    "monthly": "monthly",
    "latest": "the latest",
    "asked": "you asked for it",
    "before-going-back": "before going back",
    "before-delete": "before a delete",  # made by hmb 1.1
    "deleted": "deleted",
}


class ListedBackup(NamedTuple):
    """Describes one backup, or one deleted competition, for a list."""

    key: str
    time: datetime.datetime
    reasons: list[str]  # the reasons for keeping it, such as "daily"
    competitions: list[ListedCompetition]  # empty if the file cannot be read
    size: int
    path: Path
    is_back: bool = False  # true for a deleted competition that has been brought back

    @property
    def is_deleted(self) -> bool:
        return "deleted" in self.reasons

    @property
    def reasons_text(self) -> str:
        """Say why the backup is kept."""
        words = [_REASON_WORDS.get(reason, reason) for reason in self.reasons]
        if self.is_back:
            words.append("brought back")
        return ", ".join(words).capitalize()

    @property
    def contents(self) -> str:
        """Name its competitions by their titles, starting with the one that was changed last."""
        latest_first = sorted(self.competitions, key=lambda one: one.revision if one.summary else 0, reverse=True)
        titles = [one.summary["shown_title"] if one.summary else printable(one.name) for one in latest_first]
        return join_few(titles, _MAX_NAMED) or _UNREADABLE.capitalize()


def backup_lines(backups: Iterable[ListedBackup]) -> list[str]:
    """Return two lines for each backup, with what a command needs: the competitions' names and the full path."""
    lines = []
    for backup in backups:
        names = join_few([printable(listed.name) for listed in backup.competitions], _MAX_NAMED) or _UNREADABLE
        lines += [f"{backup.time.astimezone():%b %d, %Y %H:%M}  {backup.reasons_text}: {names}", f"  {backup.path}"]
    return lines or ["There are no backups yet."]
