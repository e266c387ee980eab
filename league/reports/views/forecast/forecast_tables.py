"""Show a forecast as tables with notes, as JSON and as a spreadsheet."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from math import fsum
from typing import Any

from engine.rules.house_rules import REFEREES
from league.competition.situation import Situation
from league.forecast.milestones import Milestone
from league.forecast.result import LIKELY, MARGIN_95, Chance, Forecast, Outlook
from league.reports.views.columns import (
    JSON,
    SHEET,
    TABLE,
    Column,
    always,
    make_json,
    make_sheet,
    make_table,
    read_from,
)
from league.reports.views.common_columns import four_decimals, one_decimal, team_columns
from league.reports.views.document import Block, Cell, Document, Notes, Table, Worksheet
from league.reports.views.forecast.forecast_wording import forecast_chance_text, margin_text
from league.reports.views.forecast.key_games import key_game_json, key_games_blocks
from league.reports.views.wording import make_document, record_text, table_title
from league.text import count_of

_SHORT_TITLES = {
    "First round": "R1",
    "Quarterfinals": "QF",
    "Semifinals": "SF",
    "Semifinal": "SF",
    "Conference quarterfinals": "Conf QF",
    "Conference semifinals": "Conf SF",
    "Conference finals": "Conf F",
    "Division semifinals": "Div SF",
    "Division finals": "Div F",
    "Winners' final": "WF",
    "Losers' final": "LF",
}
_SHORT_PREFIXES = {"Round of ": "Last ", "Conference round of ": "Conf ", "Winners' round ": "W"}
_MAX_PLACE_COLUMNS = 12  # so that a heat map fits in a terminal
_SHEET_ORDER = "code name table mean_wins likely_from likely_to play_in playoffs title"


def forecast_view(situation: Situation, forecast: Forecast) -> Document:
    tables = outlook_tables(situation, forecast)
    rounds = _shown_rounds(forecast)
    columns = _columns(situation, forecast)
    blocks: list[Block] = [make_table(title, columns, outlooks) for title, outlooks in tables.items()]
    if not situation.opening_over:
        blocks += [heat_map(situation, forecast, title, outlooks) for title, outlooks in tables.items()]
    if forecast.team is not None:
        blocks += key_games_blocks(situation, forecast, forecast.team)
    return make_document(situation, "forecast", [*blocks, _notes(situation, forecast, rounds)])


def forecast_json(situation: Situation, forecast: Forecast) -> dict[str, Any]:
    outlooks = [outlook for table in outlook_tables(situation, forecast).values() for outlook in table]
    return {
        "runs": forecast.runs,
        "seed": forecast.seed,
        "error": forecast.error,
        "rounds": [{"stage": one.stage, "round": one.number, "title": one.title} for one in forecast.rounds],
        "teams": make_json(_columns(situation, forecast), outlooks),
        "team": None if forecast.team is None else situation.competition.entrants[forecast.team].code,
        "key_games": [key_game_json(situation, one) for one in forecast.key_games],
    }


def forecast_sheet(situation: Situation, forecast: Forecast) -> Worksheet:
    """Return the forecast with chances from 0 to 1, the likeliest champion first."""
    seeds = [_seed_column(place) for place in range(1, max(len(outlook.seeds) for outlook in forecast.teams) + 1)]
    order = " ".join([_SHEET_ORDER, *map(_round_key, forecast.rounds), *(column.key for column in seeds)])
    outlooks = sorted(forecast.teams, key=lambda one: (-one.title.share, -one.mean_wins))
    return make_sheet("forecast", [*_columns(situation, forecast), *seeds], outlooks, order)


def outlook_tables(situation: Situation, forecast: Forecast) -> dict[str, list[Outlook]]:
    """Return the teams' outlooks for each table, by the table's title.

    While the seeds are undecided, the likeliest top seed comes first. After that, the likeliest champion does.
    """
    if situation.opening_over and forecast.rounds:
        by_wins = sorted(forecast.teams, key=lambda one: -one.mean_wins)
        return {"": sorted(by_wins, key=lambda one: [-chance.share for chance in (one.title, *one.rounds[::-1])])}
    tables: dict[str, list[Outlook]] = defaultdict(list)
    for outlook in sorted(forecast.teams, key=lambda one: sum(at * seed.share for at, seed in enumerate(one.seeds))):
        tables[outlook.table].append(outlook)
    return {table_title(situation.competition, table): tables[table] for table in situation.standings.seeded_tables}


def _shown_rounds(forecast: Forecast) -> list[int]:
    """Return the indexes of the rounds that get a column in the table.

    The first round is left out, because the Playoffs column has it. So are side rounds, such as most of the losers'
    bracket.
    """
    last_chance = max((at for at, one in enumerate(forecast.rounds) if one.stage == "losers"), default=None)
    return [
        index
        for index, one in enumerate(forecast.rounds)
        if (index and one.stage in ("playoffs", "winners"))
        or index == last_chance
        or (one.stage, one.number) == ("final", 1)
    ]


def _needs_explaining(title: str) -> bool:
    return title in _SHORT_TITLES or title.startswith("Winners' round")


def _short_title(title: str) -> str:
    for start, short in _SHORT_PREFIXES.items():
        if title.startswith(start):
            return short + title.removeprefix(start)
    return _SHORT_TITLES.get(title, title)


def _columns(situation: Situation, forecast: Forecast) -> list[Column[Outlook]]:
    competition, tally, shown_rounds = situation.competition, situation.standings.tally, _shown_rounds(forecast)
    layout, entrants = competition.format, competition.entrants
    has_opening, is_open = layout.opening is not None, not situation.opening_over
    play_in_to_come = any(state.round.stage == "play-in" and not state.finished for state in situation.series.values())

    def chance_column(
        key: str, heading: str, goal: str, chance_of: Callable[[Outlook], Chance], **fields: Any
    ) -> Column[Outlook]:
        return Column(
            key,
            heading,
            f"The chance of {goal}",
            lambda row: chance_of(row).share,
            cell=lambda row: Cell(forecast_chance_text(chance_of(row), forecast.runs)),
            **fields,
        )

    def round_column(index: int, milestone: Milestone) -> Column[Outlook]:
        return chance_column(
            _round_key(milestone),
            _short_title(milestone.title),
            f"getting this far: {milestone.title}",
            lambda row: row.rounds[index],
            outputs=TABLE | SHEET,
            shown=index in shown_rounds,
            optional=index != max(shown_rounds, default=None),
        )

    def certain(one: Outlook) -> list[str]:
        chances = {"play_in": one.play_in, "playoffs": one.playoffs, "title": one.title}
        return [key for key, chance in chances.items() if chance.certain]

    return [
        *read_from(team_columns(lambda team: team.id == forecast.team), lambda row: entrants[row.team]),
        Column(
            "table",
            "Group",
            "The conference or group in which it is seeded",
            lambda row: row.table or None,
            shown=False,
        ),
        Column(
            "seed",
            "Seed",
            "The team's seed",
            lambda row: situation.seeds.get(row.team) or entrants[row.team].seed,
            outputs=TABLE,
            shown=not has_opening or (not is_open and competition.kind == "season" and bool(situation.series)),
            order="lowest",
        ),
        Column(
            "record",
            "W-L",
            "Wins and losses so far",
            lambda row: record_text(tally.wins[row.team], tally.losses[row.team]),
            outputs=TABLE,
            shown=has_opening and bool(situation.played),
            optional=is_open,
        ),
        Column(
            "mean_wins",
            "Wins",
            "Its average number of wins over all the runs",
            lambda row: row.mean_wins,
            one_decimal,
            shown=is_open,
            sheet_format=four_decimals,
        ),
        Column(
            "likely_wins",
            "Likely",
            f"The range of wins in which at least {LIKELY:.0%} of the runs end",
            lambda row: list(row.likely_wins),
            lambda ends: "–".join(map(str, dict.fromkeys(ends))),
            outputs=TABLE | JSON,
            shown=is_open,
        ),
        Column("likely_from", "From", "The low end of that range", lambda row: min(row.likely_wins), outputs=SHEET),
        Column("likely_to", "To", "The high end of that range", lambda row: max(row.likely_wins), outputs=SHEET),
        chance_column("play_in", "Play-in", "playing in the play-in", lambda row: row.play_in, shown=play_in_to_come),
        chance_column(
            "playoffs",
            "Advance" if layout.opening == "group" else "Playoffs",
            "reaching the bracket",
            lambda row: row.playoffs,
            shown=has_opening and bool(situation.series),
        ),
        *(round_column(index, milestone) for index, milestone in enumerate(forecast.rounds)),
        chance_column("title", "Title", "winning the title", lambda row: row.title, strong=always),
        Column("certain", "Certain", "The chances that are certain", certain, outputs=JSON),
        Column("seeds", "Seeds", "The chance of each seed", lambda row: _shares(row.seeds), outputs=JSON),
        Column("rounds", "Rounds", "The chance of each round", lambda row: _shares(row.rounds), outputs=JSON),
    ]


def _round_key(milestone: Milestone) -> str:
    return f"{milestone.stage}_round_{milestone.number}"


def _seed_column(place: int) -> Column[Outlook]:
    def share(outlook: Outlook) -> float | None:
        return outlook.seeds[place - 1].share if place <= len(outlook.seeds) else None

    return Column(f"seed_{place}", str(place), f"The chance of seed {place}, before any play-in", share)


def _shares(chances: Sequence[Chance]) -> list[float]:
    return [chance.share for chance in chances]


def _notes(situation: Situation, forecast: Forecast, rounds: list[int]) -> Notes:
    about_runs = f"{count_of(forecast.runs, 'run')}, seed {forecast.seed}."
    if situation.champion is not None:
        return Notes("", [f"{about_runs} The title is decided, so there is no sampling error."])
    error = f"Sampling error, 19 times in 20: at most ±{margin_text(forecast.error)} percentage points on a chance"
    if not situation.opening_over and forecast.runs > 1:
        error += f" and ±{max(0.01, MARGIN_95 * max(one.wins_error for one in forecast.teams)):.2f} on average wins"
    notes = [f"{about_runs} {error}."]
    if rounds:
        notes.append("Each round shows the chance of getting that far.")
    shortened = [one for one in (forecast.rounds[at] for at in rounds) if _needs_explaining(one.title)]
    column_by_line = {f"{_short_title(one.title)}: {one.title}.": _round_key(one) for one in shortened}
    notes += column_by_line
    if not situation.opening_over:
        before = ", before the postseason" if situation.series else ""
        notes.append(
            f"Wins is the average of all runs{before}. At least {LIKELY:.0%} of runs end within the likely range."
        )
        if any(one.stage == "play-in" for one in situation.competition.format.rounds):
            notes.append("Seeds are those before the play-in.")
    in_heat_map = "" if situation.opening_over else " (or – in a heat map)"
    notes.append(f"A chance is shown as 0%{in_heat_map} or 100% only when it is certain.")
    if REFEREES in situation.competition.rules:
        notes.append("The forecast uses one typical crew of referees for every game.")
    if forecast.roles_from_records:
        notes.append("The teams' own role ratings vary too much, so the forecast takes them from the teams' records.")
    return Notes("", notes, column_by_line=column_by_line)


def heat_map(situation: Situation, forecast: Forecast, title: str, outlooks: Sequence[Outlook]) -> Table:
    """Return a table of each team's chance of each seed or place."""
    groups = _place_groups(len(outlooks), situation.competition.format.seeding.places)

    def cell(seeds: Sequence[Chance], group: range) -> Cell:
        inside, outside = seeds[group.start : group.stop], [*seeds[: group.start], *seeds[group.stop :]]
        share = min(1.0, fsum(seed.share for seed in inside))
        if all(seed.certain for seed in inside) or all(seed.certain for seed in outside):
            return Cell("100" if share > 0.5 else "–", heat=share)
        return Cell("<1" if share < 0.01 else ">99" if share > 0.99 else f"{100 * share:.0f}", heat=share)

    what = "seed" if situation.series and situation.competition.kind == "season" else "place"

    def place_column(index: int, group: range) -> Column[Outlook]:
        places = str(group.stop) if len(group) == 1 else f"{group.start + 1}–{group.stop}"
        return Column(
            f"place_{group.start + 1}",
            places,
            f"The chance of {what} {places}, in percent",
            lambda row: cell(row.seeds, group),
            optional=index >= _MAX_PLACE_COLUMNS // 2,
        )

    entrants = situation.competition.entrants
    columns: list[Column[Outlook]] = [
        *read_from(team_columns(lambda team: team.id == forecast.team), lambda row: entrants[row.team]),
        *(place_column(index, group) for index, group in enumerate(groups)),
    ]
    heading = f"{title}: chance of each {what}, %" if title else f"Chance of each {what}, %"
    return make_table(heading, columns, outlooks)


def _place_groups(size: int, places: int) -> list[range]:
    """Return the places, counted from 0, that each column of a heat map covers.

    The top places get a column each, as far as they fit. Later columns cover wider and wider ranges, and the last one
    covers all the places that do not qualify.
    """
    if size <= _MAX_PLACE_COLUMNS:
        return [range(place, place + 1) for place in range(size)]
    last = places or size
    for singles in (last, 8, 4, 2):
        ends = list(range(1, min(singles, last) + 1))
        while ends[-1] < last:
            ends.append(min(last, 1 << ends[-1].bit_length()))
        ends += [size] if last < size else []
        if len(ends) <= (_MAX_PLACE_COLUMNS if singles == last else _MAX_PLACE_COLUMNS - 2):
            break
    return [range(start, end) for start, end in zip([0, *ends], ends, strict=False)]
