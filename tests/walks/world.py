"""A site in which everything that can be kept from someone exists, and carries a marker.

The learner has an unreleased assignment, an open mock, and a practice session drawn before that
mock. One question of their download has been held back by their cohort since. No key of a question
that is not public may yet reach them. The exam is restricted, and they have access through
their cohort.
"""

from datetime import date, timedelta
from functools import partial
from types import SimpleNamespace

from analytics.habits import preferences
from analytics.models import VersionStatistics
from analytics.planning import plans
from analytics.readiness.updates import catch_up
from analytics.vouchers import decisions
from courseiva import audit, tasks
from courseiva.accounts import tokens
from courseiva.site.models import SiteImage, SitePage
from exams.access import codes, grants
from exams.attempts import creation
from exams.cohorts import administration
from exams.lti import tool_keys
from exams.models import Annotation, Attempt, Correction, Launch, Organization, Platform
from questions import importing
from questions.images import digest_of
from questions.importing import uploaded_files
from questions.models import AuthorProfile, Redirect, Report
from questions.records import Bank, Case, Figure, ImageFile, Objective
from tests.support import access, banks, cohorts, guides
from tests.support.practising import Practice
from tests.support.sitting import person

PERSONAL = "personal-marker"  # the learner's address
PRIVATE_NOTE = "For my eyes only"
PRACTICE_STEM = "A question for those with access"
ACCESS_CODE = "WXYZ-WXYZ-WXYZ"
ANSWER_IMAGE = banks.png("red")
STUDY_NOTE = "A note for those who sign in"
NOTE_IMAGE = banks.png("green")
BANK_TEXTS = {"id", "case", "title", "vendor", "topic", "name", "note", "stem", "text", "match"}
BANK_TEXTS |= {"rationale", "explanation", "trap", "misconception", "alt", "author", "hints", "why"}


def _topics():
    note = Objective(
        code="1.1",
        name="Size a subnet",
        note=f"{STUDY_NOTE}, on any question. ![A subnet](subnet.png)",
        images=[ImageFile(name="subnet.png", data=NOTE_IMAGE)],
    )
    return guides.topics([note], [])


def _questions():
    figure = {
        "image": Figure(name="answer.png", alt=f"{banks.SECRET} figure", shown="answer"),
        "images": [ImageFile(name="answer.png", data=ANSWER_IMAGE)],
        "misconception": f"{banks.SECRET} misconception",
    }
    plain = {"options": [{"text": "Yes", "correct": True}, {"text": "No"}], "trap": ""}
    return [
        banks.question("reserved", pool="reserved", stem="RESERVED stem", **figure),
        banks.question(
            "public", pool="public", explanation="No secret.", author="The author", **plain
        ),
        banks.question(
            "typed",
            "short",
            stem=PRACTICE_STEM,
            options=[{"text": f"{banks.SECRET} key", "correct": True}],
        ),
        *banks.every_type(case="case", **figure),
    ]


def published(typed, *args, **kwargs):
    """`banks.published`, with each text of the bank passed through `typed`."""

    def retyped(value, field=""):
        if isinstance(value, dict):
            return {name: retyped(each, name) for name, each in value.items()}
        if isinstance(value, list | tuple):
            return [retyped(each, field) for each in value]
        return typed(value) if isinstance(value, str) and field in BANK_TEXTS else value

    bank = Bank.model_validate(retyped(banks.bank(*args, **kwargs).model_dump(exclude_unset=True)))
    plan = importing.plan(bank)
    assert not plan.having(importing.Action.FAULTY)
    return importing.apply(plan, publish=True)[0].blueprints.select_related("exam").first()


def _finished_export(exam, author, title):
    arguments = {"exam_id": exam.pk, "ids": None, "to": "json", "version": ""}
    return tasks.start("export", arguments, owner=author, title=title, back="/", at_once=True)


def _restrict(cohort, people, typed):
    """Add the people who have no access, and give it to those who are not in the cohort."""
    exam, by = cohort.exam, people["administrator"]
    access.restrict(exam)
    people["manager"], people["learner without access"] = person("manager"), person("outsider")
    client = Organization.objects.create(name=typed("Client"))
    client.managers.add(people["manager"])
    client.cohorts.add(cohort)

    past = cohorts.cohort_of(people["other instructor"], cohort.blueprint, name=typed("Spring"))
    former = people["learner whose access has ended"] = cohorts.member_of(past, "former").learner
    administration.change(past, {"ends": past.today - timedelta(days=1)}, by=by)
    grants.end(former.grants.filter(pk=access.granted(former, exam).pk), by=by)
    access.granted(people["other author"], exam)
    code = access.code_for(exam, code=ACCESS_CODE.replace("-", ""), name=typed("Order 1"))
    return {"code": code, "grant": codes.redeem(code, people["other learner"])}


