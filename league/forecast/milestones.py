"""List the milestones on the way to the title, for which a forecast gives chances."""

from typing import NamedTuple

from league.competition.formats.format import Format

PLAY_IN = "play-in"
_STAGES_WITH_BYES = ("playoffs", "winners")  # in these stages, a bye past a round counts as reaching it


class Milestone(NamedTuple):
    """Names a goal, such as the Finals, that a team reaches by playing in any one of `rounds`."""

    stage: str
    number: int
    title: str
    rounds: tuple[int, ...]  # indexes into the format's rounds


def milestones(layout: Format) -> list[Milestone]:
    """Return a milestone for each round, in order of play. All the play-in rounds together make one milestone."""
    found = []
    for index, round_ in enumerate(layout.rounds):
        rest = tuple(at for at, later in enumerate(layout.rounds[index:], index) if later.stage == round_.stage)
        if round_.stage != PLAY_IN or round_.number == 1:
            rounds = rest if round_.stage in (PLAY_IN, *_STAGES_WITH_BYES) else (index,)
            found.append(Milestone(round_.stage, round_.number, round_.title, rounds))
    return found


def playoffs_index(found: list[Milestone]) -> int | None:
    """Return the index of the first milestone after any play-in, or None if there is none."""
    return next((index for index, one in enumerate(found) if one.stage != PLAY_IN), None)
