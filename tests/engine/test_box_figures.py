"""Check the limits that every box score must keep, in played, unfinished and typed games with extreme cards."""

from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.players import deeds, play_attribution
from engine.players.plays import plays
from engine.players.scorers import PlayerLine, Rosters, player_lines, typed_player_lines
from engine.rules import charts
from engine.rules.dice import Dice
from engine.rules.game import play, replay
from engine.rules.matchup import HOME, VISITOR
from league.real_leagues.rosters import real_cards
from tests.engine.builders import NOT_KEPT_IN_1947, any_rosters, game, quick, setups, typed_scores, whole_games

FIGURES = [field for field in PlayerLine._fields if field not in ("player", "name", "starter")]
both_have_cards = any_rosters.filter(lambda rosters: rosters.visitor and rosters.home)


def keeping_everything(setup):
    return setup._replace(home=setup.home._replace(not_kept=frozenset()))


@st.composite
def box_scores(draw):
    """Draw a game's length, both teams' stat lines, and the players whom a chart fouled out."""
    rosters = draw(both_have_cards)
    if draw(st.integers(0, 3)):
        setup, rolls = draw(whole_games())
        periods, lines = replay(setup, rolls).lines, player_lines(keeping_everything(setup), rosters, rolls)
        fouled_out = {
            (one.side, one.own.player) for one in plays(setup, rosters, rolls) if "fouls out" in one.event.play
        }
    else:
        setup, periods, fouled_out = draw(setups), draw(typed_scores), set()
        lines = typed_player_lines(keeping_everything(setup), rosters, periods)
    is_short = setup.visitor.game_minutes == setup.home.game_minutes == 40
    return (40 if is_short else 48) + 5 * max(0, len(periods) - 5), lines, fouled_out


def total(lines, figure):
    return sum(getattr(line, figure) or 0 for line in lines)


def missed_field_goals(lines):
    return total(lines, "field_goal_attempts") - total(lines, "field_goals")


@quick
@given(box_scores())
def test_minutes_fill_the_game_and_five_players_start(box):
    length, both_lines, _ = box
    for lines in both_lines:
        assert total(lines, "minutes") == 5 * length
        assert all(0 < line.minutes <= length for line in lines if line.player is not None)
        assert total(lines, "starter") == 5


@quick
@given(box_scores())
def test_shots_made_are_among_those_tried_and_assists_need_a_teammates_basket(box):
    for lines in box[1]:
        assert total(lines, "assists") <= total(lines, "field_goals")
        for line in lines:
            assert line.threes <= (line.three_attempts or 0) and line.free_throws <= line.free_throw_attempts
            assert line.field_goals - line.threes <= line.field_goal_attempts - (line.three_attempts or 0)
            assert line.assists <= total(lines, "field_goals") - line.field_goals
            assert line.offensive_rebounds <= line.rebounds


@quick
@given(box_scores())
def test_rebounds_and_blocks_need_misses_and_steals_need_turnovers(box):
    for own, other in (box[1], box[1][::-1]):
        misses = missed_field_goals(own) + total(own, "free_throw_attempts") - total(own, "free_throws")
        defensive = total(other, "rebounds") - total(other, "offensive_rebounds")
        assert total(own, "offensive_rebounds") + defensive <= misses
        assert total(own, "steals") <= total(other, "turnovers")
        assert total(own, "blocks") <= missed_field_goals(other)


@quick
@given(box_scores())
def test_only_a_chart_gives_six_fouls_and_free_throws_need_fouls(box):
    _, both_lines, fouled_out = box
    for side, lines in enumerate(both_lines):
        assert 3 * total(lines, "fouls") >= total(both_lines[1 - side], "free_throw_attempts")
        for line in lines:
            if line.player is not None:
                assert line.fouls == 6 if (side, line.player) in fouled_out else line.fouls <= 5


@quick
@given(whole_games(), both_have_cards)
def test_no_figure_falls_as_a_game_goes_on_or_rises_after_its_player_left(whole_game, rosters):
    setup, rolls = whole_game
    setup, left, before = keeping_everything(setup), set(), {}
    all_plays = list(plays(setup, rosters, rolls))
    for position in range(1, len(rolls) + 1):
        both_lines = player_lines(setup, rosters, rolls[:position])
        now = {(side, line.player): line for side, lines in enumerate(both_lines) for line in lines}
        assert total(both_lines[VISITOR], "minutes") == total(both_lines[HOME], "minutes")
        for key, line in before.items():
            assert all((getattr(now[key], figure) or 0) >= (getattr(line, figure) or 0) for figure in FIGURES)
            assert key not in left or now[key] == line
        for one in (one for one in all_plays if one.position == position):
            leavers = ((one.side, one.own), (1 - one.side, one.foe))
            left |= {(side, team.player) for side, team in leavers if team.leaves and team.player is not None}
        before = now


@pytest.mark.parametrize(("modern_home", "left_out"), [(False, NOT_KEPT_IN_1947 | {"three_attempts"}), (True, set())])
def test_a_figure_is_left_out_only_if_neither_era_kept_it(modern_home, left_out):
    old = game().visitor._replace(three_point_line=False, not_kept=NOT_KEPT_IN_1947)
    setup = game()._replace(visitor=old, home=game().home if modern_home else old)
    rosters = Rosters(real_cards(1947)["BOS"], real_cards(1986)["BOS"])
    for lines in player_lines(setup, rosters, play(setup, Dice(1)).rolls):
        assert {figure for line in lines for figure in FIGURES if getattr(line, figure) is None} == left_out
        assert not modern_home or total(lines, "rebounds") > 20


def test_every_play_with_named_deeds_is_on_a_chart():
    on_charts = {*play_attribution.RARE_PLAYS, *play_attribution.LATE_SHOTS}
    on_charts |= {row.theme for row in charts.action_launch().values()}
    on_charts |= {cell.play for row in charts.big_plays().values() for cell in row}
    assert {*deeds.NAMED_DEEDS, *deeds.IS_ASSISTED, *deeds.FOUL_OUTS} <= on_charts


def test_at_full_strength_stars_play_and_keep_their_real_averages():
    setup = game(rules="era-pace")
    setup = setup._replace(visitor=setup.visitor._replace(pace=97), home=setup.home._replace(pace=99))
    rosters = Rosters(real_cards(2000)["LAL"], real_cards(1996)["CHI"], seed=3)
    nights = [
        line
        for number in range(200)
        for lines in player_lines(setup, rosters._replace(number=number), play(setup, Dice(3, number)).rolls)
        for line in lines
    ]

    def average(name, figure):
        figures = [getattr(line, figure) for line in nights if line.name == name]
        assert len(figures) == 200
        return fmean(figures)

    assert average("Shaquille O'Neal", "points") == pytest.approx(29.7, abs=2)
    assert average("Kobe Bryant", "minutes") == pytest.approx(38.2, abs=2)
    assert average("Dennis Rodman", "rebounds") == pytest.approx(14.9, abs=2)
    assert average("Scottie Pippen", "assists") == pytest.approx(5.9, abs=0.8)
