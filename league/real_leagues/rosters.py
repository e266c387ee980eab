"""Load the players' cards and the coach of each real team."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache

from engine.players.cards import Card, Cards, pack
from league.competition.facts import Entrant
from league.real_leagues.leagues import leagues, seed_rows


def with_roster_of(entrant: Entrant, season: int, code: str) -> Entrant:
    """Give an entrant its own copy of a real team's cards, and that team's coach."""
    cards = real_cards(season, code).get(code, ())
    return entrant._replace(coach=_coaches(season).get(code), packed_cards=pack(cards))


@lru_cache(maxsize=256)
def real_cards(season: int, code: str = "") -> dict[str, Cards]:
    """Return a season's cards by team code, or only one team's if `code` is given. No two leagues share a code."""
    teams: dict[str, list[Card]] = defaultdict(list)
    for row in rows_of_every_league(f"cards/{season}.csv", code and f"{code},"):
        card = Card(
            name=row["name"],
            position=row["position"],
            role=row["role"],
            rating=row["rating"],
            plays=int(row["plays"]),
            share=float(row["share"]),
            threes=int(row["threes"]),
            free_throws=int(row["free_throws"]),
            boards=int(row["boards"]),
            passes=int(row["passes"]),
            average=float(row["average"]),
            person=int(row["player"]),
        )
        teams[row["code"]].append(card)
    return {code: tuple(cards) for code, cards in teams.items()}


@cache
def _coaches(season: int) -> dict[str, str]:
    return {row["code"]: row["coach"] for row in rows_of_every_league("coaches.csv", f"{season},")}


def rows_of_every_league(name: str, start: str = "") -> Iterator[dict[str, str]]:
    """Yield the rows of a seed file from every league that has one."""
    for league in leagues().values():
        if (league.folder / name).is_file():
            yield from seed_rows(league.key, name, start)
