"""Show one player's page, and one team's roster."""

from collections.abc import Sequence
from typing import Any

from engine.commentary.team_names import full_team_name
from engine.players.cards import Card
from league.archive.export import card_json
from league.competition.facts import Entrant
from league.competition.situation import Situation
from league.reports.views.columns import (
    JSON,
    TABLE,
    Column,
    adjust,
    always,
    make_json,
    make_sheet,
    make_table,
    omit,
    pick,
    read_from,
)
from league.reports.views.common_columns import number_and_day_columns
from league.reports.views.document import Block, Cell, Document, Notes, Table, Worksheet
from league.reports.views.players.player_columns import (
    card_columns,
    season_columns,
    stat_line_columns,
)
from league.reports.views.players.player_wording import average_text, code_cell, opponent_text, result_text, role_text
from league.reports.views.wording import make_document, round_text
from league.stats.players import (
    Appearance,
    PlayerSeason,
    counted_games,
    has_opening_stage,
    later_games,
    player_season,
    player_seasons,
)
from league.text import join_all

POSITION_WORDS = {"G": "Guard", "F": "Forward", "C": "Center"}
CARD_KEY = (
    "The cards' figures are percentages: Plays, of the team's games; Share, of its points; 3P and FT, of the player's "
    "own points; Reb and Ast, of the team's rebounds and assists."
)
_SHEET_ORDER = "team name position role rating plays share average threes free_throws boards passes"


def player_view(situation: Situation, team: int, player: int, elsewhere: Sequence[int] = ()) -> Document:
    """Return a player's page. `elsewhere` lists the other teams that have a card with the same name."""
    competition = situation.competition
    all_games = player_season(competition, situation.played, team, player)
    notes = [card_text(all_games.card, competition.entrants[team])]
    if elsewhere:
        notes.append(f"Also has a card with {join_all([competition.entrants[other].name for other in elsewhere])}.")
    blocks: list[Block] = [Notes("", notes if all_games.log else [*notes, "Has not played yet."])]
    if all_games.log:
        blocks += [totals_table(situation, team, player), log_table(situation, all_games)]
    return make_document(situation, all_games.card.name, blocks)


def card_text(card: Card, entrant: Entrant) -> str:
    """Describe a player, as in `Forward, Boston Celtics: the star forward, an icon.`"""
    if card in entrant.former_players:
        return f"{POSITION_WORDS[card.position]}, formerly with {full_team_name(entrant.name)}."
    rating = {"icon": "an icon", "prospect": "a prospect"}.get(card.rating)
    parts = ", ".join(filter(None, [card.role and f"the {role_text(card.role)} on the charts", rating]))
    return f"{POSITION_WORDS[card.position]}, {entrant.name}{': ' if parts else ''}{parts}."


def totals_table(situation: Situation, team: int, player: int) -> Table:
    """Return a player's totals in each stage that they played in, and their real average."""
    competition = situation.competition
    first, later = ("Regular season", "Postseason") if competition.kind == "season" else ("Opening stage", "Knockout")
    if not has_opening_stage(competition) or not situation.series:
        first = "All games"
    games_by_stage = {first: counted_games(situation), later: later_games(situation)}
    seasons = {stage: player_season(competition, games, team, player) for stage, games in games_by_stage.items()}
    figures = pick(season_columns(competition), "games", "points", "average", "high")
    figures = adjust(figures, "average", strong=always)
    figures = adjust(figures, "high", optional=False)
    columns: list[Column[str]] = [
        Column("stage", "", "The games that count", lambda stage: stage, numeric=False),
        *read_from(figures, lambda stage: seasons[stage]),
    ]
    table = make_table("", columns, [stage for stage, season in seasons.items() if season.log])
    if (real := seasons[first].card.average) is not None:
        table.rows.append(table.sparse_row({"stage": "Real", "average": average_text(real)}))
    return table


def log_table(situation: Situation, season: PlayerSeason) -> Table:
    return make_table("Game log", _log_columns(situation, season), season.log)


def _log_columns(situation: Situation, season: PlayerSeason) -> list[Column[Appearance]]:
    competition = situation.competition
    figures = stat_line_columns([one.line for one in season.log])
    return [
        *read_from(number_and_day_columns(competition), lambda row: row.game),
        Column("stage", "Stage", "The stage of the competition", lambda row: row.game.stage, outputs=JSON),
        Column(
            "team",
            "Team",
            "The player's team",
            lambda row: code_cell(competition, row.team),
            shown=len(season.teams) > 1,
            numeric=False,
            priority=5,
        ),
        Column(
            "opponent",
            "Opponent",
            "The opponent, at home (vs) or on the road (at)",
            lambda row: competition.entrants[row.game.opponent(row.team)].code,
            cell=lambda row: Cell(opponent_text(competition, row.game, row.team), team=row.game.opponent(row.team)),
            numeric=False,
        ),
        Column("at_home", "Home", "The player's team was at home", lambda row: row.team == row.game.home, outputs=JSON),
        Column("won", "Won", "The player's team won", lambda row: row.team == row.game.winner, outputs=JSON),
        Column(
            "result",
            "Result",
            "Won or lost, with this team's points first",
            lambda row: Cell(result_text(row.game, row.team), game=row.game.number),
            outputs=TABLE,
            numeric=False,
        ),
        *read_from(adjust(figures, "points", strong=lambda line: line.points == season.high), lambda row: row.line),
        Column(
            "round_title",
            "Round",
            "The round, and the game's number in its series",
            lambda row: round_text(situation, row.game) if row.game.series else "",
            outputs=TABLE,
            shown=any(one.game.series for one in season.log),
            numeric=False,
            optional=True,
        ),
    ]


