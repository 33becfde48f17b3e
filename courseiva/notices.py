"""Telling people what has happened while they were away."""

from collections.abc import Iterable

from courseiva.models import Notice
from courseiva.phrases import Phrase, english_and_stored


def notify(user_ids: Iterable[int], text: Phrase | str, url: str = "") -> None:
    """Create one notice for each person, however often they are listed."""
    english, wording = english_and_stored(text)
    notices = [Notice(user_id=pk, text=english, wording=wording, url=url) for pk in set(user_ids)]
    Notice.objects.bulk_create(notices, batch_size=500)
