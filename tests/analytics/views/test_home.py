import json
from datetime import timedelta

from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder
from django.utils import timezone
from django.utils.module_loading import import_string
from lxml import html

from analytics import outcomes
from analytics.models import Readiness, RealResult, StudyPlan
from analytics.planning import plans
from exams.attempts import creation
from exams.models import Cohort
from tests.support import banks
from tests.support.practising import Practice
from tests.support.sitting import client_of
from tests.support.studying import questions_of, readiness, sit, words_on


def test_a_newcomer_is_told_what_to_do(learner):
    assert "No exams yet" in words_on("/study/", learner)

    banks.published(1)

    assert "Networking Basics Make a study plan" in words_on("/study/", learner)


def buttons_for(learner):
    """The labels of the home page's buttons, with a star on the primary ones."""
    page = html.fromstring(client_of(learner).get("/study/").content)
    return [
        " ".join(button.text_content().split()) + "*" * ("primary" in button.classes)
        for button in page.find(".//main").find_class("button")
    ]


def test_there_is_one_next_step_at_each_stage(learner):
    blueprint = banks.published(100, length=20)
    questions = questions_of(blueprint)
    assert buttons_for(learner) == ["Make a study plan*"]

    for answered, share, step in (
        (questions[:3], 0.5, "Take the diagnostic*"),
        (questions[3:20], 0.5, "Start a quick session*"),
        (questions[20:90], 1, "Take a mock exam*"),
    ):
        sit(learner, blueprint, answered, share=share)
        readiness(learner, blueprint)
        assert buttons_for(learner) == [step]

    Practice.start(learner, count=2)
    assert buttons_for(learner) == ["Resume*", "Take a mock exam"]

    plans.save(learner, blueprint, exam_date=learner.today + timedelta(days=30), minutes=480)
    assert buttons_for(learner) == ["Start today's work*", "Resume"]

    creation.start_exam(learner, blueprint)
    assert buttons_for(learner) == ["Resume*", "Resume today's work", "Resume"]


def test_an_open_mock_is_offered_until_its_time_runs_out(learner, time_machine):
    time_machine.move_to(timezone.now())
    creation.start_exam(learner, banks.published(5))
    assert "0 of 5 answered Resume" in words_on("/study/", learner)

    time_machine.shift(timedelta(hours=2))

    assert "Resume" not in words_on("/study/", learner)


def test_only_the_learners_own_waiting_assignments_are_listed(learner):
    blueprint, now, day = banks.published(5), timezone.now(), timedelta(days=1)
    cohort = Cohort.objects.create(name="Spring", exam=blueprint.exam, blueprint=blueprint)
    cohort.members.create(email=learner.email, learner=learner)
    for title, fields in {
        "Next week": {"opens": now + 7 * day},
        "Due soon": {"closes": now + day},
        "Long closed": {"opens": now - 2 * day, "closes": now - day},
        "For others": {"for_everyone": False},
    }.items():
        cohort.assignments.create(title=title, length=5, **fields)

    words = words_on("/study/", learner)

    assert words.index("Due soon Spring · Closes") < words.index("Next week Spring · Opens")
    assert "Long closed" not in words
    assert "For others" not in words


def test_it_can_all_be_downloaded_and_goes_with_the_account(learner):
    blueprint, today = banks.published(5), timezone.localdate()
    sit(learner, blueprint, questions_of(blueprint))
    readiness(learner, blueprint)
    plans.save(learner, blueprint, exam_date=today + timedelta(days=9), minutes=25)
    outcomes.record(learner, blueprint, sat=today, passed=True, by=learner)

    def downloaded(section):
        data = import_string(settings.PERSONAL_DATA[section])(learner)
        return json.loads(json.dumps(data, cls=DjangoJSONEncoder))[0]

    assert downloaded("readiness")["evidence"] == 5
    assert downloaded("study_plans")["minutes"] == 25
    assert downloaded("real_results")["passed"] is True
    learner.delete()
    assert not any(model.objects.exists() for model in (Readiness, RealResult, StudyPlan))
