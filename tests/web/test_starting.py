"""Test the forms that start a real season, a league and a tournament."""

from collections import Counter
from dataclasses import fields
from io import BytesIO

import pytest

from league.actions.queries import loading
from league.actions.support.access import local_access
from league.competition.resolver import resolve
from league.setup.field import FieldChoice
from league.setup.season import SeasonRequest
from league.setup.tournament import TournamentRequest
from league.web.starting.season_forms import LeagueForm, RealSeasonForm
from league.web.starting.tournament_form import TournamentForm

FOUR = {"rows-name": ["Otters", "", "Herons", "1996 Bulls", "Voles"], "rows-wins": ["50", "", "41", "", "20"]}


def stored(name):
    return loading.load(local_access("hmb.db"), name).situation.competition


def names():
    return loading.names(local_access("hmb.db"))


def file(text, name="teams.csv"):
    return BytesIO(text.encode()), name


def test_every_field_of_a_request_is_on_a_form():
    elsewhere = {"year": "season", "teams": "rows", "real_opponents": "calendar", "playoffs_only": "calendar"}
    elsewhere |= dict.fromkeys(("add", "drop", "move"), "rows")
    for request, forms in ((SeasonRequest, (RealSeasonForm, LeagueForm)), (TournamentRequest, (TournamentForm,))):
        wanted = {field.name for field in fields(request)}
        wanted = (
            wanted - {"from_history"} | set(FieldChoice._fields) if "from_history" in wanted else wanted - {"league"}
        )
        assert [one for one in wanted if not any(hasattr(form, elsewhere.get(one, one)) for form in forms)] == []


@pytest.mark.long
def test_a_real_season_takes_two_presses_and_nothing_is_stored_at_the_first(web, tmp_path):
    preview = web.press("/new/season", "Preview", season="nba 1950")
    assert "1949–50 NBA" in preview.text and "561 games" in preview.text and not (tmp_path / "hmb.db").exists()
    front = web.press(preview, "Start playing", follow=["MNL"])
    season = stored("1949-50 NBA")
    assert front.path == "/c/1949-50+NBA/" and season.rules == {"true-to-record", "era-pace", "era-home"}
    assert [season.entrants[team].name for team in season.followed] == ["Minneapolis Lakers"]
    # Real opponents: that year's teams played from 62 to 68 games.
    games = Counter(team for one in season.fixtures for team in (one.visitor, one.home))
    assert all(games[team.id] == team.wins + team.losses for team in season.entrants)


def test_a_season_can_start_with_a_draft_from_every_league(web):
    choices = {"season": "nba 1957", "calendar": "even", "games": "2", "draft_league": "all", "picks": "6"}
    assert "is not a pool" in web.press("/new/season", "Preview", **choices, draft="sixties").text
    preview = web.press("/new/season", "Preview", **choices, draft="1974")
    assert "6 rounds, from NBA and ABA players of 1973–74" in preview.text and "Play it all" not in preview.text
    web.press(preview, "Start the draft", name="d", follow=["BOS"])
    season = stored("d")
    assert (season.draft.league, len(season.draft.turns)) == ("all", 48)
    assert season.entrants[season.draft.next_turn.team].code == "BOS"


def test_another_leagues_playoffs_are_played_through_true_to_history(web):
    choices = {"season": "aba 1975", "calendar": "playoffs", "style": "history", "rules": ["real-experience"]}
    preview = web.press("/new/season", "Preview", **choices, games="10", tiebreaks=["points-for"])
    assert "True to history, with real experience" in preview.text
    web.press(preview, "Play it all for me", title="Red, white and blue")
    situation = loading.load(local_access("hmb.db"), "Red, white and blue").situation
    assert situation.competition.rules == {"true-to-record", "era-pace", "era-home", "real-experience"}
    assert len(situation.competition.entrants) == 8 and situation.champion is not None


def test_a_league_is_typed_into_a_table(web):
    places = {"rows-all": "y", "rows-conference": ["East", "", "East", "West", "West"]}
    preview = web.press(
        "/new/league", "Preview", **FOUR, **places, games="6", best_of="3", tiebreaks=["points-for", ""]
    )
    web.press(preview, "Start playing", title="Pond", name="pond")
    league = stored("pond")
    assert {(one.name, one.wins, one.losses, one.conference) for one in league.entrants} == {
        ("Otters", 50, 32, "East"),
        ("Herons", 41, 41, "East"),
        ("1996 Chicago Bulls", 72, 10, "West"),
        ("Voles", 20, 62, "West"),
    }
    assert (len(league.fixtures), league.title, league.format.ladder.two_teams) == (12, "Pond", ("points-for",))


