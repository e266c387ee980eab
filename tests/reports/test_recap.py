import datetime
import re
from itertools import pairwise

import pytest

from engine.odds.drama import chances
from league.competition.playing import setup_of
from league.competition.resolver import resolve
from league.errors import OptionError
from league.reports.views.document import Notes, Table
from league.reports.views.records.record_book import record_book_view
from league.reports.views.selection import Selection
from league.reports.views.stories.recap import recap_of, recap_view
from tests.builders import better_seed_wins, played, season, tournament, win_for
from tests.reports.small_leagues import league_of, rolled_game

TEAMS = ["Ants:70", "Bees:41", "Cats:12"]


def news(situation, since=None, teams=()):
    """Return the recap's paragraphs by heading, with the headline first."""
    blocks = recap_view(situation, Selection(since=since, teams=teams)).blocks
    return {block.title: " ".join(block.lines) for block in blocks if isinstance(block, Notes)}


def results(situation, since=None):
    return next(block for block in recap_view(situation, Selection(since=since)).blocks if isinstance(block, Table))


LATE_DRAMA = "Comebacks, routs and late drama"


def test_a_final_score_alone_gives_only_the_facts_that_it_has():
    recap = news(league_of(TEAMS, [(2, 0, 120, 90), (0, 1, 100, 99), (1, 2)]))
    assert list(recap) == ["Cats set the pace", "The race", "Upsets", LATE_DRAMA, "By the numbers"]
    assert recap["Cats set the pace"] == "The Cats have the best record, at 1-0."
    assert recap[LATE_DRAMA] == "The widest margin was 30 points, when the Cats beat the Ants 120-90 on day 1."
    assert recap["Upsets"].endswith("on day 1: the Cats beat the Ants 120-90.")
    assert recap["The race"] == "The Cats (1-0) lead the standings, half a game ahead of the Ants."


def test_a_deficit_before_final_ticks_is_not_said_to_come_after_the_fourth_quarter():
    lines = ((25, 25), (25, 25), (25, 25), (29, 20), (0, 10))
    recap = news(league_of(TEAMS, [(1, 0, 104, 105, lines), (2, 1, 90, 91)]))
    assert "from nine down late in the fourth quarter, as the Ants beat the Bees 105-104" in recap[LATE_DRAMA]


def test_a_line_score_adds_overtimes_and_the_deficit_at_a_break():
    lines = ((30, 20), (25, 21), (20, 25), (20, 27), (2, 4), (8, 8), (7, 9))
    recap = news(league_of(TEAMS, [(1, 0, 112, 114, lines), (2, 1, 90, 91)]))
    assert "from 14 down after the second quarter, as the Ants beat the Bees 114-112" in recap[LATE_DRAMA]
    assert recap[LATE_DRAMA].endswith("in double overtime on day 1. No other game went past regulation.")
    assert "last shot" not in recap[LATE_DRAMA] and recap.keys().isdisjoint(["Upsets", "The best games"])


def test_rolls_add_the_best_games():
    assert "the Heat beat the Otters 109-108 at the buzzer" in news(rolled_game())["The best games"]


def test_the_best_game_is_the_one_whose_chance_moved_the_most():
    situation = played(season(1960, games=6))

    def travel(game):
        course = chances(setup_of(situation.competition, game), game.rolls)
        return sum(abs(after - before) for before, after in pairwise(course))

    (best,) = (topic for topic in recap_of(situation).topics if topic.title == "The best games")
    assert [item.game for item in best.items] == sorted(situation.played, key=travel, reverse=True)[:3]


def test_a_mild_surprise_is_no_upset():
    assert "Upsets" not in news(league_of(["Ants:41", "Bees:50"], [(0, 1, 100, 99)] * 2))  # a 44% chance


