"""Describe in sentences how a game went, from its rolls or, with less detail, from its line score."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate

from engine.commentary.player_names import short_names
from engine.commentary.storyline import COMEBACK
from engine.commentary.team_names import possessive
from engine.odds import drama
from engine.players.plays import Play, plays
from engine.rules import events
from engine.rules.matchup import HOME
from engine.rules.periods import QUARTERS, REGULATION_PERIODS, PeriodScore
from league.competition.attendance import rosters_of
from league.competition.facts import Competition
from league.competition.playing import setup_of
from league.reports.views.prose import Voice, in_words, nth, period_words, with_a
from league.reports.views.wording import live_chance_text
from league.stats.game_facts import GameFacts

LONG_ODDS = 0.2  # a story mentions that the winner's chance fell below this
_HALF = 2  # the number of periods before halftime
_BIG_QUARTER = 7  # a quarter that is won by this many points is mentioned
_MIN_TURNING_GAIN = 0.15  # a smaller rise in the winner's chance is not a turning point
_STRETCHES = (events.HIGHLIGHT, events.RARE_PLAY, events.EXPERIENCE_CHECK, events.REFEREE_CHECK)
_BASKETS = {"dunk": "dunk", "D": "dunk", "layup": "layup", "L": "layup", "jumper": "jumper", "J": "jumper"}


class GameCourse:
    """Describes one game that has a score, from the winner's side."""

    def __init__(self, competition: Competition, facts: GameFacts, voice: Voice) -> None:
        game = facts.game
        self.facts, self.voice = facts, voice
        self.winner, self.loser = voice[facts.winner], voice[facts.loser]
        self.side = int(facts.winner == game.home)
        periods = (game.score and game.score.lines) or ()
        self.periods: list[PeriodScore] = [(points[self.side], points[1 - self.side]) for points in periods]
        setup = setup_of(competition, game)
        self.plays = list(plays(setup, rosters_of(competition, game), game.rolls)) if game.rolls else []
        self.moments = drama.moments(setup, game.rolls) if game.rolls else []
        self._named_players: set[str] = set()  # players whose first names have been given
        self._stretches: set[str] = set()  # the stretches described so far, by their scores
        self._last_period: int | None = None  # the period of the play that was described last

    @property
    def decider(self) -> Play:
        """Return the play that put the winner ahead for good."""
        return [play for play in self.plays if self._lead(play.event.margin_before) <= 0][-1]

    def sentences(self, decider_is_told: bool) -> Iterator[str]:
        """Return the sentences in the order in which things happened.

        `decider_is_told` means that the story's first paragraph has already described the deciding play.
        """
        timeline = list(self._key_plays(decider_is_told)) if self.plays else []
        if self.periods:
            rally = self._rally()
            when = self.facts.deficit_period if self.facts.deficit >= COMEBACK else self._worst_period()
            timeline = [(when, rally), *timeline, (_HALF - 0.5, self._first_half())]
            if not self.plays and not rally:
                timeline.append((QUARTERS, self._big_quarter()))
        if not self.plays and self.facts.overtimes:
            level = sum(own for own, _ in self.periods[:REGULATION_PERIODS])
            timeline.append((math.inf, f"Regulation ended {level}-{level}."))
        return (sentence for _, sentence in sorted(timeline, key=lambda one: one[0]))

    def player(self, name: str) -> str:
        """Return a player's full name the first time, and later the surname, unless another player shares it."""
        everyone = {card.name for lineup in self.plays[0].before for card in lineup.cards} if self.plays else {name}
        is_known = name in self._named_players
        self._named_players.add(name)
        return short_names(everyone | {name})[name] if is_known else name

    def describe_play(self, play: Play) -> str:
        """Describe a play as a noun phrase, from the winner's side, as in `Bird's three-pointer` or `an 11-4 run`."""
        event = play.event
        gain, loser_gain = self._winner_first(event.visitor_gain, event.home_gain)
        if event.kind in _STRETCHES:
            stretch = f"{gain}-{loser_gain} {'run' if gain - loser_gain > 3 else 'stretch'}"
            is_second = stretch in self._stretches
            self._stretches.add(stretch)
            return f"another {stretch}" if is_second else with_a(stretch)
        what = _shot_words(play)
        name = "" if play.own.player is None else play.before[play.side].cards[play.own.player].name
        if name:
            return f"{possessive(self.player(name))} {what}"
        what = what if what.startswith(("two ", "three ")) else f"a {what}"
        return what if play.side == self.side else f"{what} by {self.loser.place}"

    def _first_half(self) -> str:
        own, other = (sum(points) for points in zip(*self.periods[:_HALF], strict=True))
        if own == other:
            return self.voice.pick(f"It was {own}-{own} at halftime.", f"The teams went to the half level at {own}.")
        leader, score = (self.winner, f"{own}-{other}") if own > other else (self.loser, f"{other}-{own}")
        return self.voice.pick(
            f"{leader.place} led {score} at halftime.",
            f"{leader.place} took {with_a(f'{score} lead')} into the break.",
            f"It was {score} for {leader.place} at the half.",
        )

    def _rally(self) -> str:
        """Describe how far the winner fell behind, or return an empty text if it was never in trouble."""
        facts, lowest = self.facts, drama.lowest_chance(self.moments) if self.moments else 1
        chance = f"{with_a(_percent(lowest))} chance" if lowest < LONG_ODDS else ""
        if facts.deficit < COMEBACK:
            return chance and f"At one point {self.winner.club} had only {chance}."
        when = f"{'in' if facts.has_rolls else 'after'} {period_words(facts.deficit_period)}"
        worst = chance and f", and at the worst had {chance}"
        return f"{self.winner.club} trailed by {in_words(facts.deficit)} {when}{worst}."

    def _worst_period(self) -> int:
        """Return the period in which the winner's chance was lowest."""
        if not self.moments:
            return 0
        worst = min(self.moments, key=lambda one: one.after if self.side == HOME else -one.after)
        return max((play.event.period_index for play in self.plays if play.position <= worst.position), default=0)

    def _big_quarter(self) -> str:
        period, (own, other) = max(enumerate(self.periods[:QUARTERS]), key=lambda one: one[1][0] - one[1][1])
        if own - other >= max(_BIG_QUARTER, self.facts.margin):
            return f"The difference was {period_words(period)}, which {self.winner.place} won {own}-{other}."
        if own - other >= _BIG_QUARTER:
            return f"{possessive(self.winner.place)} best quarter was the {nth(period + 1)}, won {own}-{other}."
        leads = list(accumulate(own - other for own, other in self.periods))
        return f"{self.winner.club} led after every quarter." if min(leads) > 0 else ""

    def _key_plays(self, decider_is_told: bool) -> Iterator[tuple[float, str]]:
        """Yield the sentences on the turning point and the deciding play, each after its period."""
        moment, decider = drama.turning_point(self.moments), self.decider
        turn = next((play for play in reversed(self.plays) if play.position == moment.position), None)
        if moment.gain_for(self.side) < _MIN_TURNING_GAIN or (turn is decider and decider_is_told):
            turn = None
        before, after = (one if self.side == HOME else 1 - one for one in (moment.before, moment.after))
        key_plays = [turn, None if decider_is_told or decider is turn else decider]
        for play in sorted(filter(None, key_plays), key=lambda play: play.position):
            sentence = self._turning_point(play, before, after) if play is turn else self._ahead_for_good(play)
            yield play.event.period_index, sentence
        if not turn and not decider_is_told:
            yield QUARTERS, self._big_quarter() if 0 < self.facts.deficit < COMEBACK else ""

    def _turning_point(self, play: Play, before: float, after: float) -> str:
        describe_play, when = self.describe_play(play), self._when(play)
        swing = f"from {_percent(before)} to {_percent(after)}"
        if after == 1:
            return f"The result was in doubt until {describe_play} settled it."
        chance = f"{possessive(self.winner.place)} chance of winning"
        gain, loser_gain = self._winner_first(play.event.visitor_gain, play.event.home_gain)
        if play.event.kind in _STRETCHES and gain <= loser_gain:  # the winner gained no points here, only time
            return f"{when.capitalize()}, {describe_play} used up precious time and raised {chance} {swing}."
        if play is self.decider:
            effect = f"put {self.winner.club} ahead for good and took their chance {swing}"
            return f"The game turned on {describe_play} {when}, which {effect}."
        if before > 0.5 and play.event.kind not in _STRETCHES and not play.own.shots:
            return f"{when.capitalize()}, {describe_play} raised {chance} {swing}."
        if before > 0.5:
            return f"The telling blow was {describe_play} {when}, which raised {chance} {swing}."
        return self.voice.pick(
            f"The game turned {when}, when {describe_play} took {chance} {swing}.",
            f"The turning point was {describe_play} {when}: it lifted {chance} {swing}.",
        )

    def _ahead_for_good(self, play: Play) -> str:
        if not self.facts.deficit and play is self.plays[0]:
            # Pick before describing the play, because a later stretch says "another" once this one is described.
            if self.voice.pick("with its opening", ""):
                return f"{self.winner.club} opened with {self.describe_play(play)} and never trailed."
            return f"{self.winner.club} led from the opening minutes to the end."
        score = "-".join(map(str, self._winner_first(play.event.visitor_points, play.event.home_points)))
        describe_play, when = self.describe_play(play), self._when(play)
        return self.voice.pick(
            f"{self.winner.club} went ahead for good, {score}, on {describe_play} {when}.",
            f"{when.capitalize()}, {describe_play} gave {self.winner.place} the lead for good at {score}.",
        )

    def _when(self, play: Play) -> str:
        period, last = play.event.period_index, self._last_period
        self._last_period = period
        return "later in the quarter" if period == last and period < QUARTERS else f"in {period_words(period)}"

    def _winner_first(self, visitor: int, home: int) -> tuple[int, int]:
        return (home, visitor) if self.side == HOME else (visitor, home)

    def _lead(self, home_margin: int) -> int:
        """Convert the home team's margin to the winner's."""
        return home_margin if self.side == HOME else -home_margin


def _shot_words(play: Play) -> str:
    made: Sequence[int] = [shot.points for shot in play.own.shots]
    tags = play.event.play.replace("+", " ").replace(";", " ").split()
    if not made:
        return "turnover" if play.event.play == events.TURNOVER else "miss"
    if set(made) == {1}:
        return "free throw" if len(made) == 1 else f"{in_words(len(made))} free throws"
    if len(made) > 1:
        return f"{in_words(sum(made))}-point {'play' if play.named == play.own.shots else 'possession'}"
    if made[0] == 3:
        return "heave from half court" if "HC" in tags else "three-pointer"
    return next((_BASKETS[tag] for tag in tags if tag in _BASKETS), "basket")


def _percent(chance: float) -> str:
    return live_chance_text(min(0.99, max(0.01, chance)))
