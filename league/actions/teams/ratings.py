"""Set each team's rating and owner."""

from collections.abc import Mapping
from dataclasses import dataclass

from engine.errors import Field
from engine.rules.matchup import SEASON_GAMES
from league.actions.editing import editing
from league.actions.support.access import Access, Change, Outcome
from league.competition.facts import Entrant
from league.competition.naming import find_entrant
from league.competition.progress.draft_first import check_draft_is_over
from league.competition.resolver import resolve
from league.errors import OptionError, errors_for_field
from league.setup.entrants import with_rating
from league.store.log import Action
from league.text import join_few, validate_name


@dataclass(frozen=True, kw_only=True)
class RatingsRequest(Change):
    ratings: Mapping[str, int]  # wins out of 82, by team; a team's current rating changes nothing


@dataclass(frozen=True, kw_only=True)
class OwnersRequest(Change):
    owners: Mapping[str, str]  # by team; empty for none


def set_ratings(access: Access, request: RatingsRequest) -> Outcome:
    """Set the teams' ratings, as wins out of 82. They apply to the games not yet begun."""
    with editing(access, request) as edit, errors_for_field("ratings"):
        check_draft_is_over(edit.competition, "No rating can be set")
        competition, changes = edit.competition, []
        has_begun = any(game.has_started for game in edit.situation.games)
        for team, rating in request.ratings.items():
            old = find_entrant(competition.entrants, team)
            if not 0 <= rating <= SEASON_GAMES:
                raise OptionError(
                    Field("ratings"), f" {rating} is not possible for {old.name}; give 0 to {SEASON_GAMES} wins."
                )
            if rating != old.rating:
                competition = competition.with_entrant(_apply_rating(old, rating, has_begun))
                changes.append(f"{old.name} from {old.rating} to {rating}")
        if not changes:
            return edit.unchanged("The teams have those ratings already")
        done = (
            f"Rated {join_few(changes)} wins of {SEASON_GAMES}{', for the games not yet begun' if has_begun else ''}."
        )
        return edit.save(edit.resolve_or_refuse(competition), Action("rating", f"rating {join_few(changes, 3)}"), done)


def _apply_rating(entrant: Entrant, rating: int, has_begun: bool) -> Entrant:
    """Return the team with this rating.

    A real team's record stays, and so does any team's once games have begun, because home court and reseeding may
    depend on it.
    """
    entrant = entrant._replace(packed_effect=entrant.effect_without_shift)
    if entrant.origin or has_begun:
        return entrant._replace(given_rating=None if rating == entrant.entered_rating else rating)
    return with_rating(entrant, rating)


def set_owners(access: Access, request: OwnersRequest) -> Outcome:
    """Set the names of the teams' owners. This makes no private link."""
    with editing(access, request) as edit, errors_for_field("owners"):
        competition, entrants, changes = edit.competition, list(edit.competition.entrants), []
        for team, text in request.owners.items():
            old = find_entrant(competition.entrants, team)
            owner = validate_name(text, "team owner") if text.strip() else None
            if owner != old.owner:
                entrants[old.id] = old._replace(owner=owner)
                changes.append(f"{old.name} to {owner or 'nobody'}")
        after = resolve(competition._replace(entrants=tuple(entrants)))
        return edit.save(after, Action("owner", f"giving {join_few(changes, 3)}"), f"Gave {join_few(changes)}.")
