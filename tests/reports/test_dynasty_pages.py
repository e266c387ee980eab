import pytest
from bs4 import BeautifulSoup
from pypdf import PdfReader

from tests.reports.paper.pdf_checks import assert_tidy, read_pdf

AWKWARD = "<b>Owls</b> & Co"


@pytest.fixture(autouse=True)
def _first_season(hmb):
    hmb("new", "tournament", "cup", "Otters:55", f"{AWKWARD}:41", "1996 Bulls", "--format", "round-robin", "--seed", 1)
    hmb("team", "cup", "Otters", "--owner", "Ann")
    hmb("sim", "cup")


def files(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.long
def test_the_site_of_a_dynasty_has_every_season_and_no_link_is_broken(hmb, tmp_path):
    site = tmp_path / "site"
    hmb("site", "cup", "--out", site)
    alone = files(site)
    assert not [name for name in alone if "season" in name or "history" in name]
    hmb("next", "cup")
    hmb("sim", "cup-2")
    assert "replaced" not in hmb.run("site", "cup-2", "--out", site).err
    assert {"season-1/games/1.html", "season-2/offseason.html", "franchises/3.html", "owners/1.html"} <= files(site)
    reached, waiting = set(), [site / "index.html"]
    while waiting:
        if (path := waiting.pop()) not in reached:
            reached.add(path)
            html = BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")
            targets = {
                (path.parent / one["href"].partition("#")[0]).resolve() for one in html.select("[href]:not(.skip)")
            }
            assert all(target.exists() for target in targets), path
            waiting += [target for target in targets if target.suffix == ".html"]
    assert reached == set(site.rglob("*.html"))
    assert AWKWARD in BeautifulSoup((site / "table.html").read_text(encoding="utf-8"), "html.parser").text
    hmb("delete", "cup-2", "--yes")
    hmb("site", "cup", "--out", site)
    assert files(site) == alone and not list(site.glob("season-*"))


@pytest.mark.long
@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_the_record_book_has_its_chapters_and_a_page_for_each_franchise(hmb, paper):
    hmb("next", "cup")
    hmb("sim", "cup-2")
    hmb("print", "history", "cup", "--out", "book.pdf", "--paper", paper)
    assert_tidy(read_pdf("book.pdf"))
    pages = [page.extract_text() for page in PdfReader("book.pdf").pages]
    assert "The record book" in pages[0] and "Season 2" in pages[2] and "Michael Jordan" in "".join(pages)
    for name, page in zip(("1996 Chicago Bulls", AWKWARD, "Otters"), pages[-3:], strict=True):
        assert name in page


def test_a_season_with_no_games_has_a_record_book_too(hmb, tmp_path):
    hmb("new", "tournament", "new", "Ants:40", "Bees:30")
    hmb("print", "history", "new", "--out", "book.html")
    assert "Not decided" in (tmp_path / "book.html").read_text(encoding="utf-8")


def test_a_banner_in_the_record_book_has_its_champions_color(hmb, tmp_path):
    hmb("new", "tournament", "green", "1986 Celtics", "1984 Celtics")
    hmb("sim", "green")
    hmb("print", "history", "green", "--out", "book.html")
    banner = (tmp_path / "book.html").read_text(encoding="utf-8").partition('<div class="pennant"')[2]
    assert 'fill="#007a33"' in banner.partition("</div>")[0]  # the Celtics' green, in seeds/nba/colors.csv
