"""Test choosing a team's colors in the terminal, in a file and in the browser, and that the choice lasts."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from league.actions.editing import editing
from league.actions.teams.team_changes import ColorsRequest, set_colors
from league.competition.resolver import resolve
from league.errors import FaultyFileError, NotAllowedError
from league.importing.teams_file import read_teams
from league.setup.teams_file import teams_from_file
from league.store.log import Action
from tests.dynasty import clubs

CHOSEN, TYPED = ["#123456", "#fedcba"], "123456 / #FEDCBA"


def colors(hmb, name="club", team="Otters"):
    return next(row["colors"] for row in hmb.json("standings", name) if team in row["name"])


def test_a_choice_is_undone_redone_restored_and_changes_nothing_else(hmb, db):
    clubs.club(hmb)
    usual, before = colors(hmb), hmb.export("club")
    hmb("team", "club", "Otters", "--colors", TYPED)
    next(team for team in before["teams"] if team["name"] == "Otters")["colors"] = " / ".join(CHOSEN)
    assert colors(hmb) == CHOSEN and hmb.export("club") == before
    Path("club.json").write_text(json.dumps(before))
    hmb("undo", "club")
    assert colors(hmb) == usual
    hmb("redo", "club")
    hmb("restore", "club.json", "--name", "copy")
    assert colors(hmb) == colors(hmb, "copy") == CHOSEN
    hmb("team", "club", "Otters", "--colors", "")
    assert colors(hmb) == usual


def test_an_export_with_anything_but_colors_there_is_refused(hmb):
    clubs.club(hmb)
    export = hmb.export("club")
    export["teams"][0]["colors"] = "#123456 / #123456;}"
    Path("bad.json").write_text(json.dumps(export))
    assert "colors" in hmb.refuses("restore", "bad.json", "--name", "copy")


def test_a_choice_goes_on_to_the_next_season(hmb):
    clubs.club(hmb)
    hmb("team", "club", "Otters", "--colors", TYPED)
    hmb("next", "club", "--name", "second")
    hmb("sim", "second")
    Path("teams.csv").write_text("name,wins,colors\nOtters,70,\nOwls,,#fff\nElks,30,\nBats,40,")
    hmb("next", "second", "--name", "third", "--teams", "teams.csv")
    assert colors(hmb, "second") == colors(hmb, "third") == CHOSEN
    assert colors(hmb, "third", "Owls") == ["#ffffff", "#000000"]


def test_a_real_teams_choice_goes_on_to_its_next_real_season(hmb):
    hmb("new", "season", "first", "--league", "wnba", "--year", 1997, "--playoffs-only")
    hmb("team", "first", "Comets", "--colors", TYPED)
    hmb("sim", "first")
    hmb("next", "first", "--name", "second")
    assert colors(hmb, "second", "Comets") == CHOSEN


@pytest.mark.parametrize(
    "text",
    [
        "Team,W,Colours\nOtters,45,#123456 / #fedcba\nOwls,40,-",
        "Team,Secondary Color,W,Primary Color\nOtters,FEDCBA,45,123456\nOwls,,40,",
        "name,wins,color 1,color 2\nOtters,45,#123456,#fedcba\nOwls,40,n/a,n/a",
    ],
)
def test_a_teams_file_gives_colors_in_one_column_or_two(text):
    assert [row.colors for row in read_teams(clubs.upload(text)).rows] == ["#123456 / #fedcba", None]


def test_a_files_bad_colors_are_refused_by_row_and_column():
    with pytest.raises(FaultyFileError) as refusal:
        teams_from_file(clubs.upload("name,color,trim\nOtters,grene,\nOwls,,red\nElks,red,x"), 8, aligned=False)
    assert [(fault.row, fault.column) for fault in refusal.value.faults] == [(2, "color"), (3, "trim"), (4, "trim")]
    assert "like 'navy / gold'" in refusal.value.faults[0].problem


def test_a_new_league_takes_colors_from_its_table(hmb, web):
    typed = {"rows-all": "y", "rows-name": ["Otters", "Owls"], "rows-wins": ["45", "40"], "title": "club"}
    refused = web.press("/new/league", "Preview", **typed, **{"rows-colors": ["grene", ""]})
    assert refused.html.select("input[name=rows-colors][aria-invalid]")[0]["value"] == "grene"
    web.press(web.press("/new/league", "Preview", **typed, **{"rows-colors": [TYPED, ""]}), "Start playing")
    assert colors(hmb) == CHOSEN


def test_an_owner_picks_types_and_clears_their_own_colors_and_pages_follow(hmb, db, guest):
    clubs.club(hmb)
    ed, usual, path = guest("club", "Ed", "Otters"), colors(hmb), "/c/club/desk/teams/1/colors"
    assert ed.get("/c/club/teams/1").link("Choose your colors") == path
    assert "'grene' is not a color" in ed.press(path, "Save the colors", colors="grene").text
    saved = ed.press(path, "Save the colors", first=CHOSEN[0], second=CHOSEN[1])
    assert colors(hmb) == CHOSEN
    assert ".fill-123456-fedcba{" in ed.client.get(saved.html.select_one("#team-colors")["href"]).text
    ed.press(path, "Save the colors", colors="white")
    assert colors(hmb) == ["#ffffff", "#000000"]
    ed.press(path, "Go back to its usual colors")
    assert colors(hmb) == usual
    ed.get("/c/club/desk/teams/2/colors", 403)


def test_an_owner_can_change_no_other_team_and_nothing_else_of_their_own(hmb, db, club, guest):
    clubs.club(hmb)
    access = club.as_guest(guest("club", "Ed", "Otters"))
    request = ColorsRequest(competition="club", team="Otters", colors="red")
    with pytest.raises(NotAllowedError):
        set_colors(access, replace(request, team="Owls"))
    with pytest.raises(NotAllowedError), editing(access, request) as edit:
        team = edit.competition.entrants[0]._replace(colors=" / ".join(CHOSEN), owner="Ed")
        edit.save(resolve(edit.competition.with_entrant(team)), Action("colors", "more than colors"))


def test_the_style_sheet_takes_only_colors_from_its_address(web):
    sheet = web.client.get("/assets/colors.css?pairs=123456-fedcba.}body{display:none}").text
    assert ".fill-123456-fedcba{" in sheet and "display:none" not in sheet


def test_a_static_site_has_its_teams_colors(hmb):
    hmb("new", "tournament", "cup", "Otters:45", "Owls:40")
    hmb("team", "cup", "Otters", "--colors", TYPED)
    hmb("site", "cup", "--out", "site")
    assert 'href="colors.css"' in Path("site/index.html").read_text()
    assert ".fill-123456-fedcba{" in Path("site/colors.css").read_text()
