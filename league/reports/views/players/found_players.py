"""Show the real players that a search found, each with the figures of the card."""

from collections.abc import Sequence
from typing import Any

from league.market.player_search import FIGURES, Figure, PlayerSearch
from league.market.real_players import RealPlayer
from league.real_leagues.leagues import league_of
from league.reports.views.columns import JSON, Column, adjust, make_json, make_table, move_to_front
from league.reports.views.document import Document, Notes, Table
from league.reports.views.players.player_wording import average_text, total_text
from league.text import count_of

USUALLY_SHOWN = 50
NOBODY_FOUND = "No player fits that search; check the spelling, or ask for less."
WORTH_KEY = (
    "Worth is what a player adds to a team in a game, in rating points. The best have the most worth times Plays."
)

# A table has these figures, with these priorities. It has the others only if the search uses them.
_PRIORITIES = {
    "worth": 0,
    "average": 0,
    **dict.fromkeys(("rebounds", "assists"), 8),
    "plays": 7,
    **dict.fromkeys(("share", "threes", "free_throws", "boards", "passes"), 3),
    **dict.fromkeys(("steals", "blocks", "minutes"), 2),
    **dict.fromkeys(("two_percent", "three_percent", "free_throw_percent", "age"), 1),
}
_DESCRIPTIONS = {"worth": "The rating points that the player adds to a team in a game", "age": "The player's age"}


def found_players_view(search: PlayerSearch, found: Sequence[RealPlayer], most: int | None = None) -> Document:
    if not found:
        return Document("", "", [Notes("", [NOBODY_FOUND])])
    shown = found[: most or USUALLY_SHOWN]
    notes = Notes("", [f"{count_text(len(found), 0, len(shown))} {WORTH_KEY}"])
    return Document("", "", [found_players_table(search, shown), notes])


def count_text(found: int, skipped: int, shown: int) -> str:
    """Say how many cards were found, and which of them are shown."""
    return (
        f"{count_of(found, 'card')}."
        if shown == found
        else f"Cards {skipped + 1:,} to {skipped + shown:,} of {found:,}."
    )


def found_players_table(search: PlayerSearch, players: Sequence[RealPlayer]) -> Table:
    """Return a table in which the figures that the search uses come first, and are never dropped."""
    used = list(dict.fromkeys(figure.key for figure in search.figures if figure.key != "season"))
    columns = adjust(real_player_columns(players), *used, shown=True, priority=0)
    return make_table("", move_to_front(columns, "name", "season", "league", "team", "position", *used), players)


def found_players_json(players: Sequence[RealPlayer]) -> list[dict[str, Any]]:
    return make_json(real_player_columns(players), players)


def real_player_columns(players: Sequence[RealPlayer]) -> list[Column[RealPlayer]]:
    return [
        Column("name", "Player", "The player's name", lambda one: one.card.name, numeric=False),
        Column("id", "Id", "The player's id in any league", lambda one: one.id, outputs=JSON),
        Column("person", "Person", "The player's number in every season", lambda one: one.person, outputs=JSON),
        Column("label", "Label", "A text that names only this card", lambda one: one.label, outputs=JSON),
        Column("season", "Season", "The year in which the season ended", lambda one: one.season),
        Column(
            "league",
            "League",
            "The player's league",
            lambda one: one.league,
            lambda key: league_of(key).name,
            shown=any(one.league != league_of().key for one in players),
            numeric=False,
            priority=4,
        ),
        Column("team", "Team", "The team of the player's most games", lambda one: one.teams[0], numeric=False),
        Column("teams", "Teams", "All the player's teams", lambda one: list(one.teams), outputs=JSON),
        Column("position", "Pos", "Guard, forward or center", lambda one: one.card.position, numeric=False, priority=9),
        Column("role", "Role", "The player's role on the charts", lambda one: one.card.role, outputs=JSON),
        Column("rating", "Rating", "Icon or prospect", lambda one: one.card.rating, outputs=JSON),
        *(_figure_column(figure) for figure in FIGURES.values() if figure.key != "season"),
    ]


def _figure_column(figure: Figure) -> Column[RealPlayer]:
    return Column(
        figure.key,
        figure.heading,
        _DESCRIPTIONS.get(figure.key, figure.name),
        figure.value,
        lambda value: total_text(value) if isinstance(value, int) else average_text(value),
        shown=figure.key in _PRIORITIES,
        priority=_PRIORITIES.get(figure.key, 0),
        strong=lambda _: figure.key == "worth",
    )
