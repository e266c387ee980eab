"""The record book: the best three marks of each kind."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from heapq import nlargest
from statistics import fmean
from typing import NamedTuple

from engine.lines import QUARTERS
from league.competition.situation import Situation
from league.reports.views.document import Block, Cell, Column, Document, Notes, Row, Table
from league.reports.views.headlines import chance_text, upsets
from league.reports.views.stories import Story, all_streaks, own_score
from league.reports.views.wording import day_text, team_cell, titled
from league.text import counted

_PLACES = 3


class _Mark(NamedTuple):
    figure: str
    team: int
    detail: Cell


def records_view(situation: Situation, told: Sequence[Story]) -> Document:
    """`told` holds the stories of every game."""
    if not told:
        return titled(situation, "records", [Notes("", ["No games have been played yet."])])
    blocks: list[Block] = [
        Notes("", ["Every stage counts. Of equal marks in a game or a streak, the earlier stands first."]),
        _table(situation, "In one game", "Game", _game_records(situation, told)),
        _table(situation, "Over many games", "When", _team_records(situation, told)),
    ]
    return titled(situation, "records", blocks)


def _table(situation: Situation, title: str, heading: str, records: dict[str, list[_Mark]]) -> Table:
    rows = []
    for name, marks in records.items():
        for place, mark in enumerate(marks):
            first = place == 0
            holder = team_cell(situation.competition.entrants[mark.team], first)
            cells = [Cell(name if first else "", first), Cell(mark.figure, first), holder, mark.detail]
            rows.append(Row(cells))
    return Table(title, [Column("Record", False), Column("Mark"), Column("Team", False), Column(heading, False)], rows)


def _game_records(situation: Situation, told: Sequence[Story]) -> dict[str, list[_Mark]]:
    def mark(figure: object, story: Story, team: int) -> _Mark:
        game = story.game
        rival = situation.competition.entrants[game.opponent(team)].name
        detail = f"{own_score(game, team)} {'vs' if team == game.home else 'at'} {rival}, {day_text(game)}"
        return _Mark(str(figure), team, Cell(detail, game=game.number))

    def best(figure: Callable[[Story], int]) -> list[_Mark]:
        return [mark(figure(one), one, one.winner) for one in nlargest(_PLACES, told, key=figure) if figure(one)]

    quarters = (
        (line[side], story, team)
        for story in told
        if story.game.score and story.game.score.lines
        for line in story.game.score.lines[:QUARTERS]
        for side, team in enumerate((story.game.visitor, story.game.home))
    )
    sides = [side for one in told for side in ((one.points, one, one.winner), (one.conceded, one, one.loser))]
    return {
        "Most points": [mark(*side) for side in nlargest(_PLACES, sides, key=lambda side: side[0])],
        "Fewest points": [mark(*side) for side in nlargest(_PLACES, sides, key=lambda side: -side[0])],
        "Most points in a quarter": [mark(*one) for one in nlargest(_PLACES, quarters, key=lambda one: one[0])],
        "Widest margin": best(lambda story: story.margin),
        "Biggest comeback": best(lambda story: story.deficit),
        "Most overtimes": best(lambda story: story.overtimes),
        "Least likely win": [
            mark(chance_text(odds), one, one.winner) for odds, one in upsets(situation, told, _PLACES)
        ],
    }


def _team_records(situation: Situation, told: Sequence[Story]) -> dict[str, list[_Mark]]:
    scored: dict[int, list[int]] = defaultdict(list)
    allowed: dict[int, list[int]] = defaultdict(list)
    for story in told:
        for team, own, other in (
            (story.winner, story.points, story.conceded),
            (story.loser, story.conceded, story.points),
        ):
            scored[team].append(own)
            allowed[team].append(other)
    runs = [run for run in all_streaks(situation) if len(run.games) > 1]

    def over_all(figures: Iterable[tuple[int, object]]) -> list[_Mark]:
        return [_Mark(str(figure), team, Cell(f"In {counted(len(scored[team]), 'game')}")) for team, figure in figures]

    def averages(points: dict[int, list[int]], sign: int) -> list[_Mark]:
        teams = nlargest(_PLACES, points, key=lambda team: sign * fmean(points[team]))
        return over_all((team, f"{fmean(points[team]):.1f}") for team in teams)

    def longest(won: bool) -> list[_Mark]:
        return [
            _Mark(str(len(run.games)), run.team, Cell(f"{day_text(run.games[0])} to {day_text(run.games[-1])}"))
            for run in [run for run in runs if run.won == won][:_PLACES]
        ]

    return {
        "Longest winning streak": longest(True),
        "Longest losing streak": longest(False),
        "Most points a game": averages(scored, 1),
        "Fewest allowed a game": averages(allowed, -1),
        "Most buzzer-beaters": over_all(Counter(one.winner for one in told if one.at_buzzer).most_common(_PLACES)),
    }
