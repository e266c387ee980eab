"""Show one team's roster: its players' figures, who really came and went, and the cards."""

import datetime
from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any

from engine.players.cards import Card
from engine.rules.house_rules import REAL_EXPERIENCE
from league.archive.export import card_json
from league.competition.attendance import follows_real_moves
from league.competition.card_seasons import season_of, shown_name
from league.competition.facts import Competition, Entrant
from league.competition.situation import Situation
from league.competition.worth import worth_of
from league.reports.views.columns import Column, adjust, make_json, make_sheet, make_table, omit, pick, read_from
from league.reports.views.common_columns import one_decimal
from league.reports.views.document import Block, Cell, Document, Notes, Table, Worksheet
from league.reports.views.players.player_columns import card_columns, line_columns, season_columns
from league.reports.views.players.player_wording import player_cell
from league.reports.views.wording import date_text, make_document
from league.stats.players import PlayerSeason, counted_games, player_seasons
from league.text import count_of, join_all

CARD_KEY = (
    "The cards' figures are percentages: Plays, of the team's games; Share, of its points; 3P and FT, of the player's "
    "own points; Boards and Passes, of the team's rebounds and assists."
)
_SHEET_ORDER = "team name position role rating plays share average threes free_throws boards passes"
_BRIEF_KEYS = "name position role rating games average_here average rebounds_per_game assists_per_game"


def roster_view(situation: Situation, team: int) -> Document:
    entrant = situation.competition.entrants[team]
    notes = [f"Coach: {entrant.coach}."] if entrant.coach else []
    if not entrant.cards:
        why = "This team has no players, so the commentary names its roles and it has no box scores."
        notes.append("This team gets its players when the draft ends." if situation.competition.is_drafting else why)
        return make_document(situation, entrant.name, [Notes("", notes)])
    blocks: list[Block] = [Notes("", notes)] if notes else []
    blocks += [*roster_blocks(situation, team), cards_table(entrant), Notes("", [CARD_KEY])]
    return make_document(situation, entrant.name, blocks)


def roster_blocks(situation: Situation, team: int) -> list[Block]:
    """Return the roster with all its averages, followed by who is injured, and who really came and went."""
    table = _whole_table(situation, team)
    notes = [*_injury_notes(situation, team), *_real_moves(situation.competition, team)]
    return [table, Notes("", notes)] if notes else [table]


def roster_table(situation: Situation, team: int) -> Table:
    """Return the roster with only its main figures, for a narrow place."""
    return _whole_table(situation, team).only(_BRIEF_KEYS.split())


def _whole_table(situation: Situation, team: int) -> Table:
    """List a team's players, and then its former players, with what they did for it in the games that count."""
    competition, entrant = situation.competition, situation.competition.entrants[team]
    by_serial = {one.player: one for one in player_seasons(competition, counted_games(situation), team)}
    seasons = [by_serial[card.serial] for card in (*entrant.cards, *former_players_with_games(situation, team))]
    from_card: list[Column[PlayerSeason]] = read_from(card_columns(entrant), lambda row: row.card)
    from_games = season_columns(competition, seasons)
    # These keys are renamed because in a roster's JSON and spreadsheet they mean the card's real figures.
    figures = [
        one._replace(key=f"{one.key}_here") if one.key in Card._fields else one for one in line_columns(from_games)
    ]
    if not any(one.log for one in seasons):
        figures = adjust(figures, *(one.key for one in figures), shown=False)
    after_points = 1 + [one.key for one in figures].index("average_here")
    columns: list[Column[PlayerSeason]] = [
        *adjust(pick(from_card, "name"), "name", cell=_name_cells(situation, team)),
        *pick(from_card, "position", "role", "rating"),
        *adjust(pick(from_games, "age"), "age", priority=3),
        Column(
            "card_season",
            "Season",
            "The real season of the player's card",
            lambda row: season_of(row.id),
            shown=competition.draft is not None and competition.draft.first_season < competition.draft.last_season,
            priority=7,
        ),
        Column(
            "card_worth",
            "Worth",
            "The rating points that the player adds to a team in a game",
            lambda row: worth_of(row.card, entrant.own_rating),
            one_decimal,
            priority=7 if competition.moves or competition.draft else 2,
        ),
        *figures[:after_points],
        *pick(from_card, "average"),
        *figures[after_points:],
    ]
    is_rated = REAL_EXPERIENCE in competition.rules and any(one.card.rating for one in seasons)
    columns = adjust(columns, "rating", shown=is_rated, priority=7)
    columns = adjust(columns, "average", shown=any(one.card.average is not None for one in seasons))
    return make_table("Roster", columns, seasons)


