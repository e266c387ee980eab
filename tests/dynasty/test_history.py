import json
import shutil
from collections import Counter
from pathlib import Path

import pytest
from sqlalchemy import text

from league import api
from league.actions.competitions.linked_leagues import linked_leagues
from league.actions.queries.history import history, situations
from league.actions.support.access import local_access
from league.reports.views.history.all_time_tables import grid_blocks
from league.stats import make_digest
from league.stats.make_digest import digest_of
from league.store.database import Database
from tests.dynasty.clubs import club
from tests.marks import long_except

FIRST_RELEASE = Path(__file__).parents[1] / "frozen" / "format-1" / "hmb.db"
LOWER = "name,wins\nOttawa,40\nAnts,35\nBees,30\nCats,25\n"


def tamper(db, statement):
    with Database(db).writing() as connection:
        connection.execute(text(statement))


def results(export):
    """Yield each played game with its winner's and its loser's code."""
    for game in export["games"]:
        if game["home_points"] is not None:
            sides = ("home", "visitor") if game["home_points"] > game["visitor_points"] else ("visitor", "home")
            yield game, *(game[side] for side in sides)


def season_alone(hmb, name):
    return json.loads(hmb("export", name, "--format", "json", "--what", "season"))


def test_history_is_the_sum_of_the_games(hmb, db):
    club(hmb, seasons=3)
    hmb("team", "club-3", "Otters", "--rename", "Beavers")
    hmb("team", "club-3", "Toads", "--owner", "ann")
    exports = [season_alone(hmb, name) for name in ("club", "club-2", "club-3")]
    names = {team["code"]: team["name"] for team in exports[-1]["teams"]}
    met, owners_wins = Counter(), Counter()
    for export in exports:
        owners = {team["code"]: (team["owner"] or "").lower() for team in export["teams"]}
        owners_wins.update(dict.fromkeys(owners.values(), 0))
        for game, winner, loser in results(export):
            met[game["stage"], names[winner], names[loser]] += 1
            owners_wins[owners[winner]] += game["stage"] == "regular"
    output = hmb.json("history", "club-2")
    assert output["seasons"] == [{"name": one["name"], "champion": names[one["champion"]]} for one in exports]
    assert {one["name"]: one for one in output["franchises"]} == {
        name: {
            "name": name,
            "seasons": 3,
            "wins": sum(met["regular", name, other] for other in names.values()),
            "losses": sum(met["regular", other, name] for other in names.values()),
            "titles": sum(one["champion"] == code for one in exports),
        }
        for code, name in names.items()
    }
    assert {one["name"].lower(): one["wins"] for one in output["owners"]} == {
        owner: wins for owner, wins in owners_wins.items() if owner
    }
    whole = history(local_access(db), "club")
    for one in whole.franchises.values():
        assert one.playoff_wins == sum(met["playoffs", one.name, other] for other in names.values())
        for other in whole.franchises.values():
            expected = tuple(met[stage, one.name, other.name] for stage in ("regular", "playoffs"))
            assert whole.rivalry(one.key, other.key)[:2] == expected
    points = [game[side] for one in exports for game in one["games"] for side in ("home_points", "visitor_points")]
    assert [record.feat.figure for record in whole.records["most-points"]] == sorted(points, reverse=True)[:3]
    assert "Known as Otters (Seasons 1–2) and Beavers (Season 3)." in hmb("history", "club", "--team", "Otters")


def test_cached_digests_equal_a_fresh_calculation_after_corrections_and_undo(hmb, db, monkeypatch):
    club(hmb, seasons=3)
    server, later = local_access(db), [season_alone(hmb, name) for name in ("club-2", "club-3")]
    seen = []
    for change in (
        ("status", "club"),
        ("score", "club", 1, 150, 60, "--force"),
        ("score", "club", 1, 60, 151, "--force"),
        ("undo", "club"),
        ("undo", "club"),
        ("undo", "club"),
        ("redo", "club"),
        ("team", "club", "Owls", "--rename", "Larks"),
    ):
        hmb(*change)
        fresh = [digest_of(situation) for _, situation in situations(server, "club")]
        assert [one.digest for one in history(server, "club").seasons] == fresh
        with monkeypatch.context() as patch:  # another process must find every digest in the cache
            patch.delattr(make_digest, "digest_of")
            assert [one.digest for one in history(local_access(db), "club").seasons] == fresh
        seen.append(fresh[0])
    assert seen[0] == seen[4] == seen[6] and seen[1] == seen[3] and seen[5].champion is None
    assert seen[0] != seen[1] != seen[2]
    assert [season_alone(hmb, name) for name in ("club-2", "club-3")] == later


