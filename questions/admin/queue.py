"""The sections of the work queue that this app knows about."""

from dataclasses import replace

from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from courseiva.accounts.signed_in import SignedInRequest
from courseiva.tasks.records import in_background
from courseiva.tasks.views import describe
from questions.admin.plugins import SHOWN, Link, Section
from questions.authoring import reviews
from questions.blueprints import topic_maps
from questions.blueprints.coverage import coverage_of
from questions.blueprints.lookups import live_blueprints
from questions.models import Exam, Question, Report


def background_jobs(request: SignedInRequest, exams: QuerySet[Exam]) -> Section | None:
    tasks = in_background(request.user)
    entries = [Link(task.title, task.get_absolute_url(), describe(task)) for task in tasks[:SHOWN]]
    if not entries:
        return None
    return Section(_("Your background jobs"), len(entries), entries, "", "", 5)


def open_reports(request: HttpRequest, exams: QuerySet[Exam]) -> Section:
    reports = Report.objects.filter(version__question__exam__in=exams, closed=None)
    entries = [
        Link(
            f"{report.version.question}: {report.get_reason_display()}",
            reverse("admin:questions_report_change", args=[report.pk]),
            " · ".join(filter(None, [date_format(localtime(report.created)), report.comment])),
        )
        for report in reports.select_related("version__question").order_by("created")[:SHOWN]
    ]
    url = reverse("admin:questions_report_changelist", query={"state": "open"})
    return Section(
        _("Problem reports"), reports.count(), entries, _("No problem reports are open."), url, 10
    )


def in_review(request: HttpRequest, exams: QuerySet[Exam]) -> Section:
    waiting = Question.objects.filter(exam__in=exams, status=Question.Status.IN_REVIEW)
    entries, url = _to_review(waiting.order_by("updated")), _listed(status__exact="in_review")
    return Section(
        _("Waiting for review"),
        waiting.count(),
        entries,
        _("No questions are waiting for review."),
        url,
        30,
    )


def sent_back(request: HttpRequest, exams: QuerySet[Exam]) -> Section | None:
    waiting = Question.objects.filter(exam__in=exams, status=Question.Status.DRAFT)
    waiting = waiting.exclude(review_comment="").select_related("exam").order_by("updated")
    entries = [
        replace(_link(each, "change"), detail=each.review_comment) for each in waiting[:SHOWN]
    ]
    url = _listed(needs="changes")
    return (
        Section(_("Sent back by a reviewer"), waiting.count(), entries, "", url, 35)
        if entries
        else None
    )


def doubtful(request: HttpRequest, exams: QuerySet[Exam]) -> Section | None:
    waiting = Question.objects.filter(exam__in=exams).exclude(doubts="")
    waiting = waiting.exclude(status=Question.Status.RETIRED).select_related("exam").order_by("pk")
    entries = [
        replace(_link(each, "change"), detail=" ".join(each.worded_doubts))
        for each in waiting[:SHOWN]
    ]
    title, url = _("Imported questions to check"), _listed(needs="check")
    return Section(title, waiting.count(), entries, "", url, 25) if entries else None


def left_out(request: HttpRequest, exams: QuerySet[Exam]) -> Section | None:
    questions = topic_maps.left_out(Question.objects.filter(exam__in=exams))
    entries = [
        _link(each, "change") for each in questions.select_related("exam").order_by("pk")[:SHOWN]
    ]
    title, url = _("Published, but left out of mock exams"), _listed(needs="place")
    return Section(title, questions.count(), entries, "", url, 55) if entries else None


def overdue_reviews(request: HttpRequest, exams: QuerySet[Exam]) -> Section:
    overdue = reviews.overdue(Question.objects.filter(exam__in=exams))
    entries, url = _to_review(overdue.order_by("reviewed_on")), _listed(needs="review")
    empty = _("No reviews are overdue.")
    return Section(_("Not reviewed for a year"), overdue.count(), entries, empty, url, 40)


def drafts(request: HttpRequest, exams: QuerySet[Exam]) -> Section:
    waiting = Question.objects.filter(exam__in=exams, status=Question.Status.DRAFT)
    entries = [
        _link(question, "change")
        for question in waiting.select_related("exam").order_by("-updated")[:SHOWN]
    ]
    url = _listed(status__exact="draft")
    return Section(
        _("Unpublished drafts"),
        waiting.count(),
        entries,
        _("There are no unpublished drafts."),
        url,
        70,
    )


def short_topics(request: HttpRequest, exams: QuerySet[Exam]) -> Section:
    short = [
        (blueprint, topic)
        for blueprint in live_blueprints().filter(exam__in=exams)
        for topic in coverage_of(blueprint).topics
        if topic.short
    ]
    entries = [
        Link(
            ngettext(
                "%(topic)s needs %(count)d more question",
                "%(topic)s needs %(count)d more questions",
                topic.short,
            )
            % {"topic": topic.name, "count": topic.short},
            reverse("admin:questions_blueprint_report", args=[blueprint.pk]),
            _("%(blueprint)s. Published: %(published)d. Needed for one mock exam: %(needed)d.")
            % {"blueprint": blueprint, "published": topic.published, "needed": topic.needed},
        )
        for blueprint, topic in sorted(short, key=lambda pair: -pair[1].short)[:SHOWN]
    ]
    url = reverse("admin:questions_blueprint_changelist")
    empty = _("Every topic has enough questions for a mock exam.")
    return Section(_("Topics with too few questions"), len(short), entries, empty, url, 60)


def _to_review(questions: QuerySet[Question]) -> list[Link]:
    return [_link(question, "review") for question in questions.select_related("exam")[:SHOWN]]


def _link(question: Question, page: str) -> Link:
    facts = [str(question.exam), question.ref]
    if question.reviewed_on:
        facts.append(_("Reviewed on %(day)s") % {"day": date_format(question.reviewed_on)})
    return Link(
        question.stem or question.ref,
        reverse(f"admin:questions_question_{page}", args=[question.pk]),
        " · ".join(facts),
    )


def _listed(**filters: str) -> str:
    return reverse("admin:questions_question_changelist", query=filters)
