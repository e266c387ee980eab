"""One player's page, and one team's roster."""

from collections.abc import Sequence
from typing import Any

from engine.cards import Card
from engine.team_names import in_full
from league.archive.export import card_json
from league.competition.facts import Competition, Entrant
from league.competition.situation import Situation
from league.reports.views.box_scores import figures_json
from league.reports.views.document import Block, Cell, Column, Document, Notes, Table, plain_row
from league.reports.views.leaders import totals_json
from league.reports.views.player_wording import average_text, opponent_text, player_cell, result_text, role_text
from league.reports.views.wording import day_cell, round_text, titled
from league.stats.players import (
    PlayerSeason,
    counted_games,
    has_opening_stage,
    later_games,
    player_season,
    player_seasons,
)
from league.text import listed

POSITION_WORDS = {"G": "Guard", "F": "Forward", "C": "Center"}
CARD_KEY = (
    "The cards' figures are percentages: Plays, of the team's games; Share, of its points; 3P and FT, of the player's "
    "own points; Reb and Ast, of the team's rebounds and assists."
)


def player_view(situation: Situation, team: int, player: int, elsewhere: Sequence[int] = ()) -> Document:
    """`elsewhere` are other teams that have a card of the same name."""
    competition = situation.competition
    whole = player_season(competition, situation.played, team, player)
    notes = [card_text(whole.card, competition.entrants[team])]
    if elsewhere:
        notes.append(f"Also has a card with {listed([competition.entrants[other].name for other in elsewhere])}.")
    blocks: list[Block] = [Notes("", notes if whole.log else [*notes, "Has not played yet."])]
    if whole.log:
        blocks += [totals_table(situation, team, player), log_table(situation, whole)]
    return titled(situation, whole.card.name, blocks)


def card_text(card: Card, entrant: Entrant) -> str:
    """Describe a player, as in `Forward, Boston Celtics: the star forward, an icon.`"""
    if card in entrant.former_players:
        return f"{POSITION_WORDS[card.position]}, formerly with {in_full(entrant.name)}."
    rating = {"icon": "an icon", "prospect": "a prospect"}.get(card.rating)
    parts = ", ".join(filter(None, [card.role and f"the {role_text(card.role)} on the charts", rating]))
    return f"{POSITION_WORDS[card.position]}, {entrant.name}{': ' if parts else ''}{parts}."


def totals_table(situation: Situation, team: int, player: int) -> Table:
    competition = situation.competition
    first, later = ("Regular season", "Postseason") if competition.kind == "season" else ("Opening stage", "Knockout")
    if not has_opening_stage(competition) or not situation.series:
        first = "All games"
    rows = []
    for title, games in ((first, counted_games(situation)), (later, later_games(situation))):
        if (one := player_season(competition, games, team, player)).log:
            shots = one.totals["field_goals"], one.totals["threes"], one.totals["free_throws"]
            rows.append(
                plain_row(title, one.games, *shots, one.points, Cell(average_text(one.average), True), one.high)
            )
    if (real := one.card.average) is not None:
        rows.append(plain_row("Real", *[""] * 5, average_text(real), ""))
    columns = [Column("", False), *map(Column, ("G", "FG", "3P", "FT", "Pts", "PPG", "High"))]
    return _without_idle_threes(Table("", columns, rows), 3, competition)


def log_table(situation: Situation, season: PlayerSeason) -> Table:
    competition, team, high = situation.competition, season.team, season.high
    columns = [Column("Game"), Column("Date" if competition.dated else "Day", False, optional=True)]
    columns += [Column("Opponent", False), Column("Result", False), *map(Column, ("FG", "3P", "FT", "Pts"))]
    rows = [
        plain_row(
            Cell(str(game.number), game=game.number),
            day_cell(game),
            Cell(opponent_text(competition, game, team), team=game.opponent(team)),
            result_text(game, team),
            line.field_goals,
            line.threes,
            line.free_throws,
            Cell(str(line.points), line.points == high),
            round_text(situation, game) if game.series else "",
        )
        for game, line in season.log
    ]
    table = Table("Game log", [*columns, Column("Round", False, optional=True)], rows)
    if not any(game.series for game, _ in season.log):
        table = table.without({len(columns)})
    return _without_idle_threes(table, 5, competition)


