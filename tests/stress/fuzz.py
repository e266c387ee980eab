"""Feed mangled input to every parser, none of which may crash: `python -m tests.stress.fuzz`."""

import argparse
import copy
import gzip
import io
import json
import random
import sys
import tempfile
import traceback
import zipfile
from collections import Counter
from pathlib import Path
from unittest import mock

from engine.errors import InputError
from engine.players.scorers import Rosters, player_lines
from engine.rules.dice import Dice, parse_rolls, parse_typed_roll
from engine.rules.game import play, replay
from engine.rules.house_rules import parse_referees, parse_rules
from engine.rules.matchup import Setup, Team
from engine.rules.periods import check_score, parse_line_score
from league.archive.export import export_json
from league.archive.restore import read_archive
from league.cli.uploads import read_upload
from league.competition.games.postponing import move_game
from league.competition.naming import find_entrant
from league.competition.ranking.tiebreaks import checked_ladder
from league.importing.dates import parse_date
from league.importing.games_file import read_games
from league.importing.team_names import TeamNames
from league.parsing import parse_best_of, parse_seasons, parse_tiebreaks, parse_until, parse_years
from league.real_leagues.teams import parse_team, search
from league.reports.views.bracket.bracket_trees import bracket_view
from league.reports.views.season.status import status_view
from league.reports.views.standings.standings_tables import standings_view
from league.reports.writers.text import document_text
from league.resources import SEEDS
from league.setup.field import FieldChoice, pick_teams
from league.setup.players import with_roster
from league.setup.players_file import rosters_from_file
from league.setup.teams_file import teams_from_file
from league.stats.box_scores import game_lines
from league.store.location import parse_location
from tests.builders import played, season, tournament
from tests.reports.small_leagues import file_of

JUNK = [
    *"0123456789-–/:,;. \t\n\r\"'\\%{}[]()=@|\0\x1b²٣Ž千\udcff\ufeff",
    "9" * 5000,
    "1996",
    "Dec",
    "-1",
    "1e9",
    "nan",
]
VALUES = [
    None,
    True,
    -1,
    0,
    1,
    2,
    7,
    10**30,
    1.5,
    "",
    "x",
    "H",
    "winner",
    "seed",
    "9999-12-31",
    "\0",
    [],
    {},
    [[]],
    [1],
    ["x"],
]


def mangle(text, rng):
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(text) + 1)
        text = text[:at] + rng.choice(["", rng.choice(JUNK), text[at : at + 5]]) + text[at + rng.randint(0, 3) :]
    return text


def mangle_workbook(content, rng):
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(packed, "w") as target:
        victim = rng.choice(source.namelist())
        for name in source.namelist():
            text = source.read(name).decode()
            target.writestr(name, (mangle(text, rng) if name == victim else text).encode(errors="surrogateescape"))
    return packed.getvalue()


def mangle_value(data, rng):
    data = holder = copy.deepcopy(data)
    while True:
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (holder[key] and isinstance(holder[key], dict | list)) or rng.random() < 0.1:
            break
        holder = holder[key]
    if rng.random() < 0.2:
        del holder[key]
    else:
        holder[key] = rng.choice([*VALUES, rng.choice(list(holder.values()) if isinstance(holder, dict) else holder)])
    return data


