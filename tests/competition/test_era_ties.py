"""Test the tiebreak steps of other leagues and eras, and tiebreaker games."""

import datetime

from league.competition.facts import Competition, Entrant, Result
from league.competition.formats.format import Format
from league.competition.ranking.tiebreaker_games import with_tiebreaker_games
from league.competition.ranking.tiebreaks import TODAYS_LADDER, plain_ladder
from league.competition.resolver import resolve
from league.competition.scheduling.schedule import undated_fixtures
from league.reports.views.standings.tiebreak_notes import tiebreak_notes
from tests.builders import season

A, B, C, D = range(4)
CIRCLE = [(A, B, 9), (B, C, 5), (C, A, 1), (A, D, 1), (B, D, 30), (C, D, 2)]  # three teams at 2-1


def league(step, wins):
    """Build a league with one tiebreak step. Each of the `wins` is (winner, loser, margin)."""
    entrants = tuple(Entrant(id, name, name, 41, 41) for id, name in enumerate("ABCD"))
    results = {at: Result(one, other, "final", 80 + by, 80) for at, (one, other, by) in enumerate(wins, 1)}
    fixtures = undated_fixtures(win[:2] for win in wins)
    layout = Format("", "regular", plain_ladder(step), (), {})
    return Competition("L", "season", 1, frozenset(), layout, entrants, fixtures, results)


def order(competition):
    return resolve(competition).standings.ranking("").order


def extra_game(winner, loser, day):
    return Result(loser, winner, "final", 70, 74, date=datetime.date(1948, 3, day))


def test_points_among_the_tied_teams_leave_out_their_other_games():
    assert order(league("point-difference", CIRCLE)) == [B, A, C, D]
    # A is +8, and B and C are both -4. Between those two, B won by 5.
    assert order(league("head-to-head-points", CIRCLE)) == [A, B, C, D]


def test_the_record_against_winning_teams_counts_one_at_exactly_500():
    # A is 2-2, B 3-3, C 3-2 and D 1-2, so games against D are left out.
    wins = [(D, A, 1), (A, C, 1), (B, D, 50), (C, B, 1), (C, D, 1), (A, B, 1), (B, A, 1), (B, C, 1), (C, B, 1)]
    situation = resolve(league("winning-teams", wins))
    assert situation.standings.rank((A, B)).decisions[0].figures == ("2-1", "2-3")


def test_tiebreaker_games_settle_their_tie_and_count_in_no_record():
    competition = with_tiebreaker_games(
        league("point-difference", CIRCLE), [extra_game(A, B, 23), extra_game(C, A, 25)]
    )
    situation = resolve(competition)
    assert order(competition) == [C, A, B, D] and situation.standings.tally.wins == [2, 2, 2, 0]
    assert situation.standings.ranking("").tiebreak(C) == "tiebreaker-game"
    assert len(notes := tiebreak_notes(situation)) == 1 and "tiebreaker game" in notes[0]
    assert order(competition._replace(settlements=((B, A, C),))) == [B, A, C, D]


def test_a_tiebreaker_game_entered_again_replaces_the_first():
    once = with_tiebreaker_games(league("draw", CIRCLE), [extra_game(A, B, 23)])
    assert with_tiebreaker_games(once, [extra_game(A, B, 23)]) == once
    assert with_tiebreaker_games(once, [extra_game(B, A, 23)]).tiebreakers == (extra_game(B, A, 23),)


def test_todays_ladder_can_be_chosen_in_any_era():
    assert (
        season(1983, games=2).format.ladder != TODAYS_LADDER == season(1983, games=2, tiebreaks="today").format.ladder
    )
    assert season(2016, games=2).format.ladder == TODAYS_LADDER
