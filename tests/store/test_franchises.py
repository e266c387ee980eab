import re
from itertools import pairwise

from league.real_leagues import franchises, teams


def test_a_team_shows_its_franchises_names_and_competitions(hmb, db):
    hmb("new", "tournament", "old", "1975 Braves", "1986 Celtics")
    hmb("new", "tournament", "new", "2014 Clippers", "Otters:45")
    hmb("score", "new", 1, 90, 100)
    shown = hmb("team", "old", "Braves")
    assert re.search(r"Buffalo Braves +1971–1978 +259 +397 +49-33 in 1975\nSan Diego Clippers +1979–1984", shown)
    assert re.search(r"old +1975 Buffalo Braves\nnew +2014 Los Angeles Clippers +Champion", shown)
    assert "franchise" not in hmb("team", "new", "Otters")


def test_a_franchise_follows_corrected_seeds_and_stored_entrants_do_not(hmb, db, monkeypatch):
    hmb("new", "tournament", "cup", "1975 Braves", "1986 Celtics")
    before = hmb.export("cup")
    corrected = [
        one._replace(name="Bison", wins=50, losses=32) if one.origin == "BUF-1975" else one for one in teams.all_teams()
    ]
    monkeypatch.setattr(franchises, "all_teams", lambda: corrected)
    assert re.search(r"Bison +1975 +50 +32", hmb("team", "cup", "Braves")) and hmb.export("cup") == before


def test_every_real_team_is_in_one_franchise_whose_seasons_are_in_order():
    one_of_each = {team.franchise: team for team in teams.all_teams()}
    found = [franchises.franchise_of(team.as_entrant_with_year()).seasons for team in one_of_each.values()]
    assert sum(map(len, found)) == len(teams.all_teams())
    assert all(earlier.season <= later.season for seasons in found for earlier, later in pairwise(seasons))
