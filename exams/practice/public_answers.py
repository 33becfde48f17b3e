"""Saving answers from the public pages as a finished practice session."""

from collections import defaultdict
from collections.abc import Sequence

from django.db import transaction

from courseiva.accounts.models import User
from courseiva.db.bulk import insert_rows
from courseiva.phrases import phrase
from exams import pending
from exams.attempts import creation, exposure, grading
from exams.models import Attempt, Item
from questions import visibility
from questions.blueprints import lookups
from questions.blueprints.question_cache import stock_of
from questions.catalog.first_answers import FirstAnswer
from questions.models import Blueprint, Exam, Version
from questions.models.blueprints import Navigation
from questions.versions.display import steady_order

Given = tuple[Version, FirstAnswer]


@transaction.atomic
def save(learner: User, answers: Sequence[FirstAnswer]) -> int:
    """Save the answers to questions that are still public, and return how many those are."""
    public = Version.objects.filter(question__in=visibility.public_questions())
    versions = public.select_related("question__exam").in_bulk([each.version for each in answers])
    by_exam: dict[Exam, list[Given]] = defaultdict(list)
    for answer in answers:
        if version := versions.get(answer.version):
            by_exam[version.question.exam].append((version, answer))
    return sum(_save_for(learner, exam, given) for exam, given in by_exam.items())


def _save_for(learner: User, exam: Exam, given: Sequence[Given]) -> int:
    live = list(lookups.live_blueprints().filter(exam=exam))
    if not live:
        return 0
    creation.open_attempts(learner, exam.pk)  # its lock makes two tabs take turns
    studied = creation.blueprint_for(learner, exam)
    live.sort(key=lambda blueprint: blueprint != studied)
    # A session would show a withheld question's key, and a spent one gives no first answer.
    left_out = visibility.withheld_from(learner, exam.pk) | exposure.spent_by(learner, exam.pk)
    by_blueprint: dict[Blueprint, list[Given]] = defaultdict(list)
    for version, answer in given:
        having = [each for each in live if version.question_id in stock_of(each).entries]
        if having and version.question_id not in left_out:
            left_out.add(version.question_id)
            by_blueprint[having[0]].append((version, answer))
    for blueprint, answers in by_blueprint.items():
        _create_session(learner, blueprint, answers)
    return sum(map(len, by_blueprint.values()))


def _create_session(learner: User, blueprint: Blueprint, given: Sequence[Given]) -> None:
    times = [answer.at for _version, answer in given]
    attempt = Attempt(
        learner=learner,
        exam=blueprint.exam,
        blueprint=blueprint,
        mode=Attempt.Mode.PRACTICE,
        instant=True,
        navigation=Navigation.FREE,
        scoring=blueprint.scoring,
        pass_percent=blueprint.pass_percent,
        pass_is_target=blueprint.pass_is_target,
        started=min(times),
        finished=max(times),
    )
    attempt.name = phrase("Practice: free questions")
    items = [
        Item(
            attempt=attempt,
            position=position,
            question_id=version.question_id,
            version=version,
            topic=stock_of(blueprint).entries[version.question_id].topic,
            order=steady_order(version),
            response=answer.response,
            language=answer.language,
            answered=answer.at,
            checked=answer.at,
            fresh=True,
        )
        for position, (version, answer) in enumerate(given, 1)
    ]
    grading.set_score(attempt, grading.mark(attempt, items, grading.newest_corrections(items)))
    attempt.save(force_insert=True)
    insert_rows(items)
    pending.queue_recompute(blueprint.exam_id, [learner.pk])
