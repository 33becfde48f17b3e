"""Which parts of a bundled bank an update may replace: those that are still as a release had them.

`releases/` records each release's banks: the exam's settings, and a digest of every question.
"""

import hashlib
import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from questions import images, records
from questions.authoring import drafts
from questions.authoring.drafts import Draft
from questions.blueprints import lookups, question_cache, topic_maps
from questions.importing import blueprints, objectives
from questions.models import Blueprint, Exam, Question, Version
from questions.versions.errata import errata_for

RELEASES = Path(__file__).parent / "releases"

# How a question is filed is the owner's choice, and no reason to keep old wording.
_FILING = {"topic", "objective", "pool", "set", "retired"}
_ON_EXAM = ("title", "vendor", "description")
_ON_BLUEPRINT = {
    "questions": "length",
    **{name: name for name in ("minutes", "pass_percent", "navigation", "scoring")},
    **{name: name for name in ("labs", "lab_percent", "source", "not_assessed")},
}


def _digest(record: records.Question | records.Case) -> str:
    content = record.model_dump(mode="json", exclude_defaults=True, exclude={*_FILING, "images"})
    content["images"] = images.digests_of(record.images)
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]


def summary_of(bank: records.Bank) -> dict[str, Any]:
    """Return what a file in `releases/` holds for one bank."""
    described = (bank.exam or records.Exam()).model_dump(mode="json", exclude={"topics"})
    return {
        "exam": described,
        "cases": {case.id: _digest(case) for case in bank.cases},
        "questions": {question.id: _digest(question) for question in bank.questions},
    }


@dataclass
class Update:
    """The part of a bundled bank to import, and what is left as the owner has it."""

    bank: records.Bank
    kept: list[records.Note] = field(default_factory=list)
    to_file: list[records.Question] = field(default_factory=list)  # kept, but given an objective
    new_version: records.Exam | None = None  # a blueprint version that the site does not have yet

    @transaction.atomic
    def offer_new_version(self, exam: Exam) -> None:
        """Add the new blueprint version as a draft, with this site's topics. Call after importing.

        Mock exams stay as they are until the owner makes it live.
        """
        if not (self.new_version and (old := lookups.working_blueprint(exam))):
            return
        draft = topic_maps.copy(old, version=self.new_version.version, effective=None)
        topic_maps.apply(draft, {fate.topic: fate.heirs for fate in topic_maps.fates(draft)})
        settings = blueprints.settings_in(self.new_version)
        Blueprint.objects.filter(pk=draft.pk).update(**{"not_assessed": ""} | settings)

    def file_kept_questions(self, exam: Exam) -> None:
        """Give kept questions the bank's objectives, where they have none. Call after importing."""
        blueprint = lookups.working_blueprint(
            exam, self.bank.exam.version if self.bank.exam else ""
        )
        if not (blueprint and self.to_file):
            return
        ids = objectives.ids_in(blueprint)
        for question in self.to_file:
            unfiled = blueprint.placements.filter(
                question__ref=question.id, topic__name=question.topic, objective=None
            )
            unfiled.update(objective=ids.get((question.topic, question.objective)))
        question_cache.changed([exam.pk])


def update_for(bank: records.Bank, *, overwrite: bool = False) -> Update:
    """Return what to import of a bundled bank. `overwrite` replaces the owner's edits too."""
    described = bank.exam or records.Exam()
    exam = Exam.objects.filter(code__iexact=described.code).first()
    if not exam:
        current = tuple(question for question in bank.questions if not question.retired)
        return Update(bank.model_copy(update={"questions": current}))
    return _Comparison(bank, exam, overwrite).update()


def _releases_of(code: str) -> list[dict[str, Any]]:
    """Return what each release recorded of a bank, oldest first."""
    files = sorted(RELEASES.glob("*.json"), key=lambda file: [*map(int, file.stem.split("."))])
    banks = (json.loads(file.read_bytes()) for file in files)
    return [each[code] for each in banks if code in each]


def _loaded_here(releases: list[dict[str, Any]], ids: set[str]) -> list[dict[str, Any]]:
    """Return the releases up to the newest that added a question with one of these ids.

    What a later one added is missing because the site skipped it, not because it was deleted.
    """
    known: set[str] = set()
    count = 1  # the exam is here, so the first was loaded
    for place, release in enumerate(releases, start=1):
        if ids & (release["questions"].keys() - known):
            count = place
        known.update(release["questions"])
    return releases[:count]


