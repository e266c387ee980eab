"""Fill in a game's scoresheet, and choose the games to print scoresheets for.

A scoresheet has what a user must know before the first roll, and the points that were scored in each row.
"""

import datetime
from collections import Counter, defaultdict
from collections.abc import Sequence
from textwrap import shorten
from typing import NamedTuple

from engine.players.cards import Cards
from engine.players.plays import Player, role_holders
from engine.players.scorers import Rosters, leading_scorers
from engine.rules import events
from engine.rules.game import turns
from engine.rules.house_rules import COACH, ERA_PACE, REFEREES, TRUE_TO_RECORD
from engine.rules.matchup import (
    EVEN,
    HEAVILY_FAVORED,
    HOME,
    ROLES,
    SIDE_NAMES,
    VISITOR,
    Matchup,
    Setup,
    matchup_of,
    pace_shift,
)
from engine.rules.periods import QUARTERS, REGULATION_PERIODS
from engine.rules.rulebook import HIGHLIGHTS
from league.competition.attendance import rosters_of
from league.competition.facts import Competition, Game
from league.competition.playing import setup_of
from league.competition.playing_as import injuries_after
from league.competition.resolver import DAYS_BETWEEN_PLAYOFF_GAMES
from league.competition.situation import SeriesState, Situation
from league.reports.views.document import StyledText
from league.reports.views.games.box_scores import brief_out_text
from league.reports.views.games.plays_as import brief_plays_as_text
from league.reports.views.players.player_wording import agate_names
from league.reports.views.selection import Selection, first_day, select_games
from league.reports.views.wording import day_text, rated_record, record_text, round_text
from league.stats.box_scores import best_first, game_lines
from league.stats.players import has_players

OVERTIME_ROWS = 3  # the last row also includes any later overtimes
_LEADING_SCORERS = 2
_NOTE_LENGTH = 80  # the characters of a note that fit on one line
_DAYS_IN_WEEK = 7
_LAST_ROW = HIGHLIGHTS + OVERTIME_ROWS
_ONE_TEAM_EVENTS = (events.BIG_PLAY, events.BONUS_PLAY, events.HALFTIME_SHOT)
_CLOSING_EVENTS = (events.POSSESSION, events.LAST_SHOT)
RATING_MARKS = {"icon": "▲", "prospect": "▼", "": ""}

Values = dict[str, str | StyledText]


class Role(NamedTuple):
    code: str
    title: str


SHEET_ROLES = [
    Role("".join(word[0] for word in role.split("_")).upper(), role.replace("_", " ").capitalize()) for role in ROLES
]


class SheetShape(NamedTuple):
    """Says which parts a scoresheet has, apart from what is written in them."""

    blank: bool = False  # a blank sheet, which suits any game
    roles: bool = False  # the sheet names or rates the five roles
    rated: bool = False  # the experience rule is in use
    paced: bool = False  # the era-pace rule is in use
    notes: tuple[str, ...] = ()  # the titles of the notes at the bottom, on the teams and on house rules
    noted: bool = False  # the user has a note on the game
    more_overtimes: bool = False  # the game has more overtimes than the sheet has rows
    overtime_rows: int = OVERTIME_ROWS


class Scoresheet(NamedTuple):
    shape: SheetShape
    values: Values  # by the names of the slots, which docs/templates.md lists


BLANK_SHEET = Scoresheet(SheetShape(blank=True, notes=("Swing", "Referees")), {})


def scoresheet(situation: Situation, game: Game) -> Scoresheet:
    """Return a game's scoresheet. A game that is not in the situation yet is marked "if necessary"."""
    competition = situation.competition
    setup, periods = setup_of(competition, game), (game.score and game.score.lines) or ()
    terms, is_certain = matchup_of(setup), game.number in situation.by_number
    about_teams = {"Plays as": brief_plays_as_text(competition, game), "Out": brief_out_text(competition, game)}
    notes = {title: text for title, text in about_teams.items() if text} | _house_rule_notes(setup.rules, terms)
    values: Values = {
        "number": str(game.number),
        "round": round_text(situation, game) + ("" if is_certain else ", if necessary"),
        "date": day_text(game),
        "own_note": competition.notes.get(game.number, ""),
        "own_note_start": shorten(competition.notes.get(game.number, ""), _NOTE_LENGTH, placeholder="…"),
        **{f"note.{title}": text for title, text in notes.items()},
        **_shift_slots(terms.tempo),
        **_row_slots(setup, game.rolls),
    }
    rosters = rosters_of(competition, game)
    scorers = _scorers(competition, game, setup, rosters)
    for side, name in enumerate(SIDE_NAMES):
        team = _team_slots(competition, setup, terms, game, side) | _total_slots([period[side] for period in periods])
        holders = role_holders(setup, rosters, side)
        team |= _role_slots(terms.roles[side] if terms.roles else None, rosters.cards(side), holders)
        team |= _scorer_slots(rosters.cards(side), scorers[side])
        values |= {f"{name}.{slot}": value for slot, value in team.items()}
    shape = SheetShape(
        roles=bool(terms.roles) or has_players(competition),
        rated=bool(terms.roles),
        paced=ERA_PACE in setup.rules,
        notes=tuple(notes),
        noted=game.number in competition.notes,
        more_overtimes=len(periods) > REGULATION_PERIODS + OVERTIME_ROWS,
    )
    return Scoresheet(shape, values)


