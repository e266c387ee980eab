"""Check keeper leagues against real careers and the real comings and goings of teams."""

import json
from collections import Counter
from pathlib import Path

import pytest

from league import api
from league.actions.support.access import local_access
from league.competition.progress.placings import placings
from league.competition.resolver import resolve
from league.errors import OptionError
from league.market.drafting import available, find_available, with_computer_picks, with_pick
from league.market.transfers import Leg, trade
from league.setup.next_season.planning import Newcomer
from league.web.app import create_app
from tests.builders import played, season
from tests.dynasty.clubs import TEAMS, after, league, named
from tests.web.client import WebClient


def drafted(competition, *first_picks):
    for name in first_picks:
        competition = with_pick(competition, find_available(competition, competition.draft, name))
    return with_computer_picks(competition, lambda team: True)


def team_of(competition, name):
    return next((team.name for team in competition.entrants if any(card.name == name for card in team.cards)), None)


def news(competition):
    return {one.name: one.kind for one in competition.off_season.players}


def test_players_move_on_with_their_teams_and_the_retired_are_replaced_worst_team_first():
    first = drafted(league(draft="1969", picks=6), "Bill Russell", "Jerry West")
    west = named(first)[team_of(first, "Jerry West")]
    buyer = first.entrants[west.id - 1]
    first = trade(resolve(first), [Leg("Jerry West", buyer.id), Leg("1996 Michael Jordan", west.id)])
    second = after(first)
    assert news(second)["Bill Russell"] == "retired" and news(second)["Michael Jordan"] == "released"
    assert "Kareem Abdul-Jabbar" in [one.card.name for one in available(second.draft)]
    have = Counter(pick.team for pick in second.draft.kept)
    worst_first = [one.team for one in reversed(placings(played(first))) if have[one.team] < 6]
    assert [turn.team for turn in second.draft.turns if turn.round == 1] == worst_first
    second = drafted(second)
    assert [len(team.cards) for team in second.entrants] == [max(6, have[team]) for team in range(6)]
    assert next(card.average for card in named(second)[buyer.name].cards if card.name == "Jerry West") == 31.2


def test_a_player_who_misses_a_season_comes_back_to_the_same_team():
    first = drafted(league(draft="1993", picks=5), "Michael Jordan")
    second = drafted(after(first))
    assert news(second)["Michael Jordan"] == "away" and team_of(second, "Michael Jordan") is None
    third = drafted(after(second))
    assert news(third)["Michael Jordan"] == "back"
    assert team_of(third, "Michael Jordan") == team_of(first, "Michael Jordan")


def test_a_new_franchise_picks_first_and_picks_a_whole_roster():
    second = after(drafted(season(year=1961, games=4, draft="1961", picks=7)))
    packers = named(second)["Chicago Packers"].id
    assert second.year == 1962 and second.draft.turns[0].team == packers
    assert sum(turn.team == packers for turn in second.draft.turns) == 7


def test_the_players_of_a_team_that_leaves_enter_the_pool():
    first = drafted(league(draft="1986", picks=5), "Larry Bird")
    second = after(first, drop=[team_of(first, "Larry Bird")], add=[Newcomer("Elks:45")])
    assert find_available(second, second.draft, "Larry Bird").season == 1987
    assert not second.draft.roster(named(second)["Elks"].id)


def test_a_small_pool_fills_the_rosters_as_far_as_it_can():
    first = drafted(league(draft="1955", picks=12))
    second = drafted(after(first, add=[Newcomer(f"Team {n}:41") for n in range(4)]))
    assert 5 <= min(len(team.cards) for team in second.entrants) < 12 == second.draft.roster_size
    with pytest.raises(OptionError, match="too few to give 26 teams 5 each"):
        after(first, add=[Newcomer(f"Team {n}:41") for n in range(20)])


def test_a_keeper_league_ends_with_its_players_last_real_season_and_cannot_drift():
    with pytest.raises(OptionError, match="1976, their last real season"):
        after(drafted(league(draft="1976", league="aba", picks=5)))
    with pytest.raises(OptionError, match="its players decide its ratings"):
        after(drafted(league(draft="1962", picks=5)), strength="drift")


def test_a_league_drafted_from_several_seasons_keeps_its_rosters_and_ratings():
    first = drafted(league(draft="1960-1962", picks=5))
    third = after(after(first))
    assert third.draft is None
    assert [(team.cards, team.rating) for team in third.entrants] == [(one.cards, one.rating) for one in first.entrants]


@pytest.mark.long
def test_the_browser_starts_the_next_draft_and_the_computer_picks_up_to_a_persons_turn(hmb):
    hmb("new", "season", "k", "--year", 1961, "--games", 2, "--draft", 1961, "--seed", 1)
    hmb("draft", "k", "--auto")
    picks = json.loads(hmb("draft", "k", "--json"))["picks"]
    team = next(one["team"] for one in picks if one["player"] == "Bill Sharman")  # he retired in 1961
    hmb("follow", "k", team)
    hmb("sim", "k", "--all")
    page = WebClient(create_app(local_access("hmb.db"))).press("/c/k/", "Next season")
    assert "Walt Bellamy" in page.text and "On to the draft" in page.text and "ready to play" not in page.text
    board = json.loads(hmb("draft", "k-1962", "--json"))
    assert board["on_the_clock"] == team and board["picks"][0]["team"] == "CHP"


@pytest.mark.long
def test_ten_years_on_the_history_has_the_careers_and_survives_a_restore(hmb):
    Path("teams.csv").write_text(TEAMS)
    hmb("new", "season", "k", "--teams", "teams.csv", "--games", 4, "--best-of", 1, "--draft", 1960, "--seed", 1)
    for number, name in enumerate(["k", *(f"k-{number}" for number in range(2, 12))], 1):
        hmb("draft", name, "--auto")
        hmb("sim", name)
        if number < 11:
            hmb("next", name)
    off_season = json.loads(hmb("off-season", "k-11", "--json"))
    assert {one["name"]: one["kind"] for one in off_season["players"]}["Bill Russell"] == "retired"
    assert off_season["new_players"][0]["name"] == "Kareem Abdul-Jabbar"
    points = sum(
        one["points"]
        for name in ["k", *(f"k-{number}" for number in range(2, 12))]
        for one in api.stats("hmb.db", name)
        if one["name"] == "Wilt Chamberlain"
    )
    rows = [line.split() for line in hmb("history", "k-11").splitlines() if "Wilt Chamberlain" in line]
    assert points > 500 and any(f"{points:,}" in row for row in rows)
    hmb("export", "k-11", "--format", "json", "--out", "k.json")
    hmb("--db", "copy.db", "restore", "k.json")
    assert json.loads(hmb("--db", "copy.db", "off-season", "k-11", "--json")) == off_season
