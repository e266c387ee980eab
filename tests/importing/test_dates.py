from datetime import date

import pytest

from engine.errors import InputError
from league.importing.dates import DateColumn, parse_date


@pytest.mark.parametrize(
    "text",
    [
        *("2024-03-25", "2024/3/25", "2024.03.25", "20240325", "2024-03-25T19:30:00Z", "2024-03-25 23:30:00-05:00"),
        *("3/25/2024", "25/03/2024", "25.3.24", "3/25/24 7:30 PM", "25-Mar-24", "25MAR2024", "2024年3月25日"),
        *("Mon Mar 25 2024", "Mon, Mar 25, 2024", "March 25th, 2024", "Monday, the 25th of March 2024"),
        *("Tues. March 25,2024", "Mar 25 '24", "3/25/2024 7:30 p.m. EST", "20240325T19:30:00Z", "25. 3. 2024, 19:30"),
    ],
)
def test_the_usual_spellings_of_a_date_are_read(text):
    assert parse_date(text) == date(2024, 3, 25)


def test_two_digit_years_reach_back_to_the_first_season():
    assert (parse_date("1-Nov-46").year, parse_date("1-Nov-45").year) == (1946, 2045)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("03/04/2024", "4 March 2024 or 3 April 2024"),
        ("Mar 25", "has no year"),
        *((text, "not a date") for text in ("2023-02-29", "13/13/2024", "1996", "45376", "soon", "", "March 2024")),
        *((text, "not a date") for text in ("Mar 25-26, 2024", "25/26 March 2024", "240325", "2024-25-03", "Mar-46")),
        *((text, "not a date") for text in ("2024-03-25 12", "3/25/2024 7:30 PM or later", "2024-03-2\0")),
    ],
)
def test_bad_and_ambiguous_dates_are_refused(text, message):
    with pytest.raises(InputError, match=message):
        parse_date(text)


@pytest.mark.parametrize(
    ("texts", "known", "first"),
    [
        (["03/04/2024", "13/04/2024"], [], date(2024, 4, 3)),
        (["03/04/2024", "03/14/2024"], [], date(2024, 3, 4)),
        (["03/04/2024", "Wed 05/06/2024"], [], date(2024, 4, 3)),
        (["03/04/2024"], [date(2024, 3, 4)], date(2024, 3, 4)),
        (["04/04/2024"], [], date(2024, 4, 4)),
        (["25-Mar"], [date(1996, 3, 25)], date(1996, 3, 25)),
        (["3/25/50"], [date(2050, 3, 25)], date(2050, 3, 25)),
        (["25-Mar-50"], [date(2050, 3, 25)], date(2050, 3, 25)),
        (["Feb 29"], [date(1996, 2, 29)], date(1996, 2, 29)),
        (["2024-03-04", "13/04/2024"], [], date(2024, 3, 4)),
    ],
)
def test_the_column_or_the_known_dates_settle_a_date(texts, known, first):
    assert DateColumn(texts, known).parse(texts[0]) == first


@pytest.mark.parametrize(
    ("texts", "known"),
    [
        (["03/04/2024", "2024-04-13"], []),
        (["03/04/2024"], [date(2024, 3, 4), date(2024, 4, 3)]),
        (["03/04/2024", "13/04/2024", "04/14/2024"], []),
        (["24-03-05", "24-03-19"], []),
    ],
)
def test_an_ambiguous_column_is_refused_and_not_guessed(texts, known):
    with pytest.raises(InputError, match="ambiguous"):
        DateColumn(texts, known).parse(texts[0])
