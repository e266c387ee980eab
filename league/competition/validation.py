"""Validate a competition that comes from a file, or that may have been damaged."""

import datetime
from typing import get_args

from engine.errors import InputError
from engine.players.cards import Card
from engine.rules.game import replay_so_far
from engine.rules.house_rules import validate_rules
from engine.rules.matchup import MAX_HOME_EDGE, SEASON_GAMES, Team, role_ratings, scaled_wins
from engine.rules.periods import check_score
from league import limits
from league.colors import STORED_COLORS
from league.competition.facts import Absences, Competition, Entrant, Game, table_sizes
from league.competition.formats.format import STAGES, LoserOf, Pool, RankAmong, Seed, Series, Slot, WinnerOf
from league.competition.moves import RosterMove
from league.competition.naming import name_key
from league.competition.playing import play_rolls, setup_of
from league.competition.ranking.tiebreaks import STEPS
from league.competition.scheduling.swiss import most_swiss_rounds
from league.competition.situation import Situation
from league.errors import InvalidFactsError
from league.text import validate_stored_name

_GAME_LENGTHS = (40, 48)
_HOME_EDGES = range(MAX_HOME_EDGE + 1)
_LAST_DAY = datetime.date.max.toordinal()
_NOT_ALWAYS_KEPT = {"minutes", "rebounds", "offensive_rebounds", "steals", "blocks", "turnovers"}


def check_facts(competition: Competition) -> None:
    """Check that `resolve` can safely run on a competition. Its values must already have the right types."""
    _require(validate_stored_name(competition.name, "competition") == competition.name, "its name has stray spaces")
    _require(competition.year is None or 0 < competition.year < 10_000, "its year is impossible")
    validate_rules(competition.rules)
    _require(competition.absences in get_args(Absences), "its choice of absences is unknown")
    _check_entrants(competition)
    _check_dates(competition)
    check_first_dates(competition)
    _check_schedule(competition)
    _check_format(competition)
    check_moves(competition)


def check_moves(competition: Competition) -> None:
    """Check that the moves and the draft are about this competition's teams, and that games name real injuries."""
    teams, moves, draft = range(len(competition.entrants)), competition.moves, competition.draft
    for number, move in enumerate(moves, 1):
        _require(_is_possible_move(competition, move), f"move {number} is impossible")
    for number, result in competition.results.items():
        for place in result.injuries or ():
            is_theirs = place in range(len(moves)) and moves[place].injured_team in (result.visitor, result.home)
            _require(is_theirs, f"game {number} names an injury that neither team had")
    _require(0 <= (competition.trade_deadline or 0) <= _LAST_DAY, "its trade deadline is impossible")
    if draft:
        picks = draft.taken
        in_turn = [pick.team for pick in draft.picks] == [turn.team for turn in draft.turns[: len(draft.picks)]]
        has_teams = all(one.team in teams for one in picks) and all(turn.team in teams for turn in draft.turns)
        _require(
            in_turn and has_teams and len({pick.person for pick in picks}) == len(picks), "its draft is impossible"
        )
        _require(not (competition.is_drafting and competition.results), "it has results, but its draft is not over")


def check_versions(entrant: Entrant) -> None:
    """Check that every version of a team can play, and that each of its players is the same person in all of them."""
    which = f"team {entrant.id + 1}"
    _require(entrant.given_rating in (None, *range(SEASON_GAMES + 1)), f"the rating of {which} is impossible")
    for version in entrant.versions:
        team = Team(entrant.name, version.wins, version.losses, version.roles)
        scaled_wins(team)
        role_ratings(team)
        _require(version.wins + version.losses <= limits.RECORD_GAMES, f"{which} is impossible")
        _require(
            not version.packed_effect or version.own_wins in range(SEASON_GAMES + 1),
            f"the moves of {which} are impossible",
        )
        serials = [card.serial for card in version.cards]
        _require(len(set(serials)) == len(serials), f"two players of {which} have the same serial")
        _require(all(map(_has_possible_dates, version.cards)), f"a player of {which} has impossible dates")
    players = {(card.serial, card.name, card.person) for version in entrant.versions for card in version.cards}
    _require(len(players) == len(entrant.players), f"the versions of {which} disagree about who a player is")


def check_era(entrant: Entrant) -> None:
    """Check the facts that a team has from its league and season."""
    not_kept = set(entrant.not_kept)
    is_possible = (
        entrant.game_minutes in _GAME_LENGTHS
        and entrant.home_edge in _HOME_EDGES
        and not_kept <= _NOT_ALWAYS_KEPT
        and ("offensive_rebounds" in not_kept or "rebounds" not in not_kept)
    )
    _require(is_possible, f"the era of team {entrant.id + 1} is impossible")


