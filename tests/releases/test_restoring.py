"""Each release's own backup of the walks' world, restored and migrated on both databases."""

import json
from zipfile import ZipFile

import pytest

from tests.releases.write import KEPT

REBUILT = {"searchable"}  # columns that only index others

OPEN_PAGES = """
from tests.releases.write import allow_test_client
from tests.support.sitting import client_of
allow_test_client()
pages = [(each.learner, f"/attempts/{each.pk}/") for each in Attempt.objects.all()]
for cohort in Cohort.objects.all():
    own = [cohort, *cohort.assignments.all()]
    paths = [each.get_absolute_url() for each in own] + [f"/cohorts/{cohort.pk}/log/"]
    pages += [(cohort.instructors.first(), path) for path in paths]
pages += [(each.user, "/notices/") for each in Notice.objects.all()]
print(*(client_of(person).get(path, follow=True).status_code for person, path in pages))
"""


def tables_in(backup):
    with ZipFile(backup) as archive:
        tables = json.loads(archive.read("manifest.json"))["tables"]
        return {
            name: [
                dict(zip(table["columns"], json.loads(line), strict=True))
                for line in archive.read(f"tables/{name}.jsonl").splitlines()
            ]
            for name, table in tables.items()
        }


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
@pytest.mark.parametrize("release", sorted({"0.1.0.zip", *(f.name for f in KEPT.glob("*.zip"))}))
def test_every_value_of_a_releases_backup_comes_back_and_its_pages_open(
    release, database, new_site, request
):
    is_sqlite = database == "sqlite"
    url = "" if is_sqlite else request.getfixturevalue("postgresql").new_database()
    site = new_site(DATABASE_URL=url)

    site.run("restore", KEPT / release)

    site.run("backup", "after.zip")
    before, after = tables_in(KEPT / release), tables_in(site.folder / "after.zip")
    lost = [
        (name, row)
        for name, rows in before.items()
        for row in rows
        if not any(all(now[key] == row[key] for key in row.keys() - REBUILT) for now in after[name])
    ]
    assert lost == []
    assert all(before[name] for name in ("exams_item", "analytics_voucher", "questions_image"))
    statuses = site.python(OPEN_PAGES).split()
    assert len(statuses) > 8
    assert set(statuses) == {"200"}
