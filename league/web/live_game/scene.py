"""All that the table shows after so many rolls. It is given no later ones, so it cannot give them away."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from engine.commentary.call import commentary
from engine.commentary.occasion import NO_OCCASION, Occasion
from engine.commentary.prompts import chart_result, prompt
from engine.commentary.team_names import team_names
from engine.players.cards import Cards
from engine.players.scorers import Rosters, TeamLines, player_lines
from engine.rules import rulebook
from engine.rules.game import State, Turn, start, turns
from engine.rules.house_rules import TRUE_TO_RECORD
from engine.rules.matchup import EVEN, HEAVILY_FAVORED, HOME, VISITOR, Setup
from engine.rules.periods import REGULATION_LINES, Line, line_labels
from league.reports.views.players.player_wording import agate_names
from league.reports.views.wording import live_chance_text, record_text
from league.stats.box_scores import best_first
from league.web.live_game.chance_line import ChanceLine, chance_line
from league.web.live_game.chart import Chart, chart_for
from league.web.live_game.scoreboard_digits import Bulbs, bulbs
from league.web.live_game.sheet import SheetRow, sheet_rows

_LONGEST_NAME = 18  # beside the dice, where more lines would move the Roll button
_CLOSING = (rulebook.FINAL_TICKS, rulebook.LAST_SHOT)


class Bench(NamedTuple):
    """One of the two teams."""

    name: str
    short_name: str
    code: str
    billing: str  # its record, and what that makes it in this matchup
    points: int
    bulbs: Bulbs
    gain: int  # from the last roll
    chance: str
    scorers: list[tuple[str, int]]


class RollCommentary(NamedTuple):
    """All that was said of one roll."""

    position: int
    score: str
    text: str


class Scene(NamedTuple):
    state: State
    rolls: Sequence[int]  # that have been made
    benches: list[Bench]
    lines: list[tuple[str, Line | None]]  # with their labels; those to come have no points
    highlights_done: int
    prompt: str
    dice: str  # the faces last rolled
    reading: str  # what the chart made of them
    rolled_on: Chart | None
    next_chart: Chart | None  # where it is another, or another column of it
    sheet: list[SheetRow]
    calls: list[RollCommentary]
    chance: ChanceLine
    terms: list[str]  # how the house rules stand
    drawings: dict[object, str]

    @property
    def position(self) -> int:
        return len(self.rolls)

    def drawn(self, part: Callable[["Scene"], str]) -> str:
        """Draw a part that looks the same to everyone, once for each scene."""
        if part not in self.drawings:
            self.drawings[part] = part(self)
        return self.drawings[part]


# The five or six people at a table share one scene, which takes 12 ms to work out and draw.
@lru_cache(maxsize=64)
def scene_of(
    setup: Setup, rosters: Rosters, rolls: tuple[int, ...], codes: tuple[str, ...], occasion: Occasion = NO_OCCASION
) -> Scene:
    tip, taken = start(setup), list(turns(setup, rolls))
    last = taken[-1] if taken else None
    state = last.after if last else tip
    chance, lines = chance_line(tip, taken), player_lines(setup, rosters, rolls)
    nicknames = [one.headline for one in team_names([setup.visitor.name, setup.home.name])]
    codes = tuple(_short_codes([code or name[:3].upper() for code, name in zip(codes, nicknames, strict=True)]))
    benches = [
        Bench(
            name=setup.team(side).name,
            short_name=nicknames[side],
            code=codes[side],
            billing=_billing(state, side),
            points=points,
            bulbs=bulbs(points),
            gain=_gain(last, side),
            chance=live_chance_text(chance.home_chance if side == HOME else 1 - chance.home_chance),
            scorers=_scorers(rosters.cards(side), lines[side]),
        )
        for side, points in enumerate((state.visitor_points, state.home_points))
    ]
    spoken = [name if len(name) <= _LONGEST_NAME else code for name, code in zip(nicknames, codes, strict=True)]
    rolled_on = chart_for(last.before, codes) if last else None
    next_chart = None if state.finished else chart_for(state, codes)
    return Scene(
        state=state,
        rolls=rolls,
        benches=benches,
        lines=_lines(state, bool(taken)),
        highlights_done=state.highlight - (not state.finished and state.chart not in _CLOSING),
        prompt=prompt(_briefly(state, spoken)),
        dice=str(last.roll) if last else "",
        reading=chart_result(_briefly(last.before, spoken), last.roll) if last else "",
        rolled_on=rolled_on,
        next_chart=None if _looks(next_chart) == _looks(rolled_on) else next_chart,
        sheet=sheet_rows(state, taken),
        calls=_commentary_latest_first(setup, rosters, occasion, rolls),
        chance=chance,
        terms=_terms(state, codes),
        drawings={},
    )


def _commentary_latest_first(
    setup: Setup, rosters: Rosters, occasion: Occasion, rolls: Sequence[int]
) -> list[RollCommentary]:
    by_roll = []
    for position, group in groupby(commentary(setup, rolls, rosters, occasion), lambda call: call.position):
        calls = list(group)
        score = f"{calls[-1].visitor_points}-{calls[-1].home_points}"
        by_roll.append(RollCommentary(position, score, " ".join(call.text for call in calls)))
    return by_roll[::-1]


def _short_codes(codes: Sequence[str]) -> Sequence[str]:
    """Of CHI-1996, only what tells it from the other team's."""
    clubs, years = ([code.partition("-")[part] for code in codes] for part in (0, 2))
    if clubs[0] != clubs[1]:
        return clubs
    return years if all(years) and years[0] != years[1] else ("VIS", "HOME")


def _looks(chart: Chart | None) -> object:
    return chart and (chart.rows, chart.column)


def _briefly(state: State, names: Sequence[str]) -> State:
    visitor, home = (state.setup.team(side)._replace(name=names[side]) for side in (VISITOR, HOME))
    return state._replace(setup=state.setup._replace(visitor=visitor, home=home))


def _scorers(cards: Cards, lines: TeamLines) -> list[tuple[str, int]]:
    names = agate_names(cards)
    return [
        (one.name if one.player is None else names[one.player], one.points) for one in best_first(lines) if one.points
    ]


def _gain(last: Turn | None, side: int) -> int:
    return sum(event.home_gain if side == HOME else event.visitor_gain for event in last.events) if last else 0


def _lines(state: State, has_begun: bool) -> list[tuple[str, Line | None]]:
    known = state.lines if has_begun else ()
    labels = line_labels(max(REGULATION_LINES, len(known)))
    return [(label, known[at] if at < len(known) else None) for at, label in enumerate(labels)]


def _billing(state: State, side: int) -> str:
    terms, team = state.matchup, state.setup.team(side)
    role = "favorite" if side == terms.favorite else "underdog"
    if TRUE_TO_RECORD in state.setup.rules or terms.level == EVEN:
        role = "home" if side == HOME else "visitor"
    return f"{record_text(team.wins, team.losses)} · {'heavy ' if terms.level == HEAVILY_FAVORED else ''}{role}"


def _terms(state: State, codes: Sequence[str]) -> list[str]:
    terms, found = state.matchup, []
    if terms.swing:
        found.append(f"Swing {abs(terms.swing)} to {codes[terms.swing > 0]}")
    if terms.tempo:
        found.append(f"Era pace {terms.tempo:+d}".replace("-", "−"))
    if terms.roles:
        found.append("Experience checks")
    if terms.referees:
        found.append(f"Referee: {state.referee}")
    if terms.coach is not None:
        found.append(f"Coach's roll: {codes[terms.coach]}")
    return found
