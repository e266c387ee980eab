"""What the batch code needs to know of a competition, none of which changes from run to run."""

import numpy as np

from league.competition.formats.format import WHOLE_FIELD
from league.competition.ranking.tally import percentage
from league.competition.ranking.tiebreaks import Evidence, draw
from league.competition.situation import Situation
from league.forecast.arrays import Ints, labels


class Field:
    def __init__(self, situation: Situation, played: Ints) -> None:
        """`played` is how many games each team has once the opening stage is over."""
        competition, standings = situation.competition, situation.standings
        entrants = competition.entrants
        self.format = competition.format
        self.size = len(entrants)
        self.played = played
        self.tables = {table: np.array(standings.members(table)) for table in (*standings.tables, WHOLE_FIELD)}
        self.seeded_tables = standings.seeded_tables
        self.divisions = {key: np.array(teams) for key, teams in standings.divisions.items()}
        self.conference = labels([entrant.conference for entrant in entrants]).astype(np.int16)
        # A team with no division shares one with nobody.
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
        # Records as whole numbers in the same order, for teams that play unequally many games.
        lengths, length_of = np.unique(played, return_inverse=True)
        shares = [percentage(wins, games - wins) for games in lengths.tolist() for wins in range(games + 1)]
        self._record = np.unique(shares, return_inverse=True)[1].astype(np.int32)
        self._first = (np.cumsum(lengths + 1) - lengths - 1)[length_of, None]
        self._equally_many = len(lengths) == 1
        self._head_start = None
        if standings.unplaced:
            self._head_start = np.array(
                [[len(shares) * (team not in standings.unplaced)] for team in everyone], np.int32
            )

    def records(self, wins: Ints) -> Ints:
        """Numbers that compare as the plain standings' records do."""
        records = wins if self._equally_many else self._record.take(self._first + wins)
        return records if self._head_start is None else records + self._head_start
