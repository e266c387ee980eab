"""Show a competition's honors beside the real winners, and explain how they are chosen."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from engine.players.cards import player_id
from league.competition.facts import Competition
from league.competition.situation import Situation
from league.real_leagues import honors as keys
from league.real_leagues.honors import RealWinner, real_winners
from league.reports.views.columns import (
    JSON,
    SHEET,
    TABLE,
    Column,
    adjust,
    make_json,
    make_sheet,
    make_table,
    omit,
    pick,
    read_from,
)
from league.reports.views.common_columns import rank_column
from league.reports.views.document import Block, Document, Notes, Table, Value, Worksheet
from league.reports.views.players import award_wording as wording
from league.reports.views.players.player_columns import season_columns
from league.reports.views.players.player_wording import average_text, code_cell, why_no_players
from league.reports.views.wording import make_document, more_text
from league.stats.awards import Awards, Candidate
from league.stats.players import PlayerSeason
from league.stats.rankings import best_few

RACE_PLACES = 5
_HEADINGS = {"rebounds_per_game": "RPG", "assists_per_game": "APG", "steals_per_game": "SPG", "blocks_per_game": "BPG"}
_DEFENSE = ("steals_per_game", "blocks_per_game")
_STARTERS = 5

RealWinners = Mapping[str, Sequence[RealWinner]]


class _Honor(NamedTuple):
    key: str
    winner: PlayerSeason
    is_starter: bool | None = None  # only for an All-Star


class AwardsParts(NamedTuple):
    """Holds the parts of the awards, so that a page can arrange them. Each table comes with its notes."""

    winners: list[Block]
    race: list[Block]
    all_league: list[list[Block]]
    all_stars: list[list[Block]]
    notes: list[Block]

    @property
    def blocks(self) -> list[Block]:
        parts = (self.winners, *self.all_league, self.race, *self.all_stars, self.notes)
        return [block for part in parts for block in part]


def awards_view(situation: Situation) -> Document:
    blocks = awards_parts(Awards(situation)).blocks
    return make_document(situation, "awards", blocks or [Notes("", [why_no_players(situation.competition)])])


def awards_parts(awards: Awards) -> AwardsParts:
    """Return every honor that is decided, the MVP race and the formulas. All is empty until a player has played."""
    if not awards.race:
        return AwardsParts([], [], [], [], [])
    competition, real = awards.competition, real_winners(awards.competition)
    all_league = ((keys.FIRST_TEAM, awards.all_league), (keys.SECOND_TEAM, awards.second_team))
    return AwardsParts(
        winners=_winners_blocks(awards, real) if awards.is_decided else [],
        race=[_race_table(awards), *([] if awards.is_decided else _notes(wording.still_to_come(awards, real)))],
        all_league=[_all_league_blocks(competition, key, team, real) for key, team in all_league if team],
        all_stars=[_all_star_blocks(awards, conference, real) for conference in awards.all_stars],
        notes=[Notes("How they are chosen", wording.formula_notes(awards))],
    )


def awards_summary(awards: Awards) -> list[Block]:
    """Return the MVP race, and before it the main winners once they are decided. The leaders end with these."""
    if not awards.race:
        return []
    real = real_winners(awards.competition)
    notes = Notes("", [*wording.real_mvp_note(real), wording.value_note(awards)])
    return [*([awards_table(awards)] if awards.is_decided else []), _race_table(awards), notes]


def awards_table(awards: Awards) -> Table:
    """Return a short table of the single winners and the first all-league team."""
    rows = _single_honors(awards) + [_Honor(keys.FIRST_TEAM, one) for one in awards.all_league]

    def title(row: _Honor) -> str:
        return f"All-league {row.winner.position}" if row.key == keys.FIRST_TEAM else wording.TITLES[row.key]

    columns = pick(_honor_columns(awards.competition, rows, {}), "award", "name", "team", "games", "average")
    return make_table("Awards", adjust(columns, "award", value=title), rows)


def awards_json(situation: Situation) -> dict[str, Any]:
    competition, awards = situation.competition, Awards(situation)
    real, honors = real_winners(competition), _all_honors(awards)
    columns = _honor_columns(competition, honors, real)

    def winners(key: str) -> list[dict[str, Any]]:
        return make_json(columns, [row for row in honors if row.key == key])

    real_json = {key: [{"name": one.card.name, "team": one.code} for one in own] for key, own in real.items()}
    coach = awards.coach
    return {
        **{key: next(iter(winners(key)), None) for key in wording.SINGLE_HONORS},
        **{key: winners(key) for key in (keys.FIRST_TEAM, keys.SECOND_TEAM, keys.ALL_STAR)},
        keys.COACH: coach and coach._asdict() | {"team": competition.entrants[coach.team].code},
        "race": make_json(_race_columns(awards, awards.race[:RACE_PLACES]), awards.race[:RACE_PLACES]),
        "real_mvp": real_json.get(keys.MVP, [None])[0],
        "real": real_json,
    }


def awards_sheet(situation: Situation) -> Worksheet:
    """Return a row for each honor that is decided."""
    competition, awards = situation.competition, Awards(situation)
    honors = _all_honors(awards)
    sheet = make_sheet("awards", _honor_columns(competition, honors, real_winners(competition)), honors, "")
    if coach := awards.coach:
        values: dict[str, Value] = {"honor": keys.COACH, "award": wording.TITLES[keys.COACH], "name": coach.name}
        values["team"] = competition.entrants[coach.team].code
        sheet.rows.append([values.get(heading) for heading in sheet.headers])
    return sheet


def _single_honors(awards: Awards) -> list[_Honor]:
    winners = awards.mvp, awards.finals_mvp, awards.rookie, awards.defender, awards.sixth_player
    return [_Honor(key, winner) for key, winner in zip(wording.SINGLE_HONORS, winners, strict=True) if winner]


def _all_star_honors(team: Iterable[PlayerSeason]) -> list[_Honor]:
    return [_Honor(keys.ALL_STAR, one, is_starter=place < _STARTERS) for place, one in enumerate(team)]


def _all_honors(awards: Awards) -> list[_Honor]:
    return [
        *_single_honors(awards),
        *(_Honor(keys.FIRST_TEAM, one) for one in awards.all_league),
        *(_Honor(keys.SECOND_TEAM, one) for one in awards.second_team),
        *(honor for team in awards.all_stars.values() for honor in _all_star_honors(team)),
    ]


def _winners_blocks(awards: Awards, real: RealWinners) -> list[Block]:
    competition, rows = awards.competition, _single_honors(awards)
    columns = omit(_honor_columns(competition, rows, real), "position", "real")
    table = make_table("The winners", columns, rows)
    if not (coach := awards.coach):
        return [table]
    name, team = wording.coach_name(competition, coach), code_cell(competition, coach.team)
    table.rows.append(table.sparse_row({"award": wording.TITLES[keys.COACH], "name": name, "team": team}))
    return [table, Notes("", [wording.coach_note(competition, coach)])]


def _all_league_blocks(
    competition: Competition, key: str, team: Sequence[PlayerSeason], real: RealWinners
) -> list[Block]:
    table = _team_table(competition, wording.TITLES[key], [_Honor(key, one) for one in team], real)
    return [table, *_notes(wording.real_team_note(key, real))]


def _all_star_blocks(awards: Awards, conference: str | None, real: RealWinners) -> list[Block]:
    competition, rows = awards.competition, _all_star_honors(awards.all_stars[conference])
    table = _team_table(competition, f"{conference} All-Stars" if conference else "All-Stars", rows, real)
    if len(rows) > _STARTERS:
        table.rows[_STARTERS - 1] = table.rows[_STARTERS - 1]._replace(rule_below=True)
    chosen = {one.id for team in awards.all_stars.values() for one in team}
    origins = {entrant.origin for entrant in competition.entrants if entrant.conference == conference}
    left_out = [
        one
        for one in real.get(keys.ALL_STAR, ())
        if _real_id(competition, one) not in chosen and f"{one.code}-{competition.year}" in origins
    ]
    return [table, *_notes(wording.left_out_note(left_out))]


def _real_id(competition: Competition, winner: keys.RealWinner) -> str:
    """Return a real winner's id. The same person's card of another season did not win the honor."""
    return player_id(winner.card, winner.code, competition.year)


def _team_table(competition: Competition, title: str, rows: Sequence[_Honor], real: RealWinners) -> Table:
    return make_table(title, omit(_honor_columns(competition, rows, real), "award", "real_winner", *_DEFENSE), rows)


def _race_table(awards: Awards) -> Table:
    best = best_few(awards.race, RACE_PLACES, lambda one: one.value)
    listed = [one for one, _ in best]
    columns = [rank_column(listed, lambda row: row.value, heading=""), *omit(_race_columns(awards, listed), *_DEFENSE)]
    table = make_table("The MVP race", columns, listed)
    table.rows.extend(
        table.footer_row({"name": more_text(more), "value": average_text(one.value)}) for one, more in best if more
    )
    return table


def _race_columns(awards: Awards, rows: Sequence[Candidate]) -> list[Column[Candidate]]:
    return [
        *read_from(_player_columns(awards.competition, [row.season for row in rows]), lambda row: row.season),
        Column(
            "winning",
            "Pct",
            "The team's winning percentage",
            lambda row: row.winning,
            lambda share: f"{share:.3f}".removeprefix("0"),
            priority=4,
        ),
        Column("value", "Value", wording.value_note(awards), lambda row: row.value, average_text),
    ]


def _honor_columns(competition: Competition, rows: Sequence[_Honor], real: RealWinners) -> list[Column[_Honor]]:
    def real_winner(row: _Honor) -> str | None:
        is_known = row.key in real and row.key in wording.SINGLE_HONORS
        return wording.names_of(real[row.key]) if is_known else None

    def real_honor(row: _Honor) -> str | None:
        """Return the like honor that the player really won. Either all-league team is like the other."""
        like = (keys.FIRST_TEAM, keys.SECOND_TEAM) if row.key in (keys.FIRST_TEAM, keys.SECOND_TEAM) else (row.key,)
        won = (key for key in like for one in real.get(key, ()) if _real_id(competition, one) == row.winner.id)
        return next(won, None)

    def conference(row: _Honor) -> str | None:
        return competition.entrants[row.winner.team].conference

    columns: list[Column[_Honor]] = [
        Column("honor", "Honor", "The honor's key", lambda row: row.key, outputs=JSON | SHEET),
        Column("award", "Award", "The honor that was won", lambda row: wording.TITLES[row.key], numeric=False),
        Column("position", "Pos", "Guard, forward or center", lambda row: row.winner.position, numeric=False),
        *read_from(_player_columns(competition, [row.winner for row in rows]), lambda row: row.winner),
        Column("conference", "Conference", "The team's conference", conference, outputs=JSON | SHEET),
        Column("starter", "Starter", "Whether an All-Star starts", lambda row: row.is_starter, outputs=JSON),
        Column("real_honor", "Real", "The key of the like honor in the real season", real_honor, outputs=JSON | SHEET),
        Column(
            "real",
            "Real",
            "The like honor in the real season",
            real_honor,
            lambda key: wording.REAL_HONORS.get(key, "–"),
            outputs=TABLE,
            shown=any(row.key in real for row in rows),
            numeric=False,
        ),
        Column(
            "real_winner",
            "Real winner",
            "The winner in the real season",
            real_winner,
            shown=any(map(real_winner, rows)),
            numeric=False,
        ),
    ]
    return adjust(columns, "award", "name", strong=lambda row: row.key in (keys.MVP, keys.FINALS_MVP))


def _player_columns(competition: Competition, seasons: Sequence[PlayerSeason]) -> list[Column[PlayerSeason]]:
    columns = pick(season_columns(competition, seasons), "name", "team", "games", "average", *_HEADINGS, "id")
    for key, heading in _HEADINGS.items():
        columns = adjust(columns, key, heading=heading, priority=1 if key in _DEFENSE else 3)
    return adjust(columns, "games", priority=2)


def _notes(lines: list[str]) -> list[Block]:
    return [Notes("", lines)] if lines else []