def check_first_dates(competition: Competition) -> None:
    """Check that each first date belongs to a scheduled game that has a date."""
    fixtures = competition.fixtures
    for number, date in competition.first_dates.items():
        is_scheduled = 0 < number <= len(fixtures) and fixtures[number - 1].date
        _require(is_scheduled, f"game {number} has a first date but is not on its calendar")
        _require(date.year in limits.YEARS, f"the first date of game {number} is impossible")


def result_problems(situation: Situation) -> dict[int, str]:
    """Return a sentence, by game number, for each stored result that is not valid.

    A result is not valid if it contradicts its rolls, its line score or the rest of the competition.
    """
    problems = {
        number: f"Game {number} has a result but is not part of the league as it stands." for number in situation.stale
    }
    for game in situation.games:
        try:
            if problem := _result_problem(situation.competition, game):
                problems[game.number] = f"Game {game.number} {problem}."
        except InputError as error:
            cause = str(error).partition(": ")[0].rstrip(".")
            problems[game.number] = f"Game {game.number} is impossible ({cause})."
    return problems


def _result_problem(competition: Competition, game: Game) -> str | None:
    if result := competition.results.get(game.number):
        for team, version in zip((result.visitor, result.home), result.versions, strict=True):
            if not 0 <= version <= competition.entrants[team].version_number:
                return f"names a version that {competition.entrants[team].name} never had"
    if game.begun and replay_so_far(setup_of(competition, game), game.begun)[0].finished:
        return "is marked unfinished, but its rolls finish it"
    if score := game.score:
        check_score(score.visitor_points, score.home_points, score.lines)
        if max(score.visitor_points, score.home_points) > limits.POINTS:
            return "has more points than the limit"
        if score.rolls is not None:
            rolled = play_rolls(competition, game, score.rolls)
            if (rolled.visitor_points, rolled.home_points) != (score.visitor_points, score.home_points):
                stored = f"{score.visitor_points}-{score.home_points}"
                return f"is saved as {stored}, but its rolls give {rolled.visitor_points}-{rolled.home_points}"
            if rolled.lines != score.lines:
                return "has a line score that does not match its rolls"
    return None


def _require(condition: object, message: str) -> None:
    if not condition:
        raise InvalidFactsError(message)


def _is_possible_move(competition: Competition, move: RosterMove) -> bool:
    """Check that a move has a real day and this competition's teams, and that only an injury lasts for games."""
    teams = set(range(len(competition.entrants)))
    ends = [{one.from_team, one.to_team} - {None} for one in move.transfers]
    has_teams = all(own and own <= teams for own in ends) and all(one.team in teams for one in move.totals)
    fits_kind = move.injured_team is not None if move.kind == "injury" else not move.games
    first_day = 1 if competition.dated else 0
    return has_teams and fits_kind and first_day <= move.day <= _LAST_DAY


def _has_possible_dates(card: Card) -> bool:
    """Check that the days on which a player joins and leaves are dates, and are in that order."""
    days = [day for day in (card.joins, card.leaves) if day is not None]
    try:
        return days == [date.isoformat() for date in sorted(map(datetime.date.fromisoformat, days))]
    except ValueError:
        return False


def _check_entrants(competition: Competition) -> None:
    entrants = competition.entrants
    _require(2 <= len(entrants) <= limits.TOURNAMENT_TEAMS, "it has too few or too many teams")
    for field in ("code", "name"):
        _require(len({name_key(getattr(one, field)) for one in entrants}) == len(entrants), "a team is in it twice")
    for index, entrant in enumerate(entrants):
        for text in (entrant.code, entrant.name, entrant.conference, entrant.division, entrant.group, entrant.owner):
            _require(text is None or validate_stored_name(text, "team") == text, f"team {index + 1} has stray spaces")
        scaled_wins(Team(entrant.name, entrant.wins, entrant.losses))
        check_versions(entrant)
        check_era(entrant)
        has_colors = entrant.colors is None or STORED_COLORS.fullmatch(entrant.colors)
        _require(has_colors, f"the colors of team {index + 1} are impossible")
        figures = (entrant.wins + entrant.losses, entrant.seed or 0, entrant.withdrawn, entrant.left_in)
        _require(entrant.id == index and max(figures) <= limits.RECORD_GAMES, f"team {index + 1} is impossible")
        _require(competition.format.opening or entrant.seed, f"team {index + 1} has no seed")
    franchises = [entrant.franchise for entrant in entrants if entrant.franchise]
    _require(len(set(franchises)) == len(franchises), "two of its teams are one franchise")
    if record := competition.off_season:
        has_teams = all(one.team is None or one.team in range(len(entrants)) for one in record.players)
        _require(has_teams and len(record.teams) == len(entrants), "its off-season does not fit its teams")
    in_a_table = {bool(entrant.table) for entrant in entrants}
    _require(len(in_a_table) == 1, "only some of its teams are in a conference or group")
    _require(all(len(set(teams)) == len(teams) > 1 for teams in competition.settlements), "a settled tie is impossible")
    for game in competition.tiebreakers:
        has_teams = game.visitor != game.home and {game.visitor, game.home} <= set(range(len(entrants)))
        _require(has_teams and game.visitor_points != game.home_points, "a tiebreaker game is impossible")


