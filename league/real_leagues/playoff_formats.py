"""Build a real season's format from its league's playoff_formats.toml. seeds/brackets.toml explains the notation."""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from engine.rules.series import home_pattern
from league.competition.formats.format import (
    WHOLE_FIELD,
    Format,
    Ladder,
    LoserOf,
    Pool,
    RankAmong,
    Round,
    Seed,
    Seeding,
    Series,
    Slot,
    WinnerOf,
)
from league.competition.ranking.tiebreaks import TODAYS_LADDER
from league.real_leagues.leagues import league_of
from league.real_leagues.teams import teams_of
from league.resources import SEEDS

Data = dict[str, Any]


def real_format(
    year: int, league: str | None = None, *, best_of: Sequence[int] = (), playoffs_only: bool = False
) -> Format:
    """Return a real season's format.

    `best_of` replaces its series lengths. With `playoffs_only`, it starts after the regular season and any play-in.
    """
    real_league, teams = league_of(league), teams_of(year, league)
    history = _read_toml(real_league.folder / "playoff_formats.toml")
    brackets = _read_toml(SEEDS / "brackets.toml")["bracket"]
    era = _entry_for_year(history["era"], year)
    tables_called = _entry_for_year(history.get("tables", []), year).get("called")
    tables_called = "Conference" if tables_called is None else tables_called
    conferences = {
        conference: sorted({team.division for team in teams if team.conference == conference and team.division})
        for conference in sorted({team.conference for team in teams})
    }
    bracket = brackets[era["bracket"]]
    play_in = brackets[era["play_in"]]["round"] if "play_in" in era and not playoffs_only else []
    builder = _Builder(era, conferences, tables_called)
    rounds = [builder.round("play-in", number, one, 1) for number, one in enumerate(play_in, 1)]
    lengths = best_of or era["best_of"]
    for number, one in enumerate(bracket["round"], 1):
        length = lengths[min(number, len(lengths)) - 1]
        rounds.append(builder.round("playoffs", number, one, length, same_length=bool(best_of)))
    return Format(
        title=f"{real_league.title(year)} {'playoffs' if playoffs_only else 'season'}",
        opening=None if playoffs_only else "regular",
        ladder=_ladder(_entry_for_year(history.get("ladder", []), year)),
        rounds=tuple(rounds),
        pools={
            builder.key(pool["key"], conference): builder.pool(pool, conference)
            for pool in bracket.get("pool", ())
            for conference in builder.conferences_of(pool)
        },
        seeding=Seeding(**{"direct": era["seeding"]["places"]} | era["seeding"]),
        league=real_league.key,
        tables_called=tables_called,
        folded=tuple(team.origin for team in teams if team.folded),
    )


@cache
def _read_toml(path: Path) -> Data:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _entry_for_year(entries: list[Data], year: int) -> Data:
    """Return the entry that covers this season, or an empty one."""
    return next((entry for entry in entries if entry["seasons"][0] <= year <= entry["seasons"][-1]), {})


def _ladder(entry: Data) -> Ladder:
    if not entry:
        return TODAYS_LADDER
    steps, across = tuple(entry["steps"]), entry.get("across_conferences", TODAYS_LADDER.across_conferences)
    return Ladder(two_teams=steps, more_teams=steps, across_conferences=tuple(across))


class _Builder:
    """Turns one era's bracket notation into rounds and pools."""

    def __init__(self, era: Data, conferences: dict[str, list[str]], tables_called: str) -> None:
        self.era = era
        self.conferences = conferences
        self.tables_called = tables_called
        self.whole_league = next(iter(conferences)) if len(conferences) == 1 else WHOLE_FIELD
        self.won_seeds: dict[Slot, Slot] = {}  # maps a seed to the play-in winner who takes it

    def conferences_of(self, item: Data) -> list[str]:
        """Return the conferences in which a round or a pool is played, or [""] if it is league-wide."""
        return [""] if item.get("league_wide") else list(self.conferences)

    def key(self, name: str, conference: str) -> str:
        return f"{conference}.{name}" if conference else name

    def round(self, stage: str, number: int, data: Data, length: int, same_length: bool = False) -> Round:
        series = []
        for conference in self.conferences_of(data):
            for item in data["series"]:
                own_length = length if same_length else item.get("best_of", length)
                options: Data = {"court": self._court(number), "hosts": self._hosts(own_length, conference, data)}
                options |= {name: value for name, value in item.items() if name not in ("key", "slots", "best_of")}
                first, second = (self._slot(text, conference) for text in item["slots"])
                series.append(Series(self.key(item["key"], conference), (first, second), section=conference, **options))
        for one in series:
            if one.awards_seed:
                self.won_seeds[Seed(one.section, one.awards_seed)] = WinnerOf(one.key)
        return Round(stage, number, data["title"].format(table=self.tables_called), tuple(series))

    def pool(self, data: Data, conference: str) -> Pool:
        slots = tuple(self._slot(text, conference) for text in data["slots"])
        return Pool(slots, data["by"], tuple(self.key(name, conference) for name in data.get("series", ())))

    def _court(self, round_number: int) -> str:
        court: str = self.era.get("court", "record")
        return "record-then-seed" if court == "record" and round_number == 1 else court

    def _hosts(self, length: int, conference: str, round_data: Data) -> str:
        if conference in self.era.get("alternating", ()):
            return ("HA" * length)[:length]
        finals_hosts = self.era.get("finals_hosts", "") if round_data.get("is_finals") else ""
        era_patterns = finals_hosts, self.era.get("hosts", "")
        return next((hosts for hosts in era_patterns if len(hosts) == length), home_pattern(length))

    def _slot(self, text: str, conference: str) -> Slot:
        match text.split():
            case ["winner", name]:
                return WinnerOf(self.key(name, conference))
            case ["loser", name]:
                return LoserOf(self.key(name, conference))
            case ["pool", name, place]:
                return RankAmong(self.key(name, conference), int(place))
            case ["division", index, place]:
                return Seed(conference, int(place), self.conferences[conference][int(index) - 1])
            case [table, place]:
                return Seed(table, int(place))
            case _:
                seed = Seed(conference or self.whole_league, int(text))
                return self.won_seeds.get(seed, seed)
