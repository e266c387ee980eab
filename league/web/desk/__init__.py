"""Serve the commissioner's desk, where a competition is changed in every way except by playing its games."""

from league.web import current
from league.web.desk import importing, links, log, moves, ratings, results, rosters, settings, teams, ties

blueprint = current.competition_blueprint("desk", __name__)
for _area in (settings, log, results, teams, rosters, moves, ratings, ties, importing, links):
    blueprint.register_blueprint(_area.blueprint, url_prefix="/desk")
