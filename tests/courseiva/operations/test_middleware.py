import json
import logging

from prometheus_client.parser import text_string_to_metric_families

from courseiva.background.sweep import take_a_turn
from courseiva.operations import middleware
from courseiva.operations.logs import AddRequest, JsonLines

SCRAPER = {"Authorization": "Bearer scraper"}


def three():
    return 3


def samples(text):
    return [sample for family in text_string_to_metric_families(text) for sample in family.samples]


def test_probes_need_no_known_host_and_no_tls(client, db, settings):
    settings.SECURE_SSL_REDIRECT = True

    for path in ("/livez", "/healthz", "/readyz"):
        assert client.get(path, headers={"Host": "10.0.0.7"}).status_code == 200
    assert client.get("/", headers={"Host": "10.0.0.7"}).status_code == 400


def test_without_its_database_a_site_is_alive_but_not_ready_and_then_recovers(
    own_postgresql, new_site
):
    site = new_site(DATABASE_URL=own_postgresql.new_database(), COURSEIVA_METRICS_TOKEN="scraper")
    token = site.add_user("learner@example.com")
    server = site.serve()
    browser = server.client()
    browser.sign_in("learner@example.com")

    own_postgresql.stop()

    assert browser.get("/livez").status_code == 200
    assert browser.get("/healthz").status_code == 503
    assert "courseiva_database_up 0" in browser.get("/metrics", headers=SCRAPER).text
    page = browser.get("/accounts/")
    assert page.status_code == 503
    assert "The site is not available" in page.text
    assert server.client(token).get("/api/v1/me").status_code == 503

    own_postgresql.start()

    assert [server.client(token).get("/api/v1/me").status_code for _ in range(8)] == [200] * 8


def test_metrics_are_only_for_the_scraper(client, db, settings):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 404

    settings.METRICS_TOKEN = "another"

    assert client.get("/metrics", headers=SCRAPER).status_code == 401


def test_metrics_show_pending_work_and_the_sweep(client, transactional_db, settings):
    settings.METRICS_TOKEN = "scraper"
    settings.PENDING_WORK = {"readiness": f"{__name__}.three"}
    settings.SWEEP_STEPS = ["no.such.step"]
    take_a_turn()

    text = client.get("/metrics", headers=SCRAPER).text

    assert 'courseiva_pending_work{kind="readiness"} 3.0' in text
    assert "courseiva_sweep_failed_steps 1.0" in text


def test_any_process_reports_the_requests_of_all(new_site):
    site = new_site(
        COURSEIVA_METRICS_TOKEN="scraper", COURSEIVA_LOG_LEVEL="info", COURSEIVA_LOG_FORMAT="json"
    )
    server = site.serve("--processes", "2")

    for number in range(20):
        server.client().get(f"/made-up-{number}/a/b/c/d")

    found = samples(server.client().get("/metrics", headers=SCRAPER).text)
    counts = [(s.labels, s.value) for s in found if s.name == "courseiva_request_seconds_count"]
    assert counts == [({"route": "other", "status": "404"}, 20)]
    assert server.stop() == 0
    logged = [json.loads(line) for line in server.output.splitlines() if "made-up" in line]
    assert len({line["request"] for line in logged}) == 20


def test_the_log_never_holds_a_link_that_opens_an_account(client, db, caplog):
    caplog.set_level(logging.INFO)
    caplog.handler.addFilter(AddRequest())
    caplog.handler.setFormatter(JsonLines())

    client.get("/accounts/password/reset/key/1-top-secret/")
    client.get("/setup/top-secret/")
    client.get("/invitations/top-secret/")

    assert '"status": 404' in caplog.text
    assert "top-secret" not in caplog.text


def test_a_site_whose_disk_is_full_is_alive_but_not_ready(client, db, monkeypatch):
    monkeypatch.setattr(middleware, "FULL_DISK_BYTES", 2**60)

    assert client.get("/livez").status_code == 200
    ready = client.get("/readyz")
    assert (ready.status_code, ready.text) == (503, "The disk is full.\n")
