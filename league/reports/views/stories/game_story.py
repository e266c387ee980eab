"""Report a game as a newspaper would: a headline, the result, how it went and what it meant."""

from collections import defaultdict
from itertools import accumulate
from typing import NamedTuple

from engine.commentary.storyline import COMEBACK, ROUT
from engine.odds.pregame import home_win_chance
from engine.players.scorers import PlayerLine
from engine.rules.periods import QUARTERS
from league.competition.attendance import absent_regulars
from league.competition.facts import Game
from league.competition.playing import setup_of
from league.competition.situation import Situation
from league.reports.views.document import Block, Notes
from league.reports.views.games.figures import figures_text
from league.reports.views.moves.move_wording import games_in_words
from league.reports.views.prose import Voice, in_words, overtime_words, paragraph, series_name
from league.reports.views.stories.game_course import GameCourse
from league.reports.views.stories.game_meaning import opening_stage_sentences, series_sentences
from league.reports.views.wording import record_text, winning_score
from league.stats.big_nights import big_nights, is_triple_double
from league.stats.box_scores import best_first, game_lines, player_of_the_game
from league.stats.game_facts import game_facts
from league.stats.moved_players import arrivals
from league.stats.stakes import PastRaces, is_title_game, series_stakes
from league.text import count_of, join_all

_CLOSE = 3  # the widest margin of a close game
UPSET = 0.35  # a win is an upset if its chance before the tip was lower than this
_BIG_NIGHT = 35  # a player with this many points gets into the headline
_STAR_SHARE = 20  # the story says so if a player with this percentage of the team's points was out
_INJURED_STAR_SHARE = 12  # an injury is news for a lesser player too
_MOST_ARRIVALS = 3  # debuts, first games against old teams and returns
_MORE_BIG_NIGHTS = 2  # told after each team's leading players


class Story(NamedTuple):
    headline: str
    paragraphs: list[str]


def game_story(situation: Situation, game: Game, races: PastRaces | None = None) -> Story | None:
    """Return the story of a game, or None if it has no score.

    A caller that writes many stories should pass the same `races` each time, to reuse its cache.
    """
    return _Reporter(situation, game).story(races or PastRaces(situation)) if game.score else None


def story_opening(situation: Situation, game: Game) -> Story | None:
    """Return only a story's headline and first paragraph, which need no standings."""
    return _Reporter(situation, game).opening() if game.score else None


def story_blocks(situation: Situation, game: Game) -> list[Block]:
    story = game_story(situation, game)
    return [Notes(story.headline, story.paragraphs, prose=True)] if story else []


