"""The launcher's advice on Pango, on systems that this one is made to look like."""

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


@pytest.mark.parametrize(
    ("system", "manager", "pango_in", "installs", "says"),
    [
        ("darwin", "brew", "/opt/homebrew/lib", [], ""),
        ("darwin", "brew", "nowhere", [("brew", "install", "pango")], "brew install pango"),
        ("win32", "pacman", "nowhere", [], "pacman -S mingw-w64-ucrt-x86_64-pango"),
    ],
)
def test_pango(tmp_path, monkeypatch, capsys, system, manager, pango_in, installs, says):
    launcher, ran = ModuleType("launcher"), []
    launcher.__file__ = str(ROOT / "hmb")
    exec((ROOT / "hmb").read_text(encoding="utf-8"), vars(launcher))
    launcher.PYTHON, launcher.ON_WINDOWS = Path(sys.executable), system == "win32"
    launcher.PANGO_CHECK = f"import sys, league.reports.paper.pango; sys.platform = {system!r}{launcher.PANGO_CHECK}"
    launcher.succeeds = lambda *command: ran.append(command)
    (tmp_path / "weasyprint.py").write_text(WEASYPRINT.format(folder=pango_in))
    monkeypatch.setenv("PYTHONPATH", f"{tmp_path}:{ROOT}")
    monkeypatch.setattr("shutil.which", lambda name: name == manager)
    launcher.ensure_pango()
    said = capsys.readouterr().err
    assert ran == installs and says in said and bool(said) == bool(says) and "apt" not in said