def _launch(cohort, learner, typed):
    platform = Platform.objects.create(
        name=typed("LMS"), address="https://lms.example.com", issuer="lms"
    )
    platform.courses.create(deployment_id="1", context_id="1", title=typed("Course"), cohort=cohort)
    learner.lms_identities.create(issuer="lms", subject="1")
    claims = dict.fromkeys(("subject", "deployment_id", "context_id", "link_id"), "1")
    claims |= {"roles": ["Learner"], "version": "1.3.0", "kind": "LtiResourceLinkRequest"}
    return Launch.objects.create(nonce="n", platform=platform, claims=claims, user=learner)


def build(typed=str):
    """`typed` is given each text that a person would have typed, and may respell it."""
    blueprint = published(
        typed,
        questions=[each.model_copy(update={"objective": "1.1"}) for each in _questions()],
        cases=[Case(id="case", text="An exhibit.")],
        topics=_topics(),
        vendor="Acme",
    )
    exam = blueprint.exam
    people = {
        "visitor": None,
        "other learner": person("other-learner"),
        "author": person("author", "author"),
        "other author": person("other-author", "author"),
        "instructor": person("instructor", "instructor"),
        "other instructor": person("other-instructor", "instructor"),
        "administrator": person("administrator", "admin"),
    }
    exam.authors.add(people["author"])
    published(typed, 1, code="OTHER").exam.authors.add(people["other author"])
    cohorts.cohort_of(people["other instructor"], blueprint, name=typed("Spring"))
    cohort = cohorts.cohort_of(people["instructor"], blueprint, name=typed("Spring"))
    member = cohorts.member_of(cohort, PERSONAL)
    learner = people["learner"] = member.learner

    reserved = exam.questions.get(ref=typed("reserved"))
    by_hand = {"release_scores": "by_hand", "release_keys": "by_hand"}
    assignment = cohorts.assigned(
        cohort, questions=[reserved.pk], length=1, title=typed("Mock 1"), **by_hand
    )
    unreleased = cohorts.started(assignment, member)
    unreleased.answer_all(right=0).submit()
    practice = Practice.start(learner, count=20)
    held, public = (exam.questions.get(ref=typed(ref)) for ref in ("truefalse", "public"))
    download = Practice.start(learner, download=True, questions=f"{held.pk},{public.pk}")
    cohort.held_back.add(held)
    rest = partial(creation.offer, learner, blueprint, without=[public.pk])
    mock, _ = creation.start(learner, blueprint, Attempt.Mode.MOCK, rest)
    asked = exam.questions.get(ref=typed("single"))
    tokens.issue(learner, typed("Laptop"))
    plans.save(learner, blueprint, exam_date=learner.today + timedelta(days=9), minutes=30)
    preferences.open_feed(learner)
    catch_up()
    override = {
        "seen": [],
        "chosen": [member.pk],
        "reasons": {member.pk: typed("They asked nicely.")},
    }
    (voucher,) = decisions.decide(cohort, 1, **override, by=people["instructor"])

    return SimpleNamespace(
        **_restrict(cohort, people, typed),
        people=people,
        blueprint=blueprint,
        copy=exam.blueprints.create(version="2", state="draft", copied_from=blueprint),
        exam=exam,
        cohort=cohort,
        member=member,
        invited=cohort.members.create(email="invited@example.com"),
        assignment=assignment,
        unreleased=unreleased.attempt,
        practice=practice.attempt,
        download=download.attempt,
        mock=mock,
        decision=voucher.decision,
        real_result=learner.real_results.create(
            exam=exam, sat=date(2026, 1, 5), passed=True, recorded_by=learner
        ),
        question=asked,
        reserved=reserved,
        redirect=Redirect.objects.create(old_path="/old", question=reserved),
        profile=AuthorProfile.objects.create(name=typed("The author")),
        public=exam.questions.get(ref=typed("public")),
        image=digest_of(ANSWER_IMAGE),
        objective=blueprint.topics.first().objectives.get(),
        note_image=digest_of(NOTE_IMAGE),
        preferences=preferences.of(learner),
        token=learner.api_tokens.get(),
        note=Annotation.objects.create(learner=learner, question=asked, note=typed(PRIVATE_NOTE)),
        report=Report.objects.create(version=asked.live, learner=learner, reason="key"),
        upload=uploaded_files.keep(
            [("bank.gift", f"{typed('Is it?')} {{T}}".encode())], owner=people["author"]
        ),
        task=_finished_export(exam, people["author"], typed("Export")),
        site_page=SitePage.objects.create(
            title=typed("Privacy"), slug="privacy", text=typed("We keep little.")
        ),
        logo=SiteImage.objects.create(digest="0" * 64, media_type="image/png", width=1, height=1),
        launch=_launch(cohort, learner, typed),
        tool_key=tool_keys.signing_key(),
        entry=audit.record(None, "test", typed("Something happened")),
        correction=Correction.objects.create(
            version=asked.live,
            kind="also_accept",
            keys=[asked.live.key],
            reason=typed(banks.SECRET),
        ),
        statistics=VersionStatistics.objects.create(
            version=asked.live,
            sample=1,
            share_right=1,
            options={},
            suspect_key=[],
            is_suspect=False,
        ),
    )
