"""Describe each play: what happened and who did it, and then what it means for the score or for a player."""

from collections.abc import Iterator

from engine.commentary.announcer import Announcer, Person
from engine.commentary.milestones import BoxWatch, stat_line
from engine.commentary.play_fields import deed_facts, fields_of, person_of, top_scorer
from engine.commentary.storyline import WITHIN_REACH, Storyline, ahead
from engine.players import play_attribution
from engine.players.play_attribution import THREE
from engine.players.plays import Play
from engine.players.scorers import award_of
from engine.rules import events, rulebook
from engine.rules.matchup import HOME, SIDE_NAMES, Setup
from engine.rules.periods import QUARTERS

_HOT_SPELL = 6  # a player who scores this many points in one highlight gets a mention
_OUT_OF_REACH = 7  # a lead this large counts as lopsided, which matters in Final Ticks


class PlayByPlay:
    """Describes the plays of one game, which must be given in order."""

    def __init__(self, announcer: Announcer, setup: Setup, story: Storyline) -> None:
        self._announcer, self._say = announcer, announcer.say
        self._has_three_point_line, self._story = setup.three_point_line, story
        self._box_watch = BoxWatch(setup)
        self._previous: Play | None = None

    def call(self, play: Play) -> str:
        """Return the commentary for the next play."""
        event, turn = play.event, play.turn
        fields = fields_of(play)
        facts = {*self._facts(play), *deed_facts(play, fields)}
        sentences = [self._say(topic, key, play.side, facts, **fields) for topic, key in self._keys(play)]
        if play.own.leaves and play.own.player == play.before[play.side].star:
            new_star = person_of(play.side, play.after[play.side].star)
            sentences.append(self._say("players", "star gone", play.side, heir=new_star))
        at_buzzer = turn.before.chart in rulebook.CLOSING_CHARTS and turn.after.chart not in rulebook.CLOSING_CHARTS
        news = self._story.follow(event, at_buzzer)
        remarks = self._milestones(play, bool(news))
        if not remarks and not news and event.kind == events.HIGHLIGHT:
            remarks = [self._hot_spell(play)]
        if news:
            late = ["closing"] if turn.before.chart in rulebook.CLOSING_CHARTS else []
            news_facts = [*late, *_standing(play, news.side)]
            sentences.append(self._say("news", news.key, news.side, news_facts, lead=abs(event.margin), **news.figures))
        self._previous = play
        return " ".join(filter(None, [*sentences, *remarks]))

    def _keys(self, play: Play) -> list[tuple[str, str]]:
        """Return the topic and the key of each sentence that describes the play."""
        event = play.event
        match event.kind:
            case events.HIGHLIGHT:
                return [("highlights", event.play if _fits_its_theme(play) else "quiet")]
            case events.RARE_PLAY:
                return [("rare_plays", event.play)]
            case events.EXPERIENCE_CHECK:
                who = "nobody" if event.play == "nobody" else "own" if event.play == SIDE_NAMES[play.side] else "other"
                return [("checks", f"experience {who} {award_of(event)}")]
            case events.REFEREE_CHECK:
                return [("checks", f"referee {'one' if event.play in SIDE_NAMES else event.play} {award_of(event)}")]
            case events.BIG_PLAY | events.BONUS_PLAY:
                is_three_without_line = event.play.startswith("three") and not self._has_three_point_line
                key = "basket and foul" if is_three_without_line else event.play
                return [*([("big_plays", "bonus")] if event.kind == events.BONUS_PLAY else []), ("big_plays", key)]
        code = "J+FT1" if event.play == "3P" and not self._has_three_point_line else event.play
        if event.kind == events.POSSESSION:
            return [("shots", f"possession {play.turn.before.possession}"), ("shots", code)]
        return [("shots", event.kind), ("shots", f"last {code}")]

    def _facts(self, play: Play) -> Iterator[str]:
        """Yield the facts about the game that wordings can require. The first two are as they were before the play."""
        event, previous = play.event, self._previous
        lead = event.margin_before if play.side == HOME else -event.margin_before
        yield "ahead" if lead > 0 else "behind" if lead < 0 else "level"
        if abs(lead) <= WITHIN_REACH:
            yield "tight"
        elif abs(lead) >= _OUT_OF_REACH:
            yield "lopsided"
        yield from _standing(play, play.side)
        if previous is None:
            yield "first"
        elif event.period_index >= QUARTERS - 1:
            yield "late"
        if previous and play.named and play.own.player is not None:
            earlier = previous.own if previous.side == play.side else previous.foe
            if any((shot.player, shot.points) == (play.own.player, play.named[0].points) for shot in earlier.shots):
                yield "again"
        if play.own.player is not None:
            card = play.before[play.side].cards[play.own.player]
            yield from filter(None, [card.rating, card.position])

    def _milestones(self, play: Play, after_news: bool) -> list[str]:
        """Mention what players have just reached in the box score."""
        said = []
        for key, side, player, count in self._box_watch.milestones(play):
            person, figures = Person(side, player), self._box_watch.figures(play.after[side], player)
            same = ["same"] if self._announcer.just_named == {person} and not after_news else []
            facts = [*same, *_standing(play, side)]
            said.append(
                self._say("players", key, side, facts, player=person, count=count, stat_line=stat_line(figures))
            )
        return said

    def _hot_spell(self, play: Play) -> str:
        """Mention a player who scored many of a highlight's points, unless its call has already named that player."""
        for side, actions in ((play.side, play.own), (1 - play.side, play.foe)):
            player, points = top_scorer(actions)
            person = Person(side, player)
            if player is None or points < _HOT_SPELL or person in self._announcer.just_named:
                continue
            if play.before[side].cards[player].name:
                key, total = "spell" if side == play.side else "answer", play.after[side].points[player]
                facts = _standing(play, side)
                return self._say(
                    "players", key, side, facts, player=person, spell=points, points=total if total > points else None
                )
        return ""


def _standing(play: Play, side: int) -> list[str]:
    """Return the fact "trails" if a team is behind after a play. Praise for that team must then be modest."""
    return ["trails"] if ahead(play.event.margin) == 1 - side else []


def _fits_its_theme(play: Play) -> bool:
    """Check whether a highlight has enough points for its theme. A slow era's pace can leave it too few."""
    attribution = play_attribution.HIGHLIGHTS.get(play.event.play, play_attribution.NO_ATTRIBUTION)
    made = sum(shot.points for shot in play.own.shots)
    if attribution.tendency == play_attribution.MORE_THREES:
        return made >= 2 * THREE
    return made >= max(sum(attribution.shots), 4 if attribution.tendency else 2)
