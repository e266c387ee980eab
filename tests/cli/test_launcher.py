"""Test what the launcher installs, and its advice about Pango on simulated macOS and Windows."""

import shutil
import sys
from pathlib import Path
from types import ModuleType

import pytest

from tests.processes import ROOT

# Stands in for WeasyPrint, which finds Pango through this variable on macOS.
WEASYPRINT = """import os
if {folder!r} not in os.environ.get("DYLD_FALLBACK_LIBRARY_PATH", "").split(":"):
    raise OSError("cannot load library")
"""


def launcher_in(folder):
    launcher = ModuleType("launcher")
    launcher.__file__ = str(folder / "hmb")
    exec((ROOT / "hmb").read_text(encoding="utf-8"), vars(launcher))
    return launcher


def test_the_lock_is_installed_once_and_again_whenever_it_changes(tmp_path):
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    launcher, installed = launcher_in(tmp_path), []
    launcher.PYTHON.parent.mkdir(parents=True)
    for program in (launcher.PYTHON, launcher.PYTHON.with_name("pip")):
        program.touch()

    def pip(*command):
        installed.append(command[command.index("--constraint") + 1].read_text())
        return True

    launcher.succeeds, launcher.ensure_pango = pip, lambda: None
    for lock, extras in [("old", "[test]"), ("old", "[test]"), ("old", ""), ("new", ""), ("old", "[test]")]:
        (tmp_path / "requirements.lock").write_text(lock)
        launcher.ensure_environment(extras)
    assert installed == ["old", "new", "old"]


@pytest.mark.parametrize(
    ("system", "manager", "pango_in", "installs", "says"),
    [
        ("darwin", "brew", "/opt/homebrew/lib", [], ""),
        ("darwin", "brew", "nowhere", [("brew", "install", "pango")], "brew install pango"),
        ("win32", "pacman", "nowhere", [], "pacman -S mingw-w64-ucrt-x86_64-pango"),
    ],
)
def test_a_missing_pango_is_installed_or_explained_for_each_system(
    tmp_path, monkeypatch, capsys, system, manager, pango_in, installs, says
):
    launcher, ran = launcher_in(ROOT), []
    launcher.PYTHON, launcher.ON_WINDOWS = Path(sys.executable), system == "win32"
    launcher.PANGO_CHECK = f"import sys, league.reports.paper.pango; sys.platform = {system!r}{launcher.PANGO_CHECK}"
    launcher.succeeds = lambda *command: ran.append(command)
    (tmp_path / "weasyprint.py").write_text(WEASYPRINT.format(folder=pango_in))
    monkeypatch.setenv("PYTHONPATH", f"{tmp_path}:{ROOT}")
    monkeypatch.setattr("shutil.which", lambda name: name == manager)
    launcher.ensure_pango()
    said = capsys.readouterr().err
    assert ran == installs and says in said and bool(said) == bool(says) and "apt" not in said
