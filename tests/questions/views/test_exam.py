import re
from urllib.parse import quote_plus

import pytest

from questions.blueprints import question_cache
from questions.models import Blueprint, Placement
from questions.records import Topic
from tests.support import banks
from tests.support.sitting import client_of
from tests.support.visiting import address_of, public_bank, show_answer, stored

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]

EXAM = "/exams/net-100/"
TOPIC = "/exams/net-100/topics/addressing/"


def test_the_page_gives_the_blueprint_its_source_and_what_is_not_assessed(client):
    topics = [
        Topic(name="Addressing", weight=55, weight_max=65),
        Topic(name="Routing", weight="37.5"),
    ]
    public_bank(topics=topics, source="The <exam> guide", not_assessed="Labs", pass_is_target=True)

    text = re.sub(r">\s+", ">", client.get(EXAM).text)

    for fact in (
        "55–65%",
        "37.5%",
        "The &lt;exam&gt; guide",
        "Labs",
        "<dt>Target score</dt><dd>70%",
    ):
        assert fact in text
    assert "<dt>Question bank</dt><dd>4 " in text


def test_a_published_pass_mark_is_called_one(client):
    public_bank()

    text = client.get(EXAM).text

    assert "<dt>Passing score</dt>" in text
    assert "target" not in text.lower()


def test_weights_that_are_counts_are_shown_as_shares(client):
    public_bank(topics=[Topic(name="Addressing", weight=3), Topic(name="Routing", weight=1)])

    assert ">75%<" in client.get(EXAM).text


def test_a_visitor_reaches_a_mock_by_signing_up_unless_that_is_closed(client, learner, settings):
    public_bank()
    direct = f'href="{EXAM}mock/"'

    assert f"/accounts/signup/?next={quote_plus(EXAM + 'mock/')}" in client.get(EXAM).text
    assert direct in client_of(learner).get(EXAM).text
    settings.SIGN_UP_IS_OPEN = False
    assert direct in client.get(EXAM).text


def test_each_live_version_has_its_own_topics_and_mock(learner):
    first = public_bank()
    second = Blueprint.objects.create(exam=first.exam, version="2 b")
    topic = second.topics.create(name="Automation", weight=100)
    Placement.objects.create(question=stored("q1"), blueprint=second, topic=topic)
    question_cache.changed([first.exam_id])
    client = client_of(learner)

    newest, older = client.get(EXAM).text, client.get(EXAM, {"version": first.version}).text

    assert "Automation" in newest
    assert f"{EXAM}mock/?version=2+b" in newest
    assert "Automation" not in older
    assert f"{EXAM}mock/?version={first.version}" in older
    assert "question q2" in client.get(TOPIC).text


def test_an_exam_in_draft_is_known_only_to_its_authors(client, administrator):
    banks.published()
    Blueprint.objects.update(state="draft")

    assert client.get(EXAM).status_code == client.get(TOPIC).status_code == 404
    assert "is not available now" in client_of(administrator).get(EXAM).text


def test_a_topic_lists_only_its_public_questions_and_marks_those_seen(client):
    public_bank()
    show_answer(client, "q2")

    text = client.get(TOPIC).text

    assert all(address_of(ref) in text for ref in ("q1", "q2", "q3"))
    assert text.count("Answer seen") == 1
    for hidden in ("question private", "question reserved", banks.SECRET):
        assert hidden not in text


def test_a_long_topic_comes_in_pages_that_cost_no_query_per_question(
    client, django_assert_max_num_queries
):
    public_bank(27)

    with django_assert_max_num_queries(9):
        first = client.get(TOPIC).text
    second = client.get(TOPIC, {"page": 2}).text

    assert address_of("q26") not in first
    assert address_of("q26") in second
    assert f'rel="canonical" href="http://testserver{TOPIC}?page=2"' in second
    assert [client.get(TOPIC, {"page": n}).status_code for n in ("3", "x")] == [404, 404]


def test_topics_whose_names_make_the_same_slug_or_none_each_have_a_page(client):
    names = ["C++", "C#", "网络"]
    banks.published(
        questions=[banks.question(f"q{n}", topic=name) for n, name in enumerate(names)],
        topics=[Topic(name=name, weight=1) for name in names],
    )

    for name, coverage in zip(names, client.get(EXAM).context["offering"].topics, strict=True):
        assert f'<h1 lang="en" dir="auto">{name}</h1>' in client.get(coverage.url).text
