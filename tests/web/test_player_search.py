"""Check the page that searches the real players."""

import pytest


def test_the_form_alone_finds_players_by_any_figure(web):
    text = web.get("/players?year=1961-62&position=G&figure1=rebounds&min1=12").text
    assert "Oscar Robertson" in text and "1 card." in text and "30.8" in text


def test_the_next_page_keeps_the_search(web):
    first = web.get("/players?year=1962&sort=average")
    assert "Wilt Chamberlain" in first.text
    second = web.get(first.link("Next ›")).text
    assert "Wilt Chamberlain" not in second and "Cards 51 to 100" in second


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("year=1900", "There is no season 1900"),
        ("min1=3", "Choose the figure"),
        ("figure1=age&max1=old", "is not a number"),
        ("name=<b>zzz&page=-4", "No player fits"),
    ],
)
def test_a_bad_search_gets_a_sentence(web, query, message):
    assert message in web.get(f"/players?{query}").text


def test_the_picker_gets_labels(web):
    assert web.client.get("/players/suggestions?like=1996 michael jor").json[0]["name"] == "1996 Michael Jordan (CHI)"
