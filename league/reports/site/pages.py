"""Which files a site has, and how each is made. Their names come from numbers, never from users' text."""

from collections.abc import Callable
from functools import cached_property, partial
from itertools import groupby
from typing import Any

from jinja2 import Environment

from league.competition.facts import Game
from league.competition.situation import Situation
from league.forecast.result import Forecast
from league.reports.graphics.bracket import bracket_drawings
from league.reports.graphics.charts import line_drawing, reality_drawing
from league.reports.graphics.drawing import heat_style
from league.reports.graphics.metrics import FONTS
from league.reports.templating import template_environment
from league.reports.views.cross_table import KEY, cross_tables
from league.reports.views.forecast import forecast_view
from league.reports.views.game_lists import games_table
from league.reports.views.game_pages import GamePage, game_page
from league.reports.views.race_news import series_text
from league.reports.views.review import Review, review_of
from league.reports.views.standings import standings_view
from league.reports.views.team_pages import game_log
from league.reports.views.wording import day_text, series_title
from league.resources import TEMPLATES

_FONT_FILES = ("SourceSans3-Regular.woff2", "SourceSans3-Bold.woff2", "LICENSE.md")
_BRACKET_SIZE = (720, 470)
_FRONT_GAMES = 8
_DAYS_TOGETHER = 10  # in the list of an undated season's games


def site_files(situation: Situation, forecast: Forecast | None) -> dict[str, Callable[[], bytes]]:
    """By name within the folder. Nothing is worked out until a file is asked for."""
    return _Site(situation, forecast).files()


class _Site:
    def __init__(self, situation: Situation, forecast: Forecast | None) -> None:
        self.situation = situation
        self.forecast = forecast
        self.reported = [game for game in situation.in_playing_order if game.result or game.begun]
        pages: dict[str, tuple[str, Callable[[], dict[str, Any]]]] = {
            "index": ("Home", self._index),
            "standings": ("Standings", self._standings),
            "bracket": ("Bracket", self._bracket),
            "games": ("Games", self._games),
            "teams": ("Teams", dict),
            "recap": ("Recap", dict),
            "records": ("Records", lambda: {"blocks": self.book.record_book.blocks}),
            "reality": ("Reality", dict),
            "forecast": ("Forecast", lambda: {"blocks": forecast_view(situation, forecast).blocks if forecast else []}),
        }
        absent = {"bracket": not situation.series, "forecast": forecast is None or not situation.unplayed}
        self.pages = {page: entry for page, entry in pages.items() if not absent.get(page)}

    def files(self) -> dict[str, Callable[[], bytes]]:
        files: dict[str, Callable[[], bytes]] = {f"fonts/{name}": (FONTS / name).read_bytes for name in _FONT_FILES}
        files["style.css"] = (TEMPLATES / "site" / "style.css").read_bytes
        for index, game in enumerate(self.reported):
            files[f"games/{game.number}.html"] = partial(self._game, index)
        for entrant in self.situation.competition.entrants:
            files[f"teams/{entrant.id + 1}.html"] = partial(self._team, entrant.id)
        return files | {f"{page}.html": partial(self._main_page, page) for page in self.pages}

    @cached_property
    def book(self) -> Review:
        return review_of(self.situation)

    @cached_property
    def _environments(self) -> dict[str, Environment]:
        """By the way up to the site's root, which every link needs."""
        return {root: self._environment(root) for root in ("", "../")}

    def _environment(self, root: str) -> Environment:
        environment = template_environment("site")
        numbers = {game.number for game in self.reported}

        def link(team: int | None = None, game: int | None = None) -> str:
            """Empty where there is no such page."""
            if game in numbers:
                return f"{root}games/{game}.html"
            return "" if team is None else f"{root}teams/{team + 1}.html"

        environment.filters["n"] = lambda length: f"{length:.1f}".removesuffix(".0")
        environment.globals |= {
            "root": root,
            "book": self.book,
            "menu": {page: title for page, (title, _) in self.pages.items()},
            "link": link,
            "heat_style": heat_style,
            "line_drawing": line_drawing,
            "reality_drawing": reality_drawing,
        }
        return environment

    def _render(self, template: str, root: str, page: str, **context: Any) -> bytes:
        return self._environments[root].get_template(f"{template}.html").render(context, page=page).encode()

    def _main_page(self, page: str) -> bytes:
        context = self.pages[page][1]()
        return self._render("blocks" if context.keys() == {"blocks"} else page, "", page, **context)

    def _game(self, index: int) -> bytes:
        earlier, later = self.reported[max(0, index - 1) : index], self.reported[index + 1 : index + 2]
        report = game_page(self.situation, self.reported[index])
        return self._render("game", "../", "games", report=report, earlier=earlier, later=later)

    def _team(self, team: int) -> bytes:
        page = self.book.teams[team]
        return self._render("team", "../", "teams", team=page, log=game_log(self.situation, page))

    def _board(self, games: list[Game]) -> list[GamePage]:
        return [game_page(self.situation, game, brief=True) for game in games]

    def _index(self) -> dict[str, Any]:
        situation = self.situation
        shown = {
            "Latest results": situation.played[::-1][:_FRONT_GAMES],
            "Coming up": situation.unplayed[:_FRONT_GAMES],
        }
        return {"boards": {title: self._board(games) for title, games in shown.items() if games}}

    def _standings(self) -> dict[str, Any]:
        return {
            "tables": standings_view(self.situation).blocks,
            "crosses": cross_tables(self.situation).values(),
            "key": KEY,
        }

    def _bracket(self) -> dict[str, Any]:
        situation = self.situation
        series = [
            (
                series_title(situation, key),
                series_text(situation, state),
                self._board([game for game in state.games if game.result]),
            )
            for key, state in reversed(situation.series.items())
            if any(game.result for game in state.games)
        ]
        return {"drawings": bracket_drawings(situation, *_BRACKET_SIZE), "series": series}

    def _games(self) -> dict[str, Any]:
        parts = groupby(self.situation.in_playing_order, key=self._part_of)
        return {"tables": [games_table(self.situation, games, title) for title, games in parts]}

    def _part_of(self, game: Game) -> str:
        """A month, a stretch of days or a round."""
        if game.series:
            return self.situation.series[game.series].round.title
        if game.date:
            return " ".join(day_text(game).split()[::2])
        if self.situation.competition.kind != "season":
            return f"Round {game.round}"
        first = game.day - (game.day - 1) % _DAYS_TOGETHER
        return f"From day {first}"
