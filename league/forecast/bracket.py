"""Play a format's rounds of series in many runs at once. This is the vectorized version of the resolver's walk.

Wherever this module speaks of a team, it means an array with that team's id in each run.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from league.competition.formats.format import LoserOf, RankAmong, Seed, Series, Slot, WinnerOf
from league.competition.situation import SeriesState, Situation
from league.forecast.arrays import Flags, Floats, Ints, Rng, at
from league.forecast.chances import Chances
from league.forecast.injuries import GamesBeyond
from league.forecast.standings import BatchStandings

NOBODY = -1  # the winner of a series whose one game was dropped


class PlayedSeries(NamedTuple):
    """Holds one series' teams and result in every run."""

    first: Ints
    second: Ints
    first_has_court: Flags
    needed: Flags | bool  # whether the series had to be played
    winner: Ints
    loser: Ints


class Bracket:
    """Holds what is already known about the series before any run: their teams, home courts and winners."""

    def __init__(self, situation: Situation, chances: Chances) -> None:
        self.game_chances = chances
        self.chances = SeriesChances(chances)
        known = {key: state for key, state in situation.series.items() if None not in state.teams}
        self.known = {key: (state.court == state.teams[0], not state.needless) for key, state in known.items()}
        self.winners = {key: state.winner for key, state in known.items() if state.finished}
        self.underway = {key: _remaining_games(state, chances) for key, state in known.items() if not state.finished}


