"""Test that games already played or begun stay the same when ratings and rosters change in mid-season."""

import json
import random
import shutil
from contextlib import suppress
from copy import deepcopy
from functools import lru_cache
from pathlib import Path

import pytest

from engine.odds.pregame import home_win_chance
from league.actions.competitions import log
from league.actions.games import rolling, scoring, sim
from league.actions.queries.loading import load
from league.actions.support.access import Change, local_access
from league.actions.teams import moves, ratings, rosters
from league.archive.export import export_json
from league.archive.restore import read_archive
from league.competition.playing import setup_of
from league.competition.resolver import resolve
from league.competition.typed_cards import TypedCard
from league.errors import GameError, MoveError
from league.reports.views.stories.called_games import box_json
from league.uploads import Upload
from tests.builders import store, tournament
from tests.dynasty.clubs import club
from tests.processes import ROOT
from tests.store.test_recovery import tamper

FIVE = ["Ada Quill", "Bo Marsh", "Cy Tall", "Dee Swift", "Eli Stone"]
FROZEN = ROOT / "tests" / "frozen" / "format-2"


def write(text, name="players.csv"):
    Path(name).write_text(text, encoding="utf-8")
    return name


def give_roster(hmb, team, names, name="cup"):
    return hmb("roster", name, team, "--from", write("name\n" + "\n".join(names)))


def ids(hmb, team, name="cup"):
    return {card["name"]: card["id"] for card in hmb.json("roster", name, team)["players"]}


def boxes(hmb, name="cup"):
    started = [game["id"] for game in hmb.json("games", name) if game["home_points"] or "begun" in game]
    return {number: hmb.json("box", name, number) for number in started}


def record_book_of(hmb):
    return hmb("export", "cup", "--what", "records", "--format", "markdown")


def start_series(hmb):
    """Start a best-of-seven series in which both teams have players, and play two games."""
    hmb("new", "tournament", "cup", "1986 Celtics", "Otters:45", "--best-of", 7, "--seed", 3)
    give_roster(hmb, "Otters", [*FIVE, "Fay Dunn"])
    hmb("sim", "cup", "--games", 2)


def change_both_teams(hmb):
    hmb("team", "cup", "Celtics", "--rating", 20)
    give_roster(hmb, "Otters", ["Gus Hale", *FIVE[1:]])


@lru_cache(maxsize=2)
def lasting_facts(situation):
    """Return the facts that must not change about each started game. Players are known by id, as names may change."""
    found = {}
    for game in (one for one in situation.games if one.has_started):
        box, setup = box_json(situation, game), setup_of(situation.competition, game)
        lines = box["players"] or {"visitor": None, "home": None}
        found[game.number] = {
            "score": (game.rolls, box["lines"], box["visitor_points"], box["home_points"]),
            "teams": {game.visitor: setup.visitor, game.home: setup.home},
            "chance": home_win_chance(setup),
            "lines": {
                team: [line | {"name": ""} for line in lines[side] or ()]
                for side, team in (("visitor", game.visitor), ("home", game.home))
            },
            "commentary": box["commentary"],
        }
    return found


def points_in(lines):
    return {line["id"]: line["points"] for line in lines if line["points"]}


