"""Check that the browser reaches every action: each must be called, and succeed, during one of the tours.

A tour is a module of tests/web/tours with `tour(web)`. Each starts on a shelf that has one knockout of four, "cup".
"""

import functools
import inspect
import pkgutil
import sys
from importlib import import_module

import pytest

import league.actions
from league.actions.support.access import local_access
from league.web.app import create_app
from tests.web import tours
from tests.web.client import WebClient

# These load a competition and use the same catalog as `file_about`, which the browser calls with its cached one.
# test_downloads.py checks that the browser offers every report in every format.
SAME_AS_FILE_ABOUT = {f"reporting.{name}" for name in ("document", "data", "file", "export", "site")}
# The browser makes a short name from the title, its server makes the day's backup on a timer, and its forms name the
# team whose queue they change.
ONLY_FOR_THE_TERMINAL = {"loading.league_prefix", "automatic_backups.back_up_before_play", "draft_queues.own_team"}
ONLY_FOR_THE_WEB_EDITION = {"automatic_backups.adopt"}


def modules_of(package):
    return [import_module(one.name) for one in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")]


def actions():
    """Return every public action that takes an access or a request, except context managers such as `editing`."""
    return {
        f"{module.__name__.rpartition('.')[2]}.{name}": function
        for module in modules_of(league.actions)
        for name, function in inspect.getmembers(module, inspect.isfunction)
        if function.__module__ == module.__name__ and not name.startswith("_") and not hasattr(function, "__wrapped__")
        if {"access", "request"} & inspect.signature(function).parameters.keys()
    }


@pytest.fixture
def reached(monkeypatch):
    names = set()

    def watched(name, function):
        @functools.wraps(function)
        def call(*arguments, **keywords):
            result = function(*arguments, **keywords)
            names.add(name)
            return result

        return call

    spies = {id(function): watched(name, function) for name, function in actions().items()}
    for module in [module for name, module in sys.modules.items() if name.startswith("league.")]:
        for attribute, value in list(vars(module).items()):
            if id(value) in spies:
                monkeypatch.setattr(module, attribute, spies[id(value)])
    return names


@pytest.mark.long
def test_the_browser_reaches_every_action(hmb, tmp_path, monkeypatch, request):
    wanted = actions().keys()
    assert {"scoring.score", "single_game.play", *SAME_AS_FILE_ABOUT} <= wanted
    folders = {module: tmp_path / module.__name__ for module in modules_of(tours)}
    for folder in folders.values():
        hmb("--db", folder / "hmb.db", "new", "tournament", "cup", "--best", 4, "--seed", 1)
    reached = request.getfixturevalue("reached")  # from here on, no command is run
    for module, folder in folders.items():
        monkeypatch.chdir(folder)
        host = local_access(folder / "hmb.db")
        app = create_app(host)
        app.extensions["hmb"].daily_backup.back_up_if_due(host)  # as the server does when it starts
        module.tour(WebClient(app))
        app.extensions["hmb"].jobs.stop()
    missed = sorted(wanted - reached - SAME_AS_FILE_ABOUT - ONLY_FOR_THE_TERMINAL - ONLY_FOR_THE_WEB_EDITION)
    assert not missed, f"No tour reached {', '.join(missed)}"
