"""Write the notice for a new competition. The browser gives its title, while the terminal gives its name and seed."""

from dataclasses import replace

from league.actions.support.access import Outcome
from league.competition.situation import Situation
from league.notices import notice
from league.text import count_of, join_all


def with_welcome_notice(outcome: Outcome, *others: Situation) -> Outcome:
    """Return the outcome with the browser's notice for a new competition. `others` were started along with it."""
    titles = join_all([one.competition.shown_title for one in (outcome.situation, *others)])
    if played := outcome.situation.played:
        text = f"Played all {count_of(len(played), 'game')} of {titles}."
    elif outcome.situation.competition.is_drafting:
        text = f"{titles} is ready for its draft. Every change is saved as you go."
    else:
        text = f"{titles} {'are' if others else 'is'} ready to play. Every change is saved as you go."
    return with_notice(outcome, text)


def with_notice(outcome: Outcome, text: str) -> Outcome:
    """Return the outcome with this text in place of its notice of success."""
    return replace(outcome, notices=(notice("done", text), *(one for one in outcome.notices if one.kind != "done")))
