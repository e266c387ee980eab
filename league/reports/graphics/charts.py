"""Draw charts for both paper and the web. Tracks have their teams' colors, but differ in weight and dashes too."""

from collections import Counter
from collections.abc import Sequence

from league.reports.graphics.drawing import (
    GRAY,
    GRID,
    HAIRLINE,
    INK,
    WHITE,
    Drawing,
    Point,
    by_scheme,
    split_into_dashes,
)
from league.reports.graphics.metrics import ems
from league.reports.graphics.team_looks import Look, are_alike, look_of
from league.reports.views.season.plots import LineChart, RealityChart, RealityRow, Track, round_ticks

Dashes = tuple[float, float] | None  # the lengths of a dash and a gap, or None for a solid line

_WEIGHTS = {"lead": 2.0, "strong": 1.1, "faint": 0.6, "guide": 0.8}
_DASHES: tuple[Dashes, ...] = (None, (4.0, 1.6), (1.1, 1.3), (9.0, 2.4), (2.2, 3.2))
_MOST_DASHED_TRACKS = 8
_LEFT, _TOP, _BOTTOM, _ELBOW = 22.0, 6.0, 16.0, 9.0
_KEY_HEIGHT = 32.0


def team_color(look: Look) -> str:
    """Return the color of a team's lines, bars and labels in a chart."""
    return by_scheme(look.text, look.dark_text)


