"""Test real and made-up players through the commands."""

import csv
import json
import shutil
from collections import defaultdict
from pathlib import Path

import pytest

from league.actions.queries.loading import load
from league.actions.support.access import local_access
from league.actions.teams.rosters import RosterRequest, set_roster
from league.competition.typed_cards import TypedCard
from league.errors import FaultyFileError
from tests.processes import ROOT

FIVE = ["Ada Quill", "Bo Marsh", "Cy Tall", "Dee Swift", "Eli Stone"]
STARS = ["star_guard", "star_forward"]
RELEASED = ROOT / "tests" / "frozen" / "format-1"


def write(text, name="players.csv"):
    Path(name).write_text(text, encoding="utf-8")
    return name


def five_players_csv(team="Otters"):
    return "team,name\n" + "".join(f"{team},{name}\n" for name in FIVE)


def figures(box):
    return {side: lines and [list(line.values())[1:] for line in lines] for side, lines in box["players"].items()}


def cards(hmb, team, name="cup"):
    return hmb.json("roster", name, team)["players"]


@pytest.fixture
def cup(hmb):
    hmb("new", "tournament", "cup", "1986 Celtics", "Otters:45", "--best-of", 3, "--seed", 3)


@pytest.mark.long
def test_the_leaders_and_a_players_log_are_the_box_scores_added_up(hmb):
    hmb("new", "season", "s", "--year", 1962, "--games", 4, "--playoff-teams", 2, "--best-of", 1, "--seed", 2)
    hmb("score", "s", 1, 169, 147)
    hmb("sim", "s")
    points = defaultdict(list)
    for game in hmb.json("games", "s"):
        for side, lines in hmb.json("box", "s", game["id"])["players"].items():
            assert sum(line["points"] for line in lines) == game[f"{side}_points"]
            assert not any(line["threes"] for line in lines)
            for line in lines if game["stage"] == "regular" else ():
                points[line["name"]].append(line["points"])
    leaders = {one["name"]: one for one in hmb.json("leaders", "s")}
    assert leaders.keys() == points.keys() - {"Others"}
    for key, one in leaders.items():
        own = points[key]
        assert [one[name] for name in ("games", "points", "high")] == [len(own), sum(own), max(own)]
        assert one["average"] == sum(own) / len(own)
    wilt = hmb.json("player", "s", "chamberlain")
    assert wilt["real_average"] == 50.4
    assert [game["points"] for game in wilt["log"]][:4] == points["Wilt Chamberlain"]
    shown = hmb("awards", "s")
    assert "Bill Russell" in shown and "Finals MVP" in shown
    assert "3P" not in hmb("box", "s", 1) + hmb("player", "s", "Wilt")
    rows = list(csv.DictReader(hmb("export", "s", "--what", "leaders", "--format", "csv").splitlines()))
    assert [row["name"] for row in rows] == list(leaders)


def test_a_player_is_found_by_any_clear_part_of_the_name(hmb):
    hmb("new", "season", "s", "--year", 2023, "--games", 2)
    assert hmb.json("player", "s", "jokic")["team"] == "DEN"
    assert "could be" in hmb.refuses("player", "s", "Curry")
    assert "did you mean Kevin Durant?" in hmb.refuses("player", "s", "Kevin Durrant")
    traded = hmb.json("player", "s", "Mikal Bridges", "--team", "Nets")
    assert (traded["team"], traded["other_teams"], traded["games"]) == ("BRK", ["PHO"], 0)
    assert "No player has played yet." in hmb("leaders", "s")


def test_players_reach_posts_and_a_teams_page_and_can_be_counted_for_some_days(hmb):
    hmb("new", "tournament", "cup", "1986 Celtics", "Otters:45", "--best-of", 7, "--seed", 3)
    hmb("sim", "cup")
    box = hmb.json("box", "cup", 2)
    lines = [line for line in box["players"]["home"] if line["name"] != "Others"]
    on_the_day = hmb.json("leaders", "cup", "--since", 2, "--until", 2)
    assert {one["name"]: one["points"] for one in on_the_day} == {line["name"]: line["points"] for line in lines}
    post = hmb("export", "cup", "--what", "game", "--game", 2, "--format", "markdown")
    row = next(row for row in post.splitlines() if row.startswith("|") and lines[0]["name"] in row)
    assert "{field_goals}-{field_goal_attempts}".format(**lines[0]) in row
    assert str(lines[0]["points"]) in row.replace("*", "").replace("|", " ").split()
    assert all(text in hmb("team", "cup", "Celtics") for text in ("K.C. Jones", "Larry Bird"))


