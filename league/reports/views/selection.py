"""Select the part of a competition that a report is about: its teams, days and stage."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.errors import Field
from league.competition.days import Day, day_number
from league.competition.facts import Game
from league.competition.situation import Situation
from league.errors import OptionError
from league.reports.views.document import Block, Document
from league.reports.views.wording import date_text, make_document
from league.stats.standings import Grouping, Standing, standings_tables
from league.text import join_all

POSTSEASON = "postseason"  # stands for every stage after the opening one
ALL_DAYS = range(10**9)
_MAX_NAMED = 3  # the most teams that a heading names


class Selection(NamedTuple):
    """Holds the user's choice of what a report covers."""

    teams: tuple[int, ...] = ()  # empty means every team
    since: Day | None = None  # both days are included
    until: Day | None = None
    stage: str | None = None
    unplayed: bool = False
    by: Grouping | None = None

    def includes(self, teams: Iterable[int | None]) -> bool:
        """Check whether any of these teams is selected."""
        return not self.teams or any(team in self.teams for team in teams)


EVERYTHING = Selection()


def first_day(situation: Situation, selection: Selection) -> int:
    return selected_days(situation, selection).start


def selected_days(situation: Situation, selection: Selection) -> range:
    competition, since, until = situation.competition, selection.since, selection.until
    first = 0 if since is None else day_number(competition, since, "since")
    last = ALL_DAYS[-1] if until is None else day_number(competition, until, "until")
    if last < first:
        raise OptionError(Field("until"), " is earlier than ", Field("since"), "; swap the two.")
    return range(first, last + 1)


def select_games(situation: Situation, selection: Selection) -> list[Game]:
    """Return the selected games: the opening stage in playing order, and then one series after another."""
    layout, stage = situation.competition.format, selection.stage
    stages = list(dict.fromkeys(filter(None, [layout.opening, *(one.stage for one in layout.rounds)])))
    if stage not in (None, POSTSEASON, *stages):
        name = situation.competition.name
        raise OptionError(f"{name} has no stage '{stage}'; choose from {', '.join(stages)}.", field="stage")
    days = selected_days(situation, selection)
    return [
        game
        for game in (*situation.opening_games, *situation.games[len(situation.opening_games) :])
        if game.day in days
        and selection.includes((game.visitor, game.home))
        and not (selection.unplayed and game.result)
        and (stage in (None, game.stage) or (stage == POSTSEASON and game.series))
    ]


def selected_standings(situation: Situation, selection: Selection) -> list[Standing]:
    """Return the standings as rows for JSON or a spreadsheet, by conference unless `by` says otherwise."""
    tables = standings_tables(situation, selection.by or "conference", first_day(situation, selection)).values()
    return [standing for teams in tables if selection.includes(one.entrant.id for one in teams) for standing in teams]


def period_text(selection: Selection) -> str:
    """Describe the selected days, as in `since Mar 1, 2024`. The text is empty for the whole competition."""
    since, until = (
        "" if day is None else f"day {day}" if isinstance(day, int) else date_text(day)
        for day in (selection.since, selection.until)
    )
    if since and until:
        return f"on {since}" if since == until else f"from {since} to {until}"
    return f"since {since}" if since else f"until {until}" if until else ""


def teams_text(situation: Situation, selection: Selection) -> str:
    """Name the selected teams for a heading, or count them if there are too many."""
    names = [situation.competition.entrants[team].name for team in selection.teams]
    return join_all(names) if len(names) <= _MAX_NAMED else f"{len(names)} teams'"


def make_selection_document(situation: Situation, what: str, blocks: list[Block], selection: Selection) -> Document:
    """Return a document whose title names the selected teams and days."""
    words = (teams_text(situation, selection), what, period_text(selection))
    return make_document(situation, " ".join(filter(None, words)), blocks)