class _Reporter:
    """Writes the story of one game."""

    def __init__(self, situation: Situation, game: Game) -> None:
        competition = situation.competition
        self.situation, self.game = situation, game
        self.facts = facts = game_facts(competition, [game])[0]
        self.voice = Voice(competition, (facts.winner, facts.loser), game.number)
        self.winner, self.loser = self.voice[facts.winner], self.voice[facts.loser]
        self.course = GameCourse(competition, facts, self.voice)
        self.stakes = series_stakes(situation, game) if game.series else None
        self.is_title_game = is_title_game(situation, game)
        home_chance = home_win_chance(setup_of(competition, game))
        self.chance = home_chance if facts.winner == game.home else 1 - home_chance
        lines, side = game_lines(competition, game), self.course.side
        self.scorers, self.losing_scorers = (
            [line for line in best_first(lines[one]) if line.player is not None and line.points]
            for one in (side, 1 - side)
        )
        self.standout = player_of_the_game(lines, game.score) if game.score else None
        self.big_nights = big_nights(situation, game)
        self.told: list[PlayerLine] = []  # the stat lines that the story has given so far

    def opening(self) -> Story:
        news = paragraph([self._lead(), *self._player_sentences(), *self._move_sentences(), *self._absence_sentences()])
        return Story(self._headline(), [news])

    def story(self, races: PastRaces) -> Story:
        headline, (news,) = self.opening()
        course = paragraph(self.course.sentences(decider_is_told=self.facts.at_buzzer))
        if self.stakes:
            meaning = paragraph(series_sentences(self.situation, self.facts, self.stakes, self.voice))
        else:
            meaning = paragraph(opening_stage_sentences(self.situation, self.facts, self.voice, races))
        return Story(headline, [text for text in (news, course, meaning) if text])

    def _headline(self) -> str:
        facts, stakes, pick = self.facts, self.stakes, self.voice.pick
        winner, loser = self.winner.headline, self.loser.headline
        if self.is_title_game:
            return pick(f"{winner} are champions", f"{winner} take the title")
        if stakes and stakes.forces_rematch:
            return f"{winner} force a second final"
        if stakes and stakes.decided and stakes.wins > 1:
            return f"{winner} {'finish off' if stakes.losses else 'sweep'} {loser}"
        if facts.at_buzzer:
            return f"{winner} {pick('stun', 'sink', 'beat')} {loser} at the buzzer"
        if facts.overtimes:
            return f"{winner} {pick('outlast', 'get past', 'survive')} {loser} in {overtime_words(facts.overtimes)}"
        for side, line, _ in self.big_nights:
            if side == self.course.side and is_triple_double(line):
                return f"{line.name} has a triple-double as {winner} beat {loser}"
        if self.scorers and (star := self.scorers[0]).points >= _BIG_NIGHT:
            return f"{star.name} {pick('scores', 'pours in')} {star.points} as {winner} beat {loser}"
        if facts.deficit >= COMEBACK:
            return pick(f"{winner} rally past {loser}", f"{winner} come from {facts.deficit} down to beat {loser}")
        if self.chance < UPSET:
            return f"{winner} {pick('upset', 'surprise', 'topple')} {loser}"
        if facts.margin >= ROUT:
            return f"{winner} {pick('rout', 'roll over', 'run away from')} {loser}"
        if facts.margin <= _CLOSE:
            return f"{winner} {pick('edge', 'squeeze past', 'nip')} {loser}"
        return f"{winner} {pick('beat', 'top', 'turn back', 'handle')} {loser}"

    def _lead(self) -> str:
        """Return the story's first sentence."""
        facts, winner, loser = self.facts, self.winner.full, self.loser.full
        result = " ".join(filter(None, [loser, winning_score(self.game), self._in_overtime()]))
        if facts.at_buzzer:
            deed = self.course.describe_play(self.course.decider)
            sentence = f"{winner} beat {result} on {deed} as time ran out"
        elif facts.deficit >= COMEBACK:
            sentence = f"{winner} came from {in_words(facts.deficit)} points down to beat {result}"
        elif self.chance < UPSET:
            sentence = f"{winner}, given a chance of {self.chance:.0%} before the tip, beat {result}"
        else:
            verbs = ("routed", "overwhelmed") if facts.margin >= ROUT else ("beat", "defeated")
            if facts.margin <= _CLOSE and not facts.overtimes:
                verbs = ("edged", "held off" if self._led_late() else "slipped past")
            sentence = f"{winner} {self.voice.pick(*verbs)} {result}"
        return f"{sentence}{self._occasion()}."

    def _led_late(self) -> bool:
        """Check whether the winner led after both the third and the fourth quarter."""
        leads = list(accumulate(own - other for own, other in self.course.periods[:QUARTERS]))
        return bool(leads) and min(leads[-2:]) > 0

    def _in_overtime(self) -> str:
        return f"in {overtime_words(self.facts.overtimes)}" if self.facts.overtimes else ""

    def _occasion(self) -> str:
        """Return the end of the first sentence, which says where the game was played or what it decided."""
        stakes, game = self.stakes, self.game
        if stakes is None:
            venue = " at home" if self.facts.winner == game.home else " on the road"
            return ", and finished as champions" if self.is_title_game else "" if self.facts.at_buzzer else venue
        where = series_name(self.situation, stakes.state.series.key)
        is_series, tally = len(stakes.state.series.hosts) > 1, record_text(stakes.wins, stakes.losses)
        if self.is_title_game:
            return (
                f", winning {where} {tally} and with it the title" if is_series else f" in {where}, and won the title"
            )
        if is_series and stakes.decided:
            return f", taking {where} {tally}"
        return f" in game {game.index} of {where}" if is_series else f" in {where}"

    def _player_sentences(self) -> list[str]:
        """Tell of two winners, one loser and any other big night. The player of the game comes first for that team."""
        name, side = self.course.player, self.course.side
        winners, losers = self._standout_first(side, self.scorers), self._standout_first(1 - side, self.losing_scorers)
        sentences = [self._winners_sentence(*winners[:2])] if winners else []
        if losers:
            sentences.append(f"{name(losers[0].name)} had {self._figures(losers[0])} for {self.loser.place}")
        told = [*winners[:2], *losers[:1]]
        # A loser's top scorer is told even if a teammate was the player of the game.
        rest = [(1 - side, line) for line in self.losing_scorers[:1]] + [night[:2] for night in self.big_nights]
        for own_side, line in [pair for pair in dict.fromkeys(rest) if pair[1] not in told][:_MORE_BIG_NIGHTS]:
            team = self.winner if own_side == side else self.loser
            sentences.append(f"{name(line.name)} finished with {self._figures(line)} for {team.place}")
        return [f"{sentence}." for sentence in sentences]

    def _standout_first(self, side: int, scorers: list[PlayerLine]) -> list[PlayerLine]:
        standout = self.standout
        if standout is None or standout.side != side or standout.line.player is None:
            return scorers
        return [standout.line, *(line for line in scorers if line != standout.line)]

    def _winners_sentence(self, first: PlayerLine, second: PlayerLine | None = None) -> str:
        name, place, figures = self.course.player, self.winner.place, self._figures(first)
        if figures.isdecimal():
            led, had = f"led {place} with {count_of(first.points, 'point')}", f"scored {figures} for {place}"
        else:
            led, had = f"led {place} with {figures}", f"had {figures} for {place}"
        is_top_scorer = second is None or first.points >= second.points
        sentence = f"{name(first.name)} {self.voice.pick(led, had) if is_top_scorer else had}"
        if second is None:
            return sentence
        figures = self._figures(second)
        verb = "added" if second.points < first.points else "scored" if figures.isdecimal() else "had"
        return f"{sentence}, and {name(second.name)} {verb} {figures}"

    def _figures(self, line: PlayerLine) -> str:
        """Describe a stat line. If only its points stand out, return the bare number."""
        self.told.append(line)
        highs = next((night.season_highs for night in self.big_nights if night.line == line), [])
        text = figures_text(line, highs)
        return str(line.points) if text == count_of(line.points, "point") else text

    def _move_sentences(self) -> list[str]:
        """Tell of debuts, of first games against old teams, and of returns from injury."""
        sentences = []
        told: dict[str, list[str]] = defaultdict(list)  # those whose figures have been given, by what the game was
        for one in arrivals(self.situation, self.game)[:_MOST_ARRIVALS]:
            club, rival = self.voice[one.team].club, self.voice[self.game.opponent(one.team)].club
            occasion = {
                "debut": f"first game for {club}",
                "debut_against_old_team": f"first game for {club}, and the first against {rival} since leaving",
                "old_team": f"first game against {rival} since leaving",
                "return": f"first game back for {club}, after missing {games_in_words(one.missed)} with an injury",
            }[one.kind]
            name = self.course.player(one.card.name)
            if one.line in self.told:
                told[occasion].append(f"{name}'s")
            else:
                scored = f"had {count_of(one.line.points, 'point')}" if one.line.points else "did not score"
                sentences.append(f"{name} {scored} in a {occasion}.")
        firsts = [f"{join_all(names)} {occasion}" for occasion, names in told.items()]
        return [f"It was {', and '.join(firsts)}.", *sentences] if firsts else sentences

    def _absence_sentences(self) -> list[str]:
        """Say which stars were out. A player who had been traded was not on the team, and so was not out."""
        absent, sentences = absent_regulars(self.situation.competition, self.game), []
        for side, team, verb in ((self.course.side, self.winner, "won"), (1 - self.course.side, self.loser, "played")):
            injured = self.situation.competition.team_in(self.game, (self.game.visitor, self.game.home)[side]).injured
            hurt = [card.name for card in absent[side] if card.serial in injured and card.share >= _INJURED_STAR_SHARE]
            stars = [card.name for card in absent[side] if card.serial not in injured and card.share >= _STAR_SHARE]
            if stars := [*stars, *(f"the injured {name}" for name in hurt[:1]), *hurt[1:]]:
                sentences.append(f"{team.club} {verb} without {join_all(stars)}.")
        return sentences
