"""Show the game's charts as tables, from the same data that the engine uses."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from engine.rules import charts, house_rules, matchup
from engine.rules.charts import Shot
from engine.rules.house_rules import Award, Check
from league.reports.views.document import Cell, Header, Table, plain_row
from league.reports.views.games.scoresheet import SHEET_ROLES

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

# A three-pointer needs no letter, and a missed tip adds nothing to the shot before it.
_SHOT_INITIALS = {"3P": "", "HC": "H", "tapG": "tap", "tapM": "", "FT0": "F", "FT1": "F", "FT2": "F", "FT3": "F"}


class ShotCell(NamedTuple):
    points: int
    play: str
    initials: str  # the play, where there is no room for words
    mark: str  # "HF", "HU", "bb" or ""


class ShotChart(NamedTuple):
    title: str
    headings: dict[str, str]  # each with its short form, on two lines
    rows: dict[int, list[ShotCell]]


class LaunchRow(NamedTuple):
    advantage: str
    cells: list[str]  # one for each quarter; none for a Rare Play
    differs_if_even: bool
    last_shot: bool


class BigPlayRow(NamedTuple):
    points: list[int]  # in each half
    roles: list[str]  # such as "SG", or empty for any player
    mark: str


class RarePlayRow(NamedTuple):
    cells: list[str]  # the points early in the game, and late in it
    check: str  # the initial of the house rule that replaces it


def action_launch() -> dict[int, LaunchRow]:
    return {
        roll: LaunchRow(
            advantage=row.advantage,
            cells=[f"{first}-{second}" for first, second in row.quarters],
            differs_if_even=bool(row.if_even),
            last_shot=row.last_shot,
        )
        for roll, row in charts.action_launch().items()
    }


def big_plays() -> dict[int, BigPlayRow]:
    codes = {role: one.code for role, one in zip(matchup.ROLES, SHEET_ROLES, strict=True)}
    return {
        roll: BigPlayRow(
            points=[play.points for play in halves],
            roles=[codes.get(play.scorer, "") for play in halves],
            mark=halves[0].mark,
        )
        for roll, halves in charts.big_plays().items()
    }


def rules_with_checks(rules: frozenset[str]) -> list[str]:
    """Return those of the rules that replace a Rare Play with a check. Real experience counts as experience."""
    in_use = {
        house_rules.EXPERIENCE: house_rules.checks_experience(rules),
        house_rules.REFEREES: house_rules.REFEREES in rules,
    }
    return [rule for rule, is_used in in_use.items() if is_used]


def rare_plays(rules: frozenset[str] = frozenset(house_rules.RULES)) -> dict[int, RarePlayRow]:
    rolls = {house_rules.EXPERIENCE: house_rules.EXPERIENCE_ROLLS, house_rules.REFEREES: house_rules.REFEREE_ROLLS}
    checks = {roll: rule[0].upper() for rule in rules_with_checks(rules) for roll in rolls[rule]}
    return {
        roll: RarePlayRow([f"{play.visitor_points}-{play.home_points}" for play in plays], checks.get(roll, ""))
        for roll, plays in charts.rare_plays().items()
    }


def pace_remainders() -> dict[int, list[int]]:
    """Return the highlights that get one extra point of shift, for each remainder of the tempo divided by 12."""
    highlights = range(1, matchup.HIGHLIGHTS + 1)
    return {rest: [one for one in highlights if matchup.pace_shift(rest, one)] for rest in range(len(highlights))}


def final_ticks() -> ShotChart:
    headings = {
        "Up 3 or more": "Up\n3+",
        "Tied, up 1–2": "Tied,\nup 1–2",
        "Down 1–2": "Down\n1–2",
        "Down 3": "Down\n3",
        "Down 4 or more": "Down\n4+",
    }
    return _shot_chart("Final Ticks", headings, charts.final_ticks())


def last_shot() -> ShotChart:
    headings = {"Tied, down 1–2": "Down\n0–2", "Down 3 or more": "Down\n3+", "Halftime": "Half-\ntime"}
    return _shot_chart("Last Shot", headings, charts.last_shot())


def experience_checks() -> Table:
    return _checks_table("If the active player of the", house_rules.EXPERIENCE_CHECKS.items())


def referee_checks() -> Table:
    return _checks_table("If the referee is", house_rules.REFEREE_CHECKS.items())


def ratings() -> list[tuple[int, str]]:
    """Return the true-to-record rating for every number of wins out of 82."""
    return [(wins, str(matchup.rating(wins)).replace("-", "−")) for wins in range(matchup.SEASON_GAMES + 1)]


def swing_table() -> Table:
    """Return the chart rows that go to the other team, in the order in which a growing swing moves them."""
    most = matchup.MAX_SWING
    columns = [Header("swing", "Swing", numeric=False)]
    columns += [Header(f"swing_{size}", str(size)) for size in range(1, most + 1)]
    rows = [plain_row("Plus: to the home team", *matchup.swing_rows(most))]
    return Table("", columns, [*rows, plain_row("Minus: to the visitor", *matchup.swing_rows(-most))])


def _shot_chart(title: str, headings: dict[str, str], chart: Mapping[int, Mapping[str, Shot]]) -> ShotChart:
    def cell(shot: Shot) -> ShotCell:
        play = ", ".join(_SHOT_WORDS[code] for code in shot.code.split("+"))
        initials = "+".join(filter(None, (_SHOT_INITIALS.get(code, code) for code in shot.code.split("+"))))
        return ShotCell(shot.points, play, initials.replace("M+tap", "tap"), "bb" if shot.leaves_time else shot.mark)

    return ShotChart(title, headings, {roll: [*map(cell, shots.values())] for roll, shots in chart.items()})


def _checks_table(question: str, checks: Iterable[tuple[int, Check]]) -> Table:
    columns = [
        Header("die", "Die"),
        Header("test", question, "What each roll checks", numeric=False),
        Header("if_so", "then", "What happens if that is so", numeric=False),
        Header("otherwise", "otherwise", "What happens if that is not so", numeric=False),
    ]
    rows = []
    for die, check in checks:
        player = f"{check.look_at} is {'an' if check.rating == 'icon' else 'a'} {check.rating}"
        test = check.rating if check.look_at == "referee" else player.replace("home", "home team")
        rows.append(plain_row(Cell(str(die), True), test, _award_text(check.if_so), _award_text(check.otherwise)))
    return Table("", columns, rows)


def _award_text(award: Award) -> str:
    return f"{award.to} +{award.points}" if award.points else "nothing"
