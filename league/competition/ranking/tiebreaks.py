"""Break ties in the standings. A step is one tiebreak rule, and a ladder is a list of steps to try in order."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from engine.errors import Field
from engine.rules.dice import Dice
from league.competition.facts import Entrant
from league.competition.formats.format import Ladder
from league.competition.ranking.tally import Tally, percentage
from league.errors import OptionError

BY_HAND = "by-hand"
TIEBREAKER_GAME = "tiebreaker-game"
DRAW = "draw"
TODAY = "today"  # the name by which a user asks for all of `TODAYS_LADDER`


class Evidence(NamedTuple):
    """Holds everything that a tiebreak step may use."""

    entrants: Sequence[Entrant]
    tally: Tally
    seed: int
    playoff_teams: Collection[int]
    division_winners: Collection[int]


class Figure(NamedTuple):
    """Holds a team's result on one step. The higher value ranks first, and the text is shown in tiebreak notes."""

    value: float
    text: str = ""


class Decision(NamedTuple):
    """Records one step that separated tied teams: the teams, best first, and each team's figure."""

    rule: str
    teams: tuple[int, ...]
    figures: tuple[str, ...]


class Ruling(NamedTuple):
    """Holds an order of teams that overrides every step for as long as they are tied."""

    rule: str
    teams: Sequence[int]


Step = Callable[[Evidence, Sequence[int]], list[Figure] | None]  # None: the step does not apply


def _records(
    evidence: Evidence, tied: Sequence[int], counts: Callable[[Entrant, Entrant], bool]
) -> list[Figure] | None:
    """Return each team's record against the opponents that `counts` accepts, or None if a team has played none."""
    figures = []
    for team in tied:
        own = evidence.entrants[team]
        wins, losses = evidence.tally.against(team, (other.id for other in evidence.entrants if counts(own, other)))
        if not wins + losses:
            return None
        figures.append(Figure(percentage(wins, losses), f"{wins}-{losses}"))
    return figures


def head_to_head(evidence: Evidence, tied: Sequence[int]) -> list[Figure] | None:
    tied_ids = set(tied)
    return _records(evidence, tied, lambda _, other: other.id in tied_ids)


def division_winner(evidence: Evidence, tied: Sequence[int]) -> list[Figure] | None:
    return [Figure(team in evidence.division_winners) for team in tied]


def division_record(evidence: Evidence, tied: Sequence[int]) -> list[Figure] | None:
    first = evidence.entrants[tied[0]]
    if not all(same_division(first, evidence.entrants[team]) for team in tied):
        return None
    return _records(evidence, tied, same_division)


def conference_record(evidence: Evidence, tied: Sequence[int]) -> list[Figure] | None:
    return _records(evidence, tied, lambda own, other: own.conference == other.conference)


def other_conference_record(evidence: Evidence, tied: Sequence[int]) -> list[Figure] | None:
    return _records(evidence, tied, lambda own, other: own.conference != other.conference)


def playoff_teams_own(evidence: Evidence, tied: Sequence[int]) -> list[Figure] | None:
    best = evidence.playoff_teams
    return _records(evidence, tied, lambda own, other: other.id in best and own.conference == other.conference)


def playoff_teams_other(evidence: Evidence, tied: Sequence[int]) -> list[Figure] | None:
    best = evidence.playoff_teams
    return _records(evidence, tied, lambda own, other: other.id in best and own.conference != other.conference)


def winning_teams(evidence: Evidence, tied: Sequence[int]) -> list[Figure] | None:
    return _records(evidence, tied, lambda _, other: evidence.tally.percentage(other.id) >= 0.5)


def head_to_head_points(evidence: Evidence, tied: Sequence[int]) -> list[Figure] | None:
    differences = (sum(evidence.tally.margins[team, other] for other in tied) for team in tied)
    return [Figure(difference, f"{difference:+d}") for difference in differences]


def point_difference(evidence: Evidence, tied: Sequence[int]) -> list[Figure] | None:
    differences = (evidence.tally.points_for[team] - evidence.tally.points_against[team] for team in tied)
    return [Figure(difference, f"{difference:+d}") for difference in differences]


def points_for(evidence: Evidence, tied: Sequence[int]) -> list[Figure] | None:
    return [Figure(points, str(points)) for points in (evidence.tally.points_for[team] for team in tied)]


def buchholz(evidence: Evidence, tied: Sequence[int]) -> list[Figure] | None:
    return [Figure(total, str(total)) for total in (opponents_wins(evidence.tally, team) for team in tied)]


