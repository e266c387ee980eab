"""Check that the web edition's parser reads a page as the installed edition's does."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from league.errors import FileError
from league.importing import web_page
from league.reports.site.static import site_files
from tests.builders import played, season
from tests.importing.test_workbooks_and_pages import FILES

PAGES = {
    "a menu and a script": FILES["page"],
    "a table a day": FILES["a table a day"],
    "merged cells": "<table><tr><th ROWSPAN=2>a<th colspan='2'>b<tr><td colspan>c<td colspan=x colspan=2>d",
    "a foot before the body": "<table><caption>x<tfoot><tr><td>c<thead><tr><th>a<tbody><tr><td>b</table>",
    "nested tables": "<table><tr><td>x<table><tr><td>a<td>b</table>y<td>z</table>",
    "comments": "<!--<table><tr><td>x</table>--><table><tr><td>a<!-- x -->b<?php x ?>c<![CDATA[x]]></table>",
    "scripts and styles": "<table><tr><td>a<script>x</td></script>b<style>x</style>c<noscript>d</noscript></table>",
    "entities": "<table><tr><td>Pe&ntilde;arol&nbsp;&amp &#150; &#x1F3C0; &notit; &#0;\0<td>a<BR>b\r\nc",
    "stray markup": "<table>x<form><tr><b><td><i>a<p>b</i>c</b><td>d</tr></form><td>e",
    "a drawing": "<table><tr><td><svg><title>a</title><style>x</style><script>x</script></svg>b",
    "a template": "<template><table><tr><td>x</table></template><table><tr><td>a<template>x</template>b",
    "a row's template": "<table><tr><td>a</tr><template><tr><td>x</tr></template><tr><td>b</table>",
    "controls": "<table><tr><td><select><option>a<option>b</select><td><textarea>c</textarea><input value=x>",
    "from Excel": "<?xml version='1.0'?><html xmlns:x=x><![if x]><table x:str><col><tr><td x:num>1<o:p>2</o:p>",
    "no table": "<p>Just a moment…",
}
_TAGS = ("table", "tbody", "tr", "td", "th", "caption", "b", "a", "p", "div", "form", "script", "style")
_PIECES = [*(f"<{end}{tag}>" for tag in _TAGS for end in ("", "/")), "<td rowspan=2>", "<!--", "-->", "a", "é", " "]


def rows_of(page, is_web_edition):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(web_page, "IS_WEB_EDITION", is_web_edition)
        try:
            return [list(grid.rows()) for grid in web_page.page_grids("page.html", page)]
        except FileError:
            return None


@pytest.mark.parametrize("kind", PAGES)
def test_awkward_markup_gives_the_same_grids(kind):
    assert rows_of(PAGES[kind], True) == rows_of(PAGES[kind], False)
    assert (rows_of(PAGES[kind], True) is None) == (kind == "no table")


def test_our_own_pages_give_the_same_grids():
    files = site_files(played(season(1997, league="wnba", games=2), 1), None, None)
    for name in ("games/1.html", "teams/1.html"):
        page = files[name]().decode()
        assert rows_of(page, True) == rows_of(page, False) is not None


@settings(max_examples=100)
@given(st.lists(st.sampled_from(_PIECES), min_size=5, max_size=25))
def test_tags_in_any_order_give_the_same_grids(pieces):
    page = "<table><tr><td>" + "".join(pieces)
    assert rows_of(page, True) == rows_of(page, False)
