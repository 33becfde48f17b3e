"""What admin's delete pages say."""

from django.apps import apps
from django.contrib import admin
from lxml import html

from courseiva.web.deletion import COUNTED, PlainDeletionAdmin
from questions.models import Blueprint, Case, Exam, Objective, Question, Redirect
from questions.objectives import edits
from questions.objectives.outlines import live_outlines
from tests.questions.admin.pages import Form, act, text_of, url
from tests.support.sitting import Sitting


def listed(response):
    return html.fromstring(response.content).xpath("//main//li/text()")


def test_an_exam_says_what_to_delete_first_and_then_what_goes_with_it(client, blueprint):
    address = url("exam_delete", blueprint.exam_id)
    refused = text_of(client.post(address, {"post": "yes"}))
    assert "It is used by: 10 questions First delete its questions" in refused

    act(client, "delete_unused").press("confirmed")
    asked = Form(client, address)

    assert listed(asked.response) == ["1 blueprint version", "2 topics"]
    asked.send("post", post="yes")
    assert not Exam.objects.exists()


def test_an_exam_with_results_is_retired_instead(client, blueprint, learner):
    Sitting.start(learner)

    response = client.get(url("exam_delete", blueprint.exam_id))

    assert listed(response) == ["10 questions", "1 attempt"]
    assert "To remove it from the catalog" in text_of(response)


def test_a_case_study_names_the_way_to_free_it(client, blueprint):
    case = Case.objects.create(exam=blueprint.exam, ref="branch", text="Two sites.")
    Question.objects.filter(ref="q1").update(case=case)

    text = text_of(client.get(url("case_delete", case.pk)))

    assert "It is used by: 1 question First open each of its questions" in text


def test_a_deleted_blueprint_takes_its_study_guide_along(client, blueprint):
    edits.save(Objective(topic=blueprint.topics.first(), name="Subnets", note="Count the bits."))
    assert live_outlines(Exam.objects.get())

    Form(client, url("blueprint_delete", blueprint.pk)).send(post="yes")

    assert not Blueprint.objects.exists()
    assert not live_outlines(Exam.objects.get())


def test_deleting_a_whole_list_counts_it_and_names_the_first_few(client, administrator):
    rows = [Redirect.objects.create(old_path=f"/{n:02}", new_address="/") for n in range(12)]
    client.force_login(administrator)
    action = {"action": "delete_selected", "select_across": 1, "_selected_action": rows[0].pk}

    asked = Form(client, url("redirect_changelist")).press("index", action, index=0)

    assert "Delete 12 selected items?" in asked.text
    assert "/09 2 more items" in asked.text
    asked.send("post", post="yes")
    assert not Redirect.objects.exists()


def test_what_is_counted_is_a_model():
    assert COUNTED.keys() <= {model._meta.label for model in apps.get_models()}


def test_every_admin_that_deletes_says_so_plainly(rf, administrator):
    request = rf.get("/admin/")
    request.user = administrator
    deleting = [a for a in admin.site._registry.values() if a.has_delete_permission(request)]

    assert deleting
    assert [each for each in deleting if not isinstance(each, PlainDeletionAdmin)] == []
