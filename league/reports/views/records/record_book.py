"""Show a competition's record book: the best three marks of each kind."""

from collections.abc import Collection, Sequence
from functools import partial

from league.competition.facts import Competition, Game
from league.competition.situation import Situation
from league.reports.views.common_columns import with_commas
from league.reports.views.document import Block, Cell, Document, Notes, Table
from league.reports.views.players.player_wording import code_cell, occasion_cell, player_cell
from league.reports.views.records.record_tables import RecordRow, high_title, records_table
from league.reports.views.selection import (
    EVERYTHING,
    Selection,
    make_selection_document,
    period_text,
    select_games,
    selected_days,
)
from league.reports.views.wording import (
    chance_text,
    day_cell,
    day_text,
    make_document,
    own_score,
    rounded,
    team_cell,
    venue_word,
)
from league.stats.game_facts import GameFacts, game_facts
from league.stats.marks import PLACES, Mark, MarkKind, game_marks, team_marks
from league.stats.player_statistics import Figures, long_run_statistics, points_first
from league.stats.players import PlayerSeason, highs, player_seasons
from league.stats.rankings import best_few
from league.stats.streaks import all_streaks
from league.text import count_of

MARK_TITLES: dict[MarkKind, str] = {
    "most-points": "Most points",
    "fewest-points": "Fewest points",
    "quarter": "Most points in a quarter",
    "margin": "Widest margin",
    "comeback": "Biggest comeback",
    "overtimes": "Most overtimes",
    "upset": "Least likely win",
    "winning-streak": "Longest winning streak",
    "losing-streak": "Longest losing streak",
    "offense": "Most points a game",
    "defense": "Fewest allowed a game",
    "buzzer-beaters": "Most buzzer-beaters",
}


def record_book_view(
    situation: Situation, facts: Sequence[GameFacts] | None = None, selection: Selection = EVERYTHING
) -> Document:
    """Return the record book. A caller that already has the facts of the selected games can pass them."""
    games = sorted(select_games(situation, selection), key=lambda game: game.playing_order)
    played = [game for game in games if game.result]
    facts = game_facts(situation.competition, played) if facts is None else facts
    if not facts:
        return make_document(
            situation, "records", [Notes("", [f"No games have been played {period_text(selection) or 'yet'}."])]
        )
    streaks = all_streaks(situation, selected_days(situation, selection))
    blocks: list[Block] = [
        Notes("", ["Every stage counts. If two games or streaks are tied, the earlier one is listed first."]),
        _table(situation, "In one game", "Game", game_marks(situation.competition, facts, selection.teams)),
        _table(situation, "Over many games", "When", team_marks(streaks, facts, selection.teams)),
        *player_records(situation.competition, played, selection.teams),
    ]
    return make_selection_document(situation, "records", blocks, selection)


def figure_text(kind: MarkKind, figure: float) -> str:
    decimals = 1 if kind in ("offense", "defense") else 0
    return chance_text(figure) if kind == "upset" else str(rounded(figure, decimals))


def _table(situation: Situation, title: str, when_heading: str, book: dict[MarkKind, list[Mark]]) -> Table:
    rows = [
        RecordRow(
            title="" if place else MARK_TITLES[kind],
            mark=figure_text(kind, mark.figure),
            team=team_cell(situation.competition.entrants[mark.team]),
            when=_when_cell(situation, kind, mark),
            more=mark.more,
        )
        for kind, marks in book.items()
        for place, mark in enumerate(marks)
    ]
    return records_table(title, rows, when_heading)


def _when_cell(situation: Situation, kind: MarkKind, mark: Mark) -> Cell:
    """Say when a mark was set."""
    game, last, team = mark.games[0], mark.games[-1], mark.team
    if kind in ("winning-streak", "losing-streak"):
        return Cell(f"{day_text(game)} to {day_text(last)}", short=f"{day_cell(game).short} to {day_cell(last).short}")
    if kind in ("offense", "defense", "buzzer-beaters"):
        return Cell(f"In {count_of(len(mark.games), 'game')}")
    rival = situation.competition.entrants[game.opponent(team)]
    score = f"{own_score(game, team)} {venue_word(game, team)}"
    return Cell(f"{score} {rival.name}, {day_text(game)}", game=game.number, short=f"{score} {rival.code}")


def player_records(competition: Competition, games: Sequence[Game], teams: Collection[int] = ()) -> list[Table]:
    """Return the table of players' records, or no table if nobody has played."""
    rows = []
    chosen: Collection[int | None] = teams or [None]
    seasons = [one for team in chosen for one in player_seasons(competition, games, team) if one.log]

    def add(title: str, figure: int, holder: PlayerSeason, when: Cell, more: int) -> None:
        team = code_cell(competition, holder.team)
        rows.append(RecordRow(title, with_commas(figure), team, when, player_cell(holder), more=more))

    for statistic in points_first():
        for place, high in enumerate(highs(seasons, statistic, PLACES)):
            when = occasion_cell(competition, high.game, high.holder.team)
            add("" if place else high_title(statistic), high.figure, high.holder, when, high.more)
    for statistic in long_run_statistics():
        total = partial(Figures.total, key=statistic.key)
        for place, (one, more) in enumerate(best_few(filter(total, seasons), PLACES, total)):
            title = "" if place else f"Most {statistic.noun} in all"
            add(title, total(one), one, Cell(f"In {count_of(one.games, 'game')}"), more)
    return [records_table("By a player", rows)] if rows else []
