"""Test the geometry of brackets of every shape. Checking the drawings is far quicker than checking PDFs."""

from itertools import combinations, pairwise

import pytest

from league.reports.graphics.drawing import ACCENT
from league.reports.graphics.metrics import ems
from league.reports.paper.pages import bracket_pages
from league.reports.paper.sizes import paper_size
from tests.builders import played, season, tournament

SIZES = [2, 3, 4, 6, 9, 16, 17, 32, 33, 50, 64, 72]
OPTIONS = [{}, {"third_place": True, "best_of": "3"}, {"reseed": True, "third_place": True}, {"format": "double"}]
YEARS = [1947, 1949, 1950, 1951, 1954, 1955, 1967, 1971, 1975, 1980, 1984, 2020, 2024]


def text_area(x, y, text):
    width = ems(text.text, text.bold) * text.size
    left = x + text.x - width * {"left": 0, "center": 0.5, "right": 1}[text.align]
    return left, y + text.y - 0.7 * text.size, left + width, y + text.y + 0.15 * text.size


def areas_of(page):
    """Return the areas of a page's boxes, of the text between them, and of each segment of their connectors."""
    boxes, texts, connectors = [], [text_area(0, 0, text) for text in page.texts], []
    for x, y, panel in page.insets:
        boxes += [(x + dx, y + dy, x + dx + box.width, y + dy + box.height) for dx, dy, box in panel.insets]
        texts += [text_area(x, y, text) for text in panel.texts]
        for stroke in panel.strokes:
            for (x0, y0), (x1, y1) in pairwise(stroke.points):
                connectors.append((x + min(x0, x1), y + min(y0, y1), x + max(x0, x1), y + max(y0, y1)))
    return boxes, texts, connectors


def overlap(one, other):
    return min(one[2] - other[0], other[2] - one[0], one[3] - other[1], other[3] - one[1]) > 0.1


def assert_well_laid_out(situation):
    for paper in ("letter", "a4"):
        drawn = 0
        for page in bracket_pages(situation, paper_size(paper)):
            boxes, texts, connectors = areas_of(page)
            drawn += len(boxes)
            for left, top, right, bottom in boxes + texts:
                assert min(left, top, page.width - right, page.height - bottom) > -0.1
            assert not [pair for pair in combinations(boxes + texts, 2) if overlap(*pair)]
            assert not [
                (connector, area) for connector in connectors for area in boxes + texts if overlap(connector, area)
            ]
        # There is one box for each series, and one for the champion.
        assert drawn == 1 + sum(not state.needless for state in situation.series.values())


@pytest.mark.parametrize("options", OPTIONS, ids=str)
@pytest.mark.parametrize("size", SIZES)
def test_nothing_overlaps_in_a_tournament(size, options):
    if size < 4 and options.get("third_place"):
        options = {}
    competition = tournament(size, **options)
    for games in (0, size // 2 + 1, None):
        assert_well_laid_out(played(competition, games))


@pytest.mark.parametrize("year", YEARS)
def test_nothing_overlaps_in_any_era(year):
    assert_well_laid_out(played(season(year), 0))
    assert_well_laid_out(played(season(year, playoffs_only=True)))


def test_nothing_overlaps_in_the_largest_field():
    assert_well_laid_out(played(tournament(512, format="double"), 0))


@pytest.mark.parametrize("teams, groups, advance", [(8, 2, 2), (12, 3, 2), (24, 6, 3), (64, 16, 2)])
def test_nothing_overlaps_after_a_group_stage(teams, groups, advance):
    competition = tournament(teams, format="groups", groups=groups, advance=advance)
    assert_well_laid_out(played(competition, 0))
    assert_well_laid_out(played(competition))


@pytest.mark.parametrize("competition", [season(2024), season(1986), tournament(64)], ids=range(3))
def test_each_rounds_heading_stands_over_its_own_boxes_with_none_between(competition):
    situation = played(competition, 0)
    _, _, panel = bracket_pages(situation, paper_size("letter"))[0].insets[0]
    boxes = [(x, y, x + box.width) for x, y, box in panel.insets if x + box.width < panel.width / 2]
    titles = [one.title for one in competition.format.rounds if one.stage != "play-in"][:-1]
    for title, start in zip(titles, sorted({left for left, _, _ in boxes}), strict=True):
        (text,) = (one for one in panel.texts if one.text == title and one.align == "left")
        beneath = [box for box in boxes if box[0] <= text.x + 1 <= box[2] and box[1] > text.y]
        assert min(beneath, key=lambda box: box[1])[0] == start


def test_a_dashed_connector_takes_the_play_in_loser_to_the_deciding_game():
    _, _, panel = bracket_pages(played(season(2024), 0), paper_size("letter"))[0].insets[1]
    first, _, decider = sorted((x, y, box) for x, y, box in panel.insets if x < panel.width / 2)
    dashes = [one.points for one in panel.strokes if one.color == ACCENT and one.points[0][0] < panel.width / 2]
    assert dashes[0][0] == pytest.approx((first[0] + first[2].width, first[1] + first[2].height / 2))
    x, y = dashes[-1][-1]
    assert -2 < x - decider[0] < decider[2].width and -2 < y - decider[1] < decider[2].height / 2
    assert [text.text for text in panel.texts].count("loser") == 2
