"""Check that competitions from hmb 1.1 gain the whole box score, and keep their scores, scorers and awards.

That release wrote the files in `players`. Never regenerate them. They hold four competitions, all under
real-experience:

- `wnba`, a season with no cards, which has a typed score, a renamed team and a begun game;
- `mixed`, a finished round robin of NBA and WNBA teams, with one roster edited, and another edited and undone;
- `drifted`, its next season, whose teams are no longer real;
- `own`, a round robin in which an ABA team and a WNBA team have the user's own players.
"""

import csv
import gzip
import json
import shutil
from pathlib import Path

import pytest

from league.actions.queries import loading
from league.actions.support.access import local_access
from league.reports.views.players.awards import awards_json
from league.resources import SEEDS
from league.stats.box_scores import game_lines
from tests.frozen.test_frozen import contains_all, without_format_numbers
from tests.store.test_upgrades import install_frozen

HERE = Path(__file__).parent
FOLDER = HERE / "players"
ANSWERS = json.loads((FOLDER / "answers.json").read_text(encoding="utf-8"))
EXPORTS = json.loads(gzip.decompress((FOLDER / "exports.json.gz").read_bytes()))


@pytest.fixture
def upgraded(hmb):
    return shutil.copy(FOLDER / "hmb.db", "hmb.db")


def points(db, name):
    """Return each team's scorers, by game number and code. Others are listed only if they scored."""
    situation = loading.load(local_access(db), name).situation
    competition = situation.competition
    return {
        f"{game.number} {competition.entrants[team].code}": ", ".join(
            f"{line.name} {line.points}" for line in lines if line.points or line.player is not None
        )
        for game in situation.games
        for team, lines in zip((game.visitor, game.home), game_lines(competition, game), strict=True)
    }


def final_scores(hmb, name):
    for game in hmb.json("games", name):
        if "begun" in game:
            hmb("clear", name, game["id"])
    hmb("sim", name, "--all")
    return " ".join(f"{game['visitor_points']}-{game['home_points']}" for game in hmb.json("games", name))


def team(hmb, name, word):
    return next(one for one in hmb.export(name)["teams"] if word in one["name"])


def seed_cards(league, season, code):
    with (SEEDS / league / "cards" / f"{season}.csv").open(encoding="utf-8") as file:
        return {row["name"]: row for row in csv.DictReader(file) if row["code"] == code}


def restore(hmb, export, *options):
    Path("export.json").write_text(json.dumps(export), encoding="utf-8")
    hmb(*options, "restore", "export.json")


def test_every_score_and_every_players_points_stay_and_the_same_games_follow(hmb, db):
    install_frozen(db, FOLDER / "hmb.db", "hmb_0007")
    assert "No damage" in hmb("check")
    for name, answers in ANSWERS.items():
        assert contains_all(hmb.export(name), without_format_numbers(EXPORTS[name]))
        assert points(db, name).items() >= answers["points"].items()
    for name, answers in ANSWERS.items():
        assert final_scores(hmb, name) == answers["final_scores"]


def test_a_finished_competition_keeps_its_awards_though_some_of_its_teams_gain_players(upgraded):
    situation = loading.load(local_access(upgraded), "mixed").situation
    assert contains_all(awards_json(situation), ANSWERS["mixed"]["awards"])


@pytest.mark.parametrize("name", ["wnba", "drifted", "own"])  # the export of `drifted` holds `mixed` too
def test_an_export_restores_to_what_its_database_becomes(hmb, upgraded, name):
    restore(hmb, EXPORTS[name], "--db", "restored.db")
    assert json.loads(hmb("--db", "restored.db", "export", name, "--format", "json")) == hmb.export(name)


@pytest.mark.parametrize(
    "export", sorted(HERE.glob("format-*/mid-*.json")), ids=lambda path: str(path.relative_to(HERE))
)
def test_an_export_of_any_format_restores_to_the_teams_and_absences_that_its_database_gets(hmb, export):
    shutil.copy(export.with_name("hmb.db"), "hmb.db")
    hmb("--db", "restored.db", "restore", export)
    stored, restored = (loading.load(local_access(db), export.stem) for db in ("hmb.db", "restored.db"))

    def facts(competition):
        teams = [one._replace(packed_cards=one.cards) for one in competition.entrants]
        return teams, competition.absences

    assert facts(stored.situation.competition) == facts(restored.situation.competition)


def test_the_first_releases_teams_get_the_cards_and_absences_of_a_new_season(hmb):
    shutil.copy(HERE / "format-1" / "hmb.db", "hmb.db")
    old = hmb.export("mid-season")
    hmb("new", "season", "new", "--year", old["year"])
    same = ("code", "cards", "coach", "pace", "three_point_line", "game_minutes", "not_kept", "home_edge")
    assert contains_all(old["teams"], [{key: one[key] for key in same} for one in hmb.export("new")["teams"]])
    assert old["absences"] == "season"


