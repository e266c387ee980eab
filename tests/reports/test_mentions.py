"""Check that a name in a post cannot notify anybody, link to anything or turn into an emoji."""

import html
import re

import pytest
from markdown_it import MarkdownIt

from league.reports.views.document import Document, Header, Notes, Table, plain_row
from league.reports.writers.discord import discord_messages
from league.reports.writers.forum import bbcode, markdown

MENTIONS = ["@everyone", "@here", "@_ada", "<@1234>", "<@&1234>", "u/name", "/u/name", "R/nba"]
EMOJI = [":smile:", ":+1:", ":heart_eyes:", "a:100:", ":)", ";-)"]


def document_with(text):
    return Document(text, text, [Notes(text, [text]), Table(text, [Header("key", text)], [plain_row(text)])])


def assert_shown_but_inactive(text, page):
    assert text not in page
    assert page.replace("\u200b", "").count(text) == 7


@pytest.mark.parametrize("compact", [False, True])
@pytest.mark.parametrize("text", MENTIONS + EMOJI)
def test_markdown_disables_mentions_and_emoji(text, compact):
    page = MarkdownIt().enable("table").render(markdown(document_with(text), compact))
    assert_shown_but_inactive(text, html.unescape(re.sub("<[^>]*>", "", page)))


@pytest.mark.parametrize("text", MENTIONS)
def test_discord_and_bbcode_disable_mentions(text):
    assert_shown_but_inactive(text, "".join(discord_messages(document_with(text))))
    assert_shown_but_inactive(text, bbcode(document_with(text)))


@pytest.mark.parametrize("text", ["Otters @ Elks", "Final: 3-1", "at 7:30", "Visitor/Neutral", "For/Against"])
def test_ordinary_text_is_left_alone(text):
    assert "\u200b" not in markdown(document_with(text))
