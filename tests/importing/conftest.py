import io

import pytest

from league.competition.facts import Entrant
from league.importing.games_file import read_games
from league.importing.team_names import TeamNames
from league.uploads import Upload

NAMES = {"NON": "Nobody", "OTT": "Otters", "ELK": "Elks", "CAF": "Café", "ONE": "=1+1"}
TEAMS = [Entrant(id=id_, code=code, name=name, wins=41, losses=41) for id_, (code, name) in enumerate(NAMES.items())]


@pytest.fixture
def saved():
    """Provide a function that wraps text or bytes as a user's file."""
    return lambda content: Upload("file.csv", content.encode() if isinstance(content, str) else content)


@pytest.fixture
def games(saved):
    """Provide a function that reads text or bytes as a results file."""
    return lambda content, scores=True, **options: read_games(
        saved(content), TeamNames(TEAMS), scores=scores, **options
    )


@pytest.fixture
def workbook():
    """Provide a function that returns the bytes of a workbook, with the given rows on each named tab."""
    import openpyxl

    def build(**tabs):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, rows in tabs.items():
            tab = book.create_sheet(title)
            for row in rows:
                tab.append(row)
        book.save(buffer := io.BytesIO())
        return buffer.getvalue()

    return build
