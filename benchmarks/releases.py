"""Time every kind of command from a cold start, against an earlier commit: `python -m benchmarks.releases`."""

from functools import partial

from benchmarks import harness
from benchmarks.versions import FINISHED_SEASON, SEASON, Trial, Version

CUP = ("new tournament s --best 8 --seed 1", "sim s")

# Each command, with the commands that create its database.
COMMANDS = {
    "help": ("--help", ()),
    "teams": ("teams Bulls", ()),
    "play": ("play '1996 Bulls' '2016 76ers' --seed 1", ()),
    "odds": ("odds '1996 Bulls' '2016 76ers'", ()),
    "first-new": (SEASON, ()),
    "new": ("new tournament cup --best 16 --seed 1", FINISHED_SEASON),
    "sim": ("sim s", (SEASON,)),
    "score": ("score s 1 101 99", (SEASON,)),
    "import": ("import s games.csv", (SEASON,)),
    "undo": ("undo s", FINISHED_SEASON),
    "list": ("list", FINISHED_SEASON),
    "status": ("status s", (SEASON,)),
    "standings": ("standings s", FINISHED_SEASON),
    "box": ("box s 1 --json", FINISHED_SEASON),
    "recap": ("recap s", FINISHED_SEASON),
    "export": ("export s --format json", FINISHED_SEASON),
    "workbook": ("export s --format xlsx --out s.xlsx", CUP),
    "restore": ("restore export.json --name t", CUP),
    "backup": ("backup copy.db --force", FINISHED_SEASON),
    "check": ("check", FINISHED_SEASON),
    "print": ("print standings s --out s.pdf", FINISHED_SEASON),
    "blank": ("print blank --out blank.pdf", ()),
    "site": ("site s --out site", CUP),
    "forecast": ("forecast s --runs 100000", (SEASON,)),
}
INPUTS = {"games.csv": "export s --format csv --what games", "export.json": "export s --format json"}


def trial(command: str, setup_commands: tuple[str, ...], version: Version) -> Trial:
    for name in INPUTS.keys() & command.split():
        version.printed(f"{INPUTS[name]} --out {name}", version.database(*FINISHED_SEASON))
    return version.cold(command, version.database(*setup_commands) if setup_commands else None)


def compare(name: str, bench: harness.Bench) -> None:
    bench.compare_versions(name, partial(trial, *COMMANDS[name]))


if __name__ == "__main__":
    harness.main(__doc__, {name: partial(compare, name) for name in COMMANDS})
