"""Show one player's page: the season beside the real one, the best games, the game log and the career."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from engine.commentary.team_names import full_team_name
from engine.players.cards import Card
from engine.rules.house_rules import REAL_EXPERIENCE
from league.competition.attendance import follows_real_moves
from league.competition.card_seasons import season_of
from league.competition.facts import Competition, Entrant
from league.competition.situation import Situation
from league.reports.views.columns import JSON, TABLE, Column, adjust, make_json, make_table, omit, read_from
from league.reports.views.common_columns import number_and_day_columns, result_sort_value
from league.reports.views.document import Block, Cell, Document, Notes, Table
from league.reports.views.players.player_columns import (
    average_key,
    line_columns,
    season_columns,
    stat_line_columns,
    total_columns,
)
from league.reports.views.players.player_wording import (
    POSITION_WORDS,
    average_text,
    code_cell,
    occasion_cell,
    opponent_text,
    result_text,
    role_text,
    stage_names,
)
from league.reports.views.players.rosters import cards_json, games_to_miss, month_and_day
from league.reports.views.wording import make_document, round_text
from league.stats.player_statistics import PERCENTAGES, STATISTICS, points_first
from league.stats.players import Appearance, High, PlayerSeason, counted_games, highs, later_games, player_season
from league.text import count_of, join_all, ordinal

# Where a game log has no room for every figure, the lowest of these go first.
_LOG_PRIORITIES = {"rebounds": 8, "assists": 8, "minutes": 7, "field_goals": 6, "field_goal_attempts": 6}
_LOG_PRIORITIES |= {"free_throws": 4, "free_throw_attempts": 4, "threes": 3, "three_attempts": 3}
_LOG_PRIORITIES |= {"steals": 2, "blocks": 2}


class Player(NamedTuple):
    """Holds one person's figures in each stage, for all the person's teams."""

    counted: PlayerSeason  # in the games that count for the leaders
    later: PlayerSeason
    all_games: PlayerSeason


class _Stage(NamedTuple):
    """Holds one row of a player's averages or totals."""

    title: Cell
    season: PlayerSeason


def player_of(situation: Situation, team: int, serial: int) -> Player:
    """Return the figures of the person who has this card."""
    stages = counted_games(situation), later_games(situation), situation.played
    return Player(*(player_season(situation.competition, games, team, serial) for games in stages))


def player_view(
    situation: Situation, team: int, serial: int, elsewhere: Sequence[int] = (), career: Sequence[Table] = ()
) -> Document:
    """Return a player's page. `elsewhere` lists the other teams that have a card of the same player."""
    competition, player = situation.competition, player_of(situation, team, serial)
    season = player.all_games
    notes = [about_text(situation, season)]
    known = {*season.teams, *(part.team for part in season.parts if competition.moves)}
    known |= _real_arrivals(competition, season).keys()
    if unused := [competition.entrants[other].name for other in (team, *elsewhere) if other not in known]:
        is_this_season = any(part.team in elsewhere for part in season.parts) or not competition.moves
        notes.append(f"Also has a card {'' if is_this_season else 'of another season '}with {join_all(unused)}.")
    blocks: list[Block] = [Notes("", notes if season.log else [*notes, "Has not played yet."])]
    if season.log:
        blocks += [averages_table(situation, player), totals_table(situation, player), bests_table(competition, season)]
    blocks += [*career, log_table(situation, season)] if season.log else career
    return make_document(situation, latest_card(competition, season).name, blocks)


def _real_arrivals(competition: Competition, season: PlayerSeason) -> dict[int, str]:
    """Return the day on which a player really joined each team for which the player has no game yet."""
    return {
        part.team: part.card.joins
        for part in season.parts or [season]
        if part.card.joins and not part.log and follows_real_moves(competition, part.team)
    }


def latest_card(competition: Competition, season: PlayerSeason) -> PlayerSeason:
    """Return a player's figures with the team to which a move took the player, or else with the latest team."""
    moved = (one for one in season.parts if one.card.lasting_id and one.card in competition.entrants[one.team].cards)
    return next(moved, season)


