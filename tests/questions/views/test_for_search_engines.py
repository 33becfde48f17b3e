"""What a crawler gets: it has no cookies and runs no script."""

import html
import json
import re

import pytest
from django.test import Client

from courseiva.site import current
from courseiva.site.models import SiteSettings
from exams.models import Correction
from questions.models import AuthorProfile, Exam, Reveal
from questions.records import Figure, ImageFile, Objective
from questions.types import TYPES
from questions.versions.display import text_of
from tests.questions.formats.sketches import read
from tests.questions.formats.test_pages import BYLINE, PAGE
from tests.support import banks, guides
from tests.support.banks import SECRET
from tests.support.sitting import client_of
from tests.support.visiting import address_of, fields_for, public_bank, quiz_in, refile, stored

pytestmark = pytest.mark.django_db

SET = "/exams/net-100/sets/1/"


def sitemap(client):
    return re.findall("<loc>http://testserver(.*?)</loc>", client.get("/sitemap.xml").text)


def test_a_question_page_has_every_element_of_the_page_that_it_was_saved_from(client):
    [saved] = read(PAGE + BYLINE).questions
    figure = Figure(name="map.png", alt="The records", shown="answer")
    more = {"id": "saved", "pool": "public", "topic": "Addressing", "shuffle": False}
    more |= {"image": figure, "images": (ImageFile(name="map.png", data=banks.png()),)}
    banks.published(questions=[saved.model_copy(update=more), banks.question("private")])

    page = client.get(address_of("saved"))

    shown, closed = page.text.split('<details id="answer-')
    assert " open" not in closed.partition(">")[0]
    assert "128 bits" not in shown.partition("<body")[2]
    words = text_of(page.text.partition("<body")[2].replace("><", "> <"))
    for element in (
        "NET-100 practice question: Addressing",
        "Which record maps a name to an IPv6 address?",
        "Common trap Counting the letters as bytes.",
        "Correct answer and explanation B AAAA It holds 128 bits.",
        "✗ A A Why this is incorrect That is for IPv4.",
        "✓ B AAAA Why this is correct It is four times as long.",
        "Visual reference",
        "About these practice questions The NET-100 bank has 2 questions",
        "Why practice questions are not exam dumps",
        "AUTHOR NAME, MSc · Network engineer",
        "Reviewed by AUTHOR NAME in September 2026",
        "Checked against The official exam blueprint",
    ):
        assert element in words
    assert client.get(re.search('src="(/images/.*?)"', closed)[1]).status_code == 200
    assert quiz_in(page)["hasPart"][0]["acceptedAnswer"][0]["text"] == "AAAA"
    assert not page.cookies


def test_every_type_has_its_answer_in_its_own_page_and_in_its_set(client):
    names = [name for name in TYPES if name != "lab"]
    banks.published(questions=[banks.question(n, n, pool="public", set="All") for n in names])

    together = client.get("/exams/net-100/sets/all/")

    for name, part in zip(names, quiz_in(together)["hasPart"], strict=True):
        assert part["acceptedAnswer"][0]["text"]
        for text in (together.text, client.get(address_of(name)).text):
            assert f"rationale 1 of {name}." in text


def test_a_learner_and_a_site_that_has_switched_it_off_get_no_key(client, learner, monkeypatch):
    public_bank(1)
    pages = [client_of(learner).get(address) for address in (address_of("q1"), SET)]
    off = current.Copy(SiteSettings(answers_in_public_pages=False))
    monkeypatch.setattr(current, "copy", lambda: off)
    pages += [client.get(address) for address in (address_of("q1"), SET)]

    for page in pages:
        assert 'name="show"' in page.text
        assert SECRET not in page.text
        assert "acceptedAnswer" not in page.text


