"""Find everything about a game that could be its news, and weigh each against the others."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from engine.commentary.storyline import COMEBACK, ROUT, WITHIN_REACH
from engine.odds.pregame import home_win_chance
from engine.players.cards import Card
from engine.players.plays import Play, plays
from engine.players.scorers import PlayerLine
from engine.rules.events import Event
from engine.rules.game import states_and_events
from league.competition.attendance import absent_regulars, rosters_of
from league.competition.facts import Competition, Game
from league.competition.playing import setup_of
from league.competition.situation import Situation
from league.reports.views.games.figures import figures_text
from league.reports.views.moves.move_wording import games_in_words
from league.reports.views.prose import deficit_time, in_period, in_words, nth, overtime_words, with_a
from league.reports.views.stories.game_wording import Fields, Narrator, Phrase, PlayerName
from league.reports.views.wording import record_text
from league.stats.big_nights import big_nights, is_triple_double
from league.stats.box_scores import best_first, game_lines, player_of_the_game
from league.stats.game_facts import game_facts
from league.stats.moved_players import arrivals, line_of
from league.stats.player_statistics import DOUBLE_FIGURES
from league.stats.stakes import is_title_game, series_stakes, streak_change
from league.stats.team_status import record_at
from league.text import join_all

UPSET = 0.35  # a win is an upset if its chance before the tip was lower than this
DECISIVE = 100  # the weight of a game that settles a series, which no other news outranks
_LONG_STREAK = 5
_STAR_SHARE = 20  # the story says so if a player with this percentage of the team's points was out
_LEADING_SHARE = 12  # an injury or a move is news for a lesser player too
_FAIR_GAME = 18  # points
_MOST_ARRIVALS = 3
_ARRIVAL_WEIGHTS = {"old team": 80, "debut": 74, "return": 72}
_BIG_FIGURES = {"assists": 15, "blocks": 7, "steals": 7, "rebounds": 20}
_EXIT_WEIGHTS = {"hurt": 90, "ejected": 66, "fouled out": 0}
# These are the ends of the names of the Rare Plays that take a star out of the game, each with its kind of exit.
_EXITS = {"star injured": "hurt", "star ejected": "ejected", "star fouls out": "fouled out"}
_BASKETS = {"dunk": "dunk", "D": "dunk", "layup": "layup", "L": "layup", "jumper": "jumper", "J": "jumper"}


class Angle(NamedTuple):
    """Holds one piece of a game's news."""

    key: str  # names its sections among the wordings
    weight: int  # the heaviest gets the headline
    fields: Fields
    line: PlayerLine | None = None  # the stat line that its sentence gives


class StarExit(NamedTuple):
    """Holds a star who had to leave a game."""

    kind: str  # "hurt", "ejected" or "fouled out"
    side: int
    card: Card
    period: int


class Notebook:
    """Holds what a reporter knows of one game that has a score. Nothing in it comes from a later game."""

    def __init__(self, situation: Situation, game: Game) -> None:
        assert game.score
        competition = situation.competition
        self.situation, self.game, self.setup = situation, game, setup_of(competition, game)
        self.facts = facts = game_facts(competition, [game])[0]
        self.side = int(facts.winner == game.home)  # the winner's
        self.periods = [(points[self.side], points[1 - self.side]) for points in game.score.lines or ()]
        self.lines = game_lines(competition, game)
        self.standout = player_of_the_game(self.lines, game.score)
        self.big_nights = big_nights(situation, game)
        self.stakes = series_stakes(situation, game) if game.series else None
        # Without a bracket, a title that a later game settled is no part of this game's story.
        is_last = bool(game.series) or game.number == situation.played[-1].number
        self.is_title_game = is_title_game(situation, game) and is_last
        names = (card.name for team in (game.visitor, game.home) for card in competition.team_in(game, team).cards)
        self.narrator = Narrator(situation, facts, names)

    @cached_property
    def events(self) -> Sequence[Event]:
        return states_and_events(self.setup, self.game.rolls)[1] if self.game.rolls else []

    @cached_property
    def plays(self) -> list[Play]:
        """Return the events with their players. They cost as much as the rest of a story, so ask only for a name."""
        rolls = self.game.rolls
        return list(plays(self.setup, rosters_of(self.situation.competition, self.game), rolls)) if rolls else []

    @cached_property
    def is_upset(self) -> bool:
        """Say whether the winner was a clear underdog, and did not come in with the better record."""
        home_chance = home_win_chance(self.setup)
        if (home_chance if self.side else 1 - home_chance) >= UPSET:
            return False
        if self.game.series:
            return True
        won, lost = (record_at(self.situation, self.game, team) for team in (self.facts.winner, self.facts.loser))
        return (won.wins - 1) - won.losses <= lost.wins - (lost.losses - 1)

    @property
    def comeback(self) -> Fields:
        """Return how far the winner fell behind, and when."""
        return {"deficit": in_words(self.facts.deficit), "when": deficit_time(self.facts)}

    def team(self, side: int) -> int:
        return (self.game.visitor, self.game.home)[side]

    def outcome(self, side: int) -> str:
        return "won" if side == self.side else "lost"

    def scorers(self, side: int) -> list[PlayerLine]:
        """Return a team's players who scored, the most points first."""
        return [line for line in best_first(self.lines[side]) if line.player is not None and line.points]

    def best(self, side: int) -> list[PlayerLine]:
        """Return a team's scorers, but with the player of the game first."""
        first = [self.standout.line] if self.standout and self.standout.side == side else []
        return list(dict.fromkeys([*first, *self.scorers(side)]))

    def about(self, side: int, line: PlayerLine) -> Fields:
        """Return the fields that name a player and give that player's figures."""
        highs = next((night.season_highs for night in self.big_nights if night.line == line), [])
        figures = figures_text(line, highs)
        return self.player(side, line.name) | {"figures": figures if line.points else f"no{figures[1:]}"}

    def player(self, side: int, name: str) -> Fields:
        return {"player": PlayerName(self.team(side), name), "own": self.narrator.teams[self.team(side)]}

    def shot(self, play: Play) -> Phrase:
        """Describe a play's points, as in `Bird's three-pointer` or `a dunk`."""
        what = _shot_words(play)
        if name := player_name(play):
            return Phrase(f"{{player's}} {what}", self.player(play.side, name))
        return Phrase(what if what.endswith("free throws") else f"a {what}", {})


