"""Test the live game's page, without JavaScript."""

import re

import pytest

from engine.players.scorers import Rosters
from engine.rules.game import turns
from engine.rules.matchup import Setup, Team
from league.real_leagues.teams import parse_team
from league.web.live_game.scene import scene_of
from tests.engine.worked_games import WORKED_GAMES

TABLE = "/c/cup/games/1/table"
# The rules' own example for era-pace: a 60-win visitor at a 49-win team.
EXAMPLE = [35, 45, 64, 12, 56, 34, 14, 25, 22, 46, 61, 34, 51, 65, 21, 34, 11, 32, 53, 36, 26]


def start(hmb, visitor="Bees:60", home="Ants:49", *options):
    hmb("new", "tournament", "cup", home, visitor, "--seeding", "listed", "--best-of", 3, "--seed", 7, *options)


def score(page):
    return "-".join(page.texts("#visitor-points, #home-points"))


def position(page):
    return int(page.html.find(id="table")["data-position"])


def enter(web, page, *rolls):
    for roll in rolls:
        page = web.press(page, "Enter the roll", roll=str(roll))
    return page


@pytest.mark.long
def test_the_computer_rolls_the_game_that_it_would_have_played_alone(hmb, web):
    start(hmb)
    hmb("sim", "cup", "--games", 1)
    alone = hmb.export("cup")["games"][0]
    hmb("undo", "cup")
    page = web.get(TABLE)
    for roll in alone["rolls"]:
        page = web.press(page, "Roll space")
        assert page.texts(".reading b") == [str(roll)]
    assert hmb.export("cup")["games"][0] == alone
    assert score(page) == f"{alone['visitor_points']}-{alone['home_points']}"
    assert page.texts(".story h2")
    assert "lead the series 1-0" in page.text
    assert page.link("Play the next game") == "/c/cup/games/2/table"


def test_real_dice_are_tapped_or_typed_and_the_cell_that_counts_is_lit(hmb, web):
    start(hmb)
    page = web.press(TABLE, "Enter the roll", first="1", second="1")
    # Action Launch 11: the favorite has the advantage, 15-8 in the first quarter.
    assert page.texts(".chart .lit > *") == ["11", "BEE", "15-8", "14-8", "13-8", "12-7"]
    assert page.texts(".lit .counts") == ["15-8"]
    assert score(page) == "15-8"
    assert page.html.select_one(".own-dice[open]")
    assert score(enter(web, page, "1 5")) == "21-18"


@pytest.mark.parametrize("game", WORKED_GAMES)
def test_the_lit_cell_the_sheet_and_the_board_agree_with_the_worked_games(game):
    wins = [int(game["visitor_wins"]), int(game["home_wins"])]
    teams = [Team(name, won, 82 - won) for name, won in zip(("Bees", "Ants"), wins, strict=True)]
    setup = Setup(*teams, frozenset(game["rules"].split()), tuple(game["referees"].split()))
    rolls = [*map(int, game["rolls"].split())]
    for made, turn in enumerate(turns(setup, rolls), 1):
        scene = scene_of(setup, Rosters(), tuple(rolls[:made]), (parse_team("Bees:41"), parse_team("Ants:41")))
        (row,) = (row for row in scene.rolled_on.rows if row.roll == turn.roll)
        if len(row.cells) == 1 or turn.before.held or turn.events[0].kind == "coach's roll":
            continue
        text, mark = row.cells[scene.rolled_on.column if row.column is None else row.column]
        gains = [team.gain for team in scene.teams]
        if turn.before.needs_die:
            to, _, points = text.partition(" +")
            if to != "trailing":
                assert gains == [
                    9 + int(points) * (to in (side, "both")) if points else 9 for side in ("visitor", "home")
                ]
        elif "-" in text:
            assert text == "{}-{}".format(*(gains[::-1] if row.side else gains))
        else:
            is_shot = scene.rolled_on.title != "Big Plays"
            assert sum(gains) == (0 if mark == "HU" else 3 if mark == "HF" and is_shot else int(text))
    final = int(game["visitor_points"]), int(game["home_points"])
    assert tuple(sum(sum(row.gains[side]) for row in scene.sheet) for side in (0, 1)) == final
    assert [roll for row in scene.sheet for roll in row.rolls] == rolls
    assert " ".join(f"{line[0]}-{line[1]}" for _, line in scene.periods) == game["lines"]
    across = [x for x, _ in scene.chance.points]
    assert across == sorted(set(across))
    assert scene.chance.points[-1] == pytest.approx((100, 100 * (final[1] > final[0])))


def test_the_chance_before_the_tip_matches_the_rules(hmb, web):
    start(hmb, "Bees:41", "Ants:50", "--rules", "true-to-record")
    page = web.get(TABLE)
    assert page.texts(".chance b") == ["29%", "71%"]
    assert "Swing 2 to ANT" in page.text
    # The first two underdog rows now go to the favorite.
    assert [row.th.text for row in page.html.select(".chart tr:has(.owner.home)")][:5] == ["11", "12", "13", "14", "15"]


@pytest.mark.long
def test_era_pace_is_on_the_board_and_under_the_chart(hmb, web, tmp_path):
    (tmp_path / "teams.csv").write_text("name,wins,pace\nAnts,49,70\nBees,60,70\n")
    hmb("new", "tournament", "cup", "--teams", "teams.csv", "--seeding", "listed", "--rules", "era-pace")
    page = enter(web, TABLE, EXAMPLE[0])
    assert "Era pace −35" in page.text
    assert "Era pace: −3 to both teams." in page.text
    assert score(enter(web, page, *EXAMPLE[1:])) == "76-78"


