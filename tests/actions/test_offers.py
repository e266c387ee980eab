"""Check offers of trades between owners, the computer's answers, and the deadline."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest

from engine.errors import HmbError
from league.actions.editing import editing
from league.actions.friends import invites
from league.actions.queries import loading
from league.actions.support.access import Access, Change, local_access
from league.actions.teams import moves
from league.actions.teams.offers import (
    AnswerRequest,
    DeadlineRequest,
    OfferRequest,
    answer_offer,
    list_offers,
    make_offer,
    set_deadline,
)
from league.errors import LimitError, MoveError, NotAllowedError, NotFoundError
from league.market import transfers
from league.store.friends import invites as stored_invites


class League:
    """Holds the 1962 season, in which Ann, Bo and Cy own teams and Wes watches."""

    def __init__(self, hmb, location):
        hmb("new", "season", "club", "--year", 1962, "--games", 8, "--seed", 1)
        self.location, self.host = location, local_access(location)
        self.ann, self.bo = self.invite("Ann", "Celtics"), self.invite("Bo", "Lakers")
        self.cy, self.wes = self.invite("Cy", "Royals"), self.invite("Wes", None)

    def invite(self, who, team):
        role = "owner" if team else "watcher"
        invites.invite(self.host, invites.InviteRequest(competition="club", who=who, role=role, team=team))
        with self.host.database.reading() as connection:
            link = next(one for one in stored_invites.load_all(connection) if one.who == who)
        return Access(local_access(self.location).database, who, link)

    def team_of(self, player):
        situation = loading.load(self.host, "club").situation
        return situation.competition.entrants[transfers.locate(situation, player).team].name.split()[-1]

    def states(self, user=None):
        return [one.state for one in reversed(list_offers(user or self.host, "club"))]


def offer(user, give, get, **more):
    request = OfferRequest(
        competition="club", give=give.split(",") if give else (), get=get.split(",") if get else (), **more
    )
    return str(make_offer(user, request).notices[0])


def answer(user, number, choice="accept"):
    return answer_offer(user, AnswerRequest(competition="club", number=number, answer=choice))


@pytest.fixture
def league(hmb):
    return League(hmb, "hmb.db")


def test_an_accepted_offer_is_one_trade_and_one_step_of_undo(league, hmb):
    revision = loading.load(league.host, "club").revision
    offer(league.ann, "Cousy", "Jerry West")
    assert loading.load(league.host, "club").revision == revision
    answer(league.bo, 1)
    assert (league.team_of("Cousy"), league.team_of("Jerry West")) == ("Lakers", "Celtics")
    assert league.states() == ["accepted"]
    assert "the trade of Bob Cousy and Jerry West" in hmb("undo", "club")
    assert "nothing to undo" in hmb("undo", "club")
    assert (league.team_of("Cousy"), league.states()) == ("Celtics", ["undone"])
    with pytest.raises(MoveError, match="accepted already"):
        answer(league.bo, 1)


def test_only_the_two_teams_see_an_offer_and_each_has_its_own_answers(league):
    offer(league.ann, "Cousy", "Jerry West")
    assert [len(league.states(one)) for one in (league.ann, league.bo, league.host, league.cy, league.wes)] == [
        1,
        1,
        1,
        0,
        0,
    ]
    with pytest.raises(NotFoundError):
        answer(league.cy, 1)
    for user, choice in ((league.ann, "accept"), (league.bo, "withdraw"), (league.wes, "decline")):
        with pytest.raises(NotAllowedError):
            answer(user, 1, choice)
    with pytest.raises(NotAllowedError, match="You do not play"):
        offer(league.cy, "Cousy", "Jerry West")
    answer(league.ann, 1, "withdraw")
    with pytest.raises(MoveError, match="withdrawn already"):
        answer(league.bo, 1)


def test_two_owners_who_accept_at_once_never_get_the_same_player(hmb, db):
    league = League(hmb, db)
    start = Barrier(2)

    def accept(user, number):
        start.wait()
        try:
            return answer(user, number).changed
        except MoveError as error:
            return str(error)

    for first in (1, 3, 5):
        offer(league.ann, "Cousy", "Jerry West")
        offer(league.ann, "Cousy", "Twyman")
        with ThreadPoolExecutor(2) as pool:
            results = list(pool.map(accept, (league.bo, league.cy), (first, first + 1)))
        winner = results.index(True)
        assert "Bob Cousy has moved" in results[1 - winner]
        assert league.team_of("Cousy") == ("Lakers", "Royals")[winner]
        assert len(loading.load(league.host, "club").situation.competition.moves) == 1
        answer(league.ann, first + 1 - winner, "withdraw")
        hmb("undo", "club")


def test_an_owner_can_store_no_trade_but_the_one_agreed(league):
    offer(league.ann, "Cousy", "Jerry West")
    trades = [
        (league.ann, [("Cousy", "Lakers"), ("Jerry West", "Celtics")]),  # the sender cannot agree for the receiver
        (league.bo, [("Cousy", "Lakers")]),
        (league.bo, [("Cousy", "Lakers"), ("Jerry West", "Celtics"), ("Bill Russell", "Lakers")]),
        (league.ann, [("Chamberlain", "Celtics")]),
        (league.ann, [("1996 Michael Jordan", "Celtics")]),
        (league.ann, [("Jerry West", "Warriors")]),
    ]
    for user, legs in trades:
        with pytest.raises(NotAllowedError):
            moves.trade(user, moves.TradeRequest(competition="club", moves=legs))
    with pytest.raises(NotAllowedError):
        moves.injure(league.ann, moves.InjuryRequest(competition="club", player="Chamberlain", games=3))
    with pytest.raises(NotAllowedError), editing(league.bo, Change(competition="club")) as edit:
        legs = [transfers.Leg(one.id, team) for one, _, team in list_offers(league.host, "club")[0].offer.routes]
        moves.save_move(edit, transfers.trade(edit.situation, legs)._replace(title="Mine"), "trade")
    assert not loading.load(league.host, "club").situation.competition.moves


def test_a_computer_team_answers_at_once_by_its_strength(league):
    assert "declined. It would play as a team of" in offer(league.ann, "Loscutoff", "Chamberlain")
    assert "accepted" in offer(league.ann, "Bill Russell", "Attles")
    assert (league.team_of("Bill Russell"), league.states()) == ("Warriors", ["declined", "accepted"])


def test_a_computer_team_declines_a_loss_too_small_to_change_its_win_total(league):
    situation = loading.load(league.host, "club").situation
    small_losses = [
        (team, card)
        for team in situation.competition.entrants
        for card in transfers.present_cards(situation, team)
        if (after := transfers.trade(situation, [transfers.Leg(team.player_id(card), None)]).entrants[team.id])
        if after.rating == team.rating and after.effect.shift < 0
        if not team.name.endswith(("Celtics", "Lakers", "Royals"))
    ]
    team, card = small_losses[0]
    assert "declined. It would be a little weaker" in offer(league.ann, "", team.player_id(card))


def test_an_injury_cheats_a_computer_team_in_neither_direction(league):
    for player in ("Bill Russell", "Chamberlain"):
        moves.injure(league.host, moves.InjuryRequest(competition="club", player=player, games=5))
    assert "waits for Bill Russell to be fit" in offer(league.ann, "Bill Russell", "Guerin")
    assert "declined" in offer(league.ann, "Cousy", "Chamberlain")


def test_a_computer_team_keeps_a_lineup(league):
    entrants = loading.load(league.host, "club").situation.competition.entrants
    knicks = next(one for one in entrants if one.name.endswith("Knicks"))
    centers = ",".join(card.name for card in knicks.cards if card.position == "C")
    assert "could no longer field a center" in offer(league.bo, "Jerry West,Baylor", centers)


def test_an_offer_lapses_when_a_player_moves_even_if_the_player_comes_back(league):
    offer(league.ann, "Cousy", "Jerry West")
    for team in ("Knicks", "Celtics"):
        moves.trade(league.host, moves.TradeRequest(competition="club", moves=[("Cousy", team)]))
        assert league.states() == ["lapsed"]


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (("revoke", "club", "Ann"), "link for Boston Celtics has changed"),
        (("invite", "club", "--renew", "--for", "Ann"), "link for Boston Celtics has changed"),
        (("revoke", "club", "Bo"), "no longer has an owner"),
        (("deadline", "club", "off"), "turned off"),
    ],
)
def test_an_offer_lapses_with_its_links_and_when_trades_close(league, hmb, command, reason):
    offer(league.ann, "Cousy", "Jerry West")
    hmb(*command)
    with pytest.raises(MoveError, match=reason):
        answer(league.host, 1)


def test_the_deadline_includes_its_day_and_binds_only_owners(league, hmb):
    first = loading.load(league.host, "club").situation.games[0]
    set_deadline(league.host, DeadlineRequest(competition="club", deadline=first.date or first.day))
    offer(league.ann, "Cousy", "Jerry West")
    hmb("sim", "club", "--games", 10)
    for late in (lambda: answer(league.bo, 1), lambda: offer(league.ann, "Bill Russell", "Attles")):
        with pytest.raises(MoveError, match="has passed"):
            late()
    with pytest.raises(NotAllowedError):
        set_deadline(league.ann, DeadlineRequest(competition="club", deadline="open"))
    with pytest.raises(NotAllowedError):
        moves.trade(league.ann, moves.TradeRequest(competition="club", moves=[("Bill Russell", "Warriors")]))
    assert moves.trade(league.host, moves.TradeRequest(competition="club", moves=[("Cousy", "Knicks")])).changed


def test_the_next_season_inherits_off(hmb):
    hmb("new", "tournament", "cup", "Ants:60", "Bees:50")
    hmb("deadline", "cup", "off")
    hmb("sim", "cup")
    hmb("next", "cup")
    assert "turned off" in hmb("deadline", "cup-2")


@pytest.mark.parametrize(
    ("give", "get", "message"),
    [
        ("", "", "at least one player"),
        ("Cousy", "", "which team gets"),
        ("Cousy", "Bill Russell", "cannot trade with itself"),
        ("Cousy,Cousy", "Jerry West", "twice"),
        ("Cousy,Twyman", "Jerry West", "Jack Twyman is not on Boston Celtics"),
        ("Cousy", "1996 Michael Jordan", "on no team here"),
    ],
)
def test_a_bad_offer_is_refused(league, give, get, message):
    with pytest.raises(HmbError, match=message):
        offer(league.ann, give, get)
    assert not league.states()


def test_a_team_cannot_repeat_or_pile_up_offers(league, monkeypatch):
    monkeypatch.setattr("league.limits.OFFERS", 1)
    offer(league.ann, "Cousy", "Jerry West")
    with pytest.raises(MoveError, match="same as offer 1"):
        offer(league.ann, "Cousy", "Jerry West")
    with pytest.raises(LimitError):
        offer(league.ann, "Cousy", "Baylor")
    for _ in range(4):
        offer(league.ann, "Loscutoff", "Chamberlain")
    assert [one.offer.number for one in list_offers(league.ann, "club")] == [5, 4, 1]


def test_a_backup_does_not_bring_back_a_withdrawn_offer(league, hmb):
    offer(league.ann, "Cousy", "Jerry West")
    hmb("backup", "monday.db")
    answer(league.ann, 1, "withdraw")
    hmb("recover", "monday.db", "--yes")
    assert not league.states()


def test_a_corrupt_offer_is_ignored_and_mending_keeps_the_others(league, hmb):
    offer(league.ann, "Cousy", "Jerry West")
    offer(league.ann, "Cousy", "Baylor")
    hmb("sim", "club", "--games", 1)
    with closing(sqlite3.connect("hmb.db")) as file, file:
        file.execute("UPDATE offers SET gets = '[' WHERE number = 1")
        file.execute("UPDATE box_scores SET home_points = home_points + 100")
    hmb("mend")
    assert [(one["number"], one["state"]) for one in json.loads(hmb("offers", "club", "--json"))] == [(2, "waiting")]
    hmb("delete", "club", "--yes")
    hmb("new", "season", "club", "--year", 1962, "--games", 8)
    assert not league.states()


def test_the_host_makes_and_answers_offers_in_the_terminal(league, hmb):
    hmb("follow", "club", "Knicks")
    assert "Title before" in hmb("offer", "club", "--give", "Guerin", "--get", "Cousy", "--dry-run")
    assert "no offers" in hmb("offers", "club")
    offer(league.ann, "Cousy", "Guerin")
    assert "From Boston Celtics to New York Knicks: Bob Cousy for Richie Guerin. Waiting." in hmb("offers", "club")
    assert "Wins before" in hmb("answer", "club", 1)
    assert "New York Knicks accepted" in hmb("answer", "club", 1, "accept")


def test_a_deadline_outside_the_season_is_told_the_seasons_days(hmb):
    hmb("new", "season", "dated", "--year", 1962, "--games", 8)
    assert "give a day from 1961-10-19 to 1962-0" in hmb.refuses("deadline", "dated", "1950-01-01")