@pytest.mark.parametrize("kind", ["league", "tournament"])
def test_every_fault_of_a_table_is_shown_beside_its_cell_with_what_was_typed(web, kind):
    typed = {"rows-name": ["Otters", "", "1996 Bools", "Voles", "Voles", "Newts", ""]}
    typed["rows-wins"] = ["lots", "", "", "4", "5", "", "9"]
    page = web.press(f"/new/{kind}", "Preview", **typed)
    assert list(page.faults) == ["rows-0-wins", "rows-2-name", "rows-4-name", "rows-5-wins", "rows-6-name"]
    assert "Bools" in page.faults["rows-2-name"]
    again = page.form("Preview")[1]
    assert all(again.getlist(key)[:7] == values for key, values in typed.items())


def test_a_fault_that_only_the_whole_league_shows_goes_to_its_row(web):
    page = web.press(
        "/new/league", "Preview", **FOUR, **{"rows-all": "y", "rows-division": ["North", "", "North", "", "South"]}
    )
    assert "no division" in page.faults["rows-3-division"]


@pytest.mark.parametrize(
    ("kind", "typed", "field", "words"),
    [
        ("season", {"calendar": "file"}, "schedule", "Choose a file"),
        ("season", {"calendar": "even", "games": "ten"}, "games", "whole number"),
        ("season", {"season": "wnba 1997", "playoff_teams": "99"}, "playoff_teams", "“Teams in the playoffs”"),
        ("season", {"season": "wnba 1997", "best_of": "4"}, "best_of", "odd number"),
        ("season", {"season": "nba 1800"}, "season", "choice"),
        ("league", {}, "rows", "two teams"),
        ("league", {"rows-name": ["1996 Bulls"]}, "rows", "2"),
        ("league", FOUR | {"teams_file-pasted": "name,wins\nA,1"}, "teams_file", "empty one"),
        ("league", FOUR | {"seed": "9" * 19}, "seed", "out of range"),
        ("tournament", {}, "rows", "two teams"),
        ("tournament", {"champions": "then"}, "champions", "1980-2020"),
        ("tournament", {"best": "4", "franchise": "Nobodies"}, "franchise", "Nobodies"),
        ("tournament", {"best": "4", "format": "swiss", "rounds": "9"}, "rounds", "“Rounds”"),
        ("tournament", {"best": "4", "format": "polo"}, "format", "choice"),
    ],
)
def test_a_fault_is_beside_its_field_in_a_replayers_words(web, kind, typed, field, words):
    page = web.press(f"/new/{kind}", "Preview", **typed)
    assert list(page.faults) == [field] and words in page.faults[field]
    assert "--" not in page.text and "Start playing" not in page.text


def test_the_draw_that_was_previewed_is_stored_and_hidden_fields_are_ignored(web):
    preview = web.press("/new/tournament", "Preview", best="8", seeding="draw", rounds="3", third_place="y")
    shown = [box["value"] for box in preview.html.select("[name=follow]")]
    web.press(preview, "Start playing")
    assert [one.code for one in stored("My tournament").entrants] == shown


def test_picked_teams_can_be_edited_in_the_table(web):
    table = web.press(web.press("/new/tournament", "Preview", worst="8"), "Edit these teams in a table")
    teams = table.form("Preview")[1].getlist("rows-name")
    assert teams[-2:] == ["2012 Charlotte Bobcats", ""]
    web.press(web.press(table, "Preview", **{"rows-name": [*teams[:-2], "Otters:3"]}), "Start playing")
    assert [one.name for one in stored("My tournament").entrants] == [*teams[:-2], "Otters"]


def test_the_16_best_ever_are_champions_who_play_best_of_sevens(web, hmb):
    form = web.press("/new/tournament", "The 16 best ever")
    web.press(web.press(form, "Preview"), "Start playing")
    teams = stored("The 16 best ever").entrants
    years = [1967, 1971, 1972, 1983, 1986, 1987, 1992, 1996, 1997, 2000, 2008, 2009, 2013, 2015, 2017, 2025]
    assert sorted(int(team.name[:4]) for team in teams) == years
    assert "1987 Los Angeles Lakers" in [team.name for team in teams]
    assert {len(state.series.hosts) for state in resolve(stored("The 16 best ever")).series.values()} == {7}