def _check_dates(competition: Competition) -> None:
    games = (*competition.results.values(), *competition.tiebreakers)
    dates = {competition.regular_season_end, *(one.date for one in competition.fixtures), *(one.date for one in games)}
    _require(all(date.year in limits.YEARS for date in dates if date), "a date is impossible")


def _check_schedule(competition: Competition) -> None:
    fixtures, layout = competition.fixtures, competition.format
    _require(bool(fixtures) == (layout.opening in ("regular", "group")), "its schedule does not match its format")
    _require(all(one.visitor != one.home and 0 < one.round <= limits.GAMES for one in fixtures), "a game is impossible")
    _require(len({one.date is None for one in fixtures}) < 2, "only some of its games have dates")
    _require(len(fixtures) + layout.most_series_games <= limits.GAMES, "it has more games than the limit")


def _check_format(competition: Competition) -> None:
    layout, size = competition.format, len(competition.entrants)
    _require(all(step in STEPS for steps in layout.ladder for step in steps), "a tiebreak step is unknown")
    is_swiss = layout.opening == "swiss"
    _require(
        0 < layout.swiss_rounds <= most_swiss_rounds(size) if is_swiss else not layout.swiss_rounds,
        "its rounds are impossible",
    )
    _require(layout.rounds or layout.opening, "it has no games")
    _require(len({(one.stage, one.number) for one in layout.rounds}) == len(layout.rounds), "a round is in it twice")
    validator = _BracketValidator(competition)
    for round_ in layout.rounds:
        _require(round_.stage in STAGES and round_.series and round_.number, "a round of its bracket is impossible")
        for series in round_.series:
            validator.check_series(series)
        validator.earlier.update(series.key for series in round_.series)
    _require(len(validator.earlier) == len(layout.all_series), "a series is in it twice")
    _require(validator.pools == layout.pools.keys(), "its bracket has a pool that leads nowhere")


class _BracketValidator:
    """Validates a bracket. Each slot must be filled from a table or an earlier round, by a team not used elsewhere."""

    def __init__(self, competition: Competition) -> None:
        self.layout = competition.format
        self.sizes = table_sizes(competition.entrants)
        self.pool_games = self.layout.pool_games
        self.earlier: set[str] = set()
        self.pools: set[str] = set()
        self.used: set[Slot] = set()

    def check_series(self, series: Series) -> None:
        length = series.best_of
        is_possible = (
            set(series.hosts) <= {"H", "A"}
            and length % 2 == 1
            and length <= limits.BEST_OF
            and series.head_start < series.wins_needed
            and series.turn <= limits.BEST_OF
            and series.slots[0] != series.slots[1]
            and (series.rematch_of is None or series.rematch_of in self.earlier)
        )
        _require(is_possible, f"its series {series.key[:30]!r} is impossible")
        for slot in series.slots:
            self._check_slot(slot, uses_team=series.key not in self.pool_games)

    def _can_follow(self, pool: Pool) -> bool:
        """Check whether a pool can copy the order of the pool that its `like` names."""
        leader = self.layout.pools.get(pool.like)
        if leader is None or leader.like or leader.series or len(leader.slots) != len(pool.slots):
            return False
        return all(isinstance(slot, Seed) for slot in leader.slots)

    def _check_slot(self, slot: Slot, uses_team: bool = True) -> None:
        match slot:
            case Seed(table, place, division):
                exists = 0 < place <= self.sizes[table, division]
            case WinnerOf(series) | LoserOf(series):
                exists = series in self.earlier
            case RankAmong(key, place):
                pool = self.layout.pools.get(key)
                exists = pool is not None and 0 < place <= len(pool.slots) and self.earlier.issuperset(pool.series)
                if pool and key not in self.pools:
                    self.pools.add(key)
                    _require(not pool.like or self._can_follow(pool), "a pool of its bracket has no order to follow")
                    for member in pool.slots:
                        _require(not isinstance(member, RankAmong), "its bracket has a pool within a pool")
                        self._check_slot(member)
        _require(exists and not (uses_team and slot in self.used), "a place in its bracket cannot be filled")
        if uses_team:
            self.used.add(slot)
