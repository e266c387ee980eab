"""Define the reports that tell the story of one game, one day or one round."""

from typing import TYPE_CHECKING, Any

from engine.errors import Field
from league.competition.facts import Game
from league.competition.games.lookup import find_game
from league.errors import OptionError, errors_for_field
from league.reports.catalog.report import AsDocument, AsJson, AsWorksheet
from league.reports.views.document import Document, Worksheet
from league.reports.views.games.box_scores import box_sheet
from league.reports.views.stories.called_games import box_json, box_view
from league.reports.views.stories.posts import day_post, game_post, latest_game
from league.reports.views.stories.round_post import round_post

if TYPE_CHECKING:
    from league.reports.paper.output import Printed, PrintOptions


class BoxReport(AsDocument, AsJson, AsWorksheet):
    name, title = "box", "Box score and commentary"
    takes = ("game",)
    needs = ("competition", "game")

    @property
    def game(self) -> Game:
        with errors_for_field("game"):
            return find_game(self.situation, self.request.game or 0)

    def document(self) -> Document:
        return box_view(self.situation, self.game)

    def data(self) -> Any:
        return box_json(self.situation, self.game)

    def worksheet(self) -> Worksheet:
        return box_sheet(self.situation.competition, self.game)


class GameReport(AsDocument):
    """Tells the story of one game. Without a game number, it takes the latest game of the followed teams."""

    name, title = "game", "One game"
    takes = ("game", "team", "everyone", "since", "until")

    @property
    def game(self) -> Game:
        if self.request.game is None:
            return latest_game(self.situation, self.selection)
        for field in ("team", "since", "until"):
            if getattr(self.request, field) is not None:
                raise OptionError(Field("game"), " and ", Field(field), " both choose the game; give one of them.")
        with errors_for_field("game"):
            return find_game(self.situation, self.request.game)

    def document(self) -> Document:
        return game_post(self.situation, self.game)

    def pages(self, options: "PrintOptions") -> "Printed":
        from league.reports.paper.game_report import print_game

        return print_game(self.situation, self.game, options)


class RoundReport(AsDocument):
    """Tells the latest round of a tournament or the playoffs. A team is only marked, since a round is everyone's."""

    name, title = "round", "The latest round"
    takes = ("team", "until")
    rewinds = True

    def document(self) -> Document:
        return round_post(self.situation, self.selection)


class DayReport(AsDocument):
    name, title = "day", "One day's games"
    takes = ("team", "since", "until", "by")

    def document(self) -> Document:
        return day_post(self.situation, self.selection)

    def pages(self, options: "PrintOptions") -> "Printed":
        from league.reports.paper.newspaper import print_newspaper

        return print_newspaper(self.situation, self.selection, options)
