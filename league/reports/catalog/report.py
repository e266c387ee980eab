"""This module defines what a report is asked for with, and the forms that it may take.

Paper needs Jinja and WeasyPrint, so a report that also has other forms imports it only when it is printed.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from engine.errors import Field
from league.competition.days import Day
from league.competition.naming import find_entrant
from league.competition.progress.earlier_days import situation_through
from league.competition.situation import Situation
from league.errors import OptionError, about
from league.progress import Progress, silent
from league.reports.views.document import Document, Worksheet
from league.reports.views.selection import Selection, selected_days
from league.stats.standings import Grouping

if TYPE_CHECKING:
    from league.competition.progress.waiting import Owner
    from league.reports.paper.output import Printed, PrintOptions
    from league.stats.all_time import History, Record


_NARROWINGS = (
    *("team", "everyone", "since", "until", "by", "game", "player", "stage", "unplayed", "runs", "seed"),
    *("week", "series", "roomy"),
)


class NothingToPrintError(OptionError):
    """No game fits the narrowings."""


@dataclass(frozen=True, kw_only=True)
class ReportRequest:
    competition: str | None = None  # the charts and the blank sheet need none
    what: str | None = None  # a name in the catalogue; by default the format decides
    format: str = "text"
    paper: str = "letter"
    page: int | None = None  # the one that a PNG is to show
    templates: Path | None = None  # a folder of the user's own
    compact: bool = False  # a post in 60 columns
    # The narrowings. Each report says which of them it takes.
    team: str | None = None
    everyone: bool = False  # not just the followed teams, in a report that is about them by default
    since: Day | None = None
    until: Day | None = None
    by: Grouping | None = None
    game: int | None = None
    player: str | None = None
    stage: str | None = None
    unplayed: bool = False
    week: bool = False
    series: bool = False  # whole ones, with the games that they may not need
    roomy: bool = False  # one game a sheet
    runs: int | None = None
    seed: int | None = None

    @property
    def narrowings(self) -> list[str]:
        """The names of those that are given."""
        return [name for name in _NARROWINGS if (value := getattr(self, name)) is not None and value is not False]


class Dynasty(NamedTuple):
    """How a report reaches its competition's other seasons, which are read only if it asks."""

    history: Callable[[], "History"]
    seasons: Callable[[], Iterable[tuple[int, Situation]]]  # oldest first, with their numbers


# Gives the owners whom a situation is waiting for, which only the database knows.
FindOwners = Callable[[Situation], Mapping[int, "Owner"]]


class Report:
    """The class is the entry in the catalogue. An instance is that report about one situation."""

    name: ClassVar[str]
    title: ClassVar[str]
    takes: ClassVar[tuple[str, ...]] = ()
    needs: ClassVar[tuple[str, ...]] = ("competition",)
    looks_back: ClassVar[bool] = False  # given a last day, it is of the competition as it stood that night

    def __init__(
        self,
        situation: Situation | None,
        request: ReportRequest,
        progress: Progress = silent,
        dynasty: Dynasty | None = None,
        find_owners: FindOwners | None = None,
    ) -> None:
        self._situation = situation
        self.request = request
        self.progress = progress
        self.find_owners = find_owners
        self.dynasty = dynasty or Dynasty(history=self._own_history, seasons=lambda: [(1, self.present)])

    @property
    def present(self) -> Situation:
        if self._situation is None:
            raise OptionError(
                f"The report '{self.name}' is about a competition; name one in ", Field("competition"), "."
            )
        return self._situation

    @cached_property
    def situation(self) -> Situation:
        if not self.looks_back or self.request.until is None:
            return self.present
        return situation_through(self.present, selected_days(self.present, self.selection)[-1])

    @cached_property
    def selection(self) -> Selection:
        request = self.request
        return Selection(
            teams=self._teams(),
            since=request.since,
            until=request.until,
            stage=request.stage,
            unplayed=request.unplayed,
            by=request.by,
        )

    @cached_property
    def history(self) -> "History":
        return self.dynasty.history()

    @property
    def earlier_records(self) -> Mapping[str, "Record"]:
        """The dynasty's, as they stood when this season began."""
        competition = self.present.competition
        return self.history.records_before(competition.name) if competition.off_season else {}

    def team_codes(self) -> list[str]:
        """Of the team that was asked for."""
        return [self.present.competition.entrants[team].code for team in self.selection.teams if self.request.team]

    def _own_history(self) -> "History":
        from league.stats.all_time import History  # a digest needs all the statistics, which few reports do
        from league.stats.make_digest import digest_of

        return History([(1, digest_of(self.present))])

    def _teams(self) -> tuple[int, ...]:
        if self.request.team is None:
            return self.present.competition.followed if "everyone" in self.takes and not self.request.everyone else ()
        if self.request.everyone:
            raise OptionError(
                Field("team"), " and ", Field("everyone"), " each say whom it is about; give one of them."
            )
        with about("team"):
            return (find_entrant(self.present.competition.entrants, self.request.team).id,)


class OnPaper(Report, ABC):
    @abstractmethod
    def pages(self, options: "PrintOptions") -> "Printed": ...


class InWords(OnPaper):
    """For a screen or a post. Unless it has pages of its own, it prints as the same tables and notes."""

    @abstractmethod
    def document(self) -> Document: ...

    def pages(self, options: "PrintOptions") -> "Printed":
        from league.reports.paper.pages import print_document

        return print_document(self.situation, self.document(), options)


class AsJson(Report, ABC):
    @abstractmethod
    def data(self) -> Any: ...


class AsWorkbook(Report, ABC):
    @abstractmethod
    def worksheets(self) -> list[Worksheet]: ...


class AsWorksheet(AsWorkbook):
    @abstractmethod
    def worksheet(self) -> Worksheet: ...

    def worksheets(self) -> list[Worksheet]:
        return [self.worksheet()]


class AsFolder(Report, ABC):
    @abstractmethod
    def files(self) -> Mapping[str, Callable[[], bytes]]:
        """How to make each, by its name within the folder."""