@pytest.mark.parametrize(("typed", "at_first", "at_last"), [("", "7", ""), ("3, 5", "3, 5", "3, 5")])
def test_a_ready_made_field_keeps_a_typed_length_of_series_and_takes_back_its_own(web, typed, at_first, at_last):
    form = web.press("/new/tournament", "The 16 best ever", best_of=typed)
    assert form.form("Preview")[1]["best_of"] == at_first
    assert web.press(form, "The 8 worst ever").form("Preview")[1]["best_of"] == at_last


def test_a_ready_made_field_fills_the_table_and_names_the_tournament(web):
    title = "The 64 best ever"
    form = web.press("/new/tournament", title)
    assert form.form("Preview")[1].getlist("rows-name")[:2] == ["2016 Golden State Warriors", "1996 Chicago Bulls"]
    assert [cell["placeholder"] for cell in form.html.select("[name=rows-wins]")[:2]] == ["73", "72"]
    front = web.press(web.press(form, "Preview"), "Start playing")
    assert len(stored(title).entrants) == 64 and front.notices[0].startswith(f"{title} is ready to play.")
    assert len(front.texts(".aside tbody tr")) == 16


@pytest.mark.parametrize("kind", ["league", "tournament"])
def test_a_two_digit_year_is_enough_where_it_fits_one_team(web, kind):
    typed = {"rows-name": ["86 celtics", "'96 Bulls", "Route 66", "72 Los Angeles"], "rows-wins": ["", "", "30", ""]}
    teams = web.press(f"/new/{kind}", "Preview", **typed).texts(".ticks span")
    wanted = ["1996 Chicago Bulls", "1972 Los Angeles Lakers", "1986 Boston Celtics", "Route 66"]
    assert all(team.endswith(name) for team, name in zip(teams, wanted, strict=True))
    # The Lakers and the Clippers
    either = web.press(f"/new/{kind}", "Preview", **{"rows-name": ["99 Los Angeles"]})
    assert "Clippers or Los Angeles Lakers" in either.faults["rows-0-name"]


def test_the_example_in_each_box_is_a_table_that_is_read(web):
    def example(page, name):
        return page.html.find("textarea", attrs={"name": f"{name}-pasted"})["placeholder"]

    form = web.get("/new/league")
    pasted = {f"{name}-pasted": example(form, name) for name in ("teams_file", "schedule", "players")}
    pasted["teams_file-pasted"] += "\nHerons, 30"
    pasted["schedule-pasted"] += "\n2030-01-06, 1996 Bulls, Otters"
    pasted["players-pasted"] += "\nCy, Otters\nDi, Otters\nEd, Otters"
    web.press(web.press(form, "Preview", **pasted, calendar="file"), "Start playing", name="pond")
    assert [len(one.cards) for one in stored("pond").entrants if one.name == "Otters"] == [5]
    importing = web.get("/c/pond/desk/import")
    web.press(web.press(importing, "Preview", **{"files-pasted": example(importing, "files")}), "Import these")
    assert web.get("/c/pond/games/1").texts(".sides .points") == ["101", "99"]


def test_the_preview_says_how_files_were_read_and_they_survive_every_step(web):
    files = {
        "teams_file": file("Club,W\nOtters,50\nHerons,30\n"),
        "schedule": [file("Date,Visitor,Home\n2030-01-05,Otters,Herons\n", "january.csv")],
        "schedule-pasted": "Date\tVisitor\tHome\n2030-02-05\tHerons\tOtters",
        "players-pasted": "name,team\n" + "".join(f"{name} Otter,Otters\n" for name in ["Al", "Bo", "Cy", "Di", "Ed"]),
    }
    faulty = web.press("/new/league", "Preview", **files, calendar="file", best_of="2")
    preview = web.press(faulty, "Preview", best_of="1")
    assert "Club the team's name Otters" in preview.text and "2 games" in preview.text
    web.press(web.press(web.press(preview, "Change something"), "Preview"), "Start playing")
    league = stored("My league")
    assert [str(one.date) for one in league.fixtures] == ["2030-01-05", "2030-02-05"]
    assert {one.name: len(one.cards) for one in league.entrants} == {"Otters": 5, "Herons": 0}


def test_a_file_that_is_no_longer_held_is_asked_for_again(web):
    assert "choose it again" in web.press("/new/league", "Preview", **{"teams_file-held": "gone"}).faults["teams_file"]


def test_no_step_sent_again_starts_a_second_one(web):
    form = web.get("/new/tournament?field=The+8+worst+ever")
    preview = web.press(form, "Preview")
    assert {web.press(preview, "Start playing").path for _ in range(2)} == {"/c/The+8+worst+ever/"}
    again = web.press(form, "Preview")
    assert "sent already" in again.notices[0] and again.link("See what it did") == "/c/The+8+worst+ever/"
    assert names() == ["The 8 worst ever"]
    web.press(web.press(again, "Preview"), "Start playing")
    assert names() == ["The 8 worst ever", "The 8 worst ever 2"]