def roster_view(situation: Situation, team: int) -> Document:
    entrant = situation.competition.entrants[team]
    notes = [f"Coach: {entrant.coach}."] if entrant.coach else []
    if not entrant.cards:
        notes.append("This team has no players, so the commentary names its roles and its box scores have no lines.")
        return titled(situation, entrant.name, [Notes("", notes)])
    blocks: list[Block] = [Notes("", notes)] if notes else []
    blocks += [roster_table(situation, team), cards_table(entrant), Notes("", [CARD_KEY])]
    return titled(situation, entrant.name, blocks)


def roster_table(situation: Situation, team: int) -> Table:
    """List the team's players with their games that count for the leaders, and then those who played and have left."""
    columns = [Column("Player", False), Column("Pos", False), Column("Role", False), Column("Rating", False, True)]
    columns += [Column("G"), Column("PPG"), Column("High", optional=True), Column("Real")]
    competition, entrant = situation.competition, situation.competition.entrants[team]
    by_serial = {one.player: one for one in player_seasons(competition, counted_games(situation), team)}
    former = played_and_left(situation, team)
    seasons = [by_serial[card.serial] for card in (*entrant.cards, *former)]
    rows = [
        plain_row(
            Cell(f"{one.card.name} (left)", player=(team, one.player)) if one.card in former else player_cell(one),
            one.card.position,
            "" if one.card in former else role_text(one.card.role),
            one.card.rating,
            one.games,
            average_text(one.average if one.log else None),
            one.high if one.log else "–",
            average_text(one.card.average),
        )
        for one in seasons
    ]
    idle = set() if any(one.card.rating for one in seasons) else {3}
    idle |= set() if any(one.log for one in seasons) else {4, 5, 6}
    idle |= set() if any(one.card.average is not None for one in seasons) else {7}
    return Table("Roster", columns, rows).without(idle)


def played_and_left(situation: Situation, team: int) -> list[Card]:
    """Return the cards of those who played for a team and are not on its roster."""
    if not (former := situation.competition.entrants[team].former_players):
        return []
    seasons = player_seasons(situation.competition, situation.played, team)
    return [one.card for one in seasons if one.log and one.card in former]


def cards_table(entrant: Entrant) -> Table:
    columns = [Column("Player", False), *map(Column, ("Plays", "Share", "3P", "FT", "Reb", "Ast"))]
    rows = [
        plain_row(
            Cell(card.name, player=(entrant.id, card.serial)),
            *(card.plays, f"{card.share:.1f}", card.threes, card.free_throws, card.boards, card.passes),
        )
        for card in entrant.cards
    ]
    return Table("Cards", columns, rows)


def player_json(situation: Situation, team: int, player: int, elsewhere: Sequence[int] = ()) -> dict[str, Any]:
    """Its totals are those of the leaders; its log has every stage."""
    competition = situation.competition
    counted, whole = (
        player_season(competition, games, team, player) for games in (counted_games(situation), situation.played)
    )
    log = [
        {
            "game": game.number,
            "stage": game.stage,
            "date": game.date and game.date.isoformat(),
            "opponent": competition.entrants[game.opponent(team)].code,
            "at_home": team == game.home,
            "won": team == game.winner,
            **figures_json(line),
        }
        for game, line in whole.log
    ]
    others = [competition.entrants[other].code for other in elsewhere]
    card = card_json(competition.entrants[team], whole.card)
    return totals_json(competition, counted) | {"card": card, "log": log, "other_teams": others}


def roster_json(situation: Situation, team: int) -> dict[str, Any]:
    entrant = situation.competition.entrants[team]
    return {
        "team": entrant.code,
        "name": entrant.name,
        "coach": entrant.coach,
        "pace": entrant.pace,
        "players": [card_json(entrant, card) for card in entrant.cards],
        "former_players": [card_json(entrant, card) for card in played_and_left(situation, team)],
    }


def _without_idle_threes(table: Table, column: int, competition: Competition) -> Table:
    return table if any(entrant.three_point_line for entrant in competition.entrants) else table.without({column})