def test_a_single_game_has_the_same_scorers_when_its_rolls_are_typed_again(hmb):
    game = hmb.json("play", "1986 Celtics", "Otters:45", "--seed", 4)
    again = hmb.json("play", "1986 Celtics", "Otters:45", "--rolls", " ".join(map(str, game["rolls"])))
    assert game["players"] == again["players"] and game["players"]["home"] is None
    assert sum(line["points"] for line in game["players"]["visitor"]) == game["visitor_points"]
    assert hmb.json("play", "Owls:41", "Otters:45")["players"] is None


def test_unplayed_and_forfeited_games_have_no_players(hmb, cup):
    assert hmb.json("box", "cup", 1)["players"] is None
    hmb("team", "cup", "Otters", "--withdraw")
    assert hmb.json("box", "cup", 1)["players"] is None and hmb.json("leaders", "cup") == []


def test_five_names_make_a_roster_and_it_can_be_undone(hmb, db, cup):
    hmb("sim", "cup", "--games", 1)
    before = hmb.json("box", "cup", 1)
    assert "Otters: 5 players." in hmb("roster", "cup", "Otters", "--from", write("name\n" + "\n".join(FIVE)))
    assert [(card["role"], card["position"]) for card in cards(hmb, "Otters")] == [
        *[("star_guard", "G"), ("star_forward", "F"), ("center", "C"), ("reserve_guard", "G"), ("backup_center", "C")]
    ]
    after = hmb.json("box", "cup", 1)
    assert {line["name"] for line in after["players"]["visitor"]} - {"Others"} == set(FIVE)
    scorers = [{line["name"]: line["points"] for line in box["players"]["home"]} for box in (before, after)]
    assert after["lines"] == before["lines"] and scorers[0] == scorers[1]
    hmb("undo", "cup")
    assert hmb.json("box", "cup", 1) == before and "No damage" in hmb("check")


def test_renaming_a_team_and_its_players_changes_no_stat_line(hmb, cup):
    hmb("sim", "cup")
    before, roster = hmb.json("box", "cup", 1), cards(hmb, "Celtics")
    hmb("team", "cup", "Celtics", "--rename", "Greens")
    rows = [",".join(roster[0])]
    rows += [",".join(map(str, (card | {"name": f"Z{99 - n}"}).values())) for n, card in enumerate(roster)]
    ran = hmb.run("roster", "cup", "Greens", "--from", write("\n".join(rows)))
    assert (ran.status, ran.err) == (0, "")
    assert figures(hmb.json("box", "cup", 1)) == figures(before)


def test_a_list_of_names_changes_a_real_team_and_keeps_the_others_figures(hmb, cup):
    old = cards(hmb, "Celtics")
    rows = "".join(f"{card['name']},,\n" for card in old[:-1])
    hmb("roster", "cup", "Celtics", "--from", write(f"name,role,share\n{rows}Len Fox,star guard,30\nAl Bee,coach,"))
    roster = hmb.json("roster", "cup", "Celtics")
    bird, *_, fox = roster["players"]
    assert (fox["role"], fox["share"], roster["coach"]) == ("star_guard", 30, "Al Bee")
    assert 15 < bird["share"] < 18 and 0.75 * old[0]["minutes"] < bird["minutes"] < old[0]["minutes"]
    assert all(bird[key] == old[0][key] for key in ("average", "plays", "threes", "two_percent", "worth", "id"))
    assert [card["role"] for card in roster["players"]].count("star_guard") == 1
    assert sum(card["share"] * card["plays"] / 100 for card in roster["players"]) == pytest.approx(100, abs=1)


def test_a_loosely_typed_players_file_is_understood(hmb):
    text = (
        "Team;Player;Pos;PPG;Threes %;Rating\nOtters;Zoë Big;Centre;21;;Icon\notters;Al;PG;;95%;\n"
        "Otters;Bo;SF;10,5;;\nOtters;Cy;G-F;42;;\nOtters;Di;PF;;;\nOtters;Ed;Coach;;;\n"
    )
    teams = write("name,wins,pace\nOtters,45,83.5\nOwls,30,\n", "teams.csv")
    hmb("new", "season", "s", "--teams", teams, "--players", write(text), "--games", 2, "--rules", "real-experience")
    roster = {card["name"]: card for card in cards(hmb, "Otters", "s")}
    assert {name: card["role"] for name, card in roster.items()} == {
        **{"Zoë Big": "center", "Al": "reserve_guard", "Bo": "star_forward", "Cy": "star_guard", "Di": "backup_center"}
    }
    assert roster["Cy"]["share"] == pytest.approx(2 * roster["Zoë Big"]["share"], abs=0.2)
    assert (roster["Al"]["threes"], roster["Al"]["free_throws"]) == (95, 5)
    otters, owls = hmb.export("s")["teams"]
    assert (otters["pace"], otters["coach"], otters["roles"]) == (84, "Ed", ["", "", "icon", "", ""])
    assert (owls["pace"], owls["cards"], owls["roles"]) == (105, [], None)


