"""Define the reports that can only be printed."""

from engine.errors import Field, WayOut
from league.competition.facts import Game
from league.competition.games.lookup import find_game
from league.competition.situation import Situation
from league.errors import MoveError, OptionError, errors_for_field
from league.reports.catalog.report import NothingToPrintError, OnPaper
from league.reports.paper.kit import print_kit
from league.reports.paper.output import Printed, PrintOptions
from league.reports.paper.pages import (
    print_blank,
    print_cards,
    print_charts,
    print_rulebook,
    print_schedule,
    print_scoresheets,
)
from league.reports.views.games.scoresheet import series_of, week_of, whole_series
from league.reports.views.selection import select_games, selected_days


class KitReport(OnPaper):
    name, title = "kit", "This week's kit"
    takes = ("team", "everyone", "large")

    def pages(self, options: PrintOptions) -> Printed:
        _check_draft_is_over(self.situation, "games to print")
        return print_kit(self.situation, self.selection.teams, options, self.request.large)


class ScheduleReport(OnPaper):
    name, title = "schedule", "Schedule"
    takes = ("team", "since", "until")

    def pages(self, options: PrintOptions) -> Printed:
        team = next(iter(self.selection.teams), None)
        return print_schedule(self.situation, team, options, selected_days(self.situation, self.selection))


class ScoresheetsReport(OnPaper):
    name, title = "scoresheets", "Scoresheets"
    takes = ("team", "since", "until", "game", "stage", "unplayed", "week", "series", "roomy")

    def pages(self, options: PrintOptions) -> Printed:
        _check_draft_is_over(self.situation, "scoresheets")
        if not any(games := self._whole_series() if self.request.series else self._games()):
            raise NothingToPrintError("No games match your choices, so there is nothing to print.")
        return print_scoresheets(self.situation, games, options, self.progress, self.request.roomy)

    def _games(self) -> list[Game]:
        if self.request.week and self.request.until is not None:
            raise OptionError(Field("week"), " and ", Field("until"), " both set the last day; give one of them.")
        games = (week_of if self.request.week else select_games)(self.situation, self.selection)
        if self.request.game is None:
            return games
        with errors_for_field("game"):
            return [game for game in [find_game(self.situation, self.request.game)] if game in games]

    def _whole_series(self) -> list[Game | None]:
        """Return every game of the selected series. None ends the page after a series of more than two games."""
        games: list[Game | None] = []
        for state in series_of(self.situation, self._games()):
            games += [
                game for game in whole_series(self.situation, state) if not (self.request.unplayed and game.result)
            ]
            if len(state.series.hosts) > 2:
                games.append(None)
        if not games:
            raise NothingToPrintError("None of those games is in a series, so there is nothing to print.")
        return games


class CardsReport(OnPaper):
    name, title = "cards", "Team cards"
    takes = ("team",)

    def pages(self, options: PrintOptions) -> Printed:
        _check_draft_is_over(self.situation, "team cards")
        return print_cards(self.situation, self.selection.teams, options)


class ChartsReport(OnPaper):
    name, title = "charts", "The game's charts"
    takes = ("large",)
    needs = ()

    def pages(self, options: PrintOptions) -> Printed:
        return print_charts(options, self.request.large)


class RulebookReport(OnPaper):
    name, title = "rulebook", "The rulebook"
    needs = ()

    def pages(self, options: PrintOptions) -> Printed:
        return print_rulebook(options)


class BlankReport(OnPaper):
    name, title = "blank", "Blank scoresheet"
    takes = ("roomy",)
    needs = ()

    def pages(self, options: PrintOptions) -> Printed:
        return print_blank(options, self.request.roomy)


def _check_draft_is_over(situation: Situation, what: str) -> None:
    if situation.competition.is_drafting:
        raise MoveError(
            f"The draft comes first, so there are no {what} yet; ", WayOut("draft", "finish the draft"), "."
        )
