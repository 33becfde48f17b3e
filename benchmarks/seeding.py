"""The exam and the learners that the benchmarks of a running site share."""

import json
import re
from pathlib import Path

from tests.support.people import PASSWORD
from tests.support.sites import REPOSITORY, Site

EXAM, LENGTH = "BENCH", 60
START_PAGE = "/exams/bench/mock/"
MISSED_PAGE = "explanations/?show=missed"  # below a result
_KEPT = ("id", "type", "topic", "text_format", "stem", "explanation", "trap", "references")

# One hash for all: making thousands would take minutes. Checking it costs what it always does.
_NEW_LEARNERS = """
from django.contrib.auth.hashers import make_password
from courseiva.accounts.models import User
hashed = make_password(%r)
User.objects.bulk_create(User(email=f"learner{n}@example.com", password=hashed) for n in range(%d))
"""
_SIGN_IN = """
import json
from django.contrib import auth
from courseiva.accounts.models import User
from courseiva.accounts.sessions import SessionStore
from django.conf import settings
from questions.blueprints.lookups import live_blueprints
blueprint, sessions = live_blueprints().get(), {}
for learner in User.objects.all():
    session = SessionStore()
    session[auth.SESSION_KEY] = str(learner.pk)
    session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[auth.HASH_SESSION_KEY] = learner.get_session_auth_hash()
    session.create()
    sessions[learner] = session.session_key
"""
_START_THE_MOCK = """
from exams.attempts.creation import start_exam
for learner, session in sessions.items():
    attempt, _ = start_exam(learner, blueprint)
    options = dict(attempt.items.values_list("position", "order"))
    print(json.dumps([session, attempt.get_absolute_url(), options]))
"""
_ASSIGN_A_MOCK = """
from django.utils import timezone
from exams.assignments import lifecycle
from exams.cohorts import administration
from exams.models import Member
instructor = User.objects.create_user("instructor@example.com", role="instructor")
cohort = administration.create(instructor, name="Everyone", blueprint=blueprint)
Member.objects.bulk_create(
    Member(cohort=cohort, learner=each, email=each.email, joined=timezone.now())
    for each in sessions
)
rules = {"source": "practice", "length": blueprint.length, "minutes": blueprint.minutes}
assignment = lifecycle.assign(lifecycle.draft(cohort, title="Final", **rules), by=instructor)
for session in sessions.values():
    print(json.dumps([session, assignment.start_url]))
"""


def email_of(number: int) -> str:
    return f"learner{number}@example.com"


def publish_exam(site: Site, *, minutes: int = 90) -> Path:
    """The bundled banks' single-answer questions, as one exam. Returns its file."""
    questions = [
        {name: question[name] for name in (*_KEPT, "options") if name in question}
        for file in sorted(REPOSITORY.glob("fixtures/*/*.json"))
        for question in json.loads(file.read_text())["questions"]
        if question["type"] == "single" and "![" not in json.dumps(question)
        if not question.get("retired")
    ]
    exam = {"code": EXAM, "questions": LENGTH, "minutes": minutes}
    file = site.folder / "bank.json"
    file.write_text(json.dumps({"format": 1, "exam": exam, "questions": questions}))
    site.run("import", file, "--publish")
    return file


def add_learners(site: Site, count: int) -> None:
    site.python(_NEW_LEARNERS % (PASSWORD, count))


def seat_learners(site: Site) -> list[list]:
    """Signs each in and starts their mock. Gives its session, its page and its options."""
    return [json.loads(line) for line in site.python(_SIGN_IN + _START_THE_MOCK).splitlines()]


def assign_learners(site: Site) -> list[list]:
    """Sign each in and assign one mock to all. Return each one's session, and its start page."""
    return [json.loads(line) for line in site.python(_SIGN_IN + _ASSIGN_A_MOCK).splitlines()]


def options_on(page: str) -> dict[int, list[str]]:
    """By position, as the exam room shows them."""
    options: dict[int, list[str]] = {}
    for position, option in re.findall(r'name="q(\d+)"\s+value="(\w+)"', page):
        options.setdefault(int(position), []).append(option)
    return options


def static_files_on(page: str) -> set[str]:
    """Return them with the scripts' translations, which a view serves."""
    return set(re.findall(r'"(/static/[^"]+|/language/[^"]+)"', page))