def test_a_faulty_file_lists_everything_and_stores_nothing(hmb):
    rows = ["Ada,center,60,", "Bo,center,50,", "Ada,,,", "Others,,-3,", "Eli,pitcher,,140", ",,,50"]
    text = "team,name,role,share,plays\n" + "".join(f"Otters,{row}\n" for row in rows) + "Oters,Fay,,many,\n"
    message = hmb.refuses("new", "tournament", "cup", "Otters:45", "Owls:30", "--players", write(text))
    places = [line.strip().partition(":")[0] for line in message.splitlines()[1:]]
    columns = {3: "role share", 4: "name", 5: "name share", 6: "plays role", 7: "name", 8: "share team"}
    assert places == [f"row {row}, column {column}" for row, names in columns.items() for column in names.split()]
    assert "did you mean Otters?" in message and not Path("hmb.db").exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name\nAda\nBo\n", "the team has 2 players; give it 5 to 20"),
        ("name,share\n" + "".join(f"{name},0.2\n" for name in FIVE), "not 0.225"),
        (five_players_csv("Celtics"), "lists no players of Otters"),
        ("name,threes,free throws\nZed,60,60\n" + "\n".join(FIVE), "make 120%"),
    ],
)
def test_what_cannot_be_a_roster_is_refused(hmb, cup, text, cause):
    assert cause in hmb.refuses("roster", "cup", "Otters", "--from", write(text))


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_an_exported_roster_reads_back_whole(hmb, kind):
    hmb("new", "tournament", "cup", "2025 Lakers", "Otters:45")
    hmb("export", "cup", "--what", "roster", "--team", "Lakers", "--format", kind, "--out", f"lakers.{kind}")
    assert "nothing changed" in hmb("roster", "cup", "Lakers", "--from", f"lakers.{kind}")
    hmb("new", "tournament", "copy", "Los Angeles Lakers:45", "Otters:45")
    code, own_code = (hmb.json("roster", name, "Lakers")["team"] for name in ("cup", "copy"))
    text = hmb("export", "cup", "--what", "roster", "--team", "Lakers", "--format", "csv")
    hmb("roster", "copy", "Lakers", "--from", write(text.replace(f"{code},", f"{own_code},")))
    identity = {"person": None, "id": None}
    assert [card | identity for card in cards(hmb, "Lakers", "copy")] == [
        one | identity for one in cards(hmb, "Lakers")
    ]


def test_players_are_made_up_for_one_team_or_for_all_in_one_step(hmb):
    hmb("new", "tournament", "cup", "1986 Celtics", "Otters:60", "Owls:30", "Elks:20", "--rules", "real-experience")
    hmb("sim", "cup", "--games", 2)
    scores, celtics = hmb.json("games", "cup"), cards(hmb, "Celtics")
    assert "Made up players for Otters." in hmb("roster", "cup", "Otters", "--generate")
    otters = cards(hmb, "Otters")
    assert [card["role"] for card in otters if card["rating"] == "icon"] in (STARS, STARS[::-1])
    assert "has players already" in hmb.refuses("roster", "cup", "Otters", "--generate")
    assert "Made up players for 2 teams." in hmb("roster", "cup", "--generate")
    assert [len(cards(hmb, team)) for team in ("Owls", "Elks")] == [12, 12]
    assert (cards(hmb, "Otters"), cards(hmb, "Celtics"), hmb.json("games", "cup")) == (otters, celtics, scores)
    assert "nothing changed" in hmb("roster", "cup", "--generate") and "No damage" in hmb("check")
    hmb("restore", write(json.dumps(hmb.export("cup")), "cup.json"), "--name", "copy")
    hmb("undo", "cup")
    assert [len(cards(hmb, team)) for team in ("Otters", "Owls", "Elks")] == [12, 0, 0]
    assert "Name the team" in hmb.refuses("roster", "cup")
    assert "give only one" in hmb.refuses("roster", "cup", "Owls", "--generate", "--from", write(five_players_csv()))