def test_series_upsets_come_first_and_by_the_gap_in_seeds():
    def result(game):
        pair = {game.visitor, game.home}
        return win_for(game, max(pair) if pair in ({0, 63}, {9, 54}) else min(pair))

    assert news(resolve(tournament(64), result))["Favorites who fell"].startswith(
        "The biggest shock came in the first round, where 64th-seeded Team 64 beat top-seeded Team 1 110-100."
        " In the same round, 55th-seeded Team 55 beat 10th-seeded Team 10 110-100."
    )


def test_the_cut_is_the_last_playoff_place():
    recap = news(played(season(1960, games=6)))
    assert "The last playoff place went to" in recap["Eastern Division"]
    assert "The last play-in place belongs to" in news(played(season(2024, games=4), 40))["Western Conference"]


def test_since_is_inclusive_and_a_streak_counts_from_its_true_start():
    situation = league_of(TEAMS, [(1, 0, 80, 120), (2, 0, 99, 100), (0, 1, 100, 99), (0, 2, 100, 98), (1, 0)])
    assert [row.cells[0].text for row in results(situation, 3).rows] == ["3", "4"]
    assert "the Ants, with four in a row, a run that began on day 1 and is still going" in news(situation, 3)["Streaks"]
    assert LATE_DRAMA not in news(situation, 3)
    assert news(situation, 5) == {"": "No games have been played since day 5."}


def test_a_teams_recap_says_how_it_did_where_it_stands_and_what_is_next():
    situation = league_of(TEAMS, [(1, 0, 80, 120), (2, 0, 99, 100), (1, 2, 100, 99), (0, 2, 100, 98), (1, 0)])
    assert news(situation, teams=(1,))["Bees go 1-1"] == (
        "The Bees went 1-1 in all games, and stand second in the standings, a game and a half behind the Ants. "
        "Next they visit the Ants on day 5."
    )


def test_forfeits_have_no_points():
    cup = tournament(["Ants:70", "Bees:41"])
    cup = cup._replace(entrants=(cup.entrants[0]._replace(withdrawn=1), cup.entrants[1]))
    assert news(resolve(cup)) == {
        "Bees win the title": "The Bees beat the Ants by forfeit in the final to win the title.",
        "By the numbers": "One game was decided by forfeit.",
    }


def test_series_are_described_as_they_stand():
    cup = tournament(["Ants:70", "Bees:60", "Cats:50", "Dogs:40"], best_of="5")
    situation = resolve(cup, lambda game: better_seed_wins(game) if game.round == 1 or game.index == 1 else None)
    assert news(situation)["The bracket"] == (
        "In the final, the Ants lead the Bees 1-0. "
        "In the semifinals, the Ants swept the Dogs 3-0 and the Bees swept the Cats 3-0."
    )


def test_clinches_are_those_of_the_period():
    cup = tournament(4, format="groups", groups=2, advance=1, legs=3)
    situation = resolve(cup, lambda game: better_seed_wins(game) if game.series is None else None)
    # Two wins of three settle each group.
    assert news(situation, 2)["In and out"] == (
        "Team 1 and Team 2 clinched a place in the knockout. Team 3 and Team 4 were eliminated."
    )
    assert "In and out" not in news(situation, 3)


def test_a_whole_season_lists_only_its_latest_results():
    situation = played(season(1977))
    assert 15 <= len(results(situation).rows) <= 64
    assert results(situation).rows[-1].cells[0].game == situation.played[-1].number
    assert news(resolve(season(1977))) == {"": "No games have been played yet."}


def test_since_must_be_a_date_only_if_the_competition_has_dates():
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


def test_a_tied_streak_is_not_called_the_longest_and_a_slump_can_open_the_paragraph():
    teams = [*TEAMS, "Dogs:41"]
    level = league_of(teams, [(2, 0, 90, 99)] * 3 + [(3, 1, 90, 99)] * 3 + [(0, 1)])
    assert "longest" not in news(level)["Streaks"] and "have matched that" in news(level)["Streaks"]
    slump = league_of(teams, [(3, host, 90, 99) for host in range(3)] + [(0, 3)])
    assert news(slump)["Streaks"].startswith("The Dogs have lost three in a row")