class RandomRun:
    """Makes random changes to a competition, and checks each against the games as they were before it."""

    def __init__(self, seed, options, teams=("1986 Celtics", "1962 Warriors", "Otters:45", "Owls:30")):
        self.random, self.access = random.Random(seed), local_access("hmb.db")
        self.situation = store(self.access, tournament(teams, seed=seed, **options)).situation
        self.name_count = 0
        self.owners = {}  # the team of each player id seen so far
        self.versions = set()  # every pair of team versions that a result has had
        self.seen = {}  # the games of every state so far, by its export

    def games(self):
        return lasting_facts(self.situation)

    def step(self):
        before, was = self.games(), self.situation
        self.seen[json.dumps(export_json(was))] = before
        change = self.random.choice([self.rate, self.edit_roster, self.play, self.play, self.play, self.undo])
        change(before)
        self.versions |= {result.versions for result in self.situation.competition.results.values()}
        for entrant in self.situation.competition.entrants:
            for card in entrant.cards:
                assert self.owners.setdefault(entrant.player_id(card), entrant.id) == entrant.id

    def rate(self, before):
        team, rating = self.random.choice(self.situation.competition.entrants), self.random.randrange(83)
        request = ratings.RatingsRequest(competition="Cup", ratings={team.code: rating})
        pairings = [game[:7] for game in self.situation.games]
        self.situation = ratings.set_ratings(self.access, request).situation
        assert self.games() == before
        assert self.situation.competition.entrants[team.id].rating == rating
        assert not before or [game[:7] for game in self.situation.games] == pairings

    def new_name(self):
        self.name_count += 1
        return f"Player {self.name_count}"

    def edit_roster(self, before):
        team = self.random.choice(self.situation.competition.entrants)
        staying = self.random.sample(list(team.players.values()), min(len(team.players), self.random.randint(3, 8)))
        drafts = [TypedCard(card.name, plays=self.random.choice([None, 60, 100])) for card in staying]
        renames = bool(drafts) and self.random.random() < 0.3
        if renames:
            drafts[0] = TypedCard(self.new_name(), formerly=drafts[0].name)
        drafts += [TypedCard(self.new_name(), rating="icon") for _ in range(max(1, 5 - len(drafts)))]
        request = rosters.RosterRequest(competition="Cup", team=team.code, cards=drafts, coach=self.new_name())
        self.situation = rosters.set_roster(self.access, request).situation
        now, after = self.situation.competition.entrants[team.id], deepcopy(self.games())
        assert [card.serial for card in now.cards[: len(staying)]] == [card.serial for card in staying]
        assert not {card.serial for card in now.cards[len(staying) :]} & team.players.keys()
        for number, game in after.items():
            if not team.cards and team.id in game["lines"]:
                assert game["lines"][team.id] and not before[number]["lines"][team.id]
                (rival,) = game["lines"].keys() - {team.id}  # whose rebounds and steals answer the new players' misses
                assert points_in(game["lines"][rival]) == points_in(before[number]["lines"][rival])
                game["lines"] = before[number]["lines"]
            if renames or not team.cards:
                game["commentary"] = before[number]["commentary"]
        assert after == before

    def play(self, before):
        game, was = self.random.choice(self.situation.games), self.situation.competition
        which = {"competition": "Cup", "game": game.number, "force": True}
        points = dict(zip(("visitor_points", "home_points"), self.random.sample(range(90, 120), 2), strict=True))
        action, request = self.random.choice(
            [
                (rolling.roll, rolling.RollRequest(**which)),
                (rolling.roll, rolling.RollRequest(**which)),
                (rolling.finish, rolling.LiveGameChange(**which)),
                (rolling.step_back, rolling.LiveGameChange(**which)),
                (scoring.score, scoring.ScoreRequest(**which, **points)),
                (scoring.clear, scoring.GameChange(**which)),
                (sim.sim, sim.SimRequest(competition="Cup", games=1)),
            ]
        )
        with suppress(GameError):  # the game is over, or must wait for an earlier one
            self.situation = action(self.access, request).situation
        for number, now in self.games().items():
            if number not in before:
                self.check_new_game(was, number, now)
            elif number == game.number:
                assert now["teams"] == before[number]["teams"]
            else:  # commentary mentions streaks, so other results may change it
                assert now | {"commentary": []} == before[number] | {"commentary": []}

    def check_new_game(self, was, number, now):
        for team, played in now["teams"].items():
            today = was.entrants[team]
            assert (played.wins, played.coach, played.roles) == (today.today.wins, today.coach, today.roles)
            dressed = {line["id"] for line in now["lines"][team]} - {None}
            assert dressed <= set(map(today.player_id, today.cards))

    def undo(self, before):
        was = self.situation.competition
        undone = log.undo(self.access, Change(competition="Cup"))
        self.situation = undone.situation
        assert self.games() == self.seen[json.dumps(export_json(self.situation))]
        if undone.changed and self.random.random() < 0.6:
            self.situation = log.redo(self.access, Change(competition="Cup")).situation
            assert self.situation.competition == was and self.games() == before

    def check_copies(self):
        assert load(local_access("hmb.db"), "Cup").situation.competition == self.situation.competition
        exported = Upload("cup.json", json.dumps(export_json(self.situation)).encode())
        restored = read_archive(exported).competition
        assert restored == self.situation.competition and lasting_facts(resolve(restored)) == self.games()


