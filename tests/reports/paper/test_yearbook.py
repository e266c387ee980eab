"""Test the printed yearbook."""

import re

import pytest
from pypdf import PdfReader

from league.competition.resolver import resolve
from league.reports.paper.books.game_log import log_in_columns
from league.reports.paper.books.yearbook import print_yearbook
from league.reports.paper.output import PrintOptions
from league.reports.views.document import Cell, Header, Table, plain_row
from tests.builders import better_seed_wins, played, season, tournament
from tests.reports.paper.pdf_checks import A4, LETTER, assert_tidy, read_pdf
from tests.reports.paper.printing import print_to
from tests.reports.small_leagues import AWKWARD, renamed, rolled_game

LONG_NAMES = [
    "W" * 60,
    "Wolverhampton-on-Sea Metropolitan Wanderers Basketball and Social Club, Reserves",
    "Ολυμπιακός",
]


def bookmarks(path):
    """Return the page number, counted from 1, of each bookmark at either level, keyed by its title."""
    reader = PdfReader(path)
    marks = [mark for entry in reader.outline for mark in (entry if isinstance(entry, list) else [entry])]
    return {mark.title: reader.get_destination_page_number(mark) + 1 for mark in marks}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    out, steps = tmp_path_factory.mktemp("book") / "book.pdf", []
    situation = resolve(tournament(4, format="groups", groups=1, advance=2, legs=6, best_of="3"), better_seed_wins)
    printed = print_to(out, print_yearbook, situation, progress=lambda *step: steps.append(step))
    return out, printed, read_pdf(out), steps


@pytest.mark.long
def test_contents_and_bookmarks_lead_to_each_chapter(book):
    out, printed, pages, _ = book
    chapters = ["The champion", "The story", "Standings", "The races", "The bracket", "The deciding series", "Records"]
    chapters += ["Replay vs. real", "Team 1", "Team 2", "Team 3", "Team 4", "Certificate"]
    marks = bookmarks(out)
    assert [marks[title] for title in chapters] == list(range(3, 16)) and (printed.pages, printed.warnings) == (15, [])
    for title in chapters:
        assert re.search(rf"{title} {marks[title]}\b", pages[1].text)
        assert pages[marks[title] - 1].has(title)


@pytest.mark.long
def test_the_champion_is_on_the_cover_its_page_and_the_certificate(book):
    pages = book[2]
    assert pages[0].has("CHAMPION Team 1") and pages[0].size == LETTER
    assert pages[2].has("Team 1 beat Team 2 2-0 to take the title.") and pages[2].has("20-0")
    assert pages[-1].has("This is to certify that Team 1")


@pytest.mark.long
def test_pages_are_tidy_numbered_and_without_bitmaps(book):
    out, _, pages, _ = book
    assert_tidy(pages)
    assert all(page.text.endswith(f"Page {number} of 15") for number, page in enumerate(pages[1:-1], 2))
    assert not any(page.images for page in PdfReader(out).pages)


@pytest.mark.long
def test_a_team_with_a_roster_and_a_short_series_keeps_to_one_page(tmp_path):
    situation = played(tournament(["1986 Celtics", "1987 Lakers"], best_of="9"))
    assert 5 <= len(situation.played) <= 8
    print_to(tmp_path / "book.pdf", print_yearbook, situation)
    marks = bookmarks(tmp_path / "book.pdf")
    assert marks["Certificate"] - marks["1986 Boston Celtics"] == 2


@pytest.mark.long
def test_the_champion_keeps_to_one_page_with_twelve_rivals_and_eight_places(tmp_path):
    print_to(tmp_path / "book.pdf", print_yearbook, resolve(tournament(13, format="round-robin"), better_seed_wins))
    marks = bookmarks(tmp_path / "book.pdf")
    assert marks["The story"] - marks["The champion"] == 1


@pytest.mark.long
def test_progress_rises_in_many_steps_to_the_end(book):
    steps = book[3]
    assert steps == sorted(steps) and len(steps) > 3 and steps[0][0] == 0 and steps[-1][0] == steps[-1][1]


@pytest.mark.long
def test_long_and_awkward_names_stay_inside_the_margins(tmp_path):
    names = [*LONG_NAMES, *AWKWARD[:3]]
    situation = played(renamed(tournament(6, format="groups", groups=2), names)._replace(name='"M' * 40))
    print_to(tmp_path / "book.pdf", print_yearbook, situation, paper="a4")
    pages = read_pdf(tmp_path / "book.pdf")
    assert_tidy(pages)
    assert pages[0].size == A4 and set(names) <= bookmarks(tmp_path / "book.pdf").keys()
    assert all(pages[1].has(name) for name in names[2:])


