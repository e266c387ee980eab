"""Work out what was known before a game, for its commentary.

Nothing here reads the result of that game or of any later one.
"""

from collections.abc import Sequence
from typing import NamedTuple

from engine.commentary.occasion import REMATCH, SERIES, TITLE, Entrance, Occasion, Stake
from league.competition.attendance import absent_regulars
from league.competition.facts import Game
from league.competition.formats.format import LoserOf, WinnerOf
from league.competition.situation import Situation
from league.stats.moved_players import arrivals
from league.stats.team_status import current_streak


class _Form(NamedTuple):
    """Describes a team's recent results before a game."""

    games: int  # the number of its earlier games, whether played or not
    streak: int
    has_gap: bool  # true if an earlier game has no result, so that the streak is uncertain


def occasion_of(situation: Situation, game: Game, round_name: str = "") -> Occasion:
    """Return what is at stake in a game for each team, who is out, and who is new or back."""
    visitor, home = (tuple(card.name for card in cards) for cards in absent_regulars(situation.competition, game))
    entrances = tuple(
        Entrance(one.news, int(one.team == game.home), one.player, one.missed) for one in arrivals(situation, game)
    )
    return _stakes_of(situation, game, round_name)._replace(absent=(visitor, home), entrances=entrances)


def _stakes_of(situation: Situation, game: Game, round_name: str) -> Occasion:
    turn, when = _turn_of(situation, game), game.playing_order
    if game.series:
        return _series_occasion(situation, game, turn, round_name)
    teams = game.visitor, game.home
    earlier = [[one for one in situation.games_of[team] if one.playing_order < when] for team in teams]
    winners = [one.winner for one in earlier[0] if one.involves(game.home)]
    forms = [_form(team, own) for team, own in zip(teams, earlier, strict=True)]
    visitor, home = (
        Stake(
            streak=0 if form.has_gap else form.streak,
            is_perfect=abs(form.streak) == form.games,
            won_last_meeting=winners[-1:] == [team],
        )
        for team, form in zip(teams, forms, strict=True)
    )
    is_season = game.stage == "regular"
    return Occasion(
        turn=turn,
        stakes=(visitor, home),
        opens_season=is_season and not any(earlier),
        ends_season=is_season
        and all(_is_last_fixture(situation, team, form.games) for team, form in zip(teams, forms, strict=True)),
    )


def _form(team: int, games: Sequence[Game]) -> _Form:
    has_gap = any(game.winner is None for game in games)
    return _Form(games=len(games), streak=current_streak(team, games), has_gap=has_gap)


def _series_occasion(situation: Situation, game: Game, turn: int, round_name: str) -> Occasion:
    """Return the occasion of a game that belongs to a series."""
    state, layout = situation.series[game.series or ""], situation.competition.format
    series, last = state.series, layout.rounds[-1].series[-1]
    earlier = [one.winner for one in state.games if one.index < game.index]
    if None in earlier or series.key in layout.pool_games:
        return Occasion(turn=turn)
    slots = set(layout.slots)

    def wins(team: int) -> int:
        return earlier.count(team) + (series.head_start if team == state.teams[0] else 0)

    def prize(team: int) -> str:
        if wins(team) + 1 < series.wins_needed:
            return ""
        if last.rematch_of == series.key:
            return TITLE if team == state.teams[0] else REMATCH
        return TITLE if series.key == last.key else SERIES if WinnerOf(series.key) in slots else ""

    def stake(team: int) -> Stake:
        rival_prize = prize(game.opponent(team))
        must_win = rival_prize == TITLE or (rival_prize == SERIES and LoserOf(series.key) not in slots)
        return Stake(series_wins=wins(team), prize=prize(team), must_win=must_win)

    stakes = stake(game.visitor), stake(game.home)
    # A series for third place leads to no later round, so its games get ordinary commentary.
    matters = series.key in (last.key, last.rematch_of) or WinnerOf(series.key) in slots
    series_game = game.index if matters and not series.is_single_game else 0
    return Occasion(turn=turn, stakes=stakes, series_game=series_game, round=round_name)


def _turn_of(situation: Situation, game: Game) -> int:
    """Return a game's turn: a number that is higher than that of any earlier game of either team."""
    next_turns = [0] * len(situation.competition.entrants)
    for earlier in situation.in_playing_order:
        if earlier.number == game.number:
            break
        visitor, home = earlier.visitor, earlier.home
        next_turns[visitor] = next_turns[home] = max(next_turns[visitor], next_turns[home]) + 1
    return max(next_turns[game.visitor], next_turns[game.home])


def _is_last_fixture(situation: Situation, team: int, games_before: int) -> bool:
    """Check whether the game that a team plays after `games_before` others is the last on its schedule."""
    if any(game.series is None for game in situation.games_of[team][games_before + 1 :]):
        return False
    return games_before + 1 == sum(team in (one.visitor, one.home) for one in situation.competition.fixtures)
