"""Tables in order: division titles first, then each conference or group, then its seeds."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from league.competition.facts import Competition
from league.competition.formats.format import WHOLE_FIELD
from league.competition.ranking.tally import Tally
from league.competition.ranking.tiebreaker_games import rulings
from league.competition.ranking.tiebreaks import Decision, Evidence, break_tie, settle, split

UNPLACED = 2  # taken off the percentage of a team that ranks last


class Ranking(NamedTuple):
    order: list[int]
    decisions: list[Decision]

    def tiebreak(self, team: int) -> str | None:
        """The step that gave a team its place, if it was level with another."""
        return next((decision.rule for decision in reversed(self.decisions) if team in decision.teams), None)


class Standings:
    """The opening stage's tables. Each is worked out when first asked for."""

    def __init__(self, competition: Competition, tally: Tally, *, is_final: bool) -> None:
        self.competition = competition
        self.tally = tally
        self.is_final = is_final
        self.unplaced = competition.unplaced
        self.rulings = rulings(competition)
        self.tables: dict[str, list[int]] = defaultdict(list)
        self.divisions: dict[tuple[str, str], list[int]] = defaultdict(list)
        for entrant in competition.entrants:
            self.tables[entrant.table].append(entrant.id)
            if entrant.division:
                self.divisions[entrant.table, entrant.division].append(entrant.id)
        self.tables = dict(self.tables) if competition.format.opening == "group" else dict(sorted(self.tables.items()))
        self.divisions = dict(sorted(self.divisions.items()))
        self._rankings: dict[str, Ranking] = {}
        self._seeds: dict[str, list[int]] = {}

    def record(self, team: int) -> float:
        """What tables are ordered by: the percentage, put below every other for a team that has given up its place."""
        return self.tally.percentage(team) - UNPLACED * (team in self.unplaced)

    def members(self, table: str) -> list[int]:
        return list(range(len(self.competition.entrants))) if table == WHOLE_FIELD else self.tables[table]

    @property
    def seeded_tables(self) -> list[str]:
        """The tables from which the postseason takes its teams."""
        return [WHOLE_FIELD] if self.competition.format.seeding.whole_field else list(self.tables)

    def assured_groups(self, table: str) -> list[list[int]]:
        """The divisions, or in a league seeded as one the conferences, whose best qualify whatever their record."""
        seeding = self.competition.format.seeding
        if not seeding.per_division:
            return []
        if seeding.whole_field:
            return list(self.tables.values())
        return [teams for (owner, _), teams in self.divisions.items() if owner == table]

    def ranking(self, table: str) -> Ranking:
        if table not in self._rankings:
            self._rankings[table] = self.rank(self.members(table))
        return self._rankings[table]

    def rank(self, teams: Iterable[int]) -> Ranking:
        """Any teams by record, with their ties broken."""
        return self._rank(teams, self._evidence)

    @cached_property
    def division_races(self) -> dict[tuple[str, str], Ranking]:
        """The teams level at the top of each division, the winner first. This decides the title alone."""
        evidence = self._evidence_with(division_winners=())
        races = {}
        for key, teams in self.divisions.items():
            best = max(map(self.record, teams))
            races[key] = self._rank((team for team in teams if self.record(team) == best), evidence)
        return races

    @cached_property
    def division_winners(self) -> set[int]:
        return {race.order[0] for race in self.division_races.values()}

    def division_order(self, table: str, division: str) -> list[int]:
        teams = self.divisions[table, division]
        in_order = [team for team in self.ranking(table).order if team in teams]
        return sorted(in_order, key=lambda team: team not in self.division_winners)

    def seeds(self, table: str) -> list[int]:
        """A table's teams in order of seed, with those who miss the postseason after them."""
        if table not in self._seeds:
            self._seeds[table] = self._seed(table)
        return self._seeds[table]

    def better_record(self, one: int, other: int) -> int:
        """Which of two teams has home court by record, with the ladder applied afresh to the two."""
        entrants = self.competition.entrants
        level = self.record(one) == self.record(other)
        if not level or entrants[one].conference == entrants[other].conference:
            return self.rank((one, other)).order[0]
        decision, _ = split(self._evidence, (one, other), self.competition.format.ladder.across_conferences)
        return settle(decision.teams, self.rulings)[0][0]

    def _seed(self, table: str) -> list[int]:
        entrants, seeding = self.competition.entrants, self.competition.format.seeding
        if self.competition.format.opening is None:
            return sorted(self.members(table), key=lambda team: entrants[team].seed or 0)
        order = self.ranking(table).order
        if not seeding.per_division:
            return order
        if seeding.whole_field:
            groups = [self.ranking(conference).order for conference in self.tables]
        else:
            groups = [self.division_order(table, division) for owner, division in self.divisions if owner == table]
        qualified = _fill([team for teams in groups for team in teams[: seeding.per_division]], order, seeding.places)
        top = _fill([teams[0] for teams in groups], order, seeding.protected)
        protected = top if seeding.protected else set()
        return sorted(order, key=lambda team: (team not in protected, team not in qualified))

    def _rank(self, teams: Iterable[int], evidence: Evidence) -> Ranking:
        ranking = Ranking([], [])
        by_record = sorted(teams, key=lambda team: (-self.record(team), team))
        for _, group in groupby(by_record, key=self.record):
            level = list(group)
            # Before a ball is thrown there is no tie worth breaking.
            if len(level) > 1 and any(map(self.tally.played, level)):
                level, by_ladder = self._order_level_teams(level, evidence)
                level, ruled = settle(level, self.rulings)
                named = {team for decision in ruled for team in decision.teams}
                ranking.decisions.extend(step for step in by_ladder if not named.issuperset(step.teams))
                ranking.decisions.extend(ruled)
            ranking.order.extend(level)
        return ranking

    def _order_level_teams(self, teams: list[int], evidence: Evidence) -> Ranking:
        """Order teams with one percentage. While games remain, 2-0 is ahead of 1-0, and 0-1 is ahead of 0-2."""

        def losses_over_wins(team: int) -> int:
            return 0 if self.is_final else self.tally.losses[team] - self.tally.wins[team]

        ranking = Ranking([], [])
        for _, tied in groupby(sorted(teams, key=losses_over_wins), key=losses_over_wins):
            order, decisions = break_tie(evidence, list(tied), self.competition.format.ladder)
            ranking.order.extend(order)
            ranking.decisions.extend(decisions)
        return ranking

    @cached_property
    def _evidence(self) -> Evidence:
        return self._evidence_with(self.division_winners)

    def _evidence_with(self, division_winners: Iterable[int]) -> Evidence:
        competition = self.competition
        return Evidence(competition.entrants, self.tally, competition.seed, self._playoff_teams, set(division_winners))

    @cached_property
    def _playoff_teams(self) -> set[int]:
        """Each table's best by record, and anyone level with the last of them."""
        places = self.competition.format.seeding.places
        best: set[int] = set()
        for table in self.seeded_tables if places else ():
            teams = self.members(table)
            cut = sorted(map(self.record, teams), reverse=True)[:places][-1]
            best.update(team for team in teams if self.record(team) >= cut)
        return best


def _fill(assured: Sequence[int], order: Sequence[int], size: int) -> set[int]:
    """The assured teams, and the best of the others up to a size."""
    others = [team for team in order if team not in assured]
    return {*assured, *others[: max(0, size - len(assured))]}
