from collections import Counter, defaultdict
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.players import play_attribution
from engine.players.cards import POSITION_OF_ROLE
from engine.players.plays import lineups, plays, role_holders
from engine.players.scorers import Rosters, leading_scorers, player_lines, typed_player_lines
from engine.rules import charts, events
from engine.rules.dice import Dice
from engine.rules.game import play, replay
from engine.rules.matchup import HOME, ROLES, VISITOR
from tests.engine.builders import any_rosters, game, quick, real_cards, setups, typed_scores, whole_games

CELTICS, NETS = real_cards("BOS-1986"), real_cards("BRK-2023")
ONE_TEAM_SCORES = (events.BIG_PLAY, events.BONUS_PLAY, events.POSSESSION, events.HALFTIME_SHOT, events.LAST_SHOT)


def check_stat_lines(setup, rosters, both_lines, totals):
    for side, lines in enumerate(both_lines):
        assert sum(line.points for line in lines) == (totals[side] if rosters.cards(side) else 0)
        assert not rosters.cards(side) or sum(line.player is not None for line in lines) >= 5
        for line in lines:
            assert line.points == 2 * line.field_goals + line.threes + line.free_throws
            assert 0 <= line.threes <= line.field_goals * setup.three_point_line


@quick
@given(whole_games(), any_rosters)
def test_stat_lines_add_up_and_agree_with_the_plays(whole_game, rosters):
    setup, rolls = whole_game
    both_lines, points_in_plays = player_lines(setup, rosters, rolls), [Counter(), Counter()]
    check_stat_lines(setup, rosters, both_lines, replay(setup, rolls))
    for one in plays(setup, rosters, rolls):
        for side, actions in ((one.side, one.own), (1 - one.side, one.foe)):
            assert sum(shot.points for shot in actions.shots) == (one.event.visitor_gain, one.event.home_gain)[side]
            for shot in actions.shots:
                points_in_plays[side][shot.player] += shot.points
    for side, lines in enumerate(both_lines):
        assert all(line.points == points_in_plays[side][line.player] for line in lines)


@quick
@given(whole_games(), any_rosters)
def test_the_leading_scorers_and_role_holders_agree_with_the_whole_books(whole_game, rosters):
    setup, rolls = whole_game
    scorers = leading_scorers(setup, rosters, rolls)
    for side, lines in enumerate(player_lines(setup, rosters, rolls)):
        best = sorted(lines, key=lambda line: (-line.points, -line.field_goals))
        assert scorers[side] == [(line.player, line.points) for line in best if line.player is not None]
        assert role_holders(setup, rosters, side) == lineups(setup, rosters)[side].roles


@quick
@given(setups, any_rosters, typed_scores)
def test_a_typed_scores_stat_lines_add_up(setup, rosters, periods):
    totals = [sum(column) for column in zip(*periods, strict=True)]
    check_stat_lines(setup, rosters, typed_player_lines(setup, rosters, periods), totals)


@quick
@given(whole_games(), any_rosters)
def test_nobody_takes_part_when_absent_or_after_leaving(whole_game, rosters):
    setup, rolls = whole_game
    here = [{None, *lineup.dressed} for lineup in lineups(setup, rosters)]
    for one in plays(setup, rosters, rolls):
        for side, actions in ((one.side, one.own), (1 - one.side, one.foe)):
            lineup = one.before[side]
            named = {actions.player, actions.ball_handler, actions.big_player, lineup.star, *lineup.roles}
            assert named | {shot.player for shot in actions.shots} <= here[side]
            assert actions.player is None or actions.player not in (actions.ball_handler, actions.big_player)
            if actions.leaves and actions.player is not None:
                here[side].remove(actions.player)
        assert one.own.leaves == any(word in one.event.play for word in ("eject", "injured", "fouls out"))


@quick
@given(whole_games(), any_rosters)
def test_the_named_scorer_has_the_points_and_holds_the_role(whole_game, rosters):
    setup, rolls = whole_game
    for one in plays(setup, rosters, rolls):
        event, lineup = one.event, one.before[one.side]
        if event.kind in ONE_TEAM_SCORES:
            assert one.named == one.own.shots and {shot.player for shot in one.named} <= {one.own.player}
        if event.role and lineup.available:
            here = [lineup.cards[player] for player in lineup.available]
            substitutes = [card for card in here if card.position == POSITION_OF_ROLE[event.role]]
            holders = [card for card in here if card.role == event.role]
            holder = lineup.cards[one.own.player]
            if holders:
                assert [holder] == holders
            elif substitutes and rosters.nightly_draw:
                assert holder == max(substitutes, key=lambda card: card.share)


