import pytest

from engine.errors import InputError
from league.competition.naming import find_entrant
from league.real_leagues.teams import parse_team
from tests.builders import season, tournament


@pytest.mark.parametrize(
    "text",
    ["1996 Bulls", "1995-96 Chicago", "CHI-1996", "chi-1996", "1995–96 chicago bulls", "Bulls 1996", "1996 BÚLLS"],
)
def test_spellings_of_a_real_team(text):
    assert parse_team(text)[1:5] == ("CHI-1996", "1996 Chicago Bulls", 72, 10)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("1999-00 Lakers", "LAL-2000"),
        ("1983 76ers", "PHI-1983"),
        ("1983 Sixers", "PHI-1983"),
        ("1950 Hawks", "WAT-1950"),
    ],
)
def test_awkward_spellings(text, code):
    assert parse_team(text).code == code


@pytest.mark.parametrize(
    ("text", "team"),
    [("Otters:45", ("Otters", 45, 37)), ("Otters: 20-10", ("Otters", 20, 10)), ("A:B:0", ("A:B", 0, 82))],
)
def test_made_up_teams(text, team):
    assert parse_team(text)[2:5] == team


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1996 Buls", "did you mean Chicago Bulls"),
        ("2024 Los Angeles", "Los Angeles Clippers or Los Angeles Lakers"),
        ("2024 LA", "Los Angeles Clippers or Los Angeles Lakers"),
        ("1946 Celtics", "1947 to 2026"),
        ("1995-97 Bulls", "1995-96"),
        ("Bulls", "1996 Bulls"),
        ("Otters:83", "give its losses"),
        ("Otters:0-0", "0-0"),
        ("Ot\x1b[2Jters:40", "control character"),
        ("x" * 81 + ":40", "80 at most"),
    ],
)
def test_an_invalid_team_is_refused_with_advice(text, message):
    with pytest.raises(InputError, match=message):
        parse_team(text)


@pytest.mark.parametrize(
    ("text", "code"),
    [("bos", "BOS"), ("Nets", "BRK"), ("BKN", "BRK"), ("LA Clippers", "LAC"), ("timber", "MIN"), ("2024 Suns", "PHO")],
)
def test_inside_a_season_a_code_or_part_of_a_name_will_do(text, code):
    assert find_entrant(season(2024).entrants, text).code == code


def test_teams_of_one_franchise_go_by_their_year():
    entrants = tournament(["1996 Bulls", "1997 Bulls", "Žalgiris:50", "A+:40", "A-:30"]).entrants
    found = [
        find_entrant(entrants, text).name for text in ("1997 bulls", "chi-1996", "1995-96 Bulls", "zalgiris", "A-")
    ]
    assert found == ["1997 Chicago Bulls", "1996 Chicago Bulls", "1996 Chicago Bulls", "Žalgiris", "A-"]
    with pytest.raises(InputError, match="could be 1996 Chicago Bulls"):
        find_entrant(entrants, "Bulls")
