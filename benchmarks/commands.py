"""Time the everyday commands against their baselines: `python -m benchmarks.commands`."""

from pathlib import Path

from benchmarks import harness
from benchmarks.harness import Bench
from benchmarks.versions import FINISHED_SEASON, SEASON, Cost, Trial, Version

MORE_SEASONS = """
from league import api
for seed in range(2, 101):
    api.new_season("crowded.db", str(seed), year=2024, seed=seed)
    api.sim("crowded.db", str(seed))
"""


def results_of(hmb: Version, new: str) -> tuple[Path, int]:
    """Play a competition and write its results to a file without game numbers. Return the path and the count."""
    finished = hmb.database(new, "sim s")
    rows = hmb.printed("export s --format csv --what games", finished).splitlines()
    path = finished.with_suffix(".csv")
    path.write_text("\n".join(row.partition(",")[2] for row in rows), encoding="utf-8")
    return path, len(rows) - 1


def start_up(bench: Bench) -> None:
    hmb = bench.ours
    libraries = "importing Typer and the ORM", lambda: hmb.python("-c", "import typer, sqlalchemy.orm")
    bench.compare("standings, cold", hmb.cold("standings s", hmb.database(*FINISHED_SEASON)), *libraries, 1.5)
    bench.compare("sim of a season, cold", hmb.cold("sim s", hmb.database(SEASON)), *libraries, 3)
    bench.compare("odds, cold", hmb.cold("odds '1996 Bulls' '2016 76ers'"), "--help", hmb.cold("--help"), 4)


def kit(bench: Bench) -> None:
    """Time a week's kit in mid-season, for a followed team and for the whole league."""
    hmb = bench.ours
    season = hmb.database(f"{SEASON} --follow Celtics", "sim s --days 60 --all")
    for options in ("", " --large", " --all", " --all --large"):
        printing = hmb.cold(f"print kit s --out kit.pdf{options}", season)
        bench.compare(f"print kit{options}, cold", printing, "standings", hmb.cold("standings s", season), 10)


def real_opponents(bench: Bench) -> None:
    """Time today's league, the season with the most days, and the most crowded."""
    hmb = bench.ours
    sim = hmb.cold("sim s", hmb.database(SEASON))
    for year in (2024, 2020, 1999):
        making = hmb.cold(f"new season t --year {year} --real-opponents --seed 1", hmb.database(SEASON))
        bench.compare(f"making {year} with real opponents, cold", making, "sim", sim, 4)


def drafting(bench: Bench) -> None:
    hmb = bench.ours
    draft = hmb.cold("draft s --auto", hmb.database("new season s --year 2024 --draft all --seed 1"))
    bench.compare(
        "a draft of 30 teams from all of history, cold", draft, "sim", hmb.cold("sim s", hmb.database(SEASON)), 5
    )


def importing(bench: Bench) -> None:
    hmb = bench.ours
    unplayed, command = hmb.database(SEASON), f"import s {results_of(hmb, SEASON)[0].name}"
    for title, way in (("cold", hmb.cold), ("work alone", hmb.warm)):
        bench.compare(f"import of a season, {title}", way(command, unplayed), "sim", way("sim s", unplayed), 2)


def _whole_league(hmb: Version, teams: int, games: int) -> Trial:
    rows = "".join(f"T{number},{number % 60 + 9},C{number % 2}\n" for number in range(teams))
    (hmb.folder / f"{teams}.csv").write_text(f"name,wins,conference\n{rows}")
    options = f"--teams {teams}.csv --games {games} --playoff-teams 0 --seed 1"
    new = f"new season s {options}"
    commands = (f"new season t {options}", "sim s", f"import s {results_of(hmb, new)[0].name}")

    def trial() -> Cost:
        costs = [hmb.warm(command, hmb.database(new))() for command in commands]
        return Cost(
            seconds=sum(cost.seconds for cost in costs),
            processor_seconds=sum(cost.processor_seconds for cost in costs),
            megabytes=max(cost.megabytes for cost in costs),
        )

    return trial


def big_league(bench: Bench) -> None:
    title = "new, sim and import of 12,300 games, work alone"
    bench.compare(title, _whole_league(bench.ours, 100, 246), "of 1,230", _whole_league(bench.ours, 30, 82), 12)


def big_bracket(bench: Bench) -> None:
    def per_game_trial(new: str) -> Trial:
        simming, (_, games) = bench.ours.warm("sim s", bench.ours.database(new)), results_of(bench.ours, new)
        return lambda: simming().per(games)

    cup = per_game_trial("new tournament s --best 512 --format double --best-of 7 --seed 1")
    bench.compare("a game of a 512-team double elimination, work alone", cup, "of a season", per_game_trial(SEASON), 2)


def crowding(bench: Bench) -> None:
    hmb = bench.ours
    alone, crowded = hmb.database(*FINISHED_SEASON), hmb.folder / "crowded.db"
    crowded.write_bytes(alone.read_bytes())
    hmb.python("-c", MORE_SEASONS)
    for command in ("list", "standings s", "score s 1 100 99 --force"):
        title = f"{command.split()[0]} among 100 finished seasons, cold"
        bench.compare(title, hmb.cold(command, crowded), "with one", hmb.cold(command, alone), 1.2)


if __name__ == "__main__":
    comparisons = (start_up, kit, real_opponents, drafting, importing, big_league, big_bracket, crowding)
    harness.main(__doc__, {one.__name__.replace("_", "-"): one for one in comparisons})
