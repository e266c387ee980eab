"""Make backups while the server runs: one each day, and one of the latest play every few minutes and on stopping."""

import datetime
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from engine.errors import HmbError
from league.actions.backups import automatic_backups
from league.actions.support.access import Access
from league.web.vocabulary import browser_text

_SECONDS_BETWEEN_CHECKS = 60
_SECONDS_TO_FINISH = 30
_LATEST_INTERVAL = datetime.timedelta(minutes=10)


class DailyBackup:
    """Makes a running server's automatic backups, and remembers why the last one failed."""

    def __init__(self) -> None:
        self.failure: str | None = None  # why the last backup failed; the shelf shows it

    def back_up_if_due(self, host: Access, latest_interval: datetime.timedelta = _LATEST_INTERVAL) -> None:
        """Make any backup that is due. A failure is logged only when its reason changes."""
        now = datetime.datetime.now(datetime.UTC)
        try:
            automatic_backups.back_up_if_due(host, now)
            automatic_backups.back_up_latest(host, now, latest_interval)
        except (HmbError, OSError) as error:
            failure = browser_text(error.parts) if isinstance(error, HmbError) else f"{error.strerror}."
            if failure != self.failure:
                logging.getLogger("hmb").warning("Today's backup could not be made. %s", failure)
            self.failure = failure
        else:
            self.failure = None

    @contextmanager
    def running(self, host: Access) -> Iterator[None]:
        """Check for due backups in a thread until the block ends, and then back up the latest play."""
        stopped = Event()

        def check_until_stopped() -> None:
            self.back_up_if_due(host)
            while not stopped.wait(_SECONDS_BETWEEN_CHECKS):
                self.back_up_if_due(host)
            self.back_up_if_due(host, latest_interval=datetime.timedelta(0))

        thread = Thread(target=check_until_stopped, name="hmb-backup", daemon=True)
        thread.start()
        try:
            yield
        finally:
            stopped.set()
            thread.join(_SECONDS_TO_FINISH)