def player_name(play: Play) -> str:
    """Return the name of the player whom a play is about, or "" for one with no card."""
    return "" if play.own.player is None else play.before[play.side].cards[play.own.player].name


def star_exits(competition: Competition, game: Game) -> Iterator[StarExit]:
    """Yield the stars who left a game. Its events are checked first, because they cost far less than its plays."""
    setup, rolls = setup_of(competition, game), game.rolls
    if rolls and any(event.play.endswith(tuple(_EXITS)) for event in states_and_events(setup, rolls)[1]):
        for play in plays(setup, rosters_of(competition, game), rolls):
            kind = _EXITS.get(play.event.play.partition(" ")[2])
            if kind and play.own.leaves and play.own.player is not None:
                yield StarExit(kind, play.side, play.before[play.side].cards[play.own.player], play.event.period_index)


def angles(notebook: Notebook) -> list[Angle]:
    """Return a game's news, the biggest first."""
    sources = (_series, _exits, _arrivals, _absences, _stat_lines, _streaks, _result)
    return sorted((angle for source in sources for angle in source(notebook)), key=lambda angle: -angle.weight)


def _series(notebook: Notebook) -> Iterator[Angle]:
    stakes, game = notebook.stakes, notebook.game
    if notebook.is_title_game:
        yield Angle("title", DECISIVE, {})
    elif stakes and stakes.forces_rematch:
        yield Angle("second final", DECISIVE, {})
    elif stakes and stakes.decided and stakes.wins > 1:
        yield Angle("sweep" if stakes.wins > 2 and not stakes.losses else "series won", DECISIVE, {})
    elif stakes and stakes.is_open_series:
        series, tally = stakes.state.series, record_text(stakes.wins, stakes.losses)
        fields: Fields = {"tally": tally, "game": str(game.index), "next_game": str(game.index + 1)}
        if stakes.wins == stakes.losses:
            is_last = game.index == len(series.hosts) - 1
            yield Angle("decider forced", DECISIVE, fields) if is_last else Angle("series level", 59, fields)
        elif stakes.wins > stakes.losses:
            yield Angle("series lead", 55, fields)
        elif stakes.losses == series.wins_needed - 1:
            yield Angle("stayed alive", 64, fields)


def _exits(notebook: Notebook) -> Iterator[Angle]:
    for kind, side, card, period in star_exits(notebook.situation.competition, notebook.game):
        fields = notebook.player(side, card.name) | {"when": in_period(period)}
        if card.name:
            yield Angle(f"{kind} {notebook.outcome(side)}", _EXIT_WEIGHTS[kind], fields)
        else:
            yield Angle(f"nameless {kind}", 0, fields | {"role": card.role.replace("_", " ")})


def _arrivals(notebook: Notebook) -> Iterator[Angle]:
    """Yield the debuts, the first games against old teams and the returns."""
    for one in arrivals(notebook.situation, notebook.game)[:_MOST_ARRIVALS]:
        side, line = int(one.team == notebook.game.home), line_of(notebook.situation.competition, one)
        old_team = notebook.narrator.teams[notebook.team(1 - side)]
        missed = games_in_words(one.missed) + (" with an injury" if one.kind == "return" else "")
        fields: Fields = {**notebook.about(side, line), "old": old_team, "missed": missed}
        is_big = one.card.share >= _LEADING_SHARE and line.points >= DOUBLE_FIGURES
        weight = _ARRIVAL_WEIGHTS[one.news] + (side == notebook.side)  # of two like stories, the winner's leads
        yield Angle(f"{one.news} {notebook.outcome(side)}", weight if is_big else 0, fields, line)


