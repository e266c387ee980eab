"""Report on a keeper league's players in the off-season: who retired, who is away or back, and who is new."""

from collections.abc import Sequence
from typing import Any

from league.competition.facts import Competition
from league.competition.moves import PlayerDraft
from league.competition.off_season import PlayerChange
from league.market.keepers import new_players
from league.market.player_search import PlayerSearch
from league.real_leagues.leagues import leagues_named
from league.real_leagues.seasons import real_seasons
from league.reports.views.columns import Column, make_table
from league.reports.views.document import Block, Notes
from league.reports.views.players.found_players import found_players_json, found_players_table
from league.text import count_of, join_few

_NEW_SHOWN, _NAMED = 12, 4
_SEASONS_TO_BE_SURE = 2
_KINDS = {
    "retired": "Retired",
    "away": "Away until {}",
    "back": "Back",
    "released": "Released",
}
_EXPLANATIONS = {
    "retired": "A player leaves for good if this league has no later card for them.",
    "away": "A player who is away takes no place on the roster, and comes back to the same team.",
    "released": "Made-up players and cards of other years cannot be kept, nor can any beyond the roster limit.",
}


def keeper_headlines(competition: Competition) -> list[str]:
    """Say how many players were kept, who retired and who is new."""
    assert competition.draft and competition.off_season
    draft = competition.draft
    lines = [f"The teams keep {count_of(len(draft.kept), 'player')}, who now have their cards of {draft.last_season}."]
    groups = {
        _kinds(draft)["retired"]: [one.name for one in competition.off_season.players if one.kind == "retired"],
        "New players": [one.card.name for one in new_players(competition)],
    }
    lines += [f"{heading}: {join_few(names, _NAMED)}." for heading, names in groups.items() if names]
    if competition.is_drafting:
        lines.append(f"A draft of {count_of(len(draft.turns), 'pick')} fills the rosters, worst team first.")
    return lines


def keeper_blocks(competition: Competition) -> list[Block]:
    """Return the tables of the players who left or came back, and of the best new ones."""
    assert competition.draft and competition.off_season
    blocks = _change_blocks(competition.off_season.players, _kinds(competition.draft))
    if new := new_players(competition)[:_NEW_SHOWN]:
        table = found_players_table(PlayerSearch(), new)
        table = table.only(("name", "position", "average", "plays", "worth"))
        columns = [column._replace(optional=False) for column in table.columns]
        blocks.append(table._replace(title="The best new players", columns=columns))
    return blocks


def keeper_json(competition: Competition) -> dict[str, Any]:
    return {"new_players": found_players_json(new_players(competition))}


def _kinds(draft: PlayerDraft) -> dict[str, str]:
    """Return the words for each kind of change. In a league's last seasons, it is too soon to call anyone retired."""
    newest = max(season for league in leagues_named(draft.league) for season in real_seasons(league.key))
    return _KINDS | {"retired": "Not playing"} if newest - draft.last_season < _SEASONS_TO_BE_SURE else _KINDS


def _change_blocks(changes: Sequence[PlayerChange], kinds: dict[str, str]) -> list[Block]:
    if not changes:
        return []
    columns: list[Column[PlayerChange]] = [
        Column("player", "Player", "The player's name", lambda one: one.name, numeric=False),
        Column("last_team", "Team", "The team that had the player", lambda one: one.team_name, numeric=False),
        Column("news", "News", "What happened", lambda one: kinds[one.kind].format(one.returns), numeric=False),
    ]
    in_order = sorted(changes, key=lambda one: list(_KINDS).index(one.kind))
    notes = [text for kind, text in _EXPLANATIONS.items() if any(one.kind == kind for one in changes)]
    return [make_table("Players who leave or return", columns, in_order), *([Notes("", notes)] if notes else [])]
