"""Chart each race of the opening stage, day by day."""

from collections import defaultdict

from league.competition.situation import Situation
from league.reports.views.season.plots import LineChart, Point, Tone, Track, day_ticks, running_total
from league.reports.views.wording import record_text, table_title

_MAX_TRACKS = 16


def race_charts(situation: Situation) -> list[LineChart]:
    """Return a chart for every conference or group, and then for every division. A knockout has none."""
    steps: dict[int, list[Point]] = defaultdict(list)
    for game in situation.opening_games:
        # The records already include future forfeits, so those are drawn on the day that the league has reached.
        day = game.day if game.score else min(game.day, max(situation.day_reached, situation.opening_games[0].day))
        for team in (game.visitor, game.home) if game.result else ():
            steps[team].append((day, 1 if team == game.winner else -1))
    if not steps:
        return []
    for round_number, team in situation.byes_won.items():
        steps[team].append((round_number, 1))
    days = [int(day) for own in steps.values() for day, _ in own]
    ticks = day_ticks(min(days), max(days), situation.competition.dated)
    standings, tally, seeding = situation.standings, situation.standings.tally, situation.competition.format.seeding
    qualified = {team for table in standings.seeded_tables for team in standings.seeds(table)[: seeding.places]}

    def chart(title: str, order: list[int]) -> LineChart:
        tracks = []
        for team in order[:_MAX_TRACKS]:
            is_strong = team in qualified if qualified else team in order[:3]
            tone: Tone = "lead" if team == order[0] else "strong" if is_strong else "faint"
            entrant = situation.competition.entrants[team]
            label = f"{entrant.code} {record_text(tally.wins[team], tally.losses[team])}"
            points = running_total(min(days) - 1, sorted(steps[team]))
            tracks.append(Track(label, [*points, (max(days), points[-1][1])], tone, entrant))
        caption = f"The first {_MAX_TRACKS} of {len(order)} teams." if len(order) > _MAX_TRACKS else ""
        return LineChart(title, caption, tracks, ticks)

    charts = [
        chart(table_title(situation.competition, table) or "The whole field", standings.ranking(table).order)
        for table in standings.tables
    ]
    return charts + [chart(name, standings.division_order(table, name)) for table, name in standings.divisions]


def races_key(situation: Situation) -> str:
    """Return the sentence that explains the lines of a race chart."""
    others = "the others in a qualifying place" if situation.competition.format.seeding.places else "the next two"
    return f"Wins minus losses, day by day. The heavy line is first place; the next boldest lines are {others}."
