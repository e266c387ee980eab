"""A forecast as tables and notes."""

from collections import defaultdict
from collections.abc import Callable

from engine.house_rules import REFEREES
from league.competition.situation import Situation
from league.forecast.result import LIKELY, MARGIN_95, Chance, Forecast, Outlook
from league.reports.views.document import Block, Cell, Column, Document, Notes, Table, plain_row
from league.reports.views.forecast_heat_map import heat_map
from league.reports.views.forecast_key_games import key_games_blocks
from league.reports.views.forecast_wording import forecast_chance_text, margin_text
from league.reports.views.wording import record_text, table_title, team_cell, titled
from league.text import counted

_SHORT = {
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
_SHORT_STARTS = {"Round of ": "Last ", "Conference round of ": "Conf ", "Winners' round ": "W"}


def forecast_view(situation: Situation, forecast: Forecast) -> Document:
    tables = outlook_tables(situation, forecast)
    rounds = _shown_rounds(forecast)
    columns = _columns(situation, forecast, rounds)
    blocks: list[Block] = []
    for title, outlooks in tables.items():
        rows = [plain_row(*(value_of(outlook) for _, value_of in columns)) for outlook in outlooks]
        blocks.append(Table(title, [column for column, _ in columns], rows))
    if not situation.opening_over:
        blocks += [heat_map(situation, forecast, title, outlooks) for title, outlooks in tables.items()]
    if forecast.team is not None:
        blocks += key_games_blocks(situation, forecast, forecast.team)
    return titled(situation, "forecast", [*blocks, _notes(situation, forecast, rounds)])


def outlook_tables(situation: Situation, forecast: Forecast) -> dict[str, list[Outlook]]:
    """By title. While seeds are open the likeliest top seed comes first, and then the likeliest champion."""
    if situation.opening_over and forecast.rounds:
        by_wins = sorted(forecast.teams, key=lambda one: -one.mean_wins)
        return {"": sorted(by_wins, key=lambda one: [-chance.share for chance in (one.title, *one.rounds[::-1])])}
    tables: dict[str, list[Outlook]] = defaultdict(list)
    for outlook in sorted(forecast.teams, key=lambda one: sum(at * seed.share for at, seed in enumerate(one.seeds))):
        tables[outlook.table].append(outlook)
    return {table_title(situation.competition, table): tables[table] for table in situation.standings.seeded_tables}


def _shown_rounds(forecast: Forecast) -> dict[int, str]:
    """Headings by index. Left out are the first, which is the playoffs, and those off the way to the title."""
    last_chance = max((at for at, one in enumerate(forecast.rounds) if one.stage == "losers"), default=None)
    return {
        index: _short_title(one.title)
        for index, one in enumerate(forecast.rounds)
        if (index and one.stage in ("playoffs", "winners")) or index == last_chance or one[:2] == ("final", 1)
    }


def _short_title(title: str) -> str:
    for start, short in _SHORT_STARTS.items():
        if title.startswith(start):
            return short + title.removeprefix(start)
    return _SHORT.get(title, title)


def _columns(
    situation: Situation, forecast: Forecast, rounds: dict[int, str]
) -> list[tuple[Column, Callable[[Outlook], str | Cell]]]:
    """Those that mean something in this competition, each with how to fill it."""
    competition, tally = situation.competition, situation.standings.tally
    layout, entrants = competition.format, competition.entrants
    has_opening, is_open = layout.opening is not None, not situation.opening_over

    def chance(of: Callable[[Outlook], Chance]) -> Callable[[Outlook], str]:
        return lambda outlook: forecast_chance_text(of(outlook), forecast.runs)

    def round_chance(index: int) -> Callable[[Outlook], str]:
        return chance(lambda outlook: outlook.rounds[index])

    def seed(outlook: Outlook) -> str:
        return str(situation.seeds.get(outlook.team) or entrants[outlook.team].seed or "")

    def record(outlook: Outlook) -> str:
        return record_text(tally.wins[outlook.team], tally.losses[outlook.team])

    play_in_to_come = any(state.round.stage == "play-in" and not state.finished for state in situation.series.values())
    qualifying = "Advance" if layout.opening == "group" else "Playoffs"
    candidates: list[tuple[bool, Column, Callable[[Outlook], str | Cell]]] = [
        (True, Column("Team", False), lambda one: team_cell(entrants[one.team], one.team == forecast.team)),
        (
            not has_opening or (not is_open and competition.kind == "season" and bool(situation.series)),
            Column("Seed"),
            seed,
        ),
        (has_opening and bool(situation.played), Column("W-L", optional=is_open), record),
        (is_open, Column("Wins"), lambda one: f"{one.mean_wins:.1f}"),
        (is_open, Column("Likely"), lambda one: "–".join(map(str, dict.fromkeys(one.likely_wins)))),
        (play_in_to_come, Column("Play-in"), chance(lambda one: one.play_in)),
        (has_opening and bool(situation.series), Column(qualifying), chance(lambda one: one.playoffs)),
        *((True, Column(text, optional=at != max(rounds)), round_chance(at)) for at, text in rounds.items()),
        (True, Column("Title"), lambda one: Cell(forecast_chance_text(one.title, forecast.runs), strong=True)),
    ]
    return [(column, value_of) for shown, column, value_of in candidates if shown]


def _notes(situation: Situation, forecast: Forecast, rounds: dict[int, str]) -> Notes:
    made = f"{counted(forecast.runs, 'run')}, seed {forecast.seed}."
    if situation.champion is not None:
        return Notes("", [f"{made} The title is decided, so there is no sampling error."])
    error = f"Sampling error, 19 times in 20: at most ±{margin_text(forecast.error)} percentage points on a chance"
    if not situation.opening_over and forecast.runs > 1:
        error += f" and ±{max(0.01, MARGIN_95 * max(one.wins_error for one in forecast.teams)):.2f} on mean wins"
    notes = [f"{made} {error}."]
    if rounds:
        notes.append("Each round shows the chance of getting that far.")
    titles = {text: forecast.rounds[at].title for at, text in rounds.items()}
    key = {text: title for text, title in titles.items() if title in _SHORT or title.startswith("Winners' round")}
    notes += [f"{text}: {title}." for text, title in key.items()]
    if not situation.opening_over:
        before = ", before the postseason" if situation.series else ""
        notes.append(f"Wins is the mean{before}. At least {LIKELY:.0%} of runs end within the likely range.")
        if any(one.stage == "play-in" for one in situation.competition.format.rounds):
            notes.append("Seeds are those before the play-in.")
    notes.append(
        "Only what is certain shows as 0% or 100%" + ("." if situation.opening_over else ", or in a heat map as –.")
    )
    if REFEREES in situation.competition.rules:
        notes.append("One typical crew of referees stands in for every game's own.")
    if forecast.roles_from_records:
        notes.append("The teams' own role ratings are too varied to work out, so their records' ratings stand in.")
    return Notes("", notes, glosses=tuple(key))
