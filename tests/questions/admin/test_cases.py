import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from questions.models import Case as StoredCase
from questions.records import Case
from tests.questions.admin.pages import Form, editor, stored, url
from tests.support import banks


@pytest.fixture
def case_form(client, author):
    questions = [banks.question(ref, case="branch") for ref in ("a", "b")]
    blueprint = banks.published(questions=questions, cases=[Case(id="branch", text="Two sites.")])
    blueprint.exam.authors.add(author)
    return lambda: Form(client, url("case_change", StoredCase.objects.get().pk))


def exhibit(ref):
    return stored(ref).live.prompt["case"]["html"]


def test_a_new_text_reaches_the_questions_but_publishes_no_other_edit(client, case_form):
    editor(client, "b").press(stem="Half-written")

    image = SimpleUploadedFile("net.png", banks.png())
    shown = case_form().press(
        "_publish", text="Three sites. ![Map](net.png)", text_format="markdown", upload=image
    )

    assert "Three sites" in exhibit("a")
    assert "<img" in exhibit("a")
    assert "Two sites" in exhibit("b")
    assert "earlier text until you publish these questions: b." in shown.text


def test_a_saved_draft_waits_until_it_is_published(case_form):
    case_form().press(text="Three sites.")
    assert (stored("a").status, "Two sites" in exhibit("a")) == ("draft", True)

    case_form().press("_publish")
    assert (stored("a").status, "Three sites" in exhibit("a")) == ("published", True)
