"""A question with another answer as its key."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from django.utils.translation import gettext

from courseiva.errors import InputError
from questions import records
from questions.authoring import drafts
from questions.models import Option, Question, Version
from questions.types import TYPES
from questions.types.base import Json
from questions.versions import sources


def _rekeyed(
    record: records.Question, ids: list[str], response: list[str]
) -> tuple[records.Question, list[str]]:
    kind = TYPES[record.type]
    if kind.is_blank(response):
        raise InputError(gettext("Give the answer that should count as correct."))
    rows = kind.rekeyed(list(zip(ids, record.options, strict=True)), response)
    options, data = tuple(option for _, option in rows), kind.rekeyed_data(record, response)
    changed = records.Question.model_validate(dict(record) | {"options": options, "data": data})
    if changed == record and kind.credit(kind.key(record, rows), response) < 1:
        raise InputError(
            gettext("This question cannot have that answer key. Give full credit, or void it.")
        )
    if faults := list(kind.faults(changed)):
        raise InputError(" ".join(faults))
    return changed, [id_ for id_, _ in rows]


def key_for(version: Version, response: list[str]) -> Json:
    """What the version's key would be if `response` were correct."""
    source = version.source
    record, ids = _rekeyed(sources.record_of(source), source["option_keys"], response)
    return version.kind.key(record, list(zip(ids, record.options, strict=True)))


def rekey_draft(question: Question, response: list[str]) -> None:
    draft = next(drafts.load(Question.objects.filter(pk=question.pk)))
    record, ids = _rekeyed(draft.record, list(draft.option_keys), response)
    options = drafts.options_for(question, record, None)
    for option, id_ in zip(options, ids, strict=True):
        option.key = id_
    question.options.all().delete()
    Option.objects.bulk_create(options)
    Question.objects.filter(pk=question.pk).update(data=record.data, also_accept=[])


def accepted_by(draft: drafts.Draft) -> list[Json]:
    """Return the draft's own key, then a key for each other answer that it accepts."""
    kind = TYPES[draft.record.type]
    others = (_key_in_words(draft, each.answer) for each in draft.record.also_accept)
    return [kind.key(draft.record, draft.rows), *others]


def faults_of_other_answers(record: records.Question) -> Iterator[str]:
    """Yield why each of a record's `also_accept` answers cannot be one."""
    for each in record.also_accept:
        ids = tuple(f"option{number}" for number in range(len(record.options)))
        try:
            _key_in_words(drafts.Draft(Question(), record, ids, None, {}), each.answer)
        except InputError as error:
            told = gettext("“%(answer)s” cannot also be accepted. %(reason)s")
            yield told % {"answer": ", ".join(each.answer)[:80], "reason": error}


def _key_in_words(draft: drafts.Draft, words: Sequence[str]) -> Json:
    kind = TYPES[draft.record.type]
    parts = {spelling: part for part, spelling in kind.spellings(draft.rows).items()}
    if parts and kind.spells_every_part and not parts.keys() >= set(words):
        raise InputError(gettext("Write it exactly as in the question's options."))
    response = [parts.get(word, word) for word in words]
    kind.check(kind.prompt(draft.record, draft.rows, str), response)
    record, ids = _rekeyed(draft.record, list(draft.option_keys), response)
    return kind.key(record, list(zip(ids, record.options, strict=True)))


def with_correction(draft: drafts.Draft, keys: Sequence[Json], reason: str) -> records.Question:
    """Return the draft's record, changed to accept the answers that these keys do."""
    kind, record = TYPES[draft.record.type], draft.record
    own, spellings = kind.key(record, draft.rows), kind.spellings(draft.rows)
    responses = [kind.right_response(key) for key in keys if key != own]
    if own not in keys:
        with suppress(InputError):
            record = _rekeyed(record, list(draft.option_keys), responses[0])[0]
            del responses[0]
    others = (tuple(spellings.get(part, part) for part in each) for each in responses)
    accepted = tuple(records.AcceptedAnswer(answer=each, reason=reason) for each in others)
    return record.model_copy(update={"also_accept": accepted})
