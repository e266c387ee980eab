"""Pair and play the remaining rounds of a Swiss tournament, whose pairings differ from run to run."""

import numpy as np

from league.competition.scheduling import swiss
from league.competition.scheduling.bits import bits_of
from league.competition.situation import Situation
from league.forecast.arrays import Flags, Floats, Ints, Rng, at
from league.forecast.chances import Chances
from league.forecast.injuries import GamesBeyond
from league.forecast.tally import Meetings, Outcomes

# Pairing packs several values into one integer, so that a single sort or minimum compares them all.
_BITS = 10  # enough for a team's id, a position in a list or a number of wins
_LOW_MASK = (1 << _BITS) - 1
_CLAIM_SHIFT = 28  # a team's claim to the bye goes above this many bits, so that it outweighs the rest of its key
_BARRED = 1 << 30  # worse than the preference for any allowed opponent


class Swiss:
    """Holds the rounds that are already paired, and plays the tournament to its end in a batch of runs."""

    def __init__(self, situation: Situation, chances: Chances) -> None:
        self.chances = chances
        self.size = len(situation.competition.entrants)
        self.rounds = situation.competition.format.swiss_rounds
        self.played = np.full(self.size, self.rounds)
        self.byes = situation.byes
        self.left_in = np.array([entrant.left_in for entrant in situation.competition.entrants])
        # Each paired round lists its games as (number, visitor, home, winner). The winner is -1 if there is none yet.
        paired: list[list[tuple[int, int, int, int]]] = [[] for _ in range(situation.games[-1].round)]
        for game in situation.games:
            winner = -1 if game.winner is None else game.winner
            paired[game.round - 1].append((game.number, game.visitor, game.home, winner))
        self.paired = [np.array(games, np.intp).reshape(-1, 4).T for games in paired]
        self.cells = 20 * self.size * self.rounds  # the number of array cells that one run needs

    def play(self, rng: Rng, runs: int, beyond: GamesBeyond) -> tuple[Outcomes, Meetings, Ints]:
        """Play the remaining games in every run.

        Return their outcomes, the head-to-head records and each team's wins.
        """
        history = BatchHistory(self.size, self.rounds, runs)
        parts = []
        for index in range(self.rounds):
            history.gone |= self.left_in == index + 1
            if index < len(self.paired):
                numbers, *teams = self.paired[index]
                visitor, home, winner = (np.repeat(one[:, None], runs, axis=1) for one in teams)
                bye = np.full(runs, self.byes[index + 1]) if index + 1 in self.byes else None
            else:
                visitor, home, bye = pair_round(history)
                numbers, winner = index * len(home) + 1 + np.arange(len(home)), np.full_like(home, -1)
            if beyond.matter and index >= len(self.paired):
                home_win = self._chances_with_injuries(visitor, home, beyond)
            else:
                home_win = self.chances.of_games(numbers, visitor, home)
            home_won = np.where(winner < 0, rng.random(home.shape) < home_win, winner == home)
            history.add_round(visitor, home, home_won, bye)
            is_new = winner[:, 0] < 0
            parts.append((numbers[is_new], visitor[is_new], home[is_new], home_won[is_new]))
        outcomes = Outcomes(*map(np.concatenate, zip(*parts, strict=True)))
        return outcomes, Meetings(history.rivals, history.games, history.won), history.wins

    def _chances_with_injuries(self, visitor: Ints, home: Ints, beyond: GamesBeyond) -> Floats:
        """Return the home teams' chances in a newly paired round, and count its games toward their injuries."""
        runs = np.arange(home.shape[1])
        kinds = self.chances.kinds_beyond(visitor, home, beyond.of(visitor, runs), beyond.of(home, runs))
        for teams in (visitor, home):
            beyond.add(teams, runs, self.chances.is_played(kinds))
        return self.chances.home_win[kinds]


