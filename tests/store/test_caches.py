"""Check that everything the store caches equals what a new process would calculate."""

import random
import shutil
from contextlib import suppress

import pytest

from engine.errors import InputError
from league import api, resources
from league.actions.backups import automatic_backups
from league.actions.competitions import log, personal
from league.actions.games import rolling, scoring, sim
from league.actions.queries import history, loading, summaries
from league.actions.support.access import Change, local_access
from league.actions.teams import ratings, team_changes
from league.competition.resolver import resolve
from league.reports.views.management.summary import status_json
from league.stats import make_digest
from league.stats.make_digest import digest_of
from league.store import fingerprints
from tests.builders import made_up_teams

CUP = {"competition": "cup"}


def everything_in(situation):
    series = {key: vars(state) for key, state in situation.series.items()}
    tables = {name: situation.standings.ranking(name).order for name in situation.standings.tables}
    lists = ("competition", "games", "opening_games", "played", "unplayed", "by_number", "games_of", "new_results")
    return series, tables, situation.champion, situation.day_reached, [getattr(situation, name) for name in lists]


def test_after_random_actions_the_cached_situation_summary_and_digest_equal_fresh_ones(db):
    api.new_tournament(db, "cup", made_up_teams(8), format="groups", seed=1)
    server, other, rng = local_access(db), local_access(db), random.Random(1)

    def game():
        return rng.choice(loading.load(other, "cup").situation.games).number

    def team():
        return f"T{rng.randint(1, 8)}"

    def score():
        return {"visitor_points": 100, "home_points": rng.choice((90, 110)), "force": True}

    actions = [
        *[lambda who: rolling.roll(who, rolling.RollRequest(**CUP, game=game()))] * 3,
        lambda who: rolling.step_back(who, rolling.LiveGameChange(**CUP, game=game())),
        lambda who: rolling.finish(who, rolling.LiveGameChange(**CUP, game=game())),
        lambda who: scoring.score(who, scoring.ScoreRequest(**CUP, game=game(), **score())),
        lambda who: scoring.clear(who, scoring.GameChange(**CUP, game=game(), force=True)),
        lambda who: sim.sim(who, sim.SimRequest(**CUP, games=2, followed_too=True)),
        lambda who: personal.follow(who, personal.FollowRequest(**CUP, teams=[team()])),
        lambda who: personal.set_title(who, personal.TitleRequest(**CUP, title=str(rng.random()))),
        lambda who: ratings.set_ratings(who, ratings.RatingsRequest(**CUP, ratings={team(): rng.randint(9, 70)})),
        lambda who: team_changes.rename_team(
            who, team_changes.RenameTeamRequest(**CUP, team=team(), new_name=str(rng.random()))
        ),
        lambda who: log.undo(who, Change(**CUP)),
        lambda who: log.redo(who, Change(**CUP)),
    ]
    changes = 0
    for action in rng.choices(actions, k=40):
        with suppress(InputError):
            changes += action(rng.choice((server, server, other))).changed
        fresh = resolve(loading.load(local_access(db), "cup").situation.competition)
        assert everything_in(loading.load(server, "cup").situation) == everything_in(fresh)
        assert summaries.listing(server).competitions[0].summary == status_json(fresh)
        for access in (server, other):  # the second reads the digest that the first stored
            assert history.history(access, "cup").seasons[0].digest == digest_of(fresh)
    assert changes > 20


@pytest.mark.parametrize("changed", ["of_code", "of_seeds"])
def test_what_another_version_of_the_program_stored_is_calculated_again(hmb, monkeypatch, changed):
    hmb("new", "tournament", "cup", *made_up_teams(4))
    summary, history_json = hmb.json("list"), hmb.json("history", "cup")
    monkeypatch.setattr(summaries, "status_json", lambda situation: status_json(situation) | {"teams": 99})
    monkeypatch.setattr(make_digest, "digest_of", lambda situation: digest_of(situation)._replace(champion=0))
    assert (hmb.json("list"), hmb.json("history", "cup")) == (summary, history_json)
    monkeypatch.setattr(fingerprints, changed, lambda: 1)
    assert hmb.json("history", "cup")["seasons"][0]["champion"] == "Team 1"
    assert hmb.json("list")[0]["teams"] == (99 if changed == "of_code" else 4)


def test_a_backup_that_another_version_made_still_shows_its_titles_and_progress(hmb, monkeypatch):
    hmb("new", "tournament", "cup", *made_up_teams(4), "--title", "The Big Cup")
    hmb("sim", "cup", "--games", 1)
    hmb("delete", "cup", "--yes")
    monkeypatch.setattr(fingerprints, "of_code", lambda: 1)
    (deleted,) = [one for one in automatic_backups.list_backups(local_access("hmb.db")) if one.is_deleted]
    assert deleted.contents == "The Big Cup" and deleted.competitions[0].summary["played"] == 1


def test_a_fingerprint_follows_the_contents_of_the_files_and_not_their_place(tmp_path, monkeypatch):
    own, copy = fingerprints.of_seeds(), shutil.copytree(resources.SEEDS, tmp_path / "seeds")
    monkeypatch.setattr(fingerprints, "SEEDS", copy)
    assert fingerprints.of_seeds.__wrapped__() == own
    seasons = copy / "nba" / "seasons.csv"
    seasons.write_bytes(seasons.read_bytes().replace(b"BOS", b"LAL", 1))
    assert fingerprints.of_seeds.__wrapped__() != own