@pytest.mark.parametrize(
    ("seed", "steps", "options"),
    [
        (1, 40, {"format": "round-robin", "legs": 2, "rules": "real-experience,coach"}),
        (2, 40, {"best_of": "5", "rules": "true-to-record,era-pace"}),
        pytest.param(3, 150, {"format": "swiss", "rules": "experience"}, marks=pytest.mark.long),
        pytest.param(4, 150, {"format": "groups", "groups": 1, "advance": 2, "best_of": "3"}, marks=pytest.mark.long),
    ],
)
def test_no_run_of_changes_alters_a_game_that_has_started(hmb, seed, steps, options):
    run = RandomRun(seed, options)
    for _ in range(2):
        for _ in range(steps // 2):
            run.step()
        run.check_copies()
    assert len(run.versions) > 2
    assert "No damage" in hmb("check")


def test_a_rating_counts_from_the_next_game_and_the_real_record_stays(hmb):
    start_series(hmb)
    before, pages = boxes(hmb), [hmb("box", "cup", 1), record_book_of(hmb), hmb("leaders", "cup")]
    assert "from 67 to 20 wins of 82, for the games not yet begun" in hmb("team", "cup", "Celtics", "--rating", 20)
    assert boxes(hmb) == before and [hmb("box", "cup", 1), record_book_of(hmb), hmb("leaders", "cup")] == pages
    celtics = next(row for row in hmb.json("standings", "cup") if row["code"] == "BOS-1986")
    keys = ("real_wins", "real_losses", "plays_as_wins", "plays_as_losses", "plays_as")
    assert [celtics[key] for key in keys] == [67, 15, 20, 62, 20]
    assert "Plays as a 20-62 team (67-15, rated 20)" in hmb("team", "cup", "Celtics")
    assert "Otters heavily favored" in hmb("box", "cup", 3)
    hmb("sim", "cup", "--games", 1)
    third = hmb.json("box", "cup", 3)
    again = hmb.json("play", "Celtics:20", "Otters:45", "--rolls", " ".join(map(str, third["rolls"])))
    assert again["lines"] == third["lines"]


def test_a_real_season_shows_both_records_and_keeps_its_franchise(hmb):
    hmb("new", "season", "1956", "--year", 1956, "--games", 2, "--best-of", 1, "--seed", 1)
    hmb("sim", "1956", "--games", 4)
    reality = hmb("export", "1956", "--what", "reality", "--format", "csv").splitlines()
    hmb("team", "1956", "Warriors", "--rating", 10)
    standings = hmb("export", "1956", "--what", "standings", "--format", "markdown")
    assert all(text in standings for text in ("Real", "45-27", "Plays as", "10-72"))
    after = hmb("export", "1956", "--what", "reality", "--format", "csv").splitlines()
    assert [row.split(",")[:-3] for row in after] == [row.split(",")[:-3] for row in reality]
    hmb("team", "1956", "Warriors", "--rating", 51)  # 45 of 72
    assert "Plays as a 45-27 team ·" in hmb("team", "1956", "Warriors")
    hmb("team", "1956", "Warriors", "--rating", 10)
    hmb("sim", "1956")
    hmb("next", "1956")
    assert {one["seasons"] for one in hmb.json("history", "1957")["franchises"]} == {2}


def test_a_rating_changes_neither_the_seeds_nor_the_home_court_of_playoffs_alone(hmb):
    hmb("new", "season", "p", "--year", 1986, "--playoffs-only", "--best-of", 1, "--seed", 1)
    hmb("sim", "p", "--games", 12)
    bracket, standings = hmb.json("bracket", "p"), hmb.json("standings", "p")
    for row in standings:
        hmb("team", "p", row["code"], "--rating", 82 - row["wins"])
    assert hmb.json("bracket", "p") == bracket
    assert [row["wins"] for row in hmb.json("standings", "p")] == [row["wins"] for row in standings]


def test_the_next_season_starts_from_todays_teams(hmb):
    club(hmb)
    give_roster(hmb, "Toads", FIVE, "club")
    give_roster(hmb, "Toads", ["Gus Hale", *FIVE[1:]], "club")
    hmb("team", "club", "Toads", "--rating", 60)
    hmb("next", "club", "--strength", "keep")
    toads = next(team for team in hmb.export("club-2")["teams"] if team["name"] == "Toads")
    assert (toads["wins"], toads["given_rating"], toads["earlier_versions"]) == (60, None, [])
    assert [card["name"] for card in toads["cards"]] == ["Gus Hale", *FIVE[1:]]
    first_season = next(line for line in hmb("history", "club", "--team", "Toads").splitlines() if " 22 " in line)
    assert " 60 " not in first_season


def test_a_real_team_takes_its_rating_and_its_real_record_into_the_next_tournament(hmb):
    hmb("new", "tournament", "cup", "1986 Celtics", "1987 Lakers")
    hmb("team", "cup", "Celtics", "--rating", 20)
    hmb("sim", "cup")
    hmb("next", "cup")
    teams = [(team["origin"], team["wins"], team["given_rating"]) for team in hmb.export("cup-2")["teams"]]
    assert teams == [("LAL-1987", 65, None), ("BOS-1986", 67, 20)]


def test_a_player_who_leaves_keeps_his_games_his_awards_and_his_id(hmb):
    start_series(hmb)
    hmb("sim", "cup")
    reports = [("leaders", "cup"), ("player", "cup", "Bird"), ("history", "cup")]
    before, old_ids, record_book = [hmb.json(*one) for one in reports], ids(hmb, "Celtics"), record_book_of(hmb)
    games, awards = boxes(hmb), hmb("export", "cup", "--what", "awards", "--format", "markdown")
    others = [name for name in reversed(old_ids) if name != "Larry Bird"]
    rows = "".join(f"{name},0,0\n" for name in [*others, "Len Fox"])
    said = hmb("roster", "cup", "Celtics", "--from", write(f"name,boards,passes\n{rows}"))
    assert "Joined: Len Fox. Left: Larry Bird." in said and "Larry Bird (left)" in said
    assert boxes(hmb) == games and [hmb.json(*one) for one in reports] == before
    assert (record_book_of(hmb), hmb("export", "cup", "--what", "awards", "--format", "markdown")) == (
        record_book,
        awards,
    )
    assert "formerly with the 1986 Boston Celtics" in hmb("player", "cup", "Bird")
    new_ids = ids(hmb, "Celtics")
    assert new_ids.pop("Len Fox") not in old_ids.values() and new_ids.items() < old_ids.items()
    give_roster(hmb, "Celtics", old_ids)
    roster = hmb.json("roster", "cup", "Celtics")["players"]
    assert ids(hmb, "Celtics") == old_ids and len([card for card in roster if card["role"]]) == 5


def test_a_file_fixes_a_spelling_in_every_game(hmb):
    start_series(hmb)
    before, old_ids = json.dumps([box["players"] for box in boxes(hmb).values()]), ids(hmb, "Otters")
    rows = "".join(f"{name},\n" for name in FIVE[1:])
    said = hmb("roster", "cup", "Otters", "--from", write(f"name,formerly\n{rows}Ada Quilt,Ada Quill"))
    assert "Renamed in every game: Ada Quill to Ada Quilt." in said
    assert ids(hmb, "Otters")["Ada Quilt"] == old_ids["Ada Quill"]
    assert json.dumps([box["players"] for box in boxes(hmb).values()]) == before.replace("Quill", "Quilt")
    clash = write(f"name,formerly\n{rows}Fay Dunn,Ada Quilt")
    assert "Another Fay Dunn has been on this team" in hmb.refuses("roster", "cup", "Otters", "--from", clash)


def test_a_real_player_is_known_by_number_or_by_his_real_name(hmb):
    start_series(hmb)
    old_ids, bird = ids(hmb, "Celtics"), hmb.json("roster", "cup", "Celtics")["players"][0]
    rows = "".join(f"{name},\n" for name in list(old_ids)[1:])
    hmb("roster", "cup", "Celtics", "--from", write(f"name,person\nLarry Legend,{bird['person']}\n{rows}"))
    assert ids(hmb, "Celtics")["Larry Legend"] == old_ids["Larry Bird"]
    give_roster(hmb, "Celtics", old_ids)
    assert ids(hmb, "Celtics") == old_ids and "Legend" not in hmb("box", "cup", 1)


def test_a_traded_player_has_one_id_and_another_year_of_him_has_another(hmb):
    hmb("new", "tournament", "cup", "2023 Nets", "2023 Suns", "2024 Nets")
    nets, suns, later = (ids(hmb, team)["Mikal Bridges"] for team in ("BRK-2023", "PHO-2023", "BRK-2024"))
    assert nets == suns != later


def test_versions_come_back_from_a_backup_and_an_export(hmb, db):
    start_series(hmb)
    change_both_teams(hmb)
    hmb("sim", "cup", "--games", 1)
    exported, before = hmb.export("cup"), boxes(hmb)
    hmb("backup", "b.db")
    hmb("restore", "b.db", "--only", "cup", "--name", "old")
    hmb("restore", write(json.dumps(exported), "cup.json"), "--name", "copy")
    for name in ("old", "copy"):
        assert hmb.export(name) == exported | {"name": name} and boxes(hmb, name) == before
    assert "No damage" in hmb("check")


def test_an_export_with_impossible_versions_is_refused(hmb):
    start_series(hmb)
    change_both_teams(hmb)
    hmb("sim", "cup", "--games", 1)
    text = json.dumps(hmb.export("cup"))
    corruptions = {
        "names a version that Otters never had": lambda data: data["teams"][1].update(earlier_versions=[]),
        "'int' <= 82": lambda data: data["teams"][0].update(given_rating=83),
        "is not possible": lambda data: data["teams"][0]["earlier_versions"][0].update(wins=0, losses=0),
        "have the same serial": lambda data: data["teams"][0]["cards"][0].update(serial=1),
        "disagree about who a player is": lambda data: data["teams"][1]["cards"][1].update(name="Zed"),
        "card 1 of version 1 of team 2": lambda data: data["teams"][1]["earlier_versions"][1]["cards"][0].update(
            plays=0
        ),
        "game 3": lambda data: data["games"][2].pop("versions"),
    }
    for cause, corrupt in corruptions.items():
        data = json.loads(text)
        corrupt(data)
        message = hmb.refuses("restore", write(json.dumps(data), "bad.json"), "--name", "bad")
        assert "bad.json is damaged" in message and cause in " ".join(message.split())


@pytest.mark.parametrize(
    ("statement", "is_whole"),
    [
        ("UPDATE changes SET description = 'x' WHERE step = 1", True),
        ("UPDATE entrants SET packed_versions = '[[' WHERE position = 0", False),
        ("UPDATE entrants SET packed_versions = NULL", False),
    ],
)
def test_mend_keeps_the_versions_or_at_least_every_score(hmb, statement, is_whole):
    start_series(hmb)
    change_both_teams(hmb)
    hmb("sim", "cup", "--games", 1)
    before = boxes(hmb)
    tamper("hmb.db", statement)
    assert "damaged" in hmb.run("check").out
    said = hmb.run("mend")
    after = boxes(hmb)
    assert "No damage" in hmb("check") and (after == before if is_whole else "Check its" in said.err)
    assert [box["lines"] for box in after.values()] == [box["lines"] for box in before.values()]


def test_mend_names_a_game_whose_versions_are_corrupt_and_keeps_the_others(hmb):
    start_series(hmb)
    change_both_teams(hmb)
    hmb("sim", "cup", "--games", 1)
    before = boxes(hmb)
    tamper("hmb.db", f"UPDATE box_scores SET versions = '7 7' WHERE number = {max(before)}")
    assert f"Enter game {max(before)} again" in hmb.run("mend").err
    assert boxes(hmb) == {number: box for number, box in before.items() if number < max(before)}


def test_a_stored_competition_keeps_its_games_through_changes_and_their_undo(hmb):
    shutil.copy(FROZEN / "hmb.db", "hmb.db")
    exported, last = hmb.export("mid-aba"), [one for one in hmb.json("games", "mid-aba") if one["home_points"]][-1]
    box, leaders = hmb.json("box", "mid-aba", last["id"]), hmb.json("leaders", "mid-aba")
    assert "nothing changed" in give_roster(hmb, last["home"], ids(hmb, last["home"], "mid-aba"), "mid-aba")
    hmb("team", "mid-aba", last["home"], "--rating", 5)
    give_roster(hmb, last["home"], FIVE, "mid-aba")
    assert (hmb.json("box", "mid-aba", last["id"]), hmb.json("leaders", "mid-aba")) == (box, leaders)
    assert "No damage" in hmb("check")
    hmb("undo", "mid-aba")
    hmb("undo", "mid-aba")
    assert hmb.export("mid-aba") == exported


class RandomRunWithMoves(RandomRun):
    """Mixes trades, signings, releases and injuries in with the other changes."""

    def step(self):
        before = self.seen[json.dumps(export_json(self.situation))] = self.games()
        self.random.choice([self.move, self.move, self.rate, self.play, self.play, self.play, self.undo])(before)

    def move(self, before):
        teams = [team for team in self.situation.competition.entrants if team.cards]
        old, new = self.random.sample(teams, 2)
        player = old.player_id(self.random.choice(old.cards[:4]))
        action, request = self.random.choice(
            [
                (moves.trade, moves.TradeRequest(competition="Cup", moves=[(player, new.code)])),
                (moves.trade, moves.TradeRequest(competition="Cup", moves=[("2024 Caitlin Clark", new.code)])),
                (moves.release, moves.ReleaseRequest(competition="Cup", player=player)),
                (moves.injure, moves.InjuryRequest(competition="Cup", player=player, games=self.random.randrange(4))),
                (moves.injure, moves.InjuryRequest(competition="Cup", player=player, games=2)),
            ]
        )
        with suppress(MoveError):
            self.situation = action(self.access, request).situation
        assert self.games() == before

    def check_new_game(self, was, number, now):
        for team, lines in now["lines"].items():
            entrant, injuries = was.entrants[team], self.situation.by_number[number].injuries
            injured = {was.moves[one].transfers[0].player_id for one in injuries if was.moves[one].injured_team == team}
            assert {line["id"] for line in lines} - {None} <= set(map(entrant.player_id, entrant.cards)) - injured
            assert (
                now["teams"][team].wins <= entrant.today.wins
                if injured
                else now["teams"][team].wins == entrant.today.wins
            )


@pytest.mark.parametrize(
    ("seed", "steps", "options"),
    [
        (1, 40, {"format": "round-robin", "legs": 3, "rules": "real-experience,true-to-record"}),
        pytest.param(2, 150, {"best_of": "15", "rules": "true-to-record"}, marks=pytest.mark.long),
        pytest.param(3, 150, {"format": "round-robin", "legs": 6, "rules": "real-experience"}, marks=pytest.mark.long),
    ],
)
def test_no_run_of_moves_alters_a_game_that_has_started(hmb, seed, steps, options):
    run = RandomRunWithMoves(seed, options, ["1986 Celtics", "1962 Warriors", "2025 Lakers", "1996 Bulls"])
    for _ in range(2):
        for _ in range(steps // 2):
            run.step()
        run.check_copies()
    competition = run.situation.competition
    assert {"trade", "injury"} <= {move.kind for move in competition.moves}
    assert any(result.injuries for result in competition.results.values())
    assert "No damage" in hmb("check")


def test_a_roster_edit_cannot_bring_back_a_player_who_was_traded(hmb):
    hmb("new", "tournament", "cup", "1986 Celtics", "1986 Lakers")
    names = list(ids(hmb, "Celtics"))
    hmb("trade", "cup", "Larry Bird@Lakers")
    refusal = hmb.refuses("roster", "cup", "Celtics", "--from", write("name\n" + "\n".join(names)))
    assert "Larry Bird now plays for 1986 Los Angeles Lakers" in refusal and "Larry Bird" not in ids(hmb, "Celtics")
