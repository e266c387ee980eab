"""The game's charts as tables, read from the same data that the engine plays by."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from engine import charts, house_rules, matchup
from engine.charts import BigPlay, Shot
from engine.house_rules import Award, Check
from league.reports.views.document import Cell, Column, Row, Table, plain_row

_ROLL = Column("Roll")
_SHOT_WORDS = {
    "3P": "three",
    "HC": "half court",
    "J": "jumper",
    "L": "layup",
    "D": "dunk",
    "tapG": "tap-in",
    "tapM": "tap out",
    "FT0": "no FT",
    "FT1": "FT",
    "FT2": "FTs",
    "FT3": "FTs",
    "M": "miss",
    "T": "turnover",
}


class ShotCell(NamedTuple):
    points: int
    play: str
    mark: str  # "HF", "HU", "bb" or ""


class ShotChart(NamedTuple):
    title: str
    headings: tuple[str, ...]
    rows: dict[int, list[ShotCell]]


def action_launch() -> Table:
    columns = [_ROLL, Column("Advantage", False), *map(Column, ("Q1", "Q2", "Q3", "Q4")), Column("", False)]
    rows = []
    for roll, row in charts.action_launch().items():
        if row.advantage == "rare":
            rows.append(_row(roll, Cell("Rare Play", True), *[""] * 5, "Roll on Rare Plays"))
            continue
        advantage = Cell(row.advantage.title() + "*" * bool(row.if_even), row.advantage == "favorite")
        cells = (f"{first}-{second}" for first, second in row.quarters)
        rows.append(_row(roll, advantage, *cells, "•" * row.last_shot, row.theme.capitalize()))
    return Table("Action Launch", [*columns, Column("The story", False)], rows)


def big_plays() -> Table:
    columns = [_ROLL, Column("1st half"), Column("2nd half"), Column("", False), Column("The play", False)]
    rows = [
        _row(roll, first.points, second.points, Cell(first.mark, True), _either(_play(first), _play(second)))
        for roll, (first, second) in charts.big_plays().items()
    ]
    return Table("Big Plays", columns, rows)


def rare_plays() -> Table:
    columns = [_ROLL, Column("", False), Column("Q1–3"), Column("Q4, OT"), Column("What happens", False)]
    checks = dict.fromkeys(house_rules.EXPERIENCE_ROLLS, "E") | dict.fromkeys(house_rules.REFEREE_ROLLS, "R")
    rows = [
        _row(
            roll,
            Cell(checks.get(roll, ""), True),
            *(f"{play.visitor_points}-{play.home_points}" for play in (early, late)),
            _either(early.theme.capitalize(), late.theme.capitalize()).replace(";", ","),
        )
        for roll, (early, late) in charts.rare_plays().items()
    ]
    return Table("Rare Plays", columns, rows)


def final_ticks() -> ShotChart:
    headings = ("Up 3 or more", "Tied, up 1–2", "Down 1–2", "Down 3", "Down 4 or more")
    return _shot_chart("Final Ticks", headings, charts.final_ticks())


def last_shot() -> ShotChart:
    return _shot_chart("Last Shot", ("Tied, down 1–2", "Down 3 or more", "Halftime"), charts.last_shot())


def experience_checks() -> Table:
    return _checks("If the active player of the", house_rules.EXPERIENCE_CHECKS.items())


def referee_checks() -> Table:
    return _checks("If the referee is", house_rules.REFEREE_CHECKS.items())


def ratings() -> list[tuple[int, str]]:
    """The true-to-record rating of every number of wins out of 82."""
    return [(wins, str(matchup.rating(wins)).replace("-", "−")) for wins in range(matchup.SEASON_GAMES + 1)]


def swing_table() -> Table:
    """The rows that change hands, in the order in which a growing swing takes them."""
    most = matchup.MAX_SWING
    columns = [Column("Swing", False), *(Column(str(size + 1)) for size in range(most))]
    rows = [plain_row("Plus: to the home team", *matchup.swing_rows(most))]
    return Table("", columns, [*rows, plain_row("Minus: to the visitor", *matchup.swing_rows(-most))])


def _row(roll: int, *cells: str | int | Cell) -> Row:
    """A rule under each sixth row groups the rolls by their first die."""
    return plain_row(Cell(str(roll), True), *cells)._replace(rule_below=roll % 10 == 6)


def _either(early: str, late: str) -> str:
    return early if early == late else f"{early} / {late}"


def _play(play: BigPlay) -> str:
    return ": ".join(filter(None, [play.scorer.replace("_", " "), play.play.replace(";", ",")])).capitalize()


def _shot_chart(title: str, headings: tuple[str, ...], chart: Mapping[int, Mapping[str, Shot]]) -> ShotChart:
    def cell(shot: Shot) -> ShotCell:
        play = ", ".join(_SHOT_WORDS[code] for code in shot.code.split("+"))
        return ShotCell(shot.points, play, "bb" if shot.leaves_time else shot.mark)

    return ShotChart(title, headings, {roll: [*map(cell, shots.values())] for roll, shots in chart.items()})


def _checks(question: str, checks: Iterable[tuple[int, Check]]) -> Table:
    columns = [Column("Die"), Column(question, False), Column("then", False), Column("otherwise", False)]
    rows = []
    for die, check in checks:
        player = f"{check.look_at} is {'an' if check.rating == 'icon' else 'a'} {check.rating}"
        test = check.rating if check.look_at == "referee" else player.replace("home", "home team")
        rows.append(plain_row(Cell(str(die), True), test, _award(check.if_so), _award(check.otherwise)))
    return Table("", columns, rows)


def _award(award: Award) -> str:
    return f"{award.to} +{award.points}" if award.points else "nothing"
