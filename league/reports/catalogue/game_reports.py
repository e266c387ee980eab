"""The reports of games, played and to come."""

from typing import TYPE_CHECKING, Any

from engine.errors import Field
from league.competition.facts import Game
from league.errors import OptionError, about
from league.reports.catalogue.report import AsJson, AsWorksheet, InWords, OnPaper
from league.reports.views.document import Document
from league.reports.views.selection import select_games, selected_days

if TYPE_CHECKING:
    from league.reports.paper.output import Printed, PrintOptions
    from league.reports.views.worksheets import Worksheet


class NothingToPrintError(OptionError):
    """No game fits the narrowings."""


class GamesReport(InWords, AsJson, AsWorksheet):
    name, title = "games", "Games"
    takes = ("team", "since", "until", "stage", "unplayed")

    def document(self) -> Document:
        from league.reports.views.game_lists import games_view

        return games_view(self.situation, self.selection)

    def data(self) -> Any:
        from league.archive.export import game_json

        return [game_json(self.situation, game) for game in select_games(self.situation, self.selection)]

    def worksheet(self) -> "Worksheet":
        from league.reports.views.competition_worksheets import games_sheet

        return games_sheet(self.situation, select_games(self.situation, self.selection))


class BoxReport(InWords, AsJson):
    name, title = "box", "Box score and commentary"
    takes = ("game",)
    needs = ("competition", "game")

    @property
    def game(self) -> Game:
        from league.competition.lookup import find_game

        with about("game"):
            return find_game(self.situation, self.request.game or 0)

    def document(self) -> Document:
        from league.reports.views.games import box_view

        return box_view(self.situation, self.game)

    def data(self) -> Any:
        from league.reports.views.json_views import box_json

        return box_json(self.situation, self.game)


class GameReport(InWords):
    """Without a number, the latest game of the followed teams."""

    name, title = "game", "One game"
    takes = ("game", "team", "everyone", "since", "until")

    @property
    def game(self) -> Game:
        from league.competition.lookup import find_game
        from league.reports.views.posts import latest_game

        if self.request.game is None:
            return latest_game(self.situation, self.selection)
        for field in ("team", "since", "until"):
            if getattr(self.request, field) is not None:
                raise OptionError(Field("game"), " and ", Field(field), " each say which game; give one of them.")
        with about("game"):
            return find_game(self.situation, self.request.game)

    def document(self) -> Document:
        from league.reports.views.posts import game_post

        return game_post(self.situation, self.game)

    def pages(self, options: "PrintOptions") -> "Printed":
        from league.reports.paper.game_report import print_game

        return print_game(self.situation, self.game, options)


class DayReport(InWords):
    name, title = "day", "One day"
    takes = ("team", "since", "until", "by")

    def document(self) -> Document:
        from league.reports.views.posts import day_post

        return day_post(self.situation, self.selection)

    def pages(self, options: "PrintOptions") -> "Printed":
        from league.reports.paper.newspaper import print_newspaper

        return print_newspaper(self.situation, self.selection, options)


class RecapReport(InWords, AsWorksheet):
    name, title = "recap", "Recap"
    takes = ("team", "everyone", "since", "until")
    looks_back = True

    def document(self) -> Document:
        from league.reports.views.recap import recap_view

        return recap_view(self.situation, self.selection, self.earlier_records)

    def worksheet(self) -> "Worksheet":
        from league.reports.views.competition_worksheets import recap_sheet

        return recap_sheet(self.situation, self.selection, self.earlier_records)


class ScheduleReport(OnPaper):
    name, title = "schedule", "Schedule"
    takes = ("team", "since", "until")

    def pages(self, options: "PrintOptions") -> "Printed":
        from league.reports.paper.pages import print_schedule

        team = next(iter(self.selection.teams), None)
        return print_schedule(self.situation, team, options, selected_days(self.situation, self.selection))


class ScoresheetsReport(OnPaper):
    name, title = "scoresheets", "Scoresheets"
    takes = ("team", "since", "until", "game", "stage", "unplayed", "week", "series", "roomy")

    def pages(self, options: "PrintOptions") -> "Printed":
        from league.reports.paper.pages import print_scoresheets

        if not any(games := self._whole_series() if self.request.series else self._games()):
            raise NothingToPrintError("No games fit, so there is nothing to print.")
        return print_scoresheets(self.situation, games, options, self.progress, self.request.roomy)

    def _games(self) -> list[Game]:
        from league.competition.lookup import find_game
        from league.reports.views.scoresheet_games import week_of

        if self.request.week and self.request.until is not None:
            raise OptionError(Field("week"), " and ", Field("until"), " each say where to stop; give one of them.")
        games = (week_of if self.request.week else select_games)(self.situation, self.selection)
        if self.request.game is None:
            return games
        with about("game"):
            return [game for game in [find_game(self.situation, self.request.game)] if game in games]

    def _whole_series(self) -> list[Game | None]:
        """A long series begins a page."""
        from league.reports.views.scoresheet_games import series_of, whole_series

        games: list[Game | None] = []
        for state in series_of(self.situation, self._games()):
            games += [
                game for game in whole_series(self.situation, state) if not (self.request.unplayed and game.result)
            ]
            games += [None] * (len(state.series.hosts) > 2)
        if not games:
            raise NothingToPrintError("None of those games is in a series, so there is nothing to print.")
        return games