def about_text(situation: Situation, season: PlayerSeason) -> str:
    """Describe a player, as in `Forward, age 29, Boston Celtics: the star forward on the charts.`"""
    competition = situation.competition
    now = latest_card(competition, season)
    earlier = [competition.entrants[part.team] for part in season.split if part.log and part.team != now.team]
    before = f" Earlier with {join_all([full_team_name(one.name) for one in earlier])}." if earlier else ""
    sentences = [_card_text(competition, now.card, competition.entrants[now.team]) + before]
    for team, day in _real_arrivals(competition, season).items():
        sentences.append(f"Really joined {full_team_name(competition.entrants[team].name)} on {month_and_day(day)}.")
    if competition.draft:
        picks = enumerate(competition.draft.picks, 1)
        sentences += [
            f"Drafted {ordinal(number)} by {full_team_name(competition.entrants[pick.team].name)}."
            for number, pick in picks
            if f"{pick.person}@{pick.season}" == season.id
        ]
    if now.card.lasting_id and (year := season_of(season.id)) not in (None, competition.year):
        sentences.append(f"The card and the real figures are those of {year}.")
    if games := games_to_miss(situation, now.team).get(now.player):
        sentences.append(f"Injured, and out for {count_of(games, 'more game')}.")
    return " ".join(sentences)


def _card_text(competition: Competition, card: Card, entrant: Entrant) -> str:
    age = [f"age {card.age}"] if card.age else []
    who = ", ".join([POSITION_WORDS[card.position], *age, *["rookie"] * (card.experience == 1)])
    if card in entrant.former_players:
        return f"{who}, formerly with {full_team_name(entrant.name)}."
    rating = (
        {"icon": "an icon", "prospect": "a prospect"}.get(card.rating) if REAL_EXPERIENCE in competition.rules else ""
    )
    parts = ", ".join(filter(None, [card.role and f"the {role_text(card.role)} on the charts", rating]))
    return f"{who}, {entrant.name}{': ' if parts else ''}{parts}."


def averages_table(situation: Situation, player: Player) -> Table:
    """Return a player's averages in each stage and with each team, and the real ones under the first stage."""
    stages = _stages(situation, player)
    columns = line_columns(season_columns(situation.competition, [one.season for one in stages]))
    table = _stages_table("Averages", columns, stages)
    if real := player.counted.real:
        figures = {average_key(one.key): real.get(one.key) for one in STATISTICS}
        figures |= {one.key: real.get(one.key) for one in PERCENTAGES}
        cells = {key: average_text(figure) for key, figure in figures.items()}
        table.rows.insert(1, table.sparse_row({"stage": "Real", **cells})._replace(is_part=True))
    return table


def totals_table(situation: Situation, player: Player) -> Table:
    stages = _stages(situation, player)
    columns = total_columns(season_columns(situation.competition, [one.season for one in stages]))
    return _stages_table("Totals", columns, stages)


def _stages(situation: Situation, player: Player) -> list[_Stage]:
    """Return a row for each stage in which the player played, followed by its split if there were several teams."""
    stages = []
    for title, season in zip(stage_names(situation), (player.counted, player.later), strict=True):
        if season.log:
            stages.append(_Stage(Cell(title, strong=True), season))
        if len(season.split) > 1:
            codes = (code_cell(situation.competition, team) for team in season.teams)
            stages += map(_Stage, (code._replace(text=f"With {code.text}") for code in codes), season.split)
    return stages


def _stages_table(title: str, figures: Sequence[Column[PlayerSeason]], stages: Sequence[_Stage]) -> Table:
    first: Column[_Stage] = Column("stage", "", "The games that count", lambda row: row.title, numeric=False)
    columns = [first, *read_from(figures, lambda row: row.season)]
    table = make_table(title, adjust(columns, "average", "points", strong=lambda row: row.title.strong), stages)
    rows = [row._replace(is_part=not stage.title.strong) for row, stage in zip(table.rows, stages, strict=True)]
    return table._replace(rows=rows)


