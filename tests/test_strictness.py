import subprocess
import sys

import pytest

from tests import processes

SKIPPING = {
    "test_marked.py": "@pytest.mark.skipif(True, reason='no server')\ndef test_one(): pass",
    "test_inside.py": "def test_one(): pytest.skip('no browser')",
    "test_no_cases.py": "@pytest.mark.parametrize('row', [])\ndef test_one(row): pass",
    "test_whole_file.py": "pytest.importorskip('no_such_library')",
}


@pytest.mark.long
@pytest.mark.parametrize(
    ("options", "status", "summary"), [([], 0, "4 skipped"), (["--no-skips"], 1, "1 failed, 3 err")]
)
def test_every_way_to_skip_can_be_made_a_failure(tmp_path, options, status, summary):
    for name, text in SKIPPING.items():
        (tmp_path / name).write_text(f"import pytest\n{text}\n")
    command = [sys.executable, "-m", "pytest", "-p", "tests.strictness", "--continue-on-collection-errors", *options]
    ran = subprocess.run(command, cwd=tmp_path, env=processes.environment(), capture_output=True, text=True)
    assert ran.returncode == status and summary in ran.stdout.splitlines()[-1]
