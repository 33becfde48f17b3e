"""Who may see what. Pages, search, the sitemap, the API, exports and images all ask here.

What depends on attempts or cohorts is known only to higher apps, whose rules settings name.
"""

from collections.abc import Callable, Iterable

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from courseiva.accounts.models import User
from courseiva.plugins import Plugins
from questions.blueprints.stock import OPEN_POOLS
from questions.models import Blueprint, Case, Exam, Objective, Question, VersionImage

Person = User | AnonymousUser

ACCESS_RULES = Plugins[Callable[[User, Exam], bool]]("ACCESS_RULES")
WITHHOLDING_RULES = Plugins[Callable[[User, int], Iterable[int]]]("WITHHOLDING_RULES")
IMAGE_RULES = Plugins[Callable[[User, QuerySet[VersionImage]], bool]]("IMAGE_RULES")


class NoAccess(PermissionDenied):
    """A refusal to someone without access to a restricted exam. Its page says how to get it."""

    def __init__(self, exam: Exam) -> None:
        told = _("You do not have access to %(exam)s.") % {"exam": exam.code}
        super().__init__(" ".join(filter(None, [told, exam.access_text, exam.access_url])))
        self.exam = exam


def editable_exams(person: Person) -> QuerySet[Exam]:
    if person.is_superuser:
        return Exam.objects.all()
    if isinstance(person, User) and person.is_author:
        return person.authored_exams.all()
    return Exam.objects.none()


def public_questions() -> QuerySet[Question]:
    """Return the published public questions, which anyone may read, keys included."""
    return Question.objects.filter(pool=Question.Pool.PUBLIC, live__isnull=False)


def publicly_addressed() -> QuerySet[Question]:
    """Return the public questions, and the retired ones, whose page still says so."""
    return Question.objects.filter(pool=Question.Pool.PUBLIC).exclude(slug="")


def may_see_exam(person: Person, exam: Exam) -> bool:
    """Return whether the person may open the exam's pages. Only authors see a draft exam."""
    return (
        exam.blueprints.exclude(state=Blueprint.State.DRAFT).exists()
        or publicly_addressed().filter(exam=exam).exists()
        or editable_exams(person).filter(pk=exam.pk).exists()
    )


def may_study(person: Person, exam: Exam) -> bool:
    """Return whether the person may study the exam now. An open exam costs no query.

    Studying is getting questions or notes that are not public. It does not cover finishing an
    attempt that is under way, or reading one's own results.
    """
    if not isinstance(person, User):
        return False
    if not exam.is_restricted or person.is_superuser:
        return True
    return editable_exams(person).contains(exam) or any(rule(person, exam) for rule in ACCESS_RULES)


def require_access(person: Person, exam: Exam) -> None:
    if not may_study(person, exam):
        raise NoAccess(exam)


def may_read_notes(person: Person, exam: Exam) -> bool:
    """Return whether the person may read the exam's study guide: pages, search and images."""
    return exam.guide_is_public or may_study(person, exam)


def withheld_from(learner: User, exam_id: int) -> set[int]:
    return {question for rule in WITHHOLDING_RULES for question in rule(learner, exam_id)}


def practice_questions(learner: User, exam_id: int) -> QuerySet[Question]:
    """Return the questions that the learner may be asked, and shown the key of once answered."""
    if not may_study(learner, Exam.objects.get(pk=exam_id)):
        return Question.objects.none()
    questions = Question.objects.filter(exam=exam_id, pool__in=OPEN_POOLS, live__isnull=False)
    return questions.exclude(pk__in=withheld_from(learner, exam_id))


def may_see_image(person: Person, digest: str) -> bool:
    uses = VersionImage.objects.filter(image=digest)
    if uses.filter(version__in=public_questions().values("live")).exists():
        return True
    if _reads_image(person, digest):
        return True
    if not isinstance(person, User):
        return False
    return any(rule(person, uses) for rule in IMAGE_RULES) or _edits_image(person, digest, uses)


def _reads_image(person: Person, digest: str) -> bool:
    notes = Objective.objects.filter(images__icontains=digest).defer("note")
    notes = notes.exclude(topic__blueprint__state=Blueprint.State.DRAFT)
    return any(
        digest in note.images.values() and may_read_notes(person, note.topic.blueprint.exam)
        for note in notes.select_related("topic__blueprint__exam")
    )


def _edits_image(person: User, digest: str, uses: QuerySet[VersionImage]) -> bool:
    if not person.is_staff:
        return False
    exams = editable_exams(person)
    in_a_draft = Q(exam__in=exams, images__icontains=digest)
    return (
        uses.filter(version__question__exam__in=exams).exists()
        or Question.objects.filter(in_a_draft).exists()
        or Case.objects.filter(in_a_draft).exists()
    )