def test_public_pages_are_shared_and_unique_and_name_no_other_question(client, learner):
    note = Objective(code="1.1", name="Size a subnet", note="Count the host bits, and double.")
    alike = "A long opening that is the same in both of these questions. " * 4
    filing = {"objective": "1.1", "author": "The author"}
    questions = [
        *(banks.question(f"q{n}", pool="public", stem=f"{alike}{n}?", **filing) for n in (1, 2)),
        *(banks.question(pool, pool=pool, **filing) for pool in ("practice", "reserved")),
    ]
    banks.published(questions=questions, topics=guides.topics([note], []), vendor="Acme")
    assert not [address for address in sitemap(client) if "guide" in address]
    assert "Count the host bits" not in client.get(address_of("q1")).text
    Exam.objects.update(guide_is_public=True)
    signed_in, labels = client_of(learner), []

    for address in sitemap(client):
        page = client.get(address)
        assert page["Cache-Control"] == "public, max-age=0, s-maxage=60", address
        assert {"Cookie", "Accept-Language"} <= set(page["Vary"].split(", "))
        assert not page.cookies
        assert not re.search("csrfmiddleware|(question|of) (practice|reserved)[ .]", page.text)
        assert client.get(address, headers={"If-None-Match": page["ETag"]}).status_code == 304
        own = signed_in.get(address, headers={"If-None-Match": page["ETag"]})
        assert (own.status_code, "private" in own["Cache-Control"]) == (200, True)
        assert SECRET not in own.text
        labels += re.findall('og:(?:title|description)" content="(.*?)"', page.text)

    assert len(set(labels)) == len(labels) == 2 * len(sitemap(client))
    assert {"/exams/net-100/guide/", "/vendors/acme/", "/authors/the-author/"} < {*sitemap(client)}
    assert any(address.endswith("/size-a-subnet/") for address in sitemap(client))
    assert "Count the host bits" in client.get(address_of("q1")).text


def test_a_correction_changes_the_etag_and_a_withdrawn_question_is_gone(client):
    public_bank(1)
    address, version = address_of("q1"), stored("q1").live
    known = {"If-None-Match": client.get(address)["ETag"]}
    keys = [{"ids": version.feedback["trapped"]}]
    Correction.objects.create(version=version, kind="new_key", keys=keys, reason="It changed.")

    corrected = client.get(address, headers=known)
    refile("q1", pool="reserved")

    assert quiz_in(corrected)["hasPart"][0]["acceptedAnswer"][0]["text"] == "Tempting"
    assert client.get(address, headers={"If-None-Match": corrected["ETag"]}).status_code == 404
    assert client.get(f"/reveals/{version.question_id}/").status_code == 404


def test_a_form_needs_no_token_only_if_it_comes_from_this_site(learner):
    public_bank(1)
    visitor, signed_in = Client(enforce_csrf_checks=True), Client(enforce_csrf_checks=True)
    signed_in.force_login(learner)

    def status(client, **headers):
        return client.post(address_of("q1"), fields_for("q1"), headers=headers).status_code

    assert status(visitor) == status(visitor, Origin="http://testserver") == 302
    assert status(visitor, Origin="https://example.com") == status(signed_in) == 403
    for headers in ({"Sec-Fetch-Site": "cross-site"}, {"Sec-Fetch-Mode": "navigate"}):
        signed_in.get(f"/reveals/{stored('q1').pk}/", headers=headers)
    assert not Reveal.objects.exists()
    assert "private" in visitor.get(address_of("q1"))["Cache-Control"]


@pytest.mark.both_databases
def test_a_question_links_to_its_neighbors_its_like_and_its_author(client):
    topics = ["Addressing", "Routing", "Addressing", "Routing", "Routing"]
    banks.published(
        questions=[
            banks.question(f"q{n}", pool="public", topic=topic, author="<b>作者</b>" * (n < 3))
            for n, topic in enumerate(topics, 1)
        ]
    )
    AuthorProfile.objects.create(name="<b>作者</b>", about="Writes <i>questions</i>.")

    page = client.get(address_of("q2"))

    assert (page.context["previous_url"], page.context["next_url"]) == tuple(
        map(address_of, ("q1", "q3"))
    )
    assert [each.question.ref for each in page.context["related"]] == ["q4", "q5"]
    crumbs = json.loads(re.findall(r'ld\+json">(.*?)</script>', page.text)[1])["itemListElement"]
    assert [crumb["name"] for crumb in crumbs[:3]] == ["Exams", "NET-100", "Routing"]
    assert crumbs[3]["item"] == f"http://testserver{address_of('q2')}"
    profile = client.get(re.search(r'rel="author"\s+href="(.*?)"', page.text)[1])
    assert [each.question.ref for each in profile.context["questions"]] == ["q1", "q2"]
    assert html.escape("Writes <i>questions</i>.") in profile.text
    assert "<b>" not in profile.text
    assert client.get("/authors/nobody/").status_code == 404