def test_a_wnba_season_gains_the_cards_of_a_new_one_but_not_their_role_ratings(hmb, upgraded):
    hmb("new", "season", "new", "--year", 1998, "--league", "wnba", "--rules", "real-experience")
    old, new = hmb.export("wnba"), hmb.export("new")
    same = ("code", "cards", "game_minutes", "not_kept", "home_edge")
    assert contains_all(old["teams"], [{key: one[key] for key in same} for one in new["teams"]])
    assert old["absences"] == "season" and {one["game_minutes"] for one in old["teams"]} == {40}
    assert not any(one["roles"] for one in old["teams"]) and all(one["roles"] for one in new["teams"])
    assert "Cynthia Cooper" in " ".join(points(upgraded, "wnba").values())


def test_under_the_nightly_draw_a_wnba_team_gains_only_its_closing_roster(hmb, upgraded):
    real = seed_cards("wnba", 2022, "PHM")
    cards = team(hmb, "mixed", "Mercury")["cards"]
    assert real["Tina Charles"]["leaves"] and hmb.export("mixed")["absences"] == "nightly"
    assert [card["name"] for card in cards] == [name for name, row in real.items() if not row["leaves"]]
    assert not any(card["joins"] or card["stay"] for card in cards)


@pytest.mark.parametrize("name", ["mixed", "drifted"])
def test_real_cards_gain_their_figures_by_person_even_on_a_team_that_is_no_longer_real(hmb, upgraded, name):
    """The 1990 Pistons had the same players, so only their averages tell the season."""
    real, pistons = seed_cards("nba", 1991, "DET"), team(hmb, name, "Pistons")
    *kept, newcomer = pistons["cards"]
    assert (pistons["origin"] is None) == (name == "drifted")
    for card in kept:
        assert (card["age"], card["rebounds"]) == (
            int(real[card["name"]]["age"]),
            float(real[card["name"]]["rebounds"]),
        )
    assert (newcomer["name"], newcomer["age"], newcomer["rebounds"]) == ("New Kid", None, None)
    assert {"minutes", "rebounds"} < set(team(hmb, name, "Lakers")["not_kept"])


def test_a_made_up_teams_real_cards_gain_nothing_if_their_season_cannot_be_told(hmb):
    export = json.loads(json.dumps(EXPORTS["mixed"])) | {"dynasty": []}
    pistons = next(one for one in export["teams"] if "Pistons" in one["name"])
    pistons["origin"] = None
    for card in pistons["cards"]:
        card["average"] = None
    restore(hmb, export)
    assert {card["age"] for card in team(hmb, "mixed", "Pistons")["cards"]} == {None}


def test_the_log_gains_the_same_so_undo_and_redo_lose_nothing(hmb, db):
    install_frozen(db, FOLDER / "hmb.db", "hmb_0007")
    for name in ("wnba", "own"):
        before, undone = hmb.export(name), 0
        while "nothing to undo" not in hmb("undo", name):
            undone += 1
        real_teams = [one for one in hmb.export(name)["teams"] if one["origin"]]
        assert all(one["cards"] and all(card["minutes"] for card in one["cards"]) for one in real_teams)
        for _ in range(undone):
            hmb("redo", name)
        assert hmb.export(name) == before
    assert "No damage" in hmb("check")


def test_a_corrected_name_leaves_a_wnba_teams_role_ratings_alone(hmb, upgraded):
    first, *others = (card["name"] for card in team(hmb, "wnba", "Rockets")["cards"])
    Path("roster.csv").write_text("\n".join(["name,formerly", f"Coop,{first}", *others]), encoding="utf-8")
    hmb("roster", "wnba", "Rockets", "--from", "roster.csv")
    assert team(hmb, "wnba", "Rockets")["roles"] is None
    assert final_scores(hmb, "wnba") == ANSWERS["wnba"]["final_scores"]


def test_new_role_ratings_apply_only_to_games_that_have_not_begun(hmb, upgraded):
    before = hmb.json("games", "wnba")
    Path("roster.csv").write_text("name,rating\n" + "".join(f"{name},prospect\n" for name in "ABCDE"))
    for code in {game["home"] for game in before if "begun" in game} | {"HCO"}:
        hmb("roster", "wnba", code, "--from", "roster.csv")
    assert team(hmb, "wnba", "Rockets")["roles"] == ["prospect"] * 5
    assert hmb.json("games", "wnba") == before and "No damage" in hmb("check")
