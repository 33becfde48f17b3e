"""On a laptop, the heat map shows every topic's whole name without scrolling."""

import json

from analytics.models import Readiness
from analytics.readiness.updates import catch_up
from exams.cohorts import rosters
from questions.importing.bundled import bundled_banks
from questions.records import Topic
from tests.support import banks
from tests.support.browser import sign_in
from tests.support.cohorts import cohort_of, member_of, url
from tests.support.studying import questions_of, sit

LONG = "Designing, deploying and troubleshooting highly available networks, part {}"
WIDEST = {"mastery": 100, "low80": 88, "high80": 100, "right": 28, "evidence": 28}
WHOLE_NAMES = """headings => headings.filter(heading => {
    const text = document.createRange();
    text.selectNodeContents(heading.firstElementChild);
    const frames = [heading, heading.closest(".scrolls")].map(e => e.getBoundingClientRect());
    return [...text.getClientRects()].every(line => frames.every(frame =>
        line.left >= frame.left - 1 && line.right <= frame.right + 1
        && line.top >= frame.top - 1 && line.bottom <= frame.bottom + 1));
}).map(heading => heading.textContent.trim())"""


def outlines():
    """Each exam's code, the names of its topics, and its number of labs."""
    for code, folder in bundled_banks().items():
        exam = json.loads(min(folder.glob("*.json")).read_bytes())["exam"]
        yield code, [topic["name"] for topic in exam["topics"]], exam.get("labs", 0)
    for count in (10, 15):
        yield f"LONG-{count}", [LONG.format(number) for number in range(count)], 0


def cohort_with(instructor, code, names, labs):
    questions = [banks.question(f"q{n}", topic=name) for n, name in enumerate(names)]
    topics = [Topic(name=name, weight=1) for name in names]
    blueprint = banks.published(questions=questions, topics=topics, code=code)
    cohort = cohort_of(instructor, blueprint)
    sit(member_of(cohort, code.lower()).learner, blueprint, questions_of(blueprint))
    rosters.add(cohort, [("someone.with.a.long.address@example.com", "")], by=instructor)
    catch_up()
    readiness = Readiness.objects.filter(blueprint=blueprint)
    full = [topic | WIDEST for topic in readiness.get().topics]
    readiness.update(topics=full, state="not_ready", p_pass=0.01, expected=50)
    if labs:  # which add two columns
        blueprint.exam.blueprints.update(labs=labs, lab_percent=25)
    return cohort


def test_every_topics_name_is_whole_at_1280_px(page, instructor):
    sign_in(page, instructor)
    page.set_viewport_size({"width": 1280, "height": 800})
    for code, names, labs in outlines():
        cohort = cohort_with(instructor, code, names, labs)
        for language in ("en", "es"):
            page.set_extra_http_headers({"Accept-Language": language})
            page.goto(url("cohort_dashboard", cohort))

            assert page.locator("html").get_attribute("lang") == language
            assert page.locator(".heat-map th.upright").evaluate_all(WHOLE_NAMES) == names
