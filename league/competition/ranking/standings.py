"""Rank the standings: decide the division titles first, then order each conference or group, then seed it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from league.competition.facts import Competition
from league.competition.formats.format import WHOLE_FIELD
from league.competition.ranking.tally import Tally
from league.competition.ranking.tiebreaker_games import rulings
from league.competition.ranking.tiebreaks import Decision, Evidence, apply_rulings, break_tie, split_tie

UNPLACED = 2  # subtracted from the percentage of a team that must rank last


class Ranking(NamedTuple):
    """Holds teams in order, best first, with the tiebreak decisions that separated them."""

    order: list[int]
    decisions: list[Decision]

    def tiebreak(self, team: int) -> str | None:
        """Return the tiebreak step that decided a team's place, or None if it was not tied."""
        return next((decision.rule for decision in reversed(self.decisions) if team in decision.teams), None)


class Standings:
    """Holds the standings tables of the opening stage. Each is calculated when it is first needed."""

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
        """Return the value that teams are ranked by: the winning percentage, or below zero if it must rank last."""
        return self.tally.percentage(team) - UNPLACED * (team in self.unplaced)

    def members(self, table: str) -> list[int]:
        return list(range(len(self.competition.entrants))) if table == WHOLE_FIELD else self.tables[table]

    @property
    def seeded_tables(self) -> list[str]:
        """Return the tables from which the postseason takes its teams."""
        return [WHOLE_FIELD] if self.competition.format.seeding.whole_field else list(self.tables)

    def assured_groups(self, table: str) -> list[list[int]]:
        """Return the groups whose best teams qualify whatever their record.

        These are the table's divisions, or the conferences if the league is seeded as one table.
        """
        seeding = self.competition.format.seeding
        if not seeding.per_division:
            return []
        if seeding.whole_field:
            return list(self.tables.values())
        return [teams for (parent, _), teams in self.divisions.items() if parent == table]

    def ranking(self, table: str) -> Ranking:
        if table not in self._rankings:
            self._rankings[table] = self.rank(self.members(table))
        return self._rankings[table]

    def rank(self, teams: Iterable[int]) -> Ranking:
        """Rank any teams by record, and break their ties."""
        return self._rank(teams, self._evidence)

    @cached_property
    def division_races(self) -> dict[tuple[str, str], Ranking]:
        """Rank the teams that share the best record in each division. This order decides only the division title."""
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
        """Return a table's teams in order of seed, followed by those that miss the postseason."""
        if table not in self._seeds:
            self._seeds[table] = self._seed(table)
        return self._seeds[table]

    def better_record(self, one: int, other: int) -> int:
        """Return which of two teams has home court by record. A tie is broken between just these two teams."""
        entrants = self.competition.entrants
        is_tied = self.record(one) == self.record(other)
        if not is_tied or entrants[one].conference == entrants[other].conference:
            return self.rank((one, other)).order[0]
        decision, _ = split_tie(self._evidence, (one, other), self.competition.format.ladder.across_conferences)
        return apply_rulings(decision.teams, self.rulings)[0][0]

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
            groups = [self.division_order(table, division) for parent, division in self.divisions if parent == table]
        assured = [team for teams in groups for team in teams[: seeding.per_division]]
        qualified = _fill_places(assured, order, seeding.places)
        top = _fill_places([teams[0] for teams in groups], order, seeding.protected)
        protected = top if seeding.protected else set()
        return sorted(order, key=lambda team: (team not in protected, team not in qualified))

    def _rank(self, teams: Iterable[int], evidence: Evidence) -> Ranking:
        ranking = Ranking([], [])
        by_record = sorted(teams, key=lambda team: (-self.record(team), team))
        for _, group in groupby(by_record, key=self.record):
            tied = list(group)
            # Teams that have not played yet need no tiebreak.
            if len(tied) > 1 and any(map(self.tally.played, tied)):
                tied, by_ladder = self._order_tied_teams(tied, evidence)
                tied, ruled = apply_rulings(tied, self.rulings)
                named = {team for decision in ruled for team in decision.teams}
                ranking.decisions.extend(step for step in by_ladder if not named.issuperset(step.teams))
                ranking.decisions.extend(ruled)
            ranking.order.extend(tied)
        return ranking

    def _order_tied_teams(self, teams: list[int], evidence: Evidence) -> Ranking:
        """Order teams with equal percentages. While games remain, 2-0 is ahead of 1-0, and 0-1 is ahead of 0-2."""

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
        """Return the teams in playoff places by record alone, and any team that is tied with the last of them."""
        places = self.competition.format.seeding.places
        best: set[int] = set()
        for table in self.seeded_tables if places else ():
            teams = self.members(table)
            cut = sorted(map(self.record, teams), reverse=True)[:places][-1]
            best.update(team for team in teams if self.record(team) >= cut)
        return best


def _fill_places(assured: Sequence[int], order: Sequence[int], size: int) -> set[int]:
    """Return the assured teams, plus the best of the others until there are `size` teams."""
    others = [team for team in order if team not in assured]
    return {*assured, *others[: max(0, size - len(assured))]}
