"""What an import does to objectives and their study notes, and which one each question names."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from courseiva.errors import InputError
from courseiva.text import image_names
from questions import images, records
from questions.importing.blueprints import TopicNames
from questions.models import Blueprint, Objective
from questions.objectives import notes

# "1.2", "1.2 Size a subnet" or "NET-1.2a: Size a subnet", but not "802.11ax" before more words.
_CODED = re.compile(r"((?:[A-Z]{1,5}[-.]?)?\d{1,2}(?:\.\w{1,2}){0,4})(?:[.:)]?\s+(?:[-–] )?(.+))?")


class NoteFate(StrEnum):
    SAME = "same"  # also where the file has no note
    ADDED = "added"
    UPDATED = "updated"
    KEPT = "kept"  # it was edited on this site
    REPLACED = "replaced"  # it was edited on this site, and the author asked for the file's


@dataclass
class Entry:
    """An objective as it will be after the import."""

    topic: str
    record: records.Objective
    stored: Objective | None = None
    fate: NoteFate = NoteFate.SAME
    position: int | None = None  # None unless the file lists it

    @property
    def label(self) -> str:
        return str(Objective(code=self.record.code, name=self.record.name))


def _folded(text: str) -> str:
    return " ".join(text.split()).casefold()


class ObjectivePlan:
    """The blueprint's objectives, with those that a file lists or that its questions name."""

    def __init__(
        self, described: records.Exam | None, blueprint: Blueprint | None, *, replace_notes: bool
    ) -> None:
        self._replace_notes = replace_notes
        self._topics = TopicNames(described, blueprint)
        self._known_topics = (
            {topic.name for topic in blueprint.topics.all()} if blueprint else set()
        )
        self._warnings: list[records.Note] = []
        self._unlisted: list[Entry] = []
        stored = Objective.objects.filter(topic__blueprint=blueprint).select_related("topic")
        self.entries = [
            Entry(row.topic.name, records.Objective(code=row.code, name=row.name), row)
            for row in (stored if blueprint else ())
        ]
        listed = [
            (self._topics.spelling_of(topic.name), position, record)
            for topic in (described.topics if described else ())
            for position, record in enumerate(topic.objectives, 1)
        ]
        self._known_topics |= {
            self._topics.spelling_of(t.name) for t in (described.topics if described else ())
        }
        self._listed = {(topic, _folded(record.key)) for topic, _position, record in listed}
        for topic, position, record in listed:
            self._take(topic, position, record)
        self._by_words: dict[str, list[Entry]] = defaultdict(list)
        for entry in self.entries:
            self._index(entry)

    def _take(self, topic: str, position: int, record: records.Objective) -> None:
        entry = self._same_as(topic, record)
        if not entry:
            self.entries.append(entry := Entry(topic, record))
        entry.topic, entry.record, entry.position = topic, record, position
        entry.fate = self._fate(record, entry.stored)
        for name in sorted(set(image_names(record.note)) - {file.name for file in record.images}):
            reason = _("Its note shows the image “%(name)s”, which is not in the file.")
            self._warn(entry, reason % {"name": name})

    def _same_as(self, topic: str, record: records.Objective) -> Entry | None:
        """Return the stored objective: in this topic, or else moved here from another."""
        key = _folded(record.key)
        alike = [e for e in self.entries if e.position is None and _folded(e.record.key) == key]
        moved = [
            entry
            for entry in alike
            if record.code
            and entry.record.name == record.name
            and (entry.topic, key) not in self._listed
        ]
        return next(iter([entry for entry in alike if entry.topic == topic] + moved), None)

    def _fate(self, record: records.Objective, stored: Objective | None) -> NoteFate:
        if not (record.note or record.references):
            return NoteFate.SAME
        if stored and notes.digest_of(stored) == _digest_of(record):
            return NoteFate.SAME
        if stored and notes.was_edited(stored):
            return NoteFate.REPLACED if self._replace_notes else NoteFate.KEPT
        return NoteFate.UPDATED if stored and stored.note else NoteFate.ADDED

    def _index(self, entry: Entry) -> None:
        for words in {entry.record.code, entry.record.name, entry.label} - {""}:
            self._by_words[_folded(words)].append(entry)

    def _named(self, text: str) -> list[Entry]:
        coded = _CODED.fullmatch(" ".join(text.split()))
        by_code = self._by_words.get(_folded(coded[1]), []) if coded else []
        return self._by_words.get(_folded(text)) or by_code

    def with_topic(self, question: records.Question) -> records.Question:
        """Return the question, in its objective's topic if it has no topic of its own.

        A sheet's only category column is read as the topic, though it may hold objectives.
        """
        if not question.topic:
            found = self._named(question.objective)
        elif not question.objective and question.topic not in self._known_topics:
            found = self._by_words.get(_folded(question.topic), [])
        else:
            return question
        if len(found) != 1:
            return question
        filing = {"topic": found[0].topic, "objective": found[0].record.key}
        return question.model_copy(update=filing)

    def filed(self, question: records.Question) -> records.Question:
        """Return the question with its objective as the blueprint calls it, adding a new one."""
        text = " ".join(question.objective.split())
        found = self._named(text)
        entry = next((each for each in found if each.topic == question.topic), None)
        if not entry and (others := [each for each in found if each not in self._unlisted]):
            reason = _(
                "Its objective “%(objective)s” belongs to the topic “%(other)s”, not to "
                "“%(topic)s”, so it is imported without an objective."
            ) % {"objective": text, "other": others[0].topic, "topic": question.topic}
            self._warnings.append(records.Note(where=question.where, reason=reason))
        elif not entry and text and question.topic:
            coded = _CODED.fullmatch(text)
            code, name = (coded[1], coded[2] or "") if coded else ("", text)
            entry = Entry(question.topic, records.Objective(code=code, name=name))
            self.entries.append(entry)
            self._unlisted.append(entry)
            self._index(entry)
        return question.model_copy(update={"objective": entry.record.key if entry else ""})

    def _warn(self, entry: Entry, reason: str) -> None:
        self._warnings.append(_about(entry, reason))

    def having(self, *fates: NoteFate) -> list[Entry]:
        return [entry for entry in self.entries if entry.fate in fates]

    def warnings(self) -> Iterator[records.Note]:
        """Yield what the author should check before confirming."""
        yield from self._warnings
        for entry in self.having(NoteFate.KEPT):
            yield _about(entry, _("Its note was edited on this site, and is kept as it is."))
        for entry in self.having(NoteFate.REPLACED):
            yield _about(entry, _("Its note was edited on this site. The file's note replaces it."))
        for entry in self._unlisted:
            if entry.record.name == entry.record.code:
                yield _about(entry, _("It is new, and has only a code. Give it a name in admin."))

    def summary(self) -> list[str]:
        """Return a sentence for each kind of change to objectives and notes."""
        fates = Counter(entry.fate for entry in self.entries)
        new = sum(not entry.stored for entry in self.entries)
        changed = sum(
            (entry.stored.topic.name, entry.stored.name) != (entry.topic, entry.record.name)
            for entry in self.entries
            if entry.stored
        )
        added, kept = fates[NoteFate.ADDED], fates[NoteFate.KEPT]
        updated = fates[NoteFate.UPDATED] + fates[NoteFate.REPLACED]
        sentences = [
            (new, ngettext("%(n)d new objective.", "%(n)d new objectives.", new)),
            (
                changed,
                ngettext(
                    "%(n)d objective renamed or moved.",
                    "%(n)d objectives renamed or moved.",
                    changed,
                ),
            ),
            (added, ngettext("%(n)d new study note.", "%(n)d new study notes.", added)),
            (updated, ngettext("%(n)d study note changed.", "%(n)d study notes changed.", updated)),
            (kept, ngettext("%(n)d edited note kept.", "%(n)d edited notes kept.", kept)),
            (added + updated, _("Study notes have no drafts: learners see them after the import.")),
        ]
        return [sentence % {"n": count} for count, sentence in sentences if count]

    def save(self, blueprint: Blueprint) -> None:
        """Write the objectives, in the transaction that has just saved the blueprint's topics."""
        topics = dict(blueprint.topics.values_list("name", "pk"))
        now = Objective.objects.filter(topic__blueprint=blueprint)
        now = now.select_for_update(of=["self"], no_key=True)
        planned = {e.stored.pk: notes.digest_of(e.stored) for e in self.entries if e.stored}
        if planned != {row.pk: notes.digest_of(row) for row in now}:
            raise InputError(
                _("Someone changed the study guide during this import. Import the file again.")
            )
        for position, entry in enumerate(self.entries, 1):
            if entry.position is not None or (not entry.stored and entry.topic in topics):
                row = entry.stored or Objective(position=position)
                _save(entry, row, topics[entry.topic])


def _about(entry: Entry, reason: str) -> records.Note:
    return records.Note(where=_("objective “%(name)s”") % {"name": entry.label}, reason=reason)


def _digest_of(record: records.Objective) -> str:
    return notes.digest_of(Objective(**notes.columns_of(record)))


def _save(entry: Entry, row: Objective, topic: int) -> None:
    record = entry.record
    if row.pk and row.topic_id != topic:
        row.placements.update(topic=topic)
    row.topic_id, row.code, row.name = topic, record.code, record.name
    if entry.position is not None:
        row.position = entry.position
    if (record.note or record.references) and entry.fate != NoteFate.KEPT:
        images.store(file.data for file in record.images)
        for name, value in notes.columns_of(record).items():
            setattr(row, name, value)
        row.imported = notes.digest_of(row)
    row.save()


def ids_in(blueprint: Blueprint) -> dict[tuple[str, str], int]:
    """Return the id of each objective, by its topic's name and its key."""
    rows = Objective.objects.filter(topic__blueprint=blueprint)
    listed = rows.values_list("topic__name", "code", "name", "pk")
    return {(topic, code or name): pk for topic, code, name, pk in listed}
