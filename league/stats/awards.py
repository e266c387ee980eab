"""Choose a competition's honors, by applying `honor_formulas` to its games."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from math import fsum
from statistics import fmean, median_low
from typing import NamedTuple

from league.competition.facts import Competition, Game
from league.competition.situation import Situation
from league.stats import honor_formulas as formulas
from league.stats import nightly_awards
from league.stats.games import games_by_team
from league.stats.honor_formulas import Contender
from league.stats.players import PlayerSeason, counted_games, counted_games_over, has_opening_stage, player_seasons
from league.stats.pregame_chances import chances

Field = list[Contender[PlayerSeason]]


class Candidate(NamedTuple):
    """Holds one player in the MVP race."""

    season: PlayerSeason
    value: float
    winning: float  # the team's winning percentage, from 0 to 1


class Coach(NamedTuple):
    """Holds a team's coach, and what the team did."""

    name: str | None  # None if the team has no named coach
    team: int
    wins: int
    losses: int
    expected_wins: float


class Awards:
    """Holds a competition's honors, each chosen on first use. One that is not decided yet is None or empty."""

    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self.competition = situation.competition
        self.is_decided = counted_games_over(situation)
        self._games = counted_games(situation)

    @property
    def is_nightly(self) -> bool:
        """Check whether `nightly_awards` has winners to keep. A competition that had no players then has none."""
        return bool(self._nightly_race)

    @cached_property
    def race(self) -> list[Candidate]:
        """Return the players who could be the MVP, the most valuable first."""
        if self.is_nightly:
            winning = _winning_percentages(self._games)
            return [Candidate(season, value, winning[season.team]) for season, value in self._nightly_race]
        return [Candidate(one.player, formulas.mvp_value(one), one.winning) for one in formulas.mvp_race(self._field)]

    @property
    def mvp(self) -> PlayerSeason | None:
        return self.race[0].season if self.is_decided and self.race else None

    @cached_property
    def all_league(self) -> list[PlayerSeason]:
        """Return the first all-league team: guards, forwards and center."""
        if self.is_nightly and self.is_decided:
            return nightly_awards.all_league_five(self._nightly_race)
        return _players(formulas.best_five(self._final_field))

    @cached_property
    def second_team(self) -> list[PlayerSeason]:
        first_team = {one.id for one in self.all_league}
        return _players(formulas.best_five(one for one in self._final_field if one.player.id not in first_team))

    @cached_property
    def rookie(self) -> PlayerSeason | None:
        return _player(formulas.best_rookie(self._final_field))

    @cached_property
    def defender(self) -> PlayerSeason | None:
        return _player(formulas.best_defender(self._final_field))

    @cached_property
    def sixth_player(self) -> PlayerSeason | None:
        return _player(formulas.best_sixth_player(self._final_field))

    @cached_property
    def coach(self) -> Coach | None:
        return _best_coach(self.competition, self._games) if self.is_decided and self.race else None

    @cached_property
    def finals_mvp(self) -> PlayerSeason | None:
        """Return the champion's best player in the final, or in both finals if there were two."""
        if (series := self.situation.deciding_series) is None:
            return None
        seasons = player_seasons(self.competition, self.situation.with_first_final(series), self.situation.champion)
        formula = nightly_awards.contribution if self.is_nightly else lambda one: formulas.impact(one.totals)
        return max((one for one in seasons if one.log), key=formula, default=None)

    @cached_property
    def first_half(self) -> list[Game]:
        """Return the games that choose the All-Stars, played or not. Only a regular season has any."""
        is_regular_season = self.competition.kind == "season" and has_opening_stage(self.competition)
        return _first_half(self.situation) if is_regular_season else []

    @cached_property
    def all_stars(self) -> dict[str | None, list[PlayerSeason]]:
        """Return each conference's All-Stars, with the starters first and their figures at mid-season."""
        if not all(game.result for game in self.first_half):
            return {}
        everyone = _contenders(self.competition, [game for game in self.first_half if game.score])
        field = _with_games(everyone, formulas.minimum_games(everyone))
        teams_in = Counter(entrant.conference for entrant in self.competition.entrants)
        teams = formulas.all_star_teams(field, teams_in)
        return {name: _players(teams[name]) for name in sorted(teams, key=lambda name: name or "") if teams[name]}

    @cached_property
    def minimum_games(self) -> int:
        """Return the games that a player needs. A knockout's champion may have played far fewer than another team."""
        champion = None if has_opening_stage(self.competition) else self.situation.champion
        champions = [one for one in self._everyone if one.player.team == champion]
        return formulas.minimum_games(champions or self._everyone)

    @cached_property
    def _nightly_race(self) -> list[tuple[PlayerSeason, float]]:
        is_stored_earlier = self.competition.absences == "nightly"
        return nightly_awards.mvp_race(self.competition, self._games) if is_stored_earlier else []

    @cached_property
    def _everyone(self) -> Field:
        return _contenders(self.competition, self._games)

    @cached_property
    def _field(self) -> Field:
        return _with_games(self._everyone, self.minimum_games)

    @property
    def _final_field(self) -> Field:
        return self._field if self.is_decided else []


