"""Test imports that would replace stored results or lose their dates, in the terminal and in the browser."""

from io import BytesIO
from pathlib import Path

import pytest

from tests.builders import played, season

KEYS = ("date", "visitor", "home", "visitor_points", "home_points")


@pytest.fixture
def real_games(hmb):
    """Start 1957 with a generated schedule, and write another seed's games to games.csv as the real ones."""
    situation = played(season(1957, seed=2))
    codes = [team.code for team in situation.competition.entrants]
    games = [
        (str(game.date), codes[game.visitor], codes[game.home], game.score.visitor_points, game.score.home_points)
        for game in situation.opening_games
    ]
    Path("games.csv").write_text("\n".join(",".join(map(str, row)) for row in [KEYS, *games]))
    hmb("new", "season", 1957, "--year", 1957, "--seed", 1, "--follow", "Celtics", "--rules", "era-pace")
    return games


def test_the_results_so_far_are_not_taken_for_a_whole_schedule(hmb, real_games):
    Path("games.csv").write_text("\n".join(",".join(map(str, row)) for row in [KEYS, *real_games[:99]]))
    assert "99 games, too few" in hmb.refuses("import", 1957, "games.csv", "--start-as", "real")


def results(hmb, name):
    return [tuple(game[key] for key in KEYS) for game in hmb.json("games", name) if game["home_points"]]


def previewed(web, **typed):
    return web.press(
        "/c/1957/desk/import", "Preview", files=(BytesIO(Path("games.csv").read_bytes()), "g.csv"), **typed
    )


def test_real_results_are_refused_on_a_generated_schedule_and_start_their_own_season(hmb, real_games):
    hmb("score", 1957, 1, 90, 100)
    before = hmb.export("1957")
    assert "file's own schedule with --start-as" in hmb.refuses("import", 1957, "games.csv")
    assert "Would start real" in hmb("import", 1957, "games.csv", "--start-as", "real", "--dry-run")
    assert len(hmb.json("list")) == 1 and "already exists" in hmb.refuses(
        "import", 1957, "games.csv", "--start-as", 1957
    )
    hmb("import", 1957, "games.csv", "--start-as", "real", "--until", "1957-01-01")
    assert results(hmb, "real") == [game for game in real_games if game[0] <= "1957-01-01"]
    new = hmb.export("real")
    assert len(new["schedule"]) == len(real_games) and hmb.export("1957") == before
    assert all(new[key] == before[key] for key in ("teams", "followed", "rules", "seed", "structure"))
    hmb("import", "real", "games.csv")
    assert results(hmb, "real") == real_games


def test_not_even_one_row_lands_weeks_from_its_date(hmb, real_games):
    first = hmb.json("games", 1957)[0]
    for game in hmb.json("games", 1957)[1:]:
        if {game["visitor"], game["home"]} == {first["visitor"], first["home"]}:
            hmb("score", 1957, game["id"], 90, 100)
    days = {game["date"] for game in hmb.json("games", 1957) if game["home"] == first["home"]}
    late = max(day for day, *_ in real_games if day not in days)
    Path("games.csv").write_text(f"{','.join(KEYS)}\n{late},{first['visitor']},{first['home']},70,71")
    assert "--keep-schedule" in hmb.refuses("import", 1957, "games.csv")


def test_a_fault_in_the_file_starts_no_season(hmb, real_games):
    Path("games.csv").write_text(Path("games.csv").read_text() + "\n1957-01-02,BOS,NYK,90,90")
    assert "1 fault" in hmb.refuses("import", 1957, "games.csv", "--start-as", "real")
    assert len(hmb.json("list")) == 1


def test_the_generated_schedule_can_be_kept_and_a_second_import_changes_nothing(hmb, real_games):
    options = ("import", 1957, "games.csv", "--until", "1956-12-01")
    hmb(*options, "--keep-schedule")
    assert len(results(hmb, "1957")) == sum(game[0] <= "1956-12-01" for game in real_games)
    assert "nothing changed" in hmb(*options)


def test_the_browser_offers_the_files_schedule(hmb, web, real_games):
    taken = web.press(previewed(web), "Start from the file's schedule", start_as="1957")
    assert "already exists" in taken.faults["start_as"]
    home = web.press(taken, "Start from the file's schedule", start_as="real")
    assert home.path == "/c/real/" and results(hmb, "real") == real_games and results(hmb, "1957") == []


def test_the_browser_can_keep_the_generated_schedule(hmb, web, real_games):
    web.press(web.press(previewed(web, until="1956-12-01"), "Keep this season's days"), "Import these")
    assert len(results(hmb, "1957")) == sum(game[0] <= "1956-12-01" for game in real_games)


def test_a_commissioner_is_told_to_ask_the_host(guest, real_games):
    offer = previewed(guest("1957", "Cy", role="commissioner"))
    assert "ask the host" in offer.text and "Start from the file's schedule" not in offer.texts("button")


@pytest.mark.parametrize(("button", "first"), [("Import only the new results", 90), ("Replace the saved ones too", 70)])
def test_the_browser_asks_what_to_do_with_stored_results(hmb, web, button, first):
    hmb("new", "tournament", "cup", "Ants:60", "Bees:50", "--best-of", 3)
    hmb("score", "cup", 1, 90, 100)
    sheet = "game,visitor,home,visitor_points,home_points\n1,Bees,Ants,70,100\n2,Ants,Bees,80,81\n"
    web.press(web.press("/c/cup/desk/import", "Preview", **{"files-pasted": sheet}), button)
    assert [game["visitor_points"] for game in hmb.json("games", "cup")][:2] == [first, 80]
