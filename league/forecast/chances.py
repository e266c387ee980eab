"""Get the engine's exact odds for every pair of entrants."""

from collections.abc import Iterable, Sequence

import numpy as np

from engine.odds.pregame import game_odds, odds_key
from engine.rules.house_rules import REFEREES, checks_experience
from engine.rules.matchup import Matchup, Setup, Team, home_edge, role_ratings, scaled_wins
from league.competition.facts import Competition, Game
from league.competition.playing import setup_of, team_of
from league.competition.ranking.tally import percentage
from league.forecast.arrays import Floats, Ints, labels

# Each game is dealt one of sixty possible crews. The forecast always uses this one, which is nearest to their average.
TYPICAL_CREW = ("strict", "respected", "solid")
# Records give only four sets of role ratings, but teams' own ratings can make too many matchups to calculate in time.
# Beyond these limits, the forecast takes the ratings from the records.
MOST_ROLE_SETS = 12
MOST_KINDS = 150


class Chances:
    """Holds the odds of every possible game, grouped into kinds: games that have the same odds are of one kind.

    The last two kinds are forfeits. The pairs use the teams as they are today. A game in `unplayed` that uses earlier
    versions of its teams gets a kind of its own.
    """

    def __init__(self, competition: Competition, unplayed: Iterable[Game] = ()) -> None:
        teams = [team_of(entrant) for entrant in competition.entrants]
        today = [entrant.today for entrant in competition.entrants]
        rules = competition.rules
        has_own_roles = checks_experience(rules) and any(team.roles for team in teams)
        too_varied = has_own_roles and len(set(map(role_ratings, teams))) > MOST_ROLE_SETS
        if not too_varied:
            self.setups, self.kind = _kinds(teams, rules)  # kind[visitor, home]
            too_varied = has_own_roles and len(self.setups) > MOST_KINDS
        if too_varied:
            self.setups, self.kind = _kinds([team._replace(roles=None) for team in teams], rules)
        self.roles_from_records = too_varied
        self._own_kinds: dict[int, int] = {}  # by game number
        for game in unplayed:
            if any(competition.team_in(game, team) != today[team] for team in (game.visitor, game.home)):
                self._own_kinds[game.number] = len(self.setups)
                self.setups.append(setup_of(competition, game)._replace(referees=_crew(rules)))
        odds = [game_odds(setup) for setup in self.setups]
        self.margins = [dict(one.margins) for one in odds]
        self.home_win: Floats = np.array([*(one.home_win for one in odds), 0.0, 1.0])
        withdrawal_order = np.array([entrant.withdrawn or len(teams) + 1 for entrant in competition.entrants])
        # The team that withdrew first forfeits: the home team in the first of these kinds, the visitor in the second.
        self.kind[withdrawal_order[:, None] > withdrawal_order] = len(odds)
        self.kind[withdrawal_order[:, None] < withdrawal_order] = len(odds) + 1

    def of(self, visitor: Ints, home: Ints) -> Floats:
        """Return the home teams' chances of winning."""
        return self.home_win[self.kind[visitor, home]]

    def kinds_of_games(self, numbers: Ints, visitor: Ints, home: Ints) -> Ints:
        """Return the kinds of games whose numbers are known. The teams have a row for each game."""
        kinds: Ints = self.kind[visitor, home]
        for number, kind in self._own_kinds.items():
            kinds[numbers == number] = kind
        return kinds

    def of_games(self, numbers: Ints, visitor: Ints, home: Ints) -> Floats:
        """Return the home teams' chances in games whose numbers are known."""
        return self.home_win[self.kinds_of_games(numbers, visitor, home)]


def _crew(rules: frozenset[str]) -> tuple[str, ...]:
    return TYPICAL_CREW if REFEREES in rules else ()


def _kinds(teams: Sequence[Team], rules: frozenset[str]) -> tuple[list[Setup], Ints]:
    """Return one setup of each kind, and the kind of each pair of teams.

    Pairs with the same scaled wins, role ratings, home edges and better record must have the same odds, so only one is
    looked up.
    """
    size = len(teams)
    has_roles = checks_experience(rules)
    profile = labels(
        [(scaled_wins(team), role_ratings(team) if has_roles else (), home_edge(team, rules)) for team in teams]
    )
    record = np.array([percentage(team.wins, team.losses) for team in teams])
    pairs = (profile[:, None] * size + profile) * 3 + np.sign(record[:, None] - record).astype(int)
    _, examples, example_of = np.unique(pairs.ravel(), return_index=True, return_inverse=True)
    setups = [Setup(teams[pair // size], teams[pair % size], rules, _crew(rules)) for pair in examples.tolist()]
    keys = [odds_key(setup) for setup in setups]
    by_key: dict[Matchup, Setup] = dict(zip(keys, setups, strict=True))
    return list(by_key.values()), labels(keys)[example_of].reshape(size, size)
