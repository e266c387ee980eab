"""Define the columns of the standings, for the terminal, the pages, paper, posts, JSON and spreadsheets."""

from collections.abc import Callable, Sequence

from league.competition.facts import Entrant, Game
from league.competition.playing_as import next_version
from league.competition.progress.clinch import ELIMINATED, PLAY_IN, PLAYOFFS
from league.competition.ranking.tiebreaks import opponents_wins, same_division
from league.competition.situation import Situation
from league.real_leagues.team_colors import colors_of
from league.reports.views.columns import JSON, SHEET, TABLE, Column, adjust, always, move_to_front, omit, read_from
from league.reports.views.common_columns import (
    blank_if_zero,
    one_decimal,
    points_columns,
    scoring_columns,
    strength_columns,
    team_columns,
    won_lost_columns,
)
from league.reports.views.document import Cell
from league.reports.views.wording import place_text, reached_text, record_text
from league.stats.standings import Grouping, Standing
from league.stats.team_status import current_streak, team_status, won_lost
from league.stats.totals import Totals

SHEET_ORDER = """
    code name conference division group rank seed wins losses percentage games_behind points_for points_against
    tiebreak clinched real_wins real_losses division_rank division_games_behind plays_as_wins plays_as_losses
    place buchholz magic_number streak point_difference owner won_division plays_as
"""
_NOT_IN_PLACINGS = """
    rank marks percentage games_behind buchholz magic_number home road conference_record division_record last_ten
    streak margin_per_game point_difference owner division
"""
_RECENT_GAMES = 10
MAGIC_NUMBER_MEANING = "Wins needed to clinch the playoffs. A loss by the nearest rival counts as a win."


def standings_columns(
    situation: Situation, teams: Sequence[Standing], by: Grouping = "conference"
) -> list[Column[Standing]]:
    """Return every column of the standings, in the order that tables use.

    A column is shown in tables only if it means something for `teams`.
    """
    competition, tally = situation.competition, situation.standings.tally
    entrants = competition.entrants
    is_season, is_swiss = competition.kind == "season", bool(competition.format.swiss_rounds)
    has_divisions = any(entrant.division for entrant in entrants)
    conference = "division" if competition.table_word == "Division" and not has_divisions else "conference"

    def from_entrant(columns: list[Column[Entrant]]) -> list[Column[Standing]]:
        return read_from(columns, lambda row: row.entrant)

    def games_against(one: Standing, counts: Callable[[Entrant, Entrant], bool]) -> list[Game]:
        return [game for game in one.games if counts(one.entrant, entrants[game.opponent(one.entrant.id)])]

    won_lost_and_share: list[Column[Standing]] = won_lost_columns(lambda row: (row.wins, row.losses), strong=always)
    return [
        Column("rank", "#", "Place in this table", lambda row: row.rank, order="lowest"),
        Column(
            "place",
            "Place",
            "Final place, which teams may share",
            lambda row: row.placing.place,
            cell=lambda row: Cell(place_text(row.placing)),
            shown=False,
            order="lowest",
        ),
        *from_entrant(team_columns(lambda team: team.id == situation.champion)),
        Column(
            "marks",
            "",
            "What the team has clinched, or why it is out",
            clinch_mark,
            outputs=TABLE,
            shown=any(map(clinch_mark, teams)),
            numeric=False,
        ),
        *adjust(won_lost_and_share, "percentage", outputs=TABLE | JSON | SHEET, priority=13),
        Column(
            "games_behind",
            "GB",
            "Games behind the best team in this table",
            lambda row: row.games_behind,
            cell=lambda row: Cell(one_decimal(row.games_behind) if row.games_behind and not row.folded else "–"),
            shown=is_season,
            order="lowest",
            sort_value=lambda row: None if row.folded else row.games_behind,
        ),
        Column(
            "seed",
            "Seed",
            "Current seed, before any play-in",
            lambda row: row.seed,
            shown=any(one.seed not in (one.rank, None) for one in teams),
            priority=9,
            order="lowest",
        ),
        Column(
            "buchholz",
            "Buchholz",
            "The wins of all its opponents, which break ties in a Swiss system",
            lambda row: opponents_wins(tally, row.entrant.id) if is_swiss else None,
            shown=is_swiss,
        ),
        Column(
            "magic_number",
            "Magic",
            MAGIC_NUMBER_MEANING,
            lambda row: row.prospect.magic_number,
            blank_if_zero,
            shown=any(one.prospect.magic_number for one in teams),
            priority=7,
            order="lowest",
        ),
        _record_column("home", "Home", "at home", lambda row: _games_at(row, home=True), priority=5),
        _record_column("road", "Road", "on the road", lambda row: _games_at(row, home=False), priority=5),
        _record_column(
            "conference_record",
            "Div" if conference == "division" else "Conf",
            f"against its own {conference}",
            lambda row: games_against(row, lambda team, rival: team.conference == rival.conference),
            shown=len({entrant.conference for entrant in entrants}) > 1,
            priority=4,
        ),
        _record_column(
            "division_record",
            "Div",
            "against its own division",
            lambda row: games_against(row, same_division),
            shown=has_divisions,
            priority=3,
        ),
        _record_column(
            "last_ten",
            "L10",
            "in its last ten games",
            lambda row: row.games_so_far[-_RECENT_GAMES:],
            shown=is_season,
            priority=10,
        ),
        Column(
            "streak",
            "Strk",
            "Wins or losses in a row",
            lambda row: current_streak(row.entrant.id, row.games_so_far),
            _streak_text,
            priority=11,
            sort_value=lambda row: current_streak(row.entrant.id, row.games_so_far),
        ),
        *adjust(scoring_columns(_totals, priority=2), "margin_per_game", priority=6),
        *points_columns(lambda row: (row.points_for, row.points_against)),
        Column(
            "point_difference",
            "Diff",
            "Points scored minus points allowed",
            lambda row: row.points_for - row.points_against,
            outputs=JSON | SHEET,
        ),
        *from_entrant(strength_columns(situation, priority=8)),
        Column(
            "owner",
            "Owner",
            "The team's owner",
            lambda row: row.entrant.owner,
            shown=any(entrant.owner for entrant in entrants),
            numeric=False,
            priority=12,
        ),
        Column("colors", "Colors", "The team's two colors", lambda row: colors_of(row.entrant).both, outputs=JSON),
        Column(
            "division",
            "Division",
            "The team's division",
            lambda row: row.entrant.division,
            shown=has_divisions and by != "division",
            numeric=False,
            priority=1,
        ),
        # Tables show these facts in their titles, marks and notes, and not as columns.
        Column("conference", "Conference", "The team's conference", lambda row: row.entrant.conference, shown=False),
        Column("group", "Group", "The team's group", lambda row: row.entrant.group, shown=False),
        Column("tiebreak", "Tiebreak", "The rule that broke its tie", lambda row: row.tiebreak, shown=False),
        Column("clinched", "Clinched", "What it has clinched", lambda row: row.prospect.clinched, shown=False),
        Column("won_division", "Won", "It won its division", lambda row: row.prospect.won_division, shown=False),
        Column("division_rank", "Div #", "Place in its division", lambda row: row.division_rank, shown=False),
        Column(
            "division_games_behind",
            "Div GB",
            "Games behind the best team in its division",
            lambda row: row.division_games_behind,
            shown=False,
        ),
        Column(
            "plays_as",
            "Rating",
            "The wins out of 82 that it would play its next game as",
            lambda row: next_version(situation, row.entrant.id).rating,
            shown=False,
        ),
    ]


