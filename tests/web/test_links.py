"""Test private links, from making one to revoking it."""

import re
from pathlib import Path

import pytest
from sqlalchemy import text

from league.store.database import Database
from tests.dynasty import clubs

BULLS = "CHI-1996"
LINKS = "/c/cup/desk/links"


@pytest.fixture
def cup(hmb, db):
    hmb("new", "tournament", "cup", "--best", 4, "--seed", 1)


def everything_stored(db):
    with Database(db).reading() as connection:
        tables = ("invites", "shared_server", "changes", "competitions", "heads")
        return str([connection.execute(text(f"SELECT * FROM {table}")).all() for table in tables])


def test_the_invite_invites_and_revoke_commands(hmb, db, cup):
    assert "Nobody" in hmb("invites", "cup")
    assert re.fullmatch("/join/[0-9a-f]{32}\n", hmb("invite", "cup", "--team", "1996 bulls", "--for", "Ann"))
    assert hmb.json("invite", "cup", "--watch", "--for", " Wes  <b> ")["link"] is None
    hmb("invite", "cup", "--commissioner", "--for", "Zoë")
    listed = [(one["who"], one["role"], one["team"]) for one in hmb.json("invites", "cup")]
    assert listed == [("Zoë", "commissioner", None), ("Ann", "owner", BULLS), ("Wes <b>", "watcher", None)]
    assert "Owner of 1996 Chicago Bulls" in hmb("invites", "cup")
    assert "--renew" in hmb.refuses("invite", "cup", "--watch", "--for", "ANN")
    assert "one of" in hmb.refuses("invite", "cup", "--for", "Eve")
    assert "one of" in hmb.refuses("invite", "cup", "--watch", "--commissioner", "--for", "Eve")
    assert "empty" in hmb.refuses("invite", "cup", "--watch", "--for", " ")
    assert "Sonics" in hmb.refuses("invite", "cup", "--team", "Sonics", "--for", "Eve")
    assert "did you mean 'Ann'" in hmb.refuses("revoke", "cup", "Anne")
    hmb("revoke", "cup", "wes <b>")
    assert len(hmb.json("invites", "cup")) == 2


@pytest.mark.parametrize(
    ("name", "same_name", "other"),
    [("Zoë", "ZOE\u0308", "Zoey"), ("Ann Lee", "\u200eAnn \u200b Lee", "Ann Lee."), ("🏀", " 🏀 ", "🎲")],
)
def test_names_that_read_the_same_are_one_person(hmb, cup, name, same_name, other):
    for who in (name, other):
        hmb("invite", "cup", "--watch", "--for", who)
    assert f"{name} has a link" in hmb.refuses("invite", "cup", "--watch", "--for", same_name)
    hmb("revoke", "cup", same_name)
    assert [one["who"] for one in hmb.json("invites", "cup")] == [other]


def test_a_link_to_a_later_season_is_found_from_an_earlier_one_and_renewed_as_it_was(hmb, db, club):
    clubs.club(hmb, seasons=2)
    hmb("invite", "club-2", "--team", "Owls", "--for", "Ed")
    assert "Ed has a link to club-2" in hmb.refuses("invite", "club", "--watch", "--for", "Ed")
    renewed, ed = hmb.json("invite", "club", "--renew", "--for", "Ed"), club.stranger()
    assert renewed["team"] == "OWL" and ed.get(renewed["path"]).path == "/c/club-2/"
    ed.get("/c/club/", 403)
    hmb("revoke", "club", "Ed")
    ed.get("/c/club-2/", 403)


def test_a_key_is_removed_from_the_address_and_never_stored(hmb, db, cup, club):
    link = hmb("invite", "cup", "--team", BULLS, "--for", "Ann").strip()
    assert link.startswith("http://localhost/join/")
    key, ann = link.rpartition("/")[2], club.stranger()
    for _ in ("a preview", "and another"):
        answer = club.stranger().client.get(link)
    assert (answer.status_code, answer.location, answer.headers["Referrer-Policy"]) == (303, "/c/cup/", "no-referrer")
    assert "HttpOnly" in answer.headers["Set-Cookie"] and key not in str(answer.headers) + answer.text
    ann.get(link)
    ann.press("/c/cup/games/2", "Auto-play it")
    cookie, stored = ann.client.get_cookie("hmb-links").value, everything_stored(db) + str(hmb.export("cup"))
    assert "Ann" in stored and key not in stored and cookie not in stored
    for stolen in re.findall("[0-9a-f]{64}", stored):
        thief = club.stranger()
        thief.client.set_cookie("hmb-links", stolen)
        thief.get("/c/cup/", 403)


def test_a_stranger_and_a_wrong_key_get_a_page_that_tells_nothing(cup, club):
    key = club.key("cup", "Wes")
    for path in ("/", "/c/cup/", "/c/cupp/", "/nowhere", f"/join/{key[:-1]}", f"/join/{key}/"):
        page = club.stranger().get(path, 403)
        assert "link" in page.text and page.html.select("link[rel=stylesheet]")
        assert "cup" not in page.response.text and key[:-1] not in page.response.text


def test_the_desk_shows_a_new_link_to_its_maker_alone_and_revoking_ends_it_at_once(cup, club, guest):
    cy = guest("cup", "Cy", role="commissioner")
    assert "team" in cy.press(LINKS, "Make the link", who="Ann").faults
    page = cy.press(LINKS, "Make the link", who="Ann", team=BULLS)
    (link,) = page.texts("#new-link")
    assert page.html.select(".code svg") and link.rpartition("/")[2] not in page.response.request.url
    assert not club.host().get(page.response.request.full_path).texts("#new-link")
    assert "has a link" in cy.press(LINKS, "Make the link", who="ann", role="watcher").faults["who"]
    ann = club.stranger()
    game = ann.get(ann.get(link).link("Play your next game"))
    (newer,) = cy.press(LINKS, "New link").texts("#new-link")
    ann.press(game, "Finish it for me ›", 403)
    ann.get(link, 403)
    ann.get(newer)
    cy.press(LINKS, "Revoke")
    for path in ("/c/cup/", "/c/cup/marker", newer):
        ann.get(path, 403)


