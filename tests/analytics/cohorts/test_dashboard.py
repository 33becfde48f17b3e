import html
import re
from datetime import timedelta
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from analytics.cohorts.standings import standings_of
from analytics.models import Readiness, StudySummary
from analytics.readiness.packed_ids import Pairs
from analytics.readiness.progress import pace_of
from analytics.readiness.updates import catch_up
from courseiva.accounts.models import User
from courseiva.files.tables import read_table
from exams.assignments import releases, tries
from exams.cohorts import memberships, rosters
from exams.models import Attempt, Member
from tests.support.banks import published, question
from tests.support.cohorts import assigned, cohort_of, member_of, started, url
from tests.support.sitting import client_of, person
from tests.support.studying import hand_in, questions_of, sit, words_on


def listed(desk, cohort):
    return desk.get(f"/api/v1/cohorts/{cohort.pk}/readiness").json()["learners"]


def names_on(page):
    names = re.findall(r'<th scope="row">\s*<a [^>]*>([^<]*)', page.text)
    return [unescape(name) for name in names]


@pytest.mark.both_databases
def test_95_on_repeats_and_60_on_new_ranks_below_a_steady_82(cohort, blueprint, desk, enrol):
    crammer = enrol("crammer", 0.6, days_ago=9)
    for days_ago in (3, 2, 1):
        seen = questions_of(blueprint)[:60]
        sit(crammer.learner, blueprint, seen, share=0.95, days_ago=days_ago, mode=Attempt.Mode.MOCK)
    enrol("steady", 0.82)

    first, second = listed(desk, cohort)

    assert (first["email"], first["state"]) == ("steady@example.com", "ready")
    assert (second["email"], second["state"]) == ("crammer@example.com", "not_ready")
    assert names_on(desk.get(url("cohort_dashboard", cohort))) == [first["name"], second["name"]]
    page = words_on(url("cohort_learner", cohort, crammer), cohort.instructors.get())
    assert "On new questions 60% of 60 On repeated questions 95% of 180" in page
    assert "their mock exam scores can be too high" in page


def test_it_counts_those_who_never_came_and_no_staff(cohort, instructor, enrol):
    enrol("strong", 0.9)
    enrol("middling", 0.72)
    away = enrol("away", 0.4, days_ago=8)
    member_of(cohort, "idle")
    cohort.members.update(joined=timezone.now() - timedelta(days=8))
    member_of(cohort, "colleague", role="instructor")
    rosters.add(cohort, [("absent@example.com", "")], by=instructor)

    page = words_on(url("cohort_dashboard", cohort), instructor)

    assert "1 Ready 1 Borderline 1 Not ready 2 Too few answers 5 learners" in page
    assert f"Who needs help {away} Weakest topic:" in page
    assert "2 inactive for 7 days or more · 1 has not joined" in page
    assert "Updated on" in page
    assert "absent@example.com" in page
    assert "colleague" not in page


def test_those_who_need_help_are_in_the_order_of_the_scores_shown(cohort, instructor, enrol):
    for name, expected, chance in (("surer", 51, 0.01), ("lower", 50, 0.02)):
        learner = enrol(name, 0.4).learner
        Readiness.objects.filter(learner=learner).update(expected=expected, p_pass=chance)

    page = words_on(url("cohort_dashboard", cohort), instructor)

    assert re.findall(r"Predicted: (\d+)%", page)[:2] == ["50", "51"]


def test_nothing_shows_of_someone_who_has_not_joined_or_of_another_exam(
    cohort, blueprint, instructor, desk
):
    stranger, member = person("stranger"), member_of(cohort)
    sit(stranger, blueprint, questions_of(blueprint))
    (invited,) = rosters.add(cohort, [(stranger.email, "")], by=instructor)
    other = published(35, code="SEC-200")
    sit(member.learner, other, questions_of(other))
    catch_up()

    rows = listed(desk, cohort)

    assert [(r["joined"], r["evidence"], r["expected"], r["last_active"]) for r in rows] == [
        (True, 0, None, None),
        (False, 0, None, None),
    ]
    assert "has not joined" in desk.get(url("cohort_learner", cohort, invited)).text
    assert "SEC-200" not in desk.get(url("cohort_learner", cohort, member)).text