class BatchHistory:
    """Holds a `SwissHistory` with a column for each run. In a round that it sat out, a team's opponent is itself."""

    def __init__(self, size: int, rounds: int, runs: int) -> None:
        self.rounds_played = 0
        self.wins = np.zeros((size, runs), np.int16)
        self.home_surplus = np.zeros((size, runs), np.int8)
        self.last_at_home = np.zeros((size, runs), bool)
        self.had_bye = np.zeros((size, runs), bool)
        self.gone = np.zeros(size, bool)
        self.rivals = np.tile(np.arange(size, dtype=np.int16)[:, None, None], (1, rounds, runs))
        self.games = np.zeros((size, rounds, runs), np.uint8)
        self.won = np.zeros((size, rounds, runs), np.uint8)

    def add_round(self, visitor: Ints, home: Ints, home_won: Flags, bye: Ints | None) -> None:
        runs, index = np.arange(self.wins.shape[1]), self.rounds_played
        for team, other, at_home in ((visitor, home, False), (home, visitor, True)):
            self.rivals[team, index, runs] = other
            self.games[team, index, runs] = 1
            self.won[team, index, runs] = home_won == at_home
            self.home_surplus[team, runs] += 1 if at_home else -1
            self.last_at_home[team, runs] = at_home
        self.wins += self.won[:, index]
        if bye is not None:
            self.wins[bye, runs] += 1
            self.had_bye[bye, runs] = True
        self.rounds_played += 1

    def plain(self, teams: Ints, run: int) -> swiss.SwissHistory:
        """Return one run's history of some teams as a plain `SwissHistory`, renumbering those teams from 0."""
        history, number = swiss.SwissHistory(0), {team: index for index, team in enumerate(teams.tolist())}
        history.wins = self.wins[teams, run].tolist()
        rivals = self.rivals[teams, : self.rounds_played, run].tolist()
        history.met = [bits_of({number[other] for other in row if other in number}) for row in rivals]
        history.home_surplus = self.home_surplus[teams, run].tolist()
        history.last_at_home = self.last_at_home[teams, run].tolist()
        history.byes = self.had_bye[teams, run].nonzero()[0].tolist()
        history.gone = set(self.gone[teams].nonzero()[0].tolist())
        return history


