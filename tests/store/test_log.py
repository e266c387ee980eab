import datetime
import getpass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from league import api
from league.actions.backups import deleting
from league.actions.competitions import log
from league.actions.games import scoring
from league.actions.queries import summaries
from league.actions.support.access import Access, Change, local_access
from league.competition.facts import Result
from league.errors import ChangedMeanwhileError
from league.store import competitions as stored_competitions
from league.store import log as stored_log
from league.store.database import Database
from league.store.log import Action
from tests.builders import made_up_teams, tournament

CUP = Change(competition="cup")


def test_the_log_says_who_did_what_and_when(hmb, db):
    began = datetime.datetime.now(datetime.UTC).replace(microsecond=0)
    api.new_tournament(db, "cup", made_up_teams(4), seed=1)
    assert hmb.json("log", "cup") == [] and "No changes yet" in hmb("log", "cup")
    hmb("score", "cup", 1, 100, 90)
    log.undo(Access(Database(db), "Zoë"), CUP)
    assert "Brought back scoring game 1" in hmb("redo", "cup") and "nothing to redo" in hmb("redo", "cup")
    entries, me = hmb.json("log", "cup"), getpass.getuser()
    assert [(one["description"], one["actor"]) for one in entries] == [
        ("redoing scoring game 1", me),
        ("undoing scoring game 1", "Zoë"),
        ("scoring game 1", me),
    ]
    assert {(one["action"], one["game"]) for one in entries} == {("score", 1)}
    now = datetime.datetime.now(datetime.UTC)
    assert all(began <= datetime.datetime.fromisoformat(one["time"]) <= now for one in entries)
    assert hmb.json("games", "cup")[0]["visitor_points"] == 100


def test_an_undo_from_a_stale_page_is_refused(db):
    api.new_tournament(db, "cup", made_up_teams(4), seed=1)
    access = local_access(db)
    api.score(db, "cup", 1, 100, 90)
    seen = summaries.revision(access, "cup")
    api.score(db, "cup", 2, 100, 90)
    with pytest.raises(ChangedMeanwhileError):
        log.undo(access, Change(competition="cup", seen=seen))
    assert log.read_log(access, "cup").to_undo == "scoring game 2"


def test_a_new_competition_with_the_same_name_reuses_no_revision(db):
    access, seen = local_access(db), []
    for _ in range(2):
        api.new_tournament(db, "cup", made_up_teams(4), seed=1)
        seen.append(summaries.revision(access, "cup"))
        with_it = summaries.revision(access)
        deleting.delete(access, "cup")
        assert summaries.revision(access) > with_it
    api.new_tournament(db, "cup", made_up_teams(4), seed=2)
    assert seen[0] < seen[1] < summaries.revision(access, "cup")
    with pytest.raises(ChangedMeanwhileError):
        request = scoring.ScoreRequest(competition="cup", game=1, visitor_points=100, home_points=90, seen=seen[0])
        scoring.score(access, request)


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    return Database(tmp_path_factory.mktemp("log") / "hmb.db")


def edited(competition, what, mark):
    first, fixture = competition.entrants[0], competition.fixtures[0]
    score = Result(fixture.visitor, fixture.home, "final", 100 + mark, 99)
    return {
        "name": competition._replace(name=f"Cup {mark}"),
        "team": competition._replace(entrants=(first._replace(name=f"Name {mark}"), *competition.entrants[1:])),
        "date": competition._replace(fixtures=(fixture._replace(round=mark + 2), *competition.fixtures[1:])),
        "tiebreaker": competition._replace(tiebreakers=(score._replace(date=datetime.date(2000, 1, 1 + mark)),)),
        "roll": competition.with_results({1: score}),
    }[what]


@settings(max_examples=25)
@given(st.lists(st.sampled_from(["name", "team", "date", "tiebreaker", *["roll", "undo", "redo"] * 3]), max_size=25))
def test_the_log_behaves_as_two_stacks_and_remembers_every_revision(database, steps):
    with database.writing(create=True) as connection:
        stored = stored_competitions.add(connection, tournament(3, format="round-robin"), None)
        undos, redos, history = [], [], {stored.revision: stored.competition}
        for mark, step in enumerate(steps):
            was = stored
            if step in ("undo", "redo"):
                source, other = (undos, redos) if step == "undo" else (redos, undos)
                move = getattr(stored_log, f"to_{step}")(connection, stored)
                assert (move and move.competition) == (source.pop() if source else None)
                if move is None:
                    steps[mark] = steps[mark - 1] if mark else step  # as if this step had not been requested
                    continue
                other.append(stored.competition)
                stored = stored_log.append(
                    connection, stored, move.competition, step, move.action, actor=None, summary=None
                )
            else:
                if not (step == "roll" and mark and steps[mark - 1] == "roll"):
                    undos.append(stored.competition)
                redos.clear()
                new = edited(stored.competition, step, mark)
                # The description differs at each step, so only the action and the game can join rolls into one change.
                action = Action(step, f"step {mark}", 1)
                stored = stored_log.save(connection, stored, new, action, actor=None, summary={})
            assert stored.revision > was.revision
            history[stored.revision] = stored.competition
        assert stored_competitions.read(connection, stored.key, skip_cache=True) == stored
        assert {one: stored_log.at_revision(connection, stored, one) for one in history} == history
        assert stored_log.at_revision(connection, stored, min(history) - 1) is None
        stored_competitions.remove(connection, stored.key)
