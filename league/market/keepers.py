"""Carry a keeper league into its next season: its players get their next cards, and a draft fills the rosters."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.players.lineup import FEWEST_DRESSED
from league import limits
from league.competition.attendance import CLOSING_DAY, is_there
from league.competition.facts import Competition
from league.competition.moves import Pick, PlayerDraft, Turn
from league.competition.off_season import PlayerChange
from league.competition.progress.placings import placings
from league.competition.situation import Situation
from league.errors import OptionError
from league.market.drafting import win_totals, with_draft
from league.market.real_players import RealPlayer, real_players
from league.notices import Notice, notice
from league.real_leagues.franchises import franchise_key
from league.real_leagues.leagues import leagues_named
from league.real_leagues.seasons import real_seasons
from league.text import count_of


class _Held(NamedTuple):
    """Holds a player who belonged to a team when the last season ended."""

    team: int
    name: str
    person: int | None  # None for a made-up player or a card of another year, who has no next card in the pool
    was_away: bool = False


def is_keeper_league(competition: Competition) -> bool:
    """Check whether a competition's players were drafted from one real season."""
    return competition.draft is not None and competition.draft.first_season == competition.draft.last_season


def check_next_pool_exists(last: Competition) -> None:
    """Raise `OptionError` if this is a keeper league whose players have no next real season."""
    if last.draft and is_keeper_league(last):
        season = last.draft.last_season
        if not any(season + 1 in real_seasons(one.key) for one in leagues_named(last.draft.league)):
            raise OptionError(
                f"The players of {last.name} are those of {season}, their last real season, so no season follows; "
                "start a new draft to keep playing."
            )


def with_keepers(finished: Situation, new: Competition) -> tuple[Competition, list[Notice]]:
    """Give a keeper league's new season the players that its teams keep, and the draft that fills their rosters."""
    last = finished.competition
    assert last.draft and new.off_season
    season = last.draft.last_season + 1
    pool = _by_person(last.draft.league, season)
    successors = _successors(last, new)
    kept, changes = _keep(last, successors, pool)
    places = {successors[one.team]: place for place, one in enumerate(placings(finished), 1) if one.team in successors}
    newcomers = [team.id for team in new.entrants if team.id not in places]
    order = [*newcomers, *sorted(places, key=places.__getitem__, reverse=True)]
    have = Counter(pick.team for pick in kept)
    size = _size_that_fits([have[team] for team in order], last.draft.roster_size, len(pool), season)
    turns = (Turn(number, team) for number in range(1, size + 1) for team in order if have[team] + number <= size)
    draft = last.draft._replace(first_season=season, last_season=season, turns=tuple(turns), picks=(), kept=kept)
    teams = tuple(
        one._replace(rating=rating, place=places.get(team))
        for team, (one, rating) in enumerate(zip(new.off_season.teams, win_totals(new, draft), strict=True))
    )
    new = new._replace(off_season=new.off_season._replace(teams=teams, players=changes))
    too_few = f"The pool of {season} is small, so the draft fills the rosters only to {size} players."
    return with_draft(new, draft), [notice("picks", too_few)] if size < draft.roster_size else []


def new_players(competition: Competition) -> list[RealPlayer]:
    """Return the players of a keeper league's pool who were neither in last season's nor kept, the best first."""
    draft = competition.draft
    assert draft
    known = {*_by_person(draft.league, draft.last_season - 1), *(pick.person for pick in draft.kept)}
    return [one for one in _by_person(draft.league, draft.last_season).values() if one.person not in known]


def _by_person(league: str, season: int) -> dict[int, RealPlayer]:
    """Return a season's players, the best first. Someone who played in two leagues has the better card."""
    players: dict[int, RealPlayer] = {}
    for one in sorted(real_players(league, season, season), key=lambda one: -one.season_worth):
        players.setdefault(one.person, one)
    return players


def _successors(last: Competition, new: Competition) -> dict[int, int]:
    """Return the new id of each team whose franchise plays on, by its old id."""
    now = {franchise_key(new, team): team.id for team in new.entrants}
    return {team.id: now[key] for team in last.entrants if (key := franchise_key(last, team)) in now}


def _keep(
    last: Competition, successors: dict[int, int], pool: dict[int, RealPlayer]
) -> tuple[tuple[Pick, ...], tuple[PlayerChange, ...]]:
    """Return the players that the teams keep, and what became of the others."""
    assert last.draft
    season = last.draft.last_season + 1
    later = sorted(real_players(last.draft.league, season + 1), key=lambda one: -one.season)
    comes_back = {one.person: one.season for one in later}  # each person's earliest season is written last
    kept: list[Pick] = []
    changes: list[PlayerChange] = []
    seen: set[int] = set()
    for old_team, name, person, was_away in _held(last, last.draft):
        team = successors.get(old_team)
        change = PlayerChange(name, last.entrants[old_team].name, "released", person)
        if person is None or person in seen:
            changes.append(change)
            continue
        seen.add(person)
        if person not in pool and person not in comes_back:
            changes.append(change._replace(kind="retired"))
        elif team is None:
            continue  # the players of a team that has gone belong to nobody
        elif person not in pool:
            changes.append(change._replace(kind="away", team=team, returns=comes_back[person]))
        elif sum(pick.team == team for pick in kept) == limits.PLAYERS:
            changes.append(change)
        else:
            kept.append(Pick(team, person, season, pool[person].card.name))
            changes += [change._replace(kind="back", team=team)] if was_away else []
    return tuple(kept), tuple(changes)


def _held(last: Competition, draft: PlayerDraft) -> Iterator[_Held]:
    """Yield everyone on a closing roster, the best first, and then those who were away."""
    closing = [(team, card) for team in last.entrants for card in team.cards if is_there(card, CLOSING_DAY)]
    for team, card in sorted(closing, key=lambda pair: -(pair[1].worth or 0)):
        is_of_the_pool = team.player_id(card).partition("@")[2] in ("", str(draft.last_season))
        yield _Held(team.id, card.name, card.person if is_of_the_pool else None)
    for change in last.off_season.players if last.off_season else ():
        if change.kind == "away" and change.team is not None:
            yield _Held(change.team, change.name, change.person, was_away=True)


def _size_that_fits(kept: Sequence[int], wanted: int, people: int, season: int) -> int:
    """Return the largest roster size, up to the wanted one, to which the pool can fill every team."""
    for size in range(wanted, FEWEST_DRESSED - 1, -1):
        if sum(max(size, count) for count in kept) <= people:
            return size
    raise OptionError(
        f"The pool of {season} has {count_of(people, 'player')}, too few to give {len(kept)} teams "
        f"{FEWEST_DRESSED} each; go on with fewer teams, or start a new draft."
    )