def test_a_taken_name_keeps_the_preview_and_no_name_finds_a_free_one(web, hmb):
    hmb("new", "tournament", "my tournament", "--best", 2)
    refused = web.press(web.press("/new/tournament", "Preview", best="4"), "Start playing", name="My Tournament")
    assert list(refused.faults) == ["name"]
    web.press(refused, "Start playing", name="")
    assert names() == ["my tournament", "My tournament 2"]


def test_more_rows_need_no_script(web):
    page = web.press("/new/league", "More rows", **FOUR)
    assert page.form("Preview")[1].getlist("rows-name") == FOUR["rows-name"] + [""] * 9 and not page.faults


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("96 bul", "1996 Chicago Bulls"),
        ("1995-96 sonics", "1996 Seattle SuperSonics"),
        ("colonels", "1972 Kentucky Colonels"),
        ("WARRIORS", "2016 Golden State Warriors"),
        ("otters", None),
        ("1995-99", None),
        ("", None),
    ],
)
def test_teams_are_found_as_they_are_typed(web, typed, first):
    found = web.client.get("/new/teams", query_string={"like": typed}).json
    assert (found[0]["name"] if found else None) == first


@pytest.mark.parametrize(
    "name", ['<img src=x> "O\'Tters" & Co', "<table><tr><td>", "=1+1", "a;b,c", "Śląsk 千葉", "NA", "76"]
)
@pytest.mark.parametrize("kind", ["league", "tournament"])
def test_a_name_in_the_table_is_stored_as_it_was_typed(web, kind, name):
    preview = web.press(f"/new/{kind}", "Preview", **{"rows-name": [name, "Voles"], "rows-wins": ["50", "30"]})
    assert not preview.faults and name in preview.text
    web.press(preview, "Start playing", name="ours")
    assert {one.name for one in stored("ours").entrants} == {name, "Voles"}


@pytest.mark.parametrize(
    ("season", "facts"),
    [
        ("nba 1986", ["943 games (82 each)", "16 teams, best of 5"]),
        ("aba 1976", ["307 games, Oct", "5 teams, best of 3"]),
    ],
)
def test_a_preview_counts_each_teams_games_and_the_playoff_places(web, season, facts):
    preview = web.press("/new/season", "Preview", season=season)
    assert [fact for fact in facts if fact not in preview.text] == []


def test_a_preview_lists_a_short_season_by_its_percentage(web):
    text = web.press("/new/season", "Preview", season="aba 1976").text
    assert text.index("35-49") < text.index("3-8") < text.index("4-12") < text.index("15-68")


@pytest.mark.parametrize("name", ["", "Larry Lives", "86"])
def test_a_title_heads_the_pages_of_a_real_season(web, name):
    preview = web.press("/new/season", "Preview", season="nba 1986", calendar="playoffs")
    assert web.press(preview, "Start playing", title="Larry Lives", name=name).texts(".nameplate a") == ["Larry Lives"]


def test_conferences_that_were_typed_and_then_hidden_are_ignored_but_not_lost(web):
    places = {"rows-conference": ["East", "", "East", "West", ""], "rows-division": ["", "Orphan"]}
    preview = web.press("/new/league", "Preview", **FOUR, **places)
    assert web.press(preview, "Change something").form("Preview")[1].getlist("rows-conference")[0] == "East"
    web.press(preview, "Start playing", name="flat")
    assert {(team.conference, team.division) for team in stored("flat").entrants} == {(None, None)}


def test_a_ready_made_field_leaves_the_format_and_typed_teams_and_replaces_another(web):
    own = {"rows-name": ["Otters"], "rows-wins": ["45"], "format": "swiss", "rounds": "3"}
    form = web.press(web.press("/new/tournament", "The 16 best ever", **own), "The 8 worst ever")
    web.press(web.press(form, "Preview"), "Start playing")
    cup = stored("The 8 worst ever")
    assert cup.format.swiss_rounds == 3 and len(cup.entrants) == 9
    assert [team.name for team in cup.entrants if team.wins > 20] == ["Otters"]


def test_tiebreakers_after_todays_are_not_ignored(web):
    assert "tiebreaks" in web.press("/new/league", "Preview", **FOUR, tiebreaks=["today", "points-for"]).faults
