"""What the person who is asking is told of a refusal or a failure."""

import logging
from collections.abc import Mapping

from engine.errors import HmbError
from league.errors import MachineError, NotOurDatabaseError, TemplateError
from league.web.access.auth import person
from league.web.vocabulary import in_our_words


def refusal_text(error: HmbError, labels: Mapping[str, str] | None = None) -> str:
    """A failure of the machine names the host's files, and may name other competitions, so no guest is told it."""
    if isinstance(error, MachineError | NotOurDatabaseError | TemplateError) and person().role != "host":
        logging.getLogger("hmb").warning("A guest's request failed. %s", in_our_words(error.parts))
        return "hmb cannot do that just now. Try again, and tell the host if it goes on."
    return in_our_words(error.parts, labels)
