import ast
import re
import sys
from collections import defaultdict
from functools import cache
from graphlib import CycleError, TopologicalSorter

import pytest

from league.cli.app import COMMANDS
from tests.processes import ROOT

# A module may import from its own package and from lower layers, but never from another package in its layer.
LAYERS = [
    ["engine"],
    ["league.edition", "league.errors", "league.limits", "league.progress", "league.resources", "league.uploads"],
    ["league.bounds", "league.colors", "league.files", "league.isolation", "league.text", "league.workers"],
    ["league.notices"],
    ["league.competition"],
    ["league.forecast", "league.real_leagues"],
    ["league.stats", "league.market", "league.store", "league.importing"],
    ["league.archive", "league.setup", "league.parsing"],
    ["league.reports"],
    ["league.actions"],
    ["league.web"],
    ["league.cli", "league.api"],
    ["league.__main__"],
]
HEIGHT = {part: height for height, parts in enumerate(LAYERS) for part in parts}
SOURCES = [
    path.relative_to(ROOT) for package in ("engine", "league") for path in sorted((ROOT / package).rglob("*.py"))
]


def part_of(module):
    return "engine" if module.startswith("engine") else ".".join(module.split(".")[:2])


@cache
def tree_of(path):
    return ast.parse((ROOT / path).read_text(encoding="utf-8"))


@cache
def imports(path):
    return list(imported_by(tree_of(path)))


def imported_by(tree):
    """Yield every imported name, including imports inside functions and under TYPE_CHECKING."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_imports_run_one_way():
    for path in SOURCES:
        own = part_of(".".join(path.with_suffix("").parts))
        for other in (part_of(module) for module in imports(path) if module.startswith(("engine.", "league."))):
            assert other == own or HEIGHT[other] < HEIGHT[own], f"{path} imports {other}"


def test_the_engine_needs_only_the_standard_library():
    used = {module.split(".")[0] for path in SOURCES if path.parts[0] == "engine" for module in imports(path)}
    assert used - sys.stdlib_module_names == {"engine"}


def test_no_migration_imports_our_code_which_may_change_after_it():
    migrations = [path.relative_to(ROOT) for path in (ROOT / "migrations").rglob("*.py")]
    used = {module.split(".")[0] for path in migrations for module in imports(path)}
    assert used - sys.stdlib_module_names == {"alembic", "sqlalchemy"}


def test_only_the_command_line_and_the_web_import_mending():
    users = {path for path in SOURCES for module in imports(path) if module.startswith("league.actions.mending")}
    outside = {path.parts[1] for path in users if "mending" not in path.parts}
    assert outside == {"cli", "web"}


def test_nothing_imports_the_orm_which_is_slow_to_load():
    assert not [path for path in SOURCES for module in imports(path) if module.startswith("sqlalchemy.orm")]


@pytest.mark.parametrize("forbidden", ["league.files", "league.resources", "sqlalchemy", "pathlib", "typer"])
def test_competitions_read_and_write_nothing(forbidden):
    pure = [path for path in SOURCES if path.parts[1] == "competition"]
    assert pure and not [path for path in pure for module in imports(path) if module.startswith(forbidden)]


def test_competitions_never_read_the_clock():
    pure = [path for path in SOURCES if path.parts[1] == "competition"]
    assert not [path for path in pure if re.search(r"\.(now|today|time|monotonic)\(", (ROOT / path).read_text())]


def cycles(imports_by_file):
    """Yield the import cycles. Any cycle shows up among the modules and subpackages of some one package."""
    modules = {tuple(file.removesuffix(".py").split("/")): names for file, names in imports_by_file.items()}

    def module_holding(name):
        parts = tuple(name.split("."))
        candidates = ((*parts[:end], *last) for end in range(len(parts), 0, -1) for last in ((), ("__init__",)))
        return next((candidate for candidate in candidates if candidate in modules), None)

    packages = defaultdict(TopologicalSorter)
    for own, names in modules.items():
        for other in set(map(module_holding, names)) - {None, own}:
            depth = next(at for at, part in enumerate(own) if part != other[at])
            packages[own[:depth]].add(".".join(own[: depth + 1]), ".".join(other[: depth + 1]))
    for package in packages.values():
        try:
            package.prepare()
        except CycleError as error:
            yield " imports ".join(reversed(error.args[1]))


def test_there_are_no_import_cycles_at_any_depth():
    assert list(cycles({path.as_posix(): imports(path) for path in SOURCES})) == []


@pytest.mark.parametrize(
    ("files", "count"),
    [
        ({"p/a.py": "from p import b", "p/b.py": "import os", "p/__init__.py": "from p.a import x"}, 0),
        ({"p/a.py": "from p import b", "p/b.py": "def late():\n from p.a import x"}, 1),
        ({"p/a.py": "import p.b", "p/b.py": "import p.c", "p/c.py": "if TYPE_CHECKING:\n from p.a import X"}, 1),
        ({"p/a.py": "from p import x", "p/__init__.py": "from p.a import y"}, 1),
        ({"p/q/r/a.py": "import p.q.s.a", "p/q/s/a.py": "", "p/q/s/b.py": "import p.q.r.b", "p/q/r/b.py": ""}, 1),
    ],
    ids=["none", "lazy", "for types", "through a package's own file", "between packages alone"],
)
def test_a_cycle_is_found(files, count):
    assert len(list(cycles({file: list(imported_by(ast.parse(text))) for file, text in files.items()}))) == count


COMMAND = "|".join(" ".join(COMMANDS.values()).split())
FLAG_OR_COMMAND = re.compile(
    r"(?<![\w!-])(?<!var\()--[a-z][a-z-]*+(?!: ?[^a-z ]|: ?$)"  # a flag, and not a style sheet's variable
    rf"|\b(?:with|run|by|to|try|type) ['`](?:{COMMAND})\b"
    rf"|(?<!an )\bhmb (?:{COMMAND})\b"
)


def flags_and_commands_in(tree):
    texts = (node for node in ast.walk(tree) if isinstance(node, ast.Constant) and isinstance(node.value, str))
    return [(node.lineno, found) for node in texts for found in FLAG_OR_COMMAND.findall(node.value)]


def test_nothing_below_the_command_line_names_a_flag_or_a_command():
    below = [path for path in SOURCES if path.parts[1] not in ("cli", "web")]
    assert [f"{path}:{line}: {found}" for path in below for line, found in flags_and_commands_in(tree_of(path))] == []


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ('raise Refusal(f"{name} exists; add --force.")', ["--force"]),
        ('def play():\n """As for --best-of: odd numbers."""', ["--best-of"]),
        ("say(\"Start one with 'new', or see `hmb list`.\")", ["with 'new", "hmb list"]),
        ('style = f"--heat: {share}; color: var(--ink); --gap: 2px"', []),
        ("say(\"This is not an hmb export -- it has no 'games' <!--x--> ---\")", []),
    ],
)
def test_a_flag_or_a_command_in_a_string_is_found(source, found):
    assert [words for _, words in flags_and_commands_in(ast.parse(source))] == found