def pair_round(history: BatchHistory) -> tuple[Ints, Ints, Ints | None]:
    """Pair the next round in every run. Return the visitors and the home teams, best pair first, and the bye.

    Each team, from the top, takes its preferred opponent. Runs in which that fails are then fixed one at a time.
    """
    size, runs = history.wins.shape
    every_run, ids = np.arange(runs), np.arange(size, dtype=np.int32)[:, None]
    # Each team becomes one sort key: first its games not won, then its id, and last its home surplus from -2 to 2.
    behind = history.rounds_played - history.wins.astype(np.int32)
    waiting = (behind << 2 * _BITS) + (ids << _BITS) + (history.home_surplus.clip(-2, 2) + 2)
    bye = None
    if size % 2:
        claim = (2 - history.had_bye.astype(np.int32)) * ~history.gone[:, None]
        bye = _team_of((waiting + (claim << _CLAIM_SHIFT)).max(axis=0))
        waiting[bye, every_run] = np.iinfo(np.int32).max
    waiting = np.sort(waiting, axis=0)[: size - size % 2]
    one, other = np.empty((2, size // 2, runs), np.intp)
    valid_pairs = np.full(runs, size // 2)  # in each run, the number of pairs before the first barred one
    for pair in range(size // 2):
        leader, waiting = waiting[0], waiting[1:]
        place, is_barred = _preferred_opponent(history, leader, waiting)
        one[pair], other[pair] = _team_of(leader), _team_of(at(waiting, place, every_run))
        valid_pairs[is_barred] = np.minimum(valid_pairs[is_barred], pair)
        # Remove the chosen opponent from each run's list.
        waiting = waiting[1:] + (waiting[:-1] - waiting[1:]) * (ids[: len(waiting) - 1] < place.astype(np.int32))
    home_balance = 2 * history.home_surplus.astype(np.int16) + history.last_at_home
    home = np.where(at(home_balance, one, every_run) <= at(home_balance, other, every_run), one, other)
    visitor = one + other - home
    for run in np.flatnonzero(valid_pairs < size // 2).tolist():
        _pair_again(history, run, int(valid_pairs[run]), visitor[:, run], home[:, run], bye)
    return visitor, home, bye


def _team_of(key: Ints) -> Ints:
    """Extract the team's id from its sort key."""
    return (key >> _BITS & _LOW_MASK).astype(np.intp)


def _preferred_opponent(history: BatchHistory, leader: Ints, waiting: Ints) -> tuple[Ints, Flags]:
    """Return the position in `waiting` of the leader's preferred opponent, and whether every opponent is barred.

    An opponent is barred if the two have already met, or if the game would unbalance a team's home and away games.
    """
    preferences = _preferences(leader, waiting)
    rivals = history.rivals[_team_of(leader), : history.rounds_played, np.arange(len(leader))]
    best, runs = preferences.min(axis=0), np.arange(len(leader))
    while len(runs):
        wanted = _team_of(at(waiting, best[runs] & _LOW_MASK, runs))
        runs = runs[(rivals[runs] == wanted[:, None]).any(axis=1) & (best[runs] < _BARRED)]
        preferences[best[runs] & _LOW_MASK, runs] = _BARRED
        best[runs] = preferences[:, runs].min(axis=0)
    return (best & _LOW_MASK).astype(np.intp), best >= _BARRED


def _preferences(leader: Ints, waiting: Ints) -> Ints:
    """Return the leader's preference for each waiting team, lowest first. The low bits hold the team's position."""
    place = np.arange(len(waiting), dtype=np.int16)[:, None]
    gap = ((waiting >> 2 * _BITS) - (leader >> 2 * _BITS)).astype(np.int16)
    same_record = (gap == 0).sum(axis=0, dtype=np.int16)
    middle = (same_record - 1) // 2
    # Among teams with the leader's record, go from the middle to the end, and then from the middle back to the top.
    turn = place + (place < middle) * (same_record + middle - 1 - 2 * place)
    product = (waiting.astype(np.int8) - 2) * (leader.astype(np.int8) - 2)
    tier = 2 * gap + (product > 0) + (product == 4) * np.int16(_BARRED >> 2 * _BITS)
    preferences: Ints = (((tier.astype(np.int32) << _BITS) + turn) << _BITS) + place
    return preferences


def _pair_again(history: BatchHistory, run: int, valid_pairs: int, visitor: Ints, home: Ints, bye: Ints | None) -> None:
    """Redo the last pairs of one run with the plain code, in place, undoing more pairs until none is barred.

    If the last teams can be paired without a barred pair, the plain code would also have chosen every pair above them.
    """
    undone = 1 + history.rounds_played // 2
    while (start := valid_pairs - undone) > 0:
        teams = np.sort(np.concatenate((visitor[start:], home[start:])))
        plain = history.plain(teams, run)
        pairs, surplus = swiss.pair_round(plain)[0], plain.home_surplus
        if not any(plain.met[one] >> other & 1 or _too_lopsided(surplus[one], surplus[other]) for one, other in pairs):
            visitor[start:], home[start:] = teams[np.array(pairs).T]
            return
        undone *= 3
    pairs, resting = swiss.pair_round(history.plain(np.arange(len(history.wins)), run))
    visitor[:], home[:] = np.array(pairs).T
    if bye is not None:
        bye[run] = resting


def _too_lopsided(surplus: int, other: int) -> bool:
    """Check whether both teams have at least two extra home games, or both have at least two extra away games."""
    return min(surplus, other) >= 2 or max(surplus, other) <= -2
