from exams.cohorts import administration
from tests.support.cohorts import assigned, member_of, url


def tabs_on(page, teacher):
    text = teacher.get(page).text
    return text.partition('aria-label="Cohort"')[2].partition("</nav>")[0]


def test_a_feature_has_a_tab_once_the_cohort_uses_it(cohort, instructor, teacher):
    settings, vouchers = url("cohort_settings", cohort), url("cohort_vouchers", cohort)
    assert "Learners" in tabs_on(settings, teacher)
    assert not any(name in tabs_on(settings, teacher) for name in ("Gradebook", "Vouchers", "LMS"))
    assert all(link in teacher.get(settings).text for link in (vouchers, url("cohort_lms", cohort)))
    assert "Vouchers" in tabs_on(vouchers, teacher)

    member_of(cohort)
    administration.change(cohort, {"offers_vouchers": True}, by=instructor)

    assert all(name in tabs_on(settings, teacher) for name in ("Gradebook", "Vouchers"))


def test_the_first_assignment_is_suggested_once_there_are_learners(cohort, teacher):
    page, step = url("cohort_learners", cohort), "Next, assign a mock exam"
    assert step not in teacher.get(page).text
    member_of(cohort)
    assert step in teacher.get(page).text
    assigned(cohort)
    assert step not in teacher.get(page).text
