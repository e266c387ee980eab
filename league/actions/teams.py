"""Changes to entrants: a new name, a replacement, a withdrawal, a tie settled by hand."""

from collections.abc import Sequence

from league.actions.editing import Edit, Outcome, editing
from league.competition.facts import Entrant
from league.competition.naming import find_entrant
from league.competition.placings import still_in
from league.errors import GameError, NameTakenError, OptionError
from league.history.teams import find_real_team, parse_team
from league.setup.entrants import new_code, spellings
from league.store.database import Database
from league.text import checked_name


def rename_team(database: Database, name: str, team: str, new_name: str) -> tuple[Outcome, Entrant]:
    """Like the others here, gives the entrant as it was."""
    new_name = checked_name(new_name, "team")
    with editing(database, name) as edit:
        old = find_entrant(edit.competition.entrants, team)
        return _save(edit, old._replace(name=new_name), f"renaming {old.name} to {new_name}"), old


def replace_team(
    database: Database, name: str, team: str, newcomer: str, force: bool = False
) -> tuple[Outcome, Entrant]:
    new = parse_team(newcomer)
    with editing(database, name) as edit:
        competition = edit.competition
        old = find_entrant(competition.entrants, team)
        if any(game.involves(old.id) and (game.score or game.begun) for game in edit.situation.games):
            raise GameError(f"{old.name} has already played and cannot be replaced; undo its games, or --withdraw it.")
        if new.origin and (real := find_real_team(new.origin)).season == competition.year:
            new = real.at_home()
        new = old._replace(
            code=new.code or new_code(new.name, spellings([one for one in competition.entrants if one != old])),
            **{field: getattr(new, field) for field in ("name", "wins", "losses", "roles", "origin", "withdrawn")},
        )
        # An order settled for the old team says nothing of the new one.
        kept = (tuple(one for one in teams if one != old.id) for teams in competition.settlements)
        settlements = tuple(teams for teams in kept if len(teams) > 1)
        return _save(edit, new, f"replacing {old.name} with {new.name}", force, settlements), old


def withdraw_team(database: Database, name: str, team: str, force: bool = False) -> tuple[Outcome, Entrant]:
    with editing(database, name) as edit:
        entrants = edit.competition.entrants
        old = find_entrant(entrants, team)
        if old.withdrawn or old.id not in still_in(edit.situation):
            return Outcome(edit.situation, False, []), old
        turn = 1 + max(entrant.withdrawn for entrant in entrants)
        return _save(edit, old._replace(withdrawn=turn), f"withdrawing {old.name}", force), old


def settle(database: Database, name: str, teams: Sequence[str], force: bool = False) -> tuple[Outcome, list[Entrant]]:
    with editing(database, name) as edit:
        competition, tally = edit.competition, edit.situation.standings.tally
        named = [find_entrant(competition.entrants, team) for team in teams]
        order = tuple(entrant.id for entrant in named)
        if len(set(order)) < max(2, len(order)):
            raise OptionError("Settling a tie takes two or more different teams; name each once, the best first.")
        if competition.kind == "tournament" and competition.format.opening is None:
            raise OptionError(f"{competition.name} is a knockout, which has no ties; correct a game with 'score'.")
        if len(set(map(tally.percentage, order))) > 1:
            records = ", ".join(f"{one.name} {tally.wins[one.id]}-{tally.losses[one.id]}" for one in named)
            raise OptionError(f"Those teams are not tied ({records}); name teams with the same percentage.")
        earlier = tuple(one for one in competition.settlements if not set(one) <= set(order))
        after = edit.guarded(competition._replace(settlements=(*earlier, order)), force)
        return edit.save(after, f"settling {', '.join(entrant.code for entrant in named)}"), named


def _save(
    edit: Edit,
    new: Entrant,
    description: str,
    force: bool = False,
    settlements: tuple[tuple[int, ...], ...] | None = None,
) -> Outcome:
    competition = edit.competition
    for other in competition.entrants:
        if other.id != new.id and spellings([other]) & spellings([new]):
            raise NameTakenError(
                f"{other.name} ({other.code}) is already in {competition.name}; choose another name or team."
            )
    entrants = tuple(new if entrant.id == new.id else entrant for entrant in competition.entrants)
    settlements = competition.settlements if settlements is None else settlements
    return edit.save(edit.guarded(competition._replace(entrants=entrants, settlements=settlements), force), description)
