"""These are the columns of the standings, for the terminal, the pages, paper, posts, JSON and spreadsheets alike."""

from collections.abc import Callable, Sequence

from league.competition.facts import Entrant, Game
from league.competition.progress.clinch import ELIMINATED, PLAY_IN, PLAYOFFS
from league.competition.ranking.tiebreaks import opponents_wins, same_division
from league.competition.situation import Situation
from league.reports.views.columns import JSON, SHEET, TABLE, Column, always, changed, of_part, omit, reordered
from league.reports.views.common_columns import (
    blank_if_zero,
    one_decimal,
    points_columns,
    strength_columns,
    team_columns,
    won_lost_columns,
)
from league.reports.views.document import Cell
from league.reports.views.wording import place_text, reached_text, record_text
from league.stats.standings import Grouping, Standing
from league.stats.team_status import current_streak, team_status, won_lost

SHEET_ORDER = """
    code name conference division group rank seed wins losses percentage games_behind points_for points_against
    tiebreak clinched real_wins real_losses division_rank division_games_behind plays_as_wins plays_as_losses
    place buchholz magic_number streak point_difference owner won_division plays_as
"""
_NOT_IN_PLACINGS = """
    rank marks percentage games_behind buchholz magic_number home road conference_record division_record last_ten
    streak point_difference owner division
"""
_RECENT_GAMES = 10


def standings_columns(
    situation: Situation, teams: Sequence[Standing], by: Grouping = "conference"
) -> list[Column[Standing]]:
    """Return every column, in the order of the tables. The tables of these teams show those that mean something."""
    competition, tally = situation.competition, situation.standings.tally
    entrants = competition.entrants
    is_season, is_swiss = competition.kind == "season", bool(competition.format.swiss_rounds)
    has_divisions = any(entrant.division for entrant in entrants)
    conference = "division" if competition.table_word == "Division" and not has_divisions else "conference"

    def of_team(columns: list[Column[Entrant]]) -> list[Column[Standing]]:
        return of_part(columns, lambda one: one.entrant)

    def games_against(one: Standing, counts: Callable[[Entrant, Entrant], bool]) -> list[Game]:
        return [game for game in one.games if counts(one.entrant, entrants[game.opponent(one.entrant.id)])]

    won_lost_and_share: list[Column[Standing]] = won_lost_columns(lambda one: (one.wins, one.losses), strong=always)
    return [
        Column("rank", "#", "Place in this table", lambda one: one.rank),
        Column(
            "place",
            "Place",
            "Final place, which teams may share",
            lambda one: one.placing.place,
            cell=lambda one: Cell(place_text(one.placing)),
            shown=False,
        ),
        *of_team(team_columns(lambda team: team.id == situation.champion)),
        Column(
            "marks",
            "",
            "What the team has clinched, or why it is out",
            clinch_mark,
            outputs=TABLE,
            shown=any(map(clinch_mark, teams)),
            numeric=False,
        ),
        *changed(won_lost_and_share, "percentage", outputs=TABLE | JSON | SHEET, worth=13),
        Column(
            "games_behind",
            "GB",
            "Games behind the best team in this table",
            lambda one: one.games_behind,
            cell=lambda one: Cell(one_decimal(one.games_behind) if one.games_behind and not one.folded else "–"),
            shown=is_season,
        ),
        Column(
            "seed",
            "Seed",
            "Seed as things stand, before any play-in",
            lambda one: one.seed,
            shown=any(one.seed not in (one.rank, None) for one in teams),
            worth=9,
        ),
        Column(
            "buchholz",
            "Buchholz",
            "The wins of all its opponents, which break ties in a Swiss system",
            lambda one: opponents_wins(tally, one.entrant.id) if is_swiss else None,
            shown=is_swiss,
        ),
        Column(
            "magic_number",
            "Magic",
            "Wins, plus the nearest rival's losses, that make the playoffs sure",
            lambda one: one.prospect.magic_number,
            blank_if_zero,
            shown=any(one.prospect.magic_number for one in teams),
            worth=7,
        ),
        _record_column("home", "Home", "at home", lambda one: _games_at(one, home=True), worth=5),
        _record_column("road", "Road", "on the road", lambda one: _games_at(one, home=False), worth=5),
        _record_column(
            "conference_record",
            "Div" if conference == "division" else "Conf",
            f"against its own {conference}",
            lambda one: games_against(one, lambda team, rival: team.conference == rival.conference),
            shown=len({entrant.conference for entrant in entrants}) > 1,
            worth=4,
        ),
        _record_column(
            "division_record",
            "Div",
            "against its own division",
            lambda one: games_against(one, same_division),
            shown=has_divisions,
            worth=3,
        ),
        _record_column(
            "last_ten",
            "L10",
            "in its last ten games",
            lambda one: one.games_so_far[-_RECENT_GAMES:],
            shown=is_season,
            worth=10,
        ),
        Column(
            "streak",
            "Strk",
            "Wins or losses in a row",
            lambda one: current_streak(one.entrant.id, one.games_so_far),
            _streak_text,
            worth=11,
        ),
        *points_columns(lambda one: (one.points_for, one.points_against), worth=2),
        Column(
            "point_difference",
            "Diff",
            "Points scored minus points allowed",
            lambda one: one.points_for - one.points_against,
            "{:+d}".format,
            shown=not is_season,
            worth=6,
        ),
        *of_team(strength_columns(entrants, worth=8)),
        Column(
            "owner",
            "Owner",
            "The team's owner",
            lambda one: one.entrant.owner,
            shown=any(entrant.owner for entrant in entrants),
            numeric=False,
            worth=12,
        ),
        Column(
            "division",
            "Division",
            "The team's division",
            lambda one: one.entrant.division,
            shown=has_divisions and by != "division",
            numeric=False,
            worth=1,
        ),
        # Tables give these in their titles, marks and notes.
        Column("conference", "Conference", "The team's conference", lambda one: one.entrant.conference, shown=False),
        Column("group", "Group", "The team's group", lambda one: one.entrant.group, shown=False),
        Column("tiebreak", "Tiebreak", "The rule that broke its tie", lambda one: one.tiebreak, shown=False),
        Column("clinched", "Clinched", "What is sure", lambda one: one.prospect.clinched, shown=False),
        Column("won_division", "Won", "It won its division", lambda one: one.prospect.won_division, shown=False),
        Column("division_rank", "Div #", "Place in its division", lambda one: one.division_rank, shown=False),
        Column(
            "division_games_behind",
            "Div GB",
            "Games behind the best team in its division",
            lambda one: one.division_games_behind,
            shown=False,
        ),
        Column(
            "plays_as", "Rating", "The wins out of 82 that it plays as", lambda one: one.entrant.rating, shown=False
        ),
    ]


