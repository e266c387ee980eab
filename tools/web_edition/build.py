"""Put the web edition's folder together, and list its files with their hashes for the service worker."""

import base64
import hashlib
import json
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageDraw

from league.web.assets import asset_content, fixed_asset_names
from tools.web_edition import archives
from tools.web_edition.archives import HERE, ROOT, files_in
from tools.web_edition.downloads import BuildError

FILE_LIST = "files.js"
_INSTALLED_EDITION = "hmb.zip"
_NOT_CACHED = (FILE_LIST, "service_worker.js", _INSTALLED_EDITION)
_TO_INSTALL = ("hmb", "pyproject.toml", "requirements.lock", "README.md", "CHANGELOG.md", "LICENSE")
_PIPS = ((7, 7), (17, 7), (12, 12), (7, 17), (17, 17))  # as in templates/site/icon.svg, which is 24 wide


def build(target: Path) -> None:
    """Write the edition to a folder that is new, empty, or an earlier build. A failed build leaves it as it was."""
    is_replaceable = target.is_dir() and (not any(target.iterdir()) or _is_only_a_build(target))
    if target.exists() and not is_replaceable:
        raise BuildError(f"{target} holds something other than the web edition; name a new or empty folder.")
    with TemporaryDirectory() as scratch:
        folder = Path(scratch, "edition")
        _write_files(folder)
        write_file_list(folder)
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(folder, target, dirs_exist_ok=True)


def _is_only_a_build(folder: Path) -> bool:
    listed = read_file_list(folder) if (folder / FILE_LIST).is_file() else {}
    return bool(listed) and files_in(folder).keys() <= {*listed, *_NOT_CACHED}


def _write_files(folder: Path) -> None:
    third_party = archives.third_party_files()
    shutil.copytree(HERE / "page", folder)
    shutil.copy(HERE / "boot.py", folder)
    shutil.copytree(
        third_party, folder, ignore=shutil.ignore_patterns("libraries.zip", "later.json"), dirs_exist_ok=True
    )
    archives.write_program(folder / "program.zip", third_party)
    # The service worker serves these by itself, so a page's styles and scripts never wait for Python.
    for name in fixed_asset_names():
        path = folder / "app" / "assets" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(asset_content(name, None))
    for side in (192, 512):
        _icon().resize((side, side)).save(folder / f"icon-{side}.png")
    sources = [path for part in (*archives.PROGRAM_FOLDERS, "docs") for path in (ROOT / part).rglob("*")]
    to_install = [*(ROOT / name for name in _TO_INSTALL), *(one for one in sources if "__pycache__" not in one.parts)]
    archives.write_zip(folder / _INSTALLED_EDITION, files_in(ROOT, to_install))


def _icon(scale: int = 64) -> Image.Image:
    """Draw the die for a home screen, which rounds the corners itself."""
    image = Image.new("RGB", (24 * scale, 24 * scale), "#c2410f")
    for x, y in _PIPS:
        ImageDraw.Draw(image).ellipse([scale * edge for edge in (x - 2.1, y - 2.1, x + 2.1, y + 2.1)], "white")
    return image


def write_file_list(folder: Path) -> None:
    """List the files that the service worker caches. Any change to them or to it makes a new version."""
    files = {
        name: {
            "integrity": f"sha256-{base64.b64encode(hashlib.sha256(path.read_bytes()).digest()).decode()}",
            "size": path.stat().st_size,
            "isLater": name.startswith("later/"),
        }
        for name, path in files_in(folder).items()
        if name not in _NOT_CACHED
    }
    listed = json.dumps(files)
    version = hashlib.sha256(listed.encode() + (folder / "service_worker.js").read_bytes()).hexdigest()[:16]
    (folder / FILE_LIST).write_text(f'const VERSION = "{version}";\nconst FILES = {listed};\n', encoding="utf-8")


def read_file_list(folder: Path) -> dict[str, dict[str, object]]:
    """Return what a build's list says of each file, or nothing if the list is not ours."""
    _, _, listed = (folder / FILE_LIST).read_text(encoding="utf-8", errors="replace").partition("const FILES = ")
    try:
        return dict(json.loads(listed.removesuffix(";\n")))
    except (ValueError, TypeError):
        return {}
