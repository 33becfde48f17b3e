"""The exam and blueprint that an import goes into."""

from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal
from math import ceil
from typing import Any

from django.db.models import Count, Q
from django.utils.text import slugify
from django.utils.translation import gettext, ngettext

from questions import records
from questions.blueprints import topic_maps
from questions.lint.report import DEFAULT_LENGTH
from questions.models import Blueprint, Exam, Question, Topic
from questions.models.blueprints import USUAL_LAB_MINUTES
from questions.types import TYPES

GENERAL = "General"  # a stored name, so it is not translated
SECONDS_EACH = 90
_CENTS = Decimal("0.01")


class TopicNames:
    """The known spelling of each topic: "routing " in a sheet is the blueprint's "Routing"."""

    def __init__(self, described: records.Exam | None, blueprint: Blueprint | None) -> None:
        self._known: dict[str, str] = {}
        for topic in blueprint.topics.all() if blueprint else ():
            self.spelling_of(topic.name)
        for given in described.topics if described else ():
            self.spelling_of(given.name)
        self.fallback = self.spelling_of(GENERAL)  # for a question without a topic

    def spelling_of(self, name: str) -> str:
        return self._known.setdefault(" ".join(name.split()).casefold(), name.strip())


def settings_in(described: records.Exam) -> dict[str, Any]:
    given = described.model_dump(exclude_defaults=True)
    names = ("labs", "minutes", "navigation", "scoring", "source", "not_assessed")
    settings = {name: given[name] for name in names if name in given}
    if described.questions:
        settings["length"] = described.questions
    if described.lab_percent:
        settings["lab_percent"] = described.lab_percent.quantize(_CENTS)
    if described.pass_percent:
        settings["pass_percent"] = max(described.pass_percent.quantize(_CENTS), _CENTS)
        settings["pass_is_target"] = described.pass_is_target
    return settings


def _weights_in(described: records.Exam, names: TopicNames) -> dict[str, tuple[Decimal, Any]]:
    return {
        names.spelling_of(topic.name): (
            topic.weight.quantize(_CENTS),
            topic.weight_max and topic.weight_max.quantize(_CENTS),
        )
        for topic in described.topics
    }


def notes(
    described: records.Exam, blueprint: Blueprint | None, topics: Counter[str]
) -> Iterator[records.Note]:
    """What the author should know about the blueprint before confirming."""
    weights = _weights_in(described, TopicNames(described, blueprint))
    had = {t.name: (t.weight, t.weight_max) for t in blueprint.topics.all()} if blueprint else {}
    if blueprint:
        changed = [
            str(Blueprint._meta.get_field(name).verbose_name)  # type: ignore[union-attr]
            for name, new in settings_in(described).items()
            if getattr(blueprint, name) != new
        ]
        if weights and weights != {
            name: pair for name, pair in had.items() if pair[0] or name in weights
        }:
            changed.append(gettext("topic weights"))
        if changed:
            reason = gettext("The file changes these settings: %(names)s.") % {
                "names": ", ".join(changed)
            }
            yield records.Note(where=gettext("blueprint"), reason=reason)
    if weights or (blueprint and not blueprint.automatic):
        for name, count in topics.items():
            if name and name not in (weights or had):
                reason = ngettext(
                    "“%(topic)s” is not one of its topics, and is added with weight 0. Mock "
                    "exams leave out its %(count)s question until you give it a weight.",
                    "“%(topic)s” is not one of its topics, and is added with weight 0. Mock "
                    "exams leave out its %(count)s questions until you give it a weight.",
                    count,
                ) % {"topic": name, "count": count}
                yield records.Note(where=gettext("blueprint"), reason=reason)


def notes_on_labs(bank: records.Bank, blueprint: Blueprint | None) -> Iterator[records.Note]:
    """Say so if the file has labs and the blueprint will have no section for them."""
    given = bank.exam.labs if bank.exam else None
    has_section = given if given is not None else blueprint and blueprint.labs
    if not has_section and any(TYPES[each.type].is_hands_on for each in bank.questions):
        reason = gettext(
            "It has no lab section, so mock exams take labs only if there are too few questions. "
            'To add one, set "labs" and "lab_percent" in the file, or edit the blueprint.'
        )
        yield records.Note(where=gettext("blueprint"), reason=reason)


