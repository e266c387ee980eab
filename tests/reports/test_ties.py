"""Check that tied figures share a rank, and that a list without room for them all says how many it leaves out."""

from dataclasses import replace
from itertools import permutations

import pytest

from league.competition.facts import Fixture, Result
from league.competition.resolver import resolve
from league.reports.views.history.all_time_tables import all_time_table
from league.reports.views.history.history_records import record_tables
from league.reports.views.players.leaders import highs_table, leaders_table
from league.reports.views.records.record_book import record_book_view
from league.reports.views.records.record_tables import split_by_record
from league.stats.all_time import History
from league.stats.make_digest import digest_of
from league.stats.players import player_seasons
from tests.builders import played, tournament
from tests.reports.test_site_pages import TEAMS, page, words


@pytest.fixture(scope="module")
def all_tied():
    """Return a league in which four teams each host each other once, and every host wins 100-90."""
    pairs = list(permutations(range(4), 2))
    fixtures = tuple(Fixture(day, None, *pair) for day, pair in enumerate(pairs, 1))
    results = {number: Result(*pair, "final", 90, 100) for number, pair in enumerate(pairs, 1)}
    return resolve(tournament(TEAMS, format="round-robin")._replace(fixtures=fixtures, results=results))


def texts(row):
    return [cell.text for cell in row.cells if cell.text]


def last_rows(tables):
    return {record.title: texts(record.rows[-1]) for table in tables for record in split_by_record(table)}


def test_a_seasons_record_book_counts_the_ties_that_it_leaves_out(all_tied):
    last = last_rows(record_book_view(all_tied).blocks[1:])
    assert last["Most points a game"] == ["95.0", "and 1 more"]
    assert last["Most points"] == ["100", "and 9 more"]
    assert "95.0 and 1 more" in words(page(all_tied, "records"), ".records p")


def test_a_dynastys_record_book_counts_ties_over_every_season(all_tied):
    history = History([(number, digest_of(all_tied)) for number in (1, 2)])
    last = last_rows(record_tables(history))
    assert last["Best record"] == ["3-3", "and 5 more"]
    assert last["Widest margin"] == ["10", "and 21 more"]
    assert [row.cells[0].text for row in all_time_table(history).rows] == ["1", "2", "2", "2"]  # one has the titles


def test_tied_players_share_a_rank():
    situation = played(tournament(["1996 Bulls", "2017 Warriors"]))
    seasons = []
    for one, points in zip(
        player_seasons(situation.competition, situation.played), (30, 20, 20, 10, 10, 10), strict=False
    ):
        (night,), figures = one.log, {**one.totals, "points": points}
        log = [night._replace(line=night.line._replace(points=points))]
        seasons.append(replace(one, log=log, totals=figures, bests=figures))
    rows = leaders_table(situation.competition, seasons, "Scoring", 4).rows
    assert [row.cells[0].text for row in rows[:4]] == ["1", "2", "2", "4"]
    assert texts(rows[4]) == ["and 2 more", "10.0"]
    assert texts(highs_table(situation.competition, seasons).rows[-1]) == ["10", "and 1 more"]
