"""Work out what the live game's page shows after some rolls. It never sees later rolls, so it cannot reveal them."""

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
from engine.rules.periods import REGULATION_PERIODS, PeriodScore, short_period_labels
from league.competition.facts import Entrant
from league.reports.graphics.team_looks import Look, opposing_looks
from league.reports.views.document import Table
from league.reports.views.games.box_scores import player_tables
from league.reports.views.players.player_wording import agate_names
from league.reports.views.wording import live_chance_text, record_text
from league.stats.box_scores import best_first
from league.web.live_game.chance_line import ChanceLine, chance_line
from league.web.live_game.chart import Chart, chart_for
from league.web.live_game.scoreboard_digits import ScoreboardDigits, scoreboard_digits
from league.web.live_game.sheet import SheetRow, sheet_rows

_LONGEST_NAME = 18  # a longer name beside the dice would wrap, and move the Roll button
_CLOSING_CHARTS = (rulebook.FINAL_TICKS, rulebook.LAST_SHOT)


class SceneTeam(NamedTuple):
    """Holds what the page shows of one team."""

    entrant: Entrant
    look: Look
    name: str
    short_name: str
    code: str
    record_and_role: str  # such as "60-22 · heavy favorite"
    points: int
    digits: ScoreboardDigits
    gain: int  # the points from the last roll
    chance: str
    scorers: list[tuple[str, int]]


class RollCommentary(NamedTuple):
    """Holds the commentary on one roll."""

    position: int
    score: str
    text: str


class Scene(NamedTuple):
    """Holds everything that the live game's page shows at one moment."""

    state: State
    rolls: Sequence[int]  # the rolls so far
    teams: list[SceneTeam]
    periods: list[tuple[str, PeriodScore | None]]  # each period's label and points; a period still to come has None
    highlights_done: int
    prompt: str
    dice: str  # the faces last rolled
    chart_result: str  # what those dice mean on the chart
    rolled_on: Chart | None
    next_chart: Chart | None  # None unless the next roll uses another chart or column
    sheet: list[SheetRow]
    box_score: list[Table]
    out: str  # says what the teams play as, if not their records, and names the regulars who are out tonight
    calls: list[RollCommentary]
    chance: ChanceLine
    rule_notes: list[str]  # short notes on the house rules in effect
    rendered: dict[object, str]  # the cache of `render_once`

    @property
    def position(self) -> int:
        return len(self.rolls)

    def render_once(self, part: Callable[["Scene"], str]) -> str:
        """Render a part of the page that is the same for everyone, and cache it in this scene."""
        if part not in self.rendered:
            self.rendered[part] = part(self)
        return self.rendered[part]


# The five or six people who have a game open share one scene, which takes 12 ms to work out and render.
@lru_cache(maxsize=64)
def scene_of(
    setup: Setup,
    rosters: Rosters,
    rolls: tuple[int, ...],
    entrants: tuple[Entrant, ...],
    occasion: Occasion = NO_OCCASION,
    out: str = "",
) -> Scene:
    tip, turns_taken = start(setup), list(turns(setup, rolls))
    last = turns_taken[-1] if turns_taken else None
    state = last.after if last else tip
    chance, lines = chance_line(tip, turns_taken), player_lines(setup, rosters, rolls)
    nicknames = [one.headline for one in team_names([setup.visitor.name, setup.home.name])]
    codes = tuple(_short_codes([team.code or name[:3].upper() for team, name in zip(entrants, nicknames, strict=True)]))
    looks = opposing_looks(*entrants)
    teams = [
        SceneTeam(
            entrant=entrants[side],
            look=looks[side],
            name=setup.team(side).name,
            short_name=nicknames[side],
            code=codes[side],
            record_and_role=_record_and_role(state, side),
            points=points,
            digits=scoreboard_digits(points),
            gain=_gain(last, side),
            chance=live_chance_text(chance.home_chance if side == HOME else 1 - chance.home_chance),
            scorers=_scorers(rosters.cards(side), lines[side]),
        )
        for side, points in enumerate((state.visitor_points, state.home_points))
    ]
    short_names = [name if len(name) <= _LONGEST_NAME else code for name, code in zip(nicknames, codes, strict=True)]
    rolled_on = chart_for(last.before, codes) if last else None
    next_chart = None if state.finished else chart_for(state, codes)
    return Scene(
        state=state,
        rolls=rolls,
        teams=teams,
        periods=_periods(state, bool(turns_taken)),
        highlights_done=state.highlight - (not state.finished and state.chart not in _CLOSING_CHARTS),
        prompt=prompt(_with_names(state, short_names)),
        dice=str(last.roll) if last else "",
        chart_result=chart_result(_with_names(last.before, short_names), last.roll) if last else "",
        rolled_on=rolled_on,
        next_chart=None if _appearance(next_chart) == _appearance(rolled_on) else next_chart,
        sheet=sheet_rows(state, turns_taken),
        box_score=player_tables(setup, rosters, lines, state.finished),
        out=out,
        calls=_commentary_latest_first(setup, rosters, occasion, rolls),
        chance=chance,
        rule_notes=_rule_notes(state, codes),
        rendered={},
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
    """Shorten two codes such as CHI-1996 to the part that tells them apart."""
    clubs, years = ([code.partition("-")[part] for code in codes] for part in (0, 2))
    if clubs[0] != clubs[1]:
        return clubs
    return years if all(years) and years[0] != years[1] else ("VIS", "HOME")


def _appearance(chart: Chart | None) -> object:
    """Return the parts of a chart that decide whether it looks different from another."""
    return chart and (chart.rows, chart.column)


def _with_names(state: State, names: Sequence[str]) -> State:
    visitor, home = (state.setup.team(side)._replace(name=names[side]) for side in (VISITOR, HOME))
    return state._replace(setup=state.setup._replace(visitor=visitor, home=home))


def _scorers(cards: Cards, lines: TeamLines) -> list[tuple[str, int]]:
    names = agate_names(cards)
    return [
        (one.name if one.player is None else names[one.player], one.points) for one in best_first(lines) if one.points
    ]


def _gain(last: Turn | None, side: int) -> int:
    return sum(event.home_gain if side == HOME else event.visitor_gain for event in last.events) if last else 0


def _periods(state: State, has_begun: bool) -> list[tuple[str, PeriodScore | None]]:
    known = state.lines if has_begun else ()
    labels = short_period_labels(max(REGULATION_PERIODS, len(known)))
    return [(label, known[at] if at < len(known) else None) for at, label in enumerate(labels)]


def _record_and_role(state: State, side: int) -> str:
    matchup, team = state.matchup, state.setup.team(side)
    role = "favorite" if side == matchup.favorite else "underdog"
    if TRUE_TO_RECORD in state.setup.rules or matchup.level == EVEN:
        role = "home" if side == HOME else "visitor"
    return f"{record_text(team.wins, team.losses)} · {'heavy ' if matchup.level == HEAVILY_FAVORED else ''}{role}"


def _rule_notes(state: State, codes: Sequence[str]) -> list[str]:
    matchup, notes = state.matchup, []
    if matchup.swing:
        notes.append(f"Swing {abs(matchup.swing)} to {codes[matchup.swing > 0]}")
    if matchup.tempo:
        notes.append(f"Era pace {matchup.tempo:+d}".replace("-", "−"))
    if matchup.roles:
        notes.append("Experience checks")
    if matchup.referees:
        notes.append(f"Referee: {state.referee}")
    if matchup.coach is not None:
        notes.append(f"Coach's roll: {codes[matchup.coach]}")
    return notes
