from itertools import permutations

import pytest

from league.competition.facts import Competition, Entrant, Fixture, Result
from league.competition.formats.format import Format, Seeding
from league.competition.ranking.tiebreaks import TODAYS_LADDER, plain_ladder
from league.competition.resolver import resolve
from league.reports.views.standings.tiebreak_notes import tiebreak_notes


def league(teams, games, ladder=TODAYS_LADDER, seed=1, settlements=(), places=0):
    """Resolve a small league. Teams are written `A` or `A/East/Atlantic`, and games `A>B` or `A>B 100-99`."""
    entrants = tuple(Entrant(id, text[0], text[0], 41, 41, *text.split("/")[1:]) for id, text in enumerate(teams))
    ids = {entrant.code: entrant.id for entrant in entrants}
    fixtures, results = [], {}
    for number, game in enumerate(games.split(", "), 1):
        pair = (ids[game[0]], ids[game[2]])
        fixtures.append(Fixture(number, None, *pair))
        results[number] = Result(*pair, "final", *map(int, (game[4:] or "100-99").split("-")))
    layout = Format("", "regular", ladder, (), {}, Seeding(places, places))
    settled = tuple(tuple(ids[code] for code in order) for order in settlements)
    return resolve(Competition("L", "season", seed, frozenset(), layout, entrants, tuple(fixtures), results, settled))


def order(situation, table=""):
    return "".join(situation.competition.entrants[team].code for team in situation.standings.ranking(table).order)


def reason(situation, code, table=""):
    return situation.standings.ranking(table).tiebreak(
        next(one.id for one in situation.competition.entrants if one.code == code)
    )


@pytest.mark.parametrize("teams", list(permutations("ABCD")))
def test_a_circle_of_three_goes_to_point_difference_in_any_order_of_entry(teams):
    games = "A>B 100-99, B>C 100-90, C>A 100-95, A>D 120-90, B>D 100-95, C>D 115-95"
    situation = league(teams, games, plain_ladder("head-to-head", "point-difference"))
    assert order(situation) == "ACBD"
    assert [reason(situation, code) for code in "ABCD"] == ["point-difference"] * 3 + [None]
    assert tiebreak_notes(situation) == ["For 1st: A (+26), C (+15), B (+14), on point difference."]


def test_a_tie_that_outlasts_every_step_is_drawn_from_the_seed():
    def drawn(teams, seed):
        return order(league(teams, "A>B, B>C, C>A", seed=seed))

    assert all(drawn("ABC", seed) == drawn("CBA", seed) for seed in range(20))
    assert len({drawn("ABC", seed) for seed in range(60)}) == 6
    assert reason(league("ABC", "A>B, B>C, C>A"), "A") == "draw"


def test_teams_that_are_still_tied_start_the_ladder_again():
    # Point difference lifts A alone. B and C then go back to head-to-head, though points for favors C.
    games = "A>B 110-100, B>C 101-100, C>A 152-150, A>D 130-100, B>D 111-100, C>D 101-100"
    situation = league("ABCD", games, plain_ladder("head-to-head", "point-difference", "points-for"))
    assert (order(situation), reason(situation, "A"), reason(situation, "B")) == (
        "ABCD",
        "point-difference",
        "head-to-head",
    )


def test_a_tie_of_two_uses_head_to_head_before_the_division_title():
    teams = ["A/E/north", "B/E/north", "C/E/south", "D/E/south"]
    situation = league(teams, "A>B, A>D, B>C, C>D")
    assert (order(situation, "E"), reason(situation, "B", "E")) == ("ABCD", "head-to-head")


def test_a_tie_of_three_uses_the_division_title_first():
    teams = ["A/E/north", "B/E/north", "F/E/north", "C/E/south", "D/E/south"]
    situation = league(teams, "A>B, A>F, B>C, F>D, C>D")
    assert (order(situation, "E")[:2], reason(situation, "C", "E")) == ("AC", "division-winner")


def test_a_step_is_skipped_when_a_team_has_no_games_for_it():
    teams = ["A/E", "B/E", "C/E", "X/W"]
    situation = league(teams, "A>C 100-99, B>X 120-99")
    assert (order(situation, "E"), reason(situation, "A", "E")) == ("BAC", "point-difference")


def test_records_against_playoff_teams_come_before_points():
    # A and B are 1-1 and never met. A beat the leader P; B lost to it, but scored more.
    teams = ["A/E", "B/E", "P/E", "Q/E"]
    situation = league(teams, "A>P, Q>A, P>B, B>Q 150-90, P>Q, P>Q", places=1)
    assert (order(situation, "E"), reason(situation, "A", "E")) == ("PABQ", "playoff-teams-own")


def test_percentages_are_compared_and_not_wins():
    assert order(league("ABC", "A>C, A>C, C>A, B>C")) == "BAC"


def test_an_order_set_by_hand_overrides_the_ladder_only_while_the_teams_are_tied():
    situation = league("ABC", "A>B, B>C, C>A 130-90", settlements=["BA"])
    assert order(situation).replace("C", "") == "BA"
    assert reason(situation, "B") == "by-hand"
    assert order(league("ABC", "A>B, A>C, B>C", settlements=["BA"])) == "ABC"
