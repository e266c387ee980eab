"""Check picks through private links: turns, queues, taking back, and owners who pick at the same moment."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from threading import Barrier

import pytest

from engine.errors import InputError
from league import limits
from league.actions.backups.deleting import delete
from league.actions.backups.restoring_one import BringBackRequest, bring_back
from league.actions.competitions.log import undo
from league.actions.editing import editing
from league.actions.queries.loading import load
from league.actions.support.access import Change, local_access
from league.actions.teams.draft_queues import QueueRequest, change_queue, own_queues
from league.actions.teams.drafting import PickRequest, pick, save_picks, take_back
from league.errors import ChangedMeanwhileError, LimitError, MoveError, NotAllowedError
from league.market.drafting import available, find_available, with_pick
from league.market.queues import with_following_picks
from tests.draft_night import NAME, Night

WILT, OSCAR, ELGIN, WEST = "Wilt Chamberlain", "Oscar Robertson", "Elgin Baylor", "Jerry West"


@pytest.fixture
def night(hmb, db):
    return Night(hmb, db)


def picks(night):
    return load(night.host, NAME).situation.competition.draft.picks


def take(access, player=None, **more):
    return pick(access, PickRequest(competition=NAME, player=player, **more))


def queue(access, *players, step="add"):
    for player in players:
        change_queue(access, QueueRequest(competition=NAME, team=access.invite.team, player=player, step=step))


def queued(access):
    return [one.card.name for one in own_queues(access, NAME)[access.invite.team]]


def test_owners_pick_in_turn_and_the_computer_picks_between_them(night):
    take(night.ann, WILT, number=1)
    take(night.bob, OSCAR, number=2)
    # Nine teams: the computer has picks 3 to 16, and then the snake comes back to Bob.
    assert [one.by_computer for one in picks(night)] == [False] * 2 + [True] * 14
    assert [(one.team, one.name) for one in picks(night)[:2]] == list(zip(night.order, (WILT, OSCAR), strict=False))


def test_a_pick_out_of_turn_or_out_of_date_changes_nothing(night):
    with pytest.raises(MoveError, match="wait for your turn"):
        take(night.bob, WILT, number=1)
    take(night.host, WILT, number=1)
    with pytest.raises(ChangedMeanwhileError, match="showed pick 1, but pick 2 is due"):
        take(night.host, OSCAR, number=1)
    assert len(picks(night)) == 1


@pytest.mark.parametrize("more", [{"auto": True}, {"player": WILT, "auto": True}, {"best": True}])
def test_an_owner_cannot_set_the_computer_going(night, more):
    with pytest.raises(NotAllowedError):
        take(night.ann, **more)
    assert not picks(night)


@pytest.mark.parametrize(("who", "names"), [("bob", [WILT]), ("ann", [WILT, OSCAR])])
def test_the_role_is_judged_by_what_was_stored(night, who, names):
    def pick_without_asking_whose_turn_it_is():
        with editing(getattr(night, who), Change(competition=NAME)) as edit:
            new = edit.competition
            for name in names:
                new = with_pick(new, find_available(new, new.draft, name))
            save_picks(edit, with_following_picks(new, night.order[:2], {}))

    with pytest.raises(NotAllowedError, match="only your own pick"):
        pick_without_asking_whose_turn_it_is()
    assert not picks(night)


def test_a_queue_picks_in_order_and_skips_players_who_are_taken(night):
    queue(night.bob, WILT, ELGIN, OSCAR, WEST)
    first, second, third, _ = own_queues(night.bob, NAME)[night.order[1]]
    queue(night.bob, third.id, step="raise")
    queue(night.bob, second.id, step="remove")
    assert queued(night.bob) == [first.card.name, OSCAR, WEST]
    take(night.ann, WILT)
    assert picks(night)[1] == (night.order[1], third.person, 1962, OSCAR, False)
    take_back(night.ann, Change(competition=NAME))
    assert not picks(night) and queued(night.bob) == [WILT, OSCAR, WEST]


def test_a_queue_is_private(night, hmb):
    queue(night.bob, WEST)
    assert own_queues(night.host, NAME) == {} and own_queues(night.ann, NAME) == {night.order[0]: []}
    assert WEST not in hmb("export", NAME, "--format", "json") + hmb("log", NAME)
    for other in (night.ann, night.host):
        with pytest.raises(NotAllowedError):
            change_queue(other, QueueRequest(competition=NAME, team=night.order[1], player=WILT))


def test_a_queue_outlasts_a_new_link_but_does_not_pass_to_the_next_owner(night, hmb):
    team = night.teams[0]
    queue(night.ann, WEST)
    queue(night.bob, OSCAR)
    hmb("invite", NAME, "--renew", "--for", "Bob")
    hmb("revoke", NAME, "Ann")
    hmb("follow", NAME, team.code)
    assert own_queues(night.host, NAME) == {team.id: []}
    change_queue(night.host, QueueRequest(competition=NAME, team=team.id, player=WILT))
    cy = night.invite("Cy", team)
    assert queued(cy) == []
    take(cy, WILT)
    assert picks(night)[1].name == OSCAR


def test_a_queue_has_each_player_once_and_a_limit(night, monkeypatch):
    monkeypatch.setattr(limits, "QUEUED_PICKS", 2)
    queue(night.bob, WEST, WEST, WILT)
    with pytest.raises(LimitError):
        queue(night.bob, OSCAR)
    assert queued(night.bob) == [WEST, WILT]


def test_the_computer_uses_the_queue_of_an_owner_who_is_away(night):
    queue(night.ann, WEST)
    take(night.host, best=True)
    take(night.host, best=True)
    assert (picks(night)[0].name, picks(night)[1].by_computer) == (WEST, True)


def test_a_pick_can_be_taken_back_only_by_its_maker_and_until_the_next_one(night):
    take(night.ann, WILT)
    with pytest.raises(MoveError, match="not one that you can take back"):
        take_back(night.bob, Change(competition=NAME))
    with pytest.raises(NotAllowedError):
        undo(night.bob, Change(competition=NAME))
    take(night.bob, OSCAR)
    with pytest.raises(MoveError):
        take_back(night.ann, Change(competition=NAME))
    take_back(night.bob, Change(competition=NAME))
    assert [one.name for one in picks(night)] == [WILT]
    take_back(night.host, Change(competition=NAME))
    assert not picks(night)


def test_a_change_that_is_no_pick_does_not_end_the_take_back_and_is_kept(night, hmb):
    take(night.ann, WILT)
    hmb("team", NAME, night.teams[4].code, "--rename", "Otters")
    with pytest.raises(MoveError):
        take_back(night.bob, Change(competition=NAME))
    take_back(night.ann, Change(competition=NAME))
    assert not picks(night) and "Otters" in hmb("standings", NAME)
    for anyone in (night.ann, night.host):
        with pytest.raises(MoveError):
            take_back(anyone, Change(competition=NAME))
    hmb("undo", NAME)
    assert [one.name for one in picks(night)] == [WILT]
    hmb("check")


def test_the_last_pick_cannot_be_taken_back_once_a_game_is_played(night, hmb):
    take(night.host, auto=True)
    hmb("score", NAME, 1, 100, 90)
    with pytest.raises(MoveError):
        take_back(night.host, Change(competition=NAME))


def test_owners_can_make_every_pick_to_the_last(night):
    owners = dict(zip(night.order, (night.ann, night.bob), strict=False))
    while turn := (draft := load(night.host, NAME).situation.competition.draft).next_turn:
        take(owners[turn.team], available(draft)[0].id)
    assert len({one.person for one in picks(night)}) == 45


@pytest.mark.parametrize("racers", [("ann", "bob"), ("ann", "host"), ("ann", "ann")])
def test_people_who_pick_at_the_same_moment_never_get_the_same_player(night, db, racers):
    barrier = Barrier(len(racers))

    def race(who):
        access = getattr(night, who)._replace(database=local_access(db).database)
        barrier.wait(30)
        try:
            return take(access, WILT).changed
        except InputError:
            return False

    with ThreadPoolExecutor(len(racers)) as threads:
        assert sum(threads.map(race, racers)) == 1
    assert [(one.team, one.name) for one in picks(night)] == [(night.order[0], WILT)]


def test_a_queue_comes_back_with_its_deleted_competition(night):
    queue(night.bob, WEST)
    copy = delete(night.host, NAME).copy
    bring_back(night.host, BringBackRequest(backup=copy.path))
    night.hmb("check")
    take(night.host, WILT)
    assert picks(night)[1].name == WEST


def test_mend_keeps_queues_except_corrupt_ones(hmb):
    night = Night(hmb, Path("hmb.db").absolute())
    queue(night.ann, OSCAR)
    queue(night.bob, WEST)
    with closing(sqlite3.connect("hmb.db")) as file, file:
        file.execute(
            "UPDATE draft_queues SET players = (SELECT players FROM draft_queues WHERE team = ?)", night.order[1:2]
        )
        file.execute("UPDATE counter SET revision = 0")
    assert queued(night.ann) == []
    assert "Repaired" in hmb("mend")
    hmb("check")
    assert (queued(night.ann), queued(night.bob)) == ([], [WEST])
