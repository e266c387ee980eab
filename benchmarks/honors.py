"""Report how often each honor's formula names the real winner. Run as `python -m benchmarks.honors`.

No game is played: the product's formulas are given each real season's totals and records. Their constants were chosen
on the odd seasons, so the even ones are the fair test. Real All-Stars were chosen at mid-season, but only whole
seasons' totals are known. The real coaches of the year and Finals MVPs are not in the data.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from statistics import fmean

from league.real_leagues.honors import ALL_STAR, DEFENDER, FIRST_TEAM, MVP, ROOKIE, SECOND_TEAM, SIXTH_PLAYER
from league.real_leagues.leagues import leagues, seed_rows
from league.real_leagues.rosters import real_cards
from league.stats import honor_formulas as formulas
from league.stats.honor_formulas import Contender
from tests.shared import SHARED
from tools.derive_seeds import Row, source_rows

EITHER_TEAM = "either all-league team"
_FIGURES = "points field_goals field_goal_attempts rebounds assists steals blocks turnovers".split()  # noqa: SIM905


@cache
def _by_season(league: str, name: str) -> dict[int, list[Row]]:
    seasons = defaultdict(list)
    for row in source_rows(SHARED / "data", league, name):
        seasons[int(row["season"])].append(row)
    return seasons


def _games(team: Row) -> int:
    return int(team["wins"]) + int(team["losses"])


def real_contenders(league: str, year: int) -> Iterator[Contender[int | None]]:
    """Yield each player of a real season, identified by the number for the person."""
    teams = {row["code"]: row for row in _by_season(league, "team_seasons.csv")[year]}
    usual_points = sum(int(team["points_against"]) for team in teams.values()) / sum(map(_games, teams.values()))
    cards = {(code, card.name): card for code, own in real_cards(year).items() for card in own}
    people = defaultdict(list)
    for row in _by_season(league, "players.csv")[year]:
        people[row["player_id"]].append(row)

    def team_average(stays: Sequence[Row], figure: Callable[[Row], str]) -> float:
        own_teams = [teams[row["code"]] for row in stays]
        return fmean([int(figure(team)) / _games(team) for team in own_teams], [int(row["games"]) for row in stays])

    for stays in people.values():
        last = max(stays, key=lambda row: cards[row["code"], row["name"]].leaves is None)
        card = cards[last["code"], last["name"]]
        yield Contender(
            player=card.person,
            position=card.position,
            conference=teams[last["code"]]["conference"],
            is_rookie=card.experience == 1,
            games=sum(int(row["games"]) for row in stays),
            starts=sum(int(row["started"] or row["games"]) for row in stays),
            totals={key: sum(int(row[key] or 0) for row in stays) for key in _FIGURES},
            winning=team_average(stays, lambda team: team["wins"]),
            points_saved=usual_points - team_average(stays, lambda team: team["points_against"]),
        )


def agreement(league: str, year: int) -> dict[str, list[bool]]:
    """Say, for each honor whose real winners are known, whether each of the formula's choices really won it."""
    everyone = list(real_contenders(league, year))
    minimum = formulas.minimum_games(everyone)
    field = [one for one in everyone if one.games >= minimum]
    first = formulas.best_five(field)
    second = formulas.best_five(formulas.without(field, first))
    teams_in = Counter[str | None](row["conference"] for row in _by_season(league, "team_seasons.csv")[year])
    chosen: dict[str, Sequence[Contender[int | None] | None]] = {
        MVP: formulas.mvp_race(field)[:1],
        ROOKIE: [formulas.best_rookie(field)],
        DEFENDER: [formulas.best_defender(field)],
        SIXTH_PLAYER: [formulas.best_sixth_player(field)],
        FIRST_TEAM: first,
        EITHER_TEAM: first + second,
        ALL_STAR: [one for team in formulas.all_star_teams(field, teams_in).values() for one in team],
    }
    real = defaultdict(set)
    for row in seed_rows(league, "honors.csv", f"{year},"):
        real[row["honor"]].add(int(row["player"]))
    real[EITHER_TEAM] = real[FIRST_TEAM] | real[SECOND_TEAM]
    return {
        honor: [one is not None and one.player in real[honor] for one in choices]
        for honor, choices in chosen.items()
        if real[honor]
    }


def report() -> None:
    print(f"{'Choices that really won':32}{'even seasons':>20}{'odd seasons':>20}")
    for league in leagues().values():
        results: dict[str, tuple[list[bool], list[bool]]] = defaultdict(lambda: ([], []))
        for year in _by_season(league.key, "team_seasons.csv"):
            for honor, hits in agreement(league.key, year).items():
                results[honor][year % 2].extend(hits)
        for honor, halves in results.items():
            figures = (f"{sum(hits)} of {len(hits)}, {fmean(hits):.0%}" for hits in halves)
            print(f"{league.name:5}{honor:27}", *(f"{text:>19}" for text in figures))


if __name__ == "__main__":
    if not SHARED.is_dir():
        sys.exit("This benchmark needs the reference data beside the project.")
    report()
