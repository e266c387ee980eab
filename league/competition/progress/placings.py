"""Final places for every entrant, and the order of the field while they are still being earned."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

from league.competition.formats.format import WHOLE_FIELD, LoserOf
from league.competition.situation import Situation


class Placing(NamedTuple):
    team: int
    place: int | None  # the first of the places shared; None until it is known
    shared_with: int  # how many others went out at the same point
    exit: str | None  # the title of the last round that it played


def still_in(situation: Situation) -> set[int]:
    """Return the teams that have a game to come, or may yet earn one. A team that has withdrawn is out."""
    entrants = situation.competition.entrants
    return {team for team in _without_a_place(situation) if not entrants[team].withdrawn}


def _without_a_place(situation: Situation) -> set[int]:
    """Return the teams whose final place is open. A withdrawn team's is, until its last forfeit has an opponent."""
    if not situation.opening_over:
        return {entrant.id for entrant in situation.competition.entrants}
    drawn = {
        team for state in situation.series.values() if not state.finished for team in state.teams if team is not None
    }
    return drawn | situation.waiting


def placings(situation: Situation) -> list[Placing]:
    """Every entrant, best first. Teams that went out in the same round share a place, listed by seed."""
    standings, entrants = situation.standings, situation.competition.entrants
    alive = _without_a_place(situation)
    if situation.competition.format.opening is None:
        merit = sorted(range(len(entrants)), key=lambda team: (entrants[team].seed, team))
    else:
        merit = standings.ranking(WHOLE_FIELD).order
    exits: dict[int, str] = {}
    # Lower is better: still playing, then by how late the exit came, then by the opening stage.
    depth = {team: (2, place) for place, team in enumerate(merit)}
    if situation.competition.format.opening == "group":
        depth = {team: (2, place) for table in standings.tables for place, team in enumerate(standings.seeds(table))}
    round_order = {(one.stage, one.number): index for index, one in enumerate(situation.competition.format.rounds)}
    for state in situation.series.values():
        lateness = 2 * round_order[state.round.stage, state.round.number]
        for team in state.teams:
            if team is not None and (state.games or team == state.winner):
                won_for_a_place = team == state.winner and (
                    team == situation.champion or state.round.stage == "third-place"
                )
                depth[team] = (1, -lateness - won_for_a_place)
                if state.games:
                    exits[team] = state.round.title
    third_place_open = any(
        state.round.stage == "third-place" and not state.finished for state in situation.series.values()
    )
    if situation.champion is not None and third_place_open:
        finalists = set(next(reversed(situation.series.values())).teams)
        depth |= {team: (-1, depth[team][1]) for team in finalists if team is not None}
    depth |= {team: (0, bool(entrants[team].withdrawn)) for team in alive}
    result: list[Placing] = []
    for _, group in groupby(sorted(merit, key=depth.__getitem__), key=depth.__getitem__):
        teams, place = list(group), len(result) + 1
        result += [
            Placing(team, None, 0, None) if team in alive else Placing(team, place, len(teams) - 1, exits.get(team))
            for team in teams
        ]
    return _widen_open_rounds(situation, result)


def _widen_open_rounds(situation: Situation, listed: list[Placing]) -> list[Placing]:
    """Give early losers of an unfinished round the place that they will end with, not one behind every survivor."""
    slots = [slot for state in situation.series.values() for slot in state.series.slots]
    second_chances = {slot.series for slot in slots if isinstance(slot, LoserOf)}
    second_chances |= situation.competition.format.pool_games
    exits_to_come = Counter(
        state.round.title for key, state in situation.series.items() if not state.finished and key not in second_chances
    )
    return [
        one._replace(place=one.place - exits_to_come[one.exit], shared_with=one.shared_with + exits_to_come[one.exit])
        if one.place and one.exit
        else one
        for one in listed
    ]
