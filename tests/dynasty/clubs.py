"""Build small leagues for the dynasty tests."""

from pathlib import Path

from league.setup.next_season.planning import FinishedSeason, NextRequest, plan_next
from league.uploads import Upload
from tests.builders import played, season

TEAMS = """name,wins,conference,owner
Otters,55,East,Ann
Herons,48,East,Bob
Foxes,30,East,
Wolves,52,West,Ann
Owls,44,West,Ed
Toads,22,West,Flo
"""


def upload(text):
    return Upload("teams.csv", text.encode())


def league(teams=TEAMS, games=4, **options):
    return season(year=None, teams_file=upload(teams), games=games, **options)


def after(competition, **options):
    """Play a competition to its end, and return its next season."""
    plans = plan_next(NextRequest(competition=competition.name, **options), [FinishedSeason(played(competition))])
    return plans[0].competition


def named(competition):
    return {entrant.name: entrant for entrant in competition.entrants}


def club(hmb, name="club", teams=TEAMS, seasons=1, seed=1):
    """Create a small league in the database, and play this many seasons of it."""
    Path("teams.csv").write_text(teams)
    hmb("new", "season", name, "--teams", "teams.csv", "--games", 4, "--best-of", 3, "--seed", seed)
    hmb("sim", name)
    for number in range(1, seasons):
        hmb("next", name if number == 1 else f"{name}-{number}")
        hmb("sim", f"{name}-{number + 1}")