def _absences(notebook: Notebook) -> Iterator[Angle]:
    """Yield the stars who were out. That leads a story only in an injury's first game, or in a title game."""
    competition, game = notebook.situation.competition, notebook.game
    for side, absent in enumerate(absent_regulars(competition, game)):
        injured = competition.team_in(game, notebook.team(side)).injured
        hurt = [card for card in absent if card.serial in injured and card.share >= _LEADING_SHARE]
        others = [card for card in absent if card.serial not in injured and card.share >= _STAR_SHARE]
        if not (hurt or others):
            continue
        names = [card.name for card in others + hurt]
        if hurt:
            names[len(others)] = f"the injured {hurt[0].name}"
        fresh = [card for card in hurt if _is_first_game_out(notebook, side, card)]
        fields = notebook.player(side, (fresh or hurt or others)[0].name) | {"absent": join_all(names)}
        yield Angle(f"out {notebook.outcome(side)}", 88 if notebook.is_title_game else 70 if fresh else 0, fields)


def _is_first_game_out(notebook: Notebook, side: int, card: Card) -> bool:
    team = notebook.team(side)
    when = notebook.game.playing_order
    before = [one for one in notebook.situation.games_of[team] if one.playing_order < when][-1:]
    return not any(card.serial in notebook.situation.competition.team_in(one, team).injured for one in before)


def _stat_lines(notebook: Notebook) -> Iterator[Angle]:
    for side, lines in enumerate(notebook.lines):
        outcome, has_won = notebook.outcome(side), side == notebook.side
        for line in best_first(lines):
            if line.player is None:
                continue
            if is_triple_double(line):
                yield Angle(f"triple-double {outcome}", 63 if has_won else 46, notebook.about(side, line), line)
            if line.points >= (30 if has_won else 40):
                weight = min(79, 2 * line.points - 25) if has_won else min(79, 2 * line.points - 50)
                yield Angle(f"points {outcome}", weight, notebook.about(side, line) | {"count": str(line.points)}, line)
            for noun, fewest in _BIG_FIGURES.items():
                if has_won and (count := getattr(line, noun) or 0) >= fewest:
                    fields = notebook.about(side, line) | {"count": in_words(count), "noun": noun}
                    yield Angle("figure won", 40 + count - fewest, fields, line)
    # The player of the game leads the story only with a fair number of points.
    best = [line for line in notebook.best(notebook.side)[:1] if line.points >= _FAIR_GAME] or notebook.scorers(
        notebook.side
    )[:1]
    for line in best:
        yield Angle("star", 25, notebook.about(notebook.side, line), line)


def _streaks(notebook: Notebook) -> Iterator[Angle]:
    if notebook.game.series:
        return
    own, other = (
        streak_change(notebook.situation, notebook.game, team) for team in (notebook.facts.winner, notebook.facts.loser)
    )
    for key, games, weight in (
        ("streak", own.after, 32),
        ("streak ended", other.before, 42),
        ("slump ended", -own.before, 40),
    ):
        if games >= _LONG_STREAK:
            words = in_words(games)
            yield Angle(
                key,
                min(69, weight + games),
                {"games": words, "a_number": with_a(words), "nth": nth(games), "a_nth": with_a(nth(games))},
            )


def _result(notebook: Notebook) -> Iterator[Angle]:
    facts = notebook.facts
    if facts.at_buzzer:
        play = notebook.plays[-1]
        name = player_name(play)
        yield Angle(
            "buzzer by" if name else "buzzer", 85, notebook.player(notebook.side, name) | {"shot": notebook.shot(play)}
        )
    if facts.deficit >= COMEBACK:
        yield Angle("comeback", min(79, 4 * facts.deficit - 4), notebook.comeback)
    if facts.overtimes:
        yield Angle("overtime", min(79, 30 + 16 * facts.overtimes), {"overtime": overtime_words(facts.overtimes)})
    if notebook.is_upset:
        yield Angle("upset", 34, {})
    if facts.margin >= ROUT:
        yield Angle("rout", min(60, facts.margin + 10), {"margin": str(facts.margin)})
    if facts.margin <= WITHIN_REACH:
        yield Angle("close", 27, {})
    yield Angle("plain", 1, {})


def _shot_words(play: Play) -> str:
    made = [shot.points for shot in play.own.shots]
    tags = play.event.play.replace("+", " ").replace(";", " ").split()
    if set(made) == {1}:
        return "free throw" if len(made) == 1 else f"{in_words(len(made))} free throws"
    if len(made) > 1:
        return f"{in_words(sum(made))}-point {'play' if play.named == play.own.shots else 'possession'}"
    if made == [3]:
        return "heave from half court" if "HC" in tags else "three-pointer"
    return next((_BASKETS[tag] for tag in tags if tag in _BASKETS), "basket")
