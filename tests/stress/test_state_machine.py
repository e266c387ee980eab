"""Run random sequences of actions against a model that remembers only the exports that undo must bring back."""

import datetime
import json
from collections import Counter
from itertools import count

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from engine.errors import InputError
from engine.rules.dice import Dice
from engine.rules.game import play
from league import api
from league.actions.backups import checking, deleting, restoring
from league.actions.competitions import log
from league.actions.games import postponing, rolling, scoring
from league.actions.games.import_results import ImportRequest, import_results
from league.actions.queries import loading
from league.actions.support.access import Change, local_access
from league.actions.teams import team_changes
from league.competition.playing import setup_of
from league.uploads import Upload
from tests.builders import season, store, tournament
from tests.marks import long_except

STARTS = [
    lambda: tournament(5, best_of="3", third_place=True),
    lambda: tournament(6, reseed=True, rules="referees,coach"),
    lambda: tournament(4, format="double", best_of="1,3"),
    lambda: tournament(3, format="round-robin", legs=2),
    lambda: tournament(6, format="groups", groups=2),
    lambda: tournament(5, format="swiss"),
    lambda: season(1954, games=2, best_of="1"),
    lambda: season(1998, league="wnba", games=2, best_of="1")._replace(absences="always"),
    lambda: season(1948, games=1, best_of="3"),
]
picks = st.integers(0, 1000)


class League(RuleBasedStateMachine):
    def __init__(self, db):
        super().__init__()
        self.db, self.access = db, local_access(db)
        self.names = (f"c{number}" for number in count())

    @initialize(start=st.sampled_from(STARTS))
    def begin(self, start):
        self.new(start)

    def teardown(self):
        for name in loading.names(self.access):
            deleting.delete(self.access, name)

    def export(self):
        return api.export(self.db, self.name)

    def scores(self):
        games = self.export()["games"]
        return {game["id"]: (game["visitor_points"], game["home_points"]) for game in games if game["home_points"]}

    def attempt(self, action):
        """Run an action and return whether it succeeded. A refusal must change nothing; a change is one undo step."""
        before = self.export()
        try:
            action()
        except InputError:
            assert self.export() == before
            return False
        if self.export() != before:
            self.history.append(before)
        return True

    def pick_game(self, pick, played):
        games = self.export()["games"]
        games = [game for game in games if (game["home_points"] is not None) == played] or games
        return games[pick % len(games)]

    @rule(start=st.sampled_from(STARTS))
    def new(self, start):
        self.name, self.history = next(self.names), []
        store(self.access, start()._replace(name=self.name))

    @rule(games=st.sampled_from([1, 2, 5, 9, None]))
    def sim(self, games):
        before = self.scores()
        assert self.attempt(lambda: api.sim(self.db, self.name, games=games))
        assert before.items() <= self.scores().items()

    @rule(pick=picks, correct=st.booleans(), home_wins=st.booleans(), force=st.booleans())
    def score(self, pick, correct, home_wins, force):
        number, points = self.pick_game(pick, correct)["id"], (100, 110 if home_wins else 90)
        expected = self.scores() | {number: points}
        if self.attempt(lambda: api.score(self.db, self.name, number, *points, force=force)):
            after = self.scores()
            assert number in after and (after.items() <= expected.items() if force else after == expected)

    @rule(pick=picks, force=st.booleans())
    def clear(self, pick, force):
        request = scoring.GameChange(competition=self.name, game=self.pick_game(pick, True)["id"], force=force)
        self.attempt(lambda: scoring.clear(self.access, request))

    @rule(pick=picks)
    def roll(self, pick):
        situation = loading.load(self.access, self.name).situation
        game = situation.by_number[self.pick_game(pick, False)["id"]]
        box = play(setup_of(situation.competition, game), Dice(pick))
        request = rolling.WholeGameRequest(competition=self.name, game=game.number, rolls=box.rolls)
        if self.attempt(lambda: rolling.enter_rolls(self.access, request)):
            assert loading.load(self.access, self.name).situation.by_number[game.number].score.lines == box.lines

    @rule(chosen=st.lists(picks, min_size=1, max_size=3), numbered=st.booleans())
    def import_twice(self, chosen, numbered):
        games = [self.pick_game(pick, False) for pick in chosen]
        rows = [
            f"{game['id'] if numbered else ''},{game['visitor']},{game['home']},7,{8 + n}"
            for n, game in enumerate(games)
        ]
        text = "\n".join(["game,visitor,home,visitor_points,home_points", *rows])
        request = ImportRequest(competition=self.name, files=[Upload("results.csv", text.encode())])
        if self.attempt(lambda: import_results(self.access, request)):
            assert not import_results(self.access, request).changed

    @rule(pick=picks)
    def withdraw(self, pick):
        request = team_changes.TeamChange(competition=self.name, team=self.pick_game(pick, False)["home"])
        self.attempt(lambda: team_changes.withdraw_team(self.access, request))

    @rule(pick=picks, days=st.integers(-3, 40))
    def postpone(self, pick, days):
        situation = loading.load(self.access, self.name).situation
        game = situation.by_number[self.pick_game(pick, False)["id"]]
        day = game.date + datetime.timedelta(days=days) if game.date else game.day + days
        request = postponing.PostponeRequest(competition=self.name, game=game.number, day=day)
        self.attempt(lambda: postponing.postpone(self.access, request))

    @rule()
    def undo(self):
        expected = self.history.pop() if self.history else self.export()
        log.undo(self.access, Change(competition=self.name))
        assert self.export() == expected

    @rule()
    def export_and_restore(self):
        before = self.export()
        self.name, self.history = next(self.names), []
        restoring.restore(self.access, Upload("export.json", json.dumps(before).encode()), self.name)
        assert self.export() == before | {"name": self.name}

    @invariant()
    def everything_adds_up(self):
        assert checking.check(self.access).damage == []
        export, standings = self.export(), api.standings(self.db, self.name)
        opening = [game for game in export["games"] if game["stage"] in ("regular", "group", "swiss")]
        losses = Counter()
        for game in opening or export["games"]:
            if game["home_points"] is not None:
                losses[game["home"] if game["home_points"] < game["visitor_points"] else game["visitor"]] += 1
            elif game["forfeit"]:
                losses[game["forfeit"]] += 1
        assert {line["code"]: line["losses"] for line in standings if line["losses"]} == losses
        assert sum(line["points_for"] for line in standings) == sum(line["points_against"] for line in standings)
        is_over = all(game["home_points"] is not None or game["forfeit"] for game in export["games"])
        assert export["champion"] or not is_over


@pytest.mark.parametrize("examples", long_except([3], [3, 25]))
def test_any_run_of_actions_keeps_the_invariants(db, examples):
    limits = settings(
        max_examples=min(examples, 5) if "://" in db else examples, stateful_step_count=15, phases=[Phase.generate]
    )
    run_state_machine_as_test(lambda: League(db), settings=limits)
