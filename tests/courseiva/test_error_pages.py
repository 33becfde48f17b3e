import re

import pytest
from django.test import Client
from django.urls import path

from courseiva import urls
from courseiva.urls import handler500  # noqa: F401


def crash(request):
    raise RuntimeError("a private detail")


urlpatterns = [path("crash/", crash), path("api/crash", crash), *urls.urlpatterns]


@pytest.mark.urls(__name__)
def test_a_crash_shows_a_reference_that_the_log_has_too_and_needs_no_database(caplog):
    client = Client(raise_request_exception=False)

    page = client.get("/crash/")

    assert page.status_code == 500
    assert "private detail" not in page.text
    crashed = next(record for record in caplog.records if record.exc_info)
    assert re.search(r"include <code>(\w+)", page.text)[1] == crashed.request_id
    assert client.get("/api/crash").json() == {"detail": "Try again. Your saved answers are safe."}


def test_a_stale_form_says_what_to_do(db):
    page = Client(enforce_csrf_checks=True).post("/accounts/login/")

    assert page.status_code == 403
    assert "reload the form" in page.text


def test_an_unknown_api_route_answers_in_json(client):
    assert "detail" in client.get("/api/v1/nothing").json()


@pytest.mark.parametrize("address", ["/exams/a%00b/", "/?q=a%00b"])
def test_a_nul_in_the_address_never_reaches_the_database(client, address):
    assert client.get(address).status_code == 400


def test_an_upload_over_the_limit_is_refused_with_the_limit(client):
    page = client.post("/accounts/login/", b"x" * (10 * 2**20 + 1), "text/plain")

    assert page.status_code == 413
    assert "10 MB" in page.text
