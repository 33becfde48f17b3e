import json
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
from django.utils.translation import override

from courseiva.phrases import english_and_stored, nphrase, phrase, sentences, worded

NOON = datetime(2026, 1, 5, 12, tzinfo=UTC)


def read_later(told, language="en"):
    with override("pt-br"):  # the writer's language must not matter
        _english, stored = english_and_stored(told)
    with override(language):
        return worded(json.loads(json.dumps(stored)))


@pytest.mark.parametrize(
    ("value", "english", "spanish"),
    [
        ("50% <off> %(x)s", "50% <off> %(x)s", "50% <off> %(x)s"),
        (Decimal("1.50"), "1.5", "1,5"),
        (62.5, "62.5", "62,5"),
        (date(2026, 1, 5), "5 Jan 2026", "5 ene 2026"),
        ([phrase("Author"), "Ada", 2], "Author, Ada, 2", "Autor, Ada, 2"),
    ],
)
def test_a_value_is_worded_for_the_reader(value, english, spanish):
    told = phrase("%(value)s", value=value)

    assert (read_later(told), read_later(told, "es")) == (english, spanish)


@pytest.mark.parametrize(
    ("zone", "shown"),
    [
        (UTC, "12:00 UTC"),
        (ZoneInfo("Europe/Madrid"), "13:00 CET"),
        (ZoneInfo("America/Sao_Paulo"), "09:00 UTC-03"),
        (timezone(timedelta(hours=5, minutes=30)), "17:30 UTC+05:30"),
    ],
)
def test_a_time_stays_in_its_own_zone(zone, shown):
    told = phrase("%(at)s", at=NOON.astimezone(zone))

    assert str(told) == read_later(told) == f"Mon 5 Jan 2026, {shown}"


def test_a_time_whose_zone_this_server_lacks_keeps_its_offset():
    stored = phrase("%(at)s", at=NOON.astimezone(ZoneInfo("Europe/Madrid"))).stored()
    stored["values"]["at"]["zone"] = "Europe/Nowhere"

    assert worded(stored).endswith("13:00 UTC+01:00")


def test_a_plural_follows_its_count():
    patterns = ("Waiting for %(count)s other job", "Waiting for %(count)s other jobs")

    assert read_later(nphrase(*patterns, 1), "es") == "Esperando a 1 proceso anterior"
    assert read_later(nphrase(*patterns, 2), "es") == "Esperando a 2 procesos anteriores"


def test_typed_text_is_never_translated():
    told = sentences(phrase("Thank you."), "", "Thank you.")

    assert read_later(told, "es") == "Gracias. Thank you."
    assert english_and_stored("Thank you.") == ("Thank you.", None)


def test_a_pattern_that_no_catalog_has_still_reads():
    assert read_later(phrase("Gone: %(what)s", what="this"), "es") == "Gone: this"
    assert read_later(phrase("100%% gone"), "es") == "100% gone"