def test_a_check_takes_one_die(hmb, web):
    start(hmb, "Bees:60", "Ants:28", "--rules", "experience")
    page = enter(web, TABLE, "14", "56", "51", "36", "66")
    assert "Roll one die" in page.text
    assert len(page.html.select(".faces")) == 1
    assert "one die" in enter(web, page, "44").faults["typed-roll"]
    assert len(web.press(page, "Enter the roll", first="4").html.select(".dice .die")) == 1


@pytest.mark.parametrize("typed", ["77", "", "<b>", "3"])
def test_an_impossible_roll_comes_back_as_typed_and_stores_nothing(hmb, web, typed):
    start(hmb)
    page = enter(web, TABLE, typed)
    assert page.faults["typed-roll"]
    assert page.html.select_one(".own-dice[open] #typed-roll")["value"] == typed
    assert position(web.get(TABLE)) == 0


def test_a_game_resumes_steps_back_and_is_finished(hmb, web):
    start(hmb)
    enter(web, TABLE, "11", "15")
    page = web.get(web.get("/c/cup/").link("Resume"))
    assert score(page) == "21-18"
    page = web.press(page, "‹ Step back")
    assert (score(page), page.notices) == ("15-8", [])
    assert "Final" in web.press(page, "Finish it for me ›").texts(".clock b")
    assert hmb.export("cup")["games"][0]["rolls"][0] == 11


@pytest.mark.parametrize("button", ["Roll space", "‹ Step back", "Finish it for me ›"])
def test_neither_a_second_press_nor_a_stale_tab_changes_the_game(hmb, web, button):
    start(hmb)
    page = enter(web, TABLE, "11", "15")
    stale = web.get(TABLE)
    once = position(web.press(page, button))
    assert position(web.press(page, button)) == once
    refused = web.press(stale, "Roll space")
    assert position(refused) == once
    assert re.search("meanwhile|already played", refused.notices[0])


def test_a_game_that_must_wait_for_its_series_has_no_dice(hmb, web):
    start(hmb)
    page = web.get("/c/cup/games/2/table")
    assert "comes after game 1" in page.text and page.link("To game 1") == "/c/cup/games/1/table"
    assert not page.html.select("form")


def test_a_replay_gives_nothing_away_on_the_way_in_or_before_its_end(hmb, web):
    start(hmb)
    before = web.get(TABLE)
    hmb("roll", "cup", 1, "--rolls", " ".join(map(str, EXAMPLE)))
    marker = web.client.get("/c/cup/marker").json
    page = web.get("/c/cup/watch")
    assert not re.search("111|113", page.text)
    page = web.get(page.link("Game 1"))
    assert page.texts(".chance, .sheet, .quarters, .club") == before.texts(".chance, .sheet, .quarters, .club")
    for _ in EXAMPLE:
        assert not re.search("111-113|113-111|series", page.text)
        page = web.get(page.link("Next roll"))
    assert score(page) == "111-113"
    assert "Ants lead the series 1-0" in page.text
    assert web.client.get("/c/cup/marker").json == marker


def test_a_game_can_be_auto_played_unseen_and_then_watched(hmb, web):
    start(hmb)
    page = web.press("/c/cup/games/1", "Auto-play and watch")
    assert (page.path, score(page), page.notices) == ("/c/cup/games/1/watch", "0-0", [])


def test_only_a_rolled_game_can_be_watched(hmb, web):
    start(hmb)
    hmb("score", "cup", 1, 90, 99)
    assert "without its rolls" in web.get("/c/cup/games/1/watch", 404).text
    assert "has not been played" in web.get("/c/cup/games/2/watch", 404).text
    assert web.get(TABLE).path == "/c/cup/games/1"


def test_the_last_roll_can_be_taken_back_on_the_final_screen(hmb, web):
    start(hmb)
    page = web.press(enter(web, TABLE, *EXAMPLE), "‹ Step back")
    assert position(page) == len(EXAMPLE) - 1 and hmb.json("status", "cup")["played"] == 0
    assert score(enter(web, page, EXAMPLE[-1])) == "111-113"


@pytest.mark.parametrize("table", [TABLE, "/game?do=play&visitor=Bees:60&home=Ants:49"])
@pytest.mark.parametrize("rolls", [(), (11, 15)])
def test_one_step_back_undoes_a_finish(hmb, web, table, rolls):
    start(hmb)
    finished = web.press(enter(web, web.get(table), *rolls), "Finish it for me ›")
    assert position(web.press(finished, "‹ Step back")) == len(rolls)


def test_an_ending_that_later_games_depend_on_cannot_be_taken_back(hmb, web):
    hmb("new", "tournament", "cup", "Ants:60", "Bees:50", "Cats:40", "Dogs:30")
    final = web.press(TABLE, "Finish it for me ›")
    hmb("sim", "cup")
    assert "Later games depend on" in web.press(final, "‹ Step back").notices[0]
    assert hmb.json("status", "cup")["played"] == 3


def test_a_refused_list_of_rolls_stays_on_a_page_that_can_be_fetched_again(hmb, web):
    start(hmb)
    refused = web.press("/c/cup/games/1/scores", "Save the rolls", rolls="35 47")
    assert refused.texts("textarea") == ["35 47"]
    web.get(refused.response.request.full_path, headers={"Hmb-Refresh": "1"})


def test_the_box_score_fills_in_roll_by_roll(hmb, web):
    start(hmb, "1986 Celtics", "1996 Bulls")
    page = web.get(TABLE)
    for highlights, roll in enumerate((11, 12), 1):
        page = enter(web, page, roll)
        assert "-".join(page.texts(".agate .totals td:last-child")) == score(page)
        assert page.texts(".agate .totals td:nth-child(2)") == [str(5 * 4 * highlights)] * 2
