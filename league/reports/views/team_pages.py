"""One team's competition: how it finished, its figures, its best and worst days, and every game."""

from collections.abc import Sequence
from itertools import zip_longest
from statistics import fmean
from typing import NamedTuple

from league.competition.clinch import ELIMINATED, PLAY_IN, PLAYOFFS
from league.competition.facts import Entrant, Game
from league.competition.situation import Situation
from league.competition.tally import Tally
from league.reports.views.chances import Chances, chances
from league.reports.views.document import Cell, Column, Row, Table
from league.reports.views.games import game_note
from league.reports.views.headlines import Item
from league.reports.views.plots import LineChart, Track, day_ticks, running_total
from league.reports.views.race_news import series_text
from league.reports.views.reality import Reality, RealityLine, signed
from league.reports.views.standings import Line, standings_lines
from league.reports.views.stories import Story, games_by_team, own_score, streaks
from league.reports.views.wording import day_text, record_text, series_title, table_title
from league.text import counted, ordinal

_CLOSE_GAME = 3
_FEWEST_CHARTED = 5  # games


class TeamPage(NamedTuple):
    entrant: Entrant
    finish: str  # as "2nd in the Eastern Conference · Champion"
    figures: list[tuple[str, str]]  # label and figure, the record first
    chart: LineChart | None
    series: list[Item]
    notes: list[Item]
    games: list[Game]  # those to come as well, in playing order


def team_pages(situation: Situation, told: Sequence[Story], reality: Reality) -> dict[int, TeamPage]:
    """By entrant id, in order of name. `told` holds the stories of every game."""
    lines = sorted((line for table in standings_lines(situation).values() for line in table), key=_name_order)
    games, by_number = games_by_team(situation.in_playing_order), {story.game.number: story for story in told}
    luck = {line.entrant.id: line for line in reality.lines}
    odds = chances(situation.competition, [game for game in situation.games if game.score])
    tally = Tally(len(lines), situation.games, situation.byes.values())
    pages = {}
    for line in lines:
        team = line.entrant.id
        own = [by_number[game.number] for game in games[team] if game.score]
        series = [
            Item(f"{series_title(situation, key)}: {series_text(situation, situation.series[key])}.")
            for key in dict.fromkeys(game.series for game in games[team] if game.series and game.result)
        ]
        if situation.competition.kind == "tournament":  # its groups and its knockout make one record
            line = line._replace(
                wins=tally.wins[team],
                losses=tally.losses[team],
                points_for=tally.points_for[team],
                points_against=tally.points_against[team],
                games=[game for game in games[team] if game.result],
            )
        figures, notes = _figures(line, luck.get(team)), _notes(situation, team, own, games[team])
        chart = _chart(situation, line, odds)
        pages[team] = TeamPage(line.entrant, _finish(situation, line), figures, chart, series, notes, games[team])
    return pages


def game_log(situation: Situation, page: TeamPage, brief: bool = False) -> Table:
    """A team's games from its own side. Brief, for a narrow column, it has codes for names and no years."""
    team, rows = page.entrant.id, []
    for game, following in zip_longest(page.games, page.games[1:]):
        rival, won = situation.competition.entrants[game.opponent(team)], game.winner == team
        outcome = "" if game.result is None else "W" if won else "L"
        result = " ".join(filter(None, [outcome, own_score(game, team), game_note(game)]))
        cells = [
            Cell(day_text(game).split(",")[0] if brief else day_text(game)),
            Cell(f"{'vs' if team == game.home else 'at'} {rival.code if brief else rival.name}", team=rival.id),
            Cell(result, won, game=game.number),
        ]
        bracket_is_next = game.series is None and following is not None and following.series is not None
        rows.append(Row(cells, rule_below=bracket_is_next))
    headings = ("Date" if situation.competition.dated else "Day", "Opponent", "Result")
    return Table("", [Column(heading, False) for heading in headings], rows)


def _name_order(line: Line) -> list[str]:
    """Team 2 comes before Team 10."""
    return [word.zfill(9) if word.isdigit() else word for word in line.entrant.name.casefold().split()]


