"""Load the players' cards and the coach of each real team."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import date
from functools import cache, lru_cache
from typing import Any

from engine.players.cards import Card, Cards, pack
from league.competition.facts import Entrant
from league.real_leagues.leagues import leagues, seed_rows
from league.real_leagues.seasons import real_season

_decimal = cache(float)  # so that equal figures share one object, which halves the memory that all of history takes
_FIGURES: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(("plays", "threes", "free_throws", "boards", "passes", "age", "experience"), int),
    **dict.fromkeys(("share", "average", "two_percent", "three_percent", "free_throw_percent", "worth"), _decimal),
    **dict.fromkeys(("minutes", "rebounds", "offensive_rebounds", "assists", "steals", "blocks"), _decimal),
    **dict.fromkeys(("turnovers", "fouls"), _decimal),
    **dict.fromkeys(("joins", "leaves"), str),
}


def with_roster_of(entrant: Entrant, season: int, code: str) -> Entrant:
    """Give an entrant its own copy of a real team's cards, and that team's coach."""
    cards = real_cards(season, code).get(code, ())
    return entrant._replace(coach=_coaches(season).get(code), packed_cards=pack(cards))


@lru_cache(maxsize=256)
def real_cards(season: int, code: str = "") -> dict[str, Cards]:
    """Return a season's cards by team code, or only one team's if `code` is given. No two leagues share a code."""
    teams: dict[str, list[Card]] = defaultdict(list)
    for league in leagues().values():
        if (league.folder / f"cards/{season}.csv").is_file():
            for row in seed_rows(league.key, f"cards/{season}.csv", code and f"{code},"):
                teams[row["code"]].append(_card(row, league.key, season))
    return {code: tuple(cards) for code, cards in teams.items()}


def _card(row: dict[str, str], league: str, season: int) -> Card:
    figures: dict[str, Any] = {name: read(row[name]) for name, read in _FIGURES.items() if row[name]}
    card = Card(row["name"], row["position"], row["role"], row["rating"], person=int(row["player"]), **figures)
    if card.joins or card.leaves:
        real = real_season(league, season)
        start = date.fromisoformat(card.joins) if card.joins else real.first_day
        end = date.fromisoformat(card.leaves) if card.leaves else real.last_day
        part = round(100 * (end - start) / (real.last_day - real.first_day))
        card = card._replace(stay=min(100, max(card.plays, part)))
    return card


@cache
def _coaches(season: int) -> dict[str, str]:
    return {row["code"]: row["coach"] for row in rows_of_every_league("coaches.csv", f"{season},")}


def rows_of_every_league(name: str, start: str = "") -> Iterator[dict[str, str]]:
    """Yield the rows of a seed file from every league that has one."""
    for league in leagues().values():
        if (league.folder / name).is_file():
            yield from seed_rows(league.key, name, start)
