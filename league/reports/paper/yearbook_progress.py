"""Progress through a long PDF. WeasyPrint tells how far it has got only in its log."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager

from league.progress import Progress

STEPS = 100
_MESSAGE = re.compile(r"Step (\d)(?:.* - Page (\d+))?")
# The share of the work, roughly, that is done when each of its steps begins. The fifth lays out the pages.
_BEGINS_AT = {1: 6, 2: 12, 3: 13, 4: 30, 5: 36, 6: 74, 7: 98}


@contextmanager
def reporting(progress: Progress, pages: int) -> Iterator[None]:
    """`pages` is an estimate. The count never goes back, and the last step is left to the caller."""

    class Listener(logging.Handler):
        done = 0

        def emit(self, record: logging.LogRecord) -> None:
            if found := _MESSAGE.match(record.getMessage()):
                laid_out = min(1, int(found[2] or 0) / pages) * (_BEGINS_AT[6] - _BEGINS_AT[5])
                if (done := _BEGINS_AT.get(int(found[1]), 0) + int(laid_out)) > self.done:
                    self.done = done
                    progress(done, STEPS)

    logger, listener = logging.getLogger("weasyprint.progress"), Listener()
    level, propagate = logger.level, logger.propagate
    logger.addHandler(listener)
    logger.setLevel(logging.INFO)
    logger.propagate = False
    try:
        yield
    finally:
        logger.removeHandler(listener)
        logger.setLevel(level)
        logger.propagate = propagate
