"""Show which games and owners the league is waiting for."""

import datetime
from collections.abc import Mapping
from typing import Any, NamedTuple

from league.competition.facts import Game
from league.competition.progress.waiting import Owner, blocking_games
from league.competition.situation import Situation
from league.reports.views.columns import Column, always, make_table, pick
from league.reports.views.document import Block, Cell, Document, Notes
from league.reports.views.games.game_lists import game_columns
from league.reports.views.wording import day_text, team_cell
from league.text import count_of, join_all

TITLE = "Who we are waiting for"


class _Awaited(NamedTuple):
    team: int
    owner: Owner
    game: Game


def waiting_view(situation: Situation, owners: Mapping[int, Owner]) -> Document:
    title, games = f"{situation.competition.shown_title}: {TITLE}", blocking_games(situation)
    entrants = situation.competition.entrants
    if not games:
        won = "" if situation.champion is None else f" The title went to {entrants[situation.champion].name}."
        return Document(title, "", [Notes("", [f"Every game has been played, so nobody is holding anything up.{won}"])])
    blocks: list[Block] = []
    if awaited := _awaited(games, owners):
        note = Notes("", ["Left: the team's games that are scheduled but not played yet."], explains="games_left")
        blocks += [make_table("", _owner_columns(situation), awaited), note]
    if unowned := [game for game in games if game.visitor not in owners and game.home not in owners]:
        number: Column[Game] = Column(
            "game",
            "Game",
            "The game's number",
            lambda game: Cell(f"{game.number}{', under way' if game.begun else ''}", game=game.number),
            numeric=False,
        )
        teams = pick(game_columns(situation, unowned), "visitor_name", "home_name")
        blocks.append(make_table("Games with no owner", [*teams, number], unowned))
    return Document(title, _subtitle(situation, games), blocks)


def _subtitle(situation: Situation, games: list[Game]) -> str:
    """Say how many games the league is waiting for, and what comes after them."""
    first, rounds = games[0], situation.competition.format.rounds
    if first.series:
        is_last = all(situation.series[game.series].round is rounds[-1] for game in games if game.series)
        what = "the title" if is_last else "the next round"
        return f"{count_of(len(games), 'game')} {'is' if len(games) == 1 else 'are'} next on the way to {what}"
    swiss_rounds = situation.competition.format.swiss_rounds
    if len(games) < len(situation.unplayed) or (first.stage == "swiss" and first.round < swiss_rounds):
        what = "the next round" if first.stage == "swiss" else "the next day"
    else:
        what = (
            "the title" if not rounds else "the playoffs" if situation.competition.kind == "season" else "the bracket"
        )
    return f"{day_text(first)}: {count_of(len(games), 'game')} {'holds' if len(games) == 1 else 'hold'} up {what}"


def waiting_json(situation: Situation, owners: Mapping[int, Owner]) -> dict[str, Any]:
    def side(team: int) -> dict[str, Any]:
        names, last, _ = owners.get(team) or ([], None, None)
        code = situation.competition.entrants[team].code
        return {"team": code, "owners": names, "last_played": last and last.isoformat()}

    games = [
        {"game": game.number, "under_way": bool(game.begun), "visitor": side(game.visitor), "home": side(game.home)}
        for game in blocking_games(situation)
    ]
    return {"name": situation.competition.name, "games": games}


def _awaited(games: list[Game], owners: Mapping[int, Owner]) -> list[_Awaited]:
    """Return the owners' teams in these games. The owner who has not played for the longest time comes first."""
    awaited = [
        _Awaited(team, owners[team], game) for game in games for team in (game.visitor, game.home) if team in owners
    ]
    return sorted(
        awaited, key=lambda one: datetime.timedelta.max if one.owner.idle is None else one.owner.idle, reverse=True
    )


def _owner_columns(situation: Situation) -> list[Column[_Awaited]]:
    entrants = situation.competition.entrants
    return [
        Column(
            "owners", "Owner", "Who is to play", lambda row: join_all(row.owner.names), numeric=False, strong=always
        ),
        Column("team", "Team", "Their team", lambda row: team_cell(entrants[row.team]), numeric=False, priority=2),
        Column("game", "Game", "The game that is next", lambda row: _game_cell(situation, row.game), numeric=False),
        Column(
            "idle",
            "Last played",
            "When they last played",
            lambda row: row.owner.idle,
            _time_ago_text,
            numeric=False,
            order="lowest",
            sort_value=lambda row: "" if row.owner.idle is None else int(row.owner.idle.total_seconds()),
        ),
        Column(
            "games_left",
            "Left",
            "The team's games that are scheduled but not played yet",
            lambda row: sum(game.involves(row.team) for game in situation.unplayed),
            priority=1,
        ),
    ]


def _game_cell(situation: Situation, game: Game) -> Cell:
    visitor, home = (situation.competition.entrants[team].code for team in (game.visitor, game.home))
    return Cell(f"{visitor} at {home}{', begun' if game.begun else ''}", game=game.number)


def _time_ago_text(idle: datetime.timedelta | None) -> str:
    if idle is None:
        return "not yet"
    for unit, seconds in (("day", 86_400), ("hour", 3_600), ("minute", 60)):
        if idle.total_seconds() >= seconds:
            return f"{count_of(int(idle.total_seconds() // seconds), unit)} ago"
    return "just now"
