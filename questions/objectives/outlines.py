"""A blueprint's objectives as plain data, cached for as long as the exam's `stamp` is the same."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from uuid import UUID

from django.db.models import Q
from django.urls import reverse
from django.utils.text import slugify

from questions.models import Blueprint, Exam, Objective, Placement


@dataclass(frozen=True)
class Heading:
    """One objective, without the text of its note."""

    id: int
    topic: str
    label: str  # its code and name
    has_note: bool
    url: str  # of its note
    questions: frozenset[int]  # all that are filed under it, whoever may see them
    language: str = ""  # the exam's


@dataclass(frozen=True)
class Outline:
    """A blueprint's objectives in reading order. Threads share it, so never change it."""

    headings: Sequence[Heading] = field(default_factory=tuple)
    is_live: bool = False

    @cached_property
    def notes(self) -> list[Heading]:
        return [heading for heading in self.headings if heading.has_note]

    @cached_property
    def by_id(self) -> dict[int, Heading]:
        return {heading.id: heading for heading in self.headings}

    @cached_property
    def by_question(self) -> dict[int, Heading]:
        return {question: heading for heading in self.headings for question in heading.questions}

    def neighbors(self, note: Heading) -> tuple[Heading | None, Heading | None]:
        """Return the notes before and after this one."""
        padded = [None, *self.notes, None]
        place = padded.index(note)
        return padded[place - 1], padded[place + 1]


def outline_of(blueprint: Blueprint) -> Outline:
    """Return the blueprint's outline. A draft's is empty, since learners must not see it."""
    return _of_exam(blueprint.exam).get(blueprint.pk, Outline())


def live_outlines(exam: Exam) -> dict[int, Outline]:
    """Return the outlines of the live blueprints that have objectives, by id and newest first."""
    return {pk: outline for pk, outline in _of_exam(exam).items() if outline.is_live}


def note_for(exam: Exam, question: int, blueprint_id: int | None = None) -> Heading | None:
    """Return the note on a question's objective: in this blueprint if live, else in the newest."""
    live = live_outlines(exam)
    for pk in sorted(live, key=lambda pk: pk != blueprint_id):
        if (heading := live[pk].by_question.get(question)) and heading.has_note:
            return heading
    return None


def note_address(exam_slug: str, pk: int, name: str) -> str:
    return reverse("note", args=[exam_slug, pk, slugify(name)[:60].strip("-_") or "note"])


def _of_exam(exam: Exam) -> Mapping[int, Outline]:
    return _read(exam.pk, exam.slug, exam.language, exam.stamp) if exam.has_objectives else {}


@lru_cache(maxsize=128)
def _read(exam_id: int, slug: str, language: str, stamp: UUID) -> Mapping[int, Outline]:
    rows = Objective.objects.filter(topic__blueprint__exam=exam_id)
    rows = rows.exclude(topic__blueprint__state=Blueprint.State.DRAFT).defer("note")
    listed = list(rows.select_related("topic__blueprint").annotate(has_note=~Q(note="")))
    questions = defaultdict(set)
    filed = Placement.objects.filter(objective__in=listed).values_list("objective", "question")
    for objective, question in filed:
        questions[objective].add(question)
    headings = defaultdict(list)
    for row in listed:
        url = note_address(slug, row.pk, row.name)
        filed_here = frozenset(questions[row.pk])
        headings[row.topic.blueprint].append(
            Heading(row.pk, row.topic.name, str(row), row.has_note, url, filed_here, language)
        )
    return {
        blueprint.pk: Outline(headings[blueprint], blueprint.state == Blueprint.State.LIVE)
        for blueprint in sorted(headings, key=lambda blueprint: -blueprint.pk)
    }
