"""A radio call of a game. It only reads the rolls, and more rolls never change what was already said."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine import events, rules
from engine.dice import Dice
from engine.events import Event
from engine.game import Turn, turns
from engine.house_rules import CHECK_BASE_POINTS
from engine.lines import QUARTERS, REGULATION_LINES
from engine.matchup import HEAVILY_FAVORED, HOME, ROLES, SIDE_NAMES, VISITOR, Matchup, Setup, matchup
from engine.storyline import BIG_LEAD, WITHIN_REACH, Storyline, ahead
from engine.wordings import wordings

# The kinds of call that are not an event's.
OPENING, BREAK, FINAL = "opening", "break", "final"

ROUT = 18
_CLOSING_CHARTS = (rules.FINAL_TICKS, rules.LAST_SHOT)
_PLAYER_FIELDS = dict(zip(("guard", "forward", "center", "reserve", "backup"), ROLES, strict=True))
_JUMP_SHOOTERS = ("star_guard", "star_guard", "star_forward", "star_forward", "reserve_guard")
_FINISHERS = ("star_guard", "star_forward", "star_forward", "center")


class Call(NamedTuple):
    period: str
    text: str
    visitor_points: int  # the score afterwards
    home_points: int
    kind: str  # the event's kind, or OPENING, BREAK or FINAL
    position: int  # of the roll that brought it, from 1


def commentary(setup: Setup, rolls: Sequence[int]) -> list[Call]:
    """The calls for these rolls, which may stop short of the end."""
    announcer = _Announcer(setup)
    return [call for turn in turns(setup, rolls) for call in announcer.call(turn)]


class _Announcer:
    """Remembers what one game's call needs: the story so far, who has left, and which wordings are used up."""

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._names = (setup.visitor.name, setup.home.name)
        self._story = Storyline()
        self._guards_lost = [0, 0]
        self._unused: dict[tuple[str, str], list[str]] = defaultdict(list)
        self._rolls: list[int] = []
        self._score = (0, 0)
        self._dice = Dice()

    def call(self, turn: Turn) -> Iterator[Call]:
        self._rolls.append(turn.roll)
        position, period = len(self._rolls), turn.before.period
        # Dice of its own, addressed by the game so far, so that the same game is always called the same way.
        self._dice = Dice("commentary", *self._names, position, *self._rolls[-8:])
        if position == 1:
            yield Call(period, self._opening(), 0, 0, OPENING, position)
        at_buzzer = turn.before.chart in _CLOSING_CHARTS and turn.after.chart not in _CLOSING_CHARTS
        for event in turn.events:
            self._score = (event.visitor_points, event.home_points)
            sentences = self._describe(event, turn.before)
            if news := self._story.follow(event, at_buzzer):
                sentences.append(self._say("situation", news.key, news.side, **news.figures))
            if sentences:
                yield Call(period, " ".join(sentences), *self._score, event.kind, position)
        if turn.after.finished:
            yield Call(period, self._final(turn.after), *self._score, FINAL, position)
        elif key := _break_after(turn):
            yield Call(period, self._say("break", key, HOME, period=period), *self._score, BREAK, position)

    def _opening(self) -> str:
        terms = _on_paper(self._setup)
        return self._say(
            "opening", terms.level, terms.favorite, better="hosts" if terms.favorite == HOME else "visitors"
        )

    def _describe(self, event: Event, before: rules.State) -> list[str]:
        side = HOME if event.side is None else event.side
        match event.kind:
            case events.HIGHLIGHT:
                text = self._say("highlight", event.play, side)
                return [text, self._tally(event, winner_is_clear=self._names[side] in text)]
            case events.RARE_PLAY:
                return [self._rare_play(event), self._tally(event)]
            case events.EXPERIENCE_CHECK:
                return [self._experience_check(event, side), self._tally(event)]
            case events.REFEREE_CHECK:
                return [self._referee_check(event), self._tally(event)]
            case events.BIG_PLAY | events.BONUS_PLAY:
                lead_in = [self._say("lead_in", "bonus", side)] if event.kind == events.BONUS_PLAY else []
                return [*lead_in, self._say("big_play", event.play, side, scorer=self._player(side, event.role))]
            case events.POSSESSION:
                return self._shot("possession", f"possession {before.possession}", event, side)
            case events.HALFTIME_SHOT:
                return self._shot("last_shot", "halftime", event, side)
            case events.LAST_SHOT:
                return self._shot("last_shot", "last_shot", event, side)
            case events.COACH_ROLL if not before.held:
                return [self._say("coach", "huddle", side)]
        return []

    def _tally(self, event: Event, winner_is_clear: bool = False) -> str:
        fewer, more = sorted((event.visitor_gain, event.home_gain))
        gainer = ahead(event.home_gain - event.visitor_gain)
        if gainer is None:
            return self._say("tally", "level", HOME, more=more)
        key = "shutout" if not fewer else "edge" if winner_is_clear else "named"
        return self._say("tally", key, gainer, more=more, fewer=fewer)

    def _rare_play(self, event: Event) -> str:
        subject = wordings().subjects[event.play]
        text = self._say("rare_play", event.play, subject.side)
        self._guards_lost[subject.side] += subject.removes_guard
        return text

    def _experience_check(self, event: Event, side: int) -> str:
        who = "nobody" if event.play == "nobody" else "own" if event.play == SIDE_NAMES[side] else "other"
        return self._say("experience", f"{who} {_awarded(event)}", side, player=self._player(side, event.role))

    def _referee_check(self, event: Event) -> str:
        who = "one" if event.play in SIDE_NAMES else event.play
        side = VISITOR if event.play == SIDE_NAMES[VISITOR] else HOME
        return self._say("referee", f"{who} {_awarded(event)}", side, referee=f"the {event.note} referee")

    def _shot(self, table: str, lead_in: str, event: Event, side: int) -> list[str]:
        roles = _FINISHERS if event.play[0] in "LD" else _JUMP_SHOOTERS
        shooter = self._player(side, roles[self._dice.below(len(roles))])
        return [self._say("lead_in", lead_in, side), self._say(table, event.play, side, shooter=shooter)]

    def _final(self, state: rules.State) -> str:
        winner = HOME if state.margin > 0 else VISITOR
        deficit, terms = self._story.worst_deficit[winner], _on_paper(self._setup)
        if deficit >= BIG_LEAD:
            key = "comeback"
        elif len(state.breaks) > REGULATION_LINES:
            key = "overtime"
        elif terms.level == HEAVILY_FAVORED and winner != terms.favorite:
            key = "upset"
        else:
            key = "close" if abs(state.margin) <= WITHIN_REACH else "rout" if abs(state.margin) >= ROUT else "plain"
        return self._say("final", key, winner, deficit=deficit)

    def _say(self, table: str, key: str, side: int, **extra: str | int) -> str:
        """One of a key's wordings, about `side`. None comes round again until all have been used."""
        unused = self._unused[table, key]
        if not unused:
            unused.extend(wordings().choices[table, key])
        wording = unused.pop(self._dice.below(len(unused)))
        return wording.format_map(_Fields(self._fields(side) | extra))

    def _fields(self, side: int) -> dict[str, str | int]:
        (visitor, home), (visitor_points, home_points) = self._names, self._score
        fields: dict[str, str | int] = {
            "visitor": visitor,
            "home": home,
            "team": self._names[side],
            "foe": self._names[1 - side],
            "the_team": _with_article(self._names[side]),
            "the_foe": _with_article(self._names[1 - side]),
            "score": f"{visitor} {visitor_points}, {home} {home_points}",
            "points": self._score[side],
            "lead": abs(home_points - visitor_points),
        }
        for field, role in _PLAYER_FIELDS.items():
            fields[field], fields[f"foe_{field}"] = self._player(side, role), self._player(1 - side, role)
        return fields

    def _player(self, side: int, role: str) -> str:
        """Every mention of a player comes through here, so one who has left is never named again."""
        choices, lost = wordings().choices, self._guards_lost[side]
        if role == "star_guard" and lost:
            title = choices["players", "stand_ins"][:lost][-1]
        else:
            title = choices["players", role or "anyone"][0]
        return f"{_with_article(self._names[side])} {title}"


class _Fields(dict[str, str | int]):
    """Answers {Guard} with {guard} and a capital."""

    def __missing__(self, name: str) -> str:
        if name.islower():
            raise KeyError(name)
        text = str(self[name.lower()])
        return text[:1].upper() + text[1:]


def _with_article(name: str) -> str:
    return name if name.lower().startswith("the ") else f"the {name}"


def _awarded(check: Event) -> int:
    return max(check.visitor_gain, check.home_gain) - CHECK_BASE_POINTS - check.shift


def _on_paper(setup: Setup) -> Matchup:
    """Who is expected to win. True-to-record calls every matchup even, which an announcer would not."""
    return matchup(Setup(setup.visitor, setup.home))


def _break_after(turn: Turn) -> str | None:
    """The key of the pause that follows a roll in an unfinished game, if one does."""
    before, after = turn.before, turn.after
    if after.chart == rules.FINAL_TICKS:
        return "final_ticks" if before.chart != rules.FINAL_TICKS else None
    lines_done = len(after.breaks)
    if lines_done == len(before.breaks):
        return None
    if lines_done < QUARTERS:
        return "halftime" if before.highlight == rules.HALFTIME else "quarter"
    return "overtime" if lines_done == REGULATION_LINES else "another_overtime"