def line_drawing(chart: LineChart, width: float, height: float, size: float = 7.5) -> Drawing:
    """Draw a line chart, with each track's label at its right end. `size` is the font size."""
    drawing = Drawing(width, height)
    xs, ys = zip(*(point for track in chart.tracks for point in track.points), strict=True)
    first, span = min(xs), max(xs) - min(xs) or 1
    levels = round_ticks(min(ys), max(ys), max(4, int(height // 26)))
    label_width = min(0.3 * width, size * max(ems(track.label, True) for track in chart.tracks) + 1)
    right, floor = width - _ELBOW - label_width, height - _BOTTOM

    def place(x: float, y: float) -> Point:
        share = (y - levels[0]) / (levels[-1] - levels[0])
        return _LEFT + (right - _LEFT) * (x - first) / span, floor - (floor - _TOP) * share

    for x, label in chart.ticks:
        tick_x = place(x, 0)[0]
        drawing.stroke((tick_x, _TOP), (tick_x, floor + 3), color=GRID)
        drawing.text(tick_x, floor + 4 + size, label, size, align="left" if chart.unsigned else "center", color=GRAY)
    for level in levels:
        level_y = place(first, level)[1]
        drawing.rule(_LEFT, right, level_y, 0.4, GRID if level else GRAY)
        label = str(abs(level)) if chart.unsigned or not level else f"{level:+d}".replace("-", "−")
        drawing.label(_LEFT - 4, level_y, label, size, _LEFT - 4, align="right", color=GRAY)
    paths = [[place(*point) for point in track.points] for track in chart.tracks]
    # In a short race many teams take the same path, so the paths are moved slightly apart if there is room.
    if len(paths) > 2 and place(0, 0)[1] - place(0, 1)[1] > 4 * len(paths):
        offset = min(1.7, 2 * _TOP / len(paths))
        paths = [[(x, y + offset * (at - len(paths) // 2)) for x, y in path] for at, path in enumerate(paths)]
    heights = spread_apart([path[-1][1] for path in paths], 1.1 * size, _TOP, floor)
    styles = track_styles(chart.tracks)
    for index in reversed(range(len(paths))):  # so that the first track is drawn on top
        track, path = chart.tracks[index], paths[index]
        weight, (color, dashes) = _WEIGHTS[track.tone], styles[index]
        for part in split_into_dashes(path, *dashes) if dashes else [path]:
            drawing.stroke(*part, weight=weight, color=color)
        drawing.stroke((right + 1.5, path[-1][1]), (right + _ELBOW - 2, heights[index]), color=HAIRLINE)
        is_bold = track.tone in ("lead", "strong")
        drawing.label(right + _ELBOW, heights[index], track.label, size, label_width, bold=is_bold, color=color)
    return drawing


def track_styles(tracks: Sequence[Track]) -> list[tuple[str, Dashes]]:
    """Return each track's color and dashes. Every team keeps its own color, and those that are alike differ in dashes.

    A small race uses the dashes in turn, for a printer without color. In a crowded one the stragglers are gray.
    """
    is_crowded = len(tracks) > _MOST_DASHED_TRACKS
    styles: list[tuple[str, Dashes]] = []
    colored: list[tuple[Look, Dashes]] = []
    for track in tracks:
        if track.team is None or (is_crowded and track.tone == "faint"):
            styles.append((GRAY, _DASHES[1] if track.tone == "guide" else None))
            continue
        look = look_of(track.team)
        used_by_alike = Counter(dashes for other, dashes in colored if are_alike(look, other))
        used = Counter(dashes for _, dashes in ([] if is_crowded else colored[1:]))  # the first line is heavy
        uses = {one: (used_by_alike[one], used[one]) for one in _DASHES}
        dashes = min(uses, key=uses.__getitem__)
        colored.append((look, dashes))
        styles.append((team_color(look), dashes))
    return styles


def spread_apart(wanted: Sequence[float], gap: float, top: float, floor: float) -> list[float]:
    """Move the wanted heights so that they are at least `gap` apart, between `top` and `floor`, in the same order."""
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    placed = list(wanted)
    for index in order:
        placed[index] = max(placed[index], top)
        top = placed[index] + gap
    for index in reversed(order):
        placed[index] = min(placed[index], floor)
        floor = placed[index] - gap
    return placed


def reality_drawing(chart: RealityChart, rows: Sequence[RealityRow], width: float, pitch: float) -> Drawing:
    """Draw a row for each team: a gray bar from real to expected wins, then one in its color to its replay wins."""
    size = min(10.5, 0.48 * pitch + 0.5)
    drawing = Drawing(width, _KEY_HEIGHT + pitch * len(rows) + 2)
    name_width = min(0.33 * width, size * max(ems(row.entrant.name) for row in rows) + 1)
    left, right = name_width + 12, width - 10
    _reality_key(drawing, chart.baseline, "Bias, moves" if any(row.figures.moves for row in chart.rows) else "Bias")
    for share, figure in chart.ticks:
        x = left + share * (right - left)
        drawing.text(x, _KEY_HEIGHT - 4, str(figure), 8, align="center", color=GRAY)
        drawing.stroke((x, _KEY_HEIGHT), (x, drawing.height), color=GRID)
    marks = Drawing(width, drawing.height)
    for index, row in enumerate(rows):
        y = _KEY_HEIGHT + (index + 0.5) * pitch
        real, expected, wins = (left + share * (right - left) for share in (row.real, row.expected, row.wins))
        color = team_color(look_of(row.entrant))
        marks.label(0, y, row.entrant.name, size, name_width, height=pitch - 1)
        drawing.rule(0, width, y + pitch / 2, 0.3, GRID)
        marks.box(min(real, expected), y - 3.6, abs(real - expected), 3, HAIRLINE)
        marks.box(min(wins, expected), y + 0.6, abs(wins - expected), 3, color)
        _square(marks, real, y - 2.1, WHITE, GRAY)
        _square(marks, wins, y + 2.1, color, color)
        marks.box(expected - 0.6, y - 5, 1.2, 10, INK)
    whole = Drawing(width, drawing.height)
    whole.inset(0, 0, drawing)
    whole.inset(0, 0, marks)  # so that the bars lie over the grid
    return whole


def _square(drawing: Drawing, x: float, y: float, fill: str, outline: str) -> None:
    drawing.box(x - 2.4, y - 2.4, 4.8, 4.8, fill, outline, 0.7)


def _reality_key(drawing: Drawing, baseline: str, bias: str) -> None:
    x, y, size = 1.0, 8.0, 9.0
    # The mark's width, height, fill and outline, in the order in which a row is read.
    for label, (across, down, fill, outline) in {
        baseline: (4.8, 4.8, WHITE, GRAY),
        bias: (14, 3, HAIRLINE, "none"),
        "Expected": (1.2, 10, INK, "none"),
        "Luck": (14, 3, INK, "none"),
        "Replay wins": (4.8, 4.8, INK, INK),
    }.items():
        drawing.box(x, y - down / 2, across, down, fill, outline, 0.7)
        drawing.label(x + across + 4, y, label, size, drawing.width)
        x += across + 16 + size * ems(label)
