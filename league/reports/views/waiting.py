"""Who is holding the league up."""

import datetime
from collections.abc import Mapping
from typing import Any

from league.competition.facts import Game
from league.competition.situation import Situation
from league.competition.waiting import Owner, games_in_the_way
from league.reports.views.document import Block, Cell, Column, Document, Notes, Table, plain_row
from league.reports.views.wording import day_text, team_cell
from league.text import counted, listed

TITLE = "Who we are waiting for"

_COLUMNS = [
    Column("Owner", False),
    Column("Team", False, optional=True, worth=2),
    Column("Game", False),
    Column("Last played", False),
    Column("Left", optional=True, worth=1),
]


def waiting_view(situation: Situation, owners: Mapping[int, Owner]) -> Document:
    title, games = f"{situation.competition.shown_title}: {TITLE}", games_in_the_way(situation)
    entrants = situation.competition.entrants
    if not games:
        won = "" if situation.champion is None else f" The title went to {entrants[situation.champion].name}."
        return Document(title, "", [Notes("", [f"Every game has been played, so nobody is holding anything up.{won}"])])
    rows = []
    for team, game in _awaited(games, owners):
        owner, entrant = owners[team], entrants[team]
        name = team_cell(entrant)
        left = sum(one.involves(team) for one in situation.unplayed)
        rows.append(
            plain_row(Cell(listed(owner.names), strong=True), name, _game(situation, game), _ago(owner.idle), left)
        )
    blocks: list[Block] = []
    if rows:
        note = Notes("", ["Left: the team's games that are set and not yet played."], explains="Left")
        blocks += [Table("", _COLUMNS, rows), note]
    if free := [game for game in games if game.visitor not in owners and game.home not in owners]:
        columns = [Column("Visitor", False), Column("Home", False), Column("Game", False)]
        rows = [
            plain_row(
                *(team_cell(entrants[team]) for team in (one.visitor, one.home)),
                Cell(f"{one.number}{', under way' if one.begun else ''}", game=one.number),
            )
            for one in free
        ]
        blocks.append(Table("Games with no owner", columns, rows))
    return Document(title, holding_up(situation, games), blocks)


def holding_up(situation: Situation, games: list[Game]) -> str:
    first, rounds = games[0], situation.competition.format.rounds
    if first.series:
        is_last = all(situation.series[game.series].round is rounds[-1] for game in games if game.series)
        what = "the title" if is_last else "the next round"
        return f"{counted(len(games), 'game')} {'is' if len(games) == 1 else 'are'} next on the way to {what}"
    swiss_rounds = situation.competition.format.swiss_rounds
    if len(games) < len(situation.unplayed) or (first.stage == "swiss" and first.round < swiss_rounds):
        what = "the next round" if first.stage == "swiss" else "the next day"
    else:
        what = (
            "the title" if not rounds else "the playoffs" if situation.competition.kind == "season" else "the bracket"
        )
    return f"{day_text(first)}: {counted(len(games), 'game')} {'holds' if len(games) == 1 else 'hold'} up {what}"


def waiting_json(situation: Situation, owners: Mapping[int, Owner]) -> dict[str, Any]:
    def side(team: int) -> dict[str, Any]:
        names, last, _ = owners.get(team) or ([], None, None)
        code = situation.competition.entrants[team].code
        return {"team": code, "owners": names, "last_played": last and last.isoformat()}

    games = [
        {"game": game.number, "under_way": bool(game.begun), "visitor": side(game.visitor), "home": side(game.home)}
        for game in games_in_the_way(situation)
    ]
    return {"name": situation.competition.name, "games": games}


def _awaited(games: list[Game], owners: Mapping[int, Owner]) -> list[tuple[int, Game]]:
    """Whoever has been gone longest comes first."""

    def idleness(team: int) -> datetime.timedelta:
        idle = owners[team].idle
        return datetime.timedelta.max if idle is None else idle

    awaited = [(team, game) for game in games for team in (game.visitor, game.home) if team in owners]
    return sorted(awaited, key=lambda one: idleness(one[0]), reverse=True)


def _game(situation: Situation, game: Game) -> Cell:
    visitor, home = (situation.competition.entrants[team].code for team in (game.visitor, game.home))
    return Cell(f"{visitor} at {home}{', begun' if game.begun else ''}", game=game.number)


def _ago(idle: datetime.timedelta | None) -> str:
    if idle is None:
        return "not yet"
    for unit, seconds in (("day", 86_400), ("hour", 3_600), ("minute", 60)):
        if idle.total_seconds() >= seconds:
            return f"{counted(int(idle.total_seconds() // seconds), unit)} ago"
    return "just now"
