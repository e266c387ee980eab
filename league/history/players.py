"""Real players' cards, coaches and most valuable players."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache

from engine.cards import Card, Cards, pack
from league.competition.facts import Competition, Entrant
from league.history.leagues import leagues, seed_rows
from league.history.teams import team_by_origin


def with_real_players(entrant: Entrant) -> Entrant:
    """A real team with its own copy of its cards and its coach."""
    if (real := team_by_origin(entrant.origin)) is None:
        return entrant
    cards = real_cards(real.season, real.code).get(real.code, ())
    return entrant._replace(coach=_coaches(real.season).get(real.code), packed_cards=pack(cards))


def brought_up_to_date(entrant: Entrant) -> Entrant:
    """An entrant that was stored before there were players, with all that a real team now brings."""
    if (real := team_by_origin(entrant.origin)) is None:
        return entrant
    return with_real_players(entrant._replace(pace=real.pace, three_point_line=real.three_point_line))


@lru_cache(maxsize=256)
def real_cards(season: int, code: str = "") -> dict[str, Cards]:
    """By team code, which no two leagues share. With a code, only that team's."""
    teams: dict[str, list[Card]] = defaultdict(list)
    for row in _rows(f"cards/{season}.csv", code and f"{code},"):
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


def real_mvp(competition: Competition) -> tuple[str, Entrant] | None:
    """The name and the team of the real season's MVP, where a competition replays one that had the award."""
    entrants = {entrant.origin: entrant for entrant in competition.entrants}
    for row in _rows("mvps.csv") if competition.year else ():
        if int(row["season"]) == competition.year and _origin(row) in entrants:
            return row["name"], entrants[_origin(row)]
    return None


@cache
def _coaches(season: int) -> dict[str, str]:
    return {row["code"]: row["coach"] for row in _rows("coaches.csv", f"{season},")}


def _origin(row: dict[str, str]) -> str:
    return f"{row['code']}-{row['season']}"


def _rows(name: str, start: str = "") -> Iterator[dict[str, str]]:
    """From every league that has such a file."""
    for league in leagues().values():
        if (league.folder / name).is_file():
            yield from seed_rows(league.key, name, start)
