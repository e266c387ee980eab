"""What can still be believed of a damaged competition."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import Connection

from engine.matchup import SEASON_GAMES
from league.competition.facts import Competition, Entrant, Game, Result
from league.competition.playing import auto_play, play_rolls
from league.competition.resolver import resolve
from league.competition.soundness import check_facts, check_versions, result_problems
from league.errors import DamageError
from league.history.teams import team_by_origin
from league.store import checksums, heads, loading, rows
from league.store.damage import NONSENSE, any_text, as_damage
from league.store.models import BOX_SCORES


class Salvaged(NamedTuple):
    competition: Competition
    is_setup_proved: bool  # its teams, schedule and format agree with their checksum
    are_results_proved: bool  # and so do its results: none is missing
    lost: list[int]  # games that are known to have had a result


def salvage(connection: Connection, key: int) -> Salvaged | None:
    """None if its teams, schedule or format make no sense."""
    try:
        with as_damage(str), any_text(connection):
            setup, checksum = loading.read_setup(connection, key)
            has_versions = any(entrant.packed_versions for entrant in setup.entrants)
            setup = setup._replace(entrants=tuple(map(_without_nonsense, setup.entrants)))
            check_facts(setup)
            last_number = resolve(setup).last_number
    except DamageError:
        return None
    found = dict(_rows(connection, key, last_number))
    competition = _with_believable_results(setup, found, has_versions)
    kept = checksums.combined(_checksum(number, result) for number, result in competition.results.items())
    is_setup_proved = are_results_proved = False
    with suppress(DamageError), as_damage(str):
        head = heads.read(connection, key)
        are_results_proved = kept == head.results_checksum
        is_setup_proved = checksum == head.setup_checksum
    return Salvaged(
        competition=competition,
        is_setup_proved=is_setup_proved,
        are_results_proved=are_results_proved,
        lost=[] if are_results_proved else sorted(found.keys() - competition.results.keys()),
    )


def _without_nonsense(entrant: Entrant) -> Entrant:
    """Drop what is corrupt of a team's origin, rating, players and earlier versions. It can play on without them."""
    if not (isinstance(entrant.origin, str) and team_by_origin(entrant.origin)):
        entrant = entrant._replace(origin=None)
    if entrant.given_rating not in range(SEASON_GAMES + 1):
        entrant = entrant._replace(given_rating=None)
    for rest in (entrant, entrant._replace(packed_cards=""), entrant._replace(packed_versions="")):
        with suppress(*NONSENSE):
            check_versions(rest)
            return rest
    return entrant._replace(packed_cards="", packed_versions="")


def _rows(connection: Connection, key: int, last_number: int) -> Iterator[tuple[int, Any]]:
    """One by one, so that a row that cannot be read takes no other with it."""
    for number in range(1, last_number + 1):
        try:
            with as_damage(str), any_text(connection):
                columns = (*rows.RESULT_COLUMNS, "checksum")
                found = loading.numbered(connection, BOX_SCORES, columns, key, BOX_SCORES.c.number == number)
        except DamageError:
            yield number, None
        else:
            yield from ((number, row) for row in found)


def _with_believable_results(setup: Competition, found: dict[int, Any], has_versions: bool) -> Competition:
    intact = {}
    for number, row in found.items():
        with suppress(*NONSENSE):
            *values, checksum = row
            if checksum in (None, rows.result_checksum(values)):  # the first release kept none
                intact[number] = _with_known_versions(setup, rows.result_from(values))

    def rebuilt(game: Game) -> Result | None:
        """A garbled game played again, from its rolls or from the seed, if that gives what its checksum says."""
        row = found.get(game.number)
        if row is None or game.number in intact:
            return None
        tries = [auto_play(setup, game)]
        with suppress(*NONSENSE):
            tries.append(play_rolls(setup, game, [int(roll) for roll in row.rolls.split()]))
        tries = [setup.with_versions(game.number, result) for result in tries]
        return next((result for result in tries if _checksum(game.number, result) == row.checksum), None)

    situation = resolve(setup._replace(results=intact), rebuilt)
    if has_versions or any(row and row.versions for row in found.values()):
        situation = resolve(_without_rolls(situation.competition, result_problems(situation)))
    while problems := result_problems(situation):
        situation = resolve(situation.competition.without_results(problems))
    return situation.competition


def _with_known_versions(setup: Competition, result: Result) -> Result:
    """Put today's version of a team in the place of one that was lost."""
    visitor, home = (setup.entrants[team].version_number for team in (result.visitor, result.home))
    return result._replace(versions=(min(result.versions[0], visitor), min(result.versions[1], home)))


def _without_rolls(competition: Competition, numbers: Iterable[int]) -> Competition:
    """Keep only the scores of these games, whose rolls may need a version of a team that was lost."""
    results = competition.results
    scores = {number: results[number]._replace(rolls=None) for number in numbers if results[number].status == "final"}
    return competition.with_results(scores)


def _checksum(number: int, result: Result) -> int:
    return rows.result_checksum(rows.result_values(number, result).values())
