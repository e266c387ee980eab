"""Read teams' rosters from a user's file."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from league.competition.card_drafts import roster_problems
from league.competition.facts import Entrant
from league.errors import FaultyFileError, FileError
from league.importing.players_file import PlayerRow, read_players
from league.importing.reading import ImportSummary, summarize_readings
from league.importing.team_names import TeamNames
from league.isolation import run_reader
from league.setup.players import RosterDraft
from league.uploads import Upload


def rosters_from_file(
    upload: Upload, entrants: Sequence[Entrant], only: int | None = None
) -> tuple[dict[int, RosterDraft], ImportSummary]:
    """Return the rosters by team, and how the file was read.

    If `only` is given, a row without a team belongs to that team, and the rows of other teams are skipped.
    """
    return run_reader(partial(_read_rosters, upload, entrants, only), [upload])


def _read_rosters(
    upload: Upload, entrants: Sequence[Entrant], only: int | None
) -> tuple[dict[int, RosterDraft], ImportSummary]:
    reading, names = read_players(upload, needs_team=only is None), TeamNames(entrants)
    rows: dict[int, list[PlayerRow]] = defaultdict(list)
    unmatched: dict[str, list[PlayerRow]] = defaultdict(list)
    for row in reading.rows:
        team = names.lookup(row.team) if row.team else only
        if team is None or isinstance(team, str):
            reading.fault(row.row, "team", team or "the player has no team; fill it in")
            unmatched[row.team].append(row)
        elif only in (None, team):
            rows[team].append(row)
            if row.team:
                names.use(team, row.team)
        else:
            reading.skip("of another team")
    for team_rows in (*rows.values(), *unmatched.values()):
        players = [row for row in team_rows if not row.is_coach]
        for problem in roster_problems([row.draft for row in players]):
            # A team may be short of players only because its name is misspelled in some rows.
            if not (unmatched and problem.is_about_size):
                reading.fault(players[problem.place].row, problem.field, problem.words)
        for second in [row for row in team_rows if row.is_coach][1:]:
            reading.fault(second.row, "role", "the team has a coach already; remove one")
    if reading.faults:
        raise FaultyFileError(reading.faults)
    if not rows:
        of_whom = "" if only is None else f" of {entrants[only].name}"
        raise FileError(f"{upload.name} lists no players{of_whom}; add a row for each.")
    rosters = {
        team: RosterDraft(
            cards=[row.draft for row in team_rows if not row.is_coach] or None,
            coach=next((row.draft.name for row in team_rows if row.is_coach), None),
        )
        for team, team_rows in rows.items()
    }
    return rosters, summarize_readings([reading], names.notices())
