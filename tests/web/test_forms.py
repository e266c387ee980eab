"""Test the behavior that all forms share, on a trial form that enters game 1's score."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from wtforms import IntegerField
from wtforms.validators import InputRequired

from league.actions.games import scoring
from league.reports.site.rendering import environment
from league.web import current, idempotency
from league.web.access import permissions, security
from league.web.forms.base import Form, change_fields
from league.web.responses import page, redirect_after
from league.web.urls import url
from tests.web.client import WebClient

TEMPLATE = """{% extends "site/base.html" %}{% import "web/forms.html" as forms with context %}{% block main %}
{% call forms.form(form) %}{{ forms.field(form.visitor_points) }}{{ forms.field(form.home_points) }}
{{ forms.button("Save") }}{% endcall %}{{ forms.post(url.to("trial.clear"), "Clear", game=3) }}{% endblock %}"""
PATH = "/c/cup/trial"


class ScoreForm(Form):
    visitor_points = IntegerField("Visitor", [InputRequired()])
    home_points = IntegerField("Home", [InputRequired()])


@pytest.fixture(autouse=True)
def trial(app, hmb, monkeypatch):
    hmb("new", "tournament", "cup", "--best", 4, "--seed", 1)
    blueprint = current.competition_blueprint("trial", __name__)

    @blueprint.route("/trial", methods=["GET", "POST"])
    def score():
        form = ScoreForm()
        if form.validate_on_submit():
            with form.catch_refusals():
                request = scoring.ScoreRequest(**change_fields(), game=1, **form.data)
                return redirect_after(scoring.score(current.access(), request), url().game(1))
        return page(environment(None).from_string(TEMPLATE), form=form)

    @blueprint.post("/trial/clear")
    def clear():
        return redirect_after(
            scoring.clear(current.access(), scoring.GameChange(**change_fields(), game=3)), url().front()
        )

    app.register_blueprint(blueprint)
    for endpoint in ("trial.score", "trial.clear"):
        monkeypatch.setitem(permissions.REQUIRED_PERMISSIONS, endpoint, permissions.PLAY)


def stored(hmb):
    game = hmb.json("games", "cup")[0]
    return game["visitor_points"], game["home_points"]


def test_a_changes_notice_is_shown_once_on_the_next_page(web, hmb):
    after = web.press(PATH, "Save", visitor_points=90, home_points=101)
    assert (after.path, stored(hmb)) == ("/c/cup/games/1", (90, 101))
    assert "101" in after.notices[0] and web.get(after.path).notices == []


def test_a_refusal_comes_back_beside_its_field_with_what_was_typed(web, hmb):
    back = web.press(PATH, "Save", visitor_points=90, home_points=90)
    assert list(back.faults) == ["home_points"] and stored(hmb) == (None, None)
    assert back.html.select_one("#home_points[aria-invalid=true]")["value"] == "90"
    web.press(back, "Save", home_points=91)
    assert stored(hmb) == (90, 91)


def test_a_button_that_is_refused_returns_to_its_page(web):
    back = web.press(PATH, "Clear")
    assert back.path == PATH and "not set yet" in back.notices[0]


def test_a_form_is_acted_on_once_even_if_it_saw_no_revision(web, hmb, monkeypatch):
    form = web.get(PATH)
    first = web.press(form, "Save", visitor_points=90, home_points=101, seen=None)
    assert web.press(form, "Save", visitor_points=90, home_points=101, seen=None).notices == first.notices
    monkeypatch.setattr(idempotency, "_DOUBLE_CLICK_SECONDS", 0)
    again = web.press(form, "Save", visitor_points=70, home_points=80, seen=None)
    assert "sent already" in again.notices[0] and stored(hmb) == (90, 101)


def test_clicks_that_arrive_together_store_one_result(web, hmb):
    form = web.get(PATH)

    def click(points):
        client = web.app.test_client()
        client.set_cookie("hmb", web.client.get_cookie("hmb").value)
        return client.post(PATH, data=form.form("Save", visitor_points=90, home_points=points, seen=None)[1])

    with ThreadPoolExecutor(6) as pool:
        assert {answer.status_code for answer in pool.map(click, range(100, 106))} == {303}
    hmb("undo", "cup")
    assert stored(hmb) == (None, None)


def test_a_stale_tab_overwrites_nothing_until_it_has_been_warned(web, hmb):
    stale = web.get(PATH)
    hmb("score", "cup", 1, 100, 95)
    mistyped = web.press(stale, "Save", visitor_points=90, home_points="x")
    told = web.press(mistyped, "Save", home_points=101)
    assert None in told.faults and stored(hmb) == (100, 95)
    web.press(told, "Save")
    assert stored(hmb) == (90, 101)


@pytest.mark.parametrize("missing", ["csrf_token", "once"])
def test_a_post_needs_its_tokens(web, hmb, missing):
    web.press(PATH, "Save", status=400, visitor_points=90, home_points=101, **{missing: None})
    assert stored(hmb) == (None, None)


@pytest.mark.parametrize(
    "headers", [{"Origin": "http://localhost:1"}, {"Origin": "null"}, {"Sec-Fetch-Site": "cross-site"}]
)
def test_another_sites_post_is_refused_even_with_the_tokens(web, hmb, headers):
    action, data = web.get(PATH).form("Save", visitor_points=90, home_points=101)
    assert web.client.post(action, data=data, headers=headers).status_code == 403
    assert stored(hmb) == (None, None)


def test_a_refused_form_is_shown_only_to_the_browser_that_sent_it(web):
    address = web.press(PATH, "Save", visitor_points=90, home_points=90).response.request.full_path
    other = WebClient(web.app)
    other.get("/")
    assert not other.get(address).faults and web.get(address).faults


def test_a_form_with_a_wrong_token_and_no_origin_header_is_not_shown_again(web, hmb):
    action, data = web.get(PATH).form("Save", visitor_points=987, home_points=101, csrf_token="wrong")
    answer = web.client.post(action, data=data, headers={"Referer": f"http://localhost{PATH}"})
    assert answer.status_code == 400 and "987" not in answer.text and stored(hmb) == (None, None)


def test_a_form_that_has_come_back_is_not_acted_on_by_opening_its_address(web, hmb):
    back = web.press(PATH, "Save", visitor_points=90, home_points=101, csrf_token="wrong")
    web.get(back.response.request.full_path)
    assert stored(hmb) == (None, None)
    web.press(back, "Save")
    assert stored(hmb) == (90, 101)


def test_a_form_that_was_saved_is_not_called_unsaved_when_the_cookie_has_gone_since(web, monkeypatch):
    monkeypatch.setattr(idempotency, "_DOUBLE_CLICK_SECONDS", 0)
    form = web.get(PATH)
    web.press(form, "Save", visitor_points=90, home_points=101)
    web.client.delete_cookie("hmb")
    assert "sent already" in web.press(form, "Save", visitor_points=90, home_points=101).notices[0]


def test_a_browser_that_keeps_no_cookies_is_told_so(web):
    web.client = web.app.test_client(use_cookies=False)
    assert "Allow cookies" in web.press(PATH, "Save", visitor_points=90, home_points=101).notices[0]


def test_an_internal_error_links_back_to_the_form_as_typed(web, monkeypatch):
    monkeypatch.setattr(scoring, "score", lambda *_: {}["missing"])
    failed = web.press(PATH, "Save", status=500, visitor_points=90, home_points=101)
    assert failed.response.request.method == "GET" and "101" in failed.texts("#unsaved")[0]
    assert web.get(failed.link("Go back")).form("Save")[1]["home_points"] == "101"


def test_a_form_with_too_many_fields_is_refused_in_words(web):
    cells = {f"cell-{number}": "1" for number in range(security.MAX_FIELDS + 1)}
    headers = {"Origin": "http://localhost", "Referer": f"http://localhost{PATH}"}
    answer = web.client.post(
        PATH, data=cells, headers=headers, content_type="multipart/form-data", follow_redirects=True
    )
    assert answer.status_code == 413 and "too large" in answer.text


def test_a_route_with_no_listed_permission_is_refused(web, monkeypatch):
    monkeypatch.delitem(permissions.REQUIRED_PERMISSIONS, "trial.score")
    web.get(PATH, 403)


def test_a_scripts_post_gets_a_header_in_place_of_a_redirect_and_the_notice_waits(web):
    action, data = web.get(PATH).form("Save", visitor_points=90, home_points=101)
    answer = web.client.post(action, data=data, headers={"Hmb-Stay": PATH})
    assert (answer.status_code, answer.headers["Hmb-Go"]) == (204, "/c/cup/games/1")
    assert not web.get(PATH, headers={"Hmb-Refresh": "1"}).notices and web.get(PATH).notices
