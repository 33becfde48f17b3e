"""What the migrations make of the cohorts of 0.1.0, which kept neither departures nor a switch."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from analytics.models import Decision, VoucherRule
from exams.models import Cohort, Departure
from tests.support.banks import published
from tests.support.cohorts import assigned, cohort_of, member_of, started
from tests.support.studying import words_on

pytestmark = pytest.mark.both_databases


def migrate(name):
    [step] = import_module(name).Migration.operations
    step.code(apps, connection.schema_editor())


def test_a_cohort_with_decisions_or_its_own_rule_keeps_vouchers(instructor, learner):
    blueprint = published()
    _plain, ruled, decided = (cohort_of(instructor, blueprint) for _ in range(3))
    VoucherRule.objects.create(cohort=ruled)
    made = {"proposed": False, "awarded": False, "rule": {}, "evidence": {}}
    Decision.objects.create(cohort=decided, learner=learner, **made)

    migrate("analytics.migrations.0002_keep_vouchers_where_used")

    assert set(Cohort.objects.filter(offers_vouchers=True)) == {ruled, decided}


def test_someone_who_used_tries_and_left_is_on_record(instructor):
    cohort = cohort_of(instructor, published(15))
    mock, gone = assigned(cohort, tries=2), member_of(cohort, "gone")
    for member in (gone, gone, member_of(cohort, "stayed")):
        started(mock, member).submit()
    gone.delete()

    migrate("exams.migrations.0005_record_past_departures")

    assert Departure.objects.get().learner == gone.learner
    assert "gone@example.com Used 2 attempts" in words_on(mock.get_absolute_url(), instructor)
