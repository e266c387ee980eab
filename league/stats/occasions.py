"""What was known before a game, for its announcer. Nothing here looks at that game's result or at any later one."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from engine.occasion import REMATCH, SERIES, TITLE, Occasion, Stake
from league.competition.facts import Game
from league.competition.format import LoserOf, WinnerOf
from league.competition.situation import Situation


class _Form(NamedTuple):
    """A team as it comes to a game."""

    turn: int = 0
    games: int = 0  # scheduled earlier, whether played or not
    streak: int = 0
    has_gap: bool = False  # one of them has no result, so no streak is certain


class _Approach(NamedTuple):
    forms: tuple[_Form, _Form]
    last_winner: int | None  # between these two


def occasion_of(situation: Situation, game: Game, round_name: str = "") -> Occasion:
    forms, last_winner = _approaches(situation)[game.number]
    turn = max(form.turn for form in forms)
    if game.series:
        return _in_series(situation, game, turn, round_name)
    visitor, home = (
        Stake(
            streak=0 if form.has_gap else form.streak,
            is_perfect=abs(form.streak) == form.games,
            won_last_meeting=team == last_winner,
        )
        for team, form in zip((game.visitor, game.home), forms, strict=True)
    )
    is_season, scheduled = game.stage == "regular", _scheduled(situation)
    return Occasion(
        turn=turn,
        stakes=(visitor, home),
        opens_season=is_season and not forms[0].games and not forms[1].games,
        ends_season=is_season and [form.games + 1 for form in forms] == [scheduled[game.visitor], scheduled[game.home]],
    )


def _in_series(situation: Situation, game: Game, turn: int, round_name: str) -> Occasion:
    state, layout = situation.series[game.series or ""], situation.competition.format
    series, last = state.series, layout.rounds[-1].series[-1]
    earlier = [one.winner for one in state.games if one.index < game.index]
    if None in earlier or series.key in layout.pool_games:
        return Occasion(turn=turn)
    slots = {slot for round_ in layout.rounds for one in round_.series for slot in one.slots}
    slots.update(slot for pool in layout.pools.values() for slot in pool.slots)

    def wins(team: int) -> int:
        return earlier.count(team) + (series.head_start if team == state.teams[0] else 0)

    def prize(team: int) -> str:
        if wins(team) + 1 < series.wins_needed:
            return ""
        if last.rematch_of == series.key:
            return TITLE if team == state.teams[0] else REMATCH
        return TITLE if series.key == last.key else SERIES if WinnerOf(series.key) in slots else ""

    def stake(team: int) -> Stake:
        against = prize(game.opponent(team))
        must_win = against == TITLE or (against == SERIES and LoserOf(series.key) not in slots)
        return Stake(series_wins=wins(team), prize=prize(team), must_win=must_win)

    stakes = stake(game.visitor), stake(game.home)
    # A series for third place leads nowhere, and is called as any other game.
    matters = series.key in (last.key, last.rematch_of) or WinnerOf(series.key) in slots
    series_game = game.index if matters and len(series.hosts) > 1 else 0
    return Occasion(turn=turn, stakes=stakes, series_game=series_game, round=round_name)


# A site asks for every game of one situation.
@lru_cache(maxsize=2)
def _approaches(situation: Situation) -> dict[int, _Approach]:
    forms = [_Form()] * len(situation.competition.entrants)
    winners: dict[frozenset[int], int | None] = {}
    approaches = {}
    for game in situation.in_playing_order:
        visitor, home, pair = forms[game.visitor], forms[game.home], frozenset((game.visitor, game.home))
        approaches[game.number] = _Approach((visitor, home), winners.get(pair))
        winners[pair], turn = game.winner, max(visitor.turn, home.turn) + 1
        for team, form in ((game.visitor, visitor), (game.home, home)):
            streak = max(form.streak, 0) + 1 if team == game.winner else min(form.streak, 0) - 1
            forms[team] = _Form(turn, form.games + 1, streak, form.has_gap or game.winner is None)
    return approaches


@lru_cache(maxsize=2)
def _scheduled(situation: Situation) -> Counter[int]:
    return Counter(team for fixture in situation.competition.fixtures for team in (fixture.visitor, fixture.home))
