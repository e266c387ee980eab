"""Report a game as a newspaper would: a headline, the news, how it went and what it meant."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from engine.commentary.storyline import ROUT, WITHIN_REACH
from engine.players.scorers import PlayerLine
from engine.rules.periods import QUARTERS
from league.competition.facts import Game
from league.competition.situation import Situation
from league.reports.views.document import Block, Notes
from league.reports.views.prose import in_overtime, paragraph, series_name
from league.reports.views.stories.game_angles import DECISIVE, Angle, Notebook, angles
from league.reports.views.stories.game_course import course_sentences
from league.reports.views.stories.game_meaning import opening_stage_sentences, series_sentences
from league.reports.views.stories.game_wording import Phrase, story_wordings
from league.reports.views.wording import record_text, winning_score
from league.stats.stakes import PastRaces
from league.text import count_of

_FOR_A_TITLE = 80  # only news of this weight shares the first sentence with a title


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
        self.notebook = notebook = Notebook(situation, game)
        self.narrator, self.angles = notebook.narrator, angles(notebook)
        self.lead = self._first_with("lead", _FOR_A_TITLE if notebook.is_title_game else 1) or Angle("plain", 1, {})
        self.streak = None if notebook.is_title_game else self._first_with("occasion")

    def _first_with(self, section: str, least_weight: int = 1) -> Angle | None:
        """Return the biggest news that has wordings of this kind."""
        weighty = (one for one in self.angles if one.weight >= least_weight)
        return next((one for one in weighty if f"{section} {one.key}" in story_wordings()), None)

    def opening(self) -> Story:
        say = self.narrator.say
        lead = say(f"lead {self.lead.key}", self.lead.fields | {"result": self._result()})
        # A comeback is told with the rest of the game's course.
        rest = [one for one in self.angles if one is not self.lead and one.key in story_wordings()]
        rest = [one for one in rest if one.key != "comeback"]
        big = [say(one.key, one.fields) for one in rest if one.weight]
        told = [one.line for one in (self.lead, *rest) if one.line]
        players = [text for side in (self.notebook.side, 1 - self.notebook.side) for text in self._players(side, told)]
        small = [say(one.key, one.fields) for one in rest if not one.weight]
        return Story(self._headline(), [paragraph([lead, *big, *players, *small])])

    def story(self, races: PastRaces) -> Story:
        notebook, (headline, (news,)) = self.notebook, self.opening()
        course = paragraph(course_sentences(notebook, comeback_is_told=self.lead.key == "comeback"))
        if notebook.stakes:
            meaning = paragraph(series_sentences(notebook, notebook.stakes))
        else:
            meaning = paragraph(opening_stage_sentences(notebook, races, self.streak.key if self.streak else ""))
        return Story(headline, [text for text in (news, course, meaning) if text])

    def _headline(self) -> str:
        top, ending = self.angles[0], f"ending {self.lead.key}"
        headline = self.narrator.headline(f"headline {top.key}", top.fields)
        if top.weight == DECISIVE and ending in story_wordings():
            return f"{headline} {self.narrator.headline(ending, self.lead.fields)}"
        return headline

    def _result(self) -> str:
        """Say who beat whom, by what score, and where or for what."""
        notebook, facts = self.notebook, self.notebook.facts
        winner, loser = (self.narrator.teams[team].full for team in (facts.winner, facts.loser))
        overtime = in_overtime(facts.overtimes)
        verb = self.narrator.say(f"verb {self._kind_of_win()}")
        return f"{winner} {verb} {loser} {winning_score(notebook.game)}{overtime}{self._occasion()}"

    def _kind_of_win(self) -> str:
        notebook, facts = self.notebook, self.notebook.facts
        if facts.margin >= ROUT:
            return "rout"
        if notebook.is_upset and not notebook.game.series:
            return "upset"
        if facts.margin > WITHIN_REACH or facts.overtimes or facts.at_buzzer:
            return "plain"
        leads = list(accumulate(own - other for own, other in notebook.periods[:QUARTERS]))
        return "held" if leads and min(leads[-2:]) > 0 else "close"

    def _occasion(self) -> str:
        """Return the end of the result, which says what the game decided or else where it was played."""
        notebook, stakes, game = self.notebook, self.notebook.stakes, self.notebook.game
        if stakes is None:
            if notebook.is_title_game:
                return " to finish as champions"
            if self.streak:
                return f" {self.narrator.say(f'occasion {self.streak.key}', self.streak.fields)}"
            return " at home" if notebook.side else " on the road"
        where = series_name(notebook.situation, stakes.state.series.key)
        is_series, tally = not stakes.state.series.is_single_game, record_text(stakes.wins, stakes.losses)
        if notebook.is_title_game:
            return f" to win the title, taking {where} {tally}" if is_series else f" in {where} to win the title"
        if not is_series:
            return f" in {where}"
        if stakes.decided:
            return f" to take {where} {tally}"
        if not stakes.is_open_series:
            return f" in Game {game.index} of {where}"
        if stakes.wins == stakes.losses:
            return f" to even {where} at {tally}"
        if stakes.wins > stakes.losses:
            return f" to go up {tally} in {where}"
        return f" to cut the deficit in {where} to {record_text(stakes.losses, stakes.wins)}"

    def _players(self, side: int, told: list[PlayerLine]) -> Iterator[str]:
        """Tell of the best two winners or the best loser, the top scorer and any big night, two to a sentence."""
        notebook = self.notebook
        scorers, nights = notebook.scorers(side), [night.line for night in notebook.big_nights if night.side == side]
        worth_telling = dict.fromkeys(
            [*notebook.best(side)[: 2 if side == notebook.side else 1], *scorers[:1], *nights]
        )
        lines = [line for line in worth_telling if line not in told]
        for at in range(0, len(lines), 2):
            first, *others = lines[at : at + 2]
            if at:
                key = "also"
            elif all(first.points > line.points for line in scorers if line != first):
                key = "top"
            else:
                key = "best" if len(lines) == len(worth_telling) else "next"
            more = self._teammate(side, others[0], first) if others else ""
            yield self.narrator.say(f"{key} {notebook.outcome(side)}", notebook.about(side, first) | {"more": more})

    def _teammate(self, side: int, line: PlayerLine, first: PlayerLine) -> Phrase:
        fields = self.notebook.about(side, line)
        only_points = fields["figures"] == count_of(line.points, "point")
        verb = "added" if line.points < first.points else "scored" if only_points else "had"
        figures = str(line.points) if only_points else "{figures}"
        return Phrase(f", and {{player}} {verb} {figures}", fields)
