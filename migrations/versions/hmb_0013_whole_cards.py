"""Give stored teams what the whole box score needs, without changing any score or any player's points.

- A real team gains the facts of its era, and its real cards gain the new figures by person.
- A real team that could not have had cards gains them: the WNBA's, and all those of hmb 1.0. Its role ratings stay.
- A competition that has cards keeps its nightly draw. Any other gets absences in its regular season.

The teams in the log are converted too. `league/archive/upgrading.py` does the same to an export, and a test compares
the two.
"""

import csv
import datetime
import json
import tomllib
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple

import sqlalchemy as sa
from alembic import context, op

revision = "hmb_0013"
down_revision = "hmb_0012"

Row = dict[str, Any]
Card = dict[str, Any]

_NO_ERA = {"game_minutes": None, "not_kept": None, "home_edge": None}
_USUAL_ERA = {"game_minutes": 48, "not_kept": "", "home_edge": 3}  # these values are stored as null
_COMPETITIONS = sa.table("competitions", sa.column("id"), sa.column("absences"))
_HEADS = sa.table("heads", *map(sa.column, ("competition_id", "checksum", "results_checksum")))
_TEAM_COLUMNS = (
    *("position", "code", "name", "wins", "losses", "conference", "division", "group_name", "seed", "roles", "origin"),
    *("withdrawn", "left_in", "pace", "three_point_line", "coach", "packed_cards", "franchise", "owner"),
    *("given_rating", "packed_versions", *_NO_ERA),
)
_ENTRANTS = sa.table("entrants", *map(sa.column, ("competition_id", *_TEAM_COLUMNS)))
_LOG_COLUMNS = ("step", "kind", "action", "description", "game", "replaced_revision", "actor", "by_host", "time")
_CHANGES = sa.table(
    "changes", *map(sa.column, ("competition_id", *_LOG_COLUMNS, "checksum")), sa.column("before", sa.JSON)
)

_GAINED: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(("age", "experience"), int),
    **dict.fromkeys(("two_percent", "three_percent", "free_throw_percent", "minutes", "rebounds"), float),
    **dict.fromkeys(("offensive_rebounds", "assists", "steals", "blocks", "turnovers", "fouls", "worth"), float),
}
_FIGURES = _GAINED | {
    **dict.fromkeys(("plays", "threes", "free_throws", "boards", "passes"), int),
    **dict.fromkeys(("share", "average"), float),
    **dict.fromkeys(("joins", "leaves"), str),
}
_NO_MOVES = {"joins": None, "leaves": None, "stay": None}
_CARD_FIELDS = (
    *("name", "position", "role", "rating", "plays", "share", "threes", "free_throws", "boards", "passes"),
    *("average", "person", "serial", *_GAINED, *_NO_MOVES),
)
_CORRUPT_DATA_ERRORS = (ValueError, TypeError, LookupError, AttributeError, RecursionError)


class _RealTeam(NamedTuple):
    league: str
    season: int
    code: str


class _Upgrade(NamedTuple):
    """Holds what the conversion of a team needs to know about its competition."""

    is_from_first_release: bool
    keeps_nightly_draw: bool


def upgrade() -> None:
    connection = op.get_bind()
    older = sa.select(_COMPETITIONS.c.id).filter_by(absences=None)
    for key, checksum, results_checksum in connection.execute(
        sa.select(_HEADS).where(_HEADS.c.competition_id.in_(older))
    ).all():
        teams = _read_teams(connection, key)
        how = _Upgrade(
            is_from_first_release=checksum is None and results_checksum is None,
            keeps_nightly_draw=any(map(_has_cards, teams)),
        )
        change = _convert_competition(connection, key, teams, how)
        _convert_log(connection, key, how)
        # The checksum is an XOR over rows. It takes the same change as they do, so one that did not fit still does not.
        if isinstance(checksum, int):
            connection.execute(sa.update(_HEADS).filter_by(competition_id=key).values(checksum=checksum ^ change))


def _read_teams(connection: sa.Connection, key: int) -> list[Row]:
    query = sa.select(*(_ENTRANTS.c[name] for name in _TEAM_COLUMNS)).filter_by(competition_id=key)
    found = connection.execute(query).mappings()
    return [dict(row) | {"three_point_line": bool(row["three_point_line"])} for row in found]


