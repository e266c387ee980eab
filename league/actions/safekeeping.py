"""Backups, checks and restoring from an export."""

from pathlib import Path
from typing import NamedTuple

from engine.errors import InputError
from league.actions.frame import Access, Outcome
from league.actions.starting import store_draft
from league.archive.restore import read_archive
from league.competition.resolver import resolve
from league.competition.soundness import UnsoundError, check_facts, result_problems
from league.errors import DamageError, FileError
from league.files import whole_file
from league.setup.drafts import Draft
from league.store import competitions, upkeep
from league.store.database import Database
from league.text import checked_name
from league.uploads import Upload


class Checked(NamedTuple):
    competitions: int
    games: int
    replayed: int  # games whose rolls are stored
    damage: list[str]


def backup(database: Database, path: Path, force: bool = False) -> int:
    """Write one moment of the database as an SQLite file. Gives the number of competitions in it."""
    own_path = database.location.path
    with database.reading() as source, whole_file(path, may_replace_database=True) as scratch:
        if own_path and path.exists() and path.samefile(own_path):
            raise FileError(f"{path} is the database itself; give the backup another name.")
        if path.exists() and not force:
            raise FileError(f"{path} already exists; give the backup another name, or add --force to replace it.")
        with Database(scratch.absolute(), label=str(path)).writing(create=True) as target:
            upkeep.copy_everything(source, target)
        return len(competitions.names(source))


def check(database: Database) -> Checked:
    games = replayed = 0
    with database.reading() as connection:
        damage = upkeep.structural_damage(connection)
        names = competitions.names(connection)
        for key, name in names.items():
            try:
                competition = competitions.load(connection, key)
                check_facts(competition)
                situation = resolve(competition)
            except DamageError as error:
                damage.append(str(error))
            except (UnsoundError, InputError, IndexError) as error:
                damage.append(f"{name}: {str(error).rstrip('.')}.")
            else:
                damage += [f"{name}: {problem}" for problem in result_problems(situation)]
                games += sum(bool(game.score) for game in situation.games)
                replayed += sum(bool(game.score and game.score.rolls) for game in situation.games)
    return Checked(len(names), games, replayed, damage)


def restore(access: Access, upload: Upload, name: str | None = None) -> Outcome:
    competition = read_archive(upload)
    if name is not None:
        competition = competition._replace(name=checked_name(name, "competition"))
    return store_draft(access, Draft(competition, []), "Restored")
