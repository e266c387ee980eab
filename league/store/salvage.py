"""What can still be believed of a damaged competition."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import Connection

from league.competition.facts import Competition, Entrant, Game, Result
from league.competition.playing import auto_play, play_rolls
from league.competition.resolver import resolve
from league.competition.soundness import check_facts, result_problems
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
            setup = setup._replace(entrants=tuple(map(_without_nonsense, setup.entrants)))
            check_facts(setup)
            last_number = resolve(setup).last_number
    except DamageError:
        return None
    found = dict(_rows(connection, key, last_number))
    competition = _with_believable_results(setup, found)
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
    """A team can play on without its origin or its players."""
    if not (isinstance(entrant.origin, str) and team_by_origin(entrant.origin)):
        entrant = entrant._replace(origin=None)
    try:
        _ = entrant.cards  # they are unpacked only when asked for
    except NONSENSE:
        return entrant._replace(packed_cards="")
    return entrant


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


def _with_believable_results(setup: Competition, found: dict[int, Any]) -> Competition:
    intact = {}
    for number, row in found.items():
        with suppress(*NONSENSE):
            *values, checksum = row
            if checksum in (None, checksums.of_row(values)):  # the first release kept none
                intact[number] = rows.result_from(values)

    def rebuilt(game: Game) -> Result | None:
        """A garbled game played again, from its rolls or from the seed, if that gives what its checksum says."""
        row = found.get(game.number)
        if row is None or game.number in intact:
            return None
        tries = [auto_play(setup, game)]
        with suppress(*NONSENSE):
            tries.append(play_rolls(setup, game, [int(roll) for roll in row.rolls.split()]))
        return next((result for result in tries if _checksum(game.number, result) == row.checksum), None)

    situation = resolve(setup.with_results(intact), rebuilt)
    while problems := result_problems(situation):
        situation = resolve(situation.competition.without_results(problems))
    return situation.competition


def _checksum(number: int, result: Result) -> int:
    return checksums.of_row(rows.result_values(number, result).values())