def _shift_slots(tempo: int) -> Values:
    shifts = {highlight: pace_shift(tempo, highlight) for highlight in range(1, _LAST_ROW + 1)}
    return {f"shift.{highlight}": f"{shift:+d}".replace("-", "−") for highlight, shift in shifts.items() if shift}


def _team_slots(competition: Competition, setup: Setup, terms: Matchup, game: Game, side: int) -> Values:
    team, entrant = setup.team(side), (game.visitor, game.home)[side]
    mark = "won" if entrant == game.winner else ""
    final = ""
    if game.score:
        final = str(game.score.points_of(entrant))
    elif game.result:
        final = "Won" if entrant == game.winner else "Forfeit"
    standing, rated = _standing(setup.rules, terms, side), rated_record(competition, game, entrant)
    record = f"plays as {rated}" if rated else record_text(team.wins, team.losses)
    return {
        "name": StyledText(team.name, f"{mark} followed".strip() if entrant in competition.followed else mark),
        "standing": standing._replace(text=f"{record} · {standing.text}"),
        "final": StyledText(final, mark) if final else "",
    }


def _standing(rules: frozenset[str], terms: Matchup, side: int) -> StyledText:
    """Say whether a side is the favorite or the underdog."""
    if TRUE_TO_RECORD in rules:
        # The home team always reads the Favorite rows under this rule, so "favorite" and "underdog" would mislead.
        if not terms.swing:
            return StyledText("evenly matched", "")
        return (
            StyledText("favored to win", "favored")
            if (terms.swing > 0) == (side == HOME)
            else StyledText("outsider", "")
        )
    if side == terms.favorite:
        return StyledText(
            {EVEN: "favorite (even)", HEAVILY_FAVORED: "heavy favorite"}.get(terms.level, "favorite"), "favored"
        )
    return StyledText({EVEN: "underdog (even)", HEAVILY_FAVORED: "heavy underdog"}.get(terms.level, "underdog"), "")


def _total_slots(points: Sequence[int]) -> Values:
    """Return one team's points in each period. Overtimes beyond the sheet's rows are added to the last row."""
    names = [*(f"q{number + 1}" for number in range(QUARTERS)), "ticks"]
    names += [f"ot{number + 1}" for number in range(OVERTIME_ROWS)]
    points = [*points[: len(names) - 1], sum(points[len(names) - 1 :])] if len(points) > len(names) else points
    return {f"total.{name}": str(scored) for name, scored in zip(names, points, strict=False)}


def _role_slots(ratings: Sequence[str] | None, cards: Cards, holders: Sequence[Player]) -> Values:
    """Return the player who has each role in this game, with the role's rating if ratings are in use."""
    values: Values = {}
    for index, role in enumerate(SHEET_ROLES):
        rating, holder = ratings[index] if ratings else "", holders[index] if cards else None
        names = (rating or "–",) * 2 if holder is None else (agate_names(cards)[holder], cards[holder].name)
        for slot, name in zip(("role", "full_role"), names, strict=True):
            values[f"{slot}.{role.code}"] = f"{name} {RATING_MARKS[rating]}".strip()
    return values


def _scorers(competition: Competition, game: Game, setup: Setup, rosters: Rosters) -> list[list[tuple[int, int]]]:
    """Return each side's players with their points, best first. An unfinished game has none."""
    if not game.score or not (rosters.visitor or rosters.home):
        return [[], []]
    if game.score.rolls:
        return leading_scorers(setup, rosters, game.rolls)
    return [
        [(line.player, line.points) for line in best_first(lines) if line.player is not None]
        for lines in game_lines(competition, game)
    ]


def _scorer_slots(cards: Cards, scorers: Sequence[tuple[int, int]]) -> Values:
    best = scorers[:_LEADING_SCORERS]
    return {f"scorer.{place}": f"{agate_names(cards)[who]} {points}" for place, (who, points) in enumerate(best, 1)}


