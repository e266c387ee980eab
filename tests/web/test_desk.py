"""Test the commissioner's desk: corrections, undo, teams, ties, rosters and imports."""

from io import BytesIO
from pathlib import Path

import pytest

from league.actions.games.rolling import RollRequest, roll
from league.actions.queries import loading, summaries
from league.actions.support.access import local_access

FIVE = ["Al Ames", "Bo Best", "Cy Cole", "Di Dunn", "Ed Earl"]


def situation(name="cup"):
    return loading.load(local_access("hmb.db"), name).situation


def points(number, name="cup"):
    score = situation(name).by_number[number].score
    return score and (score.visitor_points, score.home_points)


@pytest.fixture
def cup(hmb):
    hmb("new", "tournament", "cup", "Ants:60", "Bees:50", "Cats:40", "Dogs:30", "--seed", 1)


@pytest.fixture
def played(hmb, cup):
    for number in (1, 2, 3):
        hmb("score", "cup", number, 90, 100)


def test_a_correction_that_voids_nothing_is_stored_at_once(web, played):
    page = web.press("/c/cup/desk/games/1", "Save the score", home_points="101")
    assert page.path == "/c/cup/games/1" and points(1) == (90, 101) and points(3) == (90, 100)


@pytest.mark.parametrize(
    ("button", "typed", "after"),
    [("Save the score", {"visitor_points": "110"}, (110, 100)), ("Clear the result", {}, None)],
)
def test_what_would_be_voided_is_shown_first(web, played, button, typed, after):
    asking = web.press("/c/cup/desk/games/1", button, **typed)
    assert [one["href"] for one in asking.html.select("main .card")] == ["/c/cup/games/3"] and points(1) == (90, 100)
    web.press(asking, "Go ahead and clear it")
    assert points(1) == after and 3 not in situation().competition.results


def test_confirming_never_voids_a_result_entered_since(web, hmb, played):
    asking = web.press("/c/cup/desk/games/1", "Save the score", visitor_points="110")
    hmb("score", "cup", 3, 77, 70)
    assert "meanwhile" in web.press(asking, "Go ahead and clear it").faults[None]
    assert (points(1), points(3)) == ((90, 100), (77, 70))


@pytest.mark.parametrize(
    ("typed", "field"),
    [({"visitor_points": "9o"}, "visitor_points"), ({"home_points": "90"}, "home_points"), ({"lines": "1-2"}, "lines")],
)
def test_a_bad_score_comes_back_as_typed(web, played, typed, field):
    page = web.press("/c/cup/desk/games/1", "Save the score", **typed)
    assert list(page.faults) == [field] and page.form("Save the score")[1][field] == typed[field]


def test_a_stale_tab_overwrites_no_note(web, hmb, cup):
    stale = web.get("/c/cup/desk/games/1")
    hmb("note", "cup", 1, "Theirs")
    page = web.press(stale, "Save the note", text="Mine")
    assert "It now reads: Theirs" in page.text and situation().competition.notes == {1: "Theirs"}
    web.press(page, "Save the note")
    assert situation().competition.notes == {1: "Mine"}


def test_a_game_is_found_by_its_number(web, played):
    assert web.get("/c/cup/desk/games?game=2").path == "/c/cup/desk/games/2"
    assert list(web.get("/c/cup/desk/games?game=9").faults) == ["game"]


def test_undo_happens_once_and_never_to_a_change_that_was_not_seen(web, hmb, played):
    log = web.get("/c/cup/log")
    web.press(log, "Undo")
    web.press(log, "Undo")
    assert set(situation().competition.results) == {1, 2}
    stale = web.get("/c/cup/desk/")
    web.press("/c/cup/log", "Redo")
    assert "meanwhile" in web.press(stale, "Undo").notices[0] and set(situation().competition.results) == {1, 2, 3}
    assert web.get("/c/cup/log").texts("td:first-child")[:2] == ["redo scoring game 3", "undo scoring game 3"]


def test_a_rename_and_its_undoing_lead_to_the_new_address(web, cup):
    renamed = web.press("/c/cup/desk/", "Rename", new_name="a/b")
    assert renamed.path == "/c/a~2Fb/desk/" and web.press(renamed, "Undo").path == "/c/cup/log"


def test_the_title_and_the_followed_teams_can_be_changed(web, cup):
    assert list(web.press("/c/cup/desk/", "Save the title", title="x" * 81).faults) == ["title"]
    web.press("/c/cup/desk/", "Save the title", title="<i>The</i> Cup")
    page = web.press("/c/cup/teams/2", "Follow this team")
    assert page.texts(".nameplate a") == ["<i>The</i> Cup"] and situation().competition.followed == (1,)
    web.press("/c/cup/desk/follow", "Follow these", follow=None)
    assert situation().competition.followed == ()


