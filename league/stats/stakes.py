"""Work out what a game meant for a team's streak, its place in the standings, or its series."""

from typing import NamedTuple

from league.competition.facts import Game
from league.competition.formats.format import LoserOf, Round, WinnerOf
from league.competition.progress.clinch import ELIMINATED, PLAYOFFS, marks_of
from league.competition.progress.earlier_days import race_through
from league.competition.resolver import resolve
from league.competition.situation import SeriesState, Situation
from league.stats.team_status import current_streak

_CACHED_DAYS = 4


class StreakChange(NamedTuple):
    """Holds a team's streak before and after a game. Wins in a row are positive, and losses are negative."""

    before: int
    after: int


class RacePlace(NamedTuple):
    """Holds a team's place at the end of a day, in its division or, without divisions, in its standings."""

    place: int
    rival: int  # the leader or, for the leader, the runner-up
    lead: float  # games ahead of that rival; negative if behind


class Settled(NamedTuple):
    """Says what became certain for a team between the start of a day and the end of its game."""

    won_division: bool
    clinched: bool
    eliminated: bool


class SeriesStakes(NamedTuple):
    """Describes what one game meant for its series."""

    state: SeriesState
    wins: int  # the series wins of the game's winner, including this game
    losses: int
    decided: bool
    for_title: bool
    next_round: Round | None  # the winner's next round, if the bracket names one
    forces_rematch: bool
    losers_round: Round | None  # the loser's next round, if it has one
    is_open_series: bool  # whether it goes on, and `wins` and `losses` are its whole score


class PastRaces:
    """Gives a competition's standings as they were at the end of earlier days.

    The last few days are cached, because a site writes all the stories of a day together. Without the cache, building a
    site takes a sixth longer.
    """

    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._recent: dict[int, Situation] = {}

    def at_end_of(self, day: int) -> Situation:
        recent = self._recent  # the dict is replaced and never modified, so threads can share it
        if day not in recent:
            newest = list(recent.items())[1 - _CACHED_DAYS :]
            recent = self._recent = dict(newest) | {day: race_through(self._situation, day)}
        return recent[day]

    def after(self, game: Game) -> Situation:
        """Return the standings as they were when a game ended, before the later games of its day."""
        night, competition = self.at_end_of(game.day), self._situation.competition
        later = {one.number for one in self._situation.played if one.playing_order > game.playing_order}
        if not any(one.day == game.day and one.number in later for one in night.opening_games):
            return night
        results = {number: result for number, result in competition.results.items() if number not in later}
        return race_through(resolve(competition._replace(results=results)), game.day)


def streak_change(situation: Situation, game: Game, team: int) -> StreakChange:
    through = game.playing_order
    played = [one for one in situation.games_of[team] if one.result and one.playing_order <= through]
    return StreakChange(before=current_streak(team, played[:-1]), after=current_streak(team, played))


def settled_by(races: PastRaces, game: Game, team: int) -> Settled:
    """Return what an opening-stage game settled for a team. The day's later games do not count."""

    def since_morning(situation: Situation) -> Settled:
        now = marks_of(situation, team)
        was = marks_of(races.at_end_of(game.day - 1), team) if now.clinched or now.won_division else now
        return Settled(
            won_division=now.won_division and not was.won_division,
            clinched=now.clinched == PLAYOFFS != was.clinched,
            eliminated=now.clinched == ELIMINATED != was.clinched,
        )

    # The standings after one game are costly, so work them out only on a day that settled something.
    by_night = since_morning(races.at_end_of(game.day))
    return since_morning(races.after(game)) if any(by_night) else by_night


def race_place(situation: Situation, team: int) -> RacePlace:
    order = _race(situation, team)
    rival = order[1] if order[0] == team and len(order) > 1 else order[0]
    return RacePlace(place=order.index(team) + 1, rival=rival, lead=situation.standings.tally.games_behind(rival, team))


def series_stakes(situation: Situation, game: Game) -> SeriesStakes:
    state = situation.series[game.series or ""]
    so_far = [one for one in state.games if one.result and one.index <= game.index]
    wins, decided = sum(one.winner == game.winner for one in so_far), state.finished and game == state.games[-1]
    key, layout = state.series.key, situation.competition.format
    later = [one for one in situation.series.values() if not one.needless]

    def series_with_slot(slot: WinnerOf | LoserOf) -> SeriesState | None:
        return next((one for one in later if slot in one.series.slots), None)

    next_series, second_chance = series_with_slot(WinnerOf(key)), series_with_slot(LoserOf(key))
    has_rematch = next_series is not None and next_series.series.rematch_of == key
    return SeriesStakes(
        state=state,
        wins=wins,
        losses=len(so_far) - wins,
        decided=decided and key not in layout.pool_games,
        for_title=state is later[-1] or has_rematch,
        next_round=next_series.round if next_series else None,
        forces_rematch=decided and has_rematch,
        losers_round=second_chance.round if second_chance else None,
        is_open_series=not (decided or state.series.head_start or key in layout.pool_games),
    )


def is_title_game(situation: Situation, game: Game) -> bool:
    """Check whether a game is the champion's last one, and the champion won it."""
    champion = situation.champion
    if champion is None or game.winner != champion:
        return False
    return game == next(one for one in reversed(situation.played) if one.involves(champion))


def _race(situation: Situation, team: int) -> list[int]:
    """Return the teams of a team's division, or else of its standings, from first to last."""
    entrant, standings = situation.competition.entrants[team], situation.standings
    if entrant.division:
        return standings.division_order(entrant.table, entrant.division)
    return standings.ranking(entrant.table).order
