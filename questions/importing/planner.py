"""What an import would do. Nothing is written here."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from django.utils.translation import gettext as _

from courseiva.errors import InputError
from questions import images, records
from questions.authoring import answer_keys, corrected_keys, drafts, review_log
from questions.blueprints import lookups
from questions.formats.places import worded_place
from questions.importing import blueprints, candidates, comparison, holds
from questions.importing.objectives import ObjectivePlan
from questions.lint import flaws, similarity
from questions.models import Blueprint, Exam, Question

MAX_NAME = 200
MAX_OBJECTIVE = 500
_WORTH_OFFERING = 0.6  # of their words in common
_UNRELATED = 0.25


class Action(StrEnum):
    NEW = "new"
    CHANGED = "changed"
    UNCHANGED = "unchanged"
    REPEATED = "repeated"  # the file has it twice
    FAULTY = "faulty"


@dataclass(frozen=True)
class Change:
    action: Action
    where: str
    record: records.Question | None = None  # as it would be stored
    before: drafts.Draft | None = None
    fields: tuple[str, ...] = ()  # what differs
    problems: tuple[str, ...] = ()
    number: int = -1  # its place among the bank's questions
    near: drafts.Draft | None = (
        None  # a question that this one, which has no id, may be a rewrite of
    )
    case: records.Case | None = None  # its case study, as that would be stored
    held: str = ""  # why "Import and publish" leaves it as a draft
    keeps_edits: bool = False  # the draft has unpublished edits that the file does not replace
    doubts: tuple[str, ...] = ()  # why it may have been misread, which also keeps it a draft


@dataclass
class Plan:
    code: str
    bank: records.Bank
    exam: Exam | None  # None where it is new
    blueprint: Blueprint | None
    changes: list[Change] = field(default_factory=list)
    cases: list[records.Case] = field(default_factory=list)  # the new and the changed
    notes: list[records.Note] = field(default_factory=list)
    replace_notes: bool = False  # also the study notes that were edited on this site

    @cached_property
    def objectives(self) -> ObjectivePlan:
        return ObjectivePlan(self.bank.exam, self.blueprint, replace_notes=self.replace_notes)

    @property
    def counts(self) -> Counter[Action]:
        return Counter(change.action for change in self.changes)

    @property
    def doubtful(self) -> list[Change]:
        return [change for change in self.changes if change.doubts]

    def having(self, *actions: Action) -> list[Change]:
        return [change for change in self.changes if change.action in actions]


def plan(
    bank: records.Bank,
    *,
    code: str = "",
    pool: records.PoolName | None = None,
    as_updates: Collection[int] = (),
    replace_notes: bool = False,
) -> Plan:
    """Compare a bank with the database, and return what importing it would do.

    `pool` overrides the file's. `as_updates` are the numbers of the questions that should replace
    their near-matches. A study note that was edited on this site is kept, unless `replace_notes`.
    """
    described = bank.exam or records.Exam()
    code = (code or described.code).strip()
    if not code:
        raise InputError(_("The file does not say which exam it is for. Add --exam CODE."))
    if len(code) > 40 or "/" in code or not code.isprintable():
        raise InputError(
            _("An exam code can have up to 40 characters on one line, without a slash.")
        )
    exam = Exam.objects.filter(code__iexact=code).first()
    blueprint = lookups.working_blueprint(exam, described.version) if exam else None
    result = Plan(
        code, bank, exam, blueprint, notes=list(bank.warnings), replace_notes=replace_notes
    )

    _compare_cases(result)
    matcher = _Matcher(result, pool)
    changes = [matcher.change_for(number, given) for number, given in enumerate(bank.questions)]
    result.changes = matcher.with_holds(matcher.with_near_matches(changes, as_updates))
    result.changes += [Change(Action.FAULTY, n.where, problems=(n.reason,)) for n in bank.skipped]
    topics = Counter(c.record.topic for c in result.having(Action.NEW, Action.CHANGED) if c.record)
    result.notes += blueprints.notes(described, blueprint, topics)
    result.notes += blueprints.notes_on_labs(bank, blueprint)
    result.notes += result.objectives.warnings()
    if blueprint:
        new = Counter(c.record.topic for c in result.having(Action.NEW) if c.record)
        result.notes += blueprints.notes_on_later_versions(blueprint, new)
    result.notes += _replacements(result.having(Action.CHANGED))
    return result


def _replacements(changed: list[Change]) -> Iterator[records.Note]:
    """Two unrelated sheets may both number their rows from 1."""
    for change in changed:
        if change.record and change.before and "stem" in change.fields:
            new, old = map(similarity.words_of, (change.record, change.before.record))
            if similarity.likeness(new, old) < _UNRELATED:
                yield records.Note(
                    where=change.where,
                    reason=_(
                        "It has the id “%(id)s”, so it replaces a question that looks "
                        "unrelated. If it is a new question, give it a new id."
                    )
                    % {"id": change.record.id},
                )


def _compare_cases(plan: Plan) -> None:
    stored = {case.ref: case for case in plan.exam.cases.all()} if plan.exam else {}
    for case in plan.bank.cases:
        old, given = stored.get(case.id), images.digests_of(case.images)
        was = old and (old.title, old.text_format, old.text, old.images)
        # A question that names a case with too long an id is reported as faulty.
        if len(case.id) <= MAX_NAME and was != (case.title, case.text_format, case.text, given):
            plan.cases.append(case)
            if old:
                reason = _(
                    "The file changes this case study, and so every question that shares it."
                )
                plan.notes.append(
                    records.Note(
                        where=_("case study “%(name)s”") % {"name": case.id}, reason=reason
                    )
                )


class _Matcher:
    """Pairs each question in the file with the one that we have, by id or else by content."""

    def __init__(self, plan: Plan, pool: records.PoolName | None) -> None:
        exam, self.bank, self.pool = plan.exam, plan.bank, pool
        known = candidates.for_file(exam, plan.bank.questions) if exam else Question.objects.none()
        stored = list(drafts.load(known, plan.blueprint))
        self.by_id = {draft.record.id: draft for draft in stored}
        self.by_content = {
            comparison.fingerprint(draft.record): draft for draft in reversed(stored)
        }
        self.topics = blueprints.TopicNames(plan.bank.exam, plan.blueprint)
        self.objectives = plan.objectives
        self.case_rows = {case.ref: case for case in exam.cases.all()} if exam else {}
        files = images.load(case.images for case in self.case_rows.values())
        self.cases = {ref: drafts.case_record(row, files) for ref, row in self.case_rows.items()}
        self.cases |= {case.id: case for case in plan.bank.cases if len(case.id) <= MAX_NAME}
        self.histories = corrected_keys.histories(known.values_list("pk", flat=True))
        self.used = comparison.fields_used(plan.bank.questions) | {"pool", "topic", "objective"}
        self.taken: dict[str, records.Question] = {}  # by id

    def change_for(self, number: int, given: records.Question) -> Change:
        record = self._tidied(given)
        if problems := self._problems(record):
            return Change(Action.FAULTY, given.where, record, problems=problems, number=number)
        before = self._stored(record)
        record = record.model_copy(update={"id": record.id or self._id_for(record, before)})
        if earlier := self.taken.get(record.id):
            return self._repeat(number, record, earlier)
        self.taken[record.id] = record
        return self._compared(number, record, before)

    def _tidied(self, given: records.Question) -> records.Question:
        files = {file.name: file for file in given.images}
        tidied = given.model_copy(
            update={
                "id": given.id.strip(),
                "topic": self.topics.spelling_of(given.topic),
                "pool": self.pool or given.pool,
                "images": tuple(files[name] for name in sorted(files)),
            }
        )
        return self.objectives.with_topic(tidied)

    def _problems(self, record: records.Question) -> tuple[str, ...]:
        problems = [] if record.unfinished else flaws.errors(record)
        problems = problems or list(answer_keys.faults_of_other_answers(record))
        if max(len(record.id), len(record.topic)) > MAX_NAME:
            problems.append(
                _("Its id or topic is over %(limit)s characters long.") % {"limit": MAX_NAME}
            )
        if len(record.objective) > MAX_OBJECTIVE:
            problems.append(
                _("Its objective is over %(n)d characters long.") % {"n": MAX_OBJECTIVE}
            )
        if record.case and record.case not in self.cases:
            problems.append(
                _("There is no case study with the id “%(id)s”.") % {"id": record.case[:80]}
            )
        return tuple(problems)

    def _stored(self, record: records.Question) -> drafts.Draft | None:
        if record.id in self.by_id:
            return self.by_id[record.id]
        made_up = comparison.made_up_id(record)
        if not record.id:  # by the made-up id too: the question may have been edited here since
            own, content = self.by_id.get(made_up), comparison.fingerprint(record)
            if own and comparison.fingerprint(own.record) == content:  # not its twin with an id
                return own
            return self.by_content.get(content) or own
        if made_up in self.taken or made_up not in self.by_id:
            return None
        self.taken[made_up] = record  # it came without an id before, and now gets one
        return self.by_id[made_up]

    def _id_for(self, record: records.Question, before: drafts.Draft | None) -> str:
        return before.record.id if before else comparison.made_up_id(record)

    def _repeat(self, number: int, record: records.Question, earlier: records.Question) -> Change:
        def keys(question: records.Question) -> set[str]:
            return {option.text for option in question.options if option.correct}

        action = Action.FAULTY
        if comparison.fingerprint(record) != comparison.fingerprint(earlier):
            problem = _("An earlier question has the same id: %(place)s.")
        elif keys(record) != keys(earlier):
            problem = _("An earlier copy of this question has another answer key: %(place)s.")
        else:
            action = Action.REPEATED
            problem = _("An earlier copy of this question is used instead: %(place)s.")
        problem %= {"place": worded_place(earlier.where)}
        return Change(action, record.where, record, problems=(problem,), number=number)

    def _compared(
        self, number: int, record: records.Question, before: drafts.Draft | None
    ) -> Change:
        if before:
            record = self._merged(record, before)
        else:
            record = record.model_copy(update={"topic": record.topic or self.topics.fallback})
        record = self.objectives.filed(record)
        fields = comparison.differences(record, before.record) if before else ()
        action = Action.CHANGED if fields else Action.UNCHANGED if before else Action.NEW
        return Change(
            action,
            record.where,
            record,
            before,
            fields,
            number=number,
            case=self.cases.get(record.case),
            doubts=holds.doubts(record, before, fields),
        )

    def _merged(self, given: records.Question, before: drafts.Draft) -> records.Question:
        record = comparison.merged(given, before.record, self.used)
        history, case = self.histories.get(before.row.pk), self.cases.get(record.case)
        if history and record.also_accept:  # as exported from here, where a correction has them
            without = record.model_copy(update={"also_accept": before.record.also_accept})
            if history.corrected(holds.draft_after(without, before, case)) == record:
                record = without
        log = review_log.noting(before.row.review_log, before.record, before.case, None)
        return review_log.applied(log, record, case)

    def with_holds(self, changes: list[Change]) -> list[Change]:
        judge = holds.Judge(
            self.bank,
            self.used,
            self.cases,
            self.case_rows,
            self.histories,
            [change.before.row for change in changes if change.before],
        )
        for index, change in enumerate(changes):
            if change.record and not change.problems:
                given, record, before = self.bank.questions[index], change.record, change.before
                keeps_edits = bool(before and judge.keeps_edits(given, record, before))
                held = judge.reason(record, before, keeps_edits=keeps_edits)
                changes[index] = replace(change, held=held, keeps_edits=keeps_edits)
        return changes

    def with_near_matches(self, changes: list[Change], accepted: Collection[int]) -> list[Change]:
        given = self.bank.questions
        nameless = [c for c in changes if c.action == Action.NEW and not given[c.number].id]
        left = [draft for id_, draft in self.by_id.items() if id_ not in self.taken]
        if not (nameless and left):
            return changes
        index = similarity.Index(
            [similarity.words_of(draft.record) for draft in left], _WORTH_OFFERING
        )
        offered = set()
        for change in nameless:
            found = index.nearest(similarity.words_of(given[change.number]))
            if found and found[0] not in offered:
                offered.add(found[0])
                near = left[found[0]]
                if change.number in accepted:
                    record = self._tidied(
                        given[change.number].model_copy(update={"id": near.row.ref})
                    )
                    change = self._compared(change.number, record, near)
                changes[change.number] = replace(change, near=near)
        return changes
