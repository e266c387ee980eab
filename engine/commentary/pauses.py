"""What is said while the ball is dead: the welcome, the breaks and the sign-off."""

from engine.commentary.announcer import Announcer, Person, Value
from engine.commentary.occasion import SERIES, TITLE, Occasion
from engine.commentary.play_calls import BIG_NIGHT
from engine.commentary.storyline import BIG_LEAD, ROUT, STREAK, WITHIN_REACH, Storyline, ahead
from engine.players.lineup import squad_of
from engine.players.plays import Lineup
from engine.rules import rulebook
from engine.rules.game import Turn
from engine.rules.matchup import HEAVILY_FAVORED, HOME, VISITOR, Setup, matchup
from engine.rules.periods import QUARTERS, REGULATION_LINES

_FAR_ABOVE_AVERAGE, _MODEST = 10, 22  # points

Teams = tuple[Lineup, Lineup]


class Pauses:
    def __init__(self, announcer: Announcer, setup: Setup, occasion: Occasion, story: Storyline) -> None:
        self._announcer, self._occasion, self._story = announcer, occasion, story
        # True-to-record calls every matchup even, which an announcer would not.
        self._on_paper = matchup(Setup(setup.visitor, setup.home))

    def opening(self, teams: Teams) -> str:
        return _joined(self._say("welcome", HOME), self._say(*self._billing()), self._stars(teams))

    def after(self, turn: Turn, teams: Teams) -> str:
        """The pause that follows a roll in an unfinished game, if one does."""
        before, after = turn.before, turn.after
        leader, lead, lines_done = ahead(after.margin), abs(after.margin), len(after.breaks)
        side = HOME if leader is None else leader
        facts = [
            "level" if not lead else "tight" if lead <= WITHIN_REACH else "lopsided" if lead >= BIG_LEAD else "clear"
        ]
        if after.chart == rulebook.FINAL_TICKS:
            return self._say("final ticks", side, *facts) if before.chart != rulebook.FINAL_TICKS else ""
        if lines_done == len(before.breaks):
            return ""
        if lines_done >= QUARTERS:
            return self._say("overtime" if lines_done == REGULATION_LINES else "another overtime", HOME)
        just_named, said = self._announcer.just_named, self._say(f"quarter {lines_done}", side, *facts)
        # Of the two breaks besides halftime, one is for the scorers and one for the scene.
        is_for_scorers = before.highlight == rulebook.HALFTIME or (lines_done // 2 + self._occasion.turn) % 2
        return _joined(said, (is_for_scorers and self._leading_scorer(teams, just_named)) or self._say("colour", HOME))

    def final(self, state: rulebook.State, teams: Teams) -> str:
        winner, lead = HOME if state.margin > 0 else VISITOR, abs(state.margin)
        if self._occasion.stakes[winner].prize == TITLE:
            return _joined(self._say("won title", winner), self._hero(winner, teams))
        deficit = self._story.worst_deficit[winner]
        if deficit >= BIG_LEAD:
            key = "comeback"
        elif len(state.breaks) > REGULATION_LINES:
            key = "overtime"
        elif self._on_paper.level == HEAVILY_FAVORED and winner != self._on_paper.favorite:
            key = "upset"
        else:
            key = "close" if lead <= WITHIN_REACH else "rout" if lead >= ROUT else "plain"
        facts = [] if deficit else ["never_trailed"]
        result, meaning = self._say(f"final {key}", winner, *facts, deficit=deficit), self._meaning(winner)
        hero = self._hero(winner, teams)
        return _joined(result, hero, meaning and self._say(meaning, winner))

    def _say(self, key: str, side: int, *facts: str, **values: Value) -> str:
        occasion = self._occasion
        own, other = occasion.stakes[side], occasion.stakes[1 - side]
        held = {"perfect": own.is_perfect, "foe_perfect": other.is_perfect, "foe_must_win": other.must_win}
        return self._announcer.say(
            "pauses",
            key,
            side,
            [*facts, *(fact for fact, holds in held.items() if holds)],
            round=occasion.round or None,
            game=str(occasion.series_game) if occasion.series_game else None,
            next_game=str(occasion.series_game + 1),
            streak=abs(own.streak),
            longer_streak=abs(own.streak) + 1,
            foe_streak=abs(other.streak),
            foe_longer_streak=abs(other.streak) + 1,
            series=f"{own.series_wins}-{other.series_wins}",
            new_series=f"{own.series_wins + 1}-{other.series_wins}",
            **values,
        )

    def _billing(self) -> tuple[str, int]:
        """The key of the best reason to listen, and whom it is about."""
        occasion, stakes = self._occasion, self._occasion.stakes
        side = max((HOME, VISITOR), key=lambda one: (stakes[one].prize == TITLE, bool(stakes[one].prize)))
        if prize := stakes[side].prize:
            if stakes[1 - side].prize != prize:
                return f"can win {prize}", side
            return f"{'decider' if occasion.series_game else 'one game'} for {prize}", side
        if occasion.series_game:
            leader = ahead(stakes[HOME].series_wins - stakes[VISITOR].series_wins)
            if leader is None:
                return "series opens" if occasion.series_game == 1 else "series level", HOME
            return "series lead", leader
        if occasion.opens_season or occasion.ends_season:
            return "opening night" if occasion.opens_season else "last night", HOME
        side = max((HOME, VISITOR), key=lambda one: abs(stakes[one].streak))
        if abs(stakes[side].streak) >= STREAK:
            return "winning streak" if stakes[side].streak > 0 else "losing streak", side
        if occasion.turn % 2 and (stakes[VISITOR].won_last_meeting or stakes[HOME].won_last_meeting):
            return "met before", int(stakes[HOME].won_last_meeting)
        return self._on_paper.level, self._on_paper.favorite

    def _meaning(self, winner: int) -> str:
        """The key of what the win has done, if it has done anything of note."""
        occasion = self._occasion
        own, other = occasion.stakes[winner], occasion.stakes[1 - winner]
        if own.prize == SERIES and not occasion.series_game:
            return "won one game"
        if own.prize:
            return "won sweep" if own.prize == SERIES and not other.series_wins else f"won {own.prize}"
        if occasion.series_game:
            lead = own.series_wins + 1 - other.series_wins
            if other.prize:
                return "stayed alive" if lead else "forced decider"
            return "leads series" if lead > 0 else "trails series" if lead else "levelled series"
        if occasion.opens_season:
            return "won opener"
        runs = {"streak goes on": own.streak + 1, "slump ended": -own.streak}
        runs |= {"streak ended": other.streak, "slump goes on": 1 - other.streak}
        key = max(runs, key=runs.__getitem__)
        return key if runs[key] >= STREAK + key.endswith("goes on") else ""

    def _stars(self, teams: Teams) -> str:
        stars: list[Person | None] = []
        for side, team in enumerate(teams):
            if team.cards[0].name and team.star != squad_of(team.cards).by_share[0]:
                return self._announcer.say("players", "star absent", side, heir=Person(side, team.star))
            stars.append(Person(side, team.star) if team.cards[0].name else None)
        if not any(stars):
            return ""
        side = HOME if stars[HOME] and (self._occasion.turn % 2 or not stars[VISITOR]) else VISITOR
        return self._announcer.say("players", "to watch", side, player=stars[side], rival=stars[1 - side])

    def _leading_scorer(self, teams: Teams, just_named: set[Person]) -> str:
        best = [_best(side, team) for side, team in enumerate(teams)]
        side = int(best[HOME][1] >= best[VISITOR][1])
        (player, points), (rival, rival_points) = best[side], best[1 - side]
        if player is None or player in just_named:
            return ""
        facts = ["game_high"] if points > rival_points else []
        return self._announcer.say(
            "players", "so far", side, facts, player=player, points=points, rival=rival, rival_points=rival_points
        )

    def _hero(self, winner: int, teams: Teams) -> str:
        (player, points), (rival, rival_points) = _best(winner, teams[winner]), _best(1 - winner, teams[1 - winner])
        say = self._announcer.say
        if rival and rival_points >= BIG_NIGHT and rival_points > points:
            return say(
                "players", "in vain", 1 - winner, player=rival, points=rival_points, rival=player, rival_points=points
            )
        if player is None or player.player is None:
            return ""
        average = teams[winner].cards[player.player].average
        is_surprise = average is not None and points >= average + _FAR_ABOVE_AVERAGE
        key = "hero" if points >= BIG_NIGHT else "surprise" if is_surprise else "top scorer"
        return say("players", key, winner, ["modest"] if points < _MODEST else [], player=player, points=points)


def _best(side: int, team: Lineup) -> tuple[Person | None, int]:
    """A team's top scorer and the points. There is nobody to name if it has no cards, or that player has left."""
    points = max(team.points)
    player = next((one for one in team.available if team.points[one] == points), None)
    return None if player is None or points < 2 or not team.cards[player].name else Person(side, player), points


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
