"""Telling people what has happened while they were away."""

from collections.abc import Iterable, Mapping

from courseiva.models import Notice
from courseiva.phrases import Phrase, english_and_stored


def notify(user_ids: Iterable[int], text: Phrase | str, url: str = "") -> None:
    """Create one notice for each person, however often they are listed."""
    notify_each(dict.fromkeys(user_ids, url), text)


def notify_each(urls: Mapping[int, str], text: Phrase | str) -> None:
    """Give people the same notice, each with a link of their own. `urls` is keyed by user id."""
    english, wording = english_and_stored(text)
    notices = [Notice(user_id=pk, text=english, wording=wording, url=to) for pk, to in urls.items()]
    Notice.objects.bulk_create(notices, batch_size=500)
