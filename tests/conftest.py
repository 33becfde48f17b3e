"""Fixtures for every test. docs/testing.md describes them."""

import gc
import os
import signal
import threading

import pytest
from django.utils import translation

# Playwright keeps an event loop in the tests' thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

# Stopped from outside, a run must still stop the servers that it has started.
if threading.current_thread() is threading.main_thread():
    signal.signal(signal.SIGTERM, signal.default_int_handler)

pytest.register_assert_rewrite("tests.support")

pytest_plugins = [
    "tests.support.browser",
    "tests.support.firefox",
    "tests.support.mail",
    "tests.support.openid",
    "tests.support.people",
    "tests.support.postgresql",
    "tests.support.quick",
    "tests.support.redis",
    "tests.support.site_settings",
    "tests.support.sites",
]


def pytest_collection_modifyitems(items):
    for item in items:  # first, so that a test's own filter can allow it
        moved = pytest.mark.filterwarnings("error:.* has moved to :DeprecationWarning")
        item.add_marker(moved, append=False)


def pytest_collection_finish():
    """What is loaded by now stays, so the garbage collector need not look at it again and again."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings):
    """Make the tests' tables as a new site's are made. `test_new_tables.py` runs the migrations."""
    from django.core.management.commands.migrate import Command

    from courseiva.db import new_tables

    def create_first(*args, **options):
        patch.undo()
        new_tables.create()
        return Command.handle(*args, **options)

    patch = pytest.MonkeyPatch()
    patch.setattr(Command, "handle", create_first)


@pytest.fixture(autouse=True)
def _default_language():
    """A request leaves its language active in the thread, which here is also the next test's."""
    yield
    translation.deactivate()