def test_only_its_own_instructors_see_a_cohort(cohort, blueprint, client, enrol):
    member = enrol("learner", 0.9)
    rival = person("rival", "instructor")
    pages = ("dashboard", "vouchers", "rule", "decide", "results", "results_import")
    files = ("export", "vouchers_export", "results_export")
    route = f"/api/v1/cohorts/{cohort.pk}/readiness"
    addresses = [
        *(url(f"cohort_{name}", cohort) for name in pages),
        *(url(f"cohort_{name}", cohort, "csv") for name in files),
        url("cohort_learner", cohort, member),
        url("cohort_learner", cohort_of(rival, blueprint), member),
        route,
    ]

    for outsider in map(client_of, (rival, member.learner)):
        assert {outsider.get(address).status_code for address in addresses} == {404}
    assert client.get(route).status_code == 401


def test_unreleased_marks_stay_out_until_they_are_released(cohort, instructor):
    member = member_of(cohort)
    assignment = assigned(cohort, length=40, release_scores="by_hand", release_keys="by_hand")
    hand_in(tries.start(assignment, member), share=0.5)
    catch_up()

    (before,) = standings_of(cohort)
    releases.release(assignment, keys=True, by=instructor)
    (during,) = standings_of(cohort)
    catch_up()
    (after,) = standings_of(cohort)

    assert before.last_active
    assert before.last_mock
    assert (before.mock_percent, before.new_percent, before.missed) == (None, None, b"")
    assert (before.updating, during.updating, after.updating) == (False, True, False)
    assert (after.mock_percent, after.new_percent) == (50, 50)
    assert len(Pairs([member.pk], [after.trapped]).counts()) == 20


def test_an_abandoned_mock_is_no_recent_mock(cohort, blueprint):
    member = member_of(cohort)
    mock = sit(member.learner, blueprint, questions_of(blueprint)[:10], mode=Attempt.Mode.MOCK)
    mock.items.filter(position__gt=4).update(answered=None)
    catch_up()

    assert standings_of(cohort)[0].last_mock is None


@pytest.mark.both_databases
def test_a_trap_or_a_missed_question_is_one_click_from_a_drill(instructor, desk):
    shared = [question(name, misconception="Counting addresses") for name in ("a", "b")]
    blueprint = published(questions=[*shared, question("c", topic="Routing")])
    cohort, (a, b, c) = cohort_of(instructor, blueprint), questions_of(blueprint)
    one, two, three = (member_of(cohort, name) for name in ("one", "two", "three"))
    sit(one.learner, blueprint, [a, b], share=0)
    sit(two.learner, blueprint, [b, c], share=0)
    sit(three.learner, blueprint, [a, b, c])
    sit(three.learner, blueprint, [a, b, c], share=0)  # repeats
    catch_up()

    page = desk.get(url("cohort_dashboard", cohort)).context
    traps, missed = page["traps"], page["missed"]

    assert [(trap.title, trap.concerned, trap.among) for trap in traps] == [
        ("Counting addresses", [one.pk, two.pk], 3),
        ("SECRET trap of c.", [two.pk], 2),
    ]
    assert (missed[0].title, missed[0].among) == ("What does question b ask?", 3)
    for lesson, questions in ((traps[0], [a, b]), (missed[0], [b])):
        form = desk.get(lesson.drill).context["form"].initial
        assert (form["questions"], sorted(form["members"])) == (questions, [one.pk, two.pk])


def test_the_trend_counts_each_learner_once_a_week(cohort, blueprint, desk, enrol):
    keen = enrol("keen", 0.5, count=60, days_ago=14)
    light = enrol("light", 1, count=10, days_ago=14)
    sit(keen.learner, blueprint, questions_of(blueprint)[60:], share=0.8)
    catch_up()

    weeks = desk.get(url("cohort_dashboard", cohort)).context["weeks"]

    assert [(week["expected"], week["learners"]) for week in weeks] == [(75, 2), (80, 1)]
    copy_learner(light, 4)
    assert len(desk.get(url("cohort_dashboard", cohort)).context["weeks"]) == 1


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_an_export_has_the_rows_of_the_screen_in_its_order(cohort, instructor, desk, enrol, kind):
    for name, share in (("b", 0.5), ("c", 0.9), ("a", 0.3)):
        enrol(name, share, count=30)
    rosters.add(cohort, [("d@example.com", "=1+1")], by=instructor)
    a, b, c, d = "a@example.com", "b@example.com", "c@example.com", "=1+1"
    expected = {
        "sort=nonsense&show=nonsense&page=9": [c, b, a, d],
        "sort=name": [d, a, b, c],
        "sort=topic:Routing": [a, b, c, d],
        "sort=-new&show=not_ready": [b, a],
        "weak_in=Addressing&find=A@": [a],
        "show=not_joined": [d],
    }

    for query, names in expected.items():
        page = desk.get(f"{url('cohort_dashboard', cohort)}?{query}")
        link = unescape(re.search(rf'href="([^"]*\.{kind}[^"]*)"', page.text)[1])
        file = desk.get(link).content
        _, *rows = read_table(file).rows
        assert [row.cell(0) for row in rows] == names_on(page) == names
    assert kind == "xlsx" or b"'=1+1" in file
    page = desk.get(url("cohort_dashboard", cohort))
    header, best, *_ = read_table(desk.get(url("cohort_export", cohort, kind)).content).rows
    exported = dict(zip(header.cells, best.cells, strict=True))
    assert (exported["Group"], exported["On new questions (%)"]) == ("Ready", "90")
    assert exported["Routing"] == re.findall(r'<td class="heat [^>]*>\s*\(?(\d+)', page.text)[1]


