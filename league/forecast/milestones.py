"""The points on the way to the title that a forecast gives a chance for."""

from typing import NamedTuple

from league.competition.formats.format import Format

PLAY_IN = "play-in"
_CLIMBED = ("playoffs", "winners")  # stages in which a bye past a round is as good as playing in it


class Milestone(NamedTuple):
    """A team reaches it by playing in any of some rounds."""

    stage: str
    number: int
    title: str
    rounds: tuple[int, ...]  # places among the format's rounds


def milestones(layout: Format) -> list[Milestone]:
    """One for each round in order of play, except that the whole play-in is one."""
    found = []
    for index, round_ in enumerate(layout.rounds):
        rest = tuple(at for at, later in enumerate(layout.rounds) if at >= index and later.stage == round_.stage)
        if round_.stage != PLAY_IN or round_.number == 1:
            rounds = rest if round_.stage in (PLAY_IN, *_CLIMBED) else (index,)
            found.append(Milestone(round_.stage, round_.number, round_.title, rounds))
    return found


def playoffs_index(found: list[Milestone]) -> int | None:
    """Which of them is reaching the playoffs proper."""
    return next((index for index, one in enumerate(found) if one.stage != PLAY_IN), None)
