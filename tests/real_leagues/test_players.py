from engine.rules.matchup import ROLES
from league.competition.typed_cards import as_typed, roster_problems
from league.real_leagues.players import with_real_players
from league.real_leagues.rosters import real_cards
from league.real_leagues.teams import parse_team
from tests.shared import needs_shared, shared_rows


def test_a_real_team_has_its_players_coach_pace_and_three_point_line():
    bulls, knicks, colonels = (
        with_real_players(parse_team(team)) for team in ("1996 Bulls", "1979 Knicks", "1975 Colonels")
    )
    assert (bulls.cards[0].name, bulls.cards[0].average, bulls.coach) == ("Michael Jordan", 30.4, "Phil Jackson")
    assert bulls.pace == 99  # 105.2 scored and 92.9 allowed
    assert [team.three_point_line for team in (bulls, knicks, colonels)] == [True, False, True]


def test_every_shipped_roster_could_be_typed_in():
    for year in range(1947, 2027, 3):
        for cards in real_cards(year).values():
            typed_cards = [as_typed(card) for card in cards]
            assert not list(roster_problems(typed_cards)) and {card.role for card in cards} >= set(ROLES)


@needs_shared
def test_the_shipped_cards_are_the_reference_ones():
    shipped = [
        (year, code, card.person, card.name, card.share)
        for year in range(1947, 2027)
        for code, cards in real_cards(year).items()
        for card in cards
    ]
    rows = [row for league in ("nba", "aba", "wnba") for row in shared_rows(f"data/cards/{league}.csv")]
    assert sorted(shipped) == sorted(
        (int(row["season"]), row["code"], int(row["player"]), row["name"], float(row["share"])) for row in rows
    )
