"""Check trades, releases and injuries against the rules' worked examples and real players' seasons."""

from functools import cache
from statistics import fmean

import pytest

from league.competition.playing import auto_play
from league.competition.resolver import resolve
from league.competition.worth import contribution, strength
from league.errors import LimitError, MoveError, UnknownPlayerError
from league.market.drafting import with_computer_picks
from league.market.transfers import Leg, free_agents, injure, injured_players, trade
from league.reports.views.stories.move_news import move_news
from league.setup.season import SeasonRequest, plan_season
from league.stats.box_scores import game_lines


@cache
def season(year, rules="true-to-record era-pace"):
    return plan_season(SeasonRequest(name="real", year=year, seed=4, rules=frozenset(rules.split()))).competition


def team(competition, code):
    return next(one for one in competition.entrants if one.code == code)


def traded(competition, *moves):
    legs = [Leg(player, code and team(competition, code).id) for player, code in moves]
    return trade(resolve(competition), legs)


def names(entrant):
    return {card.name for card in entrant.cards}


def played(competition, wanted=lambda game: True):
    return resolve(competition, lambda game: auto_play(competition, game) if wanted(game) else None)


def nights_of(situation, code, name):
    """Return the player's stat line in each of a team's played games, or None."""
    own = team(situation.competition, code).id
    both = ((game, game_lines(situation.competition, game)) for game in situation.games_of[own] if game.score)
    return [next((line for line in lines[own == game.home] if line.name == name), None) for game, lines in both]


@pytest.mark.parametrize(
    ("year", "moves", "code", "before", "after", "plays_as"),
    [
        (1996, [("Michael Jordan", "VAN")], "CHI", 102.2, 74.1, 60),
        (1996, [("Michael Jordan", "VAN")], "VAN", 0.0, 33.1, 34),
        (1986, [("Larry Bird", "LAL"), ("Magic Johnson", "BOS")], "BOS", 88.3, 82.8, 65),
        (1986, [("Larry Bird", "LAL"), ("Magic Johnson", "BOS")], "LAL", 77.7, 83.2, 64),
        (1986, [("1996 Michael Jordan", "BOS")], "BOS", 88.3, 110.2, 74),
    ],
)
def test_the_worked_examples(year, moves, code, before, after, plays_as):
    old, new = team(season(year), code), team(traded(season(year), *moves), code)
    start = strength(contribution(card, 48, old.rating) for card in old.cards)
    assert (round(start / 1000, 1), round((start + new.effect.shift) / 1000, 1), new.rating) == (
        before,
        after,
        plays_as,
    )


def test_teams_outside_a_move_play_exactly_as_before():
    before, after = season(1962), traded(season(1962), ("Wilt Chamberlain", "NYK"))
    moved = {team(before, code).id for code in ("PHW", "NYK")}

    def is_outside(game):
        return game.number < 120 and not moved & {game.visitor, game.home}

    old, new = played(before, is_outside), played(after, is_outside)
    assert old.played == new.played and len(old.played) > 50
    assert [game_lines(old.competition, game) for game in old.played] == [
        game_lines(new.competition, game) for game in new.played
    ]


def test_trading_a_player_back_restores_both_teams():
    there = traded(season(1996), ("Michael Jordan", "VAN"))
    back = traded(there, ("Michael Jordan", "CHI"))
    assert [team(back, code).today[:2] for code in ("CHI", "VAN")] == [(72, 10), (15, 67)]


def test_losing_a_player_of_negative_worth_never_helps():
    grizzlies = team(season(1996), "VAN")
    worst = min(grizzlies.cards, key=lambda card: card.worth * card.plays)
    assert worst.worth < 0 and team(traded(season(1996), (worst.name, None)), "VAN").effect.shift == 0


def test_a_newcomer_keeps_the_cards_share_and_teammates_give_way():
    competition = traded(season(1996), ("Michael Jordan", "VAN"))
    grizzlies = team(competition, "VAN")
    situation = played(competition, lambda game: game.involves(grizzlies.id))
    team_points = fmean(game.score.points_of(grizzlies.id) for game in situation.games_of[grizzlies.id])
    jordan = fmean(line.points for line in nights_of(situation, "VAN", "Michael Jordan"))
    assert 100 * jordan / team_points == pytest.approx(100 * 30.4 / 105.2, abs=3)
    assert next(card.role for card in grizzlies.cards if card.name == "Michael Jordan") == "star_guard"


