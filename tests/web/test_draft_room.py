"""Use the draft's board in the browser, alone and with friends."""

import pytest

from tests.browsers import PHONE, new_tab, serious_violations, sticking_out
from tests.draft_night import BOARD, NAME, Night
from tests.web.test_shared_game_journeys import Server

WILT = "Wilt Chamberlain"


@pytest.fixture
def night(hmb, db):
    return Night(hmb, db)


def ask_about(user, player):
    return user.get(user.get(BOARD, query_string={"q": player}).link(f"Pick {player}"))


def test_one_person_drafts_from_the_front_page_to_the_first_game(hmb, web):
    hmb("new", "season", NAME, "--year", 1962, "--draft", 1962, "--picks", 5, "--seed", 1)
    front = web.get(f"/c/{NAME}/")
    assert "Play this game" not in front.text
    assert "No team is yours yet" in web.get(front.link("Go to the draft")).text
    board = web.press(ask_about(web, "Bob Cousy"), "Draft Bob Cousy")
    assert "Pick 2 of 45" in board.text and "Needs G F F C" in board.texts("#rosters .card")[0]
    ending = web.press(board, "Let the computer finish")
    assert "The draft is over" in ending.text and "Play this game" in web.get(ending.link("On to the games")).text


def test_the_players_can_be_narrowed_by_position_and_name(night, club):
    host = club.host()
    assert host.get(f"{BOARD}?q=CHAMB+wil").texts(".available b") == [WILT]
    centers = host.get(f"{BOARD}?position=C").texts(".available b")
    assert {WILT, "Bill Russell"} <= set(centers) and "Bob Cousy" not in centers
    assert "No guard with that name is left" in host.get(f"{BOARD}?position=G&q=wilt").text
    assert "Draft " not in host.get(f"{BOARD}?position=X&pick=1&player=0@1").text


def test_each_role_is_offered_only_what_it_may_do(night, club):
    ann, bob = (club.with_keys(night.keys[who]) for who in ("Ann", "Bob"))
    bob.press(BOARD, f"Queue {WILT}")
    anns, bobs, hosts, watchers = (one.get(BOARD) for one in (ann, bob, club.host(), club.guest(NAME, "Wes")))
    assert [f"Pick {WILT}" in one.text for one in (anns, bobs, hosts, watchers)] == [True, False, True, False]
    assert [one.texts(".queue b") for one in (anns, bobs, hosts, watchers)] == [[], [WILT], [], []]
    assert ["Let the computer" in one.text for one in (anns, hosts)] == [False, True]
    assert "Waiting for Ann. You have pick 2." in bobs.text and not watchers.texts("#page button")


def test_a_question_that_is_out_of_date_picks_for_nobody(night, club):
    host = club.host()
    question = ask_about(host, "Bob Cousy")
    ann = club.with_keys(night.keys["Ann"])
    ann.press(ask_about(ann, WILT), f"Draft {WILT}")
    refused = host.press(question, "Draft Bob Cousy")
    assert "showed pick 1, but pick 2 is due now" in refused.notices[0] and "Draft Bob Cousy" not in refused.text
    assert "Pick 1 of 45" in ann.press(BOARD, f"Take back the pick of {WILT}").text


@pytest.mark.long
def test_two_phones_see_each_others_picks_and_keep_what_is_typed(hmb, browser):
    night, errors = Night(hmb, "hmb.db"), []
    server = Server()
    try:
        ann, bob = phones = [new_tab(browser, errors, PHONE, base_url=server.address) for _ in range(2)]
        for phone, who in zip(phones, ("Ann", "Bob"), strict=True):
            phone.goto(f"/join/{night.keys[who]}")
            phone.get_by_role("link", name="Go to the draft").click()
        bob.get_by_role("button", name=f"Queue {WILT}").click()
        bob.wait_for_selector(f".queue :text('{WILT}')")
        bob.locator("#q").press_sequentially("cou")
        bob.wait_for_selector("#available[data-text=cou]")

        ann.get_by_role("link", name=f"Pick {WILT}").click()
        ann.get_by_role("button", name=f"Draft {WILT}").click()
        bob.wait_for_selector(".own-turn")
        bob.keyboard.type("sy")
        bob.wait_for_selector("#available[data-text=cousy]")
        assert bob.locator(".available b").all_inner_texts() == ["Bob Cousy"] and not bob.locator(".queue li").count()
        for phone in phones:
            assert (sticking_out(phone), serious_violations(phone)) == ([], [])

        bob.get_by_role("link", name="Pick Bob Cousy").click()
        bob.get_by_role("button", name="Draft Bob Cousy").click()
        ann.wait_for_selector("#rosters :text('Bob Cousy')")
        assert not ann.get_by_role("button", name="Take back").count() and not errors
    finally:
        server.kill()


def test_the_menu_and_a_teams_page_lead_to_the_board_until_the_draft_is_over(night, hmb, club):
    web = club.host()
    hmb("draft", NAME, WILT)
    team = web.get(f"/c/{NAME}/teams/{night.order[0] + 1}")
    assert team.html.select_one(".menu").find("a", string="Draft")["href"] == team.link("Go to the draft") == BOARD
    assert WILT in team.text and "Title odds" not in team.text and "Play its next game" not in team.text
    hmb("draft", NAME, "--auto")
    assert web.get(team.path).html.select_one(".menu").find("a", string="Draft")["href"] == f"/c/{NAME}/draft"


def test_no_game_is_offered_for_play_during_a_draft(night, club):
    web = club.host()
    game, day = web.get(f"/c/{NAME}/games/1"), web.get(f"/c/{NAME}/games")
    assert game.link("Go to the draft") == BOARD
    assert not any("Auto-play" in page.text or "from paper" in page.text for page in (game, day))
