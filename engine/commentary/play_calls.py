"""Describe each play: what happened and who did it, and then what it means for the score or for a player."""

from collections import Counter
from collections.abc import Iterator

from engine.commentary.announcer import Announcer, Person, Value
from engine.commentary.storyline import WITHIN_REACH, Storyline, ahead
from engine.players import play_attribution
from engine.players.play_attribution import FREE_THROW, THREE
from engine.players.plays import Play, Player, TeamActions
from engine.players.scorers import award_of
from engine.rules import events, rulebook
from engine.rules.matchup import HOME, ROLES, SIDE_NAMES, Setup
from engine.rules.periods import QUARTERS

BIG_NIGHT = 30
_BIG_HALF = 20
_HOT_SPELL = 6  # a player who scores this many points in one highlight gets a mention
_OUT_OF_REACH = 7  # a lead this large counts as lopsided, which matters in Final Ticks


class PlayByPlay:
    """Describes the plays of one game, which must be given in order."""

    def __init__(self, announcer: Announcer, setup: Setup, story: Storyline) -> None:
        self._announcer, self._say = announcer, announcer.say
        self._has_three_point_line, self._story = setup.three_point_line, story
        self._previous: Play | None = None

    def call(self, play: Play) -> str:
        """Return the commentary for the next play."""
        event, turn = play.event, play.turn
        facts, fields = set(self._facts(play)), _fields_of(play)
        sentences = [self._say(topic, key, play.side, facts, **fields) for topic, key in self._keys(play)]
        if play.own.leaves and play.own.player == play.before[play.side].star:
            new_star = _person(play.side, play.after[play.side].star)
            sentences.append(self._say("players", "star gone", play.side, heir=new_star))
        at_buzzer = turn.before.chart in rulebook.CLOSING_CHARTS and turn.after.chart not in rulebook.CLOSING_CHARTS
        news = self._story.follow(event, at_buzzer)
        # In Final Ticks and on a last shot, talk about the score and not about a player's total.
        remark = "" if event.kind in (events.POSSESSION, events.LAST_SHOT) else self._big_night(play, bool(news))
        if not remark and not news and event.kind == events.HIGHLIGHT:
            remark = self._hot_spell(play)
        if news:
            late = ["closing"] if turn.before.chart in rulebook.CLOSING_CHARTS else []
            sentences.append(self._say("news", news.key, news.side, late, lead=abs(event.margin), **news.figures))
        self._previous = play
        return " ".join(filter(None, [*sentences, remark]))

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
        """Yield the facts that wordings can require, as they were before the play."""
        event, previous = play.event, self._previous
        lead = event.margin_before if play.side == HOME else -event.margin_before
        yield "ahead" if lead > 0 else "behind" if lead < 0 else "level"
        if abs(lead) <= WITHIN_REACH:
            yield "tight"
        elif abs(lead) >= _OUT_OF_REACH:
            yield "lopsided"
        if previous is None:
            yield "first"
        elif event.period_index >= QUARTERS - 1:
            yield "late"
        if previous and play.named and play.own.player is not None:
            earlier = previous.own if previous.side == play.side else previous.foe
            if play.named[0] in earlier.shots:
                yield "again"
        if play.own.player is not None:
            card = play.before[play.side].cards[play.own.player]
            yield from filter(None, [card.rating, card.position])

    def _big_night(self, play: Play, after_news: bool) -> str:
        """Mention a player who has just reached 20 points in the first half, or 30, 40 and so on at any time."""
        least = _BIG_HALF if play.event.highlight <= rulebook.HALFTIME else BIG_NIGHT
        reached = [
            (after.points[player], side, player)
            for side, (before, after) in enumerate(zip(play.before, play.after, strict=True))
            for player in after.available
            if after.points[player] >= least and after.points[player] // 10 > before.points[player] // 10
            if after.cards[player].name
        ]
        if not reached:
            return ""
        points, side, player = max(reached)
        key = "big half" if points < BIG_NIGHT else "big night" if points < BIG_NIGHT + 10 else "huge night"
        person = Person(side, player)
        facts = ["same"] if self._announcer.just_named == {person} and not after_news else []
        return self._say("players", key, side, facts, player=person, points=points)

    def _hot_spell(self, play: Play) -> str:
        """Mention a player who scored many of a highlight's points, unless its call has already named that player."""
        for side, actions in ((play.side, play.own), (1 - play.side, play.foe)):
            player, points = _top_scorer(actions)
            person = Person(side, player)
            if player is None or points < _HOT_SPELL or person in self._announcer.just_named:
                continue
            if play.before[side].cards[player].name:
                key, total = "spell" if side == play.side else "answer", play.after[side].points[player]
                facts = ["behind"] if ahead(play.event.margin) == 1 - side else []
                return self._say(
                    "players", key, side, facts, player=person, spell=points, points=total if total > points else None
                )
        return ""


def _fields_of(play: Play) -> dict[str, Value]:
    """Return the fields that a play's wordings may use. Only `player` and the last three are ever said to score."""
    own, foe, side, other = play.own, play.foe, play.side, 1 - play.side
    free_throws = Counter(shot.player for shot in own.shots if shot.points == FREE_THROW)
    return {
        "player": Person(side, own.player),
        "spell": sum(shot.points for shot in own.shots if shot.player == own.player),
        "passer": _person(side, own.passer),
        "rebounder": _person(side, own.rebounder),
        "center": _person(side, play.before[side].roles[ROLES.index(play_attribution.CENTER)]),
        "rival": Person(other, foe.player),
        "defender": _person(other, foe.passer),
        "big_defender": _person(other, foe.rebounder),
        "referee": f"the {play.event.note} referee",
        "scorer": _person(side, _top_scorer(own)[0]),
        "foe_scorer": _person(other, _top_scorer(foe)[0]),
        "foul_shooter": _person(side, next((player for player, made in free_throws.items() if made > 1), None)),
    }


def _person(side: int, player: Player) -> Person | None:
    return None if player is None else Person(side, player)


def _top_scorer(actions: TeamActions) -> tuple[Player, int]:
    """Return the play's top scorer and that player's points, among the players who have a card and made a basket."""
    points = {shot.player: 0 for shot in actions.shots if shot.points != FREE_THROW and shot.player is not None}
    for shot in actions.shots:
        if shot.player in points:
            points[shot.player] += shot.points
    return max(points.items(), key=lambda one: one[1], default=(None, 0))


def _fits_its_theme(play: Play) -> bool:
    """Check whether a highlight has enough points for its theme. A slow era's pace can leave it too few."""
    attribution = play_attribution.HIGHLIGHTS.get(play.event.play, play_attribution.NO_ATTRIBUTION)
    made = sum(shot.points for shot in play.own.shots)
    if attribution.tendency == play_attribution.MORE_THREES:
        return made >= 2 * THREE
    return made >= max(sum(attribution.shots), 4 if attribution.tendency else 2)
