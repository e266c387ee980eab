"""Build the chart that a roll is read on, as it applies to these two teams at this moment."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.rules import charts, events, house_rules, rulebook
from engine.rules.game import State, start, step
from engine.rules.matchup import EVEN, HOME, ROLES, SIDE_NAMES, VISITOR, Setup, active_role, pace_shift
from engine.rules.periods import QUARTERS
from league.reports.views.games.charts import experience_checks, referee_checks

_TICKS_HEADINGS = {
    "Up\n3+": "The team with the ball leads by 3 or more",
    "Up\n0–2": "The team with the ball is tied, or leads by 1 or 2",
    "Dn\n1–2": "The team with the ball trails by 1 or 2",
    "Dn\n3": "The team with the ball trails by 3",
    "Dn\n4+": "The team with the ball trails by 4 or more",
}
_LAST_SHOT_HEADINGS = {
    "Down\n0–2": "The team with the ball trails by no more than 2",
    "Down\n3+": "The team with the ball trails by 3 or more",
    "Half\ntime": "The last shot of the first half",
}


class ChartCell(NamedTuple):
    text: str
    mark: str = ""  # shown in small type after the text


class ChartRow(NamedTuple):
    roll: int
    cells: Sequence[ChartCell]  # a single cell spans every column
    side: int | None = None  # the side that the row favors
    column: int | None = None  # the column that applies, on a chart where that differs from row to row


class Chart(NamedTuple):
    title: str
    headings: Mapping[str, str]  # each heading, and what it means
    rows: Sequence[ChartRow]
    column: int | None  # the column that applies
    notes: Sequence[str]

    @property
    def has_sides(self) -> bool:
        return any(row.side is not None for row in self.rows)


@lru_cache(maxsize=64)  # each chart is needed twice: before its roll and after it
def chart_for(state: State, codes: tuple[str, ...]) -> Chart:
    """Return the chart for the next roll. `codes` are the visitor's and the home team's."""
    chart = _build_chart(state, codes)
    rows = (row if isinstance(row.cells, tuple) else row._replace(cells=tuple(row.cells)) for row in chart.rows)
    return chart._replace(rows=tuple(rows))


def _build_chart(state: State, codes: Sequence[str]) -> Chart:
    match state.chart:
        case rulebook.ACTION_LAUNCH:
            return _action_launch(state, codes)
        case rulebook.RARE_PLAY:
            return _rare_plays(state, codes)
        case rulebook.BIG_PLAY | rulebook.BONUS_PLAY:
            return _big_plays(state, codes)
        case rulebook.EXPERIENCE_CHECK | rulebook.REFEREE_CHECK:
            return _check_chart(state, codes)
        case rulebook.REFEREE_TOSS:
            rows = [ChartRow(die, [ChartCell(codes[die in house_rules.HOME_FACES])]) for die in state.outcomes]
            return Chart(
                "Toss-up", {"The call goes to": "The team that the referee favors"}, rows, 0, _pace_notes(state)
            )
    return _shot_chart(state, codes)


@lru_cache(maxsize=64)
def _launch_rows(setup: Setup, is_halftime: bool) -> Sequence[ChartRow]:
    state = start(setup)
    matchup, rows = state.matchup, []
    for roll, row in charts.action_launch().items():
        pairs = [row.if_even] * len(row.quarters) if row.if_even and matchup.level == EVEN else row.quarters
        mark = "•" if row.last_shot and is_halftime else ""
        cells = [
            ChartCell(f"{first}-{second}", mark if quarter == rulebook.quarter_of(rulebook.HALFTIME) else "")
            for quarter, (first, second) in enumerate(pairs, 1)
        ]
        rows.append(ChartRow(roll, tuple(cells or [ChartCell("Rare Play")]), step(state, roll)[1][0].side))
    return rows


def _action_launch(state: State, codes: Sequence[str]) -> Chart:
    matchup, rows = state.matchup, _launch_rows(state.setup, state.highlight == rulebook.HALFTIME)
    notes = ["The team named takes the first figure."]
    if state.highlight == rulebook.HALFTIME:
        notes.append("• The other team has a last shot at the half.")
    if matchup.swing:
        swung = ", ".join(map(str, matchup.swing_rows))
        notes.append(f"True to record gives {codes[matchup.swing > 0]} the advantage on {swung}.")
    column = rulebook.quarter_of(state.highlight) - 1
    headings = {f"Q{quarter}": f"The points in quarter {quarter}" for quarter in range(1, QUARTERS + 1)}
    return Chart("Action Launch", headings, rows, column, notes + _pace_notes(state))


def _rare_plays(state: State, codes: Sequence[str]) -> Chart:
    rows = []
    for roll, plays in charts.rare_plays().items():
        event = step(state, roll)[1][0]
        cells = [ChartCell(f"{play.visitor_points}-{play.home_points}") for play in plays]
        rows.append(ChartRow(roll, [ChartCell(event.play.capitalize())] if event.kind == events.REFERRAL else cells))
    is_late = rulebook.quarter_of(state.highlight) == QUARTERS
    notes = [f"{codes[VISITOR]} takes the first figure.", *_pace_notes(state)]
    headings = {"Q1–Q3": "The points in the first three quarters", "Q4, OT": "The points in quarter 4 or overtime"}
    return Chart("Rare Plays", headings, rows, int(is_late), notes)


def _big_plays(state: State, codes: Sequence[str]) -> Chart:
    mark = (state.chart == rulebook.BIG_PLAY and rulebook.mark_of(state.matchup, state.side)) or ""
    rows = [
        ChartRow(roll, [ChartCell(str(play.points), mark if play.mark == mark else "") for play in halves])
        for roll, halves in charts.big_plays().items()
    ]
    meaning = {"HF": "HF: the heavy favorite rolls a bonus play.", "HU": "HU: the heavy underdog turns it over."}
    notes = [f"Points for {codes[state.side == HOME]}.", *([meaning[mark]] if mark else [])]
    headings = {"1st half": "The points before halftime", "2nd half": "The points after halftime"}
    return Chart("Big Plays", headings, rows, int(state.highlight > rulebook.HALFTIME), notes)


def _shot_chart(state: State, codes: Sequence[str]) -> Chart:
    mark, is_ticks = rulebook.mark_of(state.matchup, state.side) or "", state.chart == rulebook.FINAL_TICKS
    is_last = state.possession == rulebook.POSSESSIONS

    def cell_of(shot: charts.Shot) -> ChartCell:
        if shot.leaves_time and is_last:
            return ChartCell(str(shot.points), "bb")
        return ChartCell(str(shot.points), mark if shot.mark == mark else "")

    chart = charts.final_ticks() if is_ticks else charts.last_shot()
    rows = [ChartRow(roll, [*map(cell_of, shots.values())]) for roll, shots in chart.items()]
    meaning = {"HF": "HF: a three for the heavy favorite.", "HU": "HU: a turnover for the heavy underdog."}
    notes = [f"Points for {codes[state.side == HOME]}.", *([meaning[mark]] if mark else [])]
    if is_last:
        notes.append("bb: the other team has a last shot.")
    if rulebook.coach_rolls(state):
        notes.append("The coach rolls twice, and keeps the better.")
    title, headings = ("Final Ticks", _TICKS_HEADINGS) if is_ticks else ("Last Shot", _LAST_SHOT_HEADINGS)
    return Chart(title, headings, rows, rulebook.shot_column(state), notes)


def _check_chart(state: State, codes: Sequence[str]) -> Chart:
    if state.chart == rulebook.REFEREE_CHECK:
        title, table, checks = "Referee check", referee_checks(), house_rules.REFEREE_CHECKS
        ratings = {"referee": state.referee}
        note = f"The {state.referee} referee makes this call."
    else:
        title, table, checks = "Experience check", experience_checks(), house_rules.EXPERIENCE_CHECKS
        role = active_role(state.highlight)
        ratings = {name: state.matchup.roles[side][role] for side, name in enumerate(SIDE_NAMES)}
        both = ", ".join(f"{code} {rating or 'unrated'}" for code, rating in zip(codes, ratings.values(), strict=True))
        note = f"The {ROLES[role].replace('_', ' ')}s: {both}."
    table = table.without(["die"])
    rows = [
        ChartRow(die, [ChartCell(cell.text) for cell in row.cells], column=2 - (ratings[check.look_at] == check.rating))
        for (die, check), row in zip(checks.items(), table.rows, strict=True)
    ]
    notes = [note, f"Both teams also score {house_rules.CHECK_BASE_POINTS}.", *_pace_notes(state)]
    return Chart(title, {column.heading: column.description for column in table.columns}, rows, None, notes)


def _pace_notes(state: State) -> list[str]:
    shift = pace_shift(state.matchup.tempo, state.highlight)
    return [f"Era pace: {shift:+d} to both teams.".replace("-", "−")] if shift else []
