import ast

from tests.test_architecture import SOURCES, imported_by, imports, tree_of

LAYERS = [["views"], ["graphics"], ["templating"], ["writers", "paper", "site"], ["catalog"]]
LAYER_OF = {part: height for height, parts in enumerate(LAYERS) for part in parts}


def test_imports_run_one_way_inside_reports():
    crossings = {
        (path.with_suffix("").parts[2], module.split(".")[2])
        for path in SOURCES
        if path.parts[1] == "reports"
        for module in imports(path)
        if module.startswith("league.reports.")
    }
    assert ("catalog", "paper") in crossings
    assert not [(own, other) for own, other in crossings if own != other and LAYER_OF[other] >= LAYER_OF[own]]


def test_only_the_catalog_imports_our_own_modules_inside_functions():
    folders = {
        path.parent.name
        for path in SOURCES
        if path.parts[1] in ("reports", "stats")
        for node in ast.walk(tree_of(path))
        if isinstance(node, ast.FunctionDef)
        and any(module.startswith(("league.", "engine.")) for module in imported_by(node))
    }
    assert folders == {"catalog"}
