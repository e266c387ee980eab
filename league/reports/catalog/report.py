"""Define the request for a report, and the base classes that say which formats a report comes in.

Printing needs Jinja and WeasyPrint, so a report that also has other formats imports `paper` only when it is printed.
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
from league.errors import OptionError, errors_for_field
from league.progress import Progress, silent
from league.reports.views.document import Document, Worksheet
from league.reports.views.selection import Selection, selected_days
from league.stats.standings import Grouping

if TYPE_CHECKING:
    from league.competition.progress.waiting import Owner
    from league.reports.paper.output import Printed, PrintOptions
    from league.stats.all_time import History, Record


_FILTERS = (
    *("team", "everyone", "since", "until", "by", "game", "player", "stage", "unplayed", "runs", "seed"),
    *("week", "series", "roomy", "large", "of", "sort", "stat", "playoffs", "totals"),
)


class NothingToPrintError(OptionError):
    """No game matches the filters."""


@dataclass(frozen=True, kw_only=True)
class ReportRequest:
    """Says which report to make, in which format and with which filters."""

    competition: str | None = None  # the charts and the blank sheet need none
    what: str | None = None  # the report's name in the catalog; each format has a default
    format: str = "text"
    paper: str = "letter"
    page: int | None = None  # the page that a PNG shows
    templates: Path | None = None  # the user's folder of templates
    compact: bool = False  # limits a post to 60 columns
    # The remaining fields are the filters. Each report lists the ones that it accepts in `takes`.
    team: str | None = None
    everyone: bool = False  # all teams, in a report that covers only the followed teams by default
    since: Day | None = None
    until: Day | None = None
    by: Grouping | None = None
    game: int | None = None
    player: str | None = None
    stage: str | None = None
    unplayed: bool = False
    week: bool = False
    series: bool = False  # whole series, including the games that may not be needed
    roomy: bool = False  # one game per sheet
    large: bool = False  # large print
    of: str | None = None  # whose statistics: "players" or "teams"
    sort: str | None = None  # the key of the statistic to sort them by
    playoffs: bool = False
    totals: bool = False  # totals in place of averages
    stat: str | None = None  # the key of the leaders' statistic
    runs: int | None = None
    seed: int | None = None

    @property
    def filters(self) -> list[str]:
        """Return the names of the filters that are set."""
        return [name for name in _FILTERS if (value := getattr(self, name)) is not None and value is not False]


class DynastyLoader(NamedTuple):
    """Holds the functions that load a competition's other seasons, which are read only if a report needs them."""

    history: Callable[[], "History"]
    seasons: Callable[[], Iterable[tuple[int, Situation]]]  # oldest first, with their numbers
    season_count: Callable[[], int] = lambda: 1  # loads no season


# Returns the owners whom a competition is waiting for. Only the database knows them.
FindOwners = Callable[[Situation], Mapping[int, "Owner"]]


class Report:
    """Each subclass is an entry in the catalog, and an instance is that report for one situation."""

    name: ClassVar[str]
    title: ClassVar[str]
    takes: ClassVar[tuple[str, ...]] = ()  # the filters that it accepts
    needs: ClassVar[tuple[str, ...]] = ("competition",)  # the request's fields that it requires
    rewinds: ClassVar[bool] = False  # whether `until` shows the competition as it stood at the end of that day

    def __init__(
        self,
        situation: Situation | None,
        request: ReportRequest,
        progress: Progress = silent,
        dynasty: DynastyLoader | None = None,
        find_owners: FindOwners | None = None,
    ) -> None:
        self._situation = situation
        self.request = request
        self.progress = progress
        self.find_owners = find_owners
        self.dynasty = dynasty or DynastyLoader(
            history=self._single_season_history, seasons=lambda: [(1, self.current_situation)]
        )

    @property
    def current_situation(self) -> Situation:
        """Return the competition as it stands now, or refuse if the request named none."""
        if self._situation is None:
            raise OptionError(f"The report '{self.name}' is about a league; name one in ", Field("competition"), ".")
        return self._situation

    @cached_property
    def situation(self) -> Situation:
        """Return the situation to report on: the current one, or that of the `until` day if the report rewinds."""
        if not self.rewinds or self.request.until is None:
            return self.current_situation
        return situation_through(self.current_situation, selected_days(self.current_situation, self.selection)[-1])

    @cached_property
    def selection(self) -> Selection:
        request = self.request
        return Selection(
            teams=self._selected_teams(),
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
        """Return the dynasty's records as they stood when this season began."""
        competition = self.current_situation.competition
        return self.history.records_before(competition.name) if competition.off_season else {}

    def team_codes(self) -> list[str]:
        """Return the code of the requested team for the file's name, or an empty list if no team was requested."""
        return [
            self.current_situation.competition.entrants[team].code for team in self.selection.teams if self.request.team
        ]

    def _single_season_history(self) -> "History":
        from league.stats.all_time import History  # lazy: a digest needs all the statistics, and few reports do
        from league.stats.make_digest import digest_of

        return History([(1, digest_of(self.current_situation))])

    def _selected_teams(self) -> tuple[int, ...]:
        if self.request.team is None:
            return (
                self.current_situation.competition.followed
                if "everyone" in self.takes and not self.request.everyone
                else ()
            )
        if self.request.everyone:
            raise OptionError(Field("team"), " and ", Field("everyone"), " both choose the teams; give one of them.")
        with errors_for_field("team"):
            return (find_entrant(self.current_situation.competition.entrants, self.request.team).id,)


class OnPaper(Report, ABC):
    """A report that can be printed as PDF, HTML or PNG."""

    @abstractmethod
    def pages(self, options: "PrintOptions") -> "Printed": ...


class AsDocument(OnPaper):
    """A report that can be shown as text or posted. By default, it prints as the same tables and notes."""

    @abstractmethod
    def document(self) -> Document: ...

    def pages(self, options: "PrintOptions") -> "Printed":
        from league.reports.paper.pages import print_document

        return print_document(self.situation, self.document(), options)


class AsJson(Report, ABC):
    """A report that comes as JSON."""

    @abstractmethod
    def data(self) -> Any: ...


class AsWorkbook(Report, ABC):
    """A report that comes as an Excel workbook."""

    @abstractmethod
    def worksheets(self) -> list[Worksheet]: ...


class AsWorksheet(AsWorkbook):
    """A report that fits one worksheet, and so also comes as CSV."""

    @abstractmethod
    def worksheet(self) -> Worksheet: ...

    def worksheets(self) -> list[Worksheet]:
        return [self.worksheet()]


class AsFolder(Report, ABC):
    """A report that is a folder of files, and comes as a ZIP archive."""

    @abstractmethod
    def files(self) -> Mapping[str, Callable[[], bytes]]:
        """Return a function that makes each file, keyed by the file's path in the folder."""
