"""What the browser says of a new competition: its title, where the terminal gives its short name and seed."""

from dataclasses import replace

from league.actions.support.access import Outcome
from league.competition.situation import Situation
from league.notices import notice
from league.text import counted, listed


def welcomed(outcome: Outcome, *others: Situation) -> Outcome:
    """`others` were started with it."""
    titles = listed([one.competition.shown_title for one in (outcome.situation, *others)])
    if played := outcome.situation.played:
        text = f"Played all {counted(len(played), 'game')} of {titles}."
    else:
        text = f"{titles} {'are' if others else 'is'} ready to play. Every change is saved as you go."
    return saying(outcome, text)


def saying(outcome: Outcome, text: str) -> Outcome:
    return replace(outcome, notices=(notice("done", text), *(one for one in outcome.notices if one.kind != "done")))
