"""Check that sheets, cards, standings and the comparison with reality say what a team plays as, and why."""

from functools import cache

import pytest

from league.competition.resolver import resolve
from league.market.drafting import with_computer_picks
from league.market.transfers import Leg, injure, trade
from league.reports.views.games.plays_as import DRAFT_FIRST, plays_as_text, why_next
from league.reports.views.games.preview import preview
from league.reports.views.games.scoresheet import scoresheet, whole_series
from league.reports.views.games.team_cards import team_card
from league.reports.views.season.reality import reality_of, reality_view
from league.reports.views.standings.standings_tables import standings_json, standings_view
from tests.builders import played, season, tournament

BULLS, GRIZZLIES = 0, 1


@cache
def series():
    return resolve(tournament(["1996 Bulls", "1996 Grizzlies"], best_of="7", rules="true-to-record"))


def without_jordan(games):
    return resolve(injure(series(), "Michael Jordan", games))


def test_the_sheets_of_a_series_show_an_injury_until_the_player_returns():
    situation = without_jordan(5)  # the fifth game is not certain to be played
    (state,) = situation.series.values()
    sheets = [scoresheet(situation, game).values for game in whole_series(situation, state)]
    assert [sheet.get("note.Plays as") for sheet in sheets] == ["CHI-1996 60-22, not 72-10, without Jordan"] * 5 + [
        None
    ] * 2


def test_a_card_and_the_standings_are_for_the_next_game():
    situation = without_jordan(2)
    card = team_card(situation, situation.competition.entrants[BULLS])
    assert (card["record"], card["why"]) == ("60-22", "72-10, without Jordan") and "Michael Jordan" not in card.values()
    assert "CHI-1996 60-22, not 72-10, without Jordan" in standings_view(situation).blocks[-1].lines[0]
    for games, wins in ((1, 60), (2, 72)):
        rows = {row["code"]: row for row in standings_json(played(situation.competition, games))}
        assert rows["CHI-1996"]["plays_as"] == rows["CHI-1996"]["plays_as_wins"] == wins


def test_a_played_game_keeps_its_reason_after_a_trade():
    before = played(series().competition, 1)
    after = resolve(trade(before, [Leg("Michael Jordan", GRIZZLIES)]))
    assert plays_as_text(after.competition, after.games[0]) == ""
    assert "Grizzlies play as 34-48, not 15-67, after moves." in plays_as_text(after.competition, after.games[1])


def test_a_drafted_team_was_not_rated_and_has_no_odds_before_its_draft():
    drafting = resolve(season(1957, draft="1957"))
    assert [block.lines for block in preview(drafting, drafting.games[0])] == [[DRAFT_FIRST]]
    drafted = played(with_computer_picks(drafting.competition, lambda team: True), 8)
    assert {why_next(drafted, team.id) for team in drafted.competition.entrants} == {"as drafted"}
    assert not any("rating" in line for line in reality_of(drafted).legend)


def test_reality_keeps_the_moves_apart_from_the_rules():
    start = season(1957, rules="true-to-record", games=14)
    moved = injure(resolve(trade(resolve(start), [Leg("Bob Pettit", 0)])), "Dolph Schayes", 5)
    plain, changed = ({team.id: one for team, one in reality_of(played(each)).teams.items()} for each in (start, moved))
    for team, one in changed.items():
        assert one.moves == pytest.approx(one.expected - plain[team].expected)
        assert one.bias == pytest.approx(plain[team].bias)
    assert changed[0].moves > 0.5
    assert "moves" in reality_view(played(moved)).blocks[1].keys
    assert "moves" not in reality_view(played(start)).blocks[1].keys