def copy_learner(member, count):
    start = User.objects.count()
    emails = [f"copy{start + number}@example.com" for number in range(count)]
    copies = User.objects.bulk_create(User(email=email) for email in emails)
    Member.objects.bulk_create(
        Member(cohort=member.cohort, email=each.email, learner=each) for each in copies
    )
    for model in (Readiness, StudySummary):
        values = model.objects.filter(learner=member.learner).values().get()
        model.objects.bulk_create(
            model(**values | {"id": None, "learner_id": each.pk}) for each in copies
        )


def test_2000_learners_take_as_many_queries_as_20(cohort, desk, enrol):
    def queries():
        with CaptureQueriesContext(connection) as made:
            page = desk.get(url("cohort_dashboard", cohort))
        assert not any('"exams_item"' in query["sql"] for query in made)
        return len(made), page

    member = enrol("first", 0.5)
    copy_learner(member, 19)
    queries()  # which reads the bank, once
    for_20, _ = queries()
    copy_learner(member, 1980)

    for_2000, page = queries()

    assert for_2000 == for_20
    assert "1–50 of 2000" in page.text
    assert max(map(len, re.findall(r'href="([^"]*)"', page.text))) < 4000


def test_someone_who_leaves_is_gone_from_it(cohort, desk, enrol):
    member = enrol("leaver", 0.5)

    memberships.remove(member, by=member.learner)

    assert "No learners yet" in desk.get(url("cohort_dashboard", cohort)).text


@pytest.mark.both_databases
@pytest.mark.parametrize("minutes", [30, None])
def test_a_closing_time_alone_makes_no_timed_mock_and_sets_no_pace(cohort, blueprint, minutes):
    member = member_of(cohort)

    assignment = assigned(cohort, length=10, minutes=minutes, closes_in=600)
    started(assignment, member).answer_all().submit()
    catch_up()

    assert bool(standings_of(cohort)[0].last_mock) == bool(minutes)
    assert bool(pace_of(member.learner, blueprint)) == bool(minutes)


def test_someone_who_has_just_joined_is_not_inactive(cohort, instructor):
    member_of(cohort)

    assert "inactive for" not in words_on(url("cohort_dashboard", cohort), instructor)


def test_a_drill_for_more_learners_than_an_address_holds_goes_to_just_those(cohort, desk, enrol):
    weak, strong = enrol("weak", 0.3), enrol("strong", 1)
    copy_learner(weak, 750)
    page = desk.get(url("cohort_dashboard", cohort), {"show": "not_ready"}).text
    buttons = re.findall(r'formaction="([^"]*)"\s+name="selected"\s+value="([^"]*)"', page)

    address, selected = buttons[-1]
    form = desk.post(html.unescape(address), {"selected": selected}, follow=True).context["form"]

    assert form["audience"].value() == "some"
    assert len(form["members"].value()) == 751
    assert strong.pk not in form["members"].value()


def test_a_learners_page_shows_unreleased_scores_of_this_cohort_only(cohort, instructor):
    member, by_hand = member_of(cohort), {"release_scores": "by_hand", "release_keys": "by_hand"}
    other = cohort_of(person("rival", "instructor"), cohort.blueprint)
    started(assigned(cohort, **by_hand), member).answer_all(right=4).submit()
    there = memberships.join(other, member.learner)
    started(assigned(other, **by_hand), there).answer_all(right=3).submit()

    page = words_on(url("cohort_learner", cohort, member), instructor)

    assert "80% Hidden from the learner" in page
    assert (page.count("Not released"), "60%" in page) == (1, False)
