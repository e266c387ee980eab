"""Build the web edition once for all the tests, unless HMB_WEB_EDITION names a build."""

import os
import shutil
from pathlib import Path

import pytest

from tests.browsers import CHROMIUM
from tests.web_edition.edition import Visit, static_host
from tools.web_edition.build import build


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    if folder := os.environ.get("HMB_WEB_EDITION"):
        return Path(folder)
    if not shutil.which("npm"):
        pytest.skip("Node.js is not on PATH")
    folder = tmp_path_factory.mktemp("web-edition")
    build(folder)
    return folder


@pytest.fixture
def host(built):
    with static_host(built) as serving:
        yield serving


@pytest.fixture
def start_browser(host, tmp_path):
    """Return a function that starts Chromium. Its profile is empty at first, and lasts for the test."""
    if CHROMIUM is None:
        pytest.skip("Chromium is not on PATH")
    visits = []
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:

        def start(**options):
            visits.append(Visit(playwright, tmp_path / "profile", host, **options))
            return visits[-1]

        yield start
        for visit in visits:
            visit.close()
    assert [error for visit in visits for error in visit.errors] == []
    assert [url for visit in visits for url in visit.asked if host.origin not in url] == []
