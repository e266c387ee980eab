"""One game's scoresheet: what a player must know before the first roll, and what was scored where."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from engine import events
from engine.game import walk
from engine.house_rules import COACH, EXPERIENCE, REFEREES, TRUE_TO_RECORD
from engine.lines import QUARTERS, Line
from engine.matchup import EVEN, HEAVILY_FAVORED, HOME, ROLES, SIDE_NAMES, VISITOR, Matchup, Setup, matchup
from engine.rules import PER_QUARTER
from league.competition.facts import Game
from league.competition.playing import setup_of
from league.competition.situation import Situation
from league.reports.views.wording import day_text, record_text, round_text

_TO_ONE_TEAM = (events.BIG_PLAY, events.BONUS_PLAY, events.HALFTIME_SHOT)

# A line of the box score, a side, and one of that side's three boxes. A quarter's boxes are its highlights. Those of
# Final Ticks are two possessions and a last shot; an overtime's are its highlight, its possessions and a last shot.
TallyBox = tuple[int, int, int]


class SheetTeam(NamedTuple):
    name: str
    record: str  # the one that sets the matchup
    standing: str  # "heavily favored", "underdog"
    final: str
    won: bool


class Scoresheet(NamedTuple):
    number: int
    date: str
    round: str
    teams: tuple[SheetTeam, SheetTeam]
    lines: Sequence[Line]
    tallies: dict[TallyBox, list[int]]
    house_rules: list[tuple[str, str]]  # a short title, and how the rule stands in this game


def scoresheet(situation: Situation, game: Game) -> Scoresheet:
    setup, score = setup_of(situation.competition, game), game.score
    match = matchup(setup)
    teams = []
    for side, entrant in enumerate((game.visitor, game.home)):
        team, won = setup.team(side), entrant == game.winner
        final = "" if game.result is None else "Won" if won else "Forfeit"
        if score:
            final = str(score.points_of(entrant))
        teams.append(SheetTeam(team.name, record_text(team.wins, team.losses), _standing(match, side), final, won))
    rolls = score.rolls if score else () if game.result else game.begun
    return Scoresheet(
        game.number,
        day_text(game),
        round_text(situation, game),
        (teams[VISITOR], teams[HOME]),
        (score and score.lines) or (),
        _tallies(setup, rolls) if rolls else {},
        _house_rules(setup.rules, match),
    )


def _standing(match: Matchup, side: int) -> str:
    if match.level == EVEN:
        return "even matchup: favorite" if side == match.favorite else "even matchup: underdog"
    if side == match.favorite:
        return match.level
    return "heavy underdog" if match.level == HEAVILY_FAVORED else "underdog"


def _tallies(setup: Setup, rolls: Sequence[int]) -> dict[TallyBox, list[int]]:
    tallies: dict[TallyBox, list[int]] = defaultdict(list)
    possessions: Counter[int] = Counter()
    for event in walk(setup, rolls)[1]:
        if event.kind in (events.REFERRAL, events.COACH_ROLL):
            continue
        box = (event.highlight - 1) % PER_QUARTER if event.line < QUARTERS else 0
        for side, gain in enumerate((event.visitor_gain, event.home_gain)):
            if event.kind in (events.POSSESSION, events.LAST_SHOT):
                if side == event.side:
                    box = 2 if event.kind == events.LAST_SHOT else min(1, possessions[side])
                    tallies[event.line, side, box].append(gain)
                    possessions[side] += 1
            elif gain or event.kind not in _TO_ONE_TEAM:
                tallies[event.line, side, box].append(gain)
    return dict(tallies)


def _house_rules(rules: frozenset[str], match: Matchup) -> list[tuple[str, str]]:
    lines = []
    if TRUE_TO_RECORD in rules:
        rows = ", ".join(map(str, match.swing_rows))
        taker = SIDE_NAMES[HOME if match.swing > 0 else VISITOR]
        text = f"{match.swing:+d}: {taker} has the advantage on {rows}" if rows else "0: no row changes hands"
        lines.append(("Swing", text.replace("-", "−")))
    if EXPERIENCE in rules:
        lines += [(SIDE_NAMES[side].title(), _ratings(ratings)) for side, ratings in enumerate(match.roles)]
    if REFEREES in rules:
        lines.append(("Referees", f"{', '.join(match.referees)} (from the top of the stack)"))
    if COACH in rules:
        text = "nobody rolls twice: the records are level"
        if match.coach is not None:
            text = f"{SIDE_NAMES[match.coach]} rolls its first Final Ticks possession twice"
        lines.append(("Coach", text))
    return lines


def _ratings(ratings: Sequence[str]) -> str:
    parts = []
    for rating in ("icon", "prospect"):
        if roles := [role.replace("_", " ") for role, one in zip(ROLES, ratings, strict=True) if one == rating]:
            parts.append(f"{rating}{'s' if len(roles) > 1 else ''}: {', '.join(roles)}")
    return "; ".join(parts) or "no icons or prospects"
