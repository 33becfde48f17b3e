"""An exam's public questions in sets: those that their author named, and the rest by number."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Min, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from questions import visibility
from questions.catalog.addresses import slugs_for
from questions.models import Exam, Question, SetPlace

SIZE = 10


def _members() -> QuerySet[Question]:
    """Return the public questions without labs, whose solution checking a set would show."""
    return visibility.public_questions().exclude(live__type="lab")


@dataclass(frozen=True)
class QuestionSet:
    exam: Exam
    slug: str
    size: int
    name: str = ""  # a numbered set has none, and its slug is its number

    @property
    def title(self) -> str:
        return self.name or _("Set %(number)s") % {"number": self.slug}

    def get_absolute_url(self) -> str:
        return reverse("question_set", args=[self.exam.slug, self.slug])

    def questions(self) -> QuerySet[Question]:
        questions = _members().filter(exam=self.exam, set_name=self.name)
        return questions if self.name else questions.filter(set_place__number=int(self.slug))


def sets_of(exam: Exam) -> list[QuestionSet]:
    return sets_by_exam([exam])[exam.pk]


def sets_by_exam(exams: Sequence[Exam]) -> dict[int, list[QuestionSet]]:
    """Return each exam's sets, keyed by exam id, in two queries."""
    public = _members().filter(exam__in=exams)
    named = public.exclude(set_name="").values_list("exam", "set_name").annotate(size=Count("pk"))
    sizes: dict[int, dict[str, int]] = defaultdict(dict)
    for pk, name, size in named.alias(first=Min("pk")).order_by("first"):
        sizes[pk][name] = size
    by_id = {exam.pk: exam for exam in exams}
    found = {
        pk: [
            QuestionSet(exam, s, sizes[pk][name], name) for name, s in slugs_for(sizes[pk]).items()
        ]
        for pk, exam in by_id.items()
    }
    placed = public.filter(set_name="", set_place__isnull=False).order_by("set_place__number")
    numbered = placed.values_list("exam", "set_place__number").annotate(size=Count("pk"))
    for pk, number, size in numbered:
        found[pk].append(QuestionSet(by_id[pk], str(number), size))
    return found


def place_newcomers(exam_id: int) -> None:
    """Put new public questions in numbered sets: fill the last, then start the next.

    Gaps are left as they are.
    """
    unplaced = _members().filter(exam=exam_id, set_name="", set_place=None)
    newcomers = list(unplaced.order_by("pk").values_list("pk", flat=True))
    if not newcomers:
        return
    places = SetPlace.objects.filter(question__exam=exam_id).values_list("number")
    last, filled = places.annotate(size=Count("pk")).order_by("-number").first() or (1, 0)
    SetPlace.objects.bulk_create(
        (
            SetPlace(question_id=pk, number=last + n // SIZE)
            for n, pk in enumerate(newcomers, filled)
        ),
        ignore_conflicts=True,
    )
