"""Build small competitions whose results are all written out, for the tests of reports."""

from engine.rules.game import replay
from engine.rules.matchup import Setup, Team
from league.competition.facts import Fixture, Result
from league.competition.resolver import resolve
from league.market.drafting import with_computer_picks, with_new_draft
from league.market.transfers import Leg, trade
from league.reports.catalog.entries import open_report
from league.reports.catalog.report import ReportRequest
from league.reports.catalog.report_files import report_file
from tests.builders import tournament

AWKWARD = ["=1+1", "<b>Bold</b>", "[red]Sox[/red]", "A|B", "../up", "[/code]", "[b]", "``` *x* _y_ &amp;"]

# The game of tests/engine/playthroughs/last_shots.txt to 108-102, then a new finish: Heat make two free throws and a
# dunk, Otters miss twice, and Heat sink a three with the last shot.
ROLLS = (46, 34, 46, 25, 26, 66, 15, 56, 13, 52, 26, 23, 42, 51, 12, 25, 31, 53, 56, 13, 24, 64, 51, 22)
ROLLS += (52, 64, 44, 64, 12)


def renamed(competition, names):
    entrants = list(competition.entrants)
    entrants[: len(names)] = [entrant._replace(name=name) for entrant, name in zip(entrants, names, strict=False)]
    return competition._replace(entrants=tuple(entrants))


def league_of(teams, games, **changes):
    """Return a league with one game a day.

    Each game is (visitor, home). A played game adds their points, and may add its line score.
    """
    competition = tournament(teams, format="round-robin", seeding="listed")
    fixtures = tuple(Fixture(day, None, *game[:2]) for day, game in enumerate(games, 1))
    results = {number: Result(*game[:2], "final", *game[2:]) for number, game in enumerate(games, 1) if game[2:]}
    return resolve(competition._replace(fixtures=fixtures, results=results, **changes))


def rolled_game():
    box = replay(Setup(Team("Otters", 41, 41), Team("Heat", 41, 41)), ROLLS)
    return league_of(["Otters:41", "Heat:41"], [(0, 1, *box)])


DRAFT_REPORTS = ("draft", "pool")  # these need a competition with a draft


def drafted(competition):
    """Return the situation after the computer has drafted five players of 1986 for each team."""
    return resolve(
        with_computer_picks(with_new_draft(competition._replace(results={}), "1986", None, 5), lambda team: True)
    )


def with_a_signing(competition):
    """Return the situation before any game, after the first team that has players has signed the 1987 Larry Bird."""
    team = next(team for team in competition.entrants if team.cards)
    return resolve(trade(resolve(competition._replace(results={})), [Leg("1987 Larry Bird", team.id)]))


def file_of(situation, what, format="text", **options):
    return report_file(open_report(situation, ReportRequest(what=what, format=format, **options)))