def test_a_trade_cancels_later_real_moves_and_leaves_earlier_teams_alone():
    early = traded(season(2025), ("Luka Dončić", "BOS"))
    assert [code for code in ("DAL", "LAL", "BOS") if "Luka Dončić" in names(team(early, code))] == ["BOS"]
    assert next(card.plays for card in team(early, "BOS").cards if card.name == "Luka Dončić") == round(100 * 50 / 82)
    in_march = played(season(2025), lambda game: game.date.isoformat() < "2025-03").competition
    late = traded(in_march, ("Luka Dončić", "BOS"))
    assert team(late, "DAL") == team(in_march, "DAL") and "Luka Dončić" not in names(team(late, "LAL"))


def test_an_injury_takes_the_next_games_and_goes_on_into_the_playoffs():
    celtics = team(season(1962), "BOS").id
    games = resolve(season(1962)).games_of[celtics]
    start = played(season(1962)._replace(absences="never"), lambda game: game.day < games[-3].day).competition
    situation = played(injure(resolve(start), "Bill Russell", 5))
    missed = [line is None for line in nights_of(situation, "BOS", "Bill Russell")]
    assert missed[:82] == [False] * 77 + [True] * 5 and not any(missed[82:]) and not injured_players(situation)
    ratings = [situation.competition.team_in(game, celtics).rating for game in situation.games_of[celtics]]
    assert all((rating < 62) == is_out for rating, is_out in zip(ratings, missed, strict=True))


def test_an_injury_can_be_ended_and_goes_along_in_a_trade():
    hurt = injure(resolve(season(1962)), "Bill Russell", 10)
    assert not injured_players(resolve(injure(resolve(hurt), "Bill Russell", 0)))
    after = resolve(traded(hurt, ("Bill Russell", "NYK")))
    knicks = team(after.competition, "NYK").id
    assert [bool(after.competition.team_in(game, knicks).injured) for game in after.games_of[knicks][:12]] == [
        True
    ] * 10 + [False] * 2


def test_an_injury_holds_under_the_nightly_draw():
    hurt = injure(resolve(season(1962)._replace(absences="nightly")), "Wilt Chamberlain", 4)
    nights = nights_of(played(hurt, lambda game: game.number < 60), "PHW", "Wilt Chamberlain")
    assert not any(nights[:4]) and all(nights[4:]) and len(nights) > 6


@pytest.mark.parametrize(
    ("moves", "error", "words"),
    [
        ([("Nobody Atall", "BOS")], UnknownPlayerError, "No player here"),
        ([("Larry Bird", "BOS")], MoveError, "on Boston Celtics already"),
        ([("Eddie Johnson", "BOS")], UnknownPlayerError, r"Eddie Johnson \(KCK\)"),
        ([("Larry Bird", "LAL"), ("Bird", "NYK")], MoveError, "twice"),
        ([(f"{year} Kareem Abdul-Jabbar", "BOS") for year in range(1970, 1981)], LimitError, "limit is 20"),
    ],
)
def test_an_impossible_trade_is_refused(moves, error, words):
    with pytest.raises(error, match=words):
        traded(season(1984), *moves)


def test_a_team_keeps_five_fit_players():
    celtics = [card.name for card in team(season(1984), "BOS").cards]
    five_left = traded(season(1984), *((name, None) for name in celtics[5:]))
    with pytest.raises(MoveError, match="only 4 fit players"):
        traded(five_left, (celtics[0], "LAL"))
    with pytest.raises(MoveError, match="only 4 fit players"):
        injure(resolve(five_left), celtics[0], 1)


def test_namesakes_are_told_apart_by_team_and_keep_different_names_on_one():
    both = traded(season(1984), ("Eddie Johnson (KCK)", "BOS"), ("Eddie Johnson (ATL)", "BOS"))
    assert {"Eddie Johnson", "Eddie Johnson (1984)"} <= names(team(both, "BOS"))


def test_a_player_who_has_not_joined_yet_is_released_by_the_team_that_was_to_get_the_player():
    after = traded(season(1965), ("John Rudometkin", None))
    assert [one.what for one in move_news(resolve(after))] == ["the Warriors released John Rudometkin"]


def test_each_player_whom_a_draft_left_over_is_a_free_agent_once():
    league = plan_season(SeasonRequest(name="real", year=1957, seed=1, draft="1957", picks=5)).competition
    agents = [one.id for one in free_agents(resolve(with_computer_picks(league, lambda team: True)))]
    assert len(agents) == len(set(agents)) > 0
