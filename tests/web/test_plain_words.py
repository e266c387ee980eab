"""Check that users meet none of the code's own words, and no label that is said twice."""

import ast
import re

import pytest

from tests.processes import ROOT

RETIRED = re.compile(
    r"(?<![\w-])(?:shelf|desk|reality|competitions?|entrants?|fixtures?|revisions?|stored|void(?:ed)?|mend(?:ed|ing)?"
    r"|at the table|all-time tables?|opening stage|front page)(?![\w-])",
    re.IGNORECASE,
)
# A label is doubled if it follows itself, with nothing but a separator between.
DOUBLED = re.compile(r"(?:^|· )([a-z][^·]*?) [·,] \1(?=$|,| ·)", re.IGNORECASE)
_COMMANDS = re.compile(r"hmb (mend|reality)\b|'mend'")
_SQL = re.compile(r"\b(SELECT|UPDATE|INSERT|DELETE|PRAGMA)\b")
# Links that make a file, or that lead to thousands of pages of one kind.
_NOT_FOLLOWED = re.compile(r"format=|/files/|/download|/check\?|^/players\?|^/game\?")


def sentences_in(source):
    """Return the strings of a module that a user may read. Only a command's docstring is one of them."""
    tree = ast.parse(source)
    docstrings = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    strings = [node for node in ast.walk(tree) if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    texts = [node.value for node in strings if id(node) not in docstrings or "Example" in node.value]
    return [_COMMANDS.sub("", text) for text in texts if " " in text and not _SQL.search(text)]


def words_on(page):
    """Return all the text of a page, with the labels and hints in its attributes."""
    hints = [
        one.get(name, "") for one in page.html.find_all() for name in ("title", "aria-label", "placeholder", "alt")
    ]
    return " ".join([*page.texts("html"), *hints])


def labels_on(page):
    """Return the page's title and its short lines of labels, each with its parts separated by dots."""
    labels = page.html.select("title, h1, h2, h3, caption, .kicker, .nameplate, .score small")
    parts = [[part.strip(" ·,\n") for part in label.get_text("·").split("·")] for label in labels]
    return [" · ".join(filter(None, label)) for label in parts]


def faults(pages):
    """Return the retired words and the doubled labels, by the path of their page."""
    found = [
        (page.path, [*RETIRED.findall(words_on(page)), *filter(DOUBLED.search, labels_on(page))]) for page in pages
    ]
    return {path: words for path, words in found if words}


def walk(web, *first_paths):
    """Yield one page of each kind that links lead to. Pages whose paths differ only in numbers are of one kind."""
    seen, waiting = set(), list(first_paths)
    while waiting:
        path = waiting.pop(0)
        kind = re.sub(r"\d+|(?<=/players/).*|(?<=/leaders/).*|[?#].*", "", path)
        if path not in first_paths and kind in seen:
            continue
        seen.add(kind)
        yield (page := web.get_when_ready(path))
        links = [link["href"] for link in page.html.select("a[href^='/']")]
        waiting += [link for link in links if not _NOT_FOLLOWED.search(link) and link not in first_paths]


@pytest.mark.parametrize(
    ("label", "is_doubled"),
    [("Day 2 · Final · Final", True), ("Final · final, OT", True), ("Final · Final Ticks", False), ("1 · 1", False)],
)
def test_a_doubled_label_is_recognized(label, is_doubled):
    assert bool(DOUBLED.search(label)) == is_doubled


@pytest.mark.long
def test_no_message_in_the_source_has_a_retired_word():
    paths = [path for package in ("engine", "league") for path in (ROOT / package).rglob("*.py")]
    sentences = [(path.name, text) for path in paths for text in sentences_in(path.read_text(encoding="utf-8"))]
    assert len(sentences) > 2000
    # A long run of lowercase words is a list of commands or keys.
    messages = [(name, text) for name, text in sentences if not re.fullmatch(r"([a-z_-]+ ){7,}[a-z_-]+", text)]
    assert [(name, text) for name, text in messages if RETIRED.search(text)] == []


def test_the_first_pages_and_a_finished_final_have_no_retired_word_or_doubled_label(web, hmb):
    welcome = web.get("/")
    hmb("new", "tournament", "cup", "Ants:50", "Bees:40", "--seed", 1)
    hmb("sim", "cup")
    paths = ("/", "/c/cup/", "/c/cup/games/1", "/c/cup/games/1/table", "/c/cup/days/1", "/c/cup/bracket")
    assert faults([welcome, *map(web.get, paths)]) == {}


@pytest.mark.long
def test_no_kind_of_page_has_a_retired_word_or_a_doubled_label(web, hmb):
    hmb("new", "tournament", "cup", "--best", 6, "--format", "groups", "--groups", 2, "--best-of", 3, "--seed", 1)
    hmb("sim", "cup", "--games", 8)
    pages = list(walk(web, "/", "/c/cup/waiting"))
    assert {"/backups", "/c/cup/desk/", "/c/cup/reality", "/c/cup/share/kit"} <= {page.path for page in pages}
    assert faults(pages) == {}
