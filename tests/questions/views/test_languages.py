import pytest

from questions.models import Exam
from tests.support import banks, labs
from tests.support.visiting import address_of, public_bank

pytestmark = pytest.mark.django_db


def test_a_cached_page_is_never_given_in_another_language(client):
    public_bank()
    english = client.get("/exams/net-100/")
    again = {"If-None-Match": english["ETag"]}

    spanish = client.get("/exams/net-100/", headers=again | {"Accept-Language": "es"})

    assert (spanish.status_code, spanish["Content-Language"]) == (200, "es")
    assert "Hacer un simulacro" in spanish.text
    assert {"Accept-Language", "Cookie"} <= set(spanish["Vary"].split(", "))
    assert client.get("/exams/net-100/", headers=again).status_code == 304


def test_search_engines_are_told_the_language_of_the_questions(client):
    public_bank()
    Exam.objects.update(language="ja")

    page = client.get(address_of("q1"), headers={"Accept-Language": "es"}).text

    assert '<html lang="es"' in page
    assert '"inLanguage": "ja"' in page


def test_labs_are_counted_apart_from_questions_and_never_as_free(client):
    questions = [banks.question(name, pool="public") for name in ("a", "b")]
    banks.published(questions=[*questions, labs.lab(pool="public")])

    front = client.get("/").text

    assert '<span class="badge">2 questions and 1 lab</span>' in front
    assert "2 free, no account needed" in front