def bests_table(competition: Competition, season: PlayerSeason) -> Table:
    """Return a player's best game in each statistic. In a tie, that is the earliest."""
    bests = [(one.noun, high) for one in points_first() for high in highs([season], one, 1)]

    def occasion(high: High) -> Cell:
        cell = occasion_cell(competition, high.game, high.holder.team)
        return cell._replace(text=f"{cell.text}, and {high.more} more") if high.more else cell

    columns: list[Column[tuple[str, High]]] = [
        Column("statistic", "", "The statistic", lambda row: row[0].capitalize(), numeric=False),
        Column("best", "High", "The most in one game", lambda row: Cell(str(row[1].figure), strong=True)),
        Column(
            "occasion",
            "Game",
            "The opponent and the day",
            lambda row: occasion(row[1]),
            numeric=False,
            order="lowest",
            sort_value=lambda row: row[1].game.day,
        ),
    ]
    return make_table("Highs", columns, bests)


def log_table(situation: Situation, season: PlayerSeason) -> Table:
    """Return a player's games, with a rule under the last one before the playoffs."""
    table = make_table("Game log", _log_columns(situation, season), season.log)
    opening_games = sum(one.game.series is None for one in season.log)
    if 0 < opening_games < len(season.log):
        table.rows[opening_games - 1] = table.rows[opening_games - 1]._replace(rule_below=True)
    return table


def _log_columns(situation: Situation, season: PlayerSeason) -> list[Column[Appearance]]:
    competition = situation.competition
    figures = stat_line_columns([one.line for one in season.log])
    figures = [one._replace(priority=_LOG_PRIORITIES.get(one.key, 1)) for one in figures]
    figures = adjust(figures, "points", priority=0, strong=lambda line: line.points == season.high)
    return [
        *read_from(adjust(number_and_day_columns(competition), "date", priority=7), lambda row: row.game),
        Column("stage", "Stage", "The stage of the season or tournament", lambda row: row.game.stage, outputs=JSON),
        Column(
            "team",
            "Team",
            "The player's team",
            lambda row: code_cell(competition, row.team),
            shown=len(season.teams) > 1,
            numeric=False,
            priority=5,
        ),
        Column(
            "opponent",
            "Opponent",
            "The opponent, at home (vs) or on the road (at)",
            lambda row: competition.entrants[row.game.opponent(row.team)].code,
            cell=lambda row: Cell(opponent_text(competition, row.game, row.team), team=row.game.opponent(row.team)),
            numeric=False,
            sort_value=lambda row: competition.entrants[row.game.opponent(row.team)].code,
        ),
        Column("at_home", "Home", "The player's team was at home", lambda row: row.team == row.game.home, outputs=JSON),
        Column("won", "Won", "The player's team won", lambda row: row.team == row.game.winner, outputs=JSON),
        Column(
            "result",
            "Result",
            "Won or lost, with this team's points first",
            lambda row: Cell(result_text(row.game, row.team), game=row.game.number),
            outputs=TABLE,
            numeric=False,
            order="highest",
            sort_value=lambda row: result_sort_value(row.game, row.team),
        ),
        Column("starter", "Started", "The player started", lambda row: row.line.starter, outputs=JSON),
        *read_from(figures, lambda row: row.line),
        Column(
            "round_title",
            "Round",
            "The round, and the game's number in its series",
            lambda row: round_text(situation, row.game) if row.game.series else "",
            outputs=TABLE,
            shown=any(one.game.series for one in season.log),
            numeric=False,
            optional=True,
        ),
    ]


def player_json(situation: Situation, team: int, serial: int, elsewhere: Sequence[int] = ()) -> dict[str, Any]:
    """Return a player as JSON. The totals cover the games that count for the leaders, and the log covers all."""
    competition, (counted, later, all_games) = situation.competition, player_of(situation, team, serial)
    columns, entrant = season_columns(competition), competition.entrants[team]
    (totals,) = make_json(columns, [counted])
    part_columns = omit(columns, "name", "id", "teams", "age")
    return totals | {
        "team": entrant.code,
        "card": cards_json(entrant, [entrant.players[serial]])[0],
        "log": make_json(_log_columns(situation, all_games), all_games.log),
        "other_teams": [competition.entrants[other].code for other in elsewhere],
        "split": make_json(part_columns, counted.split),
        "playoffs": make_json(part_columns, [later])[0] if later.log else None,
        "highs": dict(all_games.bests),
    }
