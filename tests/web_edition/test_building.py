"""Test the builder's pins and refusals, without downloading anything."""

import hashlib
from pathlib import Path

import pytest

from tests.test_lock import PINS as LOCKED
from tools.web_edition import build, downloads
from tools.web_edition.archives import files_in
from tools.web_edition.downloads import LIBRARIES, PINS, BuildError


def test_each_library_has_a_version_that_is_in_the_lock():
    locked = {f"{pin.name}{pin.specifier}" for pin, _ in LOCKED}  # NumPy has one for each range of Pythons
    assert LIBRARIES and {f"{one.name}=={one.version}" for one in LIBRARIES} - locked == set()


@pytest.mark.parametrize("download", [downloads.download_pyodide, downloads.download_wheels])
def test_a_download_with_a_wrong_hash_is_refused(download, tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "run", lambda *command: None)
    wheels = (f"{one.name.replace('-', '_')}-{one.version}-py3-none-any.whl" for one in LIBRARIES)
    for name in (f"pyodide-{PINS['pyodide']['version']}.tgz", *wheels):
        (tmp_path / name).write_bytes(b"something else")
    found = hashlib.sha256(b"something else").hexdigest()
    with pytest.raises(BuildError, match=f"is not the file that pins.toml names.*{found}"):
        download(tmp_path)


def contents(folder):
    return {name: path.read_bytes() for name, path in files_in(folder).items()}


@pytest.fixture
def build_with(tmp_path, monkeypatch):
    """Return a function that builds an edition of one file in `site`."""

    def build_one(name):
        def write(folder):
            folder.mkdir()
            for file in (name, "service_worker.js"):
                (folder / file).write_text(file)

        monkeypatch.setattr(build, "_write_files", write)
        build.build(Path("site"))

    monkeypatch.chdir(tmp_path)
    return build_one


def test_an_earlier_build_is_replaced_whole(build_with):
    build_with("old.js")
    build_with("new.js")
    assert contents(Path("site")).keys() == {"new.js", "files.js", "service_worker.js"}


@pytest.mark.parametrize(
    ("is_after_a_build", "own_file"),
    [(False, "site"), (False, "site/hmb.db"), (False, "site/files.js"), (True, "site/leagues/hmb.db")],
)
def test_a_folder_with_other_files_is_refused_and_left_alone(build_with, tmp_path, is_after_a_build, own_file):
    if is_after_a_build:
        build_with("old.js")
    Path(own_file).parent.mkdir(exist_ok=True)
    Path(own_file).write_text("const FILES = [mine];")
    before = contents(tmp_path)
    with pytest.raises(BuildError, match="name a new or empty folder"):
        build_with("new.js")
    assert contents(tmp_path) == before
