"""Check figures that depend on how far a competition has progressed, in cases small enough to count by hand."""

import csv
import io
import json

import pytest

from league.competition.progress.placings import still_in
from league.competition.resolver import if_it_ended_today, resolve
from league.reports.views.history.history_records import mark_text
from league.reports.views.wording import as_of
from league.stats.awards import Awards
from league.stats.make_digest import digest_of
from league.stats.team_status import team_status
from tests.builders import better_seed_wins, tournament, win_for
from tests.forecast.leagues import with_withdrawals
from tests.reports.small_leagues import file_of, league_of
from tests.reports.test_site_pages import ANTS, BEES, CATS, DOGS, TEAMS, page, won_by, words


def standings(situation, **options):
    return json.loads(file_of(situation, "standings", "json", **options).content)


@pytest.mark.parametrize(
    ("days", "masthead"),
    [
        ("xx xx .. .. ..", "Through day 2"),
        ("xx x. .. .. ..", "Through day 2"),
        ("xx xx .. .. x.", "Through day 2"),
        ("xx .. x. .. ..", "Through day 1"),
        ("xx .x xx xx ..", "Through day 4"),
        ("x. x. x. x. ..", "Through day 4"),
        ("xx .. xx xx ..", "Through day 4"),
        (".. .. .. x. ..", "Before opening day"),
        (".. .. .. .. ..", "Before the first game"),
    ],
)
def test_the_masthead_has_the_day_reached_whatever_is_played_early_or_left_behind(days, masthead):
    marks = days.replace(" ", "").ljust(12, ".")
    cup = tournament(TEAMS, format="round-robin", legs=2)
    assert (
        as_of(resolve(cup, lambda game: better_seed_wins(game) if marks[game.number - 1] == "x" else None)) == masthead
    )


@pytest.fixture
def after_a_withdrawal():
    """The Ants beat the Cats and lose to the Bees. The Dogs, whom they meet on days 5 and 6, then withdraw."""
    games = [(ANTS, CATS, 99, 90), (ANTS, BEES, 90, 99), (BEES, CATS), (ANTS, BEES), (ANTS, DOGS), (DOGS, ANTS)]
    return resolve(with_withdrawals(league_of(TEAMS, games, followed=(ANTS,)).competition, DOGS))


def test_forfeits_to_come_are_in_the_record_but_not_in_the_last_game_or_the_streak(after_a_withdrawal):
    status = team_status(after_a_withdrawal, ANTS)
    assert (status.record, status.last_game.number, status.next_game.number, status.streak) == ((3, 1), 2, 4, -1)
    home = page(after_a_withdrawal, "index")
    assert words(home, ".sides b")[0] == "3-1" and "Ants 90" in words(home, ".last .card")[0]
    assert words(home, ".status") == ["2 of 6 games played, 2 forfeited"]
    assert "forfeits of days still to come" in file_of(after_a_withdrawal, "standings").content.decode()
    assert "in a row" not in file_of(after_a_withdrawal, "recap").content.decode()


def test_todays_post_has_todays_standings_and_an_earlier_day_has_its_own(after_a_withdrawal):
    assert standings(after_a_withdrawal, until=2) == standings(after_a_withdrawal)
    assert [row["wins"] for row in standings(after_a_withdrawal, until=1)] == [1, 0, 0, 0]


def test_a_team_does_not_rank_last_on_a_day_before_it_withdrew():
    games = [(ANTS, BEES, 99, 90), (ANTS, CATS, 99, 90), (BEES, DOGS), (ANTS, DOGS)]
    situation = resolve(with_withdrawals(league_of(TEAMS, games).competition, ANTS))
    assert standings(situation)[-1]["name"] == standings(situation, until=1)[0]["name"] == "Ants"


def test_the_best_record_counts_forfeits_as_the_standings_do():
    """The Ants withdraw at 3-1 and end 3-5. The Bees go 1-1 with them, and get two forfeits."""
    games = [(ANTS, rival, 99, 90) for rival in (BEES, CATS, CATS)] + [(ANTS, BEES, 90, 99)]
    games += [(BEES, CATS, 99, 90), (BEES, CATS, 90, 99)] + [(ANTS, rival) for rival in (BEES, BEES, CATS, CATS)]
    feats = digest_of(resolve(with_withdrawals(league_of(TEAMS[:3], games).competition, ANTS))).feats
    assert [(one.team, mark_text("best-record", one)) for one in feats["best-record"]] == [
        (BEES, "4-2"),
        (CATS, "3-3"),
        (ANTS, "3-5"),
    ]


def test_a_team_that_withdraws_with_a_bye_is_out():
    situation = resolve(with_withdrawals(tournament(TEAMS[:3]), ANTS)).relabeled(followed=(ANTS,))
    assert still_in(situation) == {BEES, CATS}
    assert [row["name"] for row in standings(situation)] == ["Bees", "Cats", "Ants"]
    assert "Withdrawn" in words(page(situation, "teams/1"), ".board")[0]
    for address in ("index", "teams/1"):
        assert "Still in, and waiting" not in words(page(situation, address), "main")[0]


def test_while_games_remain_2_0_is_ahead_of_1_0_and_0_1_of_0_2():
    games = [(ANTS, CATS, 91, 90), (ANTS, CATS, 91, 90), (BEES, DOGS, 130, 90), (ANTS, BEES)]
    situation = league_of(TEAMS, games)
    assert [(row["name"], row["tiebreak"]) for row in standings(situation)] == [
        (name, None) for name in ("Ants", "Bees", "Dogs", "Cats")
    ]
    assert if_it_ended_today(situation.competition).champion == ANTS
    assert standings(resolve(situation.competition._replace(settlements=((BEES, ANTS),))))[0]["name"] == "Bees"
    # At the end, equal percentages tie, and point difference decides.
    assert league_of(TEAMS, games[:3]).champion == BEES


def test_a_swiss_bye_counts_from_the_first_result_of_its_round():
    cup = tournament(5, format="swiss")
    total_wins = []
    for played in range(5):
        situation = resolve(cup, lambda game, last=played: better_seed_wins(game) if game.number <= last else None)
        total_wins.append(sum(row["wins"] for row in standings(situation)))
    assert total_wins == [0, 2, 3, 5, 6]


def test_the_finals_mvp_is_judged_on_both_finals():
    cup = tournament(["1996 Bulls", "2017 Warriors", "1986 Celtics"], format="double", seeding="listed")

    def with_a_second_final(game):
        sides = sorted((game.visitor, game.home))
        return win_for(game, sides[1] if (game.stage, game.round) == ("final", 1) else sides[0])

    situation = resolve(cup, with_a_second_final)
    assert [game.stage for game in situation.games].count("final") == Awards(situation).finals_mvp.games == 2


def test_the_standings_have_the_same_values_in_json_and_in_a_spreadsheet():
    situation = won_by(tournament(["1996 Bulls", "Otters:45"], format="round-robin"), {1: 0})
    sheet = csv.DictReader(io.StringIO(file_of(situation, "standings", "csv").content.decode("utf-8-sig")))
    rows = standings(situation)
    assert [(row["real_wins"], row["plays_as_wins"]) for row in rows] == [(72, 72), (None, 45)]
    for row, cells in zip(rows, sheet, strict=True):
        del cells["percentage"]
        assert cells == {key: "" if row[key] is None else str(row[key]) for key in cells}
