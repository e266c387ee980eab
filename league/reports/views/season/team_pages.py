"""Gather each team's page: how it finished, its figures, its best and worst days, and every game."""

from collections.abc import Sequence
from typing import NamedTuple

from league.competition.facts import Entrant, Game
from league.competition.playing_as import next_version
from league.competition.situation import Situation
from league.reports.views.document import Table
from league.reports.views.games.game_lists import team_games_table
from league.reports.views.games.plays_as import next_text, why_next
from league.reports.views.season.plots import LineChart, Track, day_ticks, running_total
from league.reports.views.season.reality import Reality
from league.reports.views.standings.standings_tables import fate_text
from league.reports.views.stories.move_news import team_moves
from league.reports.views.stories.news import NewsItem
from league.reports.views.stories.series_news import series_line
from league.reports.views.wording import (
    day_text,
    division_title,
    record_text,
    rounded,
    seed_text,
    signed_text,
    table_title,
    winning_score,
)
from league.stats.expected_wins import Expectation, expectations
from league.stats.game_facts import GameFacts, game_facts
from league.stats.pregame_chances import Chances, chances
from league.stats.standings import Standing, all_standings
from league.stats.streaks import streaks
from league.stats.team_status import current_record, games_so_far, record_games
from league.stats.totals import CLOSE_GAME, Totals, splits, totals
from league.text import count_of, ordinal

_MIN_GAMES_CHARTED = 5  # a team with fewer games gets no chart and no splits


class TeamPage(NamedTuple):
    entrant: Entrant
    finish: str  # such as "Eastern Conference, 2nd · Champion"
    figures: list[tuple[str, str]]  # each is a label and a figure; the record comes first
    plays_as: str  # a sentence that says why the team does not play as its own record, if it does not
    chart: LineChart | None
    series: list[NewsItem]
    notes: list[NewsItem]
    games: list[Game]  # in playing order, including unplayed games
    moves: list[NewsItem]  # the latest first


def team_pages(situation: Situation, facts: Sequence[GameFacts], reality: Reality) -> dict[int, TeamPage]:
    """Return every team's page by entrant id, in order of name. `facts` must cover every game."""
    games, by_number = situation.games_of, {one.game.number: one for one in facts}
    odds = chances(situation.competition, [game for game in situation.games if game.score])
    pages = {}
    for standing in sorted(all_standings(situation), key=_name_order):
        own = games[standing.entrant.id]
        own_facts = [by_number[game.number] for game in own if game.score]
        pages[standing.entrant.id] = _page(
            situation, standing, own, own_facts, odds, reality.teams.get(standing.entrant)
        )
    return pages


def team_page(situation: Situation, team: int) -> TeamPage:
    """Return one team's page, reading only that team's games."""
    standing = next(one for one in all_standings(situation) if one.entrant.id == team)
    games = situation.games_of[team]
    odds = chances(situation.competition, [game for game in games if game.score])
    luck = expectations(situation, team=team).teams.get(team)
    return _page(situation, standing, games, game_facts(situation.competition, games), odds, luck)


def _page(
    situation: Situation,
    standing: Standing,
    games: list[Game],
    facts: list[GameFacts],
    odds: Chances,
    luck: Expectation | None,
) -> TeamPage:
    team = standing.entrant.id
    series = dict.fromkeys(game.series for game in games if game.series and game.result)
    return TeamPage(
        entrant=standing.entrant,
        finish=_finish(situation, standing),
        figures=_figures(situation, standing.entrant, luck),
        plays_as=next_text(situation, team),
        chart=_chart(situation, team, odds),
        series=[NewsItem(f"{series_line(situation, key)}.") for key in series],
        notes=_notes(situation, team, facts),
        games=games,
        moves=team_moves(situation, team),
    )


def game_log(situation: Situation, page: TeamPage, brief: bool = False) -> Table:
    """Return a team's games from its own side.

    With `brief`, for a narrow column, it has codes in place of names, and dates without years.
    """
    table = team_games_table(situation, page.entrant.id, page.games).without(("game", "round_title"))
    if not brief:
        return table
    rows = [
        row._replace(cells=[cell._replace(text=cell.short or cell.text) for cell in row.cells]) for row in table.rows
    ]
    return table._replace(rows=rows)


