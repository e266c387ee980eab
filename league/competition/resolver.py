"""Turn a competition's facts into a `Situation`, by walking through its games once in playing order."""

import datetime
from collections import Counter
from collections.abc import Callable, Mapping
from operator import attrgetter

from league.competition.facts import Competition, Game, Result
from league.competition.formats.format import LoserOf, RankAmong, Round, Seed, Series, Slot, WinnerOf
from league.competition.moves import RosterMove, open_injuries
from league.competition.ranking.standings import Standings
from league.competition.ranking.tally import Tally
from league.competition.scheduling.swiss import SwissHistory, pair_round
from league.competition.situation import SeriesState, Situation

# A function that is offered each game that could be played next. It returns a result, or None to leave it unplayed.
Player = Callable[[Game], Result | None]

DAYS_BETWEEN_PLAYOFF_GAMES = 2
_MAX_DATE_SHIFT = 60  # days; an imported date further from a playoff game's own is taken as the day it was rolled


def resolve(competition: Competition, player: Player | None = None) -> Situation:
    """Derive the games, standings and series from the facts. If `player` is given, it can play games along the way."""
    return _Walk(competition, player).run()


def if_it_ended_today(competition: Competition) -> Situation:
    """Return the situation with the rest of the opening stage canceled and the standings in their present order."""

    def call_off(game: Game) -> Result | None:
        return None if game.series else Result(game.visitor, game.home, "dropped")

    return _Walk(competition, call_off, is_projection=True).run()


