"""Check that the manual's commands and examples run as written, and that it leaves nothing out."""

import csv
import re
import shlex
import socket
from itertools import chain, repeat
from pathlib import Path

import pytest
import typer.main

from league import api, limits
from league.cli.app import build_app
from tests.builders import played, season
from tests.marks import long_except
from tests.processes import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def text_of(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", text_of(page), re.DOTALL | re.MULTILINE)


def commands_in(text):
    lines = (shlex.split(line, comments=True) for line in text.splitlines() if re.match(r"\s*(\./)?hmb ", line))
    return [words[1:] for words in lines if words[1] != "--test"]


def all_commands(command=None, path=""):
    command = command or typer.main.get_command(build_app())
    children = getattr(command, "commands", {})
    return {path: command} | {
        key: value
        for name, child in children.items()
        for key, value in all_commands(child, f"{path} {name}".strip()).items()
    }


COMMANDS = all_commands()
LEAVES = {path: command for path, command in COMMANDS.items() if not hasattr(command, "commands")}


def save_a_season(path):
    """Write a stand-in for the file of real games that a reader of the manual would save from the web."""
    situation = played(season(1996))
    names = [entrant.name for entrant in situation.competition.entrants]
    with open(path, "w", newline="") as file:
        rows = (
            [g.date, names[g.visitor], g.score.visitor_points, names[g.home], g.score.home_points]
            for g in situation.opening_games
        )
        csv.writer(file).writerows([["Date", "Visitor", "PTS", "Home", "PTS"], *rows])


@pytest.fixture(autouse=True)
def server_stops_at_once(monkeypatch):
    monkeypatch.setattr("waitress.server.BaseWSGIServer.run", lambda server: server.task_dispatcher.shutdown())
    monkeypatch.setattr(
        "league.web.serving.addresses.open_listener", lambda *asked: socket.create_server(("127.0.0.1", 0))
    )
    monkeypatch.setattr("webbrowser.open", lambda address: True)


def is_quick(commands):
    return not {"", "forecast", "print", "replay", "site"} & {"".join(words[:1]) for words in commands}


SCRIPTS = {page: [words for _, text in blocks(page) for words in commands_in(text)] for page in PAGES}
SCRIPTS = {page: commands for page, commands in SCRIPTS.items() if commands}


@pytest.mark.parametrize(
    "page", long_except([page for page in SCRIPTS if is_quick(SCRIPTS[page])], SCRIPTS), ids=lambda page: page.name
)
def test_a_pages_commands_run_and_print_what_it_shows(hmb, monkeypatch, page):
    Path("seeds").symlink_to(ROOT / "seeds")
    if "games.csv" in text_of(page):
        save_a_season("games.csv")
    typed = chain(["12"], repeat("r", 1000))
    monkeypatch.setattr("builtins.input", lambda _: next(typed))
    printed = ""
    for language, text in blocks(page):
        if language == "text":
            assert text.strip() in printed
        elif commands_in(text):
            printed = "".join(hmb(*arguments) for arguments in commands_in(text))


@pytest.mark.parametrize("path", long_except([path for path in COMMANDS if is_quick([path.split()])], COMMANDS))
def test_every_help_has_an_example_that_runs(hmb, monkeypatch, path):
    (example,) = commands_in(hmb(*path.split(), "--help").partition("Example:")[2].partition("\n\n")[0])
    assert example[: len(path.split())] == path.split()
    if "bulls" in " ".join(example) and example[0] != "new":
        hmb("new", "season", "bulls", "--year", 1996, "--games", 2)
        hmb("export", "bulls", "--format", "json", "--out", "bulls.json")
        hmb("export", "bulls", "--format", "csv", "--what", "games", "--out", "results.csv")
        if path == "revoke":
            hmb("invite", "bulls", "--watch", "--for", "Ann")
        if path in ("offer", "answer"):
            hmb("follow", "bulls", "Bulls", "Jazz")
            hmb("offer", "bulls", "--give", "Kerr", "--get", "Stockton")
        if path == "next":
            hmb("sim", "bulls")
        if path == "print day":
            hmb("sim", "bulls", "--games", 3)
    elif "redraft" in example:
        hmb("new", "tournament", "redraft", "--best", 2, "--draft", 1996)
        if path == "queue":
            hmb("follow", "redraft", "Bulls")
    elif example[0] in ("backup", "check", "mend", "recover"):
        hmb("new", "tournament", "cup", "--best", 2)
        hmb("backup", "monday.db")
    monkeypatch.setattr("builtins.input", lambda _: "")
    assert hmb(*example)


@pytest.mark.parametrize("path", LEAVES)
def test_every_command_and_option_is_in_the_reference(path):
    row = re.search(rf"^\| `{path}[ `].*", text_of("docs/commands.md"), re.MULTILINE)
    assert row
    options = {name for parameter in LEAVES[path].params for name in parameter.opts if name.startswith("--")}
    shared = {"--out", "--paper", "--page", "--templates"} if path.startswith("print") else set()
    assert set(re.findall("--[a-z-]+", row[0].partition("` | ")[0])) == options - shared


def test_the_python_page_runs_and_names_the_whole_public_surface(hmb):
    (code,) = (text for language, text in blocks("docs/api.md") if language == "python")
    exec(code, {})
    assert all(f"`{name}" in text_of("docs/api.md") for name in api.__all__)


def test_the_stated_limits_are_those_in_force():
    stated = [int(most.replace(",", "")) for most in re.findall(r"\| ([\d,]+) \|", text_of("docs/limits.md"))]
    in_force = {name: value for name, value in vars(limits).items() if name.isupper() and name not in ("SEED", "YEARS")}
    assert stated == [value // 2**20 if name.endswith("BYTES") else value for name, value in in_force.items()]


@pytest.mark.parametrize("page", [*PAGES, ROOT / "seeds/README.md"], ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text_of(page)):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall("^#+ (.*)", text_of(path), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
