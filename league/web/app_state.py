"""Hold the state that all the requests of one server share."""

import secrets
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from flask import current_app

from league.actions.support.access import Access
from league.web.daily_backup import DailyBackup
from league.web.memory.caches import CompetitionCache, LookupCache
from league.web.memory.flash import Flash
from league.web.memory.forms import PendingUploads, SentForms, UnsavedForms
from league.web.memory.jobs import Jobs
from league.web.share_config import ShareConfig

if TYPE_CHECKING:
    from limits.strategies import RateLimiter


@dataclass(frozen=True, kw_only=True)
class AppState:
    """Holds one server's settings, caches and jobs."""

    host: Access
    share_config: ShareConfig | None = None  # None if the server is not shared, and then nobody needs a link
    limiter: "RateLimiter | None" = None
    run_id: str = field(default_factory=lambda: secrets.token_hex(4))  # new each time the server starts
    templates: Path | None = None  # the host's own templates, which override the built-in ones
    poll_delay: float  # how many seconds late a poll may see a change
    is_web_edition: bool
    daily_backup: DailyBackup = field(default_factory=DailyBackup)
    competitions: CompetitionCache = field(default_factory=CompetitionCache)
    lookups: LookupCache = field(default_factory=LookupCache)
    jobs: Jobs
    flash: Flash = field(default_factory=Flash)
    sent_forms: SentForms = field(default_factory=SentForms)
    unsaved_forms: UnsavedForms = field(default_factory=UnsavedForms)
    strangers_forms: UnsavedForms = field(default_factory=UnsavedForms)
    pending_uploads: PendingUploads = field(default_factory=PendingUploads)


def app_state() -> AppState:
    found: AppState = current_app.extensions["hmb"]
    return found
