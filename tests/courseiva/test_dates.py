from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest
from django.template import Context, Template
from django.utils import timezone, translation

from courseiva import dates

EVENING = datetime(2026, 1, 5, 23, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    ("language", "shown"),
    [
        ("en", "Mon 5 Jan 2026, 23:30 UTC"),
        ("es", "lun, 5 ene 2026, 23:30 UTC"),
        ("pt-br", "seg, 5 jan 2026, 23:30 UTC"),
    ],
)
def test_a_time_in_full_follows_the_language(language, shown):
    with translation.override(language):
        assert dates.in_full(EVENING).casefold() == shown.casefold()


@pytest.mark.parametrize(
    ("zone", "name"),
    [("America/New_York", "EST"), ("America/Sao_Paulo", "UTC-03"), ("Asia/Dubai", "UTC+04")],
)
def test_a_zone_without_an_abbreviation_is_named_by_its_offset(zone, name):
    assert dates.zone_name(EVENING.astimezone(ZoneInfo(zone))) == name


def test_the_filters_use_the_readers_time_zone_and_leave_no_date_empty():
    template = Template("{% load figures %}{{ at|with_weekday }}/{{ at|with_zone:'TIME_FORMAT' }}")

    with timezone.override("Asia/Tokyo"):
        assert template.render(Context({"at": EVENING})) == "Tue 6 Jan 2026/08:30 JST"
    assert template.render(Context({"at": None})) == "/"
