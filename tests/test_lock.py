"""Check that requirements.lock agrees with pyproject.toml. If it does not, run tools/renew_lock.sh."""

import re
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.processes import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
LOCK = (ROOT / "requirements.lock").read_text(encoding="utf-8")
WANTED = [
    Requirement(line)
    for lines in (PROJECT["dependencies"], *PROJECT["optional-dependencies"].values())
    for line in lines
]
# Each pin, with the comment under it that says what needs it.
PINS = [(Requirement(pin), via) for pin, via in re.findall(r"^([^#\s].*)\n((?: +#.*\n)*)", LOCK, re.MULTILINE)]


@pytest.mark.parametrize("system", ["linux", "darwin", "win32"])
@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14", "3.15"])
def test_every_library_has_one_locked_version_that_fits(python, system):
    machine = {"python_version": python, "python_full_version": f"{python}.0", "sys_platform": system}

    def applies(requirement):
        return not requirement.marker or requirement.marker.evaluate(machine)

    for wanted in filter(applies, WANTED):
        pins = [pin for pin, _ in PINS if pin.name == canonicalize_name(wanted.name) and applies(pin)]
        versions = [one.version for pin in pins for one in pin.specifier]
        assert len(versions) == 1 and versions[0] in wanted.specifier, f"{wanted} is locked at {versions}"


def test_the_lock_keeps_no_library_that_the_project_has_dropped():
    direct = {pin.name for pin, via in PINS if "pyproject.toml" in via}
    assert direct == {canonicalize_name(wanted.name) for wanted in WANTED}


def test_the_lock_holds_only_exact_versions_and_no_address_or_path():
    assert all([one.operator for one in pin.specifier] == ["=="] for pin, _ in PINS)
    assert "/" not in LOCK.replace("tools/renew_lock.sh", "")
