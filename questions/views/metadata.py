"""What a page tells search engines: its address, a summary, and schema.org data."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.conf import settings
from django.core.paginator import Page
from django.http import HttpRequest
from django.urls import reverse
from django.utils.encoding import escape_uri_path
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from courseiva.web.branding import icon_url
from questions.models import Exam
from questions.types.base import Json
from questions.versions.breakdowns import Breakdown
from questions.versions.display import text_of
from questions.views.pagination import query_for
from questions.views.public_answers import Posed

# Inside a script element, an author's "</script>" or "<!--" would otherwise be markup.
_ESCAPES = {ord(mark): f"\\u{ord(mark):04x}" for mark in "<>&"}


class Crumb(NamedTuple):
    name: str
    path: str


@dataclass(frozen=True)
class Metadata:
    """A page's title, description and structured data, for `questions/public.html`."""

    title: str
    description: str
    canonical: str
    indexed: bool = True
    quiz: SafeString | None = None
    trail: Sequence[Crumb] = ()  # the pages above it
    breadcrumbs: SafeString | None = None
    image: str = ""


def absolute(request: HttpRequest, path: str) -> str:
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)


def describe(
    request: HttpRequest,
    title: str,
    description: str,
    *,
    path: str = "",
    indexed: bool = True,
    quiz: SafeString | None = None,
    trail: Sequence[Crumb] = (),
    page: Page | None = None,
) -> Metadata:
    """Return a page's metadata. Each `page` of a list gets its own title, summary and address."""
    path = path or escape_uri_path(request.path)
    if page is not None and page.number > 1:
        title = _("%(title)s, page %(page)d") % {"title": title, "page": page.number}
        description = _("Page %(page)d. %(text)s") % {"page": page.number, "text": description}
        path += query_for(page)
    summary = Truncator(" ".join(description.split())).chars(160)
    breadcrumbs = _breadcrumbs(request, [*trail, Crumb(title, path)]) if trail else None
    image = absolute(request, icon_url(512))
    canonical = absolute(request, path)
    return Metadata(title, summary, canonical, indexed, quiz, trail, breadcrumbs, image)


def trail_to(exam: Exam | None = None, *below: Crumb) -> list[Crumb]:
    """Return the trail from the catalog to an exam, and on to the pages `below` it."""
    to_exam = [Crumb(exam.code, exam.get_absolute_url())] if exam else []
    return [Crumb(_("Exams"), reverse("catalogue")), *to_exam, *below]


def _breadcrumbs(request: HttpRequest, crumbs: Sequence[Crumb]) -> SafeString:
    items = [
        {"@type": "ListItem", "position": position, "name": name, "item": absolute(request, path)}
        for position, (name, path) in enumerate(crumbs, 1)
    ]
    return _json_ld({"@type": "BreadcrumbList", "itemListElement": items})


def _json_ld(thing: Json) -> SafeString:
    text = json.dumps({"@context": "https://schema.org", **thing}, ensure_ascii=False)
    return mark_safe(text.translate(_ESCAPES))


def quiz_of(name: str, exam: Exam, questions: Sequence[Posed]) -> SafeString:
    """Return the questions as a schema.org Quiz in JSON-LD.

    It holds a key only where the page holds that key: page source can be read too.
    """
    quiz = {
        "@type": "Quiz",
        "name": name,
        "inLanguage": exam.language,
        "about": {"@type": "Thing", "name": f"{exam.code}: {exam.title}"},
        "learningResourceType": "Practice problem",
        "isAccessibleForFree": True,
        "hasPart": [_question(posed) for posed in questions],
    }
    return _json_ld(quiz)


def _question(posed: Posed) -> Json:
    part: Json = {
        "@type": "Question",
        "text": text_of(posed.version.prompt["stem_html"]) or posed.wording,
    }
    if kind := posed.version.kind.schema_org_type(posed.version.prompt):
        part["eduQuestionType"] = kind
        part["suggestedAnswer"] = [_answer(text_of(each["html"])) for each in posed.asked.options]
    if posed.breakdown and posed.breakdown.rows:
        why = text_of(posed.breakdown.feedback["explanation_html"])
        explained = {"answerExplanation": {"@type": "Comment", "text": why}} if why else {}
        part["acceptedAnswer"] = [_answer(text) | explained for text in _accepted(posed.breakdown)]
    return part


def _accepted(breakdown: Breakdown) -> list[str]:
    if breakdown.keys:
        return [row.line.text for row in breakdown.keys]
    lines = (row.line for row in breakdown.rows)
    return ["; ".join(f"{text_of(line.html)}: {text_of(line.belongs_html)}" for line in lines)]


def _answer(text: str) -> Json:
    return {"@type": "Answer", "text": text}
