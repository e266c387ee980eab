"""Test the commands from end to end."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests import processes
from tests.engine.worked_games import WORKED_GAMES

AWKWARD = ["=1+1", "<b>Bold</b>", "[red]Sox[/red]", "A|B", "../up", "{x} %s", "Žalgiris", "千葉ジェッツ"]
GAME_KEYS = {"id", "stage", "round", "date", "visitor", "home", "visitor_points", "home_points", "overtimes", "lines"}


def test_play_reproduces_the_worked_games(hmb):
    for row in WORKED_GAMES:
        crew = ["--referees", row["referees"].replace(" ", ",")] if row["referees"] else []
        teams = (f"V:{row['visitor_wins']}", f"H:{row['home_wins']}")
        game = hmb.json("play", *teams, "--rolls", row["rolls"], "--rules", row["rules"], *crew)
        assert " ".join(f"{visitor}-{home}" for visitor, home in game["lines"]) == row["lines"]


def test_play_shows_a_drawn_seed_that_repeats_it(hmb):
    teams = ("1996 Bulls", "Otters:45", "--rules", "referees")
    game = hmb.json("play", *teams)
    assert game == hmb.json("play", *teams, "--seed", game["seed"])
    assert game.keys() >= GAME_KEYS | {"rolls", "referees", "commentary"}
    assert (game["visitor"], game["home"], len(set(game["referees"]))) == ("1996 Chicago Bulls", "Otters", 3)
    assert "give one" in hmb.refuses("play", *teams, "--seed", 1, "--rolls", "11")
    assert not list(Path().iterdir())


def test_odds_match_the_rules(hmb):
    odds = hmb.json("odds", "A:41", "B:50", "--best-of", 3)
    at_home, away = 0.562853433, 1 - 0.461858157
    assert odds["home_win"] == pytest.approx(at_home, abs=1e-9)
    series = at_home * away + (at_home * (1 - away) + (1 - at_home) * away) * at_home
    assert odds["series_win"] == pytest.approx(series, abs=1e-8)
    assert "56.3%" in hmb("odds", "A:41", "B:50") and "█" in hmb("odds", "A:41", "B:50")
    assert "best of 4" in hmb.refuses("odds", "A:41", "B:50", "--best-of", 4)


def test_teams_lists_and_searches_the_real_teams(hmb):
    assert len(hmb.json("teams")) == 1723
    assert [team["code"] for team in hmb.json("teams", "hawks", "--year", 1950)] == ["TRI", "WAT"]
    assert "72  10  .878  Champion" in hmb("teams", "1996 Bulls")


@pytest.mark.long
def test_replay_stores_a_season_and_prints_three_pdfs(hmb):
    out = hmb("replay", 2024, "--seed", 1, "--out", "out")
    assert sorted(path.name for path in Path("out").iterdir()) == ["bracket.pdf", "scoresheets.pdf", "standings.pdf"]
    export = hmb.export("2024")
    last = export["games"][-1]
    assert export["champion"] == (last["home"] if last["home_points"] > last["visitor_points"] else last["visitor"])
    assert next(team["name"] for team in export["teams"] if team["code"] == export["champion"]) in out
    assert [game["stage"] for game in export["games"]][1229:1237] == ["regular", *["play-in"] * 6, "playoffs"]
    assert "already exists" in hmb.refuses("replay", 2024, "--out", "again")
    assert not Path("again").exists()


def test_two_leagues_replays_of_one_year_get_names_of_their_own(hmb):
    hmb("new", "season", "1997", "--year", 1997, "--games", 2)
    assert "saved as wnba-1997 " in hmb("replay", 1997, "--league", "wnba")
    assert "'wnba-1997' already exists" in hmb.refuses("replay", "1997-1999", "--league", "wnba")
    assert "'1997' already exists" in hmb.refuses("replay", 1997)


def test_an_unknown_team_is_refused_with_the_choices_or_the_command_that_lists_them(hmb):
    hmb("new", "tournament", "small", "Ants:40", "Bees:41", "Cats:42")
    hmb("new", "tournament", "large", "--best", 8)
    assert "choose from Ants, Bees or Cats." in hmb.refuses("follow", "small", "Zebras")
    assert "'standings'" in hmb.refuses("follow", "large", "Zebras")
    assert "'teams --year 1996'" in hmb.refuses("teams", "Zebras")


def test_a_folder_that_cannot_be_written_stops_a_replay_before_it_starts(hmb):
    Path("file").touch()
    assert "Cannot write" in hmb.refuses("replay", 2024, "--out", "file/out")
    assert "1947 to 2026" in hmb.refuses("replay", 2027, "--out", "out")
    assert [path.name for path in Path().iterdir()] == ["file"]


def test_the_standings_columns_agree_with_the_games(hmb):
    hmb("new", "season", "s", "--year", 2024, "--seed", 4)
    hmb("sim", "s", "--games", 500)
    east = {team["code"] for team in hmb.export("s")["teams"] if team["conference"] == "Eastern"}
    games = [game for game in hmb.json("games", "s", "--team", "BOS") if game["rolls"]]
    won = [(game["home_points"] > game["visitor_points"]) == (game["home"] == "BOS") for game in games]

    def record(counts):
        outcomes = [win for index, win in enumerate(won) if counts(games[index], index)]
        return f"{sum(outcomes)}-{len(outcomes) - sum(outcomes)}"

    streak = next(length for length, win in enumerate(reversed(won)) if win != won[-1])
    row = next(line for line in hmb("standings", "s").splitlines() if "Boston" in line).split()
    assert row[3:6] == [str(sum(won)), str(len(won) - sum(won)), f"{sum(won) / len(won):.3f}"[1:]]
    assert [*row[-11:-8], *row[-7:-5], row[-2]] == [
        record(lambda game, _: game["home"] == "BOS"),
        record(lambda game, _: game["visitor"] == "BOS"),
        record(lambda game, _: {game["visitor"], game["home"]} <= east),
        record(lambda _, index: index >= len(games) - 10),
        f"{'LW'[won[-1]]}{streak}",
        "64-18",
    ]


def test_names_are_shown_as_typed(hmb):
    hmb("new", "tournament", "<i>", *(f"{name}:50" for name in AWKWARD), "--format", "groups", "--advance", 4)
    hmb("sim", "<i>")
    for command in ("standings", "bracket", "games", "recap", "reality", "forecast"):
        assert all(name in hmb(command, "<i>") for name in AWKWARD), command
    for name in AWKWARD:
        assert name in hmb("box", "<i>", hmb.json("games", "<i>", "--team", name)[0]["id"])
    assert "\x1b" not in hmb.refuses("standings", "\x1b[2J")


def test_the_bracket_is_drawn_as_a_tree(hmb):
    hmb("new", "tournament", "cup", "Owls:50", "Otters:40", "千葉:30")
    hmb("score", "cup", 1, 99, 101)
    assert hmb("bracket", "cup").splitlines()[4:] == [
        "Semifinals         Final",
        "                   1 Owls      ─┐",
        "                                ├─",
        "2 Otters   101 ─┐               │",
        "                ├─ 2 OTT       ─┘",
        "3 千葉      99 ─┘",
    ]


def test_the_database_may_be_named_after_the_command(hmb):
    hmb("new", "tournament", "cup", "--db", "club.db", "--best", 2)
    assert (len(hmb.json("list", "--db=club.db")), hmb.json("list")) == (1, [])


def test_the_next_step_works_as_shown(hmb):
    out = hmb("--db", "my league.db", "new", "tournament", "Bob's $5 cup", "--best", 2)
    step = next(line for line in out.splitlines() if line.startswith("Next: hmb "))
    ran = subprocess.run(f'"{sys.executable}" -m league {step[10:]}', shell=True, capture_output=True, text=True)
    assert "Champion" in ran.stdout


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], ["sqlalchemy", "jinja2"]),
        (["play", "A:1", "B:2"], ["sqlalchemy", "jinja2"]),
        (["odds", "A:1", "B:2"], ["sqlalchemy", "jinja2"]),
        (["standings", "cup"], []),
        (["sim", "cup"], []),
        (["export", "cup", "--format", "csv"], []),
        (["print", "standings", "cup", "--out", "page.html"], []),
    ],
)
def test_heavy_libraries_load_only_where_they_are_used(hmb, arguments, unwanted):
    hmb("new", "tournament", "cup", "--best", 4)
    script = "import json, sys, league.cli; print(json.dumps([league.cli.run(sys.argv[1:]), *sys.modules]))"
    ran = subprocess.run([sys.executable, "-c", script, *arguments], env=processes.environment(), capture_output=True)
    status, *modules = json.loads(ran.stdout.splitlines()[-1])
    assert status == 0
    assert not {"weasyprint", "alembic", "sqlalchemy.orm", "numpy", "openpyxl", "rich", *unwanted} & set(modules)
