"""Test entering the results of games that were played on paper."""

import pytest

from tests.web import test_live_game

DAY = "/c/cup/days/1/scores"
EXAMPLE = [*map(str, test_live_game.EXAMPLE)]


@pytest.fixture(autouse=True)
def cup(hmb):
    hmb("new", "tournament", "cup", "Ants:49", "Bees:50", "Cats:40", "Dogs:60", "--seeding", "listed", "--best-of", 3)


def cells(**by_game):
    """Return the grid's fields for arguments such as g1=(visitor's points, home points, line score)."""
    columns = ("visitor_points", "home_points", "lines")
    return {
        f"{name}-{game[1:]}": str(text)
        for game, row in by_game.items()
        for name, text in zip(columns, row, strict=False)
    }


def scores(hmb):
    played = (game for game in hmb.export("cup")["games"] if game["home_points"] is not None)
    return {game["id"]: (game["visitor_points"], game["home_points"]) for game in played}


def test_a_days_scores_are_one_step_of_undo(hmb, web):
    page = web.press(DAY, "Save the scores", **cells(g1=(90, 99), g4=("", "", "25-22 30-28 21-24 26-27")))
    assert page.notices == ["Saved 2 scores."]
    assert scores(hmb) == {1: (90, 99), 4: (102, 101)}
    assert page.link("On to Day 2") == "/c/cup/days/2/scores"
    hmb("undo", "cup")
    assert scores(hmb) == {}


def test_going_on_to_the_next_day_stores_what_was_typed_or_stays_to_show_its_fault(hmb, web):
    hmb("score", "cup", 1, 90, 99)
    assert web.press(DAY, "On to Day 2 ›").path == "/c/cup/days/2/scores"
    refused = web.press(DAY, "On to Day 2 ›", **cells(g4=(80, 80)))
    assert refused.path == DAY and "game-4" in refused.faults
    assert web.press(refused, "On to Day 2 ›", **cells(g4=(80, 81))).path == "/c/cup/days/2/scores"
    assert scores(hmb) == {1: (90, 99), 4: (80, 81)}


@pytest.mark.parametrize("button", ["Save the score", "Save the rolls"])
def test_either_button_stores_a_score_or_the_rolls_but_neither_chooses_between_them(hmb, web, button):
    path, rolls = "/c/cup/games/1/scores", " ".join(EXAMPLE)
    assert "only one of the two" in web.press(path, button, rolls=rolls, **cells(g1=(1, 2))).faults["rolls"]
    web.press(path, button, rolls=rolls)
    web.press("/c/cup/games/4/scores", button, **cells(g4=(1, 2)))
    assert scores(hmb).keys() == {1, 4}


def test_a_teams_series_is_entered_at_once_but_never_out_of_order(hmb, web):
    page = web.press("/c/cup/teams/1/scores", "Save the scores", **cells(g2=(90, 99)))
    assert "comes after game 1" in page.faults["game-2"]
    web.press(page, "Save the scores", **cells(g1=(101, 99)))
    assert scores(hmb) == {1: (101, 99), 2: (90, 99)}


@pytest.mark.parametrize(
    ("row", "column", "why"),
    [
        ((99, 99), "home_points", "tied"),
        ((99, ""), "home_points", "both teams"),
        (("9o", 99), "visitor_points", "not a number"),
        (("-4", 99), "visitor_points", "not a number"),
        ((99, 10**8), "home_points", "at most"),
        ((99, 90, "1-1 2-2 3-3 4-5"), "lines", "add up to 10-11"),
        ((99, 90, "<b>"), "lines", "<b>"),
    ],
)
def test_every_fault_is_beside_its_cell_and_all_that_was_typed_is_kept(hmb, web, row, column, why):
    typed = cells(g1=row, g4=row)
    page = web.press(DAY, "Save the scores", **typed)
    assert why in page.faults["game-1"]
    assert [cell["name"] for cell in page.html.select("[aria-invalid]")] == [f"{column}-1", f"{column}-4"]
    assert {name: page.html.find(id=name)["value"] for name in typed} == typed
    assert scores(hmb) == {}


def test_a_result_entered_meanwhile_is_shown_and_never_overwritten(hmb, web):
    stale = web.get(DAY)
    hmb("score", "cup", 1, 111, 100)
    page = web.press(stale, "Save the scores", **cells(g1=(90, 99), g4=(95, 105)))
    assert "already, 111-100. You typed 90-99" in page.faults["game-1"]
    assert scores(hmb) == {1: (111, 100)}
    web.press(page, "Save the score")
    assert scores(hmb) == {1: (111, 100), 4: (95, 105)}


def test_a_game_begun_meanwhile_is_not_overwritten_without_a_warning(hmb, web):
    stale = web.get(DAY)
    web.press("/c/cup/games/1/table", "Roll space")
    page = web.press(stale, "Save the scores", **cells(g1=(90, 99)))
    assert "meanwhile" in page.faults["game-1"]
    assert "under way" in page.text


def test_a_whole_game_is_entered_from_its_rolls(hmb, web):
    page = web.press("/c/cup/games/1/scores", "Save the rolls", rolls=" ".join(EXAMPLE[:-1]))
    assert "Too few rolls" in page.faults["rolls"]
    assert page.html.textarea.text.split() == EXAMPLE[:-1]
    assert web.press(page, "Save the rolls", rolls=", ".join(EXAMPLE)).path == "/c/cup/games/1"
    assert scores(hmb) == {1: (111, 113)}
