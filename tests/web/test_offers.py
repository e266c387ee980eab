"""Make and answer offers of trades in the browser."""

import pytest

from tests.web.club import Club


@pytest.fixture
def club(hmb):
    hmb("new", "season", "club", "--year", 1962, "--games", 8, "--seed", 1)
    club = Club("hmb.db")
    yield club
    club.stop()


def preview(user, team, *names):
    chooser = user.get(user.get(user.get("/c/club/").link("Offer a trade")).link(team))
    labels = chooser.html.select("label.choice")
    players = [one.input["value"] for one in labels if any(name in one.text for name in names)]
    return user.get(chooser.form("See what it would do")[0], query_string={"players": players})


def has_changed(user, page):
    return user.client.get(page.html.body["data-poll"]).json["marker"] != page.html.body["data-marker"]


def test_an_offer_reaches_only_its_owners_front_page_and_is_accepted_there(club):
    ann, bo, cy = (club.guest("club", *one) for one in (("Ann", "Celtics"), ("Bo", "Lakers"), ("Cy", "Royals")))
    fronts = {user: user.get("/c/club/") for user in (bo, cy)}
    shown = preview(ann, "Lakers", "Cousy", "Jerry West")
    assert "Title before" in shown.text
    sent = ann.press(shown, "Send the offer")
    assert [has_changed(user, page) for user, page in (*fronts.items(), (ann, sent))] == [True, False, False]
    assert "Cousy" not in cy.get("/c/club/offers").text + cy.get("/c/club/offers/1", 404).text
    accepted = bo.press(bo.get(bo.get("/c/club/").link("Look and answer")), "Accept the trade")
    assert accepted.notices[0].startswith("Los Angeles Lakers accepted.") and "Bob Cousy" in accepted.notices[0]
    assert has_changed(ann, sent)


def test_an_offer_that_was_withdrawn_cannot_be_accepted_from_an_open_page(club):
    ann, bo = club.guest("club", "Ann", "Celtics"), club.guest("club", "Bo", "Lakers")
    ann.press(preview(ann, "Lakers", "Cousy", "Jerry West"), "Send the offer")
    opened = bo.get("/c/club/offers/1")
    ann.press("/c/club/offers/1", "Withdraw the offer")
    assert "withdrawn already" in bo.press(opened, "Accept the trade").notices[0]


def test_a_computer_teams_refusal_leads_back_to_the_chosen_players(club):
    ann = club.guest("club", "Ann", "Celtics")
    assert "needs at least one player" in preview(ann, "Warriors").text
    declined = ann.press(preview(ann, "Warriors", "Loscutoff", "Chamberlain"), "Send the offer")
    assert "declined" in declined.notices[0]
    assert len(declined.html.select("[name=players][checked]")) == 2


def test_the_desk_sets_a_deadline(club):
    host, ann = club.host(), club.guest("club", "Ann", "Celtics")
    assert "day" in host.press("/c/club/desk/deadline", "Save", trades="until").faults
    assert "November 1, 1961" in host.press("/c/club/desk/deadline", "Save", day="1961-11-01").notices[0]
    assert host.get("/c/club/desk/deadline").form("Save")[1]["day"] == "1961-11-01"
    host.press("/c/club/desk/deadline", "Save", trades="off")
    assert "Offer a trade" not in ann.get("/c/club/").text + ann.get("/c/club/offers").text
