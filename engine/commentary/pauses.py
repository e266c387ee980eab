"""Produce the commentary between plays: the welcome, the breaks between periods and the sign-off."""

from engine.commentary.announcer import Announcer, Person, Value, spoken_list
from engine.commentary.milestones import BIG_NIGHT, BoxWatch, is_big_line, is_triple_double, stat_line, still_needed
from engine.commentary.occasion import SERIES, TITLE, Occasion
from engine.commentary.storyline import BIG_LEAD, ROUT, STREAK, WITHIN_REACH, Storyline, ahead
from engine.players.plays import Lineup
from engine.rules import rulebook
from engine.rules.game import Turn
from engine.rules.matchup import HEAVILY_FAVORED, HOME, VISITOR, Setup, matchup_of
from engine.rules.periods import QUARTERS, QUARTERS_IN_HALF, REGULATION_PERIODS

_FAR_ABOVE_AVERAGE = 10  # points above a player's average that count as a surprise
_MODEST = 22  # a top scorer with fewer points than this had a modest game
_MOST_ENTRANCES = 2
_BUSY = {"rebounds": 9, "assists": 7, "blocks": 3}  # this many in a half is worth a word

Teams = tuple[Lineup, Lineup]


class Pauses:
    """Speaks before, between and after the periods of one game."""

    def __init__(self, announcer: Announcer, setup: Setup, occasion: Occasion, story: Storyline) -> None:
        self._announcer, self._occasion, self._story = announcer, occasion, story
        self._box_watch = BoxWatch(setup)
        # Leave out the rule options, because true-to-record makes every matchup even and would hide the favorite.
        self._printed_matchup = matchup_of(Setup(setup.visitor, setup.home))

    def opening(self, teams: Teams) -> str:
        """Return the welcome, the reason why the game matters, and who is new, back or out, or else whom to watch."""
        said = [self._say("welcome", HOME), self._say(*self._opening_key())]
        absences = [self._absences(side, team) for side, team in enumerate(teams)]
        entrances = [
            self._announcer.say(
                "players", key, side, player=Person(side, player), missed=missed if missed > 1 else None
            )
            for key, side, player, missed in self._occasion.entrances[:_MOST_ENTRANCES]
        ]
        return _join(*said, _join(*entrances, *absences) or self._stars(teams))

    def after(self, turn: Turn, teams: Teams) -> str:
        """Return the commentary for the break that follows a roll in an unfinished game, or "" if there is no break."""
        before, after = turn.before, turn.after
        leader, lead, periods_done = ahead(after.margin), abs(after.margin), len(after.breaks)
        side = HOME if leader is None else leader
        facts = [
            "level" if not lead else "tight" if lead <= WITHIN_REACH else "lopsided" if lead >= BIG_LEAD else "clear"
        ]
        if after.chart == rulebook.FINAL_TICKS:
            return self._say("final ticks", side, *facts) if before.chart != rulebook.FINAL_TICKS else ""
        if periods_done == len(before.breaks):
            return ""
        if periods_done >= QUARTERS:
            return self._say("overtime" if periods_done == REGULATION_PERIODS else "another overtime", HOME)
        just_named, said = self._announcer.just_named, self._say(f"quarter {periods_done}", side, *facts)
        # Halftime is about the top scorers. So is one of the other two breaks, and the third is about the scene.
        is_for_scorers = before.highlight == rulebook.HALFTIME or (periods_done // 2 + self._occasion.turn) % 2
        scorer = self._leading_scorer(teams, just_named) if is_for_scorers else ""
        return _join(said, _join(scorer, self._box_so_far(teams, periods_done)) or self._say("colour", HOME))

    def final(self, state: rulebook.State, teams: Teams) -> str:
        """Return the sign-off: the result, the best player, and what the win means."""
        winner, lead = HOME if state.margin > 0 else VISITOR, abs(state.margin)
        if self._occasion.stakes[winner].prize == TITLE:
            return _join(self._say("won title", winner), self._best_players(winner, teams))
        deficit = self._story.worst_deficit[winner]
        if deficit >= BIG_LEAD:
            key = "comeback"
        elif len(state.breaks) > REGULATION_PERIODS:
            key = "overtime"
        elif self._printed_matchup.level == HEAVILY_FAVORED and winner != self._printed_matchup.favorite:
            key = "upset"
        else:
            key = "close" if lead <= WITHIN_REACH else "rout" if lead >= ROUT else "plain"
        facts = [] if deficit else ["never_trailed"]
        result, meaning = self._say(f"final {key}", winner, *facts, deficit=deficit), self._meaning_key(winner)
        return _join(
            result,
            self._best_players(winner, teams),
            self._entrance_result(teams),
            meaning and self._say(meaning, winner),
        )

    def _say(self, key: str, side: int, *facts: str, **values: Value) -> str:
        occasion = self._occasion
        own, other = occasion.stakes[side], occasion.stakes[1 - side]
        conditions = {"perfect": own.is_perfect, "foe_perfect": other.is_perfect, "foe_must_win": other.must_win}
        return self._announcer.say(
            "pauses",
            key,
            side,
            [*facts, *(fact for fact, holds in conditions.items() if holds)],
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

    def _opening_key(self) -> tuple[str, int]:
        """Return the wording key for the main reason why the game matters, and the side that it is about."""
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
        return self._printed_matchup.level, self._printed_matchup.favorite

    def _meaning_key(self, winner: int) -> str:
        """Return the wording key for what the win achieved, or "" if it achieved nothing of note."""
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
        streaks = {"streak goes on": own.streak + 1, "slump ended": -own.streak}
        streaks |= {"streak ended": other.streak, "slump goes on": 1 - other.streak}
        key = max(streaks, key=streaks.__getitem__)
        shortest = STREAK + key.endswith("goes on")
        return key if streaks[key] >= shortest else ""

    def _absences(self, side: int, team: Lineup) -> str:
        """Name a team's absent regulars, and the new first option if the best scorer is among them."""
        names = self._occasion.absent[side]
        if not names:
            return ""
        share_tonight = 0 if team.star is None else team.cards[team.star].share
        is_star_out = any(card.name in names and card.share > share_tonight for card in team.cards)
        key, facts = "star absent" if is_star_out else "absent", ["several"] if len(names) > 1 else []
        return self._announcer.say("players", key, side, facts, absent=spoken_list(names), heir=Person(side, team.star))

    def _stars(self, teams: Teams) -> str:
        """Introduce the teams' best scorers."""
        stars = [Person(side, team.star) if team.cards[0].name else None for side, team in enumerate(teams)]
        if not any(stars):
            return ""
        side = HOME if stars[HOME] and (self._occasion.turn % 2 or not stars[VISITOR]) else VISITOR
        return self._announcer.say("players", "to watch", side, player=stars[side], rival=stars[1 - side])

    def _leading_scorer(self, teams: Teams, just_named: set[Person]) -> str:
        """Mention the top scorer so far, unless that player has just been named."""
        best = [_top_scorer(side, team) for side, team in enumerate(teams)]
        side = int(best[HOME][1] >= best[VISITOR][1])
        (player, points), (rival, rival_points) = best[side], best[1 - side]
        if player is None or player in just_named:
            return ""
        facts = ["game_high"] if points > rival_points else []
        return self._announcer.say(
            "players", "so far", side, facts, player=player, points=points, rival=rival, rival_points=rival_points
        )

    def _named_figures(self, teams: Teams) -> dict[Person, dict[str, int]]:
        """Return the figures of each player who has a name and is still in the game."""
        return {
            Person(side, player): self._box_watch.figures(team, player)
            for side, team in enumerate(teams)
            for player in team.available
            if team.cards[player].name
        }

    def _box_so_far(self, teams: Teams, quarters: int) -> str:
        """Mention a triple-double within reach, or else a player who is piling up rebounds, assists or blocks."""
        if quarters < QUARTERS_IN_HALF:
            return ""
        everyone, say = self._named_figures(teams), self._announcer.say
        for person, figures in everyone.items():
            if needs := still_needed(figures):
                return say("players", "in reach", person.side, player=person, needs=needs)
        if quarters != QUARTERS_IN_HALF:  # later, the milestones tell of these
            return ""
        busy = [
            (figures[figure] / pace, figure, person)
            for person, figures in everyone.items()
            for figure, pace in _BUSY.items()
            if figures.get(figure, 0) >= pace
        ]
        if not busy:
            return ""
        _, figure, person = max(busy, key=lambda one: one[0])
        return say("players", figure, person.side, player=person, count=everyone[person][figure])

    def _entrance_result(self, teams: Teams) -> str:
        """Say how the game went for the best player who was new or back, if that one scored."""
        for key, side, player, _ in self._occasion.entrances[:1]:
            if (points := teams[side].points[player]) > 1:
                return self._announcer.say("players", f"after {key}", side, player=Person(side, player), points=points)
        return ""

    def _best_players(self, winner: int, teams: Teams) -> str:
        """Mention the game's hero, and the best stat line of the rest if it is a big one."""
        key, hero = _hero(winner, teams)
        summary = self._sum_up(key, hero, teams) if hero else ""
        everyone = self._named_figures(teams).items()
        big_lines = [(person, figures) for person, figures in everyone if person != hero and is_big_line(figures)]
        if not big_lines:
            return summary
        person, figures = max(big_lines, key=lambda one: (is_triple_double(one[1]), sum(one[1].values())))
        facts = ["won" if person.side == winner else "lost", *_line_facts(figures)]
        said = self._announcer.say(
            "players", "big line", person.side, facts, player=person, stat_line=stat_line(figures)
        )
        return _join(summary, said)

    def _sum_up(self, key: str, person: Person, teams: Teams) -> str:
        """Give a player's points, and then the other figures that are worth reading out."""
        side, player = person
        figures = {} if player is None else self._box_watch.figures(teams[side], player)
        facts, say = _line_facts(figures), self._announcer.say
        points = figures.pop("points", 0)
        said = say("players", key, side, ["modest"] if points < _MODEST else [], player=person, points=points)
        if rest := stat_line(figures):
            return _join(said, say("players", "the rest", side, facts, rest=rest))
        return said


def _hero(winner: int, teams: Teams) -> tuple[str, Person | None]:
    """Return a wording key and the winner's top scorer, or the loser's if that one had a big game and scored more."""
    person, points = _top_scorer(winner, teams[winner])
    rival, rival_points = _top_scorer(1 - winner, teams[1 - winner])
    if rival and rival_points >= BIG_NIGHT and rival_points > points:
        return "in vain", rival
    average = None if person is None or person.player is None else teams[winner].cards[person.player].average
    is_surprise = average is not None and points >= average + _FAR_ABOVE_AVERAGE
    return "hero" if points >= BIG_NIGHT else "surprise" if is_surprise else "top scorer", person


def _line_facts(figures: dict[str, int]) -> list[str]:
    return ["triple_double"] if is_triple_double(figures) else []


def _top_scorer(side: int, team: Lineup) -> tuple[Person | None, int]:
    """Return a team's top scorer and that player's points.

    The scorer is None if the team has no cards, or if that player has left the game or has under two points.
    """
    points = max(team.points)
    player = next((one for one in team.available if team.points[one] == points), None)
    if player is None or points < 2 or not team.cards[player].name:
        return None, points
    return Person(side, player), points


def _join(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