def draw(evidence: Evidence, tied: Sequence[int]) -> list[Figure] | None:
    # Lots depend on the team's code, so the order of entry and renaming do not change them.
    def lot(team: int) -> tuple[int, str]:
        code = evidence.entrants[team].code
        return Dice(evidence.seed, "draw", code).below(2**30), code

    places = {team: place for place, team in enumerate(sorted(tied, key=lot))}
    return [Figure(places[team]) for team in tied]


def opponents_wins(tally: Tally, team: int) -> int:
    """Add up the wins of a team's opponents, counting an opponent once for each game against it."""
    return sum(tally.wins[other] * games for other, games in (tally.beat[team] + tally.lost_to[team]).items())


def same_division(one: Entrant, other: Entrant) -> bool:
    return one.division is not None and (one.conference, one.division) == (other.conference, other.division)


STEPS: dict[str, Step] = {
    "head-to-head": head_to_head,
    "division-winner": division_winner,
    "division-record": division_record,
    "conference-record": conference_record,
    "other-conference-record": other_conference_record,
    "playoff-teams-own": playoff_teams_own,
    "playoff-teams-other": playoff_teams_other,
    "winning-teams": winning_teams,
    "head-to-head-points": head_to_head_points,
    "point-difference": point_difference,
    "points-for": points_for,
    "buchholz": buchholz,
    DRAW: draw,
}

_SHARED_STEPS = ("division-record", "conference-record", "playoff-teams-own")
TODAYS_LADDER = Ladder(
    two_teams=("head-to-head", "division-winner", *_SHARED_STEPS, "playoff-teams-other", "point-difference"),
    more_teams=("division-winner", "head-to-head", *_SHARED_STEPS, "point-difference"),
    across_conferences=("head-to-head", "other-conference-record", "point-difference"),
)


def plain_ladder(*steps: str) -> Ladder:
    """Return a ladder that uses the same steps for every kind of tie."""
    return Ladder(steps, steps, steps)


ROUND_ROBIN_LADDER = plain_ladder("head-to-head", "point-difference", "points-for")
SWISS_LADDER = plain_ladder("buchholz", "head-to-head", "point-difference", "points-for")


def checked_ladder(steps: Sequence[str]) -> Ladder:
    """Validate a user's list of steps, and return it as a ladder.

    "by-hand" is accepted but left out, because an order set by hand always overrides every step.
    """
    names = [name.strip().lower() for name in steps]
    if names == [TODAY]:
        return TODAYS_LADDER
    for name in names:
        if name not in STEPS and name != BY_HAND:
            raise OptionError(Field("tiebreaks"), f" has no step '{name}'; choose from {', '.join([*STEPS, BY_HAND])}.")
    return plain_ladder(*dict.fromkeys(name for name in names if name != BY_HAND))


def break_tie(evidence: Evidence, tied: Sequence[int], ladder: Ladder) -> tuple[list[int], list[Decision]]:
    """Put tied teams in order. Teams that are still tied after a step has separated others start the ladder again."""
    order: list[int] = []
    decisions: list[Decision] = []
    pending = [list(tied)]
    while pending:
        group = pending.pop()
        if len(group) == 1:
            order += group
            continue
        decision, groups = split_tie(evidence, group, ladder.two_teams if len(group) == 2 else ladder.more_teams)
        decisions.append(decision)
        pending += reversed(groups)
    return order, decisions


def split_tie(evidence: Evidence, tied: Sequence[int], steps: Iterable[str]) -> tuple[Decision, list[list[int]]]:
    """Find the first step on which the teams differ. Return its decision and the groups that it makes, best first."""
    for rule in (*steps, DRAW):
        figures = STEPS[rule](evidence, tied)
        if figures and len({figure.value for figure in figures}) > 1:
            ranked = sorted(zip(figures, tied, strict=True), key=lambda pair: -pair[0].value)
            groups = [[team for _, team in group] for _, group in groupby(ranked, key=lambda pair: pair[0].value)]
            return Decision(rule, tuple(team for _, team in ranked), tuple(f.text for f, _ in ranked)), groups
    raise AssertionError("the draw separates any two teams")


def apply_rulings(order: Sequence[int], rulings: Iterable[Ruling]) -> tuple[list[int], list[Decision]]:
    """Apply rulings to an order. The teams that a ruling names are rearranged within the places that they hold."""
    settled = list(order)
    decisions: list[Decision] = []
    for ruling in rulings:
        named = [team for team in ruling.teams if team in settled]
        if len(named) > 1:
            for place, team in zip(sorted(map(settled.index, named)), named, strict=True):
                settled[place] = team
            decisions = [one for one in decisions if one.rule == BY_HAND or not set(one.teams) <= set(named)]
            decisions.append(Decision(ruling.rule, tuple(named), ("",) * len(named)))
    return settled, decisions
