"""Build the recap, records, reality and forecast pages."""

from league.reports.site.snapshot import Page, Snapshot
from league.reports.views.document import Notes, Table
from league.reports.views.forecast.forecast_tables import forecast_view
from league.reports.views.records.record_book import record_book_view
from league.reports.views.records.record_tables import split_by_record
from league.reports.views.season.plots import reality_chart
from league.reports.views.season.real_playoffs import real_playoffs
from league.reports.views.season.reality import reality_document, reality_of
from league.reports.views.stories.recap import recap_of

_FAVORITES = 5


def recap_page(snapshot: Snapshot) -> Page:
    return Page("site/recap.html", "recap", {"recap": recap_of(snapshot.situation, records=snapshot.earlier_records)})


def records_page(snapshot: Snapshot) -> Page:
    blocks = record_book_view(snapshot.situation).blocks
    books = {block.title: split_by_record(block) for block in blocks if isinstance(block, Table)}
    notes = [line for block in blocks if isinstance(block, Notes) for line in block.lines]
    return Page("site/records.html", "records", {"books": books, "notes": notes})


def reality_page(snapshot: Snapshot) -> Page:
    reality = reality_of(snapshot.situation)
    blocks = reality_document(snapshot.situation, reality).blocks
    facts = {"blocks": blocks, "chart": reality_chart(reality), "playoffs": real_playoffs(snapshot.situation)}
    return Page("site/reality.html", "reality", facts)


def forecast_page(snapshot: Snapshot) -> Page:
    forecast = snapshot.forecast
    blocks = forecast_view(snapshot.situation, forecast).blocks if forecast else []
    by_title_chance = sorted(forecast.teams if forecast else (), key=lambda outlook: -outlook.title.share)
    favorites = [outlook for outlook in by_title_chance[:_FAVORITES] if outlook.title.share]
    return Page("site/forecast.html", "forecast", {"blocks": blocks, "favorites": favorites})
