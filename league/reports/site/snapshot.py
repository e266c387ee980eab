"""Hold a competition as it stands, with the values that several of its pages need."""

from collections.abc import Mapping
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

from league.competition.facts import Entrant, Game
from league.competition.progress.waiting import is_followed
from league.competition.situation import SeriesState, Situation
from league.forecast.result import Forecast
from league.market.transfers import locate
from league.reports.site.links import day_key
from league.reports.views.forecast.forecast_wording import forecast_chance_text
from league.reports.views.rule_wording import house_rules_text
from league.reports.views.wording import as_of, kind_beside_title, rated_record, round_text
from league.stats.all_time import Record
from league.stats.players import PlayerSeason, counted_games, has_players, player_seasons
from league.stats.stakes import PastRaces
from league.stats.standings import Standing, all_standings
from league.stats.team_status import WonLost, current_record, record_at, shows_series_record, team_status


class Page(NamedTuple):
    """Holds what is needed to render one page."""

    template: str
    section: str  # the menu item that it belongs under
    facts: dict[str, Any]  # the template's variables


class Snapshot:
    """Holds one situation, and calculates what its pages share on first use. Templates receive it as `snapshot`."""

    def __init__(self, situation: Situation, forecast: Forecast | None = None, can_forecast: bool = True) -> None:
        competition = situation.competition
        self.situation = situation
        self.competition = competition
        self.entrants = competition.entrants
        self.forecast = forecast  # the server supplies it when it is ready
        self.can_forecast = can_forecast and bool(situation.unplayed)
        self.title = competition.shown_title
        self.followed = competition.followed
        self.earlier_records: Mapping[str, Record] = {}  # the dynasty's; the recap reports those that are broken
        self.most_players: int | None = None  # the server shortens the table of statistics to this many rows
        self.past_races = PastRaces(situation)

    @cached_property
    def dateline(self) -> str:
        kind = kind_beside_title(self.competition)
        return f"{kind} · {as_of(self.situation)}" if kind else as_of(self.situation)

    @cached_property
    def rules(self) -> str:
        dice = " · The server's dice" if self.competition.server_dice else ""
        return house_rules_text(self.competition.rules) + dice

    @cached_property
    def menu(self) -> dict[str, str]:
        """Return the menu's labels by address. A phone has room for the first four.

        A main page that is not listed here is not served, except the forecast, the moves and the off-season.
        """
        bracket = {"bracket": "Bracket"} if self.situation.series else {}
        standings = {"standings": "Standings"}
        first = standings | {"games": "Games"} | bracket
        if self.competition.format.opening is None:
            first = bracket | {"games": "Games"} | standings
        players = {"stats": "Stats", "leaders": "Leaders", "awards": "Awards"} if has_players(self.competition) else {}
        moves = {"moves": "Moves"} if self.competition.moves else {}
        forecast = {"forecast": "Forecast"} if self.can_forecast else {}
        rest = {"recap": "Recap", "records": "Records", "reality": "Replay vs. real"}
        if self.competition.draft:
            draft = {"draft": "Draft"}
            first, rest = (draft | first, rest) if self.competition.is_drafting else (first, draft | rest)
        return {"index": "Home"} | first | {"teams": "Teams"} | players | moves | forecast | rest

    @property
    def games_of(self) -> dict[int, list[Game]]:
        return self.situation.games_of

    @cached_property
    def days(self) -> dict[str, list[Game]]:
        return {key: list(games) for key, games in groupby(self.situation.in_playing_order, day_key)}

    @cached_property
    def series(self) -> dict[str, SeriesState]:
        """Return the series that have a page, by the key in the page's address."""
        states = self.situation.series.values()
        return {str(state.first_number): state for state in states if state.games and not state.series.is_single_game}

    @cached_property
    def standings(self) -> dict[int, Standing]:
        return {standing.entrant.id: standing for standing in all_standings(self.situation)}

    @cached_property
    def player_seasons(self) -> list[PlayerSeason]:
        """Return every player's figures in the games that count for the leaders."""
        return player_seasons(self.competition, counted_games(self.situation))

    def rated_record(self, game: Game, team: int) -> str:
        return rated_record(self.competition, game, team)

    def is_mine(self, game: Game) -> bool:
        """Tell whether a followed team plays in the game."""
        return is_followed(self.situation, game)

    def round_of(self, game: Game) -> str:
        return round_text(self.situation, game)

    def series_of(self, game: Game) -> SeriesState | None:
        return self.situation.series[game.series] if game.series else None

    def record_at(self, game: Game, team: int) -> WonLost:
        return record_at(self.situation, game, team)

    def current_record(self, team: int) -> WonLost:
        return current_record(self.situation, team)

    def shows_series_record(self, game: Game) -> bool:
        return shows_series_record(self.situation, game)

    def last_game(self, team: int) -> Game | None:
        return team_status(self.situation, team).last_game

    def next_game(self, team: int) -> Game | None:
        return team_status(self.situation, team).next_game

    def team_of(self, player_id: str) -> Entrant | None:
        """Return the team that has a player today, if any does."""
        team = locate(self.situation, player_id).team
        return None if team is None else self.entrants[team]

    def title_chance(self, team: int) -> str:
        return forecast_chance_text(self.forecast.teams[team].title, self.forecast.runs) if self.forecast else ""
