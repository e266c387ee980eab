"""What a game meant: for a team's streak, its place in the race, or its series."""

from typing import NamedTuple

from league.competition.facts import Game
from league.competition.formats.format import LoserOf, Round, WinnerOf
from league.competition.progress.clinch import ELIMINATED, PLAYOFFS, marks_of
from league.competition.progress.earlier_days import race_through
from league.competition.situation import SeriesState, Situation
from league.stats.team_status import current_streak

_DAYS_KEPT = 4


class Run(NamedTuple):
    """Wins in a row or, below zero, losses."""

    before: int
    after: int


class RacePlace(NamedTuple):
    """A team in its division, or else its table, at the end of a day."""

    place: int
    rival: int  # the leader or, for the leader, the runner-up
    lead: float  # over that rival, in games


class RaceEffect(NamedTuple):
    before: RacePlace
    after: RacePlace
    won_division: bool  # these three came about on that day
    clinched: bool
    eliminated: bool


class SeriesStakes(NamedTuple):
    state: SeriesState
    wins: int  # the game's winner's, after it
    losses: int
    decided: bool
    for_title: bool
    next_round: Round | None  # the winner's, where the bracket names one
    forces_rematch: bool
    losers_round: Round | None  # where the loser plays on


class PastRaces:
    """This class gives one situation's races as they stood at the end of earlier days.

    It keeps the last few, since a site tells a day's games together. Without that, a site takes a sixth longer.
    """

    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._recent: dict[int, Situation] = {}

    def at_end_of(self, day: int) -> Situation:
        recent = self._recent  # it is replaced and never changed, so threads can share it
        if day not in recent:
            kept = list(recent.items())[1 - _DAYS_KEPT :]
            recent = self._recent = dict(kept) | {day: race_through(self._situation, day)}
        return recent[day]


def run_of(situation: Situation, game: Game, team: int) -> Run:
    through = game.day, game.number
    played = [one for one in situation.games_of[team] if one.result and (one.day, one.number) <= through]
    return Run(before=current_streak(team, played[:-1]), after=current_streak(team, played))


def race_effect(races: PastRaces, game: Game, team: int) -> RaceEffect | None:
    """Return what the day of a game of the opening stage did to a team's race, unless it is alone in it."""
    before, after = races.at_end_of(game.day - 1), races.at_end_of(game.day)
    if len(_race(after, team)) < 2:
        return None
    was, now = (marks_of(one, team) for one in (before, after))
    return RaceEffect(
        before=race_place(before, team),
        after=race_place(after, team),
        won_division=now.won_division and not was.won_division,
        clinched=now.clinched == PLAYOFFS != was.clinched,
        eliminated=now.clinched == ELIMINATED != was.clinched,
    )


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

    def fed_by(slot: WinnerOf | LoserOf) -> SeriesState | None:
        return next((one for one in later if slot in one.series.slots), None)

    onward, second_chance = fed_by(WinnerOf(key)), fed_by(LoserOf(key))
    has_rematch = onward is not None and onward.series.rematch_of == key
    return SeriesStakes(
        state=state,
        wins=wins,
        losses=len(so_far) - wins,
        decided=decided and key not in layout.pool_games,
        for_title=state is later[-1] or has_rematch,
        next_round=onward.round if onward else None,
        forces_rematch=decided and has_rematch,
        losers_round=second_chance.round if second_chance else None,
    )


def is_title_game(situation: Situation, game: Game) -> bool:
    """The champion's last game, if it won that."""
    champion = situation.champion
    if champion is None or game.winner != champion:
        return False
    return game == next(one for one in reversed(situation.played) if one.involves(champion))


def _race(situation: Situation, team: int) -> list[int]:
    entrant, standings = situation.competition.entrants[team], situation.standings
    if entrant.division:
        return standings.division_order(entrant.table, entrant.division)
    return standings.ranking(entrant.table).order
