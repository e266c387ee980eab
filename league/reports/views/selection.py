"""Which part of a competition a report is about."""

from typing import NamedTuple

from league.competition.days import Day, day_number
from league.competition.facts import Game
from league.competition.situation import Situation
from league.errors import OptionError
from league.reports.views.wording import date_text

POSTSEASON = "postseason"  # stands for every stage after the opening one


class Selection(NamedTuple):
    team: int | None = None
    since: Day | None = None  # inclusive
    stage: str | None = None
    unplayed: bool = False


EVERYTHING = Selection()


def first_day(situation: Situation, selection: Selection) -> int:
    return 0 if selection.since is None else day_number(situation.competition, selection.since, "since")


def period_text(selection: Selection) -> str:
    """As `since Mar 1, 2024`; empty for the whole competition."""
    since = selection.since
    return "" if since is None else f"since day {since}" if isinstance(since, int) else f"since {date_text(since)}"


def select_games(situation: Situation, selection: Selection) -> list[Game]:
    """In order of number."""
    layout, team, stage = situation.competition.format, selection.team, selection.stage
    stages = list(dict.fromkeys(filter(None, [layout.opening, *(one.stage for one in layout.rounds)])))
    if stage not in (None, POSTSEASON, *stages):
        name = situation.competition.name
        raise OptionError(f"{name} has no stage '{stage}'; choose from {', '.join(stages)}.", field="stage")
    first = first_day(situation, selection)
    return [
        game
        for game in situation.games
        if (team is None or game.involves(team))
        and first <= game.day
        and not (selection.unplayed and game.result)
        and (stage in (None, game.stage) or (stage == POSTSEASON and game.series))
    ]