def _row_slots(setup: Setup, rolls: Sequence[int]) -> Values:
    """Return the rolls, the points and the running score of each row.

    A row is a highlight, one possession by each team in Final Ticks, or a whole overtime. A last shot is added to the
    second row of Final Ticks.
    """
    values: Values = {}
    gains: dict[tuple[str, int], list[int]] = defaultdict(list)
    rolled: dict[str, list[int]] = defaultdict(list)
    possessions: Counter[int] = Counter()
    for roll, turn in zip(rolls, turns(setup, rolls), strict=True):
        first = turn.events[0]
        row = str(min(first.highlight, _LAST_ROW))
        if first.period_index == QUARTERS:
            row = "ticks1" if possessions.total() < 2 else "ticks2"
        rolled[row].append(roll)
        for event in turn.events:
            if event.kind in (events.REFERRAL, events.COACH_ROLL):
                continue
            possessions[event.period_index] += event.kind == events.POSSESSION
            for side, gain in enumerate((event.visitor_gain, event.home_gain)):
                if _is_written(event, side, gain):
                    gains[row, side].append(gain)
            values[f"visitor.running.{row}"] = str(event.visitor_points)
            values[f"home.running.{row}"] = str(event.home_points)
    values |= {
        f"{SIDE_NAMES[side]}.points.{row}": "+".join(map(str, numbers)) for (row, side), numbers in gains.items()
    }
    return values | {f"rolls.{row}": " ".join(map(str, numbers)) for row, numbers in rolled.items()}


def _is_written(event: events.Event, side: int, gain: int) -> bool:
    """Check whether a side's points from an event are written on the sheet. A zero is, if that side could score."""
    if event.kind in _CLOSING_EVENTS:
        return side == event.side
    return bool(gain) or event.kind not in _ONE_TEAM_EVENTS


def _house_rule_notes(rules: frozenset[str], terms: Matchup) -> dict[str, str]:
    """Return a note on how each house rule applies to this game, by a short title."""
    notes = {}
    if TRUE_TO_RECORD in rules:
        rows = " ".join(map(str, terms.swing_rows))
        change = f"and {rows} too" if terms.swing > 0 else f"but the visitor has {rows}"
        swing = f"{terms.swing:+d}".replace("-", "−")
        notes["Swing"] = f"{swing}: home has the Favorite rows, {change}" if rows else "0: home has the Favorite rows"
    if REFEREES in rules:
        notes["Referees"] = f"{', '.join(terms.referees)} (from the top of the stack)"
    if COACH in rules:
        notes["Coach"] = "nobody rolls twice: the records are equal"
        if terms.coach in (VISITOR, HOME):
            notes["Coach"] = f"{SIDE_NAMES[terms.coach]} rolls its first Final Ticks possession twice"
    return notes


def week_of(situation: Situation, selection: Selection) -> list[Game]:
    """Return the selected games of one week.

    The week starts on the selection's first day if it has one, or else on the day of its next unplayed game. If every
    game has been played, it is the last seven days.
    """
    games = select_games(situation, selection)
    if selection.since is not None or not games:
        first = first_day(situation, selection)
    else:
        last_week = max(game.day for game in games) - _DAYS_IN_WEEK + 1
        first = min((game.day for game in games if not game.result), default=last_week)
    return [game for game in games if first <= game.day < first + _DAYS_IN_WEEK]


def series_of(situation: Situation, games: list[Game]) -> list[SeriesState]:
    """Return the unfinished series that these games belong to. If all are finished, return the latest round's."""
    states = [situation.series[key] for key in dict.fromkeys(game.series for game in games if game.series)]
    return [one for one in states if not one.finished] or [one for one in states if one.round is states[-1].round]


def whole_series(situation: Situation, state: SeriesState) -> list[Game]:
    """Return the games of a series, followed by the games that it may still need."""
    games, gap = list(state.games), DAYS_BETWEEN_PLAYOFF_GAMES if situation.competition.dated else 1
    while not state.finished and state.court is not None and len(games) < len(state.series.hosts):
        last, other = games[-1], games[-1].opponent(state.court)
        visitor, home = (other, state.court) if state.series.hosts[last.index] == "H" else (state.court, other)
        beyond = len(games) - len(state.games)
        games.append(
            Game(
                number=last.number + 1,
                stage=last.stage,
                round=last.round,
                day=last.day + gap,
                date=last.date and last.date + datetime.timedelta(gap),
                visitor=visitor,
                home=home,
                series=last.series,
                index=last.index + 1,
                ready=False,
                injuries=injuries_after(situation, visitor, beyond) + injuries_after(situation, home, beyond),
            )
        )
    return games