def test_a_streak_goes_on_while_its_team_waits_for_an_opponent():
    cup = tournament(["Ants:70", "Bees:60", "Cats:50", "Dogs:40"], best_of="5")
    situation = resolve(cup, lambda game: better_seed_wins(game) if game.involves(0) else None)
    # The streak of the Ants, but not of the Dogs, who are out.
    assert news(situation)["Streaks"].count("still going") == 1


def test_when_all_overtime_games_are_equally_long_none_is_called_the_longest():
    lines = ((25, 25),) * 4 + ((0, 0), (7, 9))
    recap = news(league_of(TEAMS, [(1, 0, 107, 109, lines), (2, 1, 107, 109, lines)]))[LATE_DRAMA]
    assert recap.startswith("Overtime was needed in two games, and the latest came when the Bees beat the Cats")


def test_the_round_robins_of_1954_are_described_by_records_and_not_as_series():
    playoffs = season(1954, playoffs_only=True)
    pools = news(resolve(playoffs, lambda game: better_seed_wins(game) if game.round == 1 else None))["The playoffs"]
    assert "round robins they went 4-0." in news(resolve(playoffs, better_seed_wins))["The road to the title"]
    assert re.findall(r"\d-\d", pools) == ["4-0", "2-2", "0-4"] * 2


def test_a_players_club_is_given_once_and_one_game_has_no_average():
    recap = news(played(tournament(["1996 Bulls", "Ants:41"])))["The players"]
    assert recap.count("Jordan of the 1996 Bulls") == 1 and "a game" not in recap


def test_a_league_seeded_as_one_has_one_last_playoff_place():
    recap = " ".join(news(played(season(2016, league="wnba", games=2), 12)).values())
    assert "Across the league, the last playoff place went to" in recap


def test_a_team_that_has_not_played_or_has_withdrawn_has_no_place_in_the_race():
    situation = league_of(TEAMS, [(1, 0, 80, 120), (2, 0), (1, 2)], followed=(2,))
    assert "The Cats have not played yet. Next they visit the Ants" in news(situation)["Ants set the pace"]
    ants, bees, cats = situation.competition.entrants
    gone = resolve(situation.competition._replace(entrants=(ants, bees, cats._replace(withdrawn=1))))
    assert "The Cats went 0-2 in all games, and have withdrawn." in " ".join(news(gone).values())


def test_players_with_the_same_name_are_always_named_with_their_clubs():
    recap = news(played(tournament(["1987 Bulls", "1988 Bulls"], best_of="7")))["The players"]
    assert recap.count("Michael Jordan") == recap.count("Michael Jordan of the 198") > 2


def test_the_longest_overtime_game_may_be_tied():
    once = ((25, 25),) * 4 + ((0, 0), (7, 9))
    twice = (*once[:5], (5, 5), (7, 9))
    games = [(1, 0, 112, 114, twice), (2, 1, 112, 114, twice), (2, 0, 107, 109, once)]
    assert "none went longer than when the Bees beat the Cats" in news(league_of(TEAMS, games))[LATE_DRAMA]


def test_a_teams_own_best_is_not_claimed_as_the_leagues():
    games = [(2, 1, 90, 99)] * 3 + [(1, 0, 90, 99)] * 5  # the Ants' five is the longest
    assert news(league_of(TEAMS, games), teams=(1,))["Streaks"] == (
        "At their best the Bees won three in a row, from day 1 to day 3. "
        "At their worst they lost five in a row, from day 4 to day 8."
    )
    recap = news(played(tournament(["1987 Bulls", "1986 Celtics"], best_of="7")), teams=(0,))["The players"]
    assert " led the team with " in recap and "The team's biggest night" in recap


def test_a_player_is_named_in_full_once():
    recap = news(played(tournament(["1987 Bulls", "Ants:41"], best_of="7")))["The players"]
    assert recap.count("Michael Jordan") == 1 < recap.count("Jordan")
