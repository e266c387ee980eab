"""Work out whom a play's wordings may name, and what they may claim. Both follow the box score.

A field such as `stealer` is a player who has that deed in this play. A fact such as `rival.foul` or `foe.miss.2` says
that a field's player, or a team, has at least one or two of a deed in it.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain

from engine.commentary.announcer import Person, Value
from engine.commentary.milestones import is_in_foul_trouble
from engine.players import deeds
from engine.players.play_attribution import FREE_THROW, THREE, TWO
from engine.players.plays import Play, Player, TeamActions

# Each of these fields also has a form for the other team, such as `foe_stealer`.
_DOERS = {
    "misser": deeds.MISSED_TWO,
    "foul_misser": deeds.MISSED_FREE_THROW,
    "rebounder": deeds.DEFENSIVE_REBOUND,
    "stealer": deeds.STEAL,
    "blocker": deeds.BLOCK,
    "loser": deeds.TURNOVER,
    "fouler": deeds.FOUL,
}
# These are the words that facts use for each deed, and for each kind of shot that was made.
_DEED_WORDS = {
    deeds.MISSED_TWO: ("miss", "missed_two"),
    deeds.MISSED_THREE: ("miss", "missed_three"),
    deeds.MISSED_FREE_THROW: ("missed_free_throw",),
    deeds.OFFENSIVE_REBOUND: ("rebound", "offensive_rebound"),
    deeds.DEFENSIVE_REBOUND: ("rebound", "defensive_rebound"),
    deeds.STEAL: ("steal",),
    deeds.BLOCK: ("block",),
    deeds.TURNOVER: ("turnover",),
    deeds.FOUL: ("foul",),
}
_SHOT_WORDS = {FREE_THROW: ("free_throw",), TWO: ("basket",), THREE: ("basket", "three")}


def fields_of(play: Play) -> dict[str, Value]:
    """Return the fields that a play's wordings may use."""
    own, foe, side, other = play.own, play.foe, play.side, 1 - play.side
    scorer = top_scorer(own)[0]
    free_throws = Counter(shot.player for shot in own.shots if shot.points == FREE_THROW)
    # `passer` assisted the play's named basket, or else a basket by `scorer`.
    baskets = play.named[:1] or [shot for shot in own.shots if scorer is not None and shot.player == scorer]
    fields: dict[str, Value] = {
        "player": Person(side, own.player),
        "rival": Person(other, foe.player),
        "spell": sum(shot.points for shot in own.shots if shot.player == own.player),
        "scorer": person_of(side, scorer),
        "foe_scorer": person_of(other, top_scorer(foe)[0]),
        "foul_shooter": person_of(side, next((player for player, made in free_throws.items() if made > 1), None)),
        "passer": person_of(side, _busiest([shot.passer for shot in baskets])),
        "referee": f"the {play.event.note} referee",
        # These four are only for color, such as setting a screen or being beaten.
        "teammate": person_of(side, own.ball_handler),
        "big_teammate": person_of(side, own.big_player),
        "defender": person_of(other, foe.ball_handler),
        "big_defender": person_of(other, foe.big_player),
    }
    for name, deed in _DOERS.items():
        fields[name] = person_of(side, _busiest(own.deeds[deed], besides=own.player))
        fields[f"foe_{name}"] = person_of(other, _busiest(foe.deeds[deed]))
    return fields


def deed_facts(play: Play, fields: Mapping[str, Value]) -> list[str]:
    """Return the facts about what each team, and each player in `fields`, did in a play."""
    facts: list[str] = []
    words = {play.side: _words_by_player(play.own), 1 - play.side: _words_by_player(play.foe)}
    for team, side in (("team", play.side), ("foe", 1 - play.side)):
        facts += _tally(team, tuple(chain(*words[side].values())))
    for name, person in fields.items():
        if isinstance(person, Person) and person.player in words[person.side]:
            facts += _tally(name, tuple(words[person.side][person.player]))
    if play.named and play.named[0].is_assisted:
        facts.append("assisted")
    misses = len(play.own.deeds[deeds.MISSED_TWO]) + len(play.own.deeds[deeds.MISSED_THREE])
    if misses and misses == len(play.foe.deeds[deeds.BLOCK]):
        facts.append("blocked")
    rival = play.foe.player
    if rival is not None and is_in_foul_trouble(play.after[1 - play.side].fouls[rival], play.event.period_index):
        facts.append("rival.in_trouble")
    return facts


def person_of(side: int, player: Player) -> Person | None:
    """Return a player as a field's value. One of the Others cannot fill a field."""
    return None if player is None else Person(side, player)


def top_scorer(actions: TeamActions) -> tuple[Player, int]:
    """Return the play's top scorer and that player's points, among the players who have a card and made a basket."""
    points = {shot.player: 0 for shot in actions.shots if shot.points != FREE_THROW and shot.player is not None}
    for shot in actions.shots:
        if shot.player in points:
            points[shot.player] += shot.points
    return max(points.items(), key=lambda one: one[1], default=(None, 0))


def _busiest(players: Sequence[Player], besides: Player = None) -> Player:
    """Return the player with a card who is listed most often, if there is one."""
    busiest, most = None, 0
    for player in players:
        if player is not None and player != besides and (count := players.count(player)) > most:
            busiest, most = player, count
    return busiest


def _words_by_player(actions: TeamActions) -> dict[Player, list[str]]:
    """Return a word for each thing that each player did."""
    words: dict[Player, list[str]] = defaultdict(list)
    for deed, doers in enumerate(actions.deeds):
        for player in doers:
            words[player] += _DEED_WORDS[deed]
    for shot in actions.shots:
        words[shot.player] += _SHOT_WORDS[shot.points]
        if shot.is_assisted:
            words[shot.passer].append("assist")
    return words


@lru_cache(maxsize=8192)  # the same few deeds recur in play after play
def _tally(who: str, words: tuple[str, ...]) -> tuple[str, ...]:
    """Return the facts about one team or player, who is "hot" with more baskets than misses and "cold" with fewer."""
    facts: list[str] = []
    for word in dict.fromkeys(words):
        facts += _facts_up_to(who, word, words.count(word))
    if surplus := words.count("basket") - words.count("miss"):
        facts.append(f"{who}.hot" if surplus > 0 else f"{who}.cold")
    return tuple(facts)


@cache
def _facts_up_to(who: str, word: str, count: int) -> tuple[str, ...]:
    return f"{who}.{word}", *(f"{who}.{word}.{least}" for least in range(2, count + 1))
