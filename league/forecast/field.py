"""Convert the facts of a competition that are the same in every run into arrays."""

import numpy as np

from league.competition.formats.format import WHOLE_FIELD
from league.competition.ranking.tally import percentage
from league.competition.ranking.tiebreaks import Evidence, draw
from league.competition.situation import Situation
from league.forecast.arrays import Ints, labels


class Field:
    """Holds the competition's teams as arrays: their tables, divisions, lots, and any ties settled in advance."""

    def __init__(self, situation: Situation, played: Ints) -> None:
        """Build the arrays. `played` is the number of games that each team will have played after the opening stage."""
        competition, standings = situation.competition, situation.standings
        entrants = competition.entrants
        self.format = competition.format
        self.size = len(entrants)
        self.played = played
        self.tables = {table: np.array(standings.members(table)) for table in (*standings.tables, WHOLE_FIELD)}
        self.seeded_tables = standings.seeded_tables
        self.divisions = {key: np.array(teams) for key, teams in standings.divisions.items()}
        self.conference = labels([entrant.conference for entrant in entrants]).astype(np.int16)
        # A team with no division gets a label of its own.
        self.division = labels([(one.conference, one.division or one.id) for one in entrants]).astype(np.int16)
        everyone = range(self.size)
        lots = draw(Evidence(entrants, standings.tally, competition.seed, (), ()), everyone) or []
        self.lot = np.array([figure.value for figure in lots])
        self.settlements = [
            np.array([teams.index(team) if team in teams else self.size for team in everyone])
            for _, teams in standings.rulings
        ]
        self.given_seeds = None
        if competition.format.opening is None:
            self.given_seeds = {table: np.array(standings.seeds(table)) for table in self.seeded_tables}
        # Teams may play different numbers of games, so every possible percentage is given a whole-number rank.
        lengths, length_of = np.unique(played, return_inverse=True)
        percentages = [percentage(wins, games - wins) for games in lengths.tolist() for wins in range(games + 1)]
        self._record_ranks = np.unique(percentages, return_inverse=True)[1].astype(np.int32)
        self._first_rank_index = (np.cumsum(lengths + 1) - lengths - 1)[length_of, None]
        self._all_play_equally = len(lengths) == 1
        self._head_start = None  # a bonus that puts every other team ahead of those that must rank last
        if standings.unplaced:
            self._head_start = np.array(
                [[len(percentages) * (team not in standings.unplaced)] for team in everyone], np.int32
            )

    def records(self, wins: Ints) -> Ints:
        """Convert wins into whole numbers that sort in the same order as the records in the plain standings."""
        records = wins if self._all_play_equally else self._record_ranks.take(self._first_rank_index + wins)
        return records if self._head_start is None else records + self._head_start