def test_a_change_to_an_old_season_says_that_later_seasons_are_unchanged(hmb):
    club(hmb, seasons=3)
    stays = "club-2 and club-3 stay as they were"
    assert stays in hmb("score", "club", 1, 150, 60, "--force") and stays in hmb("undo", "club")
    assert "stay" not in hmb("undo", "club-3") + hmb("title", "club", "Our club")
    assert "club-3 stays as it was" in hmb("delete", "club-2", "--yes")
    assert [one["name"] for one in hmb.json("history", "club")["seasons"]] == ["club", "club-3"]
    hmb("delete", "club", "--yes")
    assert hmb.json("history", "club-3")["seasons"] == [{"name": "club-3", "champion": None}]


def test_a_broken_record_is_reported_in_the_recap_and_the_yearbook(hmb):
    club(hmb)
    best = max(game[side] for game in hmb.json("games", "club") for side in ("home_points", "visitor_points"))
    hmb("next", "club")
    hmb("score", "club-2", 1, best, best - 1)
    assert "the most ever by a team" not in hmb("recap", "club-2")
    hmb("score", "club-2", 1, best + 1, best - 1)
    assert f"scored {best + 1} points on day 1, the most ever by a team; the record was {best}," in hmb(
        "recap", "club-2"
    )
    assert "Records fall" not in hmb("recap", "club")
    hmb("print", "yearbook", "club-2", "--out", "book.html")
    assert f"the most ever by a team; the record was {best}, by the " in Path("book.html").read_text()


@pytest.mark.long
def test_a_run_of_real_seasons_equals_starting_each_next_season_in_turn(hmb):
    hmb("replay", "1956-1958", "--seed", 3)
    hmb("replay", 1956, "--seed", 3, "--name", "own")
    hmb("next", "own")
    hmb("sim", "own-1957")
    assert hmb.json("games", "own-1957") == hmb.json("games", "1957")
    seasons = {one["name"]: one["seasons"] for one in hmb.json("history", "1956")["franchises"]}
    assert (len(seasons), seasons["Detroit Pistons"], seasons["Cincinnati Royals"]) == (8, 3, 3)
    whole = history(local_access("hmb.db"), "1958")
    assert [one.digest.real_champion for one in whole.seasons] == [
        "Philadelphia Warriors",
        "Boston Celtics",
        "St. Louis Hawks",
    ]
    # Ed Macauley went from Boston to St. Louis in 1956.
    lines = [one for year in (1956, 1957, 1958) for one in hmb.json("leaders", year) if one["name"] == "Ed Macauley"]
    (career,) = (one for one in whole.careers if one.name == "Ed Macauley")
    assert (career.points, len({year.franchise for year in career.years})) == (sum(one["points"] for one in lines), 2)
    assert "'1957' already exists" in hmb.refuses("replay", "1957-59")
    assert "brings its own teams" in hmb.refuses("next", 1958, "--drop", "Hawks")


def test_promotion_and_relegation(hmb, db):
    club(hmb, "top")
    club(hmb, "low", LOWER)
    bottom = [one["name"] for one in hmb.json("standings", "top", "--by", "league") if one["place"] != 1][-2:]
    first = hmb.json("history", "low")["seasons"][0]["champion"]
    rising = [first, next(one["name"] for one in hmb.json("standings", "low") if one["name"] != first)]
    assert "low has 4 teams; give 1 to 4" in hmb.refuses("next", "top", "--relegate", 5, "--to", "low")
    assert "its own league" in hmb.refuses("next", "top", "--relegate", 1, "--to", "top")
    assert "already exists" in hmb.refuses("next", "top", "--relegate", 1, "--to", "low", "--name", "low")
    assert len(hmb.json("list")) == 2
    hmb("next", "top", "--relegate", 2, "--to", "low")
    teams = {name: {one["name"] for one in hmb.json("standings", name)} for name in ("top", "top-2", "low", "low-2")}
    assert teams["top-2"] == teams["top"] - set(bottom) | set(rising)
    assert teams["low-2"] == teams["low"] - set(rising) | set(bottom)
    hmb("team", "low-2", bottom[0], "--rename", "Phoenixes")
    hmb("sim", "top-2")
    hmb("sim", "low-2")
    hmb("next", "top-2", "--relegate", 4, "--to", "low-2")
    seasons = {one["name"]: one["seasons"] for one in hmb.json("history", "top")["franchises"]}
    assert seasons["Phoenixes"] == 2 and bottom[0] not in seasons and len(seasons) == 10
    hmb("sim", "top-3")
    assert "No teams went up or down" in hmb("next", "top-3")