def test_a_team_is_renamed_replaced_and_withdrawn(web, cup):
    assert list(web.press("/c/cup/desk/teams/1", "Rename", new_name="bees").faults) == ["new_name"]
    assert list(web.press("/c/cup/desk/teams/2", "Replace", newcomer="Bulls").faults) == ["newcomer"]
    web.press("/c/cup/desk/teams/1", "Rename", new_name="Army Ants")
    stale = web.get("/c/cup/desk/teams/2")
    web.press("/c/cup/desk/teams/2", "Replace", newcomer="96 bulls")
    assert "meanwhile" in web.press(stale, "Withdraw the team").faults[None]
    web.press("/c/cup/desk/teams/3", "Withdraw the team")
    teams = [(one.name, bool(one.withdrawn)) for one in situation().competition.entrants]
    assert teams == [("Army Ants", False), ("1996 Chicago Bulls", False), ("Cats", True), ("Dogs", False)]


def test_a_tie_is_settled_by_numbering_its_teams(web, hmb):
    hmb("new", "tournament", "cup", "Ants:60", "Bees:50", "--format", "round-robin", "--legs", 2)
    assert "No teams are tied" in web.get("/c/cup/desk/ties").text
    hmb("score", "cup", 1, 90, 100)
    hmb("score", "cup", 2, 70, 100)
    runner_up = 1 - situation().champion
    refused = web.press("/c/cup/desk/ties", "Settle in this order", place=["2", "2"])
    assert "a different place" in refused.faults[None]
    web.press(refused, "Settle in this order", place=["2", "1"])
    assert situation().champion == runner_up


@pytest.fixture
def settled(hmb):
    """Settle a tie by hand for the Bees. The tiebreakers would put the Ants first, on points."""
    hmb("new", "tournament", "cup", "Ants:60", "Bees:50", "--format", "round-robin", "--legs", 2)
    for game in situation().games:
        winning = 120 if game.home == 0 else 91
        hmb("score", "cup", game.number, 90, winning)
    assert situation().champion == 0
    hmb("settle", "cup", "Bees", "Ants")
    hmb("note", "cup", 1, "Written since")
    assert situation().champion == 1


def test_a_settled_tie_is_cleared_without_undoing_what_came_after(web, settled):
    assert "tiebreakers decide again" in web.press("/c/cup/desk/ties", "Clear this order").notices[0]
    assert situation().champion == 0 and situation().competition.notes == {1: "Written since"}
    assert "Clear this order" not in web.get("/c/cup/desk/ties").text


def test_the_terminal_clears_a_settled_tie_by_any_of_its_teams(hmb, settled):
    hmb("settle", "cup", "Ants", "--clear")
    assert situation().champion == 0 and "nothing changed" in hmb("settle", "cup", "Ants", "Bees", "--clear")
    hmb("undo", "cup")
    assert situation().champion == 1


def test_a_correction_and_a_new_roster_say_first_what_becomes_of_the_scorers(web, hmb):
    hmb("new", "tournament", "cup", "1986 Celtics", "1987 Lakers")
    assert "scored" not in web.get("/c/cup/desk/games/1").text + web.get("/c/cup/desk/teams/1/roster").text
    hmb("sim", "cup")
    assert "The others keep their players and scorers" in web.get("/c/cup/desk/teams/1/roster").text
    assert "Who scored is then worked out again for both teams" in web.get("/c/cup/desk/games/1").texts("form")[0]


def test_the_latest_results_leave_out_forfeits_of_days_to_come(web, hmb):
    hmb("new", "tournament", "cup", "Ants:60", "Bees:50", "Cats:40", "Dogs:30", "--format", "round-robin")
    hmb("sim", "cup", "--games", 2)
    web.press("/c/cup/desk/teams/1", "Withdraw the team")
    assert web.get("/c/cup/desk/games").texts(".score small b") == ["Game 2", "Game 1"]


@pytest.mark.parametrize("button", ["Save the roster", "Read the roster"])
@pytest.mark.parametrize("given", [{"rows-name": FIVE}, {"players-pasted": "\n".join(["name", *FIVE])}])
def test_either_button_saves_a_roster_that_was_typed_or_pasted(web, cup, button, given):
    web.press("/c/cup/desk/teams/1/roster", button, coach="Flo Fay", **given)
    ants = situation().competition.entrants[0]
    assert [card.name for card in ants.cards] == FIVE and ants.coach == "Flo Fay"


