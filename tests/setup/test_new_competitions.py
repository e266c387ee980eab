from collections import Counter
from pathlib import Path

import pytest

from league.resources import SEEDS
from tests.builders import made_up_teams

FOUR = made_up_teams(4)


def entered_codes(hmb, *options):
    hmb("new", "tournament", "cup", *options)
    codes = [team["code"] for team in hmb.export("cup")["teams"]]
    hmb("delete", "cup", "--yes")
    return codes


def test_fields_come_from_history(hmb):
    assert entered_codes(hmb, "--best", 3) == ["GSW-2016", "CHI-1996", "LAL-1972"]
    assert entered_codes(hmb, "--worst", 2) == ["PHI-1973", "CHA-2012"]
    assert entered_codes(hmb, "--champions", "1994-1996", "--seeding", "listed") == ["HOU-1994", "HOU-1995", "CHI-1996"]
    assert len(entered_codes(hmb, "--franchise", "Celtics")) == 80
    assert {code[:3] for code in entered_codes(hmb, "--franchise", "Thunder")} == {"SEA", "OKC"}
    assert entered_codes(hmb, "--franchise", "Bulls", "--best", 2) == ["CHI-1996", "CHI-1997"]
    assert entered_codes(hmb, "--champions", "1991-1998", "--one-per-franchise") == ["CHI-1996", "HOU-1994"]
    assert entered_codes(hmb, "Otters:80", "1996 Bulls", "--best", 2) == ["OTT", "GSW-2016", "CHI-1996"]


def test_teams_are_seeded_by_record_as_listed_or_by_draw(hmb):
    teams = ["Low:10", "High:70", "Mid:20-20"]
    assert entered_codes(hmb, *teams) == ["HIG", "MID", "LOW"]
    assert entered_codes(hmb, *teams, "--seeding", "listed") == ["LOW", "HIG", "MID"]
    draws = [tuple(entered_codes(hmb, *teams, "--seeding", "draw", "--seed", seed % 6)) for seed in range(12)]
    assert draws[:6] == draws[6:] and len(set(draws)) > 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["Otters:45"], "at least 2 teams"),
        (["1996 Bulls", "CHI-1996"], "entered twice"),
        (["Otters:45", "OTTERS:30"], "entered twice"),
        ([*FOUR, "--best-of", "3,4"], "best of 4"),
        ([*FOUR, "--best-of", "three"], "3,5,7"),
        ([*FOUR, "--format", "groups", "--groups", 3], "--groups 3"),
        ([*FOUR, "--format", "groups", "--groups", 2, "--advance", 3], "--advance 3"),
        ([*FOUR, "--format", "swiss", "--rounds", 4], "give 1 to 3"),
        ([*FOUR, "--format", "swiss", "--rounds", 0], "give 1 to 3"),
        ([*FOUR, "--legs", 2], "--legs does nothing"),
        ([*FOUR, "--format", "double", "--third-place"], "--third-place does nothing"),
        ([*FOUR, "--format", "round-robin", "--tiebreaks", "luck"], "no step 'luck'"),
        ([*FOUR, "--format", "ladder"], "choose from single"),
        ([*FOUR, "--rules", "magic"], "magic"),
        ([*FOUR, "--seed", 2**63], "--seed"),
        (["--best", 513], "1 to 512"),
        (["--best", 512, "--format", "round-robin", "--legs", 9], "limit is 200,000"),
        (["--champions", "2020-1980"], "1980-2020"),
        (["--franchise", "Los Angeles"], "could be"),
    ],
)
def test_a_bad_tournament_is_refused_and_creates_nothing(hmb, options, message):
    error = hmb.refuses("new", "tournament", "cup", *options)
    assert message in error and error.count("\n") == 1
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "--year 2024 or --teams"),
        (["--year", 1900], "1947 to 2026"),
        (["--year", 1996, "--games", 81], "even number"),
        (["--year", 2024, "--games", 99_999], "limit is 200,000"),
        (["--year", 2024, "--playoff-teams", 31], "2 to 30"),
        (["--year", 2024, "--playoffs-only", "--games", 10], "--games does nothing"),
        (["--teams", "missing.csv"], "no file missing.csv"),
    ],
)
def test_a_bad_season_is_refused_and_creates_nothing(hmb, options, message):
    assert message in hmb.refuses("new", "season", "s", *options)
    assert not list(Path().iterdir())


@pytest.mark.parametrize("example", sorted((SEEDS / "examples").iterdir()), ids=lambda path: path.name)
def test_the_example_leagues_play_to_a_champion(hmb, example):
    hmb("new", "season", "own", "--teams", example, "--games", 20, "--rules", "experience")
    assert "Champion" in hmb("sim", "own")
    assert {line["wins"] + line["losses"] for line in hmb.json("standings", "own")} == {20}


@pytest.mark.parametrize(("conferences", "playoff_teams"), [(1, 0), (1, 5), (2, 6), (2, 5), (3, 3), (3, 9), (4, 12)])
def test_own_leagues_have_any_playoff_field(hmb, conferences, playoff_teams):
    rows = [f"Team {number},{30 + number},Conf {number % conferences}" for number in range(12)]
    Path("teams.csv").write_text("\n".join(["name,wins,conference", *rows]))
    lengths = ["--best-of", "1,3"] if playoff_teams else []
    hmb("new", "season", "own", "--teams", "teams.csv", "--games", 6, "--playoff-teams", playoff_teams, *lengths)
    hmb("sim", "own")
    series = hmb.json("bracket", "own")["series"]
    assert len({team for one in series for team in one["teams"]}) == playoff_teams
    assert [one["best_of"] for one in series] == [1 if one["round"] == 1 else 3 for one in series]
    standings = hmb.json("standings", "own")
    assert Counter(line["clinched"] for line in standings)["playoffs"] == playoff_teams
    assert [line["code"] for line in standings if line["place"] == 1] == [hmb.export("own")["champion"]]


def test_all_faults_of_a_teams_file_are_listed_at_once(hmb):
    Path("teams.csv").write_text(
        "name,wins,conference\nOtters,45,N\nOwls,lots,N\notters,30,N\n1996 Buls,,N\nFoxes,40,\n"
    )
    error = hmb.refuses("new", "season", "own", "--teams", "teams.csv")
    places = [line.split(":")[0].strip() for line in error.splitlines()[1:]]
    assert places == ["row 3, column wins", "row 4, column name", "row 5, column name", "row 6, column conference"]
    assert not Path("hmb.db").exists()


def test_playoffs_alone_start_from_the_real_field(hmb):
    hmb("new", "season", "spring", "--year", 2023, "--playoffs-only")
    first_round = [(one["seeds"], one["teams"]) for one in hmb.json("bracket", "spring")["series"][:2]]
    assert first_round == [([1, 8], ["MIL", "MIA"]), ([4, 5], ["CLE", "NYK"])]
