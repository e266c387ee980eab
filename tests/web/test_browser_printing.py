"""Compare what Chromium prints with the PDF that WeasyPrint makes, for each kind of printed report in the catalog."""

import re

import pytest
from pypdfium2 import PdfDocument

from league.reports.catalog.entries import all_reports
from league.reports.catalog.report import OnPaper

# Headless Chromium shows no dialog, but it tells the page that it is about to print.
NOTE_PRINTING = 'addEventListener("beforeprint", () => { top.printed = document.documentElement.outerHTML; })'


def one_of_each_kind():
    """Return the first report of each way to make pages. Most reports are plain tables, and share one way."""
    return {entry.pages: name for name, entry in reversed(all_reports().items()) if issubclass(entry, OnPaper)}.values()


def outline(pdf):
    """Return each page's size and printed number, and the page numbers in any table of contents."""
    pages = list(PdfDocument(pdf))
    texts = [page.get_textpage().get_text_bounded() for page in pages]
    return {
        "sizes": [tuple(map(round, page.get_size())) for page in pages],
        "numbers": [re.findall(r"Page ?(\d+) ?of ?(\d+)", text) for text in texts],
        "contents": [sorted(re.findall(r"\d+", text)) for text in texts if "Contents" in text],
    }


@pytest.mark.long
def test_one_click_prints_the_same_pages_as_the_pdf(hmb, web, open_tab):
    hmb("new", "tournament", "cup", "--best", 4, "--seed", 1)
    hmb("sim", "cup", "--games", 2)
    tab = open_tab()
    tab.add_init_script(NOTE_PRINTING)
    sheet = tab.context.new_page()
    by_browser, by_weasyprint = {}, {}
    for name in one_of_each_kind():
        path = f"/c/cup/share/{name}?format="
        tab.goto(f"{path}html")
        sheet.set_content("<!DOCTYPE html>" + tab.wait_for_function("() => window.printed").json_value())
        sheet.evaluate("document.fonts.ready")
        by_browser[name] = outline(sheet.pdf(prefer_css_page_size=True))
        by_weasyprint[name] = outline(web.client.get(web.get(f"{path}pdf").html.select_one(".made a")["href"]).data)
    assert by_browser == by_weasyprint
    assert by_browser["yearbook"]["contents"] and by_browser["bracket"]["sizes"] == [(792, 612)]
