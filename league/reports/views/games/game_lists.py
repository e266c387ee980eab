"""List games: the league's as a table, JSON or a spreadsheet, and one team's from its own side."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any

from league.archive.export import game_json, team_code
from league.competition.facts import Game
from league.competition.situation import Situation
from league.reports.views.columns import SHEET, TABLE, Column, adjust, make_json, make_sheet, make_table
from league.reports.views.common_columns import number_and_day_columns, result_sort_value
from league.reports.views.document import Block, Cell, Document, Notes, Table, Worksheet, mark_followed
from league.reports.views.selection import Selection, make_selection_document, select_games
from league.reports.views.wording import game_note, own_score, record_text, round_text, team_cell, venue_word
from league.stats.games import overtimes
from league.stats.team_status import running_records

GAMES_SHEET_ORDER = (
    "game stage round date visitor visitor_name visitor_points home home_name home_points overtimes forfeit"
)


def games_view(situation: Situation, selection: Selection) -> Document:
    games = select_games(situation, selection)
    blocks: list[Block] = listed_games(situation, games, selection) if games else [Notes("", ["No games to list."])]
    return make_selection_document(situation, "games", blocks, selection)


def listed_games(situation: Situation, games: Sequence[Game], selection: Selection, title: str = "") -> list[Block]:
    """Return a table of games and the user's notes on them. If one team is selected, the table is from its side."""
    if len(selection.teams) == 1:
        games = sorted(games, key=lambda game: game.playing_order)
        return [team_games_table(situation, selection.teams[0], games, title), *user_notes_blocks(situation, games)]
    return [games_table(situation, games, title), *user_notes_blocks(situation, games)]


def user_notes_blocks(situation: Situation, games: Iterable[Game]) -> list[Block]:
    """Return the notes that the user wrote on these games."""
    notes = situation.competition.notes
    lines = [f"Game {game.number}: {notes[game.number]}" for game in games if game.number in notes]
    return [Notes("Notes", lines)] if lines else []


def game_columns(situation: Situation, games: Sequence[Game]) -> list[Column[Game]]:
    """Return the columns of a list of games.

    Most are left out of JSON, because `game_json` already gives the same facts under the keys that an export uses.
    """

    def known_overtimes(game: Game) -> int | None:
        return overtimes(game.score) if game.score and game.score.lines else None

    return [
        *adjust(number_and_day_columns(situation.competition), "game", "date", outputs=TABLE | SHEET),
        *_side_columns(situation, "visitor", lambda game: game.visitor),
        *_side_columns(situation, "home", lambda game: game.home),
        Column("remark", "", "Overtimes, a forfeit, or an unfinished game", game_note, outputs=TABLE, numeric=False),
        _round_column(situation, games),
        Column("stage", "Stage", "The stage of the season or tournament", lambda game: game.stage, outputs=SHEET),
        Column("round", "Round", "The round's number in its stage", lambda game: game.round, outputs=SHEET),
        Column("overtimes", "OT", "Overtimes played, where that is known", known_overtimes, outputs=SHEET),
        Column(
            "forfeit",
            "Forfeit",
            "The code of the team that forfeited",
            lambda game: team_code(situation, game.forfeited_by),
            outputs=SHEET,
        ),
    ]


def games_table(situation: Situation, games: Sequence[Game], title: str = "", days: bool = True) -> Table:
    columns = adjust(game_columns(situation, games), "date", shown=days)
    return mark_followed(make_table(title, columns, games), situation.competition.followed)


def games_json(situation: Situation, games: Sequence[Game]) -> list[dict[str, Any]]:
    added_keys = make_json(game_columns(situation, games), games)
    return [game_json(situation, game) | more for game, more in zip(games, added_keys, strict=True)]


def games_sheet(situation: Situation, games: Sequence[Game]) -> Worksheet:
    """Return a sheet that can be filled in and imported again."""
    columns, notes = game_columns(situation, games), situation.competition.notes
    if not notes:
        return make_sheet("games", columns, games, GAMES_SHEET_ORDER)
    # The heading is not "note", because an import would search a column of that name for the game's stage.
    note: Column[Game] = Column(
        "note", "Note", "The user's own note", lambda game: notes.get(game.number), sheet_heading="own_words"
    )
    return make_sheet("games", [*columns, note], games, f"{GAMES_SHEET_ORDER} note")


def team_games_table(situation: Situation, team: int, games: Sequence[Game], title: str = "") -> Table:
    """Return a team's games with W or L and the record after each. In a series, that is the series record."""
    competition, records = situation.competition, running_records(situation, team)

    def opponent(game: Game) -> Cell:
        rival, venue = competition.entrants[game.opponent(team)], venue_word(game, team)
        return Cell(f"{venue} {rival.name}", team=rival.id, short=f"{venue} {rival.code}")

    def result(game: Game) -> Cell:
        outcome = "" if game.result is None else "W" if game.winner == team else "L"
        text = " ".join(filter(None, [outcome, own_score(game, team), game_note(game)]))
        return Cell(text, game.winner == team, game=game.number)

    columns: list[Column[Game]] = [
        *number_and_day_columns(competition),
        Column(
            "opponent",
            "Opponent",
            "The opponent, at home (vs) or on the road (at)",
            opponent,
            numeric=False,
            sort_value=lambda game: competition.entrants[game.opponent(team)].name,
        ),
        Column(
            "result",
            "Result",
            "Won or lost, with this team's points first",
            result,
            numeric=False,
            order="highest",
            sort_value=lambda game: result_sort_value(game, team),
        ),
        Column(
            "record",
            "Record",
            "Wins and losses after the game. In a series, only that series counts.",
            lambda game: record_text(*records[game.number]) if game.result else "",
        ),
        _round_column(situation, games),
    ]
    table = make_table(title, columns, games)
    for index, (game, following) in enumerate(pairwise(games)):
        if following.series and not game.series:
            table.rows[index] = table.rows[index]._replace(rule_below=True)
    return mark_followed(table, competition.followed)


def _side_columns(situation: Situation, side: str, team_of: Callable[[Game], int]) -> list[Column[Game]]:
    """Return the code, the name and the points of the visitor or of the home team."""
    entrants, who = situation.competition.entrants, "visiting team" if side == "visitor" else "home team"

    def has_won(game: Game) -> bool:
        return game.winner == team_of(game)

    def points(game: Game) -> int | None:
        return game.score.points_of(team_of(game)) if game.score else None

    def points_cell(game: Game) -> Cell:
        if game.result and not game.score:  # a forfeit
            return Cell("W" if has_won(game) else "L")
        return Cell(str(points(game)) if game.score else "")

    return [
        Column(side, "Code", f"The {who}'s code", lambda game: entrants[team_of(game)].code, outputs=SHEET),
        Column(
            f"{side}_name",
            side.capitalize(),
            f"The {who}",
            lambda game: team_cell(entrants[team_of(game)], has_won(game)),
            outputs=TABLE | SHEET,
            numeric=False,
        ),
        Column(
            f"{side}_points",
            "Pts",
            f"The {who}'s points",
            points,
            outputs=TABLE | SHEET,
            strong=has_won,
            cell=points_cell,
        ),
    ]


def _round_column(situation: Situation, games: Sequence[Game]) -> Column[Game]:
    return Column(
        "round_title",
        "Round",
        "The round, and the game's number in its series",
        lambda game: Cell(round_text(situation, game), short=round_text(situation, game, brief=True)),
        outputs=TABLE,
        shown=situation.competition.kind != "season" or any(game.series for game in games),
        numeric=False,
        optional=True,
    )
