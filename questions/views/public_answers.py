"""Answering public questions: the only way that their keys reach a page.

A learner gets a key only after a POST has asked for it, so that no link or prefetch spends their
first answer. The POST then redirects, so that Back and Reload work. A visitor's page holds its keys
from the start, closed, unless the owner has switched that off.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from fractions import Fraction
from functools import cached_property

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from courseiva.errors import InputError
from courseiva.site.current import site_settings
from questions import visibility
from questions.catalog import first_answers, reveals
from questions.catalog.addresses import author_address, question_address
from questions.models import Question, Version
from questions.types.base import Json, for_language
from questions.versions.breakdowns import Breakdown, breakdown
from questions.versions.display import Asked, gist_of, response_from, steady_order, values_in
from questions.versions.errata import Erratum, errata_for

_SESSION_KEY = "responses"
_RESPONSES_KEPT = 40


@dataclass
class Posed:
    """A public question on a page. It has a breakdown only if `explain` or `enclose` allows."""

    question: Question
    version: Version
    withheld: bool = False
    response: list[str] = field(default_factory=list)
    error: str = ""
    breakdown: Breakdown | None = None
    erratum: Erratum | None = None
    credit: Fraction = Fraction(0)

    @property
    def url(self) -> str:
        return question_address(self.question)

    @property
    def report_url(self) -> str:
        return question_address(self.question, "public_report")

    @cached_property
    def wording(self) -> str:
        return gist_of(self.version.prompt["stem_html"]) or _("A question about an image")

    @cached_property
    def asked(self) -> Asked:
        order = steady_order(self.version)
        return Asked.of(self.version, order, self.response, f"q{self.version.pk}")

    @property
    def byline(self) -> Json:
        byline = self.version.feedback["byline"]
        reviewed_on = byline["reviewed_on"]
        return dict(
            byline,
            reviewed_on=reviewed_on and date.fromisoformat(reviewed_on),
            author_url=author_address(byline["author"]),
        )

    @property
    def review(self) -> str:
        """Who reviewed the question and when, as far as that is recorded."""
        name, day = self.byline["reviewer"], self.byline["reviewed_on"]
        if not day:
            return _("Reviewed by %(name)s") % {"name": name} if name else ""
        if day.day == 1:  # a review that is known only by its month is stored as the first
            told = _("Reviewed by %(name)s in %(month)s") if name else _("Reviewed in %(month)s")
            return told % {"name": name, "month": date_format(day, "YEAR_MONTH_FORMAT")}
        told = _("Reviewed by %(name)s on %(day)s") if name else _("Reviewed on %(day)s")
        return told % {"name": name, "day": date_format(day)}

    @property
    def verdict(self) -> tuple[str, str]:
        """The wording and tone of the answer's grade."""
        if not self.response:
            return _("Not answered"), ""
        if self.credit == 1:
            return _("Correct"), "good"
        return (_("Partly correct"), "warn") if self.credit else (_("Incorrect"), "bad")

    @property
    def heading(self) -> str:
        """The grade as a sentence, for the top of the answer's page."""
        if not self.response:
            return _("The answer")
        if self.credit == 1:
            return _("Your answer is correct")
        return _("Your answer is partly correct") if self.credit else _("Your answer is incorrect")


def for_pages(questions: QuerySet[Question]) -> QuerySet[Question]:
    related = questions.select_related("exam", "live").order_by("pk")
    return related.defer("live__source", "live__searchable")


def pose(request: HttpRequest, questions: Iterable[Question]) -> list[Posed]:
    """Prepare one exam's public questions for a page, noting those withheld from this user."""
    posed = [Posed(question, question.live) for question in questions if question.live]
    if posed and request.user.is_authenticated:
        withheld = visibility.withheld_from(request.user, posed[0].question.exam_id)
        for each in posed:
            each.withheld = each.question.pk in withheld
    return posed


def take_answers(request: HttpRequest, posed: Sequence[Posed], *, required: bool) -> bool:
    """Store the posted answers and reveal their keys. Return whether that was done.

    If any answer is invalid, nothing is revealed, and each question keeps what was given.
    """
    allowed = [each for each in posed if not each.withheld]
    if "show" not in request.POST:
        for each in allowed:
            _read(request, each, required=required)
    if any(each.error for each in allowed):
        return False
    given = {str(each.version.pk): each.response for each in allowed}
    older = [pair for pair in request.session.get(_SESSION_KEY, {}).items() if pair[0] not in given]
    request.session[_SESSION_KEY] = dict([*older, *given.items()][-_RESPONSES_KEPT:])
    questions = [each.question.pk for each in allowed]
    seen, now = reveals.revealed(request, questions), timezone.now()
    first = [
        first_answers.FirstAnswer(each.version.pk, each.response, get_language(), now)
        for each in allowed
        if each.response and each.question.pk not in seen and not each.version.kind.is_hands_on
    ]
    with transaction.atomic():
        first_answers.keep(request, first)
        reveals.record(request, questions)
    return True


def _read(request: HttpRequest, posed: Posed, *, required: bool) -> None:
    name = f"q{posed.version.pk}"
    try:
        posed.response = response_from(request.POST, posed.version, name)
    except InputError as error:
        posed.error = str(error)
        order = steady_order(posed.version)
        posed.response = posed.version.kind.as_left(order, values_in(request.POST, name))
    else:
        # Such a control always sends something, and a set's button says nothing of this question.
        is_as_shown = posed.version.kind.accept_label and posed.response == steady_order(
            posed.version
        )
        if is_as_shown and not required and name not in request.POST.getlist("accepted"):
            posed.response = []
        if required and not posed.response:
            posed.error = _("Give an answer first, or select “Show the answer”.")


def explain(request: HttpRequest, posed: Sequence[Posed]) -> bool:
    """Add the breakdowns if the visitor has revealed every key they may; return whether so."""
    allowed = {each.question.pk: each for each in posed if not each.withheld}
    if not allowed or reveals.revealed(request, allowed) != allowed.keys():
        return False
    for each in allowed.values():
        each.response = last_response(request, each.version)
    _add_breakdowns(list(allowed.values()), graded=True)
    return True


def enclose(request: HttpRequest, posed: Sequence[Posed]) -> None:
    """Add the breakdowns that a visitor's page holds closed.

    A lab has none: its checks and solution would be one search away from every mock exam.
    """
    if site_settings().answers_in_public_pages and not request.user.is_authenticated:
        _add_breakdowns([each for each in posed if not each.version.kind.is_hands_on], graded=False)


def _add_breakdowns(posed: Sequence[Posed], *, graded: bool) -> None:
    errata = errata_for([each.version.pk for each in posed])
    for each in posed:
        version, response = each.version, each.response if graded else []
        each.erratum = errata.get(version.pk)
        keys = (each.erratum and each.erratum.keys) or [version.key]
        keys = [for_language(key, get_language()) for key in keys]
        each.breakdown = breakdown(version, steady_order(version), response, keys)
        each.credit = max(version.kind.credit(key, response) for key in keys)


def last_response(request: HttpRequest, version: Version) -> list[str]:
    return list(request.session.get(_SESSION_KEY, {}).get(str(version.pk), []))
