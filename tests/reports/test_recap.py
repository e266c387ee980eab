import datetime

import pytest

from league.competition.resolver import resolve
from league.errors import OptionError
from league.reports.views.document import Notes, Table
from league.reports.views.recap import recap_view
from league.reports.views.record_book import record_book_view
from league.reports.views.selection import Selection
from tests.builders import better_seed_wins, played, season, tournament
from tests.reports.small_leagues import league_of, rolled_game

TEAMS = ["Ants:70", "Bees:41", "Cats:12"]


def news(situation, since=None):
    return {
        block.title: block.lines
        for block in recap_view(situation, Selection(since=since)).blocks
        if isinstance(block, Notes)
    }


def results(situation, since=None):
    return next(block for block in recap_view(situation, Selection(since=since)).blocks if isinstance(block, Table))


def test_a_bare_score_yields_only_what_it_has():
    told = news(league_of(TEAMS, [(2, 0, 120, 90), (0, 1)]))
    assert told.keys() == {"", "Races", "Upsets", "Biggest blowouts"}
    assert told["Biggest blowouts"] == ["Cats routed Ants by 30, 120-90 (Day 1)."]
    assert told["Upsets"] == [
        "Cats beat Ants 120-90 on the road with a chance of 30%, 12-70 against 70-12 on paper (Day 1)."
    ]
    assert told["Races"] == ["Cats (1-0) lead, half a game ahead of Bees (0-0)."]


def test_lines_add_overtimes_and_the_deficit_at_a_break():
    lines = ((30, 20), (25, 21), (20, 25), (20, 27), (2, 4), (8, 8), (7, 9))
    told = news(league_of(TEAMS, [(1, 0, 112, 114, lines)]))
    assert told["Overtimes"] == ["Ants outlasted Bees 114-112 in double overtime (Day 1)."]
    assert told["Biggest comebacks"] == ["Ants trailed Bees by 14 after the 2nd quarter and won 114-112 (Day 1)."]
    assert "Buzzer-beaters" not in told and "Upsets" not in told


def test_rolls_add_the_last_shot():
    assert news(rolled_game())["Buzzer-beaters"] == ["Heat beat Otters 109-108 at home with the last shot (Day 1)."]


def test_a_visitor_beating_its_equal_is_no_upset():
    assert "Upsets" not in news(league_of(["Ants:41", "Bees:41"], [(0, 1, 100, 99)]))


def test_since_is_inclusive_and_a_streak_counts_from_its_true_start():
    situation = league_of(TEAMS, [(1, 0, 80, 120), (2, 0, 99, 100), (0, 1, 100, 99), (0, 2, 100, 98), (1, 0)])
    assert [row.cells[0].text for row in results(situation, 3).rows] == ["3", "4"]
    assert news(situation, 3)["Streaks"] == ["Ants have won 4 in a row, and counting (since Day 1)."]
    assert "Biggest blowouts" not in news(situation, 3)
    assert news(situation, 5) == {"": ["No games have been played since day 5."]}


def test_forfeits_have_no_points():
    cup = tournament(["Ants:70", "Bees:41"])
    cup = cup._replace(entrants=(cup.entrants[0]._replace(withdrawn=1), cup.entrants[1]))
    assert news(resolve(cup)) == {
        "": ["Bees beat Ants by forfeit to take the title.", "1 game decided, 1 by forfeit."],
        "Series": ["Final: Bees beat Ants by forfeit."],
    }


def test_series_are_told_as_they_stand():
    cup = tournament(4, best_of="5")
    situation = resolve(cup, lambda game: better_seed_wins(game) if game.round == 1 or game.index == 1 else None)
    assert set(news(situation)["Series"]) == {
        "Final: Team 1 lead Team 2 1-0.",
        "Semifinals: Team 1 swept Team 4 3-0.",
        "Semifinals: Team 2 swept Team 3 3-0.",
    }


def test_clinches_are_those_of_the_period():
    cup = tournament(4, format="groups", groups=2, advance=1, legs=3)
    situation = resolve(cup, lambda game: better_seed_wins(game) if game.series is None else None)
    # Two wins of three settle each group.
    assert news(situation, 2)["Clinches"] == [
        "Clinched a place in the knockout: Team 1 and Team 2.",
        "Eliminated: Team 3 and Team 4.",
    ]
    assert "Clinches" not in news(situation, 3)


def test_a_whole_season_lists_only_its_latest_results():
    situation = played(season(1977))
    assert 15 <= len(results(situation).rows) <= 64
    assert results(situation).rows[-1].cells[0].game == situation.played[-1].number
    assert news(resolve(season(1977))) == {"": ["No games have been played yet."]}


def test_since_must_be_of_the_competitions_kind():
    with pytest.raises(OptionError, match="has dates"):
        recap_view(resolve(season(1950)), Selection(since=3))
    with pytest.raises(OptionError, match="has no dates"):
        recap_view(resolve(tournament(4)), Selection(since=datetime.date(2024, 1, 1)))


def test_records_name_the_best_marks():
    situation = league_of(TEAMS, [(1, 0, 80, 120), (2, 0, 130, 131), (0, 1, 100, 99), (1, 2, 70, 75)])
    tables = record_book_view(situation).blocks[1:]
    best = {row.cells[0].text: [cell.text for cell in row.cells[1:]] for table in tables for row in table.rows}
    assert best["Most points"] == ["131", "Ants", "131-130 vs Cats, Day 2"]
    assert best["Fewest points"] == ["70", "Bees", "70-75 at Cats, Day 4"]
    assert best["Widest margin"] == ["40", "Ants", "120-80 vs Bees, Day 1"]
    assert best["Longest losing streak"] == ["3", "Bees", "Day 1 to Day 4"]
    assert best["Most points a game"] == ["117.0", "Ants", "In 3 games"]
    assert not best.keys() & {"Biggest comeback", "Most overtimes", "Most points in a quarter"}