def placings_columns(situation: Situation, teams: Sequence[Standing]) -> list[Column[Standing]]:
    """Return the columns for teams in order of finish: the standings' columns, without those about a race."""
    columns = omit(standings_columns(situation, teams), *_NOT_IN_PLACINGS.split())
    columns = adjust(columns, "place", shown=True)
    columns = adjust(columns, "seed", shown=any(one.seed for one in teams), description="Seed at the start")
    reached: Column[Standing] = Column(
        "reached",
        "Reached",
        "How far the team has gone",
        lambda row: finish_text(situation, row) or "Groups",
        numeric=False,
        strong=lambda row: row.entrant.id == situation.champion,
        order="lowest",
        sort_value=lambda row: row.placing.place or 0,
    )
    return [*move_to_front(adjust(columns, "wins", "losses", strong=None), "place", "name", "seed"), reached]


def clinch_mark(standing: Standing) -> str:
    """Return the letters that show what a team has clinched, or why it is out."""
    if standing.folded:
        return "f"
    mark = {PLAYOFFS: "x", PLAY_IN: "p", ELIMINATED: "e", None: ""}[standing.prospect.clinched]
    return ("y" if standing.prospect.won_division else "") + mark + ("w" if standing.entrant.withdrawn else "")


def finish_text(situation: Situation, standing: Standing) -> str:
    """Say how far a team has gone. The text is empty for a team that went out before the bracket."""
    fate = team_status(situation, standing.entrant.id).fate
    return reached_text(standing.placing) if fate == "out" else fate.capitalize()


def _record_column(
    key: str, heading: str, where: str, games_of: Callable[[Standing], list[Game]], priority: int, shown: bool = True
) -> Column[Standing]:
    """Return a column for the won-lost record in some games.

    It appears only in tables, because a spreadsheet would read 12-10 as a date.
    """

    def record(one: Standing) -> str:
        return record_text(*won_lost(one.entrant.id, games_of(one)))

    return Column(key, heading, f"Wins and losses {where}", record, outputs=TABLE, shown=shown, priority=priority)


def _totals(standing: Standing) -> Totals:
    scored_games = sum(game.score is not None for game in standing.games)
    return Totals(standing.wins, standing.losses, scored_games, standing.points_for, standing.points_against)


def _games_at(standing: Standing, home: bool) -> list[Game]:
    return [game for game in standing.games if (game.home == standing.entrant.id) == home]


def _streak_text(length: int) -> str:
    return f"{'W' if length > 0 else 'L'}{abs(length)}" if length else "–"
