import re

import pytest
from lxml import html

from analytics.readiness.updates import catch_up
from exams.attempts import creation
from exams.models import Attempt
from questions.records import Topic
from tests.support import banks
from tests.support.sitting import client_of
from tests.support.studying import questions_of, readiness, sit, words_on

URL = "/exams/net-100/readiness/"


@pytest.fixture
def blueprint(db):
    return banks.published(60, length=20, minutes=20, not_assessed="Three live labs.")


@pytest.mark.parametrize("answers", [0, 14])
def test_too_little_evidence_gives_no_figures_and_offers_the_diagnostic(
    learner, blueprint, answers
):
    if answers:
        sit(learner, blueprint, questions_of(blueprint)[:answers], share=0)
    catch_up()

    words = words_on(URL, learner)

    assert "No prediction yet" in words
    assert "Take the diagnostic" in words
    assert re.findall(r"\d+%", words) == ["60%", "40%"]  # the topics' weights
    assert "Some parts of the real exam are not assessed here." in words


def test_a_few_answers_short_of_a_verdict_asks_for_just_those(learner, blueprint):
    sit(learner, blueprint, questions_of(blueprint)[:28])
    catch_up()

    client = client_of(learner)

    (form,) = html.fromstring(client.get(URL).content).xpath(
        "//form[normalize-space(button)='Answer 2 more questions']"
    )
    client.post(form.action, dict(form.form_values()))

    asked = Attempt.objects.get(instant=True).items.values_list("question", flat=True)
    assert len(set(asked) - set(questions_of(blueprint)[:28])) == 2
    assert "Take the diagnostic" not in words_on(URL, learner)


def test_before_a_verdict_topics_are_in_the_order_of_the_weights_shown(learner):
    topics = [Topic(name="Addressing", weight=48), Topic(name="Routing", weight=52)]
    banks.published(40, length=10, topics=topics)  # five of each in a mock

    assert "Routing 52% Addressing 48%" in words_on(URL, learner)


def test_a_bank_too_small_for_a_verdict_says_so(learner):
    banks.published(10)

    words = words_on(URL, learner)

    assert "only 10 questions that are new to you" in words
    assert "Take the diagnostic" not in words


def test_the_verdict_comes_with_its_figures_reason_and_limits(learner, blueprint):
    sit(learner, blueprint, questions_of(blueprint)[:40], share=0.4)
    assert "Updating" in words_on(URL, learner)
    now = readiness(learner, blueprint)

    words = words_on(URL, learner)

    assert "Updating" not in words
    assert "Not ready yet On most new mock exams, you would score below 70%." in words
    assert f"Predicted score {now.expected:.0f}% Likely range {now.low80:.0f}–" in words
    assert "Next: practice Addressing . This topic is 60% of the questions" in words
    assert "It is provisional" in words
    assert "The prediction does not include labs." in words
    assert "no new questions left" not in words


def test_untried_topics_keep_a_strong_learner_borderline(learner):
    blueprint = banks.published(80, length=20)
    addressing = blueprint.placements.filter(topic__name="Addressing")
    sit(learner, blueprint, list(addressing.values_list("question", flat=True)))
    catch_up()

    words = words_on(URL, learner)

    assert "Borderline Topics that you have not tried yet are 40% of the questions." in words
    assert "Next: practice Routing ." in words


def test_a_topic_without_questions_keeps_its_weight_and_is_said_to_be_left_out(learner):
    banks.published(questions=[banks.question("q1")])

    words = words_on(URL, learner)

    assert "Addressing 60% Routing Not included in mock exams or in the prediction 40%" in words


def test_with_no_new_questions_left_the_verdict_is_dated_and_repeats_show_progress(
    learner, blueprint
):
    everything = questions_of(blueprint)
    first = sit(learner, blueprint, everything, share=0.5, days_ago=10)
    sit(learner, blueprint, everything[:20], days_ago=5)
    sit(learner, blueprint, everything[:20], share=0, days_ago=4)  # too soon to tell anything
    catch_up()

    words = words_on(URL, learner)

    assert f"as of {first.finished.day} {first.finished:%b %Y}" in words
    assert "more practice will not raise this prediction" in words
    assert "Answered correctly 20 of 20 Mistakes fixed 10" in words
    assert "there are no new questions left for you" in words_on("/study/", learner)


def test_new_questions_in_an_open_mock_have_not_run_out(learner, blueprint):
    sit(learner, blueprint, questions_of(blueprint)[:55])
    creation.start_exam(learner, blueprint)
    catch_up()

    assert "no new questions left" not in words_on(URL, learner)


def test_pace_is_judged_on_new_questions_and_allows_for_extra_time(learner, blueprint):
    some = questions_of(blueprint)[:30]
    sit(learner, blueprint, some, seconds=80, days_ago=1)
    sit(learner, blueprint, some, seconds=5)
    sit(learner, blueprint, questions_of(blueprint)[-9:], seconds=5)  # new, but too few to tell
    catch_up()
    assert "you would have no time for 5 of 20 questions" in words_on(URL, learner)

    learner.time_multiplier = 2
    learner.save()

    assert "questions 13 min early" in words_on(URL, learner)


def test_each_trap_has_a_drill_whether_or_not_it_is_named(learner):
    named = [banks.question(f"n{n}", misconception="Counting <all> addresses") for n in range(3)]
    plain = [banks.question(f"p{n}", topic="Routing") for n in range(2)]
    blueprint = banks.published(questions=named + plain)
    sit(learner, blueprint, questions_of(blueprint), share=0)
    client = client_of(learner)

    reply = client.get(URL)

    assert "Counting &lt;all&gt; addresses" in reply.text
    drilled = []
    for trap in reply.context["traps"]:
        client.post("/exams/net-100/practice/start/", trap._asdict())
        refs = Attempt.objects.latest("started").items.values_list("question__ref", flat=True)
        drilled.append((trap.times, sorted(refs)))
    assert drilled == [(3, ["n0", "n1", "n2"]), (2, ["p0", "p1"])]


def test_unreleased_answers_show_nowhere(learner, blueprint):
    sit(learner, blueprint, questions_of(blueprint)[:40], share=0, keys_withheld=True)
    catch_up()

    words = words_on(URL, learner)

    assert "answer 30 questions that you have not seen" in words
    assert "So far" not in words
    assert "Traps" not in words


def test_the_trend_has_a_table_in_the_learners_own_days(learner, blueprint, time_machine):
    time_machine.move_to("2027-03-10 22:00Z")
    learner.time_zone = "Asia/Tokyo"
    learner.save()
    sit(learner, blueprint, questions_of(blueprint)[:30], share=0.5, days_ago=3)
    sit(learner, blueprint, questions_of(blueprint)[30:50])
    before, now = readiness(learner, blueprint).trend

    words = words_on(URL, learner)

    assert f"8 Mar {before['expected']:.0f}%" in words
    assert f"11 Mar {now['expected']:.0f}%" in words


def test_practice_and_readiness_list_the_same_traps(learner):
    named = [banks.question(f"q{n}", misconception=f"Mix-up {n}") for n in range(5)]
    unnamed = [banks.question(topic, topic=topic) for topic in ("Addressing", "Routing")]
    blueprint = banks.published(questions=named + unnamed)
    sit(learner, blueprint, questions_of(blueprint), share=0)

    for page in (URL, "/exams/net-100/practice/"):
        words = words_on(page, learner)
        assert (words.count("Mix-up"), words.count("Traps in")) == (5, 2)
