"""Time the chance of winning against the cost of storing a roll: `python -m benchmarks.chance`."""

import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import harness
from benchmarks.harness import Bench
from benchmarks.versions import Trial

RULES = ("", "referees", "experience,referees,coach,true-to-record")
GAMES = 10


def _add_time(work: Callable[[], object], spent: list[float]) -> None:
    clock, processor = time.perf_counter(), time.process_time()
    work()
    spent[0] += time.perf_counter() - clock
    spent[1] += time.process_time() - processor


def _measure(what: str, rules: str) -> None:
    """Print the seconds per roll. This runs in its own process, so that nothing is cached from another trial."""
    from engine.odds.chance import win_chance
    from engine.odds.drama import best_games
    from engine.rules.game import replay_so_far, start
    from engine.rules.matchup import Setup
    from league import parsing
    from league.actions.competitions import starting
    from league.actions.games import rolling
    from league.actions.support.access import local_access
    from league.competition.playing import auto_play, setup_of
    from league.setup.season import SeasonRequest

    def chance_after(setup: Setup, rolls: tuple[int, ...]) -> float:
        return win_chance(replay_so_far(setup, rolls)[0])

    spent, count = [0.0, 0.0], 0
    with TemporaryDirectory(dir=".") as folder:
        access = local_access(Path(folder) / "hmb.db")
        request = SeasonRequest(name="s", year=2024, seed=1, rules=parsing.parse_rules(rules))
        situation = starting.start_season(access, request).situation
        competition = situation.competition
        games = {
            game.number: (setup_of(competition, game), auto_play(competition, game).rolls or ())
            for game in (situation.games if what == "best" else situation.games[:GAMES])
        }
        if what == "best":
            _add_time(lambda: best_games(games, 10), spent)
            games, count = {}, 1
        for number, (setup, rolls) in games.items():
            win_chance(start(setup))
            for position in range(1, len(rolls) + 1):
                count += 1
                if what == "chance":  # from the stored rolls, as a front end has them
                    _add_time(partial(chance_after, setup, rolls[:position]), spent)
                else:
                    _add_time(partial(rolling.roll, access, rolling.RollRequest(competition="s", game=number)), spent)
    print(spent[0] / count, spent[1] / count)


def _trial(bench: Bench, what: str, rules: str) -> Trial:
    return partial(bench.ours.self_timed, "-m", "benchmarks.chance", "--child", what, rules)


def after_a_roll(bench: Bench) -> None:
    for rules in RULES[::2]:
        chance, storing = _trial(bench, "chance", rules), _trial(bench, "storing", rules)
        bench.compare(f"the chance after a roll ({rules or 'no house rules'})", chance, "storing it", storing, 0.1)


def best_of_a_season(bench: Bench) -> None:
    for rules in RULES:
        (cost,) = bench.by_turns(_trial(bench, "best", rules))
        print(f"       the ten best of 1,230 games ({rules or 'no house rules'}): {bench.seconds(cost):.2f} s")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--child"]:
        _measure(*sys.argv[2:])
    else:
        harness.main(__doc__, {"roll": after_a_roll, "best": best_of_a_season})
