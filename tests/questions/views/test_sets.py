import pytest

from questions.authoring import publishing
from questions.catalog import sets
from questions.models import Exam, Question
from questions.versions.display import steady_order
from tests.support import banks
from tests.support.banks import SECRET
from tests.support.sitting import Sitting, client_of
from tests.support.visiting import fields_for, public_bank, quiz_in, refile, stored

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]

SET = "/exams/net-100/sets/1/"


def membership():
    return {
        each.slug: sorted(each.questions().values_list("ref", flat=True))
        for each in sets.sets_of(Exam.objects.get())
    }


def test_questions_stay_in_their_sets_whatever_happens_to_the_others():
    public_bank(12)
    first = membership()["1"]
    assert (len(first), membership()["2"]) == (10, ["q11", "q12"])

    publishing.retire(Question.objects.filter(ref="q1"))
    refile("q2", pool="practice")
    refile("private", pool="public")

    assert membership()["1"] == [ref for ref in first if ref not in ("q1", "q2")]
    assert membership()["2"] == ["private", "q11", "q12"]
    refile("q2", pool="public")
    assert "q2" in membership()["1"]


def test_a_named_set_holds_its_public_questions_and_never_takes_a_number(client):
    named = {"a": "Subnets & masks", "b": "1", "c": ""}
    questions = [banks.question(ref, pool="public", set=name) for ref, name in named.items()]
    banks.published(questions=[*questions, banks.question("private", set="Subnets & masks")])

    assert list(membership().values()) == [["a"], ["b"], ["c"]]
    assert membership()["1"] == ["c"]
    text = client.post("/exams/net-100/sets/subnets-masks/", {"show": ""}, follow=True).text
    assert "explanation of a" in text
    assert "question private" not in text


def test_reading_a_set_reveals_nothing(learner):
    public_bank()
    client = client_of(learner)

    page = client.get(SET + "answers/", follow=True)

    assert len(quiz_in(page)["hasPart"]) == 3
    assert SECRET not in page.text
    assert not learner.reveals.exists()


def test_checking_a_set_marks_it_and_reveals_all_of_its_questions(learner):
    public_bank(11)
    wrong = stored("q2").live.feedback["trapped"]

    page = client_of(learner).post(SET, fields_for("q1") | fields_for("q2", wrong), follow=True)

    assert "<strong>1 of 10</strong>" in page.text
    assert page.text.count("Correct answer and explanation") == 10
    assert "/exams/net-100/sets/2/" in page.text
    assert sorted(learner.reveals.values_list("question__ref", flat=True)) == membership()["1"]


def test_one_faulty_answer_loses_none_of_the_others(learner):
    public_bank()

    text = client_of(learner).post(SET, fields_for("q1") | fields_for("q2", ["nonsense"])).text

    assert "Fix the answers that show an error" in text
    assert f'value="{stored("q1").live.key["ids"][0]}" checked' in text
    assert SECRET not in text


def test_a_set_leaves_out_the_key_of_a_question_in_an_open_mock(learner):
    banks.published(questions=[banks.question(ref, pool="public") for ref in "abc"], length=1)
    taken = Sitting.start(learner).item(1).question

    page = client_of(learner).post(SET, {"show": ""}, follow=True)

    assert page.text.count("Correct answer and explanation") == 2
    assert f" of {taken.ref}." not in page.text
    assert sum("acceptedAnswer" in part for part in quiz_in(page)["hasPart"]) == 2
    assert not taken.reveals.exists()


def test_a_page_of_a_long_set_reveals_only_its_own(learner):
    banks.published(
        questions=[banks.question(f"q{n}", pool="public", set="All") for n in range(22)]
    )

    page = client_of(learner).post("/exams/net-100/sets/all/?page=2", {"show": ""}, follow=True)

    assert "Question 21<" in page.text
    assert learner.reveals.count() == 2


def test_an_exam_with_many_sets_lists_the_rest_on_a_page_of_their_own(client):
    questions = [banks.question(f"q{n}", pool="public", set=f"Part {n}") for n in range(1, 14)]
    banks.published(questions=questions)

    overview = client.get("/exams/net-100/").text

    assert "See all 13 sets" in overview
    assert "Part 13" not in overview
    assert "/exams/net-100/sets/part-13/" in client.get("/exams/net-100/sets/").text


def test_an_ordering_question_is_answered_only_if_it_is_moved_or_accepted(client):
    banks.published(questions=[banks.question("steps", "ordering", pool="public")])
    version = stored("steps").live
    as_shown = steady_order(version)

    def answered(order, **more):
        page = client.post(SET, fields_for("steps", order) | more, follow=True)
        return page.context["answered"], "Partly correct" in page.text

    assert answered(as_shown) == (0, False)
    assert answered(as_shown, accepted=f"q{version.pk}")[0] == 1
    assert answered(as_shown[::-1])[0] == 1
