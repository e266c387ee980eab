"""Test that the actions enforce a guest's limits by themselves, without any web route."""

import pytest

from league.actions.backups import deleting
from league.actions.competitions import dynasties, log, personal
from league.actions.friends import invites, link_auth
from league.actions.games import rolling, scoring, sim
from league.actions.support import keys
from league.actions.support.access import Access, Change, local_access
from league.actions.teams import team_changes
from league.errors import GameError, NotAllowedError
from tests.dynasty import clubs

CUP = {"competition": "cup"}
# In a knockout of the best four, game 1 is the second seed's against the third, and game 2 is the 1996 Bulls'.
BULLS, THEIRS, OTHERS, FINAL = "CHI-1996", 2, 1, 3


@pytest.fixture
def host(hmb, db):
    hmb("new", "tournament", "cup", "--best", 4, "--seed", 1)
    return local_access(db)


def guest(host, competition="cup", who="Ann", team=None, role=None):
    request = invites.InviteRequest(competition=competition, who=who, role=role or "owner", team=team)
    (grant,) = link_auth.grants(host, [keys.pass_for(invites.invite(host, request).key)])
    return Access(host.database, who, grant.invite)


def score(access, game, competition="cup", **more):
    request = scoring.ScoreRequest(
        competition=competition, game=game, **{"visitor_points": 90, "home_points": 99} | more
    )
    return scoring.score(access, request)


def assert_refused(hmb, action, name="cup"):
    """Check that a call is not allowed and changes nothing, and return the message."""
    before = hmb.export(name), hmb.json("log", name)
    with pytest.raises(NotAllowedError) as refusal:
        action()
    assert (hmb.export(name), hmb.json("log", name)) == before
    return str(refusal.value)


def test_an_owner_enters_their_own_result_once_and_the_log_names_them(hmb, host):
    ann = guest(host, team=BULLS)
    assert "not in game 1" in assert_refused(hmb, lambda: score(ann, OTHERS))
    assert "commissioner" in assert_refused(hmb, lambda: score(ann, THEIRS, force=True))
    assert score(ann, THEIRS).changed and hmb.json("log", "cup")[0]["actor"] == "Ann"
    assert "has a result" in assert_refused(hmb, lambda: score(ann, THEIRS, home_points=120))
    assert_refused(hmb, lambda: scoring.clear(ann, scoring.GameChange(**CUP, game=THEIRS)))
    assert_refused(hmb, lambda: log.undo(ann, Change(**CUP)))


def test_an_owner_cannot_clear_later_results_and_is_told_to_ask_the_commissioner(hmb, host):
    ann = guest(host, team=BULLS)
    for game in (OTHERS, THEIRS, FINAL):
        score(host, game)
    assert "ask the commissioner" in assert_refused(hmb, lambda: score(ann, THEIRS, visitor_points=130))


def test_a_sheet_that_includes_another_teams_game_stores_nothing(hmb, host):
    ann, sheet = guest(host, team=BULLS), [scoring.PaperScore(game, 90, 99) for game in (THEIRS, OTHERS)]
    assert_refused(hmb, lambda: scoring.enter_scores(ann, scoring.ScoresRequest(**CUP, scores=sheet)))
    assert scoring.enter_scores(ann, scoring.ScoresRequest(**CUP, scores=sheet[:1])).changed


def test_an_owner_rolls_their_own_game_and_cannot_type_a_score_over_it(hmb, host):
    ann = guest(host, team=BULLS)
    for action in (rolling.roll, rolling.finish):
        assert_refused(hmb, lambda action=action: action(ann, rolling.RollRequest(**CUP, game=OTHERS)))
    rolling.roll(ann, rolling.RollRequest(**CUP, game=THEIRS))
    with pytest.raises(GameError, match="under way"):
        score(ann, THEIRS)
    assert not rolling.step_back(ann, rolling.LiveGameChange(**CUP, game=THEIRS)).situation.by_number[THEIRS].begun
    assert rolling.finish(ann, rolling.LiveGameChange(**CUP, game=THEIRS)).situation.by_number[THEIRS].score


@pytest.mark.parametrize("team", [BULLS, None], ids=["owner", "watcher"])
def test_nobody_but_a_commissioner_changes_anything_else(hmb, host, team):
    one, cy = guest(host, team=team, role=None if team else "watcher"), guest(host, who="Cy", role="commissioner")
    for action, request in [
        (personal.set_title, personal.TitleRequest(**CUP, title="Mine")),
        (personal.set_note, personal.NoteRequest(**CUP, game=THEIRS, text="Mine")),
        (team_changes.rename_team, team_changes.RenameTeamRequest(**CUP, team=BULLS, new_name="Mine")),
        (invites.invite, invites.InviteRequest(**CUP, who="Eve", role="commissioner")),
        (invites.renew, invites.HolderRequest(**CUP, who="Eve")),
        (invites.revoke, invites.HolderRequest(**CUP, who="Eve")),
        (sim.sim, sim.SimRequest(**CUP)),
        (dynasties.next_season, dynasties.NextRequest(**CUP)),
    ]:
        assert_refused(hmb, lambda action=action, request=request: action(one, request))
        assert action(cy, request)