def test_typed_cards_set_and_clear_a_roster(hmb, cup):
    access = local_access("hmb.db")
    faulty = [TypedCard(name, role="center", share=float("nan")) for name in FIVE[:2]]
    with pytest.raises(FaultyFileError) as refusal:
        set_roster(access, RosterRequest(competition="cup", team="Otters", cards=faulty))
    assert [fault[:2] for fault in refusal.value.faults] == [(1, "share"), (2, "name"), (2, "role"), (2, "share")]
    request = RosterRequest(competition="cup", team="Otters", cards=[TypedCard(name) for name in FIVE], coach="Pat")
    assert set_roster(access, request).changed and not set_roster(access, request).changed
    set_roster(access, RosterRequest(competition="cup", team="Celtics", cards=[], coach=""))
    celtics, otters = load(access, "cup").situation.competition.entrants
    assert (celtics.cards, celtics.coach, len(otters.cards), otters.coach) == ((), None, 5, "Pat")


def test_real_experience_follows_a_new_roster_and_rolled_games_keep_their_ratings(hmb):
    hmb("new", "tournament", "cup", "1986 Celtics", "Otters:45", "--best-of", 3, "--rules", "real-experience")
    hmb("sim", "cup", "--games", 1)
    before = hmb.json("box", "cup", 1)
    hmb("roster", "cup", "Celtics", "--from", write(five_players_csv("Celtics")))
    celtics = hmb.export("cup")["teams"][0]
    assert (celtics["earlier_versions"][0]["roles"], celtics["roles"]) == (["", "icon", "icon", "", ""], [""] * 5)
    assert hmb.json("box", "cup", 1) == before and "No damage" in hmb("check")


def test_era_pace_changes_only_the_totals(hmb):
    plain, paced = (
        hmb.json("play", "1947 Celtics", "1947 Knicks", "--seed", 1, "--rules", rules) for rules in ("", "era-pace")
    )
    # Their real paces are 63 and 64, so the tempo is -41; a low highlight may not have that much to give.
    drop = plain["home_points"] - paced["home_points"]
    assert plain["rolls"] == paced["rolls"] and plain["visitor_points"] - paced["visitor_points"] == drop
    assert 37 <= drop <= 41


def test_a_newcomer_brings_its_players(hmb, cup):
    hmb("team", "cup", "Otters", "--replace", "1975 Colonels")
    assert "Artis Gilmore" in hmb("roster", "cup", "Colonels")


def test_an_export_carries_the_competitions_own_cards(hmb, cup):
    hmb("roster", "cup", "Celtics", "--from", write(five_players_csv("Celtics")))
    hmb("sim", "cup")
    exported = hmb.export("cup")
    hmb("restore", write(json.dumps(exported), "cup.json"), "--name", "copy")
    assert hmb.export("copy")["teams"] == exported["teams"]
    assert hmb.json("box", "copy", 1) == hmb.json("box", "cup", 1)
    for wrong in ({"share": -1}, {"position": "X"}, {"plays": "often"}, {"name": FIVE[1]}, {"threes": None}):
        damaged = json.loads(json.dumps(exported))
        damaged["teams"][0]["cards"][0] |= wrong
        assert "damaged" in hmb.refuses("restore", write(json.dumps(damaged), "bad.json"), "--name", "bad")


@pytest.mark.parametrize("name", ["mid-season", "mid-double"])
def test_what_the_first_release_stored_gains_its_players(hmb, name):
    shutil.copy(RELEASED / "hmb.db", "hmb.db")
    hmb("restore", RELEASED / f"{name}.json", "--name", "restored")
    teams = hmb.export(name)["teams"]
    assert teams == hmb.export("restored")["teams"] and hmb.json("leaders", name) == hmb.json("leaders", "restored")
    assert any(team["origin"] for team in teams) and all(bool(team["cards"]) == bool(team["origin"]) for team in teams)
    while "nothing to undo" not in hmb("undo", name):
        pass
    assert [team["cards"] for team in hmb.export(name)["teams"]] == [team["cards"] for team in teams]


def test_a_new_scorer_leaves_the_real_figures_of_the_team_and_the_teammates_alone(hmb, cup):
    names = "".join(f"{card['name']},\n" for card in cards(hmb, "Celtics"))
    hmb("roster", "cup", "Celtics", "--from", write(f"name,average\n{names}Len Fox,30"))
    hmb("sim", "cup")
    bird = next(row for row in hmb.json("stats", "cup") if row["name"] == "Larry Bird")
    assert cards(hmb, "Celtics")[0]["rebounds"] < 9.8
    assert (bird["real_minutes"], bird["real_rebounds"], bird["real_assists"]) == (38.0, 9.8, 6.8)
    boston = next(row for row in hmb.json("stats", "cup", "--of", "teams") if row["team"].startswith("BOS"))
    assert boston["real_average"] == pytest.approx(114.1, abs=0.5)
    assert boston["real_assists"] == pytest.approx(29.1, abs=0.5)
