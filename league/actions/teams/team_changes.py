"""Rename, replace or withdraw a team, choose its colors, and settle ties by hand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from league.actions.editing import Edit, editing
from league.actions.friends import invites
from league.actions.support.access import Access, Change, Outcome
from league.colors import parse_colors
from league.competition.facts import Competition, Entrant
from league.competition.naming import find_entrant
from league.competition.progress.draft_first import check_draft_is_over
from league.competition.progress.placings import still_in
from league.competition.progress.withdrawal import withdrawn_entrant
from league.errors import GameError, NameTakenError, OptionError, errors_for_field
from league.notices import Notice, warning
from league.real_leagues.leagues import league_of
from league.real_leagues.teams import parse_team, team_by_origin
from league.setup.entrants import name_and_code_keys, new_code
from league.setup.players import with_players
from league.store.log import Action
from league.text import join_all, validate_name


@dataclass(frozen=True, kw_only=True)
class TeamChange(Change):
    team: str  # its code, or part of its name


@dataclass(frozen=True, kw_only=True)
class RenameTeamRequest(TeamChange):
    new_name: str


@dataclass(frozen=True, kw_only=True)
class ColorsRequest(TeamChange):
    colors: str  # one or two, as typed; empty for the team's usual ones


@dataclass(frozen=True, kw_only=True)
class ReplaceTeamRequest(TeamChange):
    newcomer: str


@dataclass(frozen=True, kw_only=True)
class SettleRequest(Change):
    teams: Sequence[str]  # the best first


@dataclass(frozen=True, kw_only=True)
class ClearTieRequest(Change):
    teams: Sequence[str]  # some or all of the teams whose tie was settled


def rename_team(access: Access, request: RenameTeamRequest) -> Outcome:
    with editing(access, request) as edit, errors_for_field("new_name"):
        old, name = entrant_of(edit, request), validate_name(request.new_name, "team")
        new = old._replace(name=name)
        _check_name_is_free(edit.competition, new)
        after = edit.resolve_or_refuse(edit.competition.with_entrant(new))
        return edit.save(
            after, Action("rename-team", f"renaming {old.name} to {name}"), f"{old.name} is now called {name}."
        )


def set_colors(access: Access, request: ColorsRequest) -> Outcome:
    """Choose a team's colors, or give it its usual ones again. Its guest owner may do this too."""
    with editing(access, request) as edit:
        old = entrant_of(edit, request)
        new = old._replace(colors=str(parse_colors(request.colors)) if request.colors.strip() else None)
        if new == old:
            return edit.unchanged(f"{old.name} has those colors already")
        after = edit.resolve_or_refuse(edit.competition.with_entrant(new))
        done = f"The colors of {old.name} are now {new.colors or 'its usual ones'}."
        return edit.save(after, Action("colors", f"changing the colors of {old.name}"), done)


def replace_team(access: Access, request: ReplaceTeamRequest) -> Outcome:
    """Put another team in the place of one that has not played."""
    with editing(access, request) as edit, errors_for_field("newcomer"):
        check_draft_is_over(edit.competition, "No team can be replaced")
        competition, old = edit.competition, entrant_of(edit, request)
        new = parse_team(request.newcomer, competition.format.league)
        if any(game.involves(old.id) and game.has_started for game in edit.situation.games):
            raise GameError(
                f"{old.name} has already played and cannot be replaced; undo its games, or withdraw it.", field="team"
            )
        if competition.draft:
            raise GameError(
                f"{old.name} has drafted its players and cannot be replaced; rename or withdraw it.", field="team"
            )
        if any(total.team == old.id for move in competition.moves for total in move.totals):
            raise GameError(
                f"{old.name} has had a trade or an injury and cannot be replaced; undo that move, or withdraw it.",
                field="team",
            )
        real = team_by_origin(new.origin) if new.origin else None
        if real and (real.league, real.season) == (league_of(competition.format.league).key, competition.year):
            new = real.as_season_entrant()
        new = new._replace(
            code=new.code
            or new_code(new.name, name_and_code_keys([one for one in competition.entrants if one != old])),
            **{field: getattr(old, field) for field in ("id", "conference", "division", "group", "seed", "owner")},
        )
        (new,) = with_players([new], competition.rules)
        # A tie that was settled for the old team does not apply to the new one.
        kept = (tuple(one for one in teams if one != old.id) for teams in competition.settlements)
        competition = competition._replace(settlements=tuple(teams for teams in kept if len(teams) > 1))
        done = f"Replaced {old.name} with {new.name} ({new.code}, {new.wins}-{new.losses})."
        old_owners = _owners_of(edit, old)
        _check_name_is_free(competition, new)
        _check_players_are_free(competition, new)
        after = edit.resolve_or_refuse(competition.with_replacement(new))
        saved = edit.save(after, Action("replace-team", f"replacing {old.name} with {new.name}"), done)
        lost_team = [who for who in old_owners if who not in _owners_of(edit, new)]
        return replace(saved, notices=(*saved.notices, *(_watch_only_warning(who, old, new) for who in lost_team)))


