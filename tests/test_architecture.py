import ast
import sys

import pytest

from tests.processes import ROOT

# A module may import from its own part and from lower layers, never from a neighbour on its own.
LAYERS = [
    ["engine"],
    ["league.errors", "league.limits", "league.progress", "league.resources", "league.uploads"],
    ["league.files", "league.text", "league.workers"],
    ["league.notices"],
    ["league.competition"],
    ["league.forecast", "league.history"],
    ["league.stats", "league.store", "league.importing"],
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


def imports(path):
    for node in ast.walk(ast.parse((ROOT / path).read_text(encoding="utf-8"))):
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


@pytest.mark.parametrize("forbidden", ["league.files", "league.resources", "sqlalchemy", "pathlib", "typer"])
def test_competitions_read_and_write_nothing(forbidden):
    pure = [path for path in SOURCES if path.parts[1] == "competition"]
    assert pure and not [path for path in pure for module in imports(path) if module.startswith(forbidden)]
