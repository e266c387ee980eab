"""Derive each league's team_seasons.csv, seasons.csv, meetings.csv, days.csv and honors.csv from real seasons.

Run as `python -m tools.derive_seeds FOLDER`. FOLDER holds the first league's team_seasons.csv, series.csv,
games/YEAR.csv, players.csv and any awards.csv, and a subfolder with the same files for each other league, named by its
key.
"""

import argparse
import csv
import datetime
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from pathlib import Path

from engine.odds.pregame import home_win_chance
from engine.rules.house_rules import ERA_HOME
from engine.rules.matchup import MAX_HOME_EDGE, Setup, Team
from league.competition.facts import Competition, Fixture, Game, Result
from league.competition.formats.format import Format, Ladder
from league.competition.ranking.tiebreaker_games import with_tiebreaker_games
from league.competition.ranking.tiebreaks import TODAYS_LADDER
from league.competition.resolver import resolve
from league.competition.situation import Situation
from league.real_leagues.leagues import League, league_of, leagues
from league.real_leagues.playoff_formats import real_format
from league.real_leagues.teams import teams_of
from tools.derive_honors import honor_rows

Row = dict[str, str]

TEAM_COLUMNS = ("season", "code", "name", "franchise", "conference", "division", "wins", "losses")
# The game data does not show how these ties were settled: one by a coin toss, and one by a forfeited tiebreaker game.
SETTLED_BY_HAND = {("nba", 1973): ("MIL", "LAL"), ("aba", 1968): ("KEN", "NJA")}


def _source_path(folder: Path, league: str, name: str) -> Path:
    return (folder if league == league_of().key else folder / league) / name