class _Comparison:
    def __init__(self, bank: records.Bank, exam: Exam, overwrite: bool) -> None:
        self.bank, self.exam, self.overwrite = bank, exam, overwrite
        self.described = bank.exam or records.Exam()
        # While the bank's version is only a draft here, updates go to the one that learners use.
        named = lookups.live_blueprints().filter(exam=exam, version=self.described.version)
        self.blueprint = named.first() or lookups.working_blueprint(exam)
        self.stored = {d.record.id: d for d in drafts.load(exam.questions.all(), self.blueprint)}
        current = summary_of(bank)
        # Not this release's own record: an update that was interrupted must add the rest.
        released = [each for each in _releases_of(self.described.code) if each != current]
        self.earlier = _loaded_here(released, set(self.stored))
        self.shipped = [*released, current]
        versions = dict(Version.objects.filter(question__exam=exam).values_list("pk", "question"))
        self.corrected = {versions[pk] for pk in errata_for(versions)}
        self.topics = self._topic_names()
        self.kept_cases = self._edited_cases()

    def update(self) -> Update:
        result, questions = Update(self.bank), []
        for given in self.bank.questions:
            given = given.model_copy(update={"topic": self.topics.get(given.topic, given.topic)})
            draft = self.stored.get(given.id)
            if not draft:
                was_deleted = any(given.id in each["questions"] for each in self.earlier)
                if not given.retired and (self.overwrite or not was_deleted):
                    questions.append(given)
            elif reason := self._reason_to_keep(draft):
                result.to_file.append(given)
                if given.retired != draft.record.retired or _digest(given) != _digest(draft.record):
                    result.kept.append(records.Note(where=given.id, reason=reason))
            else:
                questions.append(self._filed_as_here(given, draft.record))
        cases = tuple(case for case in self.bank.cases if case.id not in self.kept_cases)
        exam = self._settings(self.blueprint) if self.blueprint else self.described
        result.bank = records.Bank(exam=exam, cases=cases, questions=tuple(questions))
        known = {"", *self.exam.blueprints.values_list("version", flat=True)}
        if self.described.version not in known | {each["exam"]["version"] for each in self.earlier}:
            result.new_version = self.described
        return result

    def _is_ours(self, kind: str, record: records.Question | records.Case) -> bool:
        return _digest(record) in {each[kind].get(record.id) for each in self.shipped}

    def _edited_cases(self) -> set[str]:
        rows = [] if self.overwrite else list(self.exam.cases.all())
        files = images.load(row.images for row in rows)
        return {
            row.ref for row in rows if not self._is_ours("cases", drafts.case_record(row, files))
        }

    def _reason_to_keep(self, draft: Draft) -> str:
        if self.overwrite:
            return ""
        if draft.row.pk in self.corrected:
            return _("Its answer key was corrected on this site.")
        if not self._is_ours("questions", draft.record):
            return _("It was edited or reviewed on this site.")
        if draft.record.case in self.kept_cases:
            return _("Its case study was edited on this site.")
        if draft.row.status == Question.Status.IN_REVIEW:
            return _("It is in review.")
        if draft.record.retired:
            return _("It was retired on this site.")
        if draft.row.pool == Question.Pool.RESERVED:
            return _("It is reserved for assignments.")
        return ""

    def _filed_as_here(self, given: records.Question, own: records.Question) -> records.Question:
        filing = {"pool": own.pool, "set": own.set}
        if own.topic and (own.objective or own.topic != given.topic):
            filing |= {"topic": own.topic, "objective": own.objective}
        return given.model_copy(update=filing)

    def _topic_names(self) -> dict[str, str]:
        """Return this site's name for each of the bank's topics that the owner has renamed."""
        here = {topic.name for topic in self.blueprint.topics.all()} if self.blueprint else set()
        homes: dict[str, Counter[str]] = defaultdict(Counter)
        for given in self.bank.questions:
            if (
                given.topic not in here
                and (draft := self.stored.get(given.id))
                and draft.record.topic
            ):
                homes[given.topic][draft.record.topic] += 1
        return {name: counts.most_common(1)[0][0] for name, counts in homes.items()}

    def _settings(self, blueprint: Blueprint) -> records.Exam:
        """Return the exam with this site's topics and weights, and any setting changed here."""
        own = {name: getattr(self.exam, name) for name in _ON_EXAM}
        own |= {name: getattr(blueprint, column) for name, column in _ON_BLUEPRINT.items()}
        shipped = [records.Exam.model_validate(each["exam"]) for each in self.shipped]
        is_another = self.described.version not in ("", blueprint.version)
        settings = {
            name: value
            for name, value in own.items()
            if (is_another and name in _ON_BLUEPRINT)
            or not (self.overwrite or any(value == getattr(each, name) for each in shipped))
        }
        if "pass_percent" in settings:
            settings["pass_is_target"] = blueprint.pass_is_target
        listed: dict[str, list[records.Objective]] = defaultdict(list)
        for topic in self.described.topics:
            listed[self.topics.get(topic.name, topic.name)] += topic.objectives
        settings["topics"] = tuple(
            records.Topic(
                name=topic.name,
                weight=topic.weight,
                weight_max=topic.weight_max,
                objectives=tuple(listed[topic.name]),
            )
            for topic in blueprint.topics.all()
        )
        return self.described.model_copy(update=settings | {"version": blueprint.version})