class _Walk:
    """Builds a situation in one pass through a competition."""

    def __init__(self, competition: Competition, player: Player | None, is_projection: bool = False) -> None:
        self.is_projection = is_projection
        self.competition = competition
        self.player = player
        self.situation = Situation(competition)
        self.dated = competition.dated
        self.days_between_games = DAYS_BETWEEN_PLAYOFF_GAMES if self.dated else 1
        end = competition.regular_season_end
        self.last_day = end.toordinal() if end else 0  # the last day of the rounds resolved so far
        self.withdrawn = {entrant.id: entrant.withdrawn for entrant in competition.entrants if entrant.withdrawn}
        self.matched_results: set[int] = set()  # the numbers of the stored results that match their games
        self.injuries = open_injuries(competition.moves)
        self.situation.injuries_left = _games_left(competition, self.injuries)
        self.games_to_miss = dict(self.situation.injuries_left)  # those that no game of this walk has taken yet
        self.settled: dict[int, Result] = {}  # the new results whose injuries this walk has filled in

    def run(self) -> Situation:
        situation, competition = self.situation, self.competition
        if competition.format.opening == "swiss":
            self._resolve_swiss()
            situation.opening_games = list(situation.games)
        else:
            self._resolve_fixtures()
        is_final = situation.opening_over and not self.is_projection
        situation.standings = Standings(competition, self._opening_tally(), is_final=is_final)
        for round_ in competition.format.rounds:
            self._resolve_round(round_)
        situation.stale = sorted(competition.results.keys() - self.matched_results)
        if situation.new_results or self.settled:
            situation.competition = competition._replace(
                results=competition.results | self.settled | situation.new_results
            )
            situation.injuries_left = _games_left(situation.competition, self.injuries)
        situation.injuries_beyond = {place: games for place, games in self.games_to_miss.items() if games}
        return situation

    def _opening_tally(self) -> Tally:
        entrants = self.competition.entrants
        tally = Tally(len(entrants), self.situation.games, self.situation.byes_won.values())
        if self.competition.format.opening is None:
            tally.wins = [entrant.wins for entrant in entrants]
            tally.losses = [entrant.losses for entrant in entrants]
        return tally

    def _resolve_fixtures(self) -> None:
        situation, stage = self.situation, self.competition.format.opening or ""
        scheduled = [
            Game(number, stage, round_number, date.toordinal() if date else round_number, date, visitor, home)
            for number, (round_number, date, visitor, home) in enumerate(self.competition.fixtures, 1)
        ]
        scheduled.sort(key=attrgetter("day"))  # a postponed game keeps its number
        situation.opening_games = list(filter(None, map(self._with_result, scheduled)))
        situation.games = sorted(situation.opening_games, key=attrgetter("number"))
        self.last_day = max((game.day for game in situation.games), default=self.last_day)
        situation.last_number = len(self.competition.fixtures)
        situation.opening_over = all(game.result for game in situation.games)

    def _resolve_swiss(self) -> None:
        situation, size = self.situation, len(self.competition.entrants)
        rounds = self.competition.format.swiss_rounds
        situation.last_number = rounds * (size // 2)
        history = SwissHistory(size)
        for round_number in range(1, rounds + 1):
            history.gone.update(one.id for one in self.competition.entrants if one.left_in == round_number)
            pairs, bye = pair_round(history)
            if bye is not None:
                situation.byes[round_number] = bye
                history.add_bye(bye)
            for number, (visitor, home) in enumerate(pairs, (round_number - 1) * len(pairs) + 1):
                game = self._with_result(Game(number, "swiss", round_number, round_number, None, visitor, home))
                if game:
                    situation.games.append(game)
                    history.add_game(game)
            if not all(game.result for game in situation.games[-len(pairs) :]):
                return
        situation.opening_over = True

    def _with_result(self, game: Game) -> Game | None:
        """Return a game with its stored result, its forfeit or the player's result. Return None if it was dropped."""
        result = self.competition.results.get(game.number)
        if result and _has_same_teams(result, game):
            self.matched_results.add(game.number)
        else:
            result = None
        if self.competition.moves:
            game, result = self._with_injuries(game, result)
        if result is None or result.status == "begun":
            if self.withdrawn and (absent := [team for team in (game.visitor, game.home) if team in self.withdrawn]):
                winner = game.opponent(min(absent, key=self.withdrawn.__getitem__))
                return game._replace(result=Result(game.visitor, game.home, "forfeit"), winner=winner)
            if result:
                game = game._replace(begun=result.rolls or ())
            result = self.player(game) if self.player and game.ready else None
            if result is None:
                return game
            result = self.competition.with_versions(game.number, result)
            if self.competition.moves and result.has_started:
                result = result._replace(injuries=game.injuries)
            self.situation.new_results[game.number] = result
        if result.status == "dropped":
            return None
        number, day, date, series = game.number, game.day, game.date, game.series
        if series and date and result.date and abs((result.date - date).days) <= _MAX_DATE_SHIFT:
            day, date = result.date.toordinal(), result.date
        visitor, home = result.visitor, result.home
        winner = home if result.home_points > result.visitor_points else visitor
        # The arguments are positional because keywords would make this line take a quarter of the whole walk.
        return Game(
            number, game.stage, game.round, day, date, visitor, home, result, winner, (), series, game.index,
            game.ready, game.injuries,
        )  # fmt: skip

    def _with_injuries(self, game: Game, result: Result | None) -> tuple[Game, Result | None]:
        """Say who misses a game through injury. A game that had begun keeps its own, and the others go in turn."""
        if result and result.injuries is not None:
            return game._replace(injuries=result.injuries), result
        if result is None and (game.visitor in self.withdrawn or game.home in self.withdrawn):
            return game, None
        teams = game.visitor, game.home
        places = tuple(
            one for one, games in self.games_to_miss.items() if games and self.injuries[one].injured_team in teams
        )
        for place in places:
            self.games_to_miss[place] -= 1
        if result:
            result = self.settled[game.number] = result._replace(injuries=places)
        return game._replace(injuries=places), result

    def _resolve_round(self, round_: Round) -> None:
        """Resolve a round: game 1 of every series, then game 2 and so on, so that the player gets games in order."""
        states = [self._open_series(series, round_) for series in round_.series]
        days = {state: self.last_day + self.days_between_games * state.series.turn for state in states}
        for turn in range(max(series.turn + len(series.hosts) for series in round_.series)):
            for state in states:
                index = turn - state.series.turn
                if not state.finished and 0 <= index < len(state.series.hosts):
                    days[state] = self._add_series_game(state, index, days[state] + self.days_between_games)
        self.last_day = max(days.values())
        for state in states:
            self.situation.games += state.games

    def _open_series(self, series: Series, round_: Round) -> SeriesState:
        situation = self.situation
        state = situation.series[series.key] = SeriesState(series, round_, situation.last_number + 1)
        situation.last_number += len(series.hosts)
        first, second = state.teams = (self._team_in_slot(series.slots[0]), self._team_in_slot(series.slots[1]))
        state.seeds = (self._seed_of(first), self._seed_of(second))
        if first is not None and second is not None:
            if self._is_needed(series, first, second):
                state.court = self._home_court(series, first, second)
            else:
                state.needless = True
                self._finish(state, first, second)
        return state

    def _add_series_game(self, state: SeriesState, index: int, day: int) -> int:
        """Add a series' next game if it is certain to be played. Return the day that it has, or would have."""
        series, (first, second) = state.series, state.teams
        undecided = index - (sum(state.wins) - series.head_start)
        if first is None or second is None or state.court is None or max(state.wins) + undecided >= series.wins_needed:
            return day
        other = second if state.court == first else first
        visitor, home = (other, state.court) if series.hosts[index] == "H" else (state.court, other)
        date = datetime.date.fromordinal(day) if self.dated else None
        unplayed = Game(
            number=state.first_number + index,
            stage=state.round.stage,
            round=state.round.number,
            day=day,
            date=date,
            visitor=visitor,
            home=home,
            series=series.key,
            index=index + 1,
            ready=not undecided,
        )
        game = self._with_result(unplayed)
        if game is None:
            state.finished = state.needless = True
            return day - self.days_between_games
        state.games.append(game)
        if game.winner is not None:
            state.wins[game.winner == second] += 1
            if max(state.wins) == series.wins_needed:
                self._finish(state, game.winner, game.opponent(game.winner))
        return game.day

    def _finish(self, state: SeriesState, winner: int, loser: int) -> None:
        state.finished, state.winner, state.loser = True, winner, loser
        if state.series.awards_seed:
            self.situation.seeds[winner] = state.series.awards_seed

    def _is_needed(self, series: Series, first: int, second: int) -> bool:
        if series.within_games is not None:
            return self.situation.standings.tally.games_behind(second, first) <= series.within_games
        if series.rematch_of is not None:
            earlier = self.situation.series[series.rematch_of]
            return earlier.winner == earlier.teams[1]
        return True

    def _home_court(self, series: Series, first: int, second: int) -> int:
        if series.court == "first":
            return first
        record = self.situation.standings.record
        if series.court == "seed" or (series.court == "record-then-seed" and record(first) == record(second)):
            return min(first, second, key=self._seed_order)
        return self.situation.standings.better_record(first, second)

    def _seed_of(self, team: int | None) -> int | None:
        return None if team is None else self.situation.seeds[team]

    def _seed_order(self, team: int) -> tuple[int, float, int]:
        """Return a sort key by seed.

        Equal seeds from different groups are ordered by record, then by order of entry.
        """
        return self.situation.seeds[team], -self.situation.standings.record(team), team

    def _team_in_slot(self, slot: Slot) -> int | None:
        """Return the team that fills a slot, or None if it is not known yet."""
        match slot:
            case WinnerOf(series):
                return self.situation.series[series].winner
            case LoserOf(series):
                return self.situation.series[series].loser
            case RankAmong(pool, place):
                order = self._pool_order(pool)
                return order[place - 1] if order else None
            case Seed(table, place, division):
                if not self.situation.opening_over:
                    return None
                standings = self.situation.standings
                seeds = standings.seeds(table)
                team = (standings.division_order(table, division) if division else seeds)[place - 1]
                self.situation.seeds.setdefault(team, seeds.index(team) + 1 if division else place)
                return team

    def _pool_order(self, key: str) -> list[int] | None:
        """Return a pool's teams in order, or None if the order is not known yet."""
        situation = self.situation
        if key not in situation.pools:
            pool = self.competition.format.pools[key]
            teams = [team for team in map(self._team_in_slot, pool.slots) if team is not None]
            played = [situation.series[series] for series in pool.series]
            winners = [state.winner for state in played]
            if len(teams) < len(pool.slots) or not all(state.finished for state in played):
                situation.pools[key] = None
                situation.waiting.update(teams)
            elif pool.like:
                leaders = [self._team_in_slot(slot) for slot in self.competition.format.pools[pool.like].slots]
                order = self._pool_order(pool.like)
                situation.pools[key] = order and [teams[leaders.index(leader)] for leader in order]
            elif pool.by == "record":
                situation.pools[key] = situation.standings.rank(teams).order
            else:
                situation.pools[key] = sorted(teams, key=lambda team: (-winners.count(team), self._seed_order(team)))
        return situation.pools[key]


def _games_left(competition: Competition, injuries: Mapping[int, RosterMove]) -> dict[int, int]:
    """Return how many games each of these injuries has yet to take, leaving out those that are over."""
    if not injuries:
        return {}
    served = Counter(place for result in competition.results.values() for place in result.injuries or ())
    return {place: move.games - served[place] for place, move in injuries.items() if move.games > served[place]}


def _has_same_teams(result: Result, game: Game) -> bool:
    """Check whether a stored result has a game's teams. Only a series game whose file named the host may swap them."""
    if (result.visitor, result.home) == (game.visitor, game.home):
        return True
    return result.own_host and game.series is not None and (result.home, result.visitor) == (game.visitor, game.home)
