"""Tell how one series went: its result, its turns and its best players."""

from collections.abc import Iterable
from itertools import takewhile
from statistics import fmean
from typing import NamedTuple

from league.competition.situation import SeriesState, Situation
from league.reports.views.games.figures import averages_text
from league.reports.views.prose import Voice, in_words, nth
from league.reports.views.wording import record_text, rounded, winning_score
from league.stats.players import PlayerSeason, player_seasons
from league.stats.team_status import WonLost


class SeriesUpset(NamedTuple):
    """Holds a series that was won by a team with a worse record, seeded at least two places lower."""

    gap: int  # in seeds
    state: SeriesState
    winner: int
    loser: int


def leader_first(state: SeriesState) -> tuple[int, int]:
    """Return the two teams of a series that has begun, with its winner or its leader first."""
    first, second = state.teams
    assert first is not None and second is not None
    return (second, first) if state.wins[1] > state.wins[0] else (first, second)


def seed_of(state: SeriesState, team: int) -> int:
    return state.seeds[state.teams.index(team)] or 0


def seeded_name(situation: Situation, state: SeriesState, team: int, voice: Voice) -> str:
    """Name a team with its seed, as in `the top-seeded Bulls`. A place in a group is no seed, and is left out."""
    name, seed = voice[team], seed_of(state, team)
    if situation.competition.format.opening == "group":
        return name.club
    article = "the " if name.club.startswith("the ") else ""
    return f"{article}{'top' if seed == 1 else nth(seed)}-seeded {name.headline}"


def upsets_among(situation: Situation, series: Iterable[SeriesState]) -> list[SeriesUpset]:
    """Return the upsets, the widest gap in seeds first. A win by forfeit is none."""
    record, pool_games = situation.standings.tally.percentage, situation.competition.format.pool_games
    found = []
    for state in series:
        if state.finished and state.games and state.games[-1].score and state.series.key not in pool_games:
            winner, loser = leader_first(state)
            gap = seed_of(state, winner) - seed_of(state, loser)
            if gap > 1 and record(winner) < record(loser):
                found.append(SeriesUpset(gap, state, winner, loser))
    return sorted(found, key=lambda upset: -upset.gap)


def win_clause(state: SeriesState, loser: str) -> str:
    """Say how the winner of a series won it, as in `swept Jazz 4-0`."""
    played = state.played
    if not any(game.score for game in played):
        return f"beat {loser} by forfeit"
    if state.series.is_single_game:
        return f"beat {loser} {winning_score(played[0])}"
    tally = record_text(max(state.wins), min(state.wins))
    if state.series.head_start:
        return f"beat {loser} {tally}, counting the higher seed's head start"
    if not played[-1].score:
        return f"beat {loser} {tally} after a withdrawal"
    return f"{'swept' if is_sweep(state) else 'beat'} {loser} {tally}"


def is_played_out(state: SeriesState) -> bool:
    """Check whether a series of several games was decided on the court alone, with no forfeit or head start."""
    is_plain = not state.series.is_single_game and not state.series.head_start
    return is_plain and state.finished and bool(state.games) and all(game.score for game in state.games)


def is_sweep(state: SeriesState) -> bool:
    return is_played_out(state) and min(state.wins) == 0 and len(state.games) > 2


def went_the_distance(state: SeriesState) -> bool:
    return is_played_out(state) and len(state.games) == len(state.series.hosts)


def comeback_from(state: SeriesState) -> WonLost | None:
    """Return the winner's worst position, if it was two games behind, or behind and one loss from going out."""
    if not is_played_out(state):
        return None
    worst = max(reversed(_positions(state)), key=lambda position: position.losses - position.wins)
    behind, faced_exit = worst.losses - worst.wins, worst.losses == state.series.wins_needed - 1
    return worst if behind > 1 or (behind == 1 and faced_exit) else None


def after_trailing(state: SeriesState) -> str:
    """Return the end of a sentence about a series win, which tells of a comeback if there was one."""
    worst = comeback_from(state)
    return f", after trailing {record_text(worst.losses, worst.wins)}" if worst else ""


def course_sentence(state: SeriesState, voice: Voice) -> str:
    """Say how a series of several games has gone, without its tally. The text is empty if there is nothing to tell."""
    leader, rival = leader_first(state)
    club, other, played = voice[leader].club, voice[rival].club, state.played
    if len(played) < 2 or state.series.head_start or not all(game.score for game in played):
        return ""
    last_winner = leader if played[-1].winner == leader else rival
    run = len(list(takewhile(lambda game: game.winner == last_winner, reversed(played))))
    last_games = f"the last {in_words(run)} games" if run > 1 else f"game {len(played)}"
    if run == len(played):
        margin = fmean(abs(game.score.home_points - game.score.visitor_points) for game in played if game.score)
        every = "both" if run == 2 else f"all {in_words(run)}"
        return f"{club} won {every} games, by an average of {rounded(margin)} points."
    if not state.finished:
        return f"{voice[last_winner].club} {voice[last_winner].agree('have')} won {last_games}." if run > 1 else ""
    positions = _positions(state)
    best = max(reversed(positions[:-1]), key=lambda position: position.wins - position.losses)
    if worst := comeback_from(state):
        return f"{club} trailed {record_text(worst.losses, worst.wins)}, but won {_rest_text(state, worst)}."
    if went_the_distance(state) and best.wins - best.losses > 1:
        return f"{other} came back from {record_text(*best)} down to force game {len(played)}, but lost it."
    if played[0].winner == rival:
        return f"{club} dropped the opener, and then won {_rest_text(state, positions[0])}."
    if level := [position for position in positions if position.wins == position.losses]:
        return f"It was level at {record_text(*level[-1])} before {club} won {_rest_text(state, level[-1])}."
    return f"{club} won the opener and led the rest of the way."


def top_scorer(situation: Situation, state: SeriesState, team: int) -> PlayerSeason | None:
    """Return the player who has scored the most points for a team in a series."""
    players = player_seasons(situation.competition, state.played, team)
    return max((one for one in players if one.points), key=lambda one: one.points, default=None)


def scorers_sentence(situation: Situation, state: SeriesState, voice: Voice) -> str:
    """Give the averages of each team's top scorer in a series."""
    clauses: list[str] = []
    for team in leader_first(state):
        if one := top_scorer(situation, state, team):
            figures, place = averages_text(one).removesuffix(" a game"), voice[team].place
            clauses.append(f"{one.name} {'' if clauses else 'averaged '}{figures} for {place}")
    return f"{', and '.join(clauses)}." if clauses else ""


def _positions(state: SeriesState) -> list[WonLost]:
    """Return the winner's wins and losses after each game."""
    won = [game.winner == state.winner for game in state.played]
    return [WonLost(sum(won[:games]), games - sum(won[:games])) for games in range(1, len(won) + 1)]


def _rest_text(state: SeriesState, position: WonLost) -> str:
    """Say what the winner won of the games after a position, as in `four of the last five`."""
    wins, games = state.series.wins_needed - position.wins, len(state.games) - sum(position)
    if games == 1:
        return f"game {len(state.games)}"
    return f"the last {in_words(games)} games" if wins == games else f"{in_words(wins)} of the last {in_words(games)}"