def targets(path):
    """Return the functions to fuzz, by name. Each takes a random generator and tries one input."""
    situation = played(season(1954, games=2), 14)
    entrants, setup = situation.competition.entrants, Setup(Team("A", 41, 41), Team("B", 41, 41))
    cups = [tournament(5, format=format) for format in ("double", "groups", "swiss")] + [tournament(6, reseed=True)]
    exports = [
        export_json(one)
        for one in (situation, played(season(1971, playoffs_only=True), 3), *(played(c, 4) for c in cups))
    ]
    first_game, last_game = situation.opening_games[-2:]
    exports.append(export_json(played(move_game(situation.competition, first_game, last_game.day + 3), 0)))
    older = Path(__file__).parents[1] / "frozen/players/exports.json.gz"
    older_exports = list(json.loads(gzip.decompress(older.read_bytes())).values())
    games_csv, teams_csv = (
        file_of(situation, "games", "csv").text,
        (SEEDS / "examples/lake-league.csv").read_text(),
    )
    workbook = file_of(situation, "games", "xlsx").content

    def typed(parse, *samples):
        return lambda rng: parse(mangle(rng.choice(samples), rng))

    def saved(content):
        path.write_bytes(content if isinstance(content, bytes) else content.encode(errors="surrogateescape"))
        return read_upload(path)

    def games(content):
        read_games(saved(content), TeamNames(entrants), scores=True)

    def roster_and_play(text):
        rosters, _ = rosters_from_file(saved(text), entrants, only=0)
        cards = with_roster(entrants[0], rosters[0]).cards
        player_lines(setup, Rosters(cards, cards), play(setup, Dice(len(text))).rolls)

    def restore_and_play(text):
        competition = read_archive(saved(text)).competition
        for situation in (played(competition, 0), played(competition)):
            for view in (standings_view, bracket_view, status_view):
                document_text(view(situation))
        for game in situation.games[:3]:
            game_lines(situation.competition, game)

    return {
        "teams": typed(parse_team, "1996 Bulls", "1995-96 Chicago", "CHI-1996", "Otters:45-37"),
        "search": typed(lambda text: search(text, loosely=True), "1996 Bulls", "Celtics"),
        "entrants": typed(lambda text: find_entrant(entrants, text), "1953-54 Lakers", "BOS"),
        "rolls": typed(lambda text: replay(setup, parse_rolls(text)), "12 15 61 15 42 43 23 15 15 55 65 46 13"),
        "a roll": typed(parse_typed_roll, "3 5"),
        "lines": typed(lambda text: check_score(101, 99, parse_line_score(text)), "25-22 25-25 25-26 25-26 1-0"),
        "dates": typed(parse_date, "2024-03-25", "Tue, Oct 24, 2023", "25/03/2024", "3.4.24"),
        "rules": typed(parse_rules, "experience,true-to-record"),
        "referees": typed(parse_referees, "solid,strict,lenient"),
        "seasons": typed(parse_seasons, "1995-96", "1980-1989"),
        "until": typed(parse_until, "playoffs", "12", "2024-03-25"),
        "best-of": typed(parse_best_of, "3,5,7"),
        "tiebreaks": typed(lambda text: checked_ladder(parse_tiebreaks(text)), "head-to-head,draw"),
        "champions": typed(
            lambda text: pick_teams(FieldChoice(champions=parse_years(text, "champions")), ()), "1994-1996"
        ),
        "franchise": typed(lambda text: pick_teams(FieldChoice(franchise=text), ()), "1996 Bulls"),
        "--db": typed(parse_location, "postgresql://user:word@host:5432/league?sslmode=require", "sqlite:///a.db"),
        "teams file": typed(lambda text: teams_from_file(saved(text), 128, aligned=True), teams_csv),
        "players file": typed(roster_and_play, file_of(situation, "roster", "csv", team=entrants[0].code).text),
        "games file": typed(games, games_csv),
        "workbook": lambda rng: games(mangle_workbook(workbook, rng)),
        "JSON text": typed(restore_and_play, *map(json.dumps, exports)),
        "JSON values": lambda rng: restore_and_play(json.dumps(mangle_value(rng.choice(exports), rng))),
        "older JSON": lambda rng: restore_and_play(json.dumps(mangle_value(rng.choice(older_exports), rng))),
    }


def fuzz(cases, seed):
    crashes = Counter()
    # The readers run in this process, which is far quicker and shows where one crashed.
    in_this_process = mock.patch("league.isolation._run_in_child", lambda reader, scale: ("result", reader()))
    with in_this_process, tempfile.TemporaryDirectory() as folder:
        for name, attempt in targets(Path(folder) / "input").items():
            refused = 0
            for case in range(cases):
                try:
                    attempt(random.Random(f"{seed} {name} {case}"))
                except InputError:
                    refused += 1
                except Exception as error:
                    place = traceback.extract_tb(error.__traceback__)[-1]
                    crashes[f"{name}: {type(error).__name__} at {Path(place.filename).name}:{place.lineno}"] += 1
            print(f"{name:12} {cases:,} cases, {refused:,} refused")
    return crashes


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=int, default=2000, help="for each parser")
    parser.add_argument("--seed", type=int, default=1)
    found = fuzz(**vars(parser.parse_args()))
    print("\n".join(f"CRASH x{count} {crash}" for crash, count in found.items()) or "Only refusals came out.")
    sys.exit(bool(found))