def test_a_commissioner_cannot_change_other_competitions_or_short_names(hmb, host):
    hmb("new", "tournament", "other", "--best", 4)
    cy = guest(host, role="commissioner")
    assert_refused(hmb, lambda: score(cy, 1, "other"), "other")
    assert_refused(
        hmb, lambda: invites.invite(cy, invites.InviteRequest(competition="other", who="Cy", role="watcher"))
    )
    assert_refused(hmb, lambda: deleting.delete(cy, "cup"))
    hmb("sim", "cup")
    for request in ({"name": "other"}, {"to": ["othe"], "relegate": 1}):
        assert "host" in assert_refused(
            hmb, lambda r=request: dynasties.next_season(cy, dynasties.NextRequest(**CUP, **r))
        )
    assert "host" in assert_refused(hmb, lambda: personal.rename(cy, personal.RenameRequest(**CUP, new_name="other")))


def test_a_link_revoked_after_it_was_checked_stores_nothing(hmb, host):
    ann = guest(host, team=BULLS)
    hmb("revoke", "cup", "ann")
    assert "revoked" in assert_refused(hmb, lambda: score(ann, THEIRS))


def test_an_owner_follows_the_franchise_to_another_place_and_name_and_watches_once_it_is_gone(hmb, host):
    clubs.club(hmb)
    owls = guest(host, "club", team="Owls")
    hmb("next", "club", "--drop", "Otters", "--add", "Newts:40@East")
    hmb("team", "club-2", "Owls", "--rename", "Hawks")
    games = hmb.json("games", "club-2")
    code = hmb.json("invites", "club-2")[0]["team"]
    assert "Hawks" in hmb("team", "club-2", code).partition("\n")[0]
    theirs, other = (
        next(g["id"] for g in games if (code in (g["visitor"], g["home"])) == is_own) for is_own in (True, False)
    )
    assert_refused(hmb, lambda: score(owls, other, "club-2"), "club-2")
    assert score(owls, theirs, "club-2").changed
    hmb("sim", "club-2")
    hmb("next", "club-2", "--drop", "Hawks", "--add", "Eels:40@West")
    assert hmb.json("invites", "club-3")[0]["team"] is None
    assert_refused(hmb, lambda: score(owls, 1, "club-3"), "club-3")


def test_an_owner_keeps_their_place_when_its_team_is_replaced(hmb, host):
    ann = guest(host, team=BULLS)
    hmb("team", "cup", BULLS, "--replace", "1986 Celtics")
    assert hmb.json("invites", "cup")[0]["team"] == "BOS-1986" and score(ann, THEIRS).changed


def test_replacing_a_team_says_whose_link_it_leaves_watching(hmb, host):
    clubs.club(hmb)
    guest(host, "club", "Old", team="Owls")
    hmb("next", "club")
    guest(host, "club-2", "New", team="Owls")
    warned = hmb.run("team", "club-2", "Owls", "--replace", "Eels:40").err
    assert "link for Old" in warned and "New" not in warned
    assert {one["who"]: one["team"] for one in hmb.json("invites", "club-2")} == {"Old": None, "New": "EEL"}


def test_a_commissioner_cannot_change_a_short_name_by_undo_or_redo(hmb, host):
    cy = guest(host, role="commissioner")
    hmb("rename", "cup", "bowl")
    hmb("new", "tournament", "cup", "--best", 2)
    assert "host" in assert_refused(hmb, lambda: log.undo(cy, Change(competition="bowl")), "bowl")
    hmb("delete", "cup", "--yes")
    hmb("undo", "bowl")
    assert "host" in assert_refused(hmb, lambda: log.redo(cy, Change(**CUP)))


def test_a_commissioner_cannot_renew_a_link_that_opens_an_earlier_season(hmb, host):
    clubs.club(hmb, seasons=2)
    guest(host, "club", "Old", role="commissioner")
    new = guest(host, "club-2", "New", role="commissioner")
    why = assert_refused(hmb, lambda: invites.renew(new, invites.HolderRequest(competition="club-2", who="Old")))
    assert "seasons before your own" in why