def _name_order(standing: Standing) -> list[str]:
    """Return a sort key that puts Team 2 before Team 10."""
    return [word.zfill(9) if word.isdigit() else word for word in standing.entrant.name.casefold().split()]


def _finish(situation: Situation, standing: Standing) -> str:
    competition, entrant = situation.competition, standing.entrant
    parts = []
    if competition.format.opening is None:
        parts.append(seed_text(entrant))
    elif standing.wins + standing.losses:
        table = table_title(competition, entrant.table)
        parts.append(f"{table}, {ordinal(standing.rank)}" if table else f"{ordinal(standing.rank)} in the standings")
    if standing.division_rank and standing.games:
        parts.append(f"{division_title(competition, entrant)}, {ordinal(standing.division_rank)}")
    else:
        parts.append(entrant.division or "")
    parts.append(fate_text(situation, standing))
    return " · ".join(filter(None, parts))


def _figures(situation: Situation, entrant: Entrant, luck: Expectation | None) -> list[tuple[str, str]]:
    figures = [("Won-lost", record_text(*current_record(situation, entrant.id)))]
    figures.append(("Real record" if entrant.origin else "Entered as", record_text(entrant.wins, entrant.losses)))
    if why_next(situation, entrant.id) and not situation.competition.is_drafting:
        version = next_version(situation, entrant.id)
        figures.append(("Plays as", record_text(version.wins, version.losses)))
    points = totals(entrant.id, record_games(situation, entrant.id))
    if points.scored_games:
        figures += [("Points a game", str(rounded(points.mean_for))), ("Allowed", str(rounded(points.mean_against)))]
    if luck:
        figures += [("Expected wins", f"{luck.expected:.1f}"), ("Luck", signed_text(luck.luck))]
    return figures


def _chart(situation: Situation, team: int, odds: Chances) -> LineChart | None:
    games = [game for game in record_games(situation, team) if game.score]
    if len(games) < _MIN_GAMES_CHARTED:
        return None
    start = games[0].day - 1
    actual = running_total(start, [(game.day, 1 if game.winner == team else -1) for game in games])
    expected = running_total(start, [(game.day, 2 * odds.for_team(game, team) - 1) for game in games])
    tracks = [
        Track("Replay", actual, "lead", situation.competition.entrants[team]),
        Track("Expected", expected, "guide"),
    ]
    ticks = day_ticks(games[0].day, games[-1].day, situation.competition.dated)
    return LineChart("", "Wins minus losses, compared with what the exact odds predicted.", tracks, ticks)


def _notes(situation: Situation, team: int, own: list[GameFacts]) -> list[NewsItem]:
    def game_item(label: str, one: GameFacts) -> NewsItem:
        rival = situation.competition.entrants[one.game.opponent(team)].name
        verb = "over" if one.winner == team else "to"
        return NewsItem(f"{label} {winning_score(one.game)} {verb} {rival} ({day_text(one.game)}).", team, one.game)

    wins, losses = ([one for one in own if (one.winner == team) == won] for won in (True, False))
    notes = []
    if len(wins) > 1:
        notes.append(game_item("Biggest win:", max(wins, key=lambda one: one.margin)))
    if len(losses) > 1:
        notes.append(game_item("Worst loss:", max(losses, key=lambda one: one.margin)))
    if wins and (comeback := max(wins, key=lambda one: one.deficit)).deficit > CLOSE_GAME:
        notes.append(game_item(f"Best comeback: from {comeback.deficit} down,", comeback))
    runs = list(streaks(team, games_so_far(situation, team)))
    won, lost = (max((len(run.games) for run in runs if run.won == kind), default=0) for kind in (True, False))
    if max(won, lost) > 2:
        notes.append(NewsItem(f"Longest streaks: {count_of(won, 'win')}, {count_of(lost, 'loss', 'losses')}."))
    if len(own) >= _MIN_GAMES_CHARTED:
        games = situation.games_of[team]
        split, whole = splits(team, games), totals(team, games)
        parts: dict[str, Totals] = {
            "at home": split.home,
            "on the road": split.road,
            "in overtime": split.overtime,
            f"in games within {CLOSE_GAME} points": split.close,
        }
        records = ", ".join(f"{record_text(one.wins, one.losses)} {label}" for label, one in parts.items() if one.games)
        margin = signed_text(whole.mean_for - whole.mean_against)
        notes.append(NewsItem(f"In all games: {records}; {margin} points a game."))
    return notes