def _name_cells(situation: Situation, team: int) -> Callable[[PlayerSeason], Cell]:
    """Return a function that names a player on a roster, and marks one who is injured, has gone or is yet to come."""
    competition = situation.competition
    former, injured = competition.entrants[team].former_players, games_to_miss(situation, team)
    transfers = (one for move in competition.moves if move.kind != "injury" for one in move.transfers)
    went_to = {one.player_id: one.to_team for one in transfers if one.from_team == team}

    dates = (game.date for game in situation.games_of[team] if game.date and not game.result and not game.series)
    next_day = min(dates, default=datetime.date.max).isoformat()

    def real_move(card: Card) -> str:
        if not follows_real_moves(competition, team):
            return ""
        if card.joins and card.joins > next_day:
            return f" (from {month_and_day(card.joins)})"
        return " (left)" if card.leaves and card.leaves <= next_day else ""

    def mark(season: PlayerSeason) -> str:
        if season.card not in former:
            return " (injured)" if season.player in injured else real_move(season.card)
        if season.id not in went_to:
            return " (left)"
        new_team = went_to[season.id]
        return " (released)" if new_team is None else f" (to {competition.entrants[new_team].code})"

    return lambda season: player_cell(season)._replace(text=season.name + mark(season))


def games_to_miss(situation: Situation, team: int) -> dict[int, int]:
    """Return how many more games each of a team's injured players will miss, by serial."""
    if situation.champion is not None:
        return {}
    injuries = ((situation.competition.moves[place], games) for place, games in situation.injuries_left.items())
    on_roster = {card.serial for card in situation.competition.entrants[team].cards}
    return {move.serial: games for move, games in injuries if move.injured_team == team and move.serial in on_roster}


def _injury_notes(situation: Situation, team: int) -> list[str]:
    competition, players = situation.competition, situation.competition.entrants[team].players
    injured = [
        f"{shown_name(competition, team, players[serial])} (out for {count_of(games, 'more game')})"
        for serial, games in games_to_miss(situation, team).items()
    ]
    return [f"Injured: {join_all(injured)}."] if injured else []


def _real_moves(competition: Competition, team: int) -> list[str]:
    """Say who joined or left a team during its real season."""
    entrant = competition.entrants[team]
    if not follows_real_moves(competition, team):
        gone = [card.name for card in entrant.cards if card.leaves and competition.absences != "nightly"]
        return [f"Left during the real season, and so not playing here: {join_all(gone)}."] if gone else []

    arrivals = [(card.joins, card) for card in entrant.cards if card.joins]
    departures = [(card.leaves, card) for card in entrant.cards if card.leaves]
    others = [
        (one.code, card) for one in competition.entrants if one.real_season == entrant.real_season for card in one.cards
    ]
    came_from = {(card.person, card.leaves): f", from {code}" for code, card in others}
    went_to = {(card.person, card.joins): f", to {code}" for code, card in others}
    lines = []
    for title, moves, other_team in (("arrivals", arrivals, came_from), ("departures", departures, went_to)):
        texts = [
            f"{card.name} ({month_and_day(day)}{other_team.get((card.person, day), '')})"
            for day, card in sorted(moves, key=itemgetter(0))
        ]
        lines += [f"Real {title}: {join_all(texts)}."] if texts else []
    return lines


def month_and_day(day: str) -> str:
    """Return a card's date in a form such as `Feb 2`."""
    return date_text(datetime.date.fromisoformat(day)).partition(",")[0]


def former_players_with_games(situation: Situation, team: int) -> list[Card]:
    """Return the cards of the players who played for a team and have since been taken off its roster."""
    if not (former := situation.competition.entrants[team].former_players):
        return []
    seasons = player_seasons(situation.competition, situation.played, team)
    return [one.card for one in seasons if one.log and one.card in former]


def cards_table(entrant: Entrant) -> Table:
    return make_table("Cards", omit(card_columns(entrant), "position", "role", "rating"), entrant.cards)


def roster_json(situation: Situation, team: int) -> dict[str, Any]:
    entrant = situation.competition.entrants[team]
    return {
        "team": entrant.code,
        "name": entrant.name,
        "coach": entrant.coach,
        "pace": entrant.pace,
        "players": cards_json(entrant, entrant.cards),
        "former_players": cards_json(entrant, former_players_with_games(situation, team)),
    }


def roster_sheet(entrant: Entrant) -> Worksheet:
    """Return the team as a players file, which the user can edit and import again."""
    sheet = make_sheet("players", card_columns(entrant), entrant.cards, _SHEET_ORDER)
    if entrant.coach:
        coach = {"team": entrant.code, "name": entrant.coach, "role": "coach"}
        sheet.rows.append([coach.get(header) for header in sheet.headers])
    return sheet


def cards_json(entrant: Entrant, cards: Sequence[Card]) -> list[dict[str, Any]]:
    """Return cards in the format of an export, plus any columns that an export lacks."""
    columns = make_json(card_columns(entrant), cards)
    return [card_json(entrant, card) | own for card, own in zip(cards, columns, strict=True)]
