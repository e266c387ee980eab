"""Read what is left of one damaged competition. No value is guessed, and everything that is dropped is listed."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, get_args

from sqlalchemy import Connection

from engine.rules.matchup import GAME_MINUTES, HOME_EDGE, SEASON_GAMES
from league.colors import STORED_COLORS
from league.competition.facts import Absences, Competition, Entrant, Result
from league.competition.resolver import resolve
from league.competition.validation import (
    check_era,
    check_facts,
    check_first_dates,
    check_moves,
    check_versions,
    result_problems,
)
from league.errors import DamageError
from league.market.drafting import check_pool
from league.real_leagues.teams import team_by_origin
from league.store import checksums, heads, loading, rows
from league.store.damage import CORRUPT_DATA_ERRORS, allow_invalid_text, as_damage
from league.store.models import BOX_SCORES


class Salvaged(NamedTuple):
    competition: Competition
    is_setup_verified: bool  # its name, teams, schedule and format match the one checksum that covers them
    stripped_teams: list[str]  # teams that lost their players, their ratings, their era or their link to a real team
    lost_absences: bool  # it lost its choice of absences or its first dates, which settle who misses which games
    lost_picks: bool  # it lost its draft, or the picks from some point on
    lost_games: list[int]  # games whose results were stored but are lost
    games_without_rolls: list[int]  # games that lost their rolls but still have a score
    may_lack_results: bool  # results may also be missing from games that are not listed


def salvage(connection: Connection, key: int) -> Salvaged | None:
    """Return what can be saved of a competition, or None if its teams, schedule or format make no sense."""
    with suppress(DamageError), as_damage(), allow_invalid_text(connection):
        return _salvage(connection, key)
    return None


def _salvage(connection: Connection, key: int) -> Salvaged:
    setup_checksum = results_checksum = None
    with suppress(DamageError), as_damage():
        head = heads.read(connection, key)
        results_checksum = head.results_checksum
        setup_checksum = head.setup_checksum
    unreadable = _unreadable_facts(connection, key)
    as_stored, checksum = loading.read_setup(connection, key, without=unreadable)
    is_setup_verified = checksum == setup_checksum
    setup = as_stored
    if not is_setup_verified:
        setup = setup._replace(entrants=tuple(map(_without_corrupt_parts, setup.entrants)))
    setup = _without_corrupt_picks(setup)
    check_facts(setup)

    found = dict(_result_rows(connection, key, resolve(setup).last_number))
    readable = {number: row for number, row in found.items() if row}
    calculated = {number: rows.result_checksum(row[:-1]) for number, row in readable.items()}
    # If the total matches, every result is right, and only a row's own checksum can be corrupt.
    total_matches = checksums.combined(calculated.values()) == results_checksum
    verified = {number: row for number, row in readable.items() if total_matches or calculated[number] == row.checksum}
    stored_total = checksums.combined(row.checksum for row in readable.values() if isinstance(row.checksum, int))

    with_rolls = setup._replace(results=dict(_results(setup, verified)))
    competition = with_rolls if is_setup_verified else _without_contradicted_rolls(with_rolls)
    while problems := result_problems(resolve(competition)):
        competition = competition.without_results(problems)
    return Salvaged(
        competition=competition,
        is_setup_verified=is_setup_verified,
        stripped_teams=[now.name for was, now in zip(as_stored.entrants, setup.entrants, strict=True) if was != now],
        lost_absences=bool(unreadable),
        lost_picks=setup.draft != as_stored.draft,
        lost_games=sorted(found.keys() - competition.results.keys()),
        games_without_rolls=[n for n, one in competition.results.items() if one.rolls != with_rolls.results[n].rolls],
        may_lack_results=not total_matches and stored_total != results_checksum,
    )


def _unreadable_facts(connection: Connection, key: int) -> list[str]:
    """Return which of the facts `absences` and `first_dates` are corrupt. No score depends on them."""
    competition, _ = loading.read_setup(connection, key, without=["first_dates"])
    unreadable = [] if competition.absences in get_args(Absences) else ["absences"]
    try:
        with as_damage():
            check_first_dates(loading.read_setup(connection, key)[0])
    except DamageError:
        unreadable.append("first_dates")
    return unreadable


def _without_corrupt_picks(competition: Competition) -> Competition:
    """Take a draft that is under way back to before its first corrupt pick.

    If that does not help, or the draft is over, drop its record. The teams keep the cards that they have.
    """
    if (draft := competition.draft) is None:
        return competition
    counts = range(len(draft.picks), -1, -1) if competition.is_drafting else [len(draft.picks)]
    for count in counts:
        candidate = competition._replace(draft=draft._replace(picks=draft.picks[:count]))
        with suppress(DamageError), as_damage():
            check_moves(candidate)
            check_pool(candidate)
            return candidate
    return competition._replace(draft=None)


def _without_corrupt_parts(entrant: Entrant) -> Entrant:
    """Drop a team's origin, era, colors, rating, players or earlier versions if they are corrupt. It can still play."""
    try:
        check_era(entrant)
    except CORRUPT_DATA_ERRORS:
        entrant = entrant._replace(game_minutes=GAME_MINUTES, not_kept=(), home_edge=HOME_EDGE)
    if not (isinstance(entrant.origin, str) and team_by_origin(entrant.origin)):
        entrant = entrant._replace(origin=None)
    if not STORED_COLORS.fullmatch(str(entrant.colors)):
        entrant = entrant._replace(colors=None)
    if entrant.given_rating not in range(SEASON_GAMES + 1):
        entrant = entrant._replace(given_rating=None)
    for candidate in (entrant, entrant._replace(packed_cards=""), entrant._replace(packed_versions="")):
        with suppress(*CORRUPT_DATA_ERRORS):
            check_versions(candidate)
            return candidate
    return entrant._replace(packed_cards="", packed_versions="")


def _result_rows(connection: Connection, key: int, last_number: int) -> Iterator[tuple[int, Any]]:
    """Yield each game's number with its row, or with None if that cannot be read. Rows are read one at a time."""
    columns = (*rows.RESULT_COLUMNS, "checksum")
    for number in range(1, last_number + 1):
        try:
            with as_damage():
                found = loading.read_game_rows(connection, BOX_SCORES, columns, key, BOX_SCORES.c.number == number)
        except DamageError:
            yield number, None
        else:
            yield from ((number, row) for row in found)


def _results(setup: Competition, verified: Mapping[int, Any]) -> Iterator[tuple[int, Result]]:
    """Yield the results in these rows. Where an earlier version of a team was lost, use the current one."""
    for number, row in verified.items():
        with suppress(*CORRUPT_DATA_ERRORS):
            result = rows.result_from(row[:-1])
            visitor, home = (setup.entrants[team].version_number for team in (result.visitor, result.home))
            yield number, result._replace(versions=(min(result.versions[0], visitor), min(result.versions[1], home)))


def _without_contradicted_rolls(competition: Competition) -> Competition:
    """Drop the rolls of each game whose rolls give a different score, since a team's strength must be corrupt."""
    results = competition.results
    finished = [number for number in result_problems(resolve(competition)) if results[number].status == "final"]
    return competition.with_results({number: results[number]._replace(rolls=None) for number in finished})
