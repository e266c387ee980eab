"""Get the engine's exact odds for every pair of entrants."""

from collections.abc import Sequence

import numpy as np

from engine.odds.pregame import game_odds, odds_key
from engine.rules.house_rules import REFEREES, checks_experience
from engine.rules.matchup import Matchup, Setup, Team, home_edge, role_ratings, scaled_wins
from league.competition.playing import setup_of
from league.competition.ranking.tally import percentage
from league.competition.situation import Situation
from league.forecast.arrays import Flags, Floats, Ints, labels
from league.forecast.injuries import Recovery

# Each game is dealt one of sixty possible crews. The forecast always uses this one, which is nearest to their average.
TYPICAL_CREW = ("strict", "respected", "solid")
# Records give only four sets of role ratings, but teams' own ratings can make too many matchups to calculate in time.
# Beyond these limits, the forecast takes the ratings from the records.
MOST_ROLE_SETS = 12
MOST_KINDS = 150


class Chances:
    """Holds the odds of every possible game, grouped into kinds: games that have the same odds are of one kind.

    The last two kinds are forfeits. `kind` has the teams as they will be once their injured players have returned.
    A known game may be of another kind, because of an injury or because it began with earlier versions of its teams.
    """

    def __init__(self, situation: Situation) -> None:
        competition = situation.competition
        self.recovery = Recovery(situation)
        teams, size = self.recovery.teams, len(competition.entrants)
        rules = competition.rules
        has_own_roles = checks_experience(rules) and any(team.roles for team in teams)
        too_varied = has_own_roles and len(set(map(role_ratings, teams))) > MOST_ROLE_SETS
        if not too_varied:
            self.setups, kinds = _kinds(teams, rules)
            too_varied = has_own_roles and len(self.setups) > MOST_KINDS
        if too_varied:
            self.setups, kinds = _kinds([team._replace(roles=None) for team in teams], rules)
        self.roles_from_records = too_varied
        self._own_kinds = np.full(situation.last_number + 1, -1)  # by game number; -1 where `kind` applies
        self._add_own_kinds(situation)
        odds = [game_odds(setup) for setup in self.setups]
        self.margins = [dict(one.margins) for one in odds]
        self.home_win: Floats = np.array([*(one.home_win for one in odds), 0.0, 1.0])
        withdrawal_order = np.array([competition.entrants[one].withdrawn or size + 1 for one in self.recovery.entrants])
        # The team that withdrew first forfeits: the home team in the first of these kinds, the visitor in the second.
        kinds[withdrawal_order[:, None] > withdrawal_order] = len(odds)
        kinds[withdrawal_order[:, None] < withdrawal_order] = len(odds) + 1
        self._kind_of_forms = kinds
        self.kind = kinds[:size, :size]  # by [visitor, home]

    def _add_own_kinds(self, situation: Situation) -> None:
        """Find the kinds of the known games that have an injury or have begun, adding those that are new."""
        competition = situation.competition
        kinds = {odds_key(setup): kind for kind, setup in enumerate(self.setups)}
        for game in situation.unplayed:
            if game.injuries or game.number in competition.results:
                setup = setup_of(competition, game)._replace(referees=_crew(competition.rules))
                if self.roles_from_records:
                    setup = setup._replace(
                        visitor=setup.visitor._replace(roles=None), home=setup.home._replace(roles=None)
                    )
                kind = self._own_kinds[game.number] = kinds.setdefault(odds_key(setup), len(self.setups))
                if kind == len(self.setups):
                    self.setups.append(setup)

    def of(self, visitor: Ints, home: Ints) -> Floats:
        """Return the home teams' chances of winning."""
        return self.home_win[self.kind[visitor, home]]

    def kinds_of_games(self, numbers: Ints, visitor: Ints, home: Ints) -> Ints:
        """Return the kinds of games whose numbers are known. The teams have a row for each game."""
        kinds: Ints = self.kind[visitor, home]
        own = self._own_kinds[numbers]
        kinds[own >= 0] = own[own >= 0, None]
        return kinds

    def kinds_beyond(self, visitor: Ints, home: Ints, visitors_games: Ints, homes_games: Ints) -> Ints:
        """Return the kinds of games that are not known yet, after each team has played so many such games."""
        forms, size = self.recovery.forms, len(self._kind_of_forms)
        pairs = forms(visitor, visitors_games) * size + forms(home, homes_games)
        kinds: Ints = self._kind_of_forms.ravel().take(pairs)
        return kinds

    def is_played(self, kinds: Ints) -> Flags:
        """Check which games are not forfeits. A forfeit takes nothing off an injury."""
        return kinds < len(self.setups)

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
