"""Test writing the static site: its links, users' text, and the files that are already in its folder."""

import json
from hashlib import sha256
from html import unescape
from html.parser import HTMLParser
from pathlib import Path

import pytest

from league.cli.site_folder import MANIFEST, publish
from league.competition.resolver import resolve
from league.errors import FileError
from league.forecast.run import forecast
from league.progress import silent
from league.reports.site.static import site_files
from tests.builders import played, season, tournament
from tests.reports.small_leagues import AWKWARD, league_of, renamed, rolled_game

CUP = tournament(4)


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.links, self.ids, self.text = [], set(), ""
        self.feed(path.read_text(encoding="utf-8"))
        self.text = " ".join(self.text.split())

    def handle_starttag(self, tag, attributes):
        self.links += [value for name, value in attributes if name in ("href", "src")]
        self.ids |= {value for name, value in attributes if name == "id"}

    def handle_data(self, data):
        self.text += data


def write_site(situation, folder, odds, progress=silent):
    files = site_files(situation, odds)
    publish(folder, files, situation.competition.name, progress)
    return sum(name.endswith(".html") for name in files)


def folder_contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def with_first_team_withdrawn(competition):
    return competition._replace(entrants=(competition.entrants[0]._replace(withdrawn=1), *competition.entrants[1:]))


@pytest.mark.parametrize(
    ("competition", "games"),
    [
        (season(1950, games=4), 20),
        (season(2024, playoffs_only=True), None),
        (tournament(5), 0),
        (with_first_team_withdrawn(tournament(6, format="double")), None),
        (tournament(5, format="swiss"), None),
        (with_first_team_withdrawn(tournament(4, format="round-robin")), 0),
        (tournament(8, format="groups", best_of="3", rules="referees"), 15),
    ],
    ids=["season", "playoffs", "not begun", "double", "swiss", "forfeits", "groups"],
)
def test_every_link_leads_somewhere_and_every_page_can_be_reached(competition, games, tmp_path):
    situation = played(competition, games)
    count = write_site(situation, tmp_path, None)
    seen, waiting = set(), [tmp_path / "index.html"]
    while waiting:
        path = waiting.pop()
        assert path.is_file() and path.is_relative_to(tmp_path)
        if path.suffix == ".html" and path not in seen:
            seen.add(path)
            page = Page(path)
            assert {link[1:] for link in page.links if link.startswith("#")} <= page.ids
            assert "None" not in page.text and "<" not in page.text
            waiting += {(path.parent / link).resolve() for link in page.links if not link.startswith(("#", "data:"))}
    assert seen == set(tmp_path.rglob("*.html")) and len(seen) == count
    assert {int(path.stem) for path in tmp_path.glob("games/*")} == {game.number for game in situation.games}


def test_a_games_page_shows_commentary_only_if_the_game_has_rolls(tmp_path):
    write_site(rolled_game(), tmp_path, None)
    text = Page(tmp_path / "games/1.html").text
    assert all(part in text for part in ("Otters", "108", "Heat", "109", "1st quarter", "4-7", "Rolls: 46 34 46"))
    write_site(league_of(["Ants:60", "Bees:20"], [(1, 0, 90, 100)]), tmp_path, None)
    text = Page(tmp_path / "games/1.html").text
    assert "100" in text and "without rolls" in text and "quarter" not in text


def test_names_are_shown_as_typed_and_never_used_as_file_names(tmp_path):
    cup = renamed(tournament(8), AWKWARD)._replace(name="</title><script>x</script>")
    write_site(played(cup), tmp_path / "site", None)
    assert [path.name for path in tmp_path.iterdir()] == ["site"]
    assert {path.name for path in (tmp_path / "site/teams").iterdir()} == {f"{number}.html" for number in range(1, 9)}
    for name, content in folder_contents(tmp_path / "site").items():
        assert name == MANIFEST or (b"<b>Bold" not in content and b"<script>" not in content)
        if name in ("standings.html", "bracket.html", "teams.html", "reality.html"):
            assert all(team in unescape(content.decode()) for team in AWKWARD)


def test_stale_pages_are_deleted_but_the_users_files_stay(tmp_path):
    half = played(CUP, 2)
    write_site(half, tmp_path, forecast(half, 50, 1, workers=1))
    assert "Title" in Page(tmp_path / "forecast.html").text
    mine = {"CNAME": b"mine", "games/99.html": b"mine", "games/3.html": b"edited"}
    for name, content in mine.items():
        (tmp_path / name).write_bytes(content)
    write_site(resolve(CUP), tmp_path, None)
    files = folder_contents(tmp_path)
    assert files.items() >= mine.items() and not files.keys() & {"forecast.html", "days/2.html"}


