"""Work out every entrant's final place, and put the teams in order while places are still open."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

from league.competition.formats.format import WHOLE_FIELD, LoserOf
from league.competition.situation import Situation


class Placing(NamedTuple):
    team: int
    place: int | None  # the best of the places, if it is shared; None until it is known
    shared_with: int  # how many other teams were eliminated at the same point
    exit: str | None  # the title of the last round that it played


def still_in(situation: Situation) -> set[int]:
    """Return the teams that have a game to come, or may yet earn one. A team that has withdrawn is out."""
    entrants = situation.competition.entrants
    return {team for team in _without_a_place(situation) if not entrants[team].withdrawn}


def _without_a_place(situation: Situation) -> set[int]:
    """Return the teams whose final place is still open.

    That includes a withdrawn team until the opponent for its last forfeit is known.
    """
    if not situation.opening_over:
        return {entrant.id for entrant in situation.competition.entrants}
    drawn = {
        team for state in situation.series.values() if not state.finished for team in state.teams if team is not None
    }
    return drawn | situation.waiting


def placings(situation: Situation) -> list[Placing]:
    """Return every entrant's placing, best first.

    Teams eliminated in one round share a place, and are listed by seed.
    """
    standings, entrants = situation.standings, situation.competition.entrants
    alive = _without_a_place(situation)
    if situation.competition.format.opening is None:
        initial_order = sorted(range(len(entrants)), key=lambda team: (entrants[team].seed, team))
    else:
        initial_order = standings.ranking(WHOLE_FIELD).order
    exits: dict[int, str] = {}
    # A lower key is better: first the teams still playing, then the rest by how late they were eliminated, then those
    # that got no further than the opening stage.
    sort_keys = {team: (2, place) for place, team in enumerate(initial_order)}
    if situation.competition.format.opening == "group":
        sort_keys = {
            team: (2, place) for table in standings.tables for place, team in enumerate(standings.seeds(table))
        }
    round_order = {(one.stage, one.number): index for index, one in enumerate(situation.competition.format.rounds)}
    for state in situation.series.values():
        lateness = 2 * round_order[state.round.stage, state.round.number]
        for team in state.teams:
            if team is not None and (state.games or team == state.winner):
                won_for_a_place = team == state.winner and (
                    team == situation.champion or state.round.stage == "third-place"
                )
                sort_keys[team] = (1, -lateness - won_for_a_place)
                if state.games:
                    exits[team] = state.round.title
    third_place_open = any(
        state.round.stage == "third-place" and not state.finished for state in situation.series.values()
    )
    if situation.champion is not None and third_place_open:
        finalists = set(next(reversed(situation.series.values())).teams)
        sort_keys |= {team: (-1, sort_keys[team][1]) for team in finalists if team is not None}
    sort_keys |= {team: (0, bool(entrants[team].withdrawn)) for team in alive}
    result: list[Placing] = []
    for _, group in groupby(sorted(initial_order, key=sort_keys.__getitem__), key=sort_keys.__getitem__):
        teams, place = list(group), len(result) + 1
        result += [
            Placing(team, None, 0, None) if team in alive else Placing(team, place, len(teams) - 1, exits.get(team))
            for team in teams
        ]
    return _widen_open_rounds(situation, result)


def _widen_open_rounds(situation: Situation, listed: list[Placing]) -> list[Placing]:
    """Give the early losers of an unfinished round the place that they will end with.

    Otherwise they would be placed behind teams that are still playing but will lose in the same round.
    """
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
