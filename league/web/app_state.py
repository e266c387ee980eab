"""What all the requests of one server have in common."""

import secrets
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from flask import current_app

from league.actions.frame import Access
from league.web.daily_backup import DailyBackup
from league.web.door import Door
from league.web.memory.editions import Editions
from league.web.memory.held_files import HeldFiles
from league.web.memory.inboxes import Inboxes
from league.web.memory.jobs import Jobs
from league.web.memory.lineages import Lineages
from league.web.memory.new_links import NewLinks
from league.web.memory.pulse import Pulse
from league.web.memory.sent_forms import SentForms
from league.web.memory.unsaved_forms import UnsavedForms

if TYPE_CHECKING:
    from limits.strategies import RateLimiter


class Tool(NamedTuple):
    """A link at the top of the page, for those who may follow it."""

    label: str
    endpoint: str
    section: str  # it is lit on the pages of this section
    is_for_clubs: bool = False  # shown only on a shared server


@dataclass(frozen=True, kw_only=True)
class AppState:
    host: Access
    door: Door | None = None  # without one, nobody needs a link
    limiter: "RateLimiter | None" = None
    competition_tools: tuple[Tool, ...]
    shelf_tools: tuple[Tool, ...]
    run: str = field(default_factory=lambda: secrets.token_hex(4))  # tells this run of the server from any other
    templates: Path | None = None  # a folder of the host's own
    daily_backup: DailyBackup = field(default_factory=DailyBackup)
    held_files: HeldFiles = field(default_factory=HeldFiles)
    new_links: NewLinks = field(default_factory=NewLinks)
    editions: Editions = field(default_factory=Editions)
    lineages: Lineages = field(default_factory=Lineages)
    inboxes: Inboxes = field(default_factory=Inboxes)
    jobs: Jobs = field(default_factory=Jobs)
    sent_forms: SentForms = field(default_factory=SentForms)
    unsaved_forms: UnsavedForms = field(default_factory=UnsavedForms)
    strangers_forms: UnsavedForms = field(default_factory=UnsavedForms)
    pulse: Pulse = field(default_factory=Pulse)


def app_state() -> AppState:
    found: AppState = current_app.extensions["hmb"]
    return found