def withdraw_team(access: Access, request: TeamChange) -> Outcome:
    """Withdraw a team, which forfeits the rest of its games."""
    with editing(access, request) as edit:
        check_draft_is_over(edit.competition, "No team can withdraw")
        old = entrant_of(edit, request)
        if old.withdrawn or old.id not in still_in(edit.situation):
            return edit.unchanged(f"{old.name} has no games left")
        gone = withdrawn_entrant(edit.situation, old.id)
        after = edit.resolve_or_refuse(edit.competition.with_entrant(gone))
        ranking = " and it ranks last" if gone.left_in else ""
        done = f"Withdrew {old.name}; the rest of its games are forfeited{ranking}."
        return edit.save(after, Action("withdraw", f"withdrawing {old.name}"), done)


def settle(access: Access, request: SettleRequest) -> Outcome:
    """Order tied teams by hand."""
    with editing(access, request) as edit, errors_for_field("teams"):
        competition, standings = edit.competition, edit.situation.standings
        tally = standings.tally
        named = [find_entrant(competition.entrants, team) for team in request.teams]
        order = tuple(entrant.id for entrant in named)
        if len(set(order)) < max(2, len(order)):
            raise OptionError("Settling a tie takes two or more different teams; name each once, the best first.")
        if competition.kind == "tournament" and competition.format.opening is None:
            raise OptionError(f"{competition.name} is a knockout, which has no ties; correct a game's score instead.")
        if len(set(map(tally.percentage, order))) > 1:
            records = ", ".join(f"{one.name} {tally.wins[one.id]}-{tally.losses[one.id]}" for one in named)
            raise OptionError(f"Those teams are not tied ({records}); name teams with the same percentage.")
        if len(set(map(standings.record, order))) > 1:
            gone = next(one for one in named if one.id in standings.unplaced)
            raise OptionError(f"{gone.name} has left and ranks last; name only teams that are still there.")
        earlier = tuple(one for one in competition.settlements if not set(one) <= set(order))
        after = edit.resolve_or_refuse(competition._replace(settlements=(*earlier, order)))
        done = f"Settled by hand, in this order: {join_all([entrant.name for entrant in named])}."
        return edit.save(after, Action("settle", f"settling {', '.join(entrant.code for entrant in named)}"), done)


def clear_tie(access: Access, request: ClearTieRequest) -> Outcome:
    """Take back an order that was given by hand, so that the tiebreakers decide again.

    The order of exactly these teams is cleared if there is one, and otherwise every order that has them all.
    """
    with editing(access, request) as edit, errors_for_field("teams"):
        competition = edit.competition
        named = [find_entrant(competition.entrants, team) for team in request.teams]
        if not named:
            raise OptionError("Name a team of the tie that you want to clear.")
        ids = {entrant.id for entrant in named}
        having_all = [order for order in competition.settlements if ids <= set(order)]
        cleared = [order for order in having_all if ids == set(order)] or having_all
        if not cleared:
            return edit.unchanged(f"No tie with {join_all([entrant.name for entrant in named])} was settled by hand")
        kept = tuple(order for order in competition.settlements if order not in cleared)
        teams = [competition.entrants[team] for team in dict.fromkeys(team for order in cleared for team in order)]
        done = f"Cleared the order of {join_all([team.name for team in teams])}; the tiebreakers decide again."
        after = edit.resolve_or_refuse(competition._replace(settlements=kept))
        codes = ", ".join(team.code for team in teams)
        return edit.save(after, Action("clear-tie", f"clearing the order of {codes}"), done)


def entrant_of(edit: Edit, request: TeamChange) -> Entrant:
    with errors_for_field("team"):
        return find_entrant(edit.competition.entrants, request.team)


def _owners_of(edit: Edit, team: Entrant) -> list[str]:
    return invites.linked_owners(edit.connection, edit.stored).get(team.id, [])


def _watch_only_warning(who: str, old: Entrant, new: Entrant) -> Notice:
    why = f"The link for {who} followed {old.name} from an earlier season, so it now only watches"
    return warning("links", f"{why}; to give them {new.name}, revoke it and invite them again.")


def _check_players_are_free(competition: Competition, new: Entrant) -> None:
    """Refuse a team one of whose players has been signed by another, since a card cannot play for both."""
    players = {new.player_id(card) for card in new.cards}
    for other in competition.entrants:
        for card in other.cards:
            if other.id != new.id and card.lasting_id in players:
                raise OptionError(f"{card.name} of {new.name} is on {other.name} here; release that player first.")


def _check_name_is_free(competition: Competition, new: Entrant) -> None:
    for other in competition.entrants:
        if other.id != new.id and name_and_code_keys([other]) & name_and_code_keys([new]):
            raise NameTakenError(
                f"{other.name} ({other.code}) is already in {competition.name}; choose another name or team."
            )
