"""Check that every page that the catalog prints can be read, on both papers and with the longest real names."""

from functools import cache

import pytest
from weasyprint import HTML

from engine.players.cards import pack
from league.real_leagues.leagues import leagues, seed_rows
from league.real_leagues.teams import all_teams
from league.reports.catalog.entries import all_reports
from league.reports.catalog.formats import formats_of
from league.reports.graphics.metrics import ems
from tests.builders import played
from tests.dynasty.clubs import after, league
from tests.marks import long_except
from tests.reports.paper.legibility import faults_in, ink_used
from tests.reports.small_leagues import DRAFT_REPORTS, drafted, file_of, with_a_signing

MOST_INK = 0.15  # of an all-black page; a page full of small type takes about 0.08
PAPERS = ("letter", "a4")
PRINTED = {name: report for name, report in all_reports().items() if "pdf" in formats_of(report)}
LAYOUT_FLAGS = ("roomy", "large")  # each gives a report that takes it another kind of page
KINDS = [*PRINTED, *(f"{name} {flag}" for name in PRINTED for flag in LAYOUT_FLAGS if flag in PRINTED[name].takes)]


def widest(names, count):
    return sorted(set(names), key=lambda name: (-ems(name, True), name))[:count]


@cache
def longest_teams():
    """Return the three widest names of real teams, each with its last year, and the 1986 Celtics."""
    years = {team.name: team.season for team in all_teams()}
    return [*(f"{years[name]} {name}" for name in widest(years, 3)), "1986 Boston Celtics"]


@cache
def longest_players():
    files = [(one.key, f"cards/{file.name}") for one in leagues().values() for file in one.folder.glob("cards/*.csv")]
    return widest((row["name"] for file in files for row in seed_rows(*file)), 100)


def with_longest_players(competition):
    """Rename every player, so that each team's stars have some of the widest real names."""
    entrants = []
    for team in competition.entrants:
        names = longest_players()[team.id :: len(competition.entrants)]
        cards = tuple(card._replace(name=name) for card, name in zip(team.cards, names, strict=False))
        entrants.append(team._replace(packed_cards=pack(cards)))
    return competition._replace(entrants=tuple(entrants), followed=(0,))


@cache
def second_season():
    teams = "name\n" + "\n".join(longest_teams())
    return with_longest_players(after(league(teams, games=3, best_of="1"), seed=2))


@cache
def situation_for(name):
    """Return a competition in which a report has something to say."""
    if name in DRAFT_REPORTS:
        return drafted(second_season())
    if name == "moves":
        return with_a_signing(second_season())
    return played(second_season(), 4 if name in ("forecast", "kit", "schedule", "scoresheets", "waiting") else None)


def assert_legible(pdf):
    assert faults_in(pdf) == []
    assert max(ink_used(pdf)) < MOST_INK


def printed(kind, paper):
    name, *flags = kind.split()
    report, situation = PRINTED[name], situation_for(name)
    team = situation.competition.entrants[0]
    needed = {"team": team.code, "player": team.cards[0].name, "game": 1}
    options = {field: needed[field] for field in needed if field in report.needs} | dict.fromkeys(flags, True)
    options |= {"runs": 200, "seed": 1} if "runs" in report.takes else {}
    return file_of(situation, name, "pdf", paper=paper, **options).content


@pytest.mark.parametrize("case", long_except(["bracket a4"], (f"{kind} {paper}" for kind in KINDS for paper in PAPERS)))
def test_every_report_is_legible(case):
    assert_legible(printed(*case.rsplit(" ", 1)))


@cache
def overtime_games():
    """Return a league in which the 1986 Celtics, with their own players, have played games that went to overtime."""
    teams = [longest_teams()[0], "1986 Boston Celtics"]
    situation = played(league("name\n" + "\n".join(teams), games=82, rules="experience,referees,coach,era-pace"), 82)
    return situation, max(situation.played, key=lambda game: len(game.score.lines))


@pytest.mark.long
@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize(("name", "options"), [("scoresheets", {}), ("scoresheets", {"roomy": True}), ("game", {})])
def test_an_overtime_game_under_house_rules_is_legible(name, options, paper):
    situation, game = overtime_games()
    assert len(game.score.lines) > 5
    assert_legible(file_of(situation, name, "pdf", paper=paper, game=game.number, **options).content)


CELL = "width:60pt;border:0.3pt solid #aaa49e;padding:2pt;white-space:nowrap"


@pytest.mark.parametrize(
    ("body", "fault"),
    [
        (f'<p style="{CELL}">Celtics</p>', None),
        ('<p style="background:#333;color:white;padding:4pt">Celtics</p>', None),
        ('<p>Final</p><p style="margin-top:-8pt">Bird</p>', "overlaps 'Final'"),
        ('<p>Timberwolves<span style="margin-left:-9pt">108</span></p>', "overlaps"),
        (f'<p style="{CELL}">Minnesota Timberwolves</p>', "crosses a rule"),
        (f'<p style="{CELL};height:4pt">Celtics</p>', "crosses a rule"),
        ('<p style="margin-left:-4pt">Celtics</p>', "outside the margins"),
        ('<p style="margin-left:530pt">Celtics</p>', "outside the margins"),
        ('<p style="background:#007a33;color:#ce1141;padding:4pt">Celtics</p>', "does not stand out"),
        ('<p style="color:#fdb927">Lakers</p>', "does not stand out"),
    ],
)
def test_the_check_finds_each_kind_of_fault_and_nothing_else(body, fault):
    style = "<style>@page { size: letter; margin: 36pt } body, p { margin: 0; font-size: 9pt }</style>"
    found = faults_in(HTML(string=style + body).write_pdf())
    assert bool(found) == bool(fault) and all(fault in one for one in found), found


def test_the_check_measures_ink():
    style = "<style>@page { size: 100pt; margin: 0 } body { margin: 0; height: 25pt }</style>"
    pdf = HTML(string=style + '<div style="height:25pt;background:black"></div>').write_pdf()
    assert ink_used(pdf) == [pytest.approx(0.25, abs=0.02)]
