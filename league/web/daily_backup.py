"""The backups that a running server makes: the day's, and one of the latest play every few minutes and at the end."""

import datetime
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Thread

from engine.errors import HmbError
from league.actions.backups import automatic_backups
from league.actions.support.access import Access
from league.web.vocabulary import in_our_words

_SECONDS_BETWEEN_LOOKS = 60
_SECONDS_TO_FINISH = 30
_BETWEEN_LATEST = datetime.timedelta(minutes=10)


class DailyBackup:
    def __init__(self) -> None:
        self.trouble: str | None = None  # why the last one could not be made, for the shelf to show

    def look(self, host: Access, between_latest: datetime.timedelta = _BETWEEN_LATEST) -> None:
        now = datetime.datetime.now(datetime.UTC)
        try:
            automatic_backups.back_up_if_due(host, now)
            automatic_backups.back_up_latest(host, now, between_latest)
        except (HmbError, OSError) as error:
            trouble = in_our_words(error.parts) if isinstance(error, HmbError) else f"{error.strerror}."
            if trouble != self.trouble:
                logging.getLogger("hmb").warning("Today's backup could not be made. %s", trouble)
            self.trouble = trouble
        else:
            self.trouble = None

    @contextmanager
    def running(self, host: Access) -> Iterator[None]:
        stopped = Event()

        def keep_looking() -> None:
            self.look(host)
            while not stopped.wait(_SECONDS_BETWEEN_LOOKS):
                self.look(host)
            self.look(host, between_latest=datetime.timedelta(0))

        thread = Thread(target=keep_looking, name="hmb-backup", daemon=True)
        thread.start()
        try:
            yield
        finally:
            stopped.set()
            thread.join(_SECONDS_TO_FINISH)
