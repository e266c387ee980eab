"""A forecast as tables and notes, and as JSON."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from math import fsum
from typing import Any

from engine.house_rules import REFEREES
from league.competition.situation import Situation
from league.forecast.result import LIKELY, MARGIN_95, Chance, Forecast, KeyGame, Outlook, Swing
from league.reports.views.document import Block, Cell, Column, Document, Notes, Row, Table, plain_row
from league.reports.views.wording import day_text, record_text, table_title, team_cell, titled
from league.text import counted

MOST_PLACES = 12  # columns of a heat map, so that it fits a terminal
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
    tables = _tables(situation, forecast)
    rounds = _shown_rounds(forecast)
    columns = _columns(situation, forecast, rounds)
    blocks: list[Block] = []
    for title, outlooks in tables.items():
        rows = [plain_row(*(value_of(outlook) for _, value_of in columns)) for outlook in outlooks]
        blocks.append(Table(title, [column for column, _ in columns], rows))
    if not situation.opening_over:
        blocks += [_heat_map(situation, forecast, title, outlooks) for title, outlooks in tables.items()]
    if forecast.team is not None:
        blocks += _key_games(situation, forecast, forecast.team)
    return titled(situation, "forecast", [*blocks, _notes(situation, forecast, rounds)])


def forecast_json(situation: Situation, forecast: Forecast) -> dict[str, Any]:
    entrants = situation.competition.entrants

    def team(outlook: Outlook) -> dict[str, Any]:
        chances = {"play_in": outlook.play_in, "playoffs": outlook.playoffs, "title": outlook.title}
        return {
            "code": entrants[outlook.team].code,
            "name": entrants[outlook.team].name,
            "table": outlook.table or None,
            "mean_wins": outlook.mean_wins,
            "likely_wins": list(outlook.likely_wins),
            **{key: chance.share for key, chance in chances.items()},
            "certain": [key for key, chance in chances.items() if chance.certain],
            "seeds": [chance.share for chance in outlook.seeds],
            "rounds": [chance.share for chance in outlook.rounds],
        }

    def key_game(one: KeyGame) -> dict[str, Any]:
        game = situation.by_number[one.number]
        return {
            "id": game.number,
            "date": game.date and game.date.isoformat(),
            "visitor": entrants[game.visitor].code,
            "home": entrants[game.home].code,
            "playoffs": one.playoffs._asdict(),
            "title": one.title._asdict(),
        }

    return {
        "runs": forecast.runs,
        "seed": forecast.seed,
        "error": forecast.error,
        "rounds": [{"stage": one.stage, "round": one.number, "title": one.title} for one in forecast.rounds],
        "teams": [team(outlook) for outlooks in _tables(situation, forecast).values() for outlook in outlooks],
        "team": None if forecast.team is None else entrants[forecast.team].code,
        "key_games": [key_game(one) for one in forecast.key_games],
    }


def forecast_chance_text(chance: Chance, runs: int) -> str:
    """0% and 100% are kept for what is certain. Few runs earn no decimal."""
    if chance.certain:
        return f"{chance.share:.0%}"
    decimals = int(runs >= 1000)
    least, percent = max(10**-decimals, 100 // runs if runs > 1 else 50), 100 * chance.share
    if percent < least:
        return f"<{least:.{decimals}f}%"
    return f">{100 - least:.{decimals}f}%" if percent > 100 - least else f"{percent:.{decimals}f}%"


def _tables(situation: Situation, forecast: Forecast) -> dict[str, list[Outlook]]:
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


def _place_groups(size: int, places: int) -> list[range]:
    """The columns of a heat map, from 0: a place each as far as they fit, then ever wider, then all that miss out."""
    if size <= MOST_PLACES:
        return [range(place, place + 1) for place in range(size)]
    last = places or size
    for singles in (last, 8, 4, 2):
        ends = list(range(1, min(singles, last) + 1))
        while ends[-1] < last:
            ends.append(min(last, 1 << ends[-1].bit_length()))
        ends += [size] if last < size else []
        if len(ends) <= (MOST_PLACES if singles == last else MOST_PLACES - 2):
            break
    return [range(start, end) for start, end in zip([0, *ends], ends, strict=False)]


def _heat_map(situation: Situation, forecast: Forecast, title: str, outlooks: Sequence[Outlook]) -> Table:
    groups = _place_groups(len(outlooks), situation.competition.format.seeding.places)

    def cell(seeds: Sequence[Chance], group: range) -> Cell:
        inside, outside = seeds[group.start : group.stop], [*seeds[: group.start], *seeds[group.stop :]]
        share = min(1.0, fsum(seed.share for seed in inside))
        if all(seed.certain for seed in inside) or all(seed.certain for seed in outside):
            return Cell("100" if share > 0.5 else "–", heat=share)
        return Cell("<1" if share < 0.01 else ">99" if share > 0.99 else f"{100 * share:.0f}", heat=share)

    rows = [Row([team_cell(situation.competition.entrants[one.team], one.team == forecast.team)]) for one in outlooks]
    for row, outlook in zip(rows, outlooks, strict=True):
        row.cells.extend(cell(outlook.seeds, group) for group in groups)
    headings = [f"{group.start + 1}" if len(group) == 1 else f"{group.start + 1}–{group.stop}" for group in groups]
    columns = [Column(text, optional=index >= MOST_PLACES // 2) for index, text in enumerate(headings)]
    what = "seed" if situation.series and situation.competition.kind == "season" else "place"
    heading = f"{title}: chance of each {what}, %" if title else f"Chance of each {what}, %"
    return Table(heading, [Column("Team", False), *columns], rows)


def _key_games(situation: Situation, forecast: Forecast, team: int) -> list[Block]:
    entrants, outlook = situation.competition.entrants, forecast.teams[team]
    title = f"Games that matter most to {entrants[team].name}"
    if outlook.title.certain:
        return [Notes(title, ["None: it has the title." if outlook.title.share else "None: it cannot win the title."])]
    if not forecast.key_games:
        return [
            Notes(title, ["No one game moves its chances by more than the sampling error. More runs may find one."])
        ]
    goals: dict[str, Callable[[KeyGame], Swing]] = {"Title": lambda one: one.title}
    if not outlook.playoffs.certain:
        goals = {
            "Advance" if situation.competition.format.opening == "group" else "Playoffs": lambda one: one.playoffs
        } | goals
    rows = []
    for one in forecast.key_games:
        game = situation.by_number[one.number]
        swings = [swing_of(one) for swing_of in goals.values()]
        wanted = entrants[game.home if one.home_is_best else game.visitor]
        texts = [
            forecast_chance_text(Chance(share), forecast.runs)
            for swing in swings
            for share in (swing[1::-1] if one.home_is_best else swing[:2])
        ]
        number = Cell(str(game.number), game=game.number)
        teams = f"{entrants[game.visitor].code} at {entrants[game.home].code}"
        rows.append(plain_row(number, day_text(game), teams, Cell(wanted.code, True, wanted.id), *texts))
    columns = [Column("Game"), Column("When", False, True), Column("Teams", False), Column("Root for", False)]
    columns += [Column(heading) for goal in goals for heading in (goal, "or else")]
    error = max(swing_of(one).error for one in forecast.key_games for swing_of in goals.values())
    note = "Each pair of figures is its chance if the team to root for wins, and if not. "
    note += f"The gap between them is good to ±{_points(error)} percentage points."
    return [Table(title, columns, rows), Notes("", [note])]


def _points(error: float) -> str:
    points = min(100.0, 100 * MARGIN_95 * error)
    return f"{points:.{2 if points < 0.1 else 1}f}"


def _notes(situation: Situation, forecast: Forecast, rounds: dict[int, str]) -> Notes:
    made = f"{counted(forecast.runs, 'run')}, seed {forecast.seed}."
    if situation.champion is not None:
        return Notes("", [f"{made} The title is decided, so there is no sampling error."])
    error = f"Sampling error, 19 times in 20: at most ±{_points(forecast.error)} percentage points on a chance"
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
