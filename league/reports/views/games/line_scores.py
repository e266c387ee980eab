"""Show a game's line score: its points, period by period."""

from engine.rules.matchup import HOME, VISITOR, Setup
from engine.rules.periods import quarters_and_overtimes
from league.competition.facts import Game, Result
from league.competition.situation import Situation
from league.reports.views.columns import Column, adjust, make_table
from league.reports.views.document import Table, mark_followed
from league.reports.views.wording import game_records, odds_text, period_meaning, record_text, team_cell
from league.stats.team_status import record_at, shows_series_record


def side_columns(situation: Situation, game: Game) -> list[Column[int]]:
    """Return the first columns of a table of a game's two sides: the team, its record, and what it plays as."""
    competition, teams = situation.competition, (game.visitor, game.home)
    heading, plays_as = game_records(competition, game)
    in_series = shows_series_record(situation, game)
    return [
        Column(
            "name",
            "",
            "The visitor, and then the home team",
            lambda side: team_cell(competition.entrants[teams[side]], teams[side] == game.winner),
            numeric=False,
        ),
        Column(
            "record",
            "Series" if in_series else "Record",
            f"Wins and losses in this {'series' if in_series else 'competition'}",
            lambda side: record_text(*record_at(situation, game, teams[side])),
        ),
        Column("plays_as_record", heading, "The record that sets its strength in this game", plays_as.__getitem__),
    ]


def win_chance_column(key: str, heading: str, description: str, home_chance: float) -> Column[int]:
    """Return each side's chance of winning, with the favorite's in bold."""
    chances = (1 - home_chance, home_chance)
    return Column(key, heading, description, chances.__getitem__, odds_text, strong=lambda side: chances[side] > 0.5)


def line_score(situation: Situation, game: Game, score: Result) -> Table:
    columns = adjust(side_columns(situation, game), "record", priority=2)
    columns = adjust(columns, "plays_as_record", priority=1)
    return mark_followed(
        make_table("", [*columns, *_score_columns(score)], (VISITOR, HOME)), situation.competition.followed
    )


def exhibition_side_columns(setup: Setup) -> list[Column[int]]:
    """Return the first columns for a game outside any competition: the team and what it plays as."""
    return [
        Column("name", "", "The visitor, and then the home team", lambda side: setup.team(side).name, numeric=False),
        Column(
            "record",
            "Record",
            "The record that sets its strength",
            lambda side: record_text(setup.team(side).wins, setup.team(side).losses),
        ),
    ]


def exhibition_line_score(setup: Setup, score: Result) -> Table:
    columns = adjust(exhibition_side_columns(setup), "name", strong=lambda side: side == _winning_side(score))
    return make_table("", [*adjust(columns, "record", optional=True), *_score_columns(score)], (VISITOR, HOME))


def _score_columns(score: Result) -> list[Column[int]]:
    period_scores, points = quarters_and_overtimes(score.lines or ()), (score.visitor_points, score.home_points)
    periods: list[Column[int]] = [
        Column(f"period_{number}", label, period_meaning(label), period_score.__getitem__)
        for number, (label, period_score) in enumerate(period_scores.items(), 1)
    ]
    winner = _winning_side(score)
    return [
        *periods,
        Column("final", "Final", "The final score", points.__getitem__, strong=lambda side: side == winner),
    ]


def _winning_side(score: Result) -> int:
    return HOME if score.home_points > score.visitor_points else VISITOR