def test_a_pasted_roster_replaces_a_typed_one_only_after_saying_so(web, cup):
    both = {"rows-name": [name.upper() for name in FIVE], "players-pasted": "\n".join(["name", *FIVE])}
    asked = web.press("/c/cup/desk/teams/1/roster", "Save the roster", **both)
    assert "would replace" in asked.faults["players"] and not situation().competition.entrants[0].cards
    web.press(asked, "Save the roster")
    assert [card.name for card in situation().competition.entrants[0].cards] == FIVE


def test_five_names_make_a_roster(web, cup):
    web.press("/c/cup/desk/teams/1/roster", "Save the roster", **{"rows-name": FIVE}, coach="Flo Fay")
    ants = situation().competition.entrants[0]
    assert [card.name for card in ants.cards] == FIVE and ants.coach == "Flo Fay"


def test_every_fault_in_a_roster_is_shown_beside_its_cell(web, cup):
    typed = {
        "rows-name": ["", *FIVE[:4], "Al Ames"],
        "rows-role": ["", "center", "center"],
        "rows-average": ["", "", "", "many"],
        "rows-threes": ["", "", "", "", "150"],
    }
    page = web.press("/c/cup/desk/teams/1/roster", "Save the roster", **typed)
    assert list(page.faults) == ["rows", "rows-2-role", "rows-3-average", "rows-4-threes", "rows-5-name"]
    assert (
        page.html.select_one(".groups [checked]")["value"] == "Basics" and not situation().competition.entrants[0].cards
    )


def test_saving_a_real_roster_changes_only_what_was_edited(web, hmb):
    hmb("new", "tournament", "cup", "1986 Celtics", "1987 Lakers")
    before = situation().competition.entrants[0].cards
    page = web.get("/c/cup/desk/teams/1/roster")
    averages = page.form("Save the roster")[1].getlist("rows-average")
    assert "nothing changed" in web.press(page, "Save the roster").notices[0]
    web.press("/c/cup/desk/teams/1/roster", "Save the roster", **{"rows-average": ["5", *averages[1:]]})
    after = situation().competition.entrants[0].cards
    assert after[0].share < before[0].share / 3 and after[1:] == before[1:]


def test_a_scorer_typed_into_a_real_roster_gets_shots_and_minutes(web, hmb):
    hmb("new", "tournament", "cup", "1986 Celtics", "1987 Lakers")
    before, page = situation().competition.entrants[0].cards, web.get("/c/cup/desk/teams/1/roster")
    shown = page.form("Save the roster")[1]
    added = {"rows-name": "Len Fox", "rows-average": "31.5", "rows-steals": "2"}
    saved = web.press(page, "Save the roster", **{key: [*shown.getlist(key)[:-1], new] for key, new in added.items()})
    *others, fox = situation().competition.entrants[0].cards
    assert (fox.share, fox.steals) == (30, 2) and fox.minutes > 36
    assert f"{len(others)} teammates gave up" in " ".join(saved.notices)
    assert [card.worth for card in others] == [card.worth for card in before]


def test_a_fault_opens_the_group_of_figures_that_it_is_in(web, cup):
    page = web.press("/c/cup/desk/teams/1/roster", "Save the roster", **{"rows-name": FIVE, "rows-fouls": ["9"]})
    assert page.html.select_one(".groups [checked]")["value"] == "Hustle"


def test_one_button_makes_up_the_players_of_a_team_or_of_all(web, cup):
    team = web.press("/c/cup/desk/teams/1", "Make up the players")
    ants, *others = situation().competition.entrants
    assert team.link(ants.cards[0].name) and not any(one.cards for one in others)
    teams = web.press("/c/cup/desk/teams", "Make up the players")
    assert all(one.cards for one in situation().competition.entrants) and "Make up the players" not in teams.text


