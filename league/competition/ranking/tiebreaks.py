"""The tiebreak steps, the ladders made of them, and how a ladder orders level teams."""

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
TODAY = "today"  # stands for the whole of today's ladder


class Evidence(NamedTuple):
    """All that a step may look at."""

    entrants: Sequence[Entrant]
    tally: Tally
    seed: int
    playoff_teams: Collection[int]
    division_winners: Collection[int]


class Figure(NamedTuple):
    """A team's standing on one step: the higher value goes ahead, and the text is what a note prints."""

    value: float
    text: str = ""


class Decision(NamedTuple):
    """One step that separated level teams, best first, with each team's figure."""

    rule: str
    teams: tuple[int, ...]
    figures: tuple[str, ...]


class Ruling(NamedTuple):
    """An order of teams that outranks every step while they are level."""

    rule: str
    teams: Sequence[int]


Step = Callable[[Evidence, Sequence[int]], list[Figure] | None]  # None: the step does not apply


def _records(
    evidence: Evidence, tied: Sequence[int], counts: Callable[[Entrant, Entrant], bool]
) -> list[Figure] | None:
    """Each team's record against the opponents that count, unless one of them has no such games."""
    figures = []
    for team in tied:
        own = evidence.entrants[team]
        wins, losses = evidence.tally.against(team, (other.id for other in evidence.entrants if counts(own, other)))
        if not wins + losses:
            return None
        figures.append(Figure(percentage(wins, losses), f"{wins}-{losses}"))
    return figures


def head_to_head(evidence: Evidence, tied: Sequence[int]) -> list[Figure] | None:
    level = set(tied)
    return _records(evidence, tied, lambda _, other: other.id in level)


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
    # Lots go by code, so that neither the order of entry nor a new name changes them.
    def lot(team: int) -> tuple[int, str]:
        code = evidence.entrants[team].code
        return Dice(evidence.seed, "draw", code).below(2**30), code

    places = {team: place for place, team in enumerate(sorted(tied, key=lot))}
    return [Figure(places[team]) for team in tied]


def opponents_wins(tally: Tally, team: int) -> int:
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

_MIDDLE = ("division-record", "conference-record", "playoff-teams-own")
TODAYS_LADDER = Ladder(
    two_teams=("head-to-head", "division-winner", *_MIDDLE, "playoff-teams-other", "point-difference"),
    more_teams=("division-winner", "head-to-head", *_MIDDLE, "point-difference"),
    across_conferences=("head-to-head", "other-conference-record", "point-difference"),
)


def plain_ladder(*steps: str) -> Ladder:
    return Ladder(steps, steps, steps)


ROUND_ROBIN_LADDER = plain_ladder("head-to-head", "point-difference", "points-for")
SWISS_LADDER = plain_ladder("buchholz", "head-to-head", "point-difference", "points-for")


def checked_ladder(steps: Sequence[str]) -> Ladder:
    """A user's list. An order settled by hand outranks every step, wherever the list names it."""
    names = [name.strip().lower() for name in steps]
    if names == [TODAY]:
        return TODAYS_LADDER
    for name in names:
        if name not in STEPS and name != BY_HAND:
            raise OptionError(Field("tiebreaks"), f" has no step '{name}'; choose from {', '.join([*STEPS, BY_HAND])}.")
    return plain_ladder(*dict.fromkeys(name for name in names if name != BY_HAND))


def break_tie(evidence: Evidence, tied: Sequence[int], ladder: Ladder) -> tuple[list[int], list[Decision]]:
    """Order level teams. Those still level after a step has split off others start again from the top."""
    order: list[int] = []
    decisions: list[Decision] = []
    pending = [list(tied)]
    while pending:
        level = pending.pop()
        if len(level) == 1:
            order += level
            continue
        decision, groups = split(evidence, level, ladder.two_teams if len(level) == 2 else ladder.more_teams)
        decisions.append(decision)
        pending += reversed(groups)
    return order, decisions


def split(evidence: Evidence, tied: Sequence[int], steps: Iterable[str]) -> tuple[Decision, list[list[int]]]:
    """The first step on which the teams differ, and the groups into which it parts them, best first."""
    for rule in (*steps, DRAW):
        figures = STEPS[rule](evidence, tied)
        if figures and len({figure.value for figure in figures}) > 1:
            ranked = sorted(zip(figures, tied, strict=True), key=lambda pair: -pair[0].value)
            groups = [[team for _, team in group] for _, group in groupby(ranked, key=lambda pair: pair[0].value)]
            return Decision(rule, tuple(team for _, team in ranked), tuple(f.text for f, _ in ranked)), groups
    raise AssertionError("the draw parts any two teams")


def settle(order: Sequence[int], rulings: Iterable[Ruling]) -> tuple[list[int], list[Decision]]:
    """Rearrange the teams that a ruling names, within the places that they hold."""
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
