"""Read teams' rosters from a user's file."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from engine.players.minutes import ON_THE_FLOOR
from league import limits
from league.competition.facts import Entrant
from league.competition.typed_cards import TypedCard, roster_problems
from league.errors import FaultyFileError, FileError
from league.importing.players_file import PlayerRow, read_players
from league.importing.reading import ImportSummary, Reading, summarize_readings
from league.importing.team_names import TeamNames
from league.isolation import run_reader
from league.setup.players import TypedRoster
from league.text import join_few
from league.uploads import Upload

_SEVERAL_TEAMS = re.compile(r"TOT|\dTM", re.I)  # how sites mark the sum of a traded player's rows
_USUAL_OVERTIME = 0.3  # minutes, in an average game


def rosters_from_file(
    upload: Upload, entrants: Sequence[Entrant], only: int | None = None
) -> tuple[dict[int, TypedRoster], ImportSummary]:
    """Return the rosters by team, and how the file was read.

    If `only` is given, a row without a team belongs to that team, and the rows of other teams are skipped.
    """
    return run_reader(partial(_read_rosters, upload, entrants, only), [upload])


def _read_rosters(
    upload: Upload, entrants: Sequence[Entrant], only: int | None
) -> tuple[dict[int, TypedRoster], ImportSummary]:
    reading, names = read_players(upload, needs_team=only is None), TeamNames(entrants)
    rows: dict[int, list[PlayerRow]] = defaultdict(list)
    unmatched: dict[str, list[PlayerRow]] = defaultdict(list)
    for row in reading.rows:
        team = names.lookup(row.team) if row.team else only
        if isinstance(team, str) and _SEVERAL_TEAMS.fullmatch(row.team):
            reading.skip("adding up a traded player's teams")
        elif team is None or isinstance(team, str):
            reading.fault(row.row, "team", team or "the player has no team; fill it in")
            unmatched[row.team].append(row)
        elif only in (None, team):
            rows[team].append(row)
            if row.team:
                names.use(team, row.team)
        else:
            reading.skip("of another team")
    # A team may be short of players only because its name is misspelled in some rows.
    rosters = {team: _roster(reading, own, entrants[team], checks_size=not unmatched) for team, own in rows.items()}
    for own in unmatched.values():
        _record_problems(reading, [row for row in own if not row.is_coach], None, checks_size=False)
    if reading.faults:
        raise FaultyFileError(reading.faults)
    if not rows:
        of_whom = "" if only is None else f" of {entrants[only].name}"
        raise FileError(f"{upload.name} lists no players{of_whom}; add a row for each.")
    return rosters, summarize_readings([reading], names.notices())


def _roster(reading: Reading[PlayerRow], rows: list[PlayerRow], team: Entrant, checks_size: bool) -> TypedRoster:
    """Return the roster in one team's rows, and record its faults."""
    coaches, players = [row for row in rows if row.is_coach], [row for row in rows if not row.is_coach]
    for second in coaches[1:]:
        reading.fault(second.row, "role", "the team has a coach already; remove one")
    games = _games_of_team(players, team)
    players = [row._replace(typed_card=_with_plays(row, games)) for row in _who_played_most(reading, players, team)]
    _record_problems(reading, players, team, checks_size)
    return TypedRoster(
        cards=[row.typed_card for row in players] or None, coach=coaches[0].typed_card.name if coaches else None
    )


def _record_problems(
    reading: Reading[PlayerRow], players: list[PlayerRow], team: Entrant | None, checks_size: bool
) -> None:
    for problem in roster_problems([row.typed_card for row in players], team.cards if team else ()):
        row = players[problem.place]
        if not problem.is_about_size:
            reading.fault(row.row, row.headings.get(problem.field, problem.field), problem.words)
        elif team and checks_size:
            reading.fault(row.row, row.headings.get("name", "name"), f"{team.name}: {problem.words}")


def _games_of_team(players: list[PlayerRow], team: Entrant) -> int:
    """Return how many games the team had played when the table was made.

    Nobody may have played them all, but the players' minutes add up to them. A few rows tell nothing, and count
    against a whole season.
    """
    counted = [(row.games, row.typed_card.minutes or 0) for row in players if row.games]
    most = max((games for games, _ in counted), default=1)
    if len(counted) < ON_THE_FLOOR:
        return max(most, team.wins + team.losses)
    by_minutes = (
        sum(games * minutes for games, minutes in counted) / ON_THE_FLOOR / (team.game_minutes + _USUAL_OVERTIME)
    )
    return max(most, round(by_minutes))


def _with_plays(row: PlayerRow, games_of_team: int) -> TypedCard:
    if row.games is None or row.typed_card.plays is not None:
        return row.typed_card
    return row.typed_card._replace(plays=max(1, round(100 * row.games / games_of_team)))


def _who_played_most(reading: Reading[PlayerRow], players: list[PlayerRow], team: Entrant) -> list[PlayerRow]:
    """Return as many players as a team may have, and say who is left out. If the file cannot tell, return them all."""

    def time_played(row: PlayerRow) -> tuple[bool, float, float]:
        games = next(figure for figure in (row.games, row.typed_card.plays, 1) if figure is not None)
        return bool(row.typed_card.role), games * (row.typed_card.minutes or 1), row.typed_card.average or 0

    if len(players) <= limits.PLAYERS or len({time_played(row)[1:] for row in players}) == 1:
        return players
    left_out = sorted(players, key=time_played, reverse=True)[limits.PLAYERS :]
    names = join_few([row.typed_card.name for row in left_out], limits.PLAYERS)
    reading.guess(f"only the {limits.PLAYERS} who played most for {team.name} are kept, which leaves out {names}")
    rows_left_out = {row.row for row in left_out}
    return [row for row in players if row.row not in rows_left_out]