class BatchBracket:
    """Plays every series of the format, in order, for one batch of runs."""

    def __init__(self, bracket: Bracket, standings: BatchStandings, rng: Rng, runs: int, beyond: GamesBeyond) -> None:
        self.bracket = bracket
        self.beyond = beyond
        self.standings = standings
        self.format = standings.field.format
        self.rng = rng
        self.runs = np.arange(runs)
        # Once the opening stage is over, its single column is shared by all the runs.
        self.opening_runs = self.runs if standings.tally.runs > 1 else np.zeros_like(self.runs)
        self.series: dict[str, PlayedSeries] = {}
        # For each series under way, this has its games' numbers and whether the home team won them.
        self.games: list[tuple[Ints, Flags]] = []
        self._pools: dict[str, Ints] = {}
        self._awards: list[tuple[Ints, int]] = []
        for series in self.format.all_series:
            self.series[series.key] = self._play(series)

    @property
    def champion(self) -> Ints:
        if self.series:
            return next(reversed(self.series.values())).winner
        return self.standings.leader.take(self.opening_runs)

    def _play(self, series: Series) -> PlayedSeries:
        first, second = map(self._team_in, series.slots)
        needed: Flags | bool
        if series.key in self.bracket.known:
            has_court, needed = self.bracket.known[series.key]
            first_has_court = np.full(len(first), has_court)
            if self.bracket.winners.get(series.key, NOBODY) is None:
                nobody = np.full(len(first), NOBODY)
                return PlayedSeries(first, second, first_has_court, needed, nobody, nobody)
            first_won = self._finish_series(series, first, second)
        else:
            needed = self._is_needed(series, first, second)
            first_has_court = self._first_has_court(series, first, second)
            court = _choose(first_has_court, first, second)
            chance = self.bracket.chances.of(series, court, first + second - court, first_has_court)
            first_won = (self.rng.random(len(first)) < chance) == first_has_court
            if self.beyond.matter:
                is_waiting = self.beyond.is_waiting(first, self.runs) | self.beyond.is_waiting(second, self.runs)
                runs = np.flatnonzero(is_waiting & needed)
                first_won[runs] = self._play_each_game(series, first[runs], second[runs], first_has_court[runs], runs)
            if needed is not True:
                first_won |= np.logical_not(needed)
        winner = _choose(first_won, first, second)
        if series.awards_seed:
            self._awards.append((winner, series.awards_seed))
        return PlayedSeries(first, second, first_has_court, needed, winner, first + second - winner)

    def _play_each_game(self, series: Series, first: Ints, second: Ints, first_has_court: Flags, runs: Ints) -> Flags:
        """Return whether the first team wins a new series, in runs where an injured player is still to return.

        The odds may change during such a series, and its length decides how much of an injury is left after it.
        """
        chances = self.bracket.game_chances
        court = _choose(first_has_court, first, second)
        other = first + second - court
        courts_games, others_games = self.beyond.of(court, runs), self.beyond.of(other, runs)
        first_won = np.empty((len(series.hosts), len(runs)), bool)
        for index, host in enumerate(series.hosts):
            if host == "H":
                kinds = chances.kinds_beyond(other, court, others_games + index, courts_games + index)
            else:
                kinds = chances.kinds_beyond(court, other, courts_games + index, others_games + index)
            home_won = self.rng.random(len(runs)) < chances.home_win.take(kinds)
            first_won[index] = home_won == (first_has_court == (host == "H"))
        first_needs = series.wins_needed - series.head_start
        length = _games_needed(first_won, first_needs, series.wins_needed) * chances.is_played(kinds)
        for teams in (first, second):
            self.beyond.add(teams, runs, length)
        won_series: Flags = first_won.sum(axis=0, dtype=np.uint8) >= first_needs
        return won_series

    def _finish_series(self, series: Series, first: Ints, second: Ints) -> Flags:
        """Return whether the first team wins a series whose teams are known.

        Each remaining game is drawn separately, because any of them may turn out to be a key game.
        """
        if series.key in self.bracket.winners:
            return np.equal(first, self.bracket.winners[series.key] or 0)
        left = self.bracket.underway[series.key]
        home_won = self.rng.random((len(left.numbers), len(first))) < left.home_win
        self.games.append((left.numbers, home_won))
        first_won = home_won == left.first_hosts
        if self.beyond.matter:
            length = _games_needed(first_won, left.first_needs, left.second_needs)
            for teams in (first, second):
                self.beyond.add(teams, self.runs, np.maximum(length - left.known, 0))
        won_series: Flags = first_won.sum(axis=0, dtype=np.uint8) >= left.first_needs
        return won_series

    def _is_needed(self, series: Series, first: Ints, second: Ints) -> Flags | bool:
        """Return whether a series must be played. A rematch or a conditional play-in sometimes need not be."""
        if series.within_games is not None:
            wins, played = self.standings.tally.wins, self.standings.field.played
            ahead, behind = (2 * at(wins, team, self.runs).astype(np.intp) - played[team] for team in (first, second))
            is_close: Flags = ahead - behind <= 2 * series.within_games
            return is_close
        if series.rematch_of is not None:
            earlier = self.series[series.rematch_of]
            return np.equal(earlier.winner, earlier.second)
        return True

    def _first_has_court(self, series: Series, first: Ints, second: Ints) -> Flags:
        if series.court == "first":
            return np.ones(len(first), bool)
        if series.court == "seed":
            return self._seed_order(first, self.runs) < self._seed_order(second, self.runs)
        if series.court == "record":
            return self.standings.better_record(first, second, self.opening_runs)
        mine, theirs = (at(self.standings.records, team, self.runs) for team in (first, second))
        ahead: Flags = mine > theirs
        tied = np.flatnonzero(mine == theirs)
        ahead[tied] = self._seed_order(first[tied], tied) < self._seed_order(second[tied], tied)
        return ahead

    @cached_property
    def _seed_of(self) -> Ints:
        """Return each team's seed before any play-in, indexed by team and run."""
        seeds = np.zeros(self.standings.records.shape, np.int16)
        for order in self.standings.seeds.values():
            seeds[order.T, np.arange(len(order))] = np.arange(1, order.shape[1] + 1)[:, None]
        return seeds

    def _seed_order(self, teams: Ints, runs: Ints) -> Ints:
        """Return sort keys that put the best team first: by seed, then by record, then by order of entry."""
        seeds = at(self._seed_of, teams, runs).astype(np.int64)
        for winner, seed in self._awards:
            seeds[teams == winner[runs]] = seed
        order: Ints = (((seeds << 24) - at(self.standings.records, teams, runs)) << 16) + teams
        return order

    def _team_in(self, slot: Slot) -> Ints:
        """Return the team that fills a slot."""
        match slot:
            case WinnerOf(series):
                return self.series[series].winner
            case LoserOf(series):
                return self.series[series].loser
            case RankAmong(pool, place):
                return self._pool(pool)[:, place - 1].copy()
            case Seed(table, place, division):
                order = self.standings.division_order(table, division) if division else self.standings.seeds[table]
                return np.broadcast_to(order[:, place - 1], self.runs.shape).copy()

    def _pool(self, key: str) -> Ints:
        """Return a pool's teams, best first, with a row for each run."""
        if key not in self._pools:
            pool = self.format.pools[key]
            teams = np.stack([self._team_in(slot) for slot in pool.slots], axis=1)
            if pool.like:
                leaders = np.stack([self._team_in(slot) for slot in self.format.pools[pool.like].slots], axis=1)
                slot_of = np.zeros((len(self.runs), self.standings.field.size), np.int16)
                np.put_along_axis(slot_of, leaders, np.arange(leaders.shape[1], dtype=np.int16), axis=1)
                order = np.take_along_axis(slot_of, self._pool(pool.like), axis=1)
                self._pools[key] = np.take_along_axis(teams, order, axis=1)
            elif pool.by == "record":
                self._pools[key] = self.standings.rank(teams, self.opening_runs)
            else:
                order = self._seed_order(teams, self.runs[:, None])
                for series in pool.series:
                    order -= (teams == self.series[series].winner[:, None]).astype(np.int64) << 52
                self._pools[key] = np.sort(order, axis=1) & 0xFFFF  # a sort key's low 16 bits are the team
        return self._pools[key]


