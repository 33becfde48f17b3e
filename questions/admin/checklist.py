"""The steps from an empty site to one that is ready for visitors."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from courseiva.accounts.models import User
from courseiva.site import current
from courseiva.site.models import SitePage
from courseiva.web import branding
from questions.admin.exam_details import details_url, undescribed
from questions.admin.plugins import Link
from questions.models import Exam, Question


@dataclass(frozen=True)
class Step:
    title: str
    detail: str
    links: list[Link]
    is_done: bool


def _link(label: str, route: str) -> Link:
    return Link(label, reverse(f"admin:{route}"))


def steps_for(person: User) -> list[Step]:
    """Return an administrator's checklist, or nothing once it is finished or hidden."""
    if not person.is_superuser or current.stored().checklist_is_hidden:
        return []
    has_questions = Question.objects.exists()
    to_describe = undescribed(Exam.objects.all()).first()
    sources = [
        _link(_("Import a file"), "questions_question_import"),
        _link(_("Load a bundled bank"), "questions_exam_bundled"),
    ]
    steps = [
        Step(
            _("Name your site"),
            _("Add your name, logo and color."),
            [_link(_("Open the settings"), "site_settings")],
            branding.is_named(),
        ),
        Step(
            _("Publish questions"),
            _("Use your own file, or start with a bundled bank."),
            [_link(_("See your drafts"), "questions_question_changelist")]
            if has_questions
            else sources,
            Question.objects.filter(live__isnull=False).exists(),
        ),
        Step(
            _("Describe the exam"),
            _("Give its title, length, time, passing score and topic weights."),
            [Link(_("Enter the details"), details_url(to_describe))] if to_describe else [],
            has_questions and not to_describe,
        ),
        Step(
            _("Add your privacy policy and terms"),
            _("You can ask people to accept them when they sign up."),
            [_link(_("Write a page"), "courseiva_sitepage_add")],
            SitePage.objects.exists(),
        ),
        Step(
            _("Add people"),
            _("Share the site's address with learners. Add authors and instructors yourself."),
            [_link(_("Add a user"), "accounts_user_add")],
            User.objects.exclude(pk=person.pk).exists(),
        ),
    ]
    return [] if all(step.is_done for step in steps) else steps