def _contenders(competition: Competition, games: Sequence[Game]) -> Field:
    """Return everyone who played in these games, which must all have scores."""
    by_team, winning = games_by_team(games), _winning_percentages(games)
    allowed = {
        team: [game.score.points_of(game.opponent(team)) for game in own if game.score] for team, own in by_team.items()
    }
    usual_points = fmean(points for own in allowed.values() for points in own) if games else 0
    points_saved = {team: usual_points - fmean(own) for team, own in allowed.items()}

    def contender(season: PlayerSeason) -> Contender[PlayerSeason]:
        teams, weights = season.teams, [part.games for part in season.split]
        return Contender(
            player=season,
            position=season.position,
            conference=competition.entrants[season.team].conference,
            is_rookie=season.card.experience == 1,
            games=season.games,
            starts=season.starts,
            totals=season.totals,
            winning=fmean([winning[team] for team in teams], weights),
            points_saved=fmean([points_saved[team] for team in teams], weights),
        )

    return [contender(season) for season in player_seasons(competition, games) if season.log]


def _winning_percentages(games: Iterable[Game]) -> dict[int, float]:
    return {team: fmean(game.winner == team for game in own) for team, own in games_by_team(games).items()}


def _with_games(everyone: Field, minimum: int) -> Field:
    return [one for one in everyone if one.games >= minimum]


def _player(winner: Contender[PlayerSeason] | None) -> PlayerSeason | None:
    return winner.player if winner else None


def _players(winners: Iterable[Contender[PlayerSeason]]) -> list[PlayerSeason]:
    return [one.player for one in winners]


def _first_half(situation: Situation) -> list[Game]:
    """Return the games up to the middle of the schedule as it was first made, so that no later move changes them.

    A game that is postponed past that day is left out, and does not hold up the All-Stars.
    """
    competition = situation.competition
    first_days = {}
    for number, fixture in enumerate(competition.fixtures, 1):
        date = competition.first_dates.get(number, fixture.date)
        first_days[number] = date.toordinal() if date else fixture.round
    middle = median_low(first_days.values())
    early = {number for number, day in first_days.items() if day <= middle}
    return [
        game for game in situation.in_playing_order if game.number in early and (not game.date or game.day <= middle)
    ]


def _best_coach(competition: Competition, games: Sequence[Game]) -> Coach | None:
    """Return the coach whose team won the most games beyond its chances, among the teams without a losing record."""
    odds = chances(competition, games)
    coaches = []
    for team, own in games_by_team(games).items():
        wins = sum(game.winner == team for game in own)
        if 2 * wins >= len(own) > 0 and team not in competition.unplaced:
            name = Counter(competition.team_in(game, team).coach for game in own).most_common(1)[0][0]
            coaches.append(Coach(name, team, wins, len(own) - wins, fsum(odds.for_team(game, team) for game in own)))
    return max(coaches, key=lambda one: (one.wins - one.expected_wins, one.wins, -one.team), default=None)