def notes_on_later_versions(blueprint: Blueprint, topics: Counter[str]) -> Iterator[records.Note]:
    """Say which new questions a later blueprint version, already filled, gets no topic for."""
    later = blueprint.exam.blueprints.filter(pk__gt=blueprint.pk, placements__isnull=False)
    carried = {blueprint.pk: {name: name for name in topics}}  # the file's topics, by blueprint
    for new in later.exclude(state=Blueprint.State.RETIRED).distinct().order_by("pk"):
        heirs = {f.topic.name: f.heirs[0].name for f in topic_maps.fates(new) if len(f.heirs) == 1}
        before = carried.get(new.copied_from_id or 0, {})
        carried[new.pk] = {name: heirs[old] for name, old in before.items() if old in heirs}
        for name in sorted(topics.keys() - carried[new.pk].keys()):
            reason = ngettext(
                "%(count)d new question of “%(topic)s” gets no topic in blueprint version "
                "%(version)s. Map that topic, or choose one for the question.",
                "%(count)d new questions of “%(topic)s” get no topic in blueprint version "
                "%(version)s. Map that topic, or choose one for each question.",
                topics[name],
            )
            told = reason % {"count": topics[name], "topic": name, "version": new.version}
            yield records.Note(where=gettext("blueprint"), reason=told)


def save_exam(
    code: str, described: records.Exam, exam: Exam | None, access: str = "", language: str = ""
) -> Exam:
    exam = exam or Exam(code=code, title=code, slug=free_slug(code))
    # A page saved from one exam's site must not rename the exam that it is imported into.
    is_about_it = described.code.casefold() in ("", code.casefold())
    if is_about_it:
        for name in ("title", "vendor", "description"):
            setattr(exam, name, getattr(described, name) or getattr(exam, name))
    exam.access = access or exam.access
    language = language or (described.language if is_about_it or not exam.pk else "")
    exam.language = language or exam.language
    # Only these, or the import would undo a restriction that was set since it read the exam.
    changed = ["title", "vendor", "description", *(["access"] if access else [])]
    changed += ["language"] if language else []
    exam.save(update_fields=changed if exam.pk else None)
    return exam


def free_slug(code: str) -> str:
    slug = base = slugify(code)[:50] or "exam"
    number = 1
    while Exam.objects.filter(slug=slug).exists():
        number += 1
        slug = f"{base}-{number}"
    return slug


def save_blueprint(
    exam: Exam, described: records.Exam, blueprint: Blueprint | None, used: Iterable[str]
) -> Blueprint:
    """Create or update the blueprint from the file, with a topic for each name in `used`."""
    weights = _weights_in(described, TopicNames(described, blueprint))
    blueprint = blueprint or Blueprint(exam=exam, version=described.version or "1", automatic=True)
    for name, value in settings_in(described).items():
        setattr(blueprint, name, value)
    blueprint.automatic &= not weights
    blueprint.save()

    if weights:
        blueprint.topics.exclude(name__in=weights).update(weight=0, weight_max=None)
    for position, (name, (weight, weight_max)) in enumerate(weights.items()):
        values = {"weight": weight, "weight_max": weight_max, "position": position}
        blueprint.topics.update_or_create(name=name, defaults=values)
    known = set(blueprint.topics.values_list("name", flat=True))
    unknown = [name for name in dict.fromkeys(used) if name and name not in known]
    Topic.objects.bulk_create(
        Topic(blueprint=blueprint, name=name, weight=0, position=position)
        for position, name in enumerate(unknown, len(known))
    )
    return blueprint


def fit_mock(blueprint: Blueprint, described: records.Exam, size: int) -> None:
    """Set the mock exam's length and minutes from the file, or else from the bank's size."""
    blueprint.length = described.questions or max(1, min(DEFAULT_LENGTH, size))
    blueprint.minutes = described.minutes or (
        ceil(blueprint.length * SECONDS_EACH / 60) + blueprint.labs * USUAL_LAB_MINUTES
    )
    blueprint.save()


def fill_in(blueprint: Blueprint, described: records.Exam) -> None:
    """Set an automatic blueprint's weights, length and minutes from its question counts."""
    if not blueprint.automatic:
        return
    in_use = ~Q(placements__question__status=Question.Status.RETIRED)
    topics = list(blueprint.topics.annotate(size=Count("placements", filter=in_use)))
    for topic in topics:
        topic.weight = Decimal(topic.size)
    Topic.objects.bulk_update(topics, ["weight"])
    blueprint.automatic = not (described.questions or described.minutes)
    fit_mock(blueprint, described, sum(topic.size for topic in topics))