def roster_view(situation: Situation, team: int) -> Document:
    entrant = situation.competition.entrants[team]
    notes = [f"Coach: {entrant.coach}."] if entrant.coach else []
    if not entrant.cards:
        notes.append("This team has no players, so the commentary names its roles and it has no box scores.")
        return make_document(situation, entrant.name, [Notes("", notes)])
    blocks: list[Block] = [Notes("", notes)] if notes else []
    blocks += [roster_table(situation, team), cards_table(entrant), Notes("", [CARD_KEY])]
    return make_document(situation, entrant.name, blocks)


def roster_table(situation: Situation, team: int) -> Table:
    """List a team's players, and then its former players, with their games that count for the leaders."""
    competition, entrant = situation.competition, situation.competition.entrants[team]
    by_serial = {one.player: one for one in player_seasons(competition, counted_games(situation), team)}
    seasons = [by_serial[card.serial] for card in (*entrant.cards, *former_players_with_games(situation, team))]
    from_card: list[Column[PlayerSeason]] = read_from(card_columns(entrant), lambda row: row.card)
    # This key is renamed because "average" means the card's real average in a roster's JSON and spreadsheet.
    from_games = adjust(season_columns(competition), "average", key="average_here")
    columns = [
        *pick(from_card, "name", "position", "role", "rating"),
        *pick(from_games, "games", "average_here", "high"),
        *pick(from_card, "average"),
    ]
    columns = adjust(columns, "rating", shown=any(one.card.rating for one in seasons))
    columns = adjust(columns, "games", "average_here", "high", shown=any(one.log for one in seasons))
    columns = adjust(columns, "average", shown=any(one.card.average is not None for one in seasons))
    return make_table("Roster", columns, seasons)


def former_players_with_games(situation: Situation, team: int) -> list[Card]:
    """Return the cards of the players who played for a team and have since left it."""
    if not (former := situation.competition.entrants[team].former_players):
        return []
    seasons = player_seasons(situation.competition, situation.played, team)
    return [one.card for one in seasons if one.log and one.card in former]


def cards_table(entrant: Entrant) -> Table:
    return make_table("Cards", omit(card_columns(entrant), "position", "role", "rating"), entrant.cards)


def player_json(situation: Situation, team: int, player: int, elsewhere: Sequence[int] = ()) -> dict[str, Any]:
    """Return a player as JSON. The totals cover the games that count for the leaders, and the log covers all."""
    competition = situation.competition
    counted, all_games = (
        player_season(competition, games, team, player) for games in (counted_games(situation), situation.played)
    )
    (totals,) = make_json(season_columns(competition), [counted])
    log = make_json(_log_columns(situation, all_games), all_games.log)
    others = [competition.entrants[other].code for other in elsewhere]
    (card,) = _cards_json(competition.entrants[team], [all_games.card])
    return totals | {"card": card, "log": log, "other_teams": others}


def roster_json(situation: Situation, team: int) -> dict[str, Any]:
    entrant = situation.competition.entrants[team]
    return {
        "team": entrant.code,
        "name": entrant.name,
        "coach": entrant.coach,
        "pace": entrant.pace,
        "players": _cards_json(entrant, entrant.cards),
        "former_players": _cards_json(entrant, former_players_with_games(situation, team)),
    }


def roster_sheet(entrant: Entrant) -> Worksheet:
    """Return the team as a players file, which the user can edit and import again."""
    sheet = make_sheet("players", card_columns(entrant), entrant.cards, _SHEET_ORDER)
    if entrant.coach:
        coach = {"team": entrant.code, "name": entrant.coach, "role": "coach"}
        sheet.rows.append([coach.get(header) for header in sheet.headers])
    return sheet


def _cards_json(entrant: Entrant, cards: Sequence[Card]) -> list[dict[str, Any]]:
    """Return cards in the format of an export, plus any columns that an export lacks."""
    columns = make_json(card_columns(entrant), cards)
    return [card_json(entrant, card) | own for card, own in zip(cards, columns, strict=True)]
