"""The schedule a day at a time, and each game."""

from itertools import groupby
from typing import Any, NamedTuple

from engine.odds.chance import win_chance
from engine.odds.pregame import home_win_chance
from engine.rules.game import walk
from engine.rules.periods import line_labels
from league.competition.facts import Game
from league.competition.playing import setup_of
from league.reports.site.links import day_key
from league.reports.site.snapshot import Edition, Page
from league.reports.views.bracket.series_standing import series_news
from league.reports.views.games.box_scores import player_links, player_tables, standout_text
from league.reports.views.stories import game_pages
from league.reports.views.stories.game_story import game_story
from league.reports.views.wording import date_text, matchup_text
from league.stats.box_scores import game_lines
from league.text import WEEKDAYS

_DAYS_TOGETHER = 20  # where there are no months
_MOST_MEETINGS = 12


class CalendarDay(NamedTuple):
    game: Game  # its first
    label: str
    weekday: str
    played: bool
    mine: bool


def latest_day_page(edition: Edition) -> Page:
    situation = edition.situation
    latest = situation.latest_game or next(iter(situation.unplayed or situation.games), None)
    page = latest and day_page(edition, day_key(latest))
    return page or Page("site/day.html", "games", {"games": []})


def day_page(edition: Edition, key: str) -> Page | None:
    if key not in edition.days:
        return None
    games, days = edition.days[key], list(edition.days.values())
    first, at = games[0], list(edition.days).index(key)
    months = {label: list(own) for label, own in groupby(days, lambda day: _month(day[0]))}
    facts = {
        "games": games,
        "weekday": _weekday(first),
        "earlier": days[at - 1][0] if at else None,
        "later": days[at + 1][0] if at + 1 < len(days) else None,
        "months": {label: own[0][0] for label, own in months.items()},
        "month": _month(first),
        "calendar": [_calendar_day(edition, day) for day in months[_month(first)]],
    }
    return Page("site/day.html", "games", facts)


def _month(game: Game) -> str:
    if game.date:
        return " ".join(date_text(game.date).split()[::2])
    first = game.day - (game.day - 1) % _DAYS_TOGETHER
    return f"{first}–{first + _DAYS_TOGETHER - 1}"


def _weekday(game: Game) -> str:
    return WEEKDAYS[game.date.weekday()] if game.date else ""


def _calendar_day(edition: Edition, games: list[Game]) -> CalendarDay:
    first = games[0]
    return CalendarDay(
        game=first,
        label=str(first.date.day if first.date else first.day),
        weekday=_weekday(first)[:3] or "Day",
        played=all(game.result for game in games),
        mine=any(map(edition.is_mine, games)),
    )


def game_page(edition: Edition, key: str) -> Page | None:
    game = edition.situation.by_number.get(int(key)) if key.isdecimal() else None
    if game is None:
        return None
    setup, lines = setup_of(edition.competition, game), game_lines(edition.competition, game)
    meetings = [one for one in edition.games_of[game.home] if one.involves(game.visitor) and one.result and one != game]
    if not game.result:
        meetings = [one for one in meetings if one.day <= game.day]
    facts = {
        "report": game_pages.game_page(edition.situation, game),
        "setup": setup,
        "story": game_story(edition.situation, game, edition.past_races),
        "box_scores": player_tables(setup, lines, player_links(edition.competition, game)),
        "standout": standout_text(setup, lines, game.score),
        "meetings": meetings[-_MOST_MEETINGS:],
        "neighbours": {team: _neighbours(edition.games_of[team], game) for team in (game.visitor, game.home)},
    }
    return Page("site/game.html", "games", {**facts, **board_facts(edition, game)})


def board_facts(edition: Edition, game: Game) -> dict[str, Any]:
    """What a game's big scoreboard shows."""
    lines, setup = game.score.lines if game.score else None, setup_of(edition.competition, game)
    state = None if game.result else walk(setup, game.begun)[0]
    return {
        "game": game,
        "labels": line_labels(len(lines or ())),
        "stakes": series_news(edition.situation, game),
        "matchup": "" if game.result else matchup_text(setup),
        "home_chance": state and (win_chance(state) if game.begun else home_win_chance(setup)),
        "so_far": (state.visitor_points, state.home_points) if state and game.begun else None,
    }


def _neighbours(games: list[Game], game: Game) -> tuple[Game | None, Game | None]:
    at = games.index(game)
    return games[at - 1] if at else None, games[at + 1] if at + 1 < len(games) else None