def _games_needed(first_won: Flags, first_needs: int, second_needs: int) -> Ints:
    """Count the games until a series is decided. `first_won` has a row for each game that it may need."""
    wins, length = np.zeros((2, first_won.shape[1]), np.int16)
    for games, won in enumerate(first_won):
        length += (wins < first_needs) & (games - wins < second_needs)
        wins += won
    needed: Ints = length
    return needed


def _choose(flags: Flags, one: Ints, other: Ints) -> Ints:
    """Return the same as `np.where`, which is several times slower when the flags are random."""
    chosen: Ints = other + flags * (one - other)
    return chosen


class SeriesChances:
    """Gives the exact chance of winning a series that has not started, for any pair of teams."""

    def __init__(self, chances: Chances) -> None:
        self.size, kinds = len(chances.kind), len(chances.home_win)
        # Many pairs of teams have the same odds at home and away, so each distinct pairing is calculated only once.
        pairings, self._pairing = np.unique((chances.kind.T * kinds + chances.kind).ravel(), return_inverse=True)
        self._game = {"H": chances.home_win[pairings // kinds], "A": 1 - chances.home_win[pairings % kinds]}
        self._tables: dict[tuple[str, int], Floats] = {}

    def of(self, series: Series, court: Ints, other: Ints, court_is_first: Ints) -> Floats:
        """Return the chance that the team with home court, `court`, wins the series."""
        pairing = self._pairing.take(court * self.size + other)
        chance: Floats = self._table(series.hosts, series.wins_needed).take(pairing)
        if series.head_start:
            ahead = self._table(series.hosts, series.wins_needed - series.head_start).take(pairing)
            return np.where(court_is_first, ahead, chance)
        return chance

    def _table(self, hosts: str, needed: int) -> Floats:
        """Return each pairing's chance that the team with home court wins at least `needed` games.

        Playing on after a series is decided cannot change its winner, so every game is counted.
        """
        if (hosts, needed) not in self._tables:
            by_wins = np.zeros((len(hosts) + 1, len(self._game["H"])))
            by_wins[0] = 1
            for host in hosts:
                won = by_wins[:-1] * self._game[host]
                by_wins[:-1] -= won
                by_wins[1:] += won
            self._tables[hosts, needed] = by_wins[needed:].sum(axis=0)
        return self._tables[hosts, needed]


class RemainingGames(NamedTuple):
    """Holds the games that a series with known teams may still need."""

    numbers: Ints
    first_hosts: Ints  # whether the team in the first slot hosts each game
    home_win: Floats
    first_needs: int  # the wins that the team in the first slot still needs
    second_needs: int
    known: int  # how many of the games are certain to be played; they come first


def _remaining_games(state: SeriesState, chances: Chances) -> RemainingGames:
    """Return a series' remaining games. They need not be its last, because a cleared game can precede played ones."""
    series, (first, second) = state.series, state.teams
    done = {game.index - 1 for game in state.games if game.result}
    left = [index for index in range(len(series.hosts)) if index not in done]
    first_hosts = np.array([[(series.hosts[index] == "H") == (state.court == first)] for index in left])
    teams = np.array([first, second])
    numbers = state.first_number + np.array(left)
    visitor, home = teams[first_hosts * 1], teams[1 - first_hosts]
    home_win = chances.of_games(numbers, visitor, home)
    known = len(state.games) - len(done)
    beyond = np.arange(len(left) - known)[:, None]
    home_win[known:] = chances.home_win[chances.kinds_beyond(visitor[known:], home[known:], beyond, beyond)]
    first_needs, second_needs = (series.wins_needed - wins for wins in state.wins)
    return RemainingGames(numbers, first_hosts, home_win, first_needs, second_needs, known)
