"""The list of backups and deleted competitions."""

import datetime
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from league.store.heads import Listed
from league.text import a_few, printable

_MOST_NAMED = 6
_NOTHING = "no competition that can be read"
_PLACES = {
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
    key: str
    time: datetime.datetime
    places: list[str]  # why it is kept
    competitions: list[Listed]  # empty if the file cannot be read
    size: int
    path: Path
    is_back: bool = False  # of a deleted competition

    @property
    def is_deleted(self) -> bool:
        return "deleted" in self.places

    @property
    def why(self) -> str:
        words = [_PLACES.get(place, place) for place in self.places] + ["brought back"] * self.is_back
        return ", ".join(words).capitalize()

    @property
    def contents(self) -> str:
        """Name its competitions by their titles, starting with the one that was played last."""
        latest_first = sorted(self.competitions, key=lambda one: one.revision if one.summary else 0, reverse=True)
        titles = [one.summary["shown_title"] if one.summary else printable(one.name) for one in latest_first]
        return a_few(titles, _MOST_NAMED) or _NOTHING.capitalize()


def backup_lines(backups: Iterable[ListedBackup]) -> list[str]:
    """List each backup with what a command needs: its competitions' short names, and its whole path on one line."""
    lines = []
    for one in backups:
        names = a_few([printable(listed.name) for listed in one.competitions], _MOST_NAMED) or _NOTHING
        lines += [f"{one.time.astimezone():%b %d, %Y %H:%M}  {one.why}: {names}", f"  {one.path}"]
    return lines or ["There are no backups yet."]
