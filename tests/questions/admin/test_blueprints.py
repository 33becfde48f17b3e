import pytest

from questions.blueprints.question_cache import stock_of
from questions.models import Blueprint, Exam
from tests.questions.admin.pages import Form, text_of, url
from tests.support import banks
from tests.support.cohorts import assigned, cohort_of, member_of, started
from tests.support.sitting import Sitting


def form_of(client, blueprint):
    return Form(client, url("blueprint_change", blueprint.pk))


def test_an_author_starts_an_exam_by_hand(client, author):
    assert "You have no exams yet" in text_of(client.get("/admin/"))

    blueprint = Form(client, url("exam_add")).press(code="NEW 1", title="New")
    assert "needs a topic with a weight" in blueprint.press().text
    blueprint.press(fields={"topics-0-name": "Basics", "topics-0-weight": 100})

    exam = author.authored_exams.get()
    assert (exam.slug, exam.blueprints.get().topics.get().name) == ("new-1", "Basics")
    assert "Basics needs 60 more" in text_of(client.get("/admin/"))


@pytest.mark.both_databases
def test_topics_can_swap_names_and_mocks_follow(client, blueprint):
    stock_of(blueprint)

    form_of(client, blueprint).press(
        fields={"topics-0-name": "Routing", "topics-1-name": "Addressing"}
    )

    assert stock_of(Blueprint.objects.get()).counts() == {"Routing": 6, "Addressing": 4}


def test_a_drill_follows_its_topic_through_a_swap_of_names(client, blueprint, instructor):
    cohort = cohort_of(instructor, blueprint)
    drill = assigned(cohort, topics=["Addressing"], length=6)

    form_of(client, blueprint).press(
        fields={"topics-0-name": "Routing", "topics-1-name": "Addressing"}
    )

    assert len(started(drill, member_of(cohort)).read()["items"]) == 6


def test_saving_a_live_blueprint_says_where_its_mocks_fall_short(client, blueprint):
    assert (
        "too few questions for a mock exam" not in form_of(client, blueprint).press(minutes=5).text
    )

    saved = form_of(client, blueprint).press(fields={"topics-1-weight": 60})

    assert "too few questions for a mock exam: Routing has 4 of 5." in saved.text


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"topics-0-name": "Routing"}, "duplicate"),
        ({"topics-0-DELETE": "on"}, "“Addressing” has 6 questions. Move them"),
        ({"topics-0-weight_max": 5}, "lower than the weight"),
        ({"version": "2"}, "already exists"),
    ],
)
def test_a_blueprint_that_cannot_be_is_refused(client, blueprint, fields, message):
    Blueprint.objects.create(exam=blueprint.exam, version="2")

    assert message in form_of(client, blueprint).press(fields=fields).text


def test_a_stale_blueprint_is_refused_once(client, blueprint):
    slow = form_of(client, blueprint)
    form_of(client, blueprint).press(fields={"topics-0-weight": 1})

    refused = slow.press(minutes=5)
    assert "Someone changed this" in refused.text
    assert Blueprint.objects.get().minutes == 60
    refused.press()
    assert Blueprint.objects.get().minutes == 5


def test_only_what_nobody_has_sat_can_be_deleted(client, blueprint, learner):
    Sitting.start(learner)
    spare = Blueprint.objects.create(exam=blueprint.exam, version="2")

    for name, pk in (("exam", blueprint.exam_id), ("blueprint", blueprint.pk)):
        text = text_of(client.post(url(f"{name}_delete", pk), {"post": "yes"}))
        assert "1 attempt" in text
        assert learner.email not in text
    client.post(url("blueprint_delete", spare.pk), {"post": "yes"})

    assert Exam.objects.get().blueprints.get() == blueprint


def test_the_bank_report_shows_shortfall_and_the_most_guessable_first(client, author):
    def telling(number):
        question = banks.question(f"q{number}")
        key, *rest = question.options
        longer = key.model_copy(update={"text": "Right, and longer" + "!" * number})
        return question.model_copy(update={"options": (longer, *rest)})

    blueprint = banks.published(questions=[telling(n) for n in range(1, 13)], length=10)
    blueprint.exam.authors.add(author)

    text = text_of(client.get(url("blueprint_report", blueprint.pk)))

    assert "Mock exams without repeats 0 Easy to guess Yes" in text
    assert "Routing Needs 4 more questions 4 0" in text
    assert "The longest option Better than random 100%" in text
    assert "Random guessing scores 25%" in text
    assert "is the longest What does question q12 ask?" in text


def test_saving_again_brings_back_a_topic_that_someone_else_removed(client, blueprint):
    blueprint.topics.create(name="Spare", weight=5, position=2)
    blueprint.topics.create(name="Unwanted", weight=5, position=3)
    slow = form_of(client, blueprint)
    blueprint.topics.filter(name__in=["Spare", "Unwanted"]).delete()
    blueprint.topics.create(name="Theirs", weight=1, position=4)

    refused = slow.press(fields={"topics-2-weight": 7, "topics-3-DELETE": "on"})
    assert "If you save again, you replace them" in refused.text
    assert refused["topics-2-name"] == "Theirs"
    refused.press()

    weights = dict(blueprint.topics.values_list("name", "weight"))
    assert weights == {"Addressing": 60, "Routing": 40, "Spare": 7, "Theirs": 1}
