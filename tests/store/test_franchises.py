import re

from sqlalchemy import text

from league.history import teams
from league.store import franchises
from league.store.database import Database


def test_a_team_shows_its_franchises_names_and_competitions(hmb, db):
    hmb("new", "tournament", "old", "1975 Braves", "1986 Celtics")
    hmb("new", "tournament", "new", "2014 Clippers", "Otters:45")
    hmb("score", "new", 1, 90, 100)
    shown = hmb("team", "old", "Braves")
    assert re.search(r"Buffalo Braves +1971–1978 +259 +397 +49-33 in 1975\nSan Diego Clippers +1979–1984", shown)
    assert re.search(r"old +1975 Buffalo Braves\nnew +2014 Los Angeles Clippers +Champion", shown)
    assert "franchise" not in hmb("team", "new", "Otters")


def test_the_tables_follow_corrected_seeds_and_stored_entrants_do_not(hmb, db, monkeypatch):
    hmb("new", "tournament", "cup", "1975 Braves", "1986 Celtics")
    hmb("team", "cup", "Braves")
    before = hmb.export("cup")
    corrected = [
        one._replace(name="Bison", wins=50, losses=32) if one.origin == "BUF-1975" else one for one in teams.all_teams()
    ]
    monkeypatch.setattr(teams, "all_teams", lambda: corrected)
    assert re.search(r"Bison +1975 +50 +32", hmb("team", "cup", "Braves")) and hmb.export("cup") == before
    with Database(db).reading() as connection:
        assert connection.scalar(text("SELECT wins FROM team_seasons WHERE origin = 'BUF-1975'")) == 50


def test_the_tables_can_hold_every_franchise_of_every_league(db):
    one_of_each = {team.franchise: team for team in teams.all_teams()}
    with Database(db).writing(create=True) as connection:
        franchises.bring_up_to_date(connection)
        found = [franchises.franchise_of(connection, team.abroad()) for team in one_of_each.values()]
    assert sum(len(franchise.seasons) for franchise in found) == len(teams.all_teams())