def source_rows(folder: Path, league: str, name: str) -> list[Row]:
    with _source_path(folder, league, name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def as_played(layout: Format, year: int, games: Sequence[Row], by_hand: Sequence[str] = (), seed: int = 1) -> Situation:
    """Resolve a real season in its own format, giving each real result to the game between the same teams."""
    entrants = tuple(team.as_season_entrant()._replace(id=at) for at, team in enumerate(teams_of(year, layout.league)))
    ids = {entrant.code: entrant.id for entrant in entrants}

    def results(*stages: str) -> list[Result]:
        return [
            Result(
                visitor=ids[row["visitor"]],
                home=ids[row["home"]],
                visitor_points=int(row["visitor_points"]),
                home_points=int(row["home_points"]),
                date=datetime.date.fromisoformat(row["date"]),
                own_host=row["stage"] != "regular",
            )
            for row in games
            if row["stage"] in stages
        ]

    regular, later = results("regular"), results("play-in", "playoffs")
    round_robin_over = min(one.date for one in later if one.date) + datetime.timedelta(weeks=1)

    def real_result(game: Game) -> Result | None:
        # The host and the week distinguish a round-robin game from its return game and from a later series.
        if game.series in layout.pool_games:
            matching = [one for one in later if (one.visitor, one.home) == (game.visitor, game.home)]
            matching = [one for one in matching if one.date and one.date < round_robin_over]
            if not matching:
                return Result(game.visitor, game.home, "dropped")
        else:
            matching = [one for one in later if {one.visitor, one.home} == {game.visitor, game.home}]
        return later.pop(later.index(matching[0])) if matching else None

    competition = Competition(
        name=str(year),
        kind="season",
        seed=seed,
        rules=frozenset(),
        format=layout,
        entrants=entrants,
        fixtures=tuple(Fixture(round=1, date=one.date, visitor=one.visitor, home=one.home) for one in regular),
        results=dict(enumerate(regular, 1)),
        settlements=(tuple(ids[code] for code in by_hand),) if by_hand else (),
        year=year,
    )
    return resolve(with_tiebreaker_games(competition, results("tiebreaker")), real_result)


def derive(folder: Path, league: League) -> None:
    sources = source_rows(folder, league.key, "team_seasons.csv")
    years = sorted({int(row["season"]) for row in sources})
    games = {year: source_rows(folder, league.key, f"games/{year}.csv") for year in years}
    regular = {year: [row for row in games[year] if row["stage"] == "regular"] for year in years}
    teams = [_team(row, regular[int(row["season"])]) for row in sources]
    # Playoff seeds come from the formats, which are built from the teams. So write the teams now, and again at the end.
    _write(league, "team_seasons.csv", teams)
    seasons, meetings = [], []
    for year in years:
        layout = real_format(year, league.key)
        # Where an era broke ties with a coin, the outcome is unknown, so try today's tiebreak steps before the coin.
        layout = layout._replace(ladder=Ladder(*map(tuple.__add__, layout.ladder, TODAYS_LADDER)))
        situation = as_played(layout, year, games[year], SETTLED_BY_HAND.get((league.key, year), ()))
        own = [team for team in teams if team["season"] == str(year)]
        field = _playoff_field(situation)
        for team in field:
            own[team]["playoff_seed"] = str(situation.seeds[team])
        assert situation.champion is not None, f"the games of {league.title(year)} do not fit its format"
        ties = (
            sorted(pair, key=situation.standings.better_record(*pair).__ne__)
            for pair in combinations(field, 2)
            if len(set(map(situation.standings.record, pair))) == 1
        )
        dates = [row["date"] for row in regular[year]]
        seasons.append(
            {
                "season": str(year),
                "first_day": min(dates),
                "last_day": max(dates),
                "champion": own[situation.champion]["code"],
                "home_court_ties": " ".join(">".join(own[team]["code"] for team in pair) for pair in ties),
                "home_edge": str(home_edge(own, regular[year])),
            }
        )
        met = Counter((row["visitor"], row["home"]) for row in regular[year])
        for home in own:
            visits = " ".join(str(met[visitor["code"], home["code"]]) for visitor in own)
            meetings.append({"season": str(year), "home": home["code"], "visits": visits})
    for name, rows in (("team_seasons.csv", teams), ("seasons.csv", seasons), ("meetings.csv", meetings)):
        _write(league, name, rows)
    _write(league, "days.csv", (days_row(year, regular[year]) for year in years))
    derive_honors(folder, league)


def derive_honors(folder: Path, league: League) -> None:
    has_awards = _source_path(folder, league.key, "awards.csv").is_file()
    awards = source_rows(folder, league.key, "awards.csv") if has_awards else []
    _write(league, "honors.csv", honor_rows(source_rows(folder, league.key, "players.csv"), awards))


def days_row(year: int, games: Sequence[Row]) -> Row:
    """Return a season's row of days.csv: the number of games on each day, from the first day to the last."""
    played = Counter(datetime.date.fromisoformat(row["date"]).toordinal() for row in games)
    return {"season": str(year), "games": " ".join(str(played[day]) for day in range(min(played), max(played) + 1))}


def home_edge(teams: Sequence[Row], games: Sequence[Row]) -> int:
    """Return the edge with which a season's games give the expected home wins that are nearest to the real ones."""
    real_wins = sum(int(row["home_points"]) > int(row["visitor_points"]) for row in games)
    meetings = Counter((row["visitor"], row["home"]) for row in games)

    def miss(edge: int) -> float:
        by_code = {row["code"]: Team("", int(row["wins"]), int(row["losses"]), home_edge=edge) for row in teams}
        expected_wins = sum(
            count * home_win_chance(Setup(by_code[visitor], by_code[home], frozenset({ERA_HOME})))
            for (visitor, home), count in meetings.items()
        )
        return abs(expected_wins - real_wins)

    return min(range(MAX_HOME_EDGE + 1), key=miss)


def _team(source: Row, games: Sequence[Row]) -> Row:
    played = Counter(code for row in games for code in (row["visitor"], row["home"]))
    code, points = source["code"], int(source["points_for"]) + int(source["points_against"])
    has_folded = 2 * played[code] < max(played.values())
    return {column: source[column] for column in TEAM_COLUMNS} | {
        "playoff_seed": "",
        "pace": str((points + played[code]) // (2 * played[code])),
        "folded": max(row["date"] for row in games if code in (row["visitor"], row["home"])) if has_folded else "",
    }


def _playoff_field(situation: Situation) -> list[int]:
    states = (state for state in situation.series.values() if state.round.stage == "playoffs")
    return sorted({team for state in states for team in state.teams if team is not None})


def _write(league: League, name: str, rows: Iterable[Row]) -> None:
    first, *rest = rows
    with (league.folder / name).open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(first), lineterminator="\n")
        writer.writeheader()
        writer.writerows([first, *rest])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    source = parser.parse_args().folder
    for league in leagues().values():
        derive(source, league)
