"""Turns the eras of seeds/playoff_formats.toml into formats. That file explains its own notation."""

import tomllib
from collections.abc import Sequence
from functools import cache
from typing import Any

from engine.series import home_pattern
from league.competition.format import Format, LoserOf, Pool, RankAmong, Round, Seed, Seeding, Series, Slot, WinnerOf
from league.competition.tiebreaks import NBA_LADDER
from league.history.seasons import season_label
from league.history.teams import teams_of
from league.resources import SEEDS

Data = dict[str, Any]


@cache
def _data() -> Data:
    return tomllib.loads((SEEDS / "playoff_formats.toml").read_text(encoding="utf-8"))


def real_format(year: int, *, best_of: Sequence[int] = (), playoffs_only: bool = False) -> Format:
    """A season's own format. `best_of` replaces its series lengths; its playoffs alone start after any play-in."""
    teams = teams_of(year)
    era = next(era for era in _data()["era"] if era["seasons"][0] <= year <= era["seasons"][-1])
    conferences = {
        conference: sorted({team.division for team in teams if team.conference == conference and team.division})
        for conference in sorted({team.conference for team in teams})
    }
    bracket = _data()["bracket"][era["bracket"]]
    play_in = _data()["bracket"][era["play_in"]]["round"] if "play_in" in era and not playoffs_only else []
    builder = _Builder(era, conferences)
    rounds = [builder.round("play-in", number, one, 1) for number, one in enumerate(play_in, 1)]
    lengths = best_of or era["best_of"]
    for number, one in enumerate(bracket["round"], 1):
        length = lengths[min(number, len(lengths)) - 1]
        rounds.append(builder.round("playoffs", number, one, length, same_length=bool(best_of)))
    pools = {
        builder.key(pool["key"], conference): builder.pool(pool, conference)
        for pool in bracket.get("pool", ())
        for conference in builder.owners(pool)
    }
    title = f"{season_label(year)} NBA {'playoffs' if playoffs_only else 'season'}"
    seeding = Seeding(**{"direct": era["seeding"]["places"]} | era["seeding"])
    return Format(title, None if playoffs_only else "regular", NBA_LADDER, tuple(rounds), pools, seeding)


class _Builder:
    def __init__(self, era: Data, conferences: dict[str, list[str]]) -> None:
        self.era = era
        self.conferences = conferences
        self.won_seeds: dict[Slot, Slot] = {}  # seeds that a play-in series awards

    def owners(self, item: Data) -> list[str]:
        return [""] if item.get("league_wide") else list(self.conferences)

    def key(self, name: str, conference: str) -> str:
        return f"{conference}.{name}" if conference else name

    def round(self, stage: str, number: int, data: Data, length: int, same_length: bool = False) -> Round:
        series = []
        for conference in self.owners(data):
            for item in data["series"]:
                own_length = length if same_length else item.get("best_of", length)
                options: Data = {"court": self._court(number), "hosts": self._hosts(own_length, conference, data)}
                options |= {name: value for name, value in item.items() if name not in ("key", "slots", "best_of")}
                first, second = (self._slot(text, conference) for text in item["slots"])
                series.append(Series(self.key(item["key"], conference), (first, second), section=conference, **options))
        for one in series:
            if one.awards_seed:
                self.won_seeds[Seed(one.section, one.awards_seed)] = WinnerOf(one.key)
        return Round(stage, number, data["title"], tuple(series))

    def pool(self, data: Data, conference: str) -> Pool:
        slots = tuple(self._slot(text, conference) for text in data["slots"])
        return Pool(slots, data["by"], tuple(self.key(name, conference) for name in data.get("series", ())))

    def _court(self, round_number: int) -> str:
        court: str = self.era.get("court", "record")
        return "record-then-seed" if court == "record" and round_number == 1 else court

    def _hosts(self, length: int, conference: str, round_data: Data) -> str:
        if conference in self.era.get("alternating", ()):
            return ("HA" * length)[:length]
        if round_data.get("is_finals") and self.era.get("finals_2_3_2") and length == 7:
            return "HHAAAHH"
        return home_pattern(length)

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
                seed = Seed(conference, int(text))
                return self.won_seeds.get(seed, seed)
