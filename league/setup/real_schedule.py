"""Schedule a real season, in which some teams may have been added, dropped or moved."""

from collections.abc import Iterator, Sequence
from statistics import mode

from league.competition.facts import Entrant, Fixture
from league.competition.scheduling.extra_games import games_per_team, with_games_for
from league.competition.scheduling.realignment import realign_meetings
from league.competition.scheduling.schedule import make_schedule
from league.errors import FaultyFileError
from league.importing.reading import ImportSummary
from league.importing.real_season import WantedSeason
from league.notices import Notice, notice
from league.real_leagues.real_opponents import miles_between, real_games_by_day, real_meetings
from league.real_leagues.seasons import real_season
from league.real_leagues.teams import RealTeam, team_by_origin, teams_of
from league.setup.schedule_file import fixtures_from_files
from league.setup.what_ifs import WhatIf
from league.text import count_of, join_few
from league.uploads import Upload


class RealSchedule:
    """Makes a real season's schedule in one of three ways, and collects notices about it."""

    def __init__(self, league: str | None, year: int, field: WhatIf) -> None:
        self.league, self.year, self.field = league, year, field
        self.season, self.teams = real_season(league, year), teams_of(year, league)
        self.usual_games = mode(team.wins + team.losses for team in self.teams)
        folded = {team.origin: team.folded for team in self.teams}
        self.folding = {team.id: day for team in field.entrants if (day := folded.get(team.origin or ""))}
        self.notices: list[Notice] = []

    def with_even_spread(self, seed: int) -> tuple[Fixture, ...]:
        """Generate a schedule that spreads each team's real number of games evenly over the real dates."""
        games = self._games_per_entrant()
        wanted = list(games)
        if sum(games) % 2:
            games[max(reversed(range(len(games))), key=games.__getitem__)] -= 1
        span = (self.season.first_day, self.season.last_day)
        return self._note_short_teams(make_schedule(self.field.entrants, games, seed, span, self.folding), wanted)

    def with_real_opponents(self, seed: int) -> tuple[Fixture, ...]:
        """Generate a schedule with road trips on the real game days, in which each pair meets as often as it did."""
        from league.competition.scheduling.road_trips import schedule_with_trips

        field, real_hosted = self.field, real_meetings(self.league, self.year)
        hosted = realign_meetings(
            hosted=real_hosted,
            real=field.real,
            entrants=field.entrants,
            places=field.places,
            games=self.usual_games,
            folding=self.folding,
        )
        self.notices += self._takeover_notices()
        if not len(field.places) == len(field.real) == len(field.entrants):
            text = "Teams meet as they really did, except for games that were changed to give everyone a full season."
            self.notices.append(notice("what if", text))
        fixtures = schedule_with_trips(
            hosted=hosted,
            miles=miles_between([self._home_city_team(team) for team in field.entrants]),
            real_games=real_games_by_day(self.league, self.year),
            last_days=[self.folding.get(team.id, self.season.last_day) for team in field.entrants],
            may_use_empty_days=hosted != real_hosted,
            seed=seed,
        )
        totals = [team.wins + team.losses for team in field.real]
        places = map(field.places.get, range(len(field.entrants)))
        return self._note_short_teams(
            fixtures, [self.usual_games if place is None else totals[place] for place in places]
        )

    def from_files(self, files: Sequence[Upload]) -> tuple[tuple[Fixture, ...], ImportSummary]:
        """Read the schedule, and add games for any newcomer that has none in it."""
        fixtures, understood = self._read(files)
        games = games_per_team(fixtures)
        idle = [team for team in self.field.newcomers if not games[team.id]]
        if not (idle and fixtures):
            return fixtures, understood
        fixtures = with_games_for(idle, fixtures, self.field.entrants, self.folding)
        after = games_per_team(fixtures)
        fewest, most = min(after[team] for team in games), max(after[team] for team in games)
        added = join_few([f"{count_of(after[team.id], 'game')} for {team.name}" for team in idle])
        others = f"{fewest} to {most}" if fewest < most else str(most)
        text = f"Added {added} on free days. The file's own games stay, so the other teams play {others}."
        self.notices.append(notice("what if", text))
        return fixtures, understood

    def _read(self, files: Sequence[Upload]) -> tuple[tuple[Fixture, ...], ImportSummary]:
        """Read the schedule from files that name either this season's teams or the real ones.

        If they name the real teams, a dropped team's games go to the newcomer that took its place.
        """
        field, season = self.field, WantedSeason(self.league, self.year)
        id_by_origin = {team.origin: team.id for team in field.entrants}
        try:
            return fixtures_from_files(files, field.entrants, season)
        except FaultyFileError:
            if all(team.origin in id_by_origin for team in field.real):
                raise
        fixtures, understood = fixtures_from_files(files, field.real, season)
        successors = {field.places[team.id]: team.id for team in field.newcomers if team.id in field.places}
        ids = {team.id: id_by_origin[team.origin] for team in field.real if team.origin in id_by_origin}
        successors = {place: team for place, team in successors.items() if place not in ids}
        self.notices += [self._takeover_notice(field.entrants[team], place) for place, team in successors.items()]
        ids |= successors
        if gone := [team.name for team in field.real if team.id not in ids]:
            self.notices.append(notice("what if", f"The games of {join_few(gone)} are left out of the schedule."))
        kept = (one for one in fixtures if one.visitor in ids and one.home in ids)
        return tuple(one._replace(visitor=ids[one.visitor], home=ids[one.home]) for one in kept), understood

    def _games_per_entrant(self) -> list[int]:
        real = {team.origin: team.wins + team.losses for team in self.field.real}
        return [real.get(team.origin, self.usual_games) for team in self.field.entrants]

    def _note_short_teams(self, fixtures: tuple[Fixture, ...], wanted: Sequence[int]) -> tuple[Fixture, ...]:
        """Add a notice if a change of teams has left any team short of games, and return the fixtures."""
        if self.field.entrants != self.field.real:
            played = games_per_team(fixtures)
            short = [
                f"{team.name} plays {played[team.id]}"
                for team, games in zip(self.field.entrants, wanted, strict=True)
                if played[team.id] < min(games, self.usual_games)
            ]
            if short:
                self.notices.append(notice("what if", f"The games do not come out even, so {join_few(short)}."))
        return fixtures

    def _takeover_notices(self) -> Iterator[Notice]:
        for team, place in self.field.places.items():
            if self.field.entrants[team].origin != self.field.real[place].origin:
                yield self._takeover_notice(self.field.entrants[team], place)

    def _takeover_notice(self, team: Entrant, place: int) -> Notice:
        return notice("what if", f"{team.name} takes over the games of {self.field.real[place].name}.")

    def _home_city_team(self, team: Entrant) -> RealTeam:
        """Return the real team in whose city a team plays. A made-up team borrows a city in its division."""
        if real := team_by_origin(team.origin):
            return real
        if team.id in self.field.places:
            return self.teams[self.field.places[team.id]]
        return next(one for one in self.teams if (one.conference, one.division) == (team.conference, team.division))
