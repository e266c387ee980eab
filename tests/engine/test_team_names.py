import pytest

from engine.commentary.team_names import possessive, scoreboard_names, team_names
from league.real_leagues.teams import all_teams


@pytest.mark.parametrize(
    ("name", "spoken"),
    [
        ("1986 Boston Celtics", ("the 1986 Boston Celtics", "the Celtics", "Boston", "Celtics")),
        ("Portland Trail Blazers", ("the Portland Trail Blazers", "the Trail Blazers", "Portland", "Trail Blazers")),
        ("Miami Heat", ("the Miami Heat", "the Heat", "Miami", "Heat")),
        ("Kansas City-Omaha Kings", ("the Kansas City-Omaha Kings", "the Kings", "Kansas City-Omaha", "Kings")),
        ("The Floridians", ("the Floridians", "the Floridians", "the Floridians", "Floridians")),
        ("Flying Otters", ("the Flying Otters", "the Flying Otters", "the Flying Otters", "Flying Otters")),
        ("Real Madrid", ("Real Madrid",) * 4),
        ("Žalgiris", ("Žalgiris",) * 4),
        ("Žalgiris Kaunas", ("Žalgiris Kaunas",) * 4),
        ("Olympiacos", ("Olympiacos",) * 4),
        ("Dallas", ("Dallas",) * 4),
        ("Team 12", ("Team 12",) * 4),
    ],
)
def test_a_team_is_spoken_of_as_people_would(name, spoken):
    assert team_names([name, "Owls"])[0][:4] == spoken


def test_a_year_or_a_place_is_kept_only_to_tell_two_teams_apart():
    bulls = team_names(["1996 Chicago Bulls", "1991 Chicago Bulls"])
    assert [(one.club, one.place) for one in bulls] == [("the 1996 Bulls",) * 2, ("the 1991 Bulls",) * 2]
    assert [one.place for one in team_names(["Los Angeles Lakers", "Los Angeles Clippers"])] == [
        "the Lakers",
        "the Clippers",
    ]
    assert [one.club for one in team_names(["Waterloo Hawks", "Atlanta Hawks"])] == [
        "the Waterloo Hawks",
        "the Atlanta Hawks",
    ]


def test_every_real_team_takes_the_article():
    assert all(team_names([team.name])[0].club.startswith("the ") for team in all_teams())


def test_possessives():
    assert [possessive(name) for name in ("the Celtics", "the Jazz", "Dallas")] == [
        "the Celtics'",
        "the Jazz's",
        "Dallas's",
    ]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["1986 Boston Celtics", "Utah Jazz"], ["Boston", "Utah"]),
        (["Los Angeles Lakers", "Los Angeles Clippers"], ["Lakers", "Clippers"]),
        (["1996 Chicago Bulls", "1997 Chicago Bulls"], ["1996 Bulls", "1997 Bulls"]),
        (["Otters", "Boston Celtics"], ["Otters", "Celtics"]),
        (["Real Madrid", "Boston Celtics"], ["Real Madrid", "Celtics"]),
    ],
)
def test_a_scoreboard_has_both_places_or_both_nicknames(names, expected):
    assert scoreboard_names(names) == expected


def test_a_verb_agrees_with_its_team():
    teams = team_names(["North Carolina", "Boston Celtics", "Miami Heat", "Utah Jazz", "1982 Kentucky", "Kansas"])
    assert [f"{team.headline} {team.agree('rally')}" for team in teams] == [
        "North Carolina rallies",
        "Celtics rally",
        "Heat rally",
        "Jazz rally",
        "Kentucky rallies",
        "Kansas rallies",
    ]