@pytest.mark.long
def test_a_returning_team_regains_its_history_owner_and_players(hmb):
    club(hmb)
    Path("players.csv").write_text(
        "team,name\n" + "".join(f"Toads,Al {name}\n" for name in ["Ash", "Bay", "Cox", "Day", "Eve"])
    )
    hmb("next", "club")
    hmb("roster", "club-2", "Toads", "--from", "players.csv")
    hmb("team", "club-2", "Toads", "--rename", "Frogs")
    hmb("sim", "club-2")
    hmb("next", "club-2", "--drop", "Frogs", "--add", "Toasters:40")
    hmb("sim", "club-3")
    assert "would both carry on the franchise" in hmb.refuses(
        "next", "club-3", "--add", "Toads:30", "--add", "Frogs:30"
    )
    assert "Back: toads." in hmb("next", "club-3", "--add", "toads:30@West")
    seasons = {one["name"]: one["seasons"] for one in hmb.json("history", "club")["franchises"]}
    assert (seasons["toads"], seasons["Toasters"], len(seasons)) == (3, 2, 7)
    output = hmb("team", "club-4", "toads")
    assert "Owner: Flo" in output and "Al Cox" in output
    Path("club.json").write_text(json.dumps(hmb.export("club")))
    hmb("restore", "club.json", "--name", "copy")
    assert "Back: toads." in hmb("off-season", "copy-4")


def test_next_is_refused_in_one_sentence(hmb):
    club(hmb, seasons=2)
    hmb("undo", "club-2")
    hmb("new", "season", "aba", "--year", 1976, "--league", "aba", "--playoffs-only")
    hmb("sim", "aba")
    before = hmb.json("list")
    for name, words in (
        ("club", "continue from the latest, club-2"),
        ("club-2", "no champion yet"),
        ("aba", "last real one"),
    ):
        refusal = hmb.refuses("next", name)
        assert words in refusal and refusal.count("\n") == refusal.count(".") == 1
    assert "no season 1946" in hmb.refuses("replay", "1946-1950")
    assert "earlier year" in hmb.refuses("replay", "1989-1980")
    assert hmb.json("list") == before


def test_a_dynasty_exports_and_restores_whole(hmb, db):
    club(hmb, seasons=4)
    hmb("delete", "club-3", "--yes")
    export, output = hmb.export("club-2"), hmb("history", "club")
    Path("club.json").write_text(json.dumps(export))
    hmb("--db", "other.db", "restore", "club.json")
    assert api.export("other.db", "club-2") == export and hmb("--db", "other.db", "history", "club-4") == output
    assert api.next_season("other.db", "club-4") == "club-5"
    hmb("delete", "club", "--yes")
    assert "already exists" in hmb.refuses("restore", "club.json") and len(hmb.json("list")) == 2
    hmb("restore", "club.json", "--name", "copy")
    assert [one["name"] for one in api.history(db, "copy")["seasons"]] == ["copy-1", "copy", "copy-4"]


@pytest.mark.parametrize(
    "corrupt",
    [
        lambda export: export["dynasty"].pop(),
        lambda export: export["dynasty"][0].update(number=2),
        lambda export: export["dynasty"][0].pop("games"),
        lambda export: export["dynasty"].append(7),
        lambda export: export["off_season"]["teams"].pop(),
        lambda export: export["off_season"]["teams"][0].update(name="\x1b[2J"),
        lambda export: export["teams"][0].update(franchise=export["teams"][1]["franchise"]),
    ],
)
def test_a_corrupt_export_restores_nothing(hmb, corrupt):
    api.new_tournament("hmb.db", "cup", ["Otters:45", "Owls:40"], seed=1)
    api.sim("hmb.db", "cup")
    export = api.export("hmb.db", api.next_season("hmb.db", "cup"))
    corrupt(export)
    Path("cup.json").write_text(json.dumps(export))
    assert "is damaged" in hmb.refuses("restore", "cup.json", "--name", "copy")
    assert len(hmb.json("list")) == 2


