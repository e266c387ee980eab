"""What all the requests of one server have in common."""

import secrets
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from flask import current_app

from league.actions.support.access import Access
from league.web.daily_backup import DailyBackup
from league.web.memory.caches import CompetitionCache, LookupCache
from league.web.memory.flash import Flash
from league.web.memory.forms import PendingUploads, SentForms, UnsavedForms
from league.web.memory.jobs import Jobs
from league.web.share_config import Door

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
    poll_delay: float  # the seconds by which a poll may be late in seeing a change
    daily_backup: DailyBackup = field(default_factory=DailyBackup)
    competitions: CompetitionCache = field(default_factory=CompetitionCache)
    lookups: LookupCache = field(default_factory=LookupCache)
    jobs: Jobs = field(default_factory=Jobs)
    flash: Flash = field(default_factory=Flash)
    sent_forms: SentForms = field(default_factory=SentForms)
    unsaved_forms: UnsavedForms = field(default_factory=UnsavedForms)
    strangers_forms: UnsavedForms = field(default_factory=UnsavedForms)
    pending_uploads: PendingUploads = field(default_factory=PendingUploads)


def app_state() -> AppState:
    found: AppState = current_app.extensions["hmb"]
    return found