def placings_columns(situation: Situation, teams: Sequence[Standing]) -> list[Column[Standing]]:
    """Return the columns for teams in order of finish: those of the standings, without the ones about a race."""
    columns = omit(standings_columns(situation, teams), *_NOT_IN_PLACINGS.split())
    columns = changed(columns, "place", shown=True)
    columns = changed(columns, "seed", shown=any(one.seed for one in teams), description="Seed at the start")
    reached: Column[Standing] = Column(
        "reached",
        "Reached",
        "How far the team has gone",
        lambda one: finish_text(situation, one) or "Groups",
        numeric=False,
        strong=lambda one: one.entrant.id == situation.champion,
    )
    return [*reordered(changed(columns, "wins", "losses", strong=None), "place", "name", "seed"), reached]


def clinch_mark(standing: Standing) -> str:
    if standing.folded:
        return "f"
    mark = {PLAYOFFS: "x", PLAY_IN: "p", ELIMINATED: "e", None: ""}[standing.prospect.clinched]
    return ("y" if standing.prospect.won_division else "") + mark + ("w" if standing.entrant.withdrawn else "")


def finish_text(situation: Situation, standing: Standing) -> str:
    """Return how far a team has gone. It is empty for one that went out before the bracket."""
    fate = team_status(situation, standing.entrant.id).fate
    return reached_text(standing.placing) if fate == "out" else fate.capitalize()


def _record_column(
    key: str, heading: str, where: str, games_of: Callable[[Standing], list[Game]], worth: int, shown: bool = True
) -> Column[Standing]:
    """Return a record in some games. It is for tables only, since a spreadsheet would take 12-10 for a date."""

    def record(one: Standing) -> str:
        return record_text(*won_lost(one.entrant.id, games_of(one)))

    return Column(key, heading, f"Wins and losses {where}", record, outputs=TABLE, shown=shown, worth=worth)


def _games_at(standing: Standing, home: bool) -> list[Game]:
    return [game for game in standing.games if (game.home == standing.entrant.id) == home]


def _streak_text(length: int) -> str:
    return f"{'W' if length > 0 else 'L'}{abs(length)}" if length else "–"
