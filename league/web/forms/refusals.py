"""Choose the text that tells the current user of an error."""

import logging
from collections.abc import Mapping

from engine.errors import HmbError
from league.errors import MachineError, NotOurDatabaseError, TemplateError
from league.web.access.auth import person
from league.web.vocabulary import browser_text


def refusal_text(error: HmbError, labels: Mapping[str, str] | None = None) -> str:
    """Return an error's message for the current user.

    Errors of the machine, the database or a template name the host's files and perhaps other competitions, so a guest
    gets a general message.
    """
    if isinstance(error, MachineError | NotOurDatabaseError | TemplateError) and person().role != "host":
        logging.getLogger("hmb").warning("A guest's request failed. %s", browser_text(error.parts))
        return "hmb cannot do that just now. Try again, and tell the host if it keeps happening."
    return browser_text(error.parts, labels)