def _finish(situation: Situation, line: Line) -> str:
    competition, entrant, placing = situation.competition, line.entrant, line.placing
    parts = []
    if competition.format.opening is None:
        parts.append(f"{entrant.conference}, seed {entrant.seed}" if entrant.conference else f"Seed {entrant.seed}")
    elif line.wins + line.losses:
        table = table_title(competition, entrant.table)
        parts.append(f"{table}, {ordinal(line.rank)}" if table else f"{ordinal(line.rank)} in the standings")
    parts.append(entrant.division or "")
    if entrant.id == situation.champion:
        parts.append("Champion")
    elif entrant.withdrawn:
        parts.append("Withdrawn")
    elif placing.exit:
        parts.append(f"Reached: {placing.exit}")
    else:
        marks = {PLAYOFFS: "Qualified", PLAY_IN: "In the play-in", ELIMINATED: "Did not qualify", None: ""}
        parts.append(marks[line.prospect.clinched])
    return " · ".join(filter(None, parts))


def _figures(line: Line, luck: RealityLine | None) -> list[tuple[str, str]]:
    entrant = line.entrant
    figures = [("Won-lost", record_text(line.wins, line.losses))]
    figures.append(("Real record" if entrant.origin else "Entered as", record_text(entrant.wins, entrant.losses)))
    if scored := sum(game.score is not None for game in line.games):
        figures += [("Points a game", f"{line.points_for / scored:.1f}")]
        figures += [("Allowed", f"{line.points_against / scored:.1f}")]
    if luck:
        figures += [("Expected wins", f"{luck.expected:.1f}"), ("Luck", signed(luck.luck))]
    return figures


def _chart(situation: Situation, line: Line, odds: Chances) -> LineChart | None:
    team, games = line.entrant.id, [game for game in line.games if game.score]
    if len(games) < _FEWEST_CHARTED:
        return None
    start = games[0].day - 1
    actual = running_total(start, [(game.day, 1 if game.winner == team else -1) for game in games])
    expected = running_total(start, [(game.day, 2 * odds.of(game, team) - 1) for game in games])
    tracks = [Track("Replay", actual, "lead"), Track("Expected", expected, "guide")]
    ticks = day_ticks(games[0].day, games[-1].day, situation.competition.dated)
    return LineChart("", "Wins minus losses, beside what the exact odds expected.", tracks, ticks)


def _notes(situation: Situation, team: int, own: list[Story], games: list[Game]) -> list[Item]:
    def about(label: str, story: Story) -> Item:
        rival = situation.competition.entrants[story.game.opponent(team)].name
        verb = "over" if story.winner == team else "to"
        return Item(f"{label} {story.score} {verb} {rival} ({day_text(story.game)}).", team, story.game)

    def split(label: str, among: list[Story]) -> str:
        wins = sum(story.winner == team for story in among)
        return f"{record_text(wins, len(among) - wins)} {label}" if among else ""

    wins, losses = ([story for story in own if (story.winner == team) == won] for won in (True, False))
    notes = []
    if len(wins) > 1:
        notes.append(about("Biggest win:", max(wins, key=lambda story: story.margin)))
    if len(losses) > 1:
        notes.append(about("Worst loss:", max(losses, key=lambda story: story.margin)))
    if wins and (comeback := max(wins, key=lambda story: story.deficit)).deficit > _CLOSE_GAME:
        notes.append(about(f"Best comeback: from {comeback.deficit} down,", comeback))
    runs = list(streaks(team, [game for game in games if game.result]))
    won, lost = (max((len(run.games) for run in runs if run.won == kind), default=0) for kind in (True, False))
    if max(won, lost) > 2:
        notes.append(Item(f"Longest streaks: {counted(won, 'win')}, {counted(lost, 'loss', 'losses')}."))
    if len(own) >= _FEWEST_CHARTED:
        splits = (
            split("at home", [story for story in own if story.game.home == team]),
            split("on the road", [story for story in own if story.game.home != team]),
            split("in overtime", [story for story in own if story.overtimes]),
            split(f"in games within {_CLOSE_GAME} points", [story for story in own if story.margin <= _CLOSE_GAME]),
        )
        margin = fmean(story.margin if story.winner == team else -story.margin for story in own)
        notes.append(Item(f"In all games: {', '.join(filter(None, splits))}; {signed(margin)} points a game."))
    return notes