@pytest.mark.parametrize("name", ["index.html", "style.css", "games", "teams/1.html", MANIFEST])
def test_nothing_is_written_if_a_users_file_is_in_the_way(name, tmp_path):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text("mine")
    with pytest.raises(FileError, match=Path(name).name):
        write_site(played(CUP), tmp_path, None)
    assert folder_contents(tmp_path) == {name: b"mine"}


def test_an_edited_file_is_not_overwritten(tmp_path):
    write_site(played(CUP, 1), tmp_path, None)
    (tmp_path / "style.css").write_text("body { color: teal }")
    before = folder_contents(tmp_path)
    with pytest.raises(FileError, match="has been changed"):
        write_site(played(CUP), tmp_path, None)
    assert folder_contents(tmp_path) == before


def test_nothing_outside_the_folder_is_touched(tmp_path):
    site, outside = tmp_path / "site", tmp_path / "outside"
    for folder in (site, outside):
        folder.mkdir()
    (outside / "7.html").write_bytes(b"mine")
    names = ["../outside/7.html", str(outside / "7.html"), "games/7.html"]
    files = {name: [sha256(b"mine").hexdigest()] for name in names}
    (site / MANIFEST).write_text(json.dumps({"hmb-site": 1, "files": files}))
    (site / "games").symlink_to(outside)
    publish(site, {"index.html": lambda: b"page"}, "Cup")
    with pytest.raises(FileError, match="in the way"):
        write_site(played(CUP), site, None)
    assert folder_contents(outside) == {"7.html": b"mine"}


def test_a_file_in_place_of_the_folder_is_refused(tmp_path):
    (tmp_path / "site").write_text("mine")
    with pytest.raises(FileError, match="a file is in the way"):
        write_site(resolve(CUP), tmp_path / "site", None)


def test_a_run_stopped_while_making_pages_leaves_the_old_site(tmp_path):
    write_site(played(CUP, 1), tmp_path, None)
    before = folder_contents(tmp_path)

    def interrupt(done, total):
        if done == 8:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_site(played(CUP), tmp_path, None, interrupt)
    assert folder_contents(tmp_path) == before


def test_a_run_stopped_while_moving_pages_can_be_run_again(tmp_path, monkeypatch):
    def write(content):
        publish(tmp_path, {"a.html": lambda: content, "b.html": lambda: content}, "cup")

    def replace(path, target, real=Path.replace):
        if target.name == "b.html":
            raise KeyboardInterrupt
        return real(path, target)

    write(b"first")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", replace)
        write(b"second")
    assert [(tmp_path / name).read_bytes() for name in ("a.html", "b.html")] == [b"second", b"first"]
    write(b"third")
    assert (tmp_path / "b.html").read_bytes() == b"third"


def test_the_next_run_deletes_the_scratch_files_of_a_killed_run(tmp_path):
    left = ".hmb-999999999-k3_x9a0q.part"  # no process has that id
    (tmp_path / left).mkdir()
    for name in (f"{left}/0", ".hmb-999999999-0a1b2c3d.part", "mine.part"):
        (tmp_path / name).write_text("left")
    write_site(resolve(CUP), tmp_path, None)
    assert [path.name for path in tmp_path.glob("*.part")] == ["mine.part"]


def test_another_competitions_site_is_named_when_it_is_replaced(tmp_path):
    files = {"index.html": lambda: b"page"}
    assert [publish(tmp_path, files, name) for name in ("cup", "cup", "shield")] == [None, None, "cup"]


def test_a_site_whose_manifest_names_no_competition_is_refreshed_around_the_users_files(tmp_path):
    for name in ("index.html", "mine.html"):
        (tmp_path / name).write_bytes(b"old")
    (tmp_path / MANIFEST).write_text(json.dumps({"hmb-site": 1, "files": {"index.html": [sha256(b"old").hexdigest()]}}))
    assert publish(tmp_path, {"index.html": lambda: b"new"}, "cup") is None
    assert [(tmp_path / name).read_bytes() for name in ("index.html", "mine.html")] == [b"new", b"old"]


def test_progress_counts_up_to_the_end(tmp_path):
    steps = []
    write_site(played(CUP), tmp_path, None, lambda *step: steps.append(step))
    assert steps == [(done, len(steps) - 1) for done in range(len(steps))]


def test_a_site_with_players_can_be_written_again_in_its_own_folder(hmb, tmp_path):
    hmb("new", "tournament", "cup", "1986 Celtics", "1987 Lakers", "--best-of", 3, "--seed", 1)
    hmb("sim", "cup", "--games", 1)
    hmb("site", "cup", "--out", "site")
    page = tmp_path / "site/leaders/free_throws.html"
    before = page.read_bytes()
    hmb("sim", "cup")
    hmb("site", "cup", "--out", "site")
    assert page.read_bytes() != before
