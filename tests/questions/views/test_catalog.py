import uuid

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from courseiva.site import current
from courseiva.site.models import SiteSettings
from questions.catalog import examples
from questions.models import Blueprint, Exam, Placement, Question, Topic
from tests.support import banks
from tests.support.sitting import client_of
from tests.support.visiting import address_of, public_bank, refile, stored

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]


def test_exams_are_listed_by_vendor_with_the_size_of_their_open_bank(client):
    banks.published(2, code="MISC-1")
    public_bank(3, vendor="Zenith")
    banks.published(5, code="ACME-1", vendor="Acme")

    text = client.get("/").text

    assert text.index("Acme exams") < text.index("Zenith exams") < text.index("Other exams")
    zenith = text[text.index("Zenith exams") : text.index("Other exams")]
    assert '"badge">4 questions' in zenith
    assert "3 free, no account needed" in zenith


def test_the_first_screen_offers_a_public_question_without_its_key(client):
    public_bank(1)

    text = client.get("/").text

    assert "What does question q1 ask?" in text
    assert banks.SECRET not in text


def add_exams(count):
    """Exams that all borrow one published question, which is much quicker than importing."""
    exams = Exam.objects.bulk_create(
        Exam(code=f"X-{n}", slug=f"x-{n}", title=f"Étude {n}", vendor=f"Vendor {n % 70}")
        for n in range(count)
    )
    blueprints = Blueprint.objects.bulk_create(Blueprint(exam=exam) for exam in exams)
    topics = Topic.objects.bulk_create(Topic(blueprint=b, name="All", weight=1) for b in blueprints)
    question = stored("private")
    Placement.objects.bulk_create(
        Placement(question=question, blueprint=topic.blueprint, topic=topic) for topic in topics
    )


def test_a_thousand_exams_are_paged_and_searched_in_as_many_queries_as_one(client):
    def get(address):
        Exam.objects.update(stamp=uuid.uuid4())  # so that nothing is cached
        with CaptureQueriesContext(connection) as made:
            page = client.get(address)
        return len(made), page

    def codes(address):
        return [each.blueprint.exam.code for each in client.get(address).context["page"]]

    public_bank(vendor="Zenith")
    addresses = ("/", "/?q=net", "/vendors/", "/vendors/zenith/")
    for_one = [get(address)[0] for address in addresses]
    add_exams(999)

    assert [get(address)[0] for address in addresses] == for_one
    assert (len(codes("/")), codes("/?page=84")[-1]) == (12, "NET-100")
    assert codes("/?q=x998") == codes("/?q=ÉTUDE+998") == ["X-998"]
    assert len(codes("/vendors/vendor-0/") + codes("/vendors/vendor-0/?page=2")) == 15
    assert "0 exams match “&lt;none&gt;”" in client.get("/?q=<none>").text
    assert client.get("/?page=85").status_code == client.get("/vendors/x/").status_code == 404


def test_an_account_is_not_said_to_add_questions_if_all_are_public(client):
    public_bank(1)
    assert "An account adds the other questions" in client.get(address_of("q1")).text
    refile("private", pool="public")

    text = client.get(address_of("q1")).text

    assert "The whole bank is free" in text
    assert "other questions" not in text
    assert "All free, no account needed" in client.get("/").text


def test_the_front_page_has_the_owners_text_and_examples_of_what_the_site_has(client, monkeypatch):
    public_bank(1)
    site = SiteSettings(headline="Pass <em>now</em>", introduction="We **teach**. <script>")
    monkeypatch.setattr(current, "copy", lambda: current.Copy(site))

    text = client.get("/").text
    Question.objects.filter(ref="private").update(type="lab")

    for part in (">Pass &lt;em&gt;", "<strong>teach</strong>", "range-bar", "Common trap"):
        assert part in text
    assert "<script>" not in text
    assert "Example lab" not in text
    assert "Example lab" in client.get("/").text
    assert [command.output.strip() for command in examples.lab()] == ["failed", "", "active"]


def test_an_exam_with_nothing_to_start_on_is_not_listed(client):
    banks.published(code="OPEN-1")
    banks.published(code="KEPT-1", questions=[banks.question("r", pool="reserved")])
    drafted = banks.published(code="SOON-1")
    Blueprint.objects.filter(pk=drafted.pk).update(state="draft")

    text = client.get("/").text

    assert "OPEN-1" in text
    assert "KEPT-1" not in text
    assert "SOON-1" not in text


def test_a_new_site_tells_whoever_set_it_up_what_to_do(client, db):
    text = client.get("/").text

    assert "Create the administrator" in text
    assert "start with the bundled banks" in text


def test_once_there_is_an_administrator_only_staff_get_the_instructions(client, administrator):
    assert "start with the bundled banks" in client_of(administrator).get("/").text
    assert "start with the bundled banks" not in client.get("/").text
    assert "No exams yet" in client.get("/").text
