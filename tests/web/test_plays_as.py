"""Check that open pages notice a move, and that no page gives odds during a draft."""

from league.actions.support.access import local_access
from league.actions.teams import moves


def test_an_injury_changes_the_markers_and_the_pages(hmb, web, tmp_path):
    hmb("new", "tournament", "cup", "1996 Bulls", "1996 Grizzlies", "--best-of", "7")
    markers = "/c/cup/marker?of=results", "/c/cup/games/1/marker"
    pages = "/c/cup/games/1", "/c/cup/games/1/table", "/c/cup/standings", "/c/cup/teams/1"
    before = [web.get(address).text for address in markers]
    assert not any("without Jordan" in web.get(address).text for address in pages)
    request = moves.InjuryRequest(competition="cup", player="Michael Jordan", games=2)
    moves.injure(local_access(tmp_path / "hmb.db"), request)
    assert all(web.get(address).text != old for address, old in zip(markers, before, strict=True))
    assert all("72-10, without Jordan" in web.get(address).text for address in pages)


def test_the_draft_comes_before_odds_and_sheets(hmb, web):
    hmb("new", "season", "s", "--year", "1957", "--draft", "1957", "--follow", "Celtics")
    for address in ("/c/s/forecast", "/c/s/games/1", "/c/s/standings"):
        assert "The draft comes first" in web.get(address).text
    for command in (["forecast"], ["print", "scoresheets", "--out", "s.pdf"], ["print", "cards", "--out", "s.pdf"]):
        assert "The draft comes first" in hmb.refuses(*command, "s")


def test_a_phone_keeps_what_teams_play_as_once_that_differs(hmb, web):
    def kept_headings():
        return web.get("/c/s/standings").texts(".standings th:not(.extra)")

    hmb("new", "season", "s", "--year", "1957", "--games", "7")
    assert "Strk" in kept_headings() and "Plays as" not in kept_headings()
    hmb("injure", "s", "Cousy", "--games", "2")
    assert "Plays as" in kept_headings() and "Strk" not in kept_headings()
    assert any("without Cousy" in note for note in web.get("/c/s/standings").texts(".note:not(.explains)"))
    hmb("release", "s", "Sharman")
    assert "When fit" in web.get("/c/s/moves").texts("th")