@quick
@given(whole_games(), any_rosters)
def test_nobody_holds_two_roles_while_another_player_is_free(whole_game, rosters):
    setup, rolls = whole_game
    for one in plays(setup, rosters._replace(nightly_draw=False), rolls):
        for lineup in one.after:
            assert len(set(lineup.roles) - {None}) == min(len(ROLES), len(lineup.available))


@quick
@given(whole_games(), any_rosters, st.integers(0, 30))
def test_more_rolls_and_other_names_change_no_shot(whole_game, rosters, cut):
    setup, rolls = whole_game
    early, late = list(plays(setup, rosters, rolls[:cut])), list(plays(setup, rosters, rolls))
    assert early == late[: len(early)]
    renamed = rosters._replace(home=tuple(card._replace(name=str(-n)) for n, card in enumerate(rosters.home)))
    other = player_lines(setup._replace(home=setup.home._replace(name="Ants")), renamed, rolls)[HOME]
    assert [line[2:] for line in other] == [line[2:] for line in player_lines(setup, rosters, rolls)[HOME]]


def test_a_star_is_the_best_scorer_in_the_game_and_roles_pass_on():
    rosters = Rosters(CELTICS, CELTICS, seed=1, number=1)
    assert {0, 1} <= set(lineups(game(), rosters)[VISITOR].dressed)
    first, second = plays(game(), rosters, [36, 13, 36, 16])
    assert [CELTICS[one.own.player].name for one in (first, second)] == ["Larry Bird", "Kevin McHale"]
    forwards = [CELTICS[one.after[VISITOR].roles[ROLES.index("star_forward")]].name for one in (first, second)]
    assert forwards == ["Kevin McHale", "Scott Wedman"]


def test_a_team_can_lose_every_card_and_play_on():
    five = tuple(card for card in CELTICS if card.role)
    lines = player_lines(game(), Rosters(five), [36, 13] * 12)[VISITOR]
    assert sum(line.points for line in lines) == 12 * 11 and lines[-1].name == "Others" and lines[-1].points >= 7 * 11


def test_a_team_without_cards_has_no_stat_lines_and_its_star_is_the_guard():
    (ejection,) = plays(game(), Rosters(CELTICS), [36, 12])
    assert ejection.before[HOME].cards[ejection.own.player].role == "star_guard"
    assert player_lines(game(), Rosters(CELTICS), [36, 12])[HOME] == ()


def test_every_play_on_the_charts_has_an_attribution():
    assert set(play_attribution.RARE_PLAYS) == {cell.theme for row in charts.rare_plays().values() for cell in row}
    assert set(play_attribution.HIGHLIGHTS) < {row.theme for row in charts.action_launch().values()}
    assert set(play_attribution.BIG_PLAY_SCORERS) < {cell.play for row in charts.big_plays().values() for cell in row}
    shots = {
        shot for chart in (charts.final_ticks(), charts.last_shot()) for row in chart.values() for shot in row.values()
    }
    assert {(code, sum(attribution.shots)) for code, attribution in play_attribution.LATE_SHOTS.items()} == {
        shot[:2] for shot in shots
    }


def test_under_the_nightly_draw_averages_over_many_games_match_the_cards():
    count, points, totals = 1000, defaultdict(list), [0, 0]
    for number in range(count):
        result = play(game(), Dice("shares", number))
        for side, lines in enumerate(
            player_lines(game(), Rosters(CELTICS, NETS, 7, number, nightly_draw=True), result.rolls)
        ):
            totals[side] += result[side] / count
            for line in lines:
                points[side, line.player].append(line.points)
    for side, cards in enumerate((CELTICS, NETS)):
        for player, card in enumerate(cards):
            assert 100 * fmean(points[side, player]) / totals[side] == pytest.approx(card.share, abs=1.3)
            assert 100 * len(points[side, player]) / count == pytest.approx(card.plays, abs=5)