def _convert_competition(connection: sa.Connection, key: int, teams: list[Row], how: _Upgrade) -> int:
    """Convert a competition's own row and its teams. Return the value to XOR into its checksum."""
    change = 0
    if not how.keeps_nightly_draw:
        connection.execute(sa.update(_COMPETITIONS).filter_by(id=key).values(absences="season"))
        change ^= _record_checksum({"absences": "season"})
    for team in teams:
        with suppress(*_CORRUPT_DATA_ERRORS):  # a corrupt team is left exactly as it is
            if new := _new_values(team, how):
                own_row = sa.update(_ENTRANTS).filter_by(competition_id=key, position=team["position"])
                connection.execute(own_row.values(new))
                change ^= _record_checksum(team) ^ _record_checksum(team | new)
    return change


def _convert_log(connection: sa.Connection, key: int, how: _Upgrade) -> None:
    # Columns are read without their types, so that one corrupt row cannot stop the query.
    text = sa.cast(_CHANGES.c.before, sa.Text)
    query = sa.select(*(_CHANGES.c[name] for name in (*_LOG_COLUMNS, "checksum")), text.label("text"))
    query = query.filter_by(competition_id=key).where(text.contains('"entrants"'))
    for row in connection.execute(query).mappings().all():
        with suppress(*_CORRUPT_DATA_ERRORS):
            old: Row = {name: row[name] for name in _LOG_COLUMNS} | {
                "before": json.loads(row["text"]),
                "time": row["time"] and datetime.datetime.fromisoformat(str(row["time"])),
                "by_host": None if row["by_host"] is None else bool(row["by_host"]),
            }
            if row["checksum"] == _record_checksum(old):
                teams = [_NO_ERA | team | _new_values(team, how) for team in old["before"]["entrants"]]
                before = old["before"] | {"entrants": teams}
                own_row = sa.update(_CHANGES).filter_by(competition_id=key, step=row["step"])
                connection.execute(own_row.values(before=before, checksum=_record_checksum(old | {"before": before})))


def _new_values(team: Row, how: _Upgrade) -> Row:
    """Return the columns of a team that change."""
    real = _real_teams().get(team["origin"]) or _source_of_cards(team)
    if real is None:
        return {}
    gains_cards = not _has_cards(team) and (how.is_from_first_release or real.league == "wnba")

    def converted(packed: str) -> str:
        if gains_cards:
            return _pack(_closing_roster(real) if how.keeps_nightly_draw else _real_cards(real))
        by_person = {card["person"]: {name: card[name] for name in _GAINED} for card in _real_cards(real)}
        return _pack([card | by_person.get(card["person"], {}) for card in _unpack(packed)])

    # A version's cards are null if they are the same as in the version before.
    earlier = [[*rest, None if cards is None else converted(cards)] for *rest, cards in _earlier_versions(team)]
    return _era(real) | {"packed_cards": converted(team["packed_cards"]), "packed_versions": _text(earlier) or None}


def _has_cards(team: Row) -> bool:
    """Check whether any version of a team has cards. Versions that cannot be read may have had some."""
    try:
        return any(_packed_rosters(team))
    except _CORRUPT_DATA_ERRORS:
        return True


def _packed_rosters(team: Row) -> list[str]:
    return [*(version[-1] or "" for version in _earlier_versions(team)), team["packed_cards"]]


def _earlier_versions(team: Row) -> list[list[Any]]:
    versions: list[list[Any]] = json.loads(team["packed_versions"] or "[]")
    return versions


def _source_of_cards(team: Row) -> _RealTeam | None:
    """Find the real team whose cards a made-up team has, or return None if that cannot be told.

    It had all of these real players. Where several did, it is the one in which most have the average on their card.
    """
    cards = (card for packed in _packed_rosters(team) for card in _unpack(packed))
    averages = {card["person"]: card["average"] for card in cards if card["person"] is not None}
    if not averages:
        return None
    matches = {
        real: sum(real_averages[person] == average for person, average in averages.items())
        for real, real_averages in _real_averages().items()
        if averages.keys() <= real_averages.keys()
    }
    best = [real for real, count in matches.items() if count == max(matches.values())]
    return best[0] if len(best) == 1 else None


