"""How long learners' saves take on SQLite while an author works on 5,000 questions.

Exits 1 if a save takes over half a second. It uses a real server on a throw-away database.

    python -m benchmarks.waiting [QUESTIONS]
"""

import re
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from threading import Event
from typing import Any

from benchmarks.importing import file_of
from tests.support import sittings
from tests.support.sites import Site

MOST_SECONDS = 0.5
LEARNERS, SECONDS_BETWEEN_SAVES = 5, 0.25
LIST = "/admin/questions/question/"


class Learner:
    def __init__(self, client: Any) -> None:
        self.client, self.attempt = client, sittings.start_mock(client)

    def save_until(self, finished: Event) -> list[float]:
        item, times = self.attempt["items"][0], []
        while not finished.wait(SECONDS_BETWEEN_SAVES):
            began = time.perf_counter()
            reply = sittings.answer(self.client, self.attempt, item)
            times.append(time.perf_counter() - began)
            reply.raise_for_status()
            item["revision"] = reply.json()["revision"]
        return times


class Author:
    def __init__(self, client: Any) -> None:
        self.client = client
        client.sign_in("admin@example.com")

    def result_of(self, page: Any, expected: str) -> Any:
        """Follow a job's progress bar to its end."""
        while not self.client.get(f"{page.url}status/").json()["finished"]:
            time.sleep(0.7)
        result = self.client.get(page.url)
        if expected not in result.text:
            sys.exit(f"The job did not end with “{expected}”")
        return result

    def post(self, address: str, files: Any = None, **fields: object) -> Any:
        token = {"csrfmiddlewaretoken": self.client.cookies["csrftoken"]}
        return self.client.post(address, data=token | fields, files=files)

    def upload(self, file: Path, code: str) -> None:
        job = self.post(f"{LIST}import/", {"chosen": file.read_bytes()}, exam=code)
        preview = self.result_of(job, "Import as drafts").text
        address = re.findall(f'action="({LIST}import/[^"]+)"', preview)[0]
        previewed = re.findall(r'name="previewed"\s+value="(\w+)"', preview)[0]
        self.result_of(self.post(address, exam=code, previewed=previewed, _import=""), "Imported")

    def act(self, exam: int, action: str, expected: str, **fields: object) -> None:
        fields |= {"action": action, "select_across": 1, "_selected_action": 1, "confirmed": ""}
        self.result_of(self.post(f"{LIST}?exam__id__exact={exam}", **fields), expected)


def slowest_save(name: str, work: Callable[[], object], learners: list[Learner]) -> float:
    finished, began = Event(), time.perf_counter()
    with ThreadPoolExecutor(len(learners)) as pool:
        saving = [pool.submit(learner.save_until, finished) for learner in learners]
        try:
            work()
        finally:
            finished.set()
    times = [seconds for each in saving for seconds in each.result()]
    print(
        f"{name:<28}{time.perf_counter() - began:5.0f} s {len(times):6} saves, "
        f"median {median(times) * 1000:4.0f} ms, slowest {max(times) * 1000:4.0f} ms",
        flush=True,
    )
    return max(times)


def measure(site: Site, size: int) -> float:
    sittings.import_bank(site)
    tokens = [site.add_user(f"learner{n}@example.com") for n in range(LEARNERS)]
    site.add_user("admin@example.com", "admin")
    (file := site.folder / "large.json").write_bytes(file_of(size))
    server = site.serve()
    learners = [Learner(server.client(token)) for token in tokens]
    author, exam = Author(server.client()), 2  # the learners' exam is the first
    report = f"/admin/questions/blueprint/{exam}/report/"
    work: dict[str, Callable[[], object]] = {
        "Nothing": lambda: time.sleep(10),
        "Upload, preview and import": lambda: author.upload(file, "UPLOADED"),
        "Publish all": lambda: author.act(exam, "publish", "questions published"),
        "Move all to a pool": lambda: author.act(exam, "move_to_pool", "moved", to="public"),
        "Export": lambda: author.act(exam, "export_chosen", "file is ready", to="json"),
        "Bank report": lambda: author.result_of(author.client.get(report), "Easy to guess"),
        "Retire all": lambda: author.act(exam, "retire", "questions retired"),
        "Delete all": lambda: author.act(exam, "delete_unused", "questions deleted"),
        "import --publish": lambda: site.run("import", file, "--publish"),
    }
    return max(slowest_save(name, each, learners) for name, each in work.items())


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder), COURSEIVA_SWEEP_SECONDS="10")
        try:
            slowest = measure(site, int(sys.argv[1]) if sys.argv[1:] else 5000)
        finally:
            site.kill()
    return 0 if slowest <= MOST_SECONDS else 1


if __name__ == "__main__":
    sys.exit(main())
