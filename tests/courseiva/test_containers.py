"""No image is built here: Compose reads our file, and its commands run as local processes."""

import json
import os
import secrets
import shutil
import subprocess
import sys

import pytest

from tests.support.programs import find_program, free_port, wait_until
from tests.support.sites import REPOSITORY, Http

PLUGIN = "/usr/libexec/docker/cli-plugins/docker-compose"
SECRETS = {"COURSEIVA_SECRET_KEY": secrets.token_hex(32), "POSTGRES_PASSWORD": "chosen"}


@pytest.fixture
def compose(tmp_path):
    program = find_program("Docker Compose", "docker-compose", PLUGIN)
    shutil.copy(REPOSITORY / "docker-compose.yml", tmp_path)  # away from any real .env

    def config(variables):
        (tmp_path / ".env").write_text("".join(f"{k}={v}\n" for k, v in variables.items()))
        command = [program, "config", "--format", "json"]
        environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    return config


@pytest.mark.parametrize("left_out", SECRETS)
def test_no_secret_has_a_default(compose, left_out):
    refused = compose(SECRETS | {left_out: ""})

    assert refused.returncode != 0
    assert left_out in refused.stderr


def test_the_services_own_commands_make_a_healthy_site(compose, postgresql, redis_server, new_site):
    services = json.loads(compose(SECRETS | {"COURSEIVA_SIGN_UP": "invitation"}).stdout)["services"]
    addresses = {"DATABASE_URL": postgresql.new_database(), "REDIS_URL": redis_server.url}
    port = str(free_port())

    def local(command):
        return [part.replace("0.0.0.0", "127.0.0.1").replace("8000", port) for part in command]

    def container(name):  # each with a data folder of its own
        return new_site(**services[name]["environment"] | addresses)

    container("migrate").run(*services["migrate"]["command"])
    running = {name: container(name) for name in ("web", "worker", "scheduler")}
    for name, site in running.items():
        assert services[name]["depends_on"]["migrate"]["condition"].endswith("successfully")
        site.start(*local(services[name]["command"]))

    for name, site in running.items():
        _, program, *arguments = local(services[name]["healthcheck"]["test"])
        command = [*{"python": [sys.executable], "courseiva": site.program}[program], *arguments]
        wait_until(
            lambda c=command, s=site: subprocess.run(c, env=s.environment).returncode == 0,
            f"{name} to be healthy",
        )
    sign_up = Http(f"http://127.0.0.1:{port}").get("/accounts/signup/")
    assert "need an invitation" in sign_up.text
    assert [site.processes[0].stop() for site in running.values()] == [0, 0, 0]