def _unpack(packed: str) -> list[Card]:
    """Return stored cards with every field. A card without a serial has its index as one."""
    return [
        dict.fromkeys(_CARD_FIELDS) | {"serial": index} | dict(zip(_CARD_FIELDS, figures, strict=False))
        for index, figures in enumerate(json.loads(packed or "[]"))
    ]


def _pack(cards: list[Card]) -> str:
    rows = [[({"serial": index} | card)[name] for name in _CARD_FIELDS] for index, card in enumerate(cards)]
    for row in rows:
        while row[-1] is None:
            row.pop()
    return _text(rows)


def _text(rows: list[list[Any]]) -> str:
    return json.dumps(rows, ensure_ascii=False, separators=(",", ":")) if rows else ""


def _record_checksum(values: Mapping[str, Any]) -> int:
    filled = [(name, values[name]) for name in sorted(values) if values[name] is not None]
    return int.from_bytes(blake2b(json.dumps(filled, default=str).encode(errors="replace"), digest_size=7).digest())


def _era(real: _RealTeam) -> Row:
    league = tomllib.loads(_seed_text(real.league, "league.toml"))
    era = {
        "game_minutes": league["game_minutes"],
        "not_kept": " ".join(sorted(name for name, first in league["first_kept"].items() if real.season < first)),
        "home_edge": int(_season(real)["home_edge"]),
    }
    return {name: None if value == _USUAL_ERA[name] else value for name, value in era.items()}


def _closing_roster(real: _RealTeam) -> list[Card]:
    """Return the cards of those who ended the season with a team. The nightly draw knows no dates."""
    return [card | _NO_MOVES for card in _real_cards(real) if not card["leaves"]]


@cache
def _real_cards(real: _RealTeam) -> list[Card]:
    rows = _seed_rows(real.league, f"cards/{real.season}.csv")
    return [_card(row, real) for row in rows if row["code"] == real.code]


def _card(row: dict[str, str], real: _RealTeam) -> Card:
    card: Card = {name: row[name] for name in ("name", "position", "role", "rating")}
    card |= {name: read(row[name]) if row[name] else None for name, read in _FIGURES.items()}
    return card | {"person": int(row["player"]), "stay": _stay(card, real)}


def _stay(card: Card, real: _RealTeam) -> int | None:
    """Return the percentage of the season that a player who changed teams spent with this one."""
    if not (card["joins"] or card["leaves"]):
        return None
    first_day, last_day = _season(real)["first_day"], _season(real)["last_day"]
    days = (first_day, last_day, card["joins"] or first_day, card["leaves"] or last_day)
    first, last, start, end = map(datetime.date.fromisoformat, days)
    part: int = max(card["plays"], round(100 * (end - start) / (last - first)))
    return min(100, part)


def _season(real: _RealTeam) -> dict[str, str]:
    return next(row for row in _seed_rows(real.league, "seasons.csv") if int(row["season"]) == real.season)


@cache
def _real_teams() -> dict[str | None, _RealTeam]:
    """Return every real team by its origin."""
    return {
        f"{row['code']}-{row['season']}": _RealTeam(league, int(row["season"]), row["code"])
        for league in ("nba", "aba", "wnba")
        for row in _seed_rows(league, "team_seasons.csv")
    }


@cache
def _real_averages() -> dict[_RealTeam, dict[int, float]]:
    """Return the points per game of every real team's players, by person."""
    averages: dict[_RealTeam, dict[int, float]] = defaultdict(dict)
    for league, season in {(real.league, real.season) for real in _real_teams().values()}:
        for row in _seed_rows(league, f"cards/{season}.csv"):
            averages[_RealTeam(league, season, row["code"])][int(row["player"])] = float(row["average"])
    return averages


def _seed_rows(league: str, file_name: str) -> list[dict[str, str]]:
    return list(csv.DictReader(_seed_text(league, file_name).splitlines()))


def _seed_text(league: str, file_name: str) -> str:
    seeds: Path = context.config.attributes["seeds"]
    return (seeds / league / file_name).read_text(encoding="utf-8")
