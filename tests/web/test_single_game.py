"""Test an exhibition game, which belongs to no competition."""

import pytest

from tests.web.test_live_game import EXAMPLE, enter, position, score


def choose(web, do="play", **typed):
    return web.get("/game", query_string={"do": do, "style": "printed", "best_of": ""} | typed)


def test_a_seed_gives_the_commands_game_and_scorers_and_nothing_is_stored(hmb, web, tmp_path):
    teams = {"visitor": "1996 Bulls", "home": "1997 Bulls"}
    page = choose(web, **teams, rules="referees", seed=4)
    told = hmb.json("play", *teams.values(), "--rules", "referees", "--seed", 4)
    page = web.press(web.press(page, "Roll space"), "Finish it for me ›")
    assert " ".join(page.texts(".sheet tbody td:nth-child(2)")).split() == [*map(str, told["rolls"])]
    assert score(page) == f"{told['visitor_points']}-{told['home_points']}"
    assert page.texts(".chance small") == ["1996", "1997"]
    name, _, points = page.texts(".scorers li")[0].rpartition(" ")
    report = hmb("play", *teams.values(), "--rules", "referees", "--seed", 4)
    assert any(name in line and points in line.split() for line in report.splitlines())
    assert not list(tmp_path.glob("*.db"))


def test_a_year_may_be_typed_in_two_digits(web):
    assert "1986 Boston Celtics" in choose(web, "odds", visitor="86 celtics", home="Route 66:40").text
    assert "1986 Boston Celtics at 1996 Chicago Bulls" in choose(web, visitor="86 celtics", home="96 bulls").text


def test_real_dice_step_back_and_a_bookmark(web):
    page = enter(web, choose(web, visitor="Bees:60", home="Ants:49"), *EXAMPLE[:3])
    assert "cannot show" in enter(web, page, 70).faults["typed-roll"]
    page = web.get(web.press(page, "‹ Step back").response.request.full_path)
    assert position(page) == 2
    page = enter(web, page, *EXAMPLE[2:])
    assert page.texts(".story h2") == ["Ants 113, Bees 111"]


@pytest.mark.long
def test_the_report_is_a_download(web):
    page = web.press(choose(web, visitor="Bees:60", home="Ants:49"), "Finish it for me ›")
    answer = web.client.get(web.get_when_ready(page.link("Download the report")).link("Download"))
    assert answer.data.startswith(b"%PDF")
    assert answer.headers["Content-Disposition"].startswith("attachment")


def test_the_odds_match_the_rules(web):
    page = choose(web, "odds", visitor="Bees:41", home="Ants:60", best_of="3")
    game, away = 0.697658111, 1 - 0.325123960  # the heavy favorite at home, and on the road
    series = game * away + game * (game * (1 - away) + (1 - game) * away)
    assert page.texts(".odds b:last-child") == ["69.8%", f"{series:.1%}"]
    assert "Overtime: 4.5%" in page.text


@pytest.mark.parametrize("typed", ["", "1896 Bulls", "Otters:900", "<b>Bulls"])
def test_a_team_that_is_not_there_comes_back_beside_its_field(web, typed):
    page = choose(web, visitor="Bees:41", home=typed)
    assert list(page.faults) == ["home"]
    assert page.html.find(id="home")["value"] == typed


@pytest.mark.parametrize("rest", ["", "&seed=x", "&seed=1&rolls=99", "&seed=1&rolls=4", "&seed=" + "9" * 19])
def test_a_broken_address_is_refused_without_crashing(web, rest):
    assert web.client.get(f"/game/table?visitor=A:1&home=B:2{rest}").status_code in (400, 404)
