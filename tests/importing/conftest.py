import io

import pytest

from league.errors import UnknownTeamError
from league.importing.games_file import read_games
from league.uploads import Upload

TEAMS = {"ott": 1, "otters": 1, "elk": 2, "elks": 2, "caf": 3, "café": 3, "=1+1": 4}


def _find_team(spelling):
    if spelling.lower() not in TEAMS:
        raise UnknownTeamError(f"no team is called {spelling}")
    return TEAMS[spelling.lower()]


@pytest.fixture
def saved():
    """Text or bytes as a user's file."""
    return lambda content: Upload("file.csv", content.encode() if isinstance(content, str) else content)


@pytest.fixture
def games(saved):
    """Reads text or bytes as a results file."""
    return lambda content, scores=True, **options: read_games(saved(content), _find_team, scores=scores, **options)


@pytest.fixture
def workbook():
    """The bytes of a workbook with the given rows on each named tab."""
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
