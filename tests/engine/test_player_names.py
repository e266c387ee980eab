import pytest

from engine.commentary.player_names import short_names, surname


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Larry Bird", "Bird"),
        ("Kareem Abdul-Jabbar", "Abdul-Jabbar"),
        ("Joe Barry Carroll", "Carroll"),
        ("World B. Free", "Free"),
        ("Nick Van Exel", "Van Exel"),
        ("Butch van Breda Kolff", "van Breda Kolff"),
        ("Van Chancellor", "Chancellor"),
        ("Jaren Jackson Jr.", "Jackson"),
        ("Ken Griffey, Jr.", "Griffey"),
        ("Marvin Bagley III", "Bagley"),
        ("Yao Ming", "Yao"),
        ("Luc Mbah a Moute", "Mbah a Moute"),
        *((whole, whole) for whole in ("Nenê", "Player 7", "Dr. J", "Bird, Larry", "Henry III", "")),
    ],
)
def test_surname(name, expected):
    assert surname(name) == expected


def test_two_who_share_a_surname_keep_their_whole_names():
    names = ["Sam Jones", "K.C. Jones", "Gary Payton", "Gary Payton II", "Bill Russell", "Bill Russell"]
    assert list(short_names(names).values()) == [*names[:4], "Russell"]
