import re

from tests.support.programs import free_port, wait_until


def findings(site, *arguments):
    done = site.run("doctor", *arguments, check=False)
    lines = [line.split(maxsplit=2) for line in done.stdout.splitlines()]
    problems = {part: text for verdict, part, text in lines if verdict == "problem"}
    assert done.returncode == bool(problems)
    return problems, done.stdout


def test_on_a_new_machine_it_says_how_to_begin_and_creates_nothing(site):
    problems, report = findings(site)

    assert problems == {}
    assert "`serve` creates it" in report
    assert not site.data.exists()


def test_it_names_each_part_that_is_down_and_no_password(new_site):
    nowhere = f"user:hunter2@127.0.0.1:{free_port()}"
    site = new_site(
        DATABASE_URL=f"postgres://{nowhere}/site",
        REDIS_URL=f"redis://{nowhere}/0",
        COURSEIVA_MAIL_URL=f"smtp://{nowhere}",
        COURSEIVA_URL="https://exams.example.com",
        COURSEIVA_SECRET_KEY="short",
    )

    problems, report = findings(site)

    assert set(problems) == {"database", "broker", "workers", "mail", "settings"}
    assert "hunter2" not in report


def test_it_misses_the_worker_until_one_runs(full_site, mail_server):
    full_site.environment["COURSEIVA_URL"] = "https://exams.example.com"
    full_site.environment["COURSEIVA_MAIL_URL"] = mail_server.url
    full_site.start("scheduler")
    assert "courseiva worker" in findings(full_site, "--only", "workers")[0]["workers"]

    full_site.worker()

    wait_until(lambda: "The sweep ran" in findings(full_site, "--only", "sweep")[1], "a sweep")
    assert findings(full_site)[0] == {}


def test_a_file_that_is_no_database_is_a_problem_not_a_traceback(site):
    site.data.mkdir()
    (site.data / "courseiva.sqlite3").write_text("not a database, " * 100)

    assert "Restore a backup" in findings(site)[0]["database"]
    assert "cannot be used" in site.run("token", "learner@example.com", check=False).stderr


def test_it_says_how_to_recover_from_a_migration_that_was_not_recorded(new_site, postgresql):
    site = new_site(DATABASE_URL=postgresql.new_database())
    site.run("prepare")
    site.run("migrate", "accounts", "0002")
    site.run("migrate", "accounts", "0001", "--fake")  # as a kill after the commit leaves it

    refusal = site.run("prepare", check=False).stderr
    advice = findings(site, "--only", "database")[0]["database"]
    assert advice in refusal
    site.run(*re.search("`courseiva (.*?)`", advice)[1].split())
    site.run("prepare")

    site.run("migrate", "accounts", "0001")
    assert "Migrations are waiting" in findings(site, "--only", "database")[0]["database"]


def test_doctor_and_celery_both_verify_the_certificate_of_redis(tls_redis, new_site):
    port, trusted = tls_redis.port, f"ssl_ca_certs={tls_redis.certificate}"
    send = "from courseiva.celery import send; send('calibrate')"
    for address, works in [
        (f"localhost:{port}/0", False),
        (f"127.0.0.1:{port}/0?{trusted}", False),  # the certificate names only localhost
        (f"localhost:{port}/0?{trusted}", True),
        (f"localhost:{port}/0?ssl_cert_reqs=CERT_NONE", True),
    ]:
        site = new_site(REDIS_URL=f"rediss://{address}")
        tls_redis.flush()

        problems, _ = findings(site, "--only", "broker")
        site.python(send)

        assert tls_redis.queued_jobs() == works
        assert not problems if works else "certificate verify failed" in problems["broker"]
