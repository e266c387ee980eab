"""Check that stored competitions keep the winners that the release before whole box scores gave them.

awards.json has that release's awards for each competition that it stored with players, played to its end.
It leaves out the winners that a WNBA season could not have then. Never regenerate it.
"""

import json
import shutil

import pytest

from league import api
from league.actions.queries import reporting
from league.actions.support.access import local_access
from league.reports.catalog.report import ReportRequest
from tests.frozen.test_frozen import HERE, contains_all

AWARDS = json.loads((HERE / "awards.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("stored", AWARDS)
def test_a_stored_competition_keeps_its_awards_and_gains_the_others(hmb, stored):
    folder, name = stored.split("/")
    shutil.copy(HERE / folder / "hmb.db", "hmb.db")
    api.sim("hmb.db", name)
    awards = reporting.data(local_access("hmb.db"), ReportRequest(competition=name, what="awards"))
    assert contains_all(awards, AWARDS[stored])
    assert len(awards["second_team"]) == 5 and awards["coach"]
    assert not {one["id"] for one in awards["second_team"]} & {one["id"] for one in awards["all_league"]}
    assert "the card's boards and passes" in hmb("export", name, "--what", "awards", "--format", "markdown")
