"""Build the page of each day in the schedule, and the page of each game."""

from itertools import groupby
from typing import Any, NamedTuple

from engine.odds.chance import win_chance
from engine.odds.pregame import home_win_chance
from engine.rules.game import replay_so_far
from engine.rules.periods import quarters_and_overtimes
from league.competition.facts import Game
from league.competition.playing import setup_of
from league.reports.site.links import day_key
from league.reports.site.snapshot import Page, Snapshot
from league.reports.views.bracket.series_standing import series_status_text
from league.reports.views.games.box_scores import box_score
from league.reports.views.games.plays_as import plays_as_text
from league.reports.views.stories import game_pages
from league.reports.views.stories.game_story import game_story
from league.reports.views.wording import date_text, matchup_text
from league.text import WEEKDAYS

_DAYS_TOGETHER = 20  # days that count as a month in the calendar of a schedule without dates
_MOST_MEETINGS = 12


class CalendarDay(NamedTuple):
    game: Game  # the day's first game
    label: str
    weekday: str
    played: bool
    mine: bool  # whether a followed team plays


def latest_day_page(snapshot: Snapshot) -> Page:
    """Return the page of the latest day played, or of the first day if no game has been played."""
    situation = snapshot.situation
    latest = situation.latest_game or next(iter(situation.unplayed or situation.games), None)
    page = latest and day_page(snapshot, day_key(latest))
    return page or Page("site/day.html", "games", {"games": []})


def day_page(snapshot: Snapshot, key: str) -> Page | None:
    if key not in snapshot.days:
        return None
    games, days = snapshot.days[key], list(snapshot.days.values())
    first, at = games[0], list(snapshot.days).index(key)
    months = {label: list(month_days) for label, month_days in groupby(days, lambda day: _month(day[0]))}
    facts = {
        "games": games,
        "weekday": _weekday(first),
        "earlier": days[at - 1][0] if at else None,
        "later": days[at + 1][0] if at + 1 < len(days) else None,
        "months": {label: month_days[0][0] for label, month_days in months.items()},
        "month": _month(first),
        "calendar": [_calendar_day(snapshot, day) for day in months[_month(first)]],
    }
    return Page("site/day.html", "games", facts)


def _month(game: Game) -> str:
    """Return the label of the game's month, or of its range of days if it has no date."""
    if game.date:
        return " ".join(date_text(game.date).split()[::2])
    first = game.day - (game.day - 1) % _DAYS_TOGETHER
    return f"{first}–{first + _DAYS_TOGETHER - 1}"


def _weekday(game: Game) -> str:
    return WEEKDAYS[game.date.weekday()] if game.date else ""


def _calendar_day(snapshot: Snapshot, games: list[Game]) -> CalendarDay:
    first = games[0]
    return CalendarDay(
        game=first,
        label=str(first.date.day if first.date else first.day),
        weekday=_weekday(first)[:3] or "Day",
        played=all(game.result for game in games),
        mine=any(map(snapshot.is_mine, games)),
    )


def game_page(snapshot: Snapshot, key: str) -> Page | None:
    game = snapshot.situation.by_number.get(int(key)) if key.isdecimal() else None
    if game is None:
        return None
    setup, players = setup_of(snapshot.competition, game), box_score(snapshot.competition, game)
    meetings = [
        one for one in snapshot.games_of[game.home] if one.involves(game.visitor) and one.result and one != game
    ]
    if not game.result:
        meetings = [one for one in meetings if one.day <= game.day]
    facts = {
        "report": game_pages.game_page(snapshot.situation, game),
        "setup": setup,
        "story": game_story(snapshot.situation, game, snapshot.past_races),
        "box_scores": players.tables,
        "standout": players.standout,
        "out": players.out,
        "plays_as": plays_as_text(snapshot.competition, game),
        "meetings": meetings[-_MOST_MEETINGS:],
        "neighbours": {team: _previous_and_next(snapshot.games_of[team], game) for team in (game.visitor, game.home)},
    }
    return Page("site/game.html", "games", {**facts, **board_facts(snapshot, game)})


def board_facts(snapshot: Snapshot, game: Game) -> dict[str, Any]:
    """Return the template values for a game's big scoreboard."""
    periods, setup = game.score.lines if game.score else None, setup_of(snapshot.competition, game)
    state = None if game.result else replay_so_far(setup, game.begun)[0]
    return {
        "game": game,
        "periods": quarters_and_overtimes(periods or ()),
        "stakes": series_status_text(snapshot.situation, game),
        "matchup": "" if game.result or snapshot.competition.is_drafting else matchup_text(setup),
        "home_chance": state and (win_chance(state) if game.begun else home_win_chance(setup)),
        "so_far": (state.visitor_points, state.home_points) if state and game.begun else None,
    }


def _previous_and_next(games: list[Game], game: Game) -> tuple[Game | None, Game | None]:
    at = games.index(game)
    return games[at - 1] if at else None, games[at + 1] if at + 1 < len(games) else None