@pytest.mark.parametrize("corruption", long_except(["dynasty = 5"], ["dynasty = 5", "number = 66", "checksum = 1"]))
def test_a_corrupt_dynasty_row_is_reported_and_mend_names_the_season_that_it_removes(hmb, corruption):
    club(hmb, seasons=2)
    hmb("new", "tournament", "cup", "--best", 2)
    output = hmb("history", "club")
    tamper("hmb.db", "UPDATE digests SET digest = replace(digest, 'Otters', 'Rotters')")
    assert hmb("history", "club") == output
    tamper("hmb.db", f"UPDATE dynasty_seasons SET {corruption} WHERE number = 2")
    assert "list of dynasties is damaged" in hmb.run("history", "club").err
    assert hmb.run("check").status == 1 and hmb.export("cup")
    season = season_alone(hmb, "club-2")
    assert "The place of club-2 in its dynasty could not be read" in hmb.run("mend").err
    assert [one["name"] for one in hmb.json("history", "club")["seasons"]] == ["club"]
    assert season_alone(hmb, "club-2") == season and "No damage" in hmb("check")


def test_a_backup_holds_its_dynasties(hmb, db):
    club(hmb, seasons=2)
    output = hmb("history", "club")
    hmb("backup", "monday.db")
    hmb("delete", "club-2", "--yes")
    hmb("recover", "monday.db", "--yes")
    assert hmb("history", "club") == output


@pytest.mark.long
def test_every_competition_of_the_first_release_can_have_a_next_season(hmb):
    shutil.copy(FIRST_RELEASE, "hmb.db")
    for stored in hmb.json("list"):
        name = stored["name"]
        for game in (game for game in hmb.json("games", name) if "begun" in game):
            hmb("clear", name, game["id"])
        hmb("sim", name)
        new = api.next_season("hmb.db", name)
        assert [one["champion"] is None for one in hmb.json("history", new)["seasons"]] == [False, True]
    hmb("check")


@pytest.mark.long
def test_a_run_of_seasons_stores_its_digests(hmb, db, monkeypatch):
    hmb("replay", "1997-1999", "--league", "wnba", "--seed", 1)
    fresh = [digest_of(situation) for _, situation in situations(local_access(db), "1997")]
    monkeypatch.delattr(make_digest, "digest_of")
    assert [one.digest for one in history(local_access(db), "1999").seasons] == fresh


def test_linked_leagues_find_each_other_after_renaming_and_restoring(hmb, db):
    club(hmb, "top")
    club(hmb, "low", LOWER)
    hmb("next", "top", "--relegate", 1, "--to", "low")
    hmb("rename", "low-2", "second tier")
    hmb("rename", "top-2", "first")
    hmb("new", "tournament", "low-2", "--best", 2)  # an unrelated competition with the old name
    for name in ("first", "second tier"):
        assert 'next first --relegate 1 --to "second tier"' in hmb("sim", name)
    Path("low.json").write_text(json.dumps(hmb.export("second tier")))
    hmb("delete", "second tier", "--yes")
    assert linked_leagues(local_access(db), "first") == ([], [], 1)
    hmb("restore", "low.json", "--name", "back")
    assert linked_leagues(local_access(db), "first") == ([], ["back"], 1)
    assert linked_leagues(local_access(db), "back") == (["first"], [], 1)


def test_a_grid_with_too_many_franchises_keeps_those_still_playing(hmb, db):
    club(hmb)
    hmb("next", "club", "--drop", "Toads", "--add", "Elks:40")
    whole = history(local_access(db), "club")

    def listed(most):
        return [{row.cells[0].text for row in grid.rows} for grid in grid_blocks(whole, most)]

    playing = {"Otters", "Herons", "Foxes", "Wolves", "Owls", "Elks"}
    assert (listed(7), listed(6), listed(5)) == ([playing | {"Toads"}], [playing], [])


def test_a_team_that_folded_early_holds_no_record_of_a_season(hmb):
    """In 1975-76 the Sails played 11 games and the Stars 16, where the others played 84."""
    hmb("new", "season", "aba", "--year", 1976, "--league", "aba", "--real-opponents", "--seed", 1)
    folded = {"SDS": True, "UTS": False}
    for game in hmb.json("games", "aba"):
        if own := [team for team in (game["visitor"], game["home"]) if team in folded]:
            wins_at_home = folded[own[0]] == (own[0] == game["home"])
            hmb("score", "aba", game["id"], *((40, 190) if wins_at_home else (190, 40)))
    hmb("sim", "aba")
    book = hmb("history", "aba").partition("Records of a season")[2].partition("Longest winning streak")[0]
    assert "Best record" in book and "Sails" not in book and "Stars" not in book
    averages = hmb("export", "aba", "--format", "text", "--what", "records").partition("Most points a game")[2]
    assert averages and "190.0" not in averages