def test_a_link_survives_a_rename_but_not_a_delete(hmb, cup, club):
    key = club.key("cup", "Wes")
    wes = club.with_keys(key)
    hmb("rename", "cup", "bowl")
    assert wes.get("/").path == "/c/bowl/"
    hmb("export", "bowl", "--format", "json", "--out", "bowl.json")
    hmb("delete", "bowl", "--yes")
    hmb("restore", "bowl.json")  # the same name and, in a file, the same id
    wes.get("/c/bowl/", 403)
    wes.get(f"/join/{key}", 403)


def test_deleting_a_first_season_says_whose_links_end(hmb, db, guest):
    clubs.club(hmb, seasons=2)
    old, new = guest("club", "Old"), guest("club-2", "New")
    warned = hmb.run("delete", "club", "--yes").err
    assert "Old" in warned and "New" not in warned
    old.get("/c/club-2/", 403)
    new.get("/c/club-2/")


def test_going_back_to_a_backup_revives_no_link_and_says_which_are_lost(hmb, cup, guest):
    stays, revoked, renewed = (guest("cup", who) for who in ("Stays", "Revoked", "Renewed"))
    hmb("backup", "monday.db")
    hmb("revoke", "cup", "Revoked")
    hmb("invite", "cup", "--renew", "--for", "Renewed")
    warned = hmb.run("recover", "monday.db", "--yes").err
    assert "Revoked" in warned and "Renewed" in warned and "Stays" not in warned
    stays.get("/c/cup/")
    for dead in (revoked, renewed):
        dead.get("/c/cup/", 403)


def test_a_backups_links_stay_off_if_the_list_of_links_is_lost(hmb):
    hmb("new", "tournament", "cup", "--best", 2)
    hmb("invite", "cup", "--watch", "--for", "Wes")
    hmb("backup", "monday.db")
    Path("hmb.db").write_text("ruined" * 99)
    next(Path().rglob("links.json")).unlink()
    assert "Wes" in hmb.run("recover", "monday.db", "--yes").err and hmb.json("invites", "cup") == []


def test_a_ruined_database_still_knows_which_links_were_revoked(hmb):
    hmb("new", "tournament", "cup", "--best", 2)
    for who in ("Stays", "Revoked", "Renewed"):
        hmb("invite", "cup", "--watch", "--for", who)
    hmb("backup", "monday.db")
    hmb("revoke", "cup", "Revoked")
    hmb("invite", "cup", "--renew", "--for", "Renewed")
    Path("hmb.db").write_text("ruined" * 99)
    hmb("recover", "monday.db", "--yes")
    assert [one["who"] for one in hmb.json("invites", "cup")] == ["Stays"]


def test_mending_keeps_links_but_not_a_corrupt_one(hmb, db, cup, club, guest):
    hmb("new", "tournament", "sound", "--best", 2)
    hmb("sim", "cup")
    wes, sue, eve = guest("cup", "Wes"), guest("sound", "Sue"), guest("sound", "Eve")
    with Database(db).writing() as connection:
        connection.execute(text("UPDATE box_scores SET home_points = 500 WHERE number = 3"))
        connection.execute(text("UPDATE invites SET role = 'commissioner' WHERE who = 'Eve'"))
    eve.get("/c/sound/", 403)
    club.restart(wes, sue, eve)  # otherwise the server would keep showing what it had cached
    failed = wes.get("/c/cup/", 503).text
    assert "tell the host" in failed and "backup" not in failed
    assert "1 private link could not be read" in hmb.run("mend").err
    wes.get("/c/cup/")
    sue.get("/c/sound/")
    eve.get("/c/sound/", 403)
    assert hmb("invite", "cup", "--watch", "--for", "Tom").startswith("http://localhost/")


def test_an_open_page_survives_a_restart_and_a_form_sent_twice_plays_once(hmb, db, club, guest):
    hmb("new", "season", "s", "--year", 1960, "--games", 4, "--seed", 1)
    cy, other = guest("s", "Cy", role="commissioner"), guest("s", "Di", role="commissioner")
    page = cy.get("/c/s/")
    other.press("/c/s/desk/", "Save the title", title="Meanwhile")
    club.restart(cy)
    cy.press(page, "A day")
    log = hmb.json("log", "s")
    assert [one["actor"] for one in log] == ["Cy", "Di"]
    cy.press(page, "A day")
    club.restart(cy)
    assert "may have been sent already" in cy.press(page, "A day").notices[0]
    assert hmb.json("log", "s") == log


def test_one_phone_holds_several_leagues_and_has_the_best_of_its_rights_in_each(hmb, cup, club):
    hmb("new", "tournament", "bowl", "--best", 2, "--title", "The Bowl")
    hmb("new", "tournament", "secret", "--best", 2)
    phone = club.with_keys(club.key("cup", "Cy", role="commissioner"), club.key("cup", "Wes"))
    assert phone.get("/").path == "/c/cup/"
    phone.get(f"/join/{club.key('bowl', 'Bo')}")
    assert phone.get("/").texts(".card strong") == ["The Bowl", "cup"]
    phone.get("/c/cup/desk/")
    phone.get("/c/bowl/desk/", 403)
