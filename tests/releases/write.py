"""`make release-database`: run it when a release's migrations are final, and commit the files."""

import secrets
import sqlite3
import tempfile
import tomllib
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.test.utils import override_settings, setup_test_environment

from tests.support import sittings
from tests.support.programs import wait_until
from tests.support.sites import REPOSITORY, Site

KEPT = Path(__file__).parent
LEARNER = "learner@example.com"


def write_database(site):
    """A learner with four of six right in one mock, and one answer in a second. Gives its SQL."""
    sittings.import_bank(site)
    token = site.add_user(LEARNER)
    server = site.serve()
    client = server.client(token)
    graded = sittings.start_mock(client)
    for number, item in enumerate(graded["items"]):
        sittings.answer(client, graded, item, correctly=number < 4).raise_for_status()
    sittings.submit(client, graded)
    wait_until(lambda: not sittings.readiness(client)["updating"], "the recompute")
    still_open = sittings.start_mock(client)
    sittings.answer(client, still_open, still_open["items"][0]).raise_for_status()
    server.stop()
    with closing(sqlite3.connect(site.data / "courseiva.sqlite3")) as database:
        return "\n".join([f"-- {graded['id']} {still_open['id']}", *database.iterdump(), ""])


def allow_test_client():
    """In a site's shell, which has collected no static files."""
    setup_test_environment()
    plain = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
    override_settings(
        STORAGES=settings.STORAGES | {"staticfiles": plain}, STATIC_ROOT=None
    ).enable()


# Without the private key, since the backup is committed.
WORLD = """
from tests.releases.write import allow_test_client
from tests.walks import world
allow_test_client()
world.build().tool_key.delete()
"""

BANKS = """
import json
from questions.importing import bundled, bundled_updates
banks = {code: bundled.read_bundled(code) for code in bundled.bundled_banks()}
summaries = {code: bundled_updates.summary_of(bank) for code, bank in banks.items()}
print(json.dumps(summaries, indent=1))
"""

if __name__ == "__main__":
    version = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]["version"]
    with tempfile.TemporaryDirectory() as folder, closing(Site(Path(folder))) as site:
        (KEPT / f"{version}.sql").write_text(write_database(site), encoding="utf-8")
        banks = REPOSITORY / f"questions/importing/releases/{version}.json"
        banks.write_text(site.python(BANKS) + "\n", encoding="utf-8")
    secret = {"COURSEIVA_SECRET_KEY": secrets.token_urlsafe(50)}  # so the backup holds none
    with tempfile.TemporaryDirectory() as folder, closing(Site(Path(folder), **secret)) as site:
        site.run("prepare")
        site.python(WORLD)
        site.run("backup", KEPT / f"{version}.zip")
