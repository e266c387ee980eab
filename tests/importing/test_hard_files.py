"""Give files that exhaust a reader to the real command, with caps on its memory and processor time."""

import datetime
import resource

import pytest

from league import limits
from league.competition.facts import Entrant
from league.errors import FileError
from league.importing.games_file import read_game_files
from league.setup.players_file import rosters_from_file
from league.uploads import Upload
from tests.importing.hard_files import GAMES_HEADER, READABLE, UNREADABLE, UNREADABLE_EXPORTS, content_of, lines, words
from tests.marks import long_except
from tests.processes import finish, start

# These caps allow for a slow machine. Without the readers' own limits, the worst of these files take hours.
CAPS = {resource.RLIMIT_DATA: 500 * 2**20, resource.RLIMIT_CPU: 30}
AS_KIND = {
    "teams": ["new", "season", "s", "--teams"],
    "schedule": ["new", "season", "s", "--teams", "two.csv", "--schedule"],
    "players": ["new", "season", "s", "--teams", "two.csv", "--players"],
    "export": ["restore"],
}


def set_caps():
    for kind, most in CAPS.items():
        resource.setrlimit(kind, (most, most))


def run_with_file(kind, make, folder):
    (folder / "two.csv").write_text("name,wins\nOtters,45\nVoles,40\n")
    (folder / "hard").write_bytes(content_of(make))
    return finish(start("--db", "hmb.db", *AS_KIND[kind], "hard", cwd=folder, preexec_fn=set_caps))


@pytest.mark.parametrize("name", long_except(["xlsx, 1,000 tabs"], READABLE))
def test_a_table_is_read_whatever_lies_around_it(tmp_path, name):
    ran = run_with_file("teams", READABLE[name], tmp_path)
    assert ran.returncode == 0 and "2 teams" in ran.stdout, ran.stderr


@pytest.mark.long
@pytest.mark.parametrize(
    ("kind", "name"),
    [
        *(("teams", name) for name in UNREADABLE),
        *((kind, name) for kind in ("schedule", "players") for name in UNREADABLE if name.startswith(("text", "ods"))),
        *(("export", name) for name in UNREADABLE_EXPORTS),
    ],
)
def test_any_other_file_is_refused_in_one_line(tmp_path, kind, name):
    ran = run_with_file(kind, (UNREADABLE | UNREADABLE_EXPORTS)[name], tmp_path)
    assert (ran.returncode, len(ran.stderr.splitlines())) == (2, 1), ran.stderr
    assert not (tmp_path / "hmb.db").exists()


@pytest.mark.long
def test_the_longest_valid_file_is_read():
    teams = [Entrant(id=id_, code=f"T{id_}", name=f"Team {id_}", wins=41, losses=41) for id_ in range(100)]
    days = (datetime.date(1990, 1, 1) + datetime.timedelta(row // 50) for row in range(limits.FILE_ROWS))
    text = GAMES_HEADER + "".join(f"{day},T{row % 50},T{50 + row % 47},101,99\n" for row, day in enumerate(days))
    (reading,), _ = read_game_files([Upload("long.csv", text.encode())], teams, scores=True)
    assert (len(reading.rows), reading.faults) == (limits.FILE_ROWS, [])


@pytest.mark.long
def test_the_longest_schedule_without_dates_is_read():
    """Rows without numbers are the slowest to read, since each one could be a header."""
    teams = [Entrant(id=id_, code=name, name=name, wins=41, losses=41) for id_, name in enumerate(["Otters", "Voles"])]
    text = "visitor,home\n" + "Otters,Voles\n" * limits.FILE_ROWS
    (reading,), _ = read_game_files([Upload("long.csv", text.encode())], teams, scores=False)
    assert (len(reading.rows), reading.faults) == (limits.FILE_ROWS, [])


@pytest.mark.long
def test_the_most_players_are_read_even_with_inexact_team_names():
    teams = [Entrant(id=id_, code=f"T{id_}", name=f"Town {id_} Otters", wins=41, losses=41) for id_ in range(512)]
    rows = (f"Ada {number},town {team.id},{number + 1}\n" for team in teams for number in range(limits.PLAYERS))
    rosters, _ = rosters_from_file(Upload("players.csv", f"name,team,ppg\n{''.join(rows)}".encode()), teams)
    assert [len(roster.cards) for roster in rosters.values()] == [limits.PLAYERS] * 512


def test_reading_stops_after_very_many_faults(games, monkeypatch):
    monkeypatch.setattr(limits, "FILE_FAULTS", 3)
    assert len(games(lines(GAMES_HEADER, "{},OTT,ELK,1,2\n", words(3))).faults) == 3
    with pytest.raises(FileError, match=r"more than 3 faults.* row 2, column date: .* is not a date"):
        games(lines(GAMES_HEADER, "{},OTT,ELK,1,2\n", words(9)))


def test_reading_stops_after_very_many_unknown_names(games, monkeypatch):
    monkeypatch.setattr(limits, "UNKNOWN_NAMES", 2)
    assert len(games(lines(GAMES_HEADER, ",{},ELK,1,2\n", ["Ants", "Bees"] * 5)).faults) == 10
    with pytest.raises(FileError, match='More than 2 names, such as "Ants", belong to no team'):
        games(lines(GAMES_HEADER, ",{},ELK,1,2\n", ["Ants", "Bees", "Cats"]))
