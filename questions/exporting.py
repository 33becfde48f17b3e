"""An exam's drafts as a plain bank, which any writer can take."""

from collections.abc import Callable

from django.db.models import QuerySet

from courseiva.errors import InputError
from courseiva.translation import gettext
from questions import images, languages, records
from questions.authoring import corrected_keys, drafts
from questions.blueprints import lookups
from questions.formats.findings import doubted
from questions.lint import flaws
from questions.models import Blueprint, Exam, Question, Topic
from questions.objectives import notes


def bank_of(
    exam: Exam,
    *,
    version: str = "",
    questions: QuerySet[Question] | None = None,
    progress: Callable[[int], object] = lambda more: None,
) -> records.Bank:
    """Return the exam's drafts as a `Bank`, with the corrections that hold for them.

    Its topics are those of one blueprint: that of `version`, or else the newest live one.
    `progress` is told how many more questions have been read.
    """
    blueprint = lookups.working_blueprint(exam, version)
    if version and not blueprint:
        known = ", ".join(exam.blueprints.values_list("version", flat=True))
        raise InputError(
            gettext("%(exam)s has no blueprint version %(version)s. It has: %(known)s.")
            % {"exam": exam.code, "version": repr(version), "known": known}
        )
    chosen = exam.questions.all() if questions is None else questions
    cases = exam.cases.order_by("pk")
    if questions is not None:
        cases = cases.filter(pk__in=questions.values("case"))
    stored = images.load(case.images for case in cases)
    histories = corrected_keys.histories(chosen.values_list("pk", flat=True))
    read = []
    for draft in drafts.load(chosen, blueprint):
        history = histories.get(draft.row.pk)
        record = _marked(history.corrected(draft) if history else draft.record)
        read.append(doubted(record, *draft.row.doubts.splitlines()))
        progress(1)
    return records.Bank(
        exam=_described(exam, blueprint),
        cases=tuple(drafts.case_record(case, stored) for case in cases),
        questions=tuple(read),
    )


def _marked(record: records.Question) -> records.Question:
    return record.model_copy(update={"unfinished": True}) if flaws.errors(record) else record


def _described(exam: Exam, blueprint: Blueprint | None) -> records.Exam:
    fields = {name: getattr(exam, name) for name in ("code", "title", "vendor", "description")}
    if exam.language != languages.DEFAULT:  # 0.1.0 refuses a file that has this field
        fields["language"] = exam.language
    if blueprint:
        names = ("version", "minutes", "pass_percent", "pass_is_target", "navigation", "scoring")
        fields |= {name: getattr(blueprint, name) for name in (*names, "source", "not_assessed")}
        fields["questions"] = blueprint.length
        if blueprint.labs:
            fields |= {"labs": blueprint.labs, "lab_percent": blueprint.lab_percent}
        fields["topics"] = [
            _topic(each) for each in blueprint.topics.prefetch_related("objectives")
        ]
    return records.Exam.model_validate(fields)


def _topic(topic: Topic) -> records.Topic:
    stored = images.load(objective.images for objective in topic.objectives.all())
    listed = tuple(notes.record_of(objective, stored) for objective in topic.objectives.all())
    return records.Topic(
        name=topic.name, weight=topic.weight, weight_max=topic.weight_max, objectives=listed
    )