def yearbook_html(situation, tmp_path):
    assert print_to(tmp_path / "book.html", print_yearbook, situation).pages is None
    return (tmp_path / "book.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("games", [0, 4, None])
@pytest.mark.parametrize("format", ["single", "double", "round-robin", "groups", "swiss"])
def test_every_format_at_every_stage_has_the_right_chapters(format, games, tmp_path):
    page = yearbook_html(played(tournament(8, format=format), games), tmp_path)
    ids = set(re.findall(r' id="([^"]+)"', page))
    assert set(re.findall(r'href="#([^"]+)"', page)) == ids
    assert ("bracket" in ids) == (format in ("single", "double", "groups"))
    assert ("races" in ids) == (format in ("round-robin", "groups", "swiss") and games != 0)
    assert ("decider" in ids) == ("records" in ids) == (games != 0)
    assert ("Where it stands" in page) == (games is not None)


def test_a_season_has_a_race_for_each_conference_and_division(tmp_path):
    page = yearbook_html(played(season(1977), 200), tmp_path)
    races = page[page.index('id="races"') : page.index('id="bracket"')]
    titles = ["Eastern Conference", "Western Conference", "Atlantic", "Central", "Midwest", "Pacific"]
    assert re.findall("<h2>(.*)</h2>", races) == titles
    assert page.count('id="team-') == 22


def test_the_deciding_game_has_its_commentary(tmp_path):
    page = yearbook_html(rolled_game(), tmp_path)
    assert all(part in page for part in ("<h3>1st quarter</h3>", "<b>4-7</b>", "<b>108-109</b>"))


@pytest.mark.long
def test_the_contents_links_lead_to_the_pages_that_they_number(book):
    out, _, pages, _ = book
    reader, marks = PdfReader(out), bookmarks(out)
    links = [one.get_object() for one in reader.pages[1]["/Annots"]]
    numbers = {page.indirect_reference.idnum: number for number, page in enumerate(reader.pages, 1)}
    assert len(links) == 14
    for link in links:
        left, bottom, right, top = map(float, link["/Rect"])
        chars = [char for char in pages[1].chars if left <= char["x0"] <= right and bottom <= char["y0"] <= top]
        title = "".join(char["text"] for char in chars if "Bold" not in char["fontname"])
        assert numbers[link["/Dest"][0].idnum] == marks[title]


@pytest.mark.long
def test_contents_and_chapters_of_several_pages_still_have_the_right_numbers(tmp_path):
    (folder := tmp_path / "mine/paper").mkdir(parents=True)
    (folder / "custom.css").write_text(".contents a { padding: 50pt 0 } #standings td { padding: 200pt 0 }")
    printed = print_yearbook(played(tournament(2), 0), PrintOptions(templates=folder.parent))
    (tmp_path / "book.pdf").write_bytes(printed.content)
    marks, pages = bookmarks(tmp_path / "book.pdf"), read_pdf(tmp_path / "book.pdf")
    assert marks["The bracket"] > marks["Standings"] + 1
    assert marks["Where it stands"] > 3 and f"Standings {marks['Standings']}\n" in pages[1].text


def test_real_teams_bring_leaders_awards_and_rosters(tmp_path):
    page = yearbook_html(played(tournament(["1986 Celtics", "1986 Rockets"], best_of="3")), tmp_path)
    assert all(part in page for part in ('id="players"', "Finals MVP", "Coach: K.C. Jones", "Player of the game"))


def test_the_longest_and_widest_game_log_fits_one_band_of_four_columns():
    rows = [plain_row("May 28", "vs MEM", Cell("W 149-145 3OT", game % 3 > 0), "60-22") for game in range(112)]
    columns = [Header(key, key.capitalize()) for key in ("date", "opponent", "result", "record")]
    (band,) = log_in_columns(Table("", columns, rows), 523).bands
    assert [sum(streak.text.count("\n") + 1 for streak in column) for column in band] == [28] * 4
    assert [streak.won for streak in band[0][:3]] == [False, True, False]


@pytest.mark.parametrize(("title", "times"), [("", 0), ("Russell's year", 1)])
def test_the_certificate_names_the_season_under_a_title_of_the_users_own(title, times, tmp_path):
    situation = played(season(1957, playoffs_only=True)._replace(title=title))
    certificate = (
        yearbook_html(situation, tmp_path).partition('id="certificate"')[2].partition('class="competition"')[2]
    )
    assert certificate.partition("</p>")[2].count("1956–57") == times


@pytest.mark.long
def test_a_cups_awards_take_one_page_and_its_leaders_two(tmp_path):
    print_to(tmp_path / "book.pdf", print_yearbook, played(tournament(["2000 Lakers", "1996 Bulls"], seed=3)))
    marks = bookmarks(tmp_path / "book.pdf")
    assert (marks["Leaders"] - marks["Awards"], marks["Records"] - marks["Leaders"]) == (1, 2)
    assert read_pdf(tmp_path / "book.pdf")[marks["Awards"] - 1].has("assists a game")


@pytest.mark.long
def test_teams_with_long_rosters_and_forty_games_keep_to_a_page_each(tmp_path):
    situation = played(season(2024, seed=2, league="wnba", rules="true-to-history", real_opponents=True))
    print_to(tmp_path / "book.pdf", print_yearbook, situation)
    marks = bookmarks(tmp_path / "book.pdf")
    assert marks["Certificate"] - marks["Atlanta Dream"] == 12