@pytest.mark.parametrize(("meant", "in_old_games"), [("same", "Len Fox"), ("new", "Larry Bird")])
def test_a_name_that_is_typed_over_is_a_new_spelling_or_a_new_player_as_the_user_says(web, hmb, meant, in_old_games):
    hmb("new", "tournament", "cup", "1986 Celtics", "1987 Lakers", "--best-of", 3, "--seed", 1)
    hmb("sim", "cup", "--games", 1)
    address, log = web.get("/c/cup/games/1").link("Larry Bird"), hmb.json("player", "cup", "Bird")["log"]
    page = web.get("/c/cup/desk/teams/1/roster")
    names = page.form("Save the roster")[1].getlist("rows-name")
    asked = web.press(page, "Save the roster", **{"rows-name": ["Len Fox", *names[1:]]})
    assert "Larry Bird to Len Fox" in asked.faults["typed_over"] and "Len Fox" not in hmb("roster", "cup", "Celtics")
    team = web.press(asked, "Save the roster", typed_over=meant)
    assert web.get("/c/cup/games/1").link(in_old_games) == team.link(in_old_games) == address == "/c/cup/players/1-1"
    assert web.get(address).texts("h1") == [in_old_games] and hmb.json("player", "cup", in_old_games)["log"] == log
    assert web.get(team.link("Len Fox")).texts("h1") == ["Len Fox"]


def test_players_keep_their_addresses_when_others_leave_or_move_up(web, hmb, cup):
    web.press("/c/cup/desk/teams/1/roster", "Save the roster", **{"rows-name": [*FIVE, "Flo Fay"]})
    hmb("sim", "cup", "--games", 1)
    team = web.press("/c/cup/desk/teams/1/roster", "Save the roster", **{"rows-name": ["Flo Fay", *FIVE[1:]]})
    assert [team.link(name) for name in ("Al Ames (left)", "Flo Fay")] == ["/c/cup/players/1-1", "/c/cup/players/1-6"]
    assert "formerly with the Ants" in web.get("/c/cup/players/1-1").text
    hmb("site", "cup", "--out", "site")
    assert "Al Ames" in Path("site/players/1-1.html").read_text(encoding="utf-8").partition("</title>")[0]


def test_a_game_under_way_keeps_its_ratings_and_the_next_one_shows_the_new(web, hmb, cup):
    roll(local_access("hmb.db"), RollRequest(competition="cup", game=1))
    before = web.get("/c/cup/games/1").texts(".board")
    web.press("/c/cup/desk/ratings", "Save the ratings", **{"team-0": "5", "team-1": "6"})
    assert web.get("/c/cup/games/1").texts(".board") == before != []
    assert "entered as 50-32 · plays as 6-76" in web.get("/c/cup/games/2").text


def test_a_roster_is_pasted(web, cup):
    page = web.press("/c/cup/desk/teams/1/roster", "Read the roster", **{"players-pasted": "\n".join(["name", *FIVE])})
    assert page.form("Save the roster")[1].getlist("rows-name") == [*FIVE, ""]


RESULTS = "game,visitor,visitor points,home,home points\n1,Dogs,110,Ants,100\n"


def test_an_import_is_previewed_with_all_that_it_would_undo(web, played):
    preview = web.press("/c/cup/desk/import", "Preview", files=(BytesIO(RESULTS.encode()), "week.csv"))
    assert preview.texts(".figures dd") == ["0", "1", "1"] and "90-100" in preview.text and points(1) == (90, 100)
    web.press(preview, "Import these")
    assert points(1) == (110, 100) and points(3) is None


def test_an_import_overwrites_nothing_entered_since_its_preview(web, hmb, cup):
    preview = web.press("/c/cup/desk/import", "Preview", **{"files-pasted": RESULTS})
    hmb("score", "cup", 1, 80, 81)
    page = web.press(preview, "Import these")
    assert "meanwhile" in page.faults["files"] and points(1) == (80, 81) and "Import these" not in page.text


def test_a_faulty_import_comes_back_with_its_table(web, cup):
    faulty = RESULTS.replace("Dogs", "Ducks")
    page = web.press("/c/cup/desk/import", "Preview", **{"files-pasted": faulty})
    assert "row 2" in page.faults["files"] and page.form("Preview")[1]["files-pasted"] == faulty


def test_a_get_does_nothing_that_a_button_does(web, played):
    before = loading.load(local_access("hmb.db"), "cup").revision
    asked = "force=y&once=1&title=T&new_name=N&text=N&visitor_points=1&home_points=2&follow=ANT&best=4&do="
    for path, buttons in {
        "/c/cup/desk/": ("title", "rename"),
        "/c/cup/log": ("undo",),
        "/c/cup/desk/dice": ("dice&dice=server",),
        "/c/cup/desk/follow": ("follow",),
        "/c/cup/desk/games/1": ("score", "clear", "note"),
        "/c/cup/desk/teams/1": ("rename", "withdraw"),
        "/new/tournament": ("start",),
        "/delete/cup": ("",),
    }.items():
        for button in buttons:
            web.get(f"{path}?{asked}{button}")
    assert summaries.revision(local_access("hmb.db")) == before
